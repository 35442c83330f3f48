//! The training loop.

use std::path::Path;
use std::time::Instant;

use anyhow::ensure;
use burn::grad_clipping::GradientClippingConfig;
use burn::module::{AutodiffModule, Module};
use burn::optim::{AdamWConfig, GradientsAccumulator, GradientsParams, Optimizer};
use burn::prelude::{ElementConversion, Tensor, TensorData};
use burn::tensor::activation::log_softmax;
use burn::tensor::backend::AutodiffBackend;
use docent_cards::Source;
use docent_models::card::{Batch, CardNetwork, CardReader, Vocabulary};
use docent_shared::card::{CardGraph, Label};
use docent_shared::field::Field;
use docent_shared::record::Record;
use rayon::prelude::*;

use super::config::Config;
use super::data::{self, Example};
use crate::checkpoint;

/// Fewer cards than this are not worth a thread.
const SMALLEST_PART: usize = 4;

/// Splits each batch into at most `threads` parts, whose gradients are summed.
pub fn train<B: AutodiffBackend>(
    config: &Config,
    records: &[Record],
    out: &Path,
    threads: usize,
) -> anyhow::Result<()> {
    let (training, validation) = Source::split(records)?;
    let device = B::Device::default();
    B::seed(&device, config.seed);
    let mut optimiser = AdamWConfig::new()
        .with_beta_2(0.98)
        .with_weight_decay(0.03)
        .with_grad_clipping(Some(GradientClippingConfig::Norm(0.5)))
        .init();

    let (first, vocabulary, mut network) = match checkpoint::load::<B, _, _, Vocabulary>(out, config, &device)? {
        Some((progress, (weights, moments))) => {
            eprintln!("resuming after step {}", progress.step);
            optimiser = optimiser.load_record(moments);
            let network = CardNetwork::<B>::new(&config.model, &progress.vocabulary, &device).load_record(weights);
            (progress.step, progress.vocabulary, network)
        }
        None => {
            let vocabulary = data::vocabulary(&training, config);
            (0, vocabulary.clone(), CardNetwork::new(&config.model, &vocabulary, &device).fork(&device))
        }
    };
    checkpoint::replace(out, "card.toml", toml::to_string(config)?.as_bytes())?;
    let reader = |network: &CardNetwork<B>| CardReader {
        network: network.valid(),
        config: config.model.clone(),
        vocabulary: vocabulary.clone(),
        device: device.clone(),
    };

    let (started, mut losses) = (Instant::now(), Vec::new());
    for step in first..config.steps {
        let numbers = step * config.batch as u64..(step + 1) * config.batch as u64;
        let mut examples: Vec<Example> = numbers
            .into_par_iter()
            .map(|number| data::example(&training, config, number))
            .filter(|example| !example.labels.is_empty())
            .collect();
        // Cards with as many nodes pad each other least.
        examples.sort_by_key(|example| example.graph.nodes.len());
        let size = examples.len().div_ceil(threads).max(SMALLEST_PART);
        let parts: Vec<(&[Example], CardNetwork<B>)> =
            examples.chunks(size).map(|part| (part, network.clone().fork(&device))).collect();
        let results: Vec<(f32, GradientsParams)> = parts
            .into_par_iter()
            .map(|(part, network)| gradients(&network, part, &vocabulary, config.batch, &device))
            .collect();

        let (mut sum, mut loss) = (GradientsAccumulator::new(), 0.0);
        for (part, gradients) in results {
            loss += part;
            sum.accumulate(&network, gradients);
        }
        ensure!(loss.is_finite(), "the loss is {loss} at step {step}; lower learning_rate");
        network = optimiser.step(config.learning_rate_at(step), network, sum.grads());
        losses.push(loss);

        let (done, last) = (step + 1, step + 1 == config.steps);
        if done.is_multiple_of(config.checkpoint_every) || last {
            checkpoint::save::<B>(
                out,
                done,
                config,
                &vocabulary,
                (network.clone().into_record(), optimiser.to_record()),
            )?;
            let pace = started.elapsed().as_secs_f64() / (done - first) as f64;
            let (mean, left) =
                (losses.iter().sum::<f32>() / losses.len() as f32, pace * (config.steps - done) as f64 / 60.0);
            eprintln!(
                "step {done} of {}: loss {mean:.4}, {:.0} cards a second, {left:.0} minutes left",
                config.steps,
                config.batch as f64 / pace
            );
            losses.clear();
        }
        if done.is_multiple_of(config.validate_every) && !last {
            let reader = reader(&network);
            eprintln!(
                "validation macro F1 {:.3}",
                pollster::block_on(data::validate(&reader, &validation, config.validation_cards))?.macro_f1()
            );
            checkpoint::replace(out, "card.bin", &reader.to_bytes()?)?;
        }
    }
    let reader = reader(&network);
    checkpoint::replace(out, "card.bin", &reader.to_bytes()?)?;
    println!("{}", pollster::block_on(data::validate(&reader, &validation, config.validation_cards))?);
    Ok(())
}

/// This part's share of the batch's cross-entropy, and its gradients.
fn gradients<B: AutodiffBackend>(
    network: &CardNetwork<B>,
    examples: &[Example],
    vocabulary: &Vocabulary,
    cards: usize,
    device: &B::Device,
) -> (f32, GradientsParams) {
    let graphs: Vec<CardGraph> = examples.iter().map(|example| example.graph.clone()).collect();
    let mut masked = examples.iter().flat_map(|example| &example.masked);
    let batch = Batch::new(&graphs, vocabulary, &mut || masked.next() == Some(&true), device);

    let labels = examples.iter().flat_map(|example| &example.labels);
    let targets: Vec<f32> =
        labels.flat_map(|&label| label.certain().map(|target| target * weight(label) / (100 * cards) as f32)).collect();
    let shape = [targets.len() / Label::COUNT, Label::COUNT];
    let loss =
        -(log_softmax(network.forward(&batch), 1) * Tensor::from_data(TensorData::new(targets, shape), device)).sum();
    (loss.clone().into_scalar().elem(), GradientsParams::from_grads(loss.backward(), network))
}

/// Every field counts alike in the score, but most characters are prose.
fn weight(label: Label) -> f32 {
    match label {
        Label::Begin(_) => 2.0,
        Label::Inside(Field::Description) => 0.3,
        Label::Inside(_) => 1.0,
        Label::Other | Label::Caption(_) => 0.6,
    }
}
