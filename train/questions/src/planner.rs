//! Trains the planner: a few thousand small rows and one hidden layer, by AdaGrad. That takes seconds, and no Burn.

use std::collections::{BTreeMap, HashSet};

use docent_cards::Dice;
use docent_engine::ask::plan::{self, ASK, Ask, OUTPUTS, PERSON, PICK, PICKS, Planner, Row, STEPS, Step};

use crate::plans::Example;

const EPOCHS: u64 = 20;
const FEATURES: usize = 12_000;
const HIDDEN: usize = 96;
/// Of the features' rows, and of the hidden layer.
const LEARNING_RATES: [f32; 2] = [0.1, 0.03];
/// How often a feature is hidden, so that no single word decides.
const DROPOUT: f32 = 0.5;
/// A feature needs this many templates or questions.
const LEAST_SOURCES: usize = 3;

/// In how many templates or questions each of `keys` occurs.
fn sources<'a>(
    examples: impl Iterator<Item = &'a Example>,
    keys: impl Fn(&Example) -> Vec<u32>,
) -> BTreeMap<u32, usize> {
    let mut seen = HashSet::new();
    let mut counts = BTreeMap::new();
    for example in examples {
        for key in keys(example).into_iter().filter(|&key| seen.insert((example.source, key))) {
            *counts.entry(key).or_default() += 1;
        }
    }
    counts
}

fn descend(row: &mut Row, squares: &mut Row, gradient: Row, rate: f32) {
    for ((weight, square), gradient) in row.iter_mut().zip(squares).zip(gradient) {
        *square += gradient * gradient;
        *weight -= rate * gradient / square.sqrt();
    }
}

/// `features` are sorted.
fn fit(examples: &[(&Example, Vec<u32>)], features: Vec<u32>, hidden: usize, epochs: u64, seed: u64) -> Planner {
    let known = |own: &[u32]| own.iter().filter_map(|key| features.binary_search(key).ok()).collect::<Vec<usize>>();
    let mut inputs: Vec<(&Example, Vec<usize>)> =
        examples.iter().map(|(example, own)| (*example, known(own))).collect();
    let mut dice = Dice::new(seed, 0);
    let rows = [(features.len(), 0.02), (hidden, 0.3), (hidden, 0.1)].map(|(count, reach)| {
        (0..count).map(|_| std::array::from_fn(|_| dice.between(-reach, reach))).collect::<Vec<Row>>()
    });
    let mut squares = [0, 1, 2].map(|part| vec![[0.5; OUTPUTS]; rows[part].len()]);
    let mut planner = Planner { features, frame: Vec::new(), rows };
    for epoch in 0..epochs {
        let rates = LEARNING_RATES.map(|rate| rate * (1.0 - 0.8 * epoch as f32 / epochs as f32));
        dice.shuffle(&mut inputs);
        for (example, own) in &inputs {
            let shown: Vec<usize> = own.iter().copied().filter(|_| !dice.chance(DROPOUT)).collect();
            let (sum, hidden, logits) = planner.forward(shown.iter().copied());
            let (errors, [table, inward, outward]) = (errors(example, logits), &mut planner.rows);
            let mut gradient = errors;
            for (unit, value) in hidden.into_iter().enumerate().filter(|&(_, value)| value > 0.0) {
                let error: f32 = outward[unit].iter().zip(errors).map(|(weight, error)| weight * error).sum();
                gradient.iter_mut().zip(inward[unit]).for_each(|(gradient, weight)| *gradient += error * weight);
                descend(&mut inward[unit], &mut squares[1][unit], sum.map(|input| error * input), rates[1]);
                descend(&mut outward[unit], &mut squares[2][unit], errors.map(|error| error * value), rates[1]);
            }
            shown.into_iter().for_each(|place| descend(&mut table[place], &mut squares[0][place], gradient, rates[0]));
        }
    }
    planner.rows[0].as_flattened_mut().iter_mut().for_each(|weight| *weight *= 1.0 - DROPOUT);
    planner
}

