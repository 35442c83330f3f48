//! The reader's training loop.

use std::ops::Range;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, ensure};
use burn::backend::Flex;
use burn::grad_clipping::GradientClippingConfig;
use burn::module::{AutodiffModule, Module};
use burn::optim::{AdamWConfig, GradientsAccumulator, GradientsParams, Optimizer};
use burn::prelude::{Backend, Tensor};
use burn::tensor::activation::{log_sigmoid, softmax};
use docent_catalogue::tokens::Tokenizer;
use docent_models::encoder::{Encoder, EncoderConfig};
use docent_models::operators::Operators;
use docent_models::reader::{Logits, ReaderNetwork, TrainedReader};
use docent_models::tensors::floats;
use docent_questions::examples::{self, Example, LENGTH_STEP};
use docent_shared::reading::MAX_TOKENS;
use rayon::prelude::*;

use super::Run;
use super::config::schedule;
use crate::checkpoint;
use crate::host::Trainer;

/// Rows of start.bin get this many steps to their deviation, which loses less than the shipped file's coarser ones.
const START_STEPS_PER_DEVIATION: f32 = 16.0;
/// The weights of the three losses: whether an excerpt answers, in which sentence, and with which span.
const LOSS_WEIGHTS: [f32; 3] = [2.0, 1.0, 0.5];

/// The reader that training starts from.
fn start<B: Backend>(run: &Run, from: Option<&Path>, device: &B::Device) -> anyhow::Result<TrainedReader<B>> {
    if let Some(path) = from {
        let read = || anyhow::Ok(TrainedReader::from_bytes(std::fs::read(path)?, device)?);
        return read().with_context(|| format!("could not start from {}", path.display()));
    }
    let (pretrained, kept) = run.pretrained(&run.config.pretrained)?;
    let config = EncoderConfig { layers: run.config.reader.layers, ..pretrained.config };
    let arrays = pretrained.arrays(config.layers, MAX_TOKENS, &kept.sources)?;
    let mut network = ReaderNetwork::new(Encoder::pretrained(&config, arrays, device)?, config.width, device);
    if let Some(classifier) = pretrained.classifier() {
        network = network.with_classifier(classifier, device);
    }
    Ok(TrainedReader::new(network, config, kept.vocabulary, device.clone()))
}

pub fn prepare(run: &Run, out: &Path) -> anyhow::Result<()> {
    let device = Default::default();
    Flex::seed(&device, run.config.seed);
    let weights = start::<Flex>(run, None, &device)?.weights();
    checkpoint::replace(out, "start.bin", &weights.to_bytes_with(START_STEPS_PER_DEVIATION)?)
}

pub fn train<B: Trainer>(run: &Run, from: Option<&Path>, out: &Path, threads: usize) -> anyhow::Result<()> {
    let (settings, device) = (&run.config.reader, B::Device::default());
    B::seed(&device, run.config.seed);
    let TrainedReader { network, config, vocabulary, .. } = start::<B>(run, from, &device)?;
    let mut network = network.with_frozen_tokens().fork(&device);
    let mut optimiser = AdamWConfig::new()
        .with_beta_2(0.98)
        .with_epsilon(1e-6)
        .with_weight_decay(0.01)
        .with_grad_clipping(Some(GradientClippingConfig::Norm(1.0)))
        .init();
    let mut first = 0;
    if let Some((progress, (weights, moments))) = checkpoint::load::<B, _, _, ()>(out, &run.config, &device)? {
        eprintln!("resuming after step {}", progress.step);
        (first, network, optimiser) =
            (progress.step as usize, network.load_record(weights), optimiser.load_record(moments));
    }

    let tokenizer = Tokenizer::new(&vocabulary)?;
    let batches =
        examples::batches(&run.corpus, &tokenizer, run.config.seed, &settings.shares, settings.epochs, settings.batch)?;
    let validation = examples::validation(&run.corpus, &tokenizer, settings.batch);
    let (started, mut sums, mut tokens) = (Instant::now(), Vec::new(), 0);
    for (step, batch) in batches.iter().enumerate().skip(first) {
        let (loss, gradients) = gradients(&network, batch, settings.batch, threads);
        sums.push(loss);
        network = optimiser.step(settings.learning_rate * schedule(step, batches.len()), network, gradients);
        tokens += batch.iter().map(|example| example.marked.tokens.len()).sum::<usize>();

        let done = step + 1;
        let is_saved = done.is_multiple_of(settings.checkpoint_every) || done == batches.len();
        if is_saved || done.is_multiple_of(settings.checkpoint_every.div_ceil(10)) {
            let count = sums.len() as f32;
            let sum = Tensor::stack::<2>(std::mem::take(&mut sums), 0).sum_dim(0) / count;
            let means: Vec<f32> = sum.into_data().iter().collect();
            ensure!(
                means.iter().all(|loss| loss.is_finite()),
                "the loss is {means:?} at step {done}; lower learning_rate"
            );
            let seconds = started.elapsed().as_secs_f32();
            eprintln!(
                "step {done} of {}: loss {:.3} for excerpts, {:.3} for sentences and {:.3} for spans; {:.0} tokens a second, {:.1} minutes left",
                batches.len(),
                means[0],
                means[1],
                means[2],
                tokens as f32 / seconds,
                seconds / (done - first) as f32 * (batches.len() - done) as f32 / 60.0
            );
        }
        if is_saved {
            let state = (network.clone().into_record(), optimiser.to_record());
            checkpoint::save::<B>(out, done as u64, &run.config, &(), state)?;
            let reader = TrainedReader::new(network.valid(), config.clone(), vocabulary.clone(), device.clone());
            checkpoint::replace(out, "reader.bin", &reader.weights().to_bytes()?)?;
            if !validation.is_empty() {
                eprintln!("{}", validate(&reader, &validation, &B::operators().1));
            }
        }
    }
    Ok(())
}

