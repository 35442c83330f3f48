//! The embedder: each token's vector from the whole sentence encoder, narrowed to its principal
//! components, weighted by rarity, and then tuned to bring questions near their passages.

use std::collections::HashSet;
use std::path::Path;

use anyhow::ensure;
use burn::module::Param;
use burn::optim::{AdamConfig, GradientsParams, Optimizer};
use burn::prelude::{Backend, ElementConversion, Tensor};
use burn::tensor::Distribution;
use burn::tensor::activation::log_softmax;
use burn::tensor::backend::AutodiffBackend;
use docent_catalogue::indexes::embedder::Embedder;
use docent_catalogue::tokens::Tokenizer;
use docent_models::encoder::Encoder;
use docent_models::tensors::{floats, indices};
use docent_questions::pairs::Pairs;
use docent_questions::vocabulary::Kept;

use super::Run;
use super::config::schedule;
use crate::pretrained::Pretrained;

/// Cosines are multiplied by this before the softmax.
const SHARPNESS: f32 = 15.0;
const DISTILLED_AT_ONCE: usize = 512;

pub fn train<B: AutodiffBackend>(run: &Run, out: &Path, _threads: usize) -> anyhow::Result<()> {
    let (settings, device) = (&run.config.embedder, B::Device::default());
    let (pretrained, kept) = run.pretrained(settings.pretrained.as_ref().unwrap_or(&run.config.pretrained))?;
    ensure!(settings.width <= pretrained.config.width, "the embedder can't be wider than the pretrained model");
    B::seed(&device, run.config.seed);
    let tokenizer = Tokenizer::new(&kept.vocabulary)?;
    let pairs = Pairs::of(&run.corpus);

    // A token's weight is kept apart from its vector, so that common tokens don't grow by being met often.
    let mut counts = vec![0.0f32; kept.sources.len()];
    for passage in &pairs.passages {
        let ids: HashSet<usize> = tokenizer.tokens(passage).iter().map(|token| token.id).collect();
        ids.into_iter().for_each(|id| counts[id] += 1.0);
    }
    let weights: Vec<f32> =
        counts.iter().map(|count| (1.0 + pairs.passages.len() as f32 / (count + 5.0)).ln()).collect();
    let vectors = principal(distilled::<B::InnerBackend>(&pretrained, &kept, &device)?, settings.width);
    let mut table =
        Param::from_tensor(Tensor::<B, 2>::from_inner(unit(vectors) * (settings.width as f32).sqrt() / 4.0));

    let mut optimiser = AdamConfig::new().init();
    for step in 0..settings.steps {
        let embed = |texts: &[String]| {
            let mut rows = Vec::new();
            let mut ids = Vec::new();
            for (row, text) in texts.iter().enumerate() {
                ids.extend(tokenizer.tokens(text).iter().map(|token| token.id));
                rows.resize(ids.len(), row);
            }
            let scales = floats(ids.iter().map(|&id| weights[id]).collect(), [ids.len(), 1], &device);
            let scaled = table.val().select(0, indices(&ids, &device)) * scales;
            let empty = Tensor::zeros([texts.len(), settings.width], &device);
            unit(empty.select_assign(0, indices(&rows, &device), scaled, burn::tensor::IndexingUpdateOp::Add))
        };
        let (questions, passages) = pairs.batch(run.config.seed, step, settings.batch);
        let scores = log_softmax(embed(&questions).matmul(embed(&passages).transpose()) * SHARPNESS, 1);
        let loss = -(scores * Tensor::eye(settings.batch, &device)).sum() / settings.batch as f32;
        if step.is_multiple_of(100) {
            eprintln!("step {step} of {}: loss {:.3}", settings.steps, loss.clone().into_scalar().elem::<f32>());
        }
        let gradients = GradientsParams::from_grads(loss.backward(), &table);
        table = optimiser.step(settings.learning_rate * schedule(step, settings.steps), table, gradients);
    }
    let table = table.val().inner() * floats(weights.clone(), [weights.len(), 1], &device);
    let file = Embedder::file(kept.vocabulary.clone(), table.into_data().iter().collect())?;
    crate::checkpoint::replace(out, "embedder.bin", &file)
}

fn unit<B: Backend>(rows: Tensor<B, 2>) -> Tensor<B, 2> {
    rows.clone() / ((rows.clone() * rows).sum_dim(1) + 1e-9).sqrt()
}

/// What the pretrained model makes of each token as a sentence of its own.
fn distilled<B: Backend>(pretrained: &Pretrained, kept: &Kept, device: &B::Device) -> anyhow::Result<Tensor<B, 2>> {
    let (config, vocabulary) = (&pretrained.config, &kept.vocabulary);
    let encoder = Encoder::<B>::pretrained(config, pretrained.arrays(config.layers, 3, &kept.sources)?, device)?;
    let encode = |ids: &[usize]| {
        let tokens: Vec<usize> = ids.iter().flat_map(|&id| [vocabulary.start, id, vocabulary.separator]).collect();
        let embedded = encoder.embed(indices(&tokens, device), indices(&[0, 1, 2].repeat(ids.len()), device));
        let encoded = encoder.encode(embedded, [ids.len(), 3], None, &Default::default());
        encoded.reshape([ids.len(), 3, config.width]).mean_dim(1).reshape([ids.len(), config.width])
    };
    let ids: Vec<usize> = (0..vocabulary.pieces.len()).collect();
    Ok(Tensor::cat(ids.chunks(DISTILLED_AT_ONCE).map(encode).collect(), 0))
}

/// The rows along their `width` main directions, each scaled alike, by orthogonal iteration.
fn principal<B: Backend>(rows: Tensor<B, 2>, width: usize) -> Tensor<B, 2> {
    let centred = rows.clone() - rows.mean_dim(0);
    let covariance = centred.clone().transpose().matmul(centred.clone());
    let mut basis = Tensor::random([width, covariance.dims()[0]], Distribution::Normal(0.0, 1.0), &centred.device());
    for _ in 0..20 {
        let moved = basis.matmul(covariance.clone());
        basis = unit(moved.clone().narrow(0, 0, 1));
        for row in (1..width).map(|row| moved.clone().narrow(0, row, 1)) {
            let along = row.clone().matmul(basis.clone().transpose()).matmul(basis.clone());
            basis = Tensor::cat(vec![basis, unit(row - along)], 0);
        }
    }
    unit(basis.matmul(centred.transpose())).transpose()
}