/// It is fitted twice: to learn which features matter, and then to those alone.
pub fn train(examples: &[&Example], seed: u64) -> Planner {
    let mut counts = sources(examples.iter().copied(), |example| example.shape.features());
    counts.retain(|_, count| *count >= LEAST_SOURCES);
    let inputs: Vec<(&Example, Vec<u32>)> =
        examples.iter().map(|&example| (example, example.shape.features())).collect();
    let rough = fit(&inputs, counts.keys().copied().collect(), 0, EPOCHS / 3, seed);
    let worth = |((&key, &count), row): ((&u32, &usize), &Row)| {
        (key, row.iter().map(|weight| weight * weight).sum::<f32>() * (count as f32).sqrt())
    };
    let mut ranked: Vec<(u32, f32)> = counts.iter().zip(&rough.rows[0]).map(worth).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut features: Vec<u32> = ranked.iter().take(FEATURES).map(|&(key, _)| key).collect();
    features.sort_unstable();

    let is_framing = |example: &&Example| {
        example.is_plain && example.labels.step != Step::Search && !example.labels.asks.contains(&Ask::Prose)
    };
    let framing = sources(examples.iter().copied().filter(is_framing), |example| example.shape.pairs());
    let frame = framing.into_iter().filter(|&(_, count)| count >= 2).map(|(pair, _)| pair).collect();
    Planner { frame, ..fit(&inputs, features, HIDDEN, EPOCHS, seed) }
}

/// The gradient of the loss at each output. One step and one pick are right. The asks are judged both ways:
/// against each other, and each by itself, since several may be right.
fn errors(example: &Example, logits: Row) -> Row {
    let (labels, mut errors) = (&example.labels, [0.0; OUTPUTS]);
    let asks: Vec<bool> = plan::asks().map(|(ask, _)| labels.asks.contains(&ask)).collect();
    let (steps, picks) = (STEPS.map(|(step, _)| step == labels.step), PICKS.map(|(pick, _)| pick == labels.pick));
    for (first, right, weight) in [(0, &steps[..], 1.0), (PICK, &picks[..], 1.0), (ASK, &asks[..], 0.5)] {
        let own = &logits[first..first + right.len()];
        let most = own.iter().copied().fold(f32::MIN, f32::max);
        let (sum, count) =
            (own.iter().map(|logit| (logit - most).exp()).sum::<f32>(), right.iter().filter(|&&right| right).count());
        for (place, &right) in right.iter().enumerate() {
            errors[first + place] = weight * ((own[place] - most).exp() / sum - f32::from(right) / count as f32);
        }
    }
    for (output, right) in (ASK..).zip(asks).chain(labels.person.map(|person| (PERSON, person))) {
        errors[output] += 0.5 * (1.0 / (1.0 + (-logits[output]).exp()) - f32::from(right));
    }
    errors
}

/// The shares of `examples` whose step, whose pick and whose asks are right.
pub fn accuracy(planner: &Planner, examples: &[&Example]) -> [f32; 3] {
    let mut shares = [0.0; 3];
    for Example { shape, labels, .. } in examples {
        let plan = planner.plan(shape);
        let asks = plan.asks.len() == labels.asks.len() && labels.asks.iter().all(|&ask| plan.wants(ask));
        for (share, right) in shares.iter_mut().zip([plan.step == labels.step, plan.pick == labels.pick, asks]) {
            *share += f32::from(right) / examples.len() as f32;
        }
    }
    shares
}

/// The planner of all `examples`, and the accuracy on every tenth source of one that was trained without those.
pub fn validated(examples: &[Example], seed: u64) -> (Planner, [f32; 3]) {
    let (held_out, rest): (Vec<&Example>, Vec<&Example>) =
        examples.iter().partition(|example| example.source.is_multiple_of(10));
    (train(&examples.iter().collect::<Vec<_>>(), seed), accuracy(&train(&rest, seed), &held_out))
}
