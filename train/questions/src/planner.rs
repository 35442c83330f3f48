//! Chooses the planner's features, and measures it. `docent-train` fits its weights.

use std::collections::{BTreeMap, HashSet};

use docent_answer::ask::plan::{Ask, Planner, Row, Step};

use crate::plans::Example;

const EPOCHS: u64 = 18;
const FEATURES: usize = 12_000;
const HIDDEN: usize = 96;
/// A feature needs this many templates or questions.
const LEAST_SOURCES: usize = 4;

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

/// Fits a planner to examples with their features, on some sorted features, with so many hidden units and epochs.
pub type Fit<'a> = &'a dyn Fn(&[(&Example, Vec<u32>)], Vec<u32>, usize, u64) -> Planner;

/// It is fitted twice: to learn which features matter, and then to those alone.
pub fn train(examples: &[&Example], fit: Fit) -> Planner {
    let mut counts = sources(examples.iter().copied(), |example| example.shape.features());
    counts.retain(|_, count| *count >= LEAST_SOURCES);
    let inputs: Vec<(&Example, Vec<u32>)> =
        examples.iter().map(|&example| (example, example.shape.features())).collect();
    let rough = fit(&inputs, counts.keys().copied().collect(), 1, EPOCHS / 6);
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
    Planner { frame, ..fit(&inputs, features, HIDDEN, EPOCHS) }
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
