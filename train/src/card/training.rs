//! The training loop.

use std::path::Path;
use std::time::Instant;

use anyhow::ensure;
use burn::backend::Flex;
use burn::grad_clipping::GradientClippingConfig;
use burn::module::{AutodiffModule, Module};
use burn::optim::{AdamWConfig, GradientsAccumulator, GradientsParams, Optimizer};
use burn::prelude::{Backend, ElementConversion};
use burn::tensor::activation::log_softmax;
use docent_cards::Dice;
use docent_cards::lesson::{self, Example, Labeller, Lesson};
use docent_models::card::{Batch, CardNetwork, CardReader};
use docent_models::operators::cpu;
use docent_models::tensors::floats;
use docent_shared::card::CardGraph;
use docent_shared::model::ModelError;
use docent_shared::site::content_hash;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::config::Config;
use super::start::Model;
use crate::checkpoint;
use crate::device::{Device, on_device};
use crate::host::Trainer;

/// On a CPU a batch is done in parts of so many cards, which fit its caches and pad each other little.
const PART: usize = 8;

pub struct Run<'a> {
    pub config: &'a Config,
    pub lesson: &'a dyn Lesson,
    pub device: Device,
    /// Gets a checkpoint and the losses. Without it, a run leaves nothing and can't be resumed.
    pub out: Option<&'a Path>,
    pub quiet: bool,
}

/// A model as lessons take it.
pub struct Trained<B: Backend = Flex>(pub CardReader<B>);

impl From<Model> for Trained {
    fn from(model: Model) -> Self {
        Self(Model { operators: cpu::OPERATORS, ..model })
    }
}

impl<B: Backend> Labeller for Trained<B> {
    fn neighbours(&self) -> usize {
        self.0.config.neighbours
    }

    fn scores(&self, graph: CardGraph) -> Result<Vec<f32>, ModelError> {
        pollster::block_on(self.0.scores(&[graph]))
    }
}

#[derive(Default, Serialize, Deserialize)]
struct History {
    /// The hash of the weights that the run started from.
    start: String,
    losses: Vec<f32>,
    /// The best validation score, and how many validations have come since.
    best: Option<(f64, u32)>,
}

impl Run<'_> {
    /// The last model or, with `patience`, the one that validated best.
    pub fn train(&self, start: &Model) -> anyhow::Result<Trained> {
        on_device!(self.device, train(self, start)).map(Trained::from)
    }

    fn note(&self, text: String) {
        if !self.quiet {
            eprintln!("{text}");
        }
    }
}