/// A batch's three losses and its gradients, both divided by `size`. It is split into at most `threads` parts.
pub fn gradients<B: Trainer>(
    network: &ReaderNetwork<B>,
    batch: &[Example],
    size: usize,
    threads: usize,
) -> (Tensor<B::InnerBackend, 1>, GradientsParams) {
    let device = B::Device::default();
    let own = || if threads > 1 { network.clone().fork(&device) } else { network.clone() };
    let parts: Vec<_> = batch.chunks(batch.len().div_ceil(threads)).map(|part| (part, own())).collect();
    let learn = |(part, network): (&[Example], ReaderNetwork<B>)| {
        let losses = losses(&forward(&network, part, &B::operators().0, &device), part) / size as f32;
        let loss = (losses.clone() * floats(LOSS_WEIGHTS.into(), [3], &device)).sum();
        (losses.inner(), GradientsParams::from_grads(loss.backward(), &network))
    };
    // A GPU's queue belongs to one thread.
    let results: Vec<_> =
        if threads > 1 { parts.into_par_iter().map(learn).collect() } else { parts.into_iter().map(learn).collect() };
    let (mut sum, mut gradients) = (Tensor::zeros([3], &device), GradientsAccumulator::new());
    for (losses, part) in results {
        sum = sum + losses;
        gradients.accumulate(network, part);
    }
    (sum, gradients.grads())
}

fn forward<B: Backend>(
    network: &ReaderNetwork<B>,
    examples: &[Example],
    operators: &Operators<B>,
    device: &B::Device,
) -> Logits<B> {
    let inputs: Vec<_> = examples.iter().map(|example| &example.marked).collect();
    let longest = inputs.iter().map(|input| input.tokens.len()).max().unwrap_or(1);
    network.forward(&inputs, longest.next_multiple_of(LENGTH_STEP), operators, device)
}

/// Summed over the examples, in the order of [`LOSS_WEIGHTS`]. A sentence's probability is that of the answer's starting in it.
fn losses<B: Backend>(Logits { answers, starts, ends }: &Logits<B>, examples: &[Example]) -> Tensor<B, 1> {
    let signs = examples.iter().map(|example| if example.sentences.is_empty() { -1.0 } else { 1.0 }).collect();
    let excerpt = -log_sigmoid(answers.clone() * floats(signs, [examples.len()], &answers.device())).sum();
    let sentence = missed(starts, examples, |example| example.sentences.clone());
    let end = |example: &Example, end: usize| example.spans.iter().map(|span| span[end]..span[end] + 1).collect();
    let span = missed(starts, examples, |example| end(example, 0)) + missed(ends, examples, |example| end(example, 1));
    Tensor::cat(vec![excerpt, sentence, span / 2.0], 0)
}

/// The negative log-likelihood of any of the tokens that are `right`. A row with none has no loss.
fn missed<B: Backend>(
    logits: &Tensor<B, 2>,
    examples: &[Example],
    right: impl Fn(&Example) -> Vec<Range<usize>>,
) -> Tensor<B, 1> {
    let [rows, length] = logits.dims();
    let row = |example: &Example| {
        let right = right(example);
        (0..length).map(move |at| f32::from(right.is_empty() || right.iter().any(|tokens| tokens.contains(&at))))
    };
    let right = floats(examples.iter().flat_map(row).collect(), [rows, length], &logits.device());
    -((softmax(logits.clone(), 1) * right).sum_dim(1) + 1e-9).log().sum()
}

/// A line on questions that the reader doesn't learn from.
fn validate<B: Backend>(reader: &TrainedReader<B>, batches: &[Vec<Example>], operators: &Operators<B>) -> String {
    // For each excerpt: the log-odds that it answers, whether it does, and whether its likeliest start is in a right sentence.
    let mut excerpts: Vec<(f32, bool, bool)> = Vec::new();
    for batch in batches {
        let Logits { answers, starts, .. } = forward(&reader.network, batch, operators, &reader.device);
        let (answers, starts) = (answers.into_data(), starts.argmax(1).into_data());
        for ((example, odds), start) in batch.iter().zip(answers.iter::<f32>()).zip(starts.iter::<i64>()) {
            let is_right = example.sentences.iter().any(|tokens| tokens.contains(&(start as usize)));
            excerpts.push((odds, !example.sentences.is_empty(), is_right));
        }
    }
    excerpts.sort_by(|a, b| b.0.total_cmp(&a.0));
    let answering = excerpts.iter().filter(|(_, answers, _)| *answers).count();
    let share = |excerpts: &[(f32, bool, bool)]| {
        excerpts.iter().filter(|(.., is_right)| *is_right).count() as f32 / answering.max(1) as f32
    };
    format!(
        "validation: {answering} of {} excerpts answer. The sentence is right in {:.3} of those, and in {:.3} of as many that the reader is surest of",
        excerpts.len(),
        share(&excerpts),
        share(&excerpts[..answering])
    )
}
