//! The reader's training loop.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, ensure};
use burn::grad_clipping::GradientClippingConfig;
use burn::module::{AutodiffModule, Module};
use burn::optim::{AdamWConfig, GradientsAccumulator, GradientsParams, Optimizer};
use burn::prelude::{Backend, ElementConversion, Tensor};
use burn::tensor::activation::{log_sigmoid, softmax};
use docent_engine::tokens::Tokenizer;
use docent_models::encoder::{Encoder, EncoderConfig};
use docent_models::reader::{Logits, ReaderNetwork, TrainedReader};
use docent_models::tensors::floats;
use docent_questions::examples::{self, Example};
use docent_shared::reading::MAX_TOKENS;
use rayon::prelude::*;

use super::Run;
use super::config::schedule;
use crate::checkpoint;
use crate::host::Trainer;

/// The reader that training starts from.
fn start<B: Backend>(run: &Run, from: Option<&Path>, device: &B::Device) -> anyhow::Result<TrainedReader<B>> {
    if let Some(path) = from {
        let read = || anyhow::Ok(TrainedReader::from_bytes(std::fs::read(path)?, 1, device)?);
        return read().with_context(|| format!("could not start from {}", path.display()));
    }
    let config = EncoderConfig { layers: run.config.reader.layers, ..run.pretrained.config };
    let arrays = run.pretrained.arrays(config.layers, MAX_TOKENS, &run.kept.sources)?;
    let network = ReaderNetwork::new(Encoder::pretrained(&config, arrays, device)?, config.width, device);
    Ok(TrainedReader {
        network,
        config,
        vocabulary: run.kept.vocabulary.clone(),
        device: device.clone(),
        length_step: 1,
        questioner: None,
    })
}

/// Splits each batch into at most `threads` parts, whose gradients are summed.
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

    let batches = examples::batches(
        &run.corpus,
        &Tokenizer::new(&vocabulary)?,
        run.config.seed,
        settings.epochs,
        settings.batch,
    )?;
    let (started, mut losses, mut tokens) = (Instant::now(), Vec::new(), 0);
    for (step, batch) in batches.iter().enumerate().skip(first) {
        let parts = batch.chunks(batch.len().div_ceil(threads)).map(|part| (part, network.clone().fork(&device)));
        let results: Vec<([f32; 2], GradientsParams)> = parts
            .collect::<Vec<_>>()
            .into_par_iter()
            .map(|(part, network)| gradients(&network, part, settings.batch, &device))
            .collect();
        let (mut sum, mut loss) = (GradientsAccumulator::new(), [0.0; 2]);
        for (part, gradients) in results {
            loss = [loss[0] + part[0], loss[1] + part[1]];
            sum.accumulate(&network, gradients);
        }
        ensure!(loss.iter().all(|loss| loss.is_finite()), "the loss is {loss:?} at step {step}; lower learning_rate");
        network = optimiser.step(settings.learning_rate * schedule(step, batches.len()), network, sum.grads());
        losses.push(loss);
        tokens += batch.iter().map(|example| example.marked.tokens.len()).sum::<usize>();

        let done = step + 1;
        if done.is_multiple_of(settings.checkpoint_every) || done == batches.len() {
            let state = (network.clone().into_record(), optimiser.to_record());
            checkpoint::save::<B>(out, done as u64, &run.config, &(), state)?;
            let (config, vocabulary, device) = (config.clone(), vocabulary.clone(), device.clone());
            let reader = TrainedReader {
                network: network.valid(),
                config,
                vocabulary,
                device,
                length_step: 1,
                questioner: None,
            };
            checkpoint::replace(out, "reader.bin", &reader.to_bytes()?)?;
            let seconds = started.elapsed().as_secs_f32();
            let [rank, span] =
                [0, 1].map(|part| losses.iter().map(|loss| loss[part]).sum::<f32>() / losses.len() as f32);
            eprintln!(
                "step {done} of {}: loss {rank:.3} for ranking and {span:.3} for spans, {:.0} tokens a second, {:.0} minutes left",
                batches.len(),
                tokens as f32 / seconds,
                seconds / (done - first) as f32 * (batches.len() - done) as f32 / 60.0
            );
            losses.clear();
        }
    }
    Ok(())
}

/// This part's share of the batch's losses for ranking and for spans, and their gradients.
fn gradients<B: Trainer>(
    network: &ReaderNetwork<B>,
    examples: &[Example],
    batch: usize,
    device: &B::Device,
) -> ([f32; 2], GradientsParams) {
    let inputs: Vec<_> = examples.iter().map(|example| &example.marked).collect();
    let length = inputs.iter().map(|input| input.tokens.len()).max().unwrap_or(1);
    let Logits { answers, starts, ends } = network.forward(&inputs, length, &B::operators().0, device);
    let signs = examples.iter().map(|example| if example.answers { 1.0 } else { -1.0 }).collect();
    let rank = -log_sigmoid(answers * floats(signs, [examples.len()], device)).sum() / batch as f32;
    let span = (missed(starts, examples, 0) + missed(ends, examples, 1)) / (2 * batch) as f32;
    let losses = [&rank, &span].map(|loss| loss.clone().into_scalar().elem());
    (losses, GradientsParams::from_grads((rank * 2.0 + span).backward(), network))
}

/// The negative log-likelihood of one end of any place where the answer stands. A row without a span
/// takes every place for right, and so has no loss.
fn missed<B: Backend>(logits: Tensor<B, 2>, examples: &[Example], end: usize) -> Tensor<B, 1> {
    let [rows, length] = logits.dims();
    let right =
        |example: &Example, at: usize| example.spans.is_empty() || example.spans.iter().any(|span| span[end] == at);
    let right = examples.iter().flat_map(|example| (0..length).map(move |at| f32::from(right(example, at)))).collect();
    let right = floats(right, [rows, length], &logits.device());
    -((softmax(logits, 1) * right).sum_dim(1) + 1e-9).log().sum()
}
