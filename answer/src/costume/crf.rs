//! The conditional random field over the tags O, B and I, in which I can only follow B or I.

use std::ops::Range;

use docent_shared::parsing::{TAGS, Transitions};

pub const OUTSIDE: usize = 0;
pub const BEGIN: usize = 1;
pub const INSIDE: usize = 2;
const START: usize = TAGS;

pub type Emission = [f32; TAGS];

fn transition(transitions: &Transitions, from: usize, to: usize) -> f32 {
    if to == INSIDE && matches!(from, OUTSIDE | START) { -1e4 } else { transitions[from][to] }
}

/// The names of the likeliest tagging, by Viterbi's algorithm.
pub fn spans(emissions: &[Emission], transitions: &Transitions) -> Vec<Range<usize>> {
    let mut paths: Vec<(f32, Vec<usize>)> = vec![(0.0, vec![START])];
    for emission in emissions {
        let best = |tag: usize| {
            let score = |(score, path): &(f32, Vec<usize>)| score + transition(transitions, path[path.len() - 1], tag);
            let before = paths.iter().max_by(|a, b| score(a).total_cmp(&score(b)))?;
            Some((score(before) + emission[tag], [&before.1[..], &[tag]].concat()))
        };
        paths = (0..TAGS).filter_map(best).collect();
    }
    let (_, tags) = paths.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    let mut spans: Vec<Range<usize>> = Vec::new();
    for (at, &tag) in tags.iter().skip(1).enumerate() {
        match spans.last_mut() {
            Some(last) if tag == INSIDE => last.end = at + 1,
            _ if tag != OUTSIDE => spans.push(at..at + 1),
            _ => {}
        }
    }
    spans
}

/// The negative log-likelihood of a tagging, and its gradients.
pub struct Loss {
    pub value: f32,
    pub emissions: Vec<Emission>,
    pub transitions: Transitions,
}

fn log_sum(values: Emission) -> f32 {
    let most = values.into_iter().fold(f32::MIN, f32::max);
    most + values.iter().map(|value| (value - most).exp()).sum::<f32>().ln()
}

/// By the forward-backward algorithm, since a tensor library would take a dozen operations for each unit.
pub fn loss(emissions: &[Emission], transitions: &Transitions, names: &[Range<usize>]) -> Loss {
    let (length, step) = (emissions.len(), |from: usize, to: usize| transition(transitions, from, to));
    let (mut forward, mut backward) = (vec![[0.0; TAGS]; length], vec![[0.0; TAGS]; length]);
    for at in 0..length {
        let into = |to: usize| match at {
            0 => step(START, to),
            _ => log_sum(std::array::from_fn(|from| forward[at - 1][from] + step(from, to))),
        };
        forward[at] = std::array::from_fn(|to| into(to) + emissions[at][to]);
    }
    for at in (1..length).rev() {
        let onward =
            |from: usize| log_sum(std::array::from_fn(|to| step(from, to) + emissions[at][to] + backward[at][to]));
        backward[at - 1] = std::array::from_fn(onward);
    }
    let all = forward.last().map_or(0.0, |last| log_sum(*last));
    let mut loss = Loss { value: all, emissions: Vec::new(), transitions: Transitions::default() };
    let mut before = START;
    for at in 0..length {
        let mut shares: Emission = std::array::from_fn(|tag| (forward[at][tag] + backward[at][tag] - all).exp());
        for (from, to) in (0..TAGS).flat_map(|from| (0..TAGS).map(move |to| (from, to))).filter(|_| at > 0) {
            loss.transitions[from][to] +=
                (forward[at - 1][from] + step(from, to) + emissions[at][to] + backward[at][to] - all).exp();
        }
        if at == 0 {
            loss.transitions[START] = shares;
        }
        let name = names.iter().find(|name| name.contains(&at));
        let tag = name.map_or(OUTSIDE, |name| if name.start == at { BEGIN } else { INSIDE });
        shares[tag] -= 1.0;
        loss.emissions.push(shares);
        loss.transitions[before][tag] -= 1.0;
        loss.value -= step(before, tag) + emissions[at][tag];
        before = tag;
    }
    loss
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_start_inside() {
        let emissions = [[0.0, 1.0, 2.0], [0.0, 0.0, 2.0], [2.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 2.0, 0.0]];
        assert_eq!(spans(&emissions, &Transitions::default()), [0..2, 3..4, 4..5]);
    }

    #[test]
    fn the_gradients_are_the_slopes_of_the_loss() {
        let value = |at: usize| (at as f32 * 1.3).sin();
        let emissions: Vec<Emission> = (0..4).map(|at| std::array::from_fn(|tag| value(3 * at + tag))).collect();
        let transitions: Transitions = std::array::from_fn(|from| std::array::from_fn(|to| value(20 + 3 * from + to)));
        let names = [0..1, 2..4];
        let base = loss(&emissions, &transitions, &names);
        for (row, tag) in (0..4).flat_map(|row| (0..TAGS).map(move |tag| (row, tag))) {
            let (mut emitted, mut moved) = (emissions.clone(), transitions);
            emitted[row][tag] += 0.01;
            moved[row][tag] += 0.01;
            let slope = |loss: Loss| (loss.value - base.value) / 0.01;
            assert!((slope(loss(&emitted, &transitions, &names)) - base.emissions[row][tag]).abs() < 0.01);
            assert!((slope(loss(&emissions, &moved, &names)) - base.transitions[row][tag]).abs() < 0.01);
        }
    }
}