fn train<B: Trainer>(run: &Run, start: &Model, _threads: usize) -> anyhow::Result<Model> {
    let (config, device) = (run.config, B::Device::default());
    let clipping = Some(GradientClippingConfig::Norm(0.5));
    let mut optimiser =
        AdamWConfig::new().with_beta_2(0.98).with_weight_decay(0.03).with_grad_clipping(clipping).init();
    let mut network = start.moved::<B>(&device)?.network;
    let (mut best, mut history) =
        (network.clone(), History { start: content_hash(&start.to_bytes()?), ..History::default() });
    let saved = run.out.map(|out| checkpoint::load::<B, _, _, History>(out, config, &device)).transpose()?;
    if let Some((progress, (weights, best_weights, moments))) = saved.flatten() {
        ensure!(
            progress.state.start == history.start,
            "the checkpoint in --out started from another model or other data; use another folder"
        );
        run.note(format!("resuming after step {}", progress.step));
        (network, best) = (network.load_record(weights), best.load_record(best_weights));
        (optimiser, history) = (optimiser.load_record(moments), progress.state);
    }
    let trained = |network: &CardNetwork<B>| {
        let empty = CardReader::new(start.config.clone(), start.vocabulary.clone(), start.classes, &device);
        Trained(CardReader { network: network.valid(), operators: B::operators().1, ..empty })
    };
    let is_stale =
        |history: &History| config.patience > 0 && history.best.is_some_and(|best| best.1 >= config.patience);

    let (started, first) = (Instant::now(), history.losses.len() as u64);
    for step in first..config.steps {
        if is_stale(&history) {
            break;
        }
        let (loss, gradients) = batch(run, start, &network, step, &device);
        ensure!(loss.is_finite(), "the loss is {loss} at step {step}; lower learning_rate");
        network = optimiser.step(config.learning_rate_at(step), network, gradients);
        history.losses.push(loss);

        let (done, last) = (step + 1, step + 1 == config.steps);
        if done.is_multiple_of(config.validate_every) || (last && config.patience > 0) {
            let score = run.lesson.validate(&trained(&network))?;
            run.note(format!("validation {score:.3} after step {done}"));
            history.best = match history.best {
                Some((higher, since)) if higher >= score => Some((higher, since + 1)),
                _ => {
                    best = network.clone();
                    Some((score, 0))
                }
            };
        }
        if done.is_multiple_of(config.checkpoint_every) || last || is_stale(&history) {
            if let Some(out) = run.out {
                let state = (network.clone().into_record(), best.clone().into_record(), optimiser.to_record());
                checkpoint::save::<B>(out, done, config, &history, state)?;
                let rows = (1..).zip(&history.losses).map(|(step, loss): (u64, _)| format!("{step},{loss}\n"));
                checkpoint::replace(out, "losses.csv", format!("step,loss\n{}", String::from_iter(rows)).as_bytes())?;
            }
            let recent = &history.losses[done.saturating_sub(config.checkpoint_every) as usize..];
            let (mean, pace) = (
                recent.iter().sum::<f32>() / recent.len() as f32,
                started.elapsed().as_secs_f64() / (done - first) as f64,
            );
            let (cards, left) = (config.batch as f64 / pace, pace * (config.steps - done) as f64 / 60.0);
            run.note(format!(
                "step {done} of {}: loss {mean:.4}, {cards:.0} cards a second, {left:.0} minutes left",
                config.steps
            ));
        }
    }
    if is_stale(&history) {
        run.note(format!("stopped early, after {} validations without a gain", config.patience));
    }
    Ok(trained(if config.patience > 0 { &best } else { &network }).0.moved(&Default::default())?)
}

/// The cross-entropy of one step's cards, and its gradients.
fn batch<B: Trainer>(
    run: &Run,
    model: &Model,
    network: &CardNetwork<B>,
    step: u64,
    device: &B::Device,
) -> (f32, GradientsParams) {
    let config = run.config;
    let mut examples: Vec<Example> = (step * config.batch as u64..(step + 1) * config.batch as u64)
        .into_par_iter()
        .map(|number| {
            lesson::example(run.lesson, model.config.neighbours, config.noise(), &mut Dice::new(config.seed, number))
        })
        .filter(|example| !example.classes.is_empty())
        .collect();
    // Cards with as many nodes pad each other least. The largest go first, so that the cores finish together.
    examples.sort_by_key(|example| std::cmp::Reverse(example.graph.nodes.len()));
    let size = if matches!(run.device, Device::Cpu) { PART.min(config.batch.div_ceil(4)) } else { config.batch };
    let parts: Vec<(&[Example], CardNetwork<B>)> =
        examples.chunks(size).map(|part| (part, network.clone().fork(device))).collect();
    let results: Vec<_> =
        parts.into_par_iter().map(|(part, network)| gradients(run, model, &network, part, device)).collect();

    let (mut sum, mut loss) = (GradientsAccumulator::new(), 0.0);
    for (part, gradients) in results {
        loss += part;
        sum.accumulate(network, gradients);
    }
    (loss, sum.grads())
}

fn gradients<B: Trainer>(
    run: &Run,
    model: &Model,
    network: &CardNetwork<B>,
    examples: &[Example],
    device: &B::Device,
) -> (f32, GradientsParams) {
    let graphs: Vec<CardGraph> = examples.iter().map(|example| example.graph.clone()).collect();
    let mut masked = examples.iter().flat_map(|example| &example.masked);
    let batch = Batch::new(&graphs, &model.vocabulary, &mut || masked.next() == Some(&true), &B::operators().0, device);

    let classes: Vec<usize> = examples.iter().flat_map(|example| &example.classes).copied().collect();
    let mut targets = vec![0.0; classes.len() * model.classes];
    for (row, &class) in targets.chunks_mut(model.classes).zip(&classes) {
        row[class] = run.lesson.weight(class) / (100 * run.config.batch) as f32;
    }
    let loss =
        -(log_softmax(network.forward(&batch), 1) * floats(targets, [classes.len(), model.classes], device)).sum();
    (loss.clone().into_scalar().elem(), GradientsParams::from_grads(loss.backward(), network))
}
