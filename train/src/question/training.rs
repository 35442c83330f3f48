//! The training loop of the question model's heads. The encoder is frozen, so it runs once for each example.

use anyhow::ensure;
use burn::grad_clipping::GradientClippingConfig;
use burn::module::{AutodiffModule, Module};
use burn::optim::{AdamWConfig, GradientsAccumulator, GradientsParams, Optimizer};
use burn::prelude::{Backend, ElementConversion, Tensor};
use burn::tensor::activation::log_softmax;
use burn::tensor::backend::AutodiffBackend;
use docent_answer::costume::crf;
use docent_answer::costume::lexicon::Lexicon;
use docent_answer::costume::parser::{self, Kind, RERANKED, best};
use docent_cards::Dice;
use docent_catalogue::tokens::Tokenizer;
use docent_models::encoder::HIDDEN;
use docent_models::ocr::kernels::Kernels;
use docent_models::question::{Heads, Ranker, Variant};
use docent_models::reader::TrainedReader;
use docent_models::tensors::{floats, indices};
use docent_questions::costume::Example;
use docent_shared::parsing::{Candidate, KINDS, Ranking, TAGS, Transitions, Units};
use rayon::prelude::*;

use crate::reading::schedule;

const BATCH: usize = 64;
const LEARNING_RATE: f64 = 0.004;

/// An example with the encoder's output.
pub struct Encoded {
    pub example: Example,
    pub units: Units,
    pub values: Vec<f32>,
    pub marks: Vec<usize>,
    candidates: Vec<Candidate>,
}

pub fn encode<B: Kernels>(
    reader: &TrainedReader<B>,
    examples: Vec<Example>,
    lexicon: &Lexicon,
) -> anyhow::Result<Vec<Encoded>> {
    let tokenizer = Tokenizer::new(&reader.vocabulary)?;
    let prepare = |example: Example| {
        let units = parser::input(&tokenizer, &example.text, &lexicon.hints(&example.text));
        let mark = |at: usize| example.names.iter().find(|(name, _)| name.contains(&at)).map_or(0, |(_, mark)| *mark);
        let marks = (0..units.ids.len()).map(mark).collect();
        // A list of one has no loss, and so stands for a relation that is not labelled.
        let unlabelled = example.paths.is_empty().then(|| vec![String::new()]);
        let candidates =
            example.paths.iter().chain(&unlabelled).map(|path| parser::candidate(&tokenizer, path)).collect();
        Encoded { example, units, values: Vec::new(), marks, candidates }
    };
    let mut all: Vec<Encoded> = examples.into_par_iter().map(prepare).filter(|own| !own.units.ids.is_empty()).collect();
    all.sort_by_key(|own| own.units.tokens.len());
    for batch in all.chunks_mut(BATCH) {
        let mut values = host(reader.encode(&batch.iter().map(|own| &own.units).collect::<Vec<_>>())).into_iter();
        batch
            .iter_mut()
            .for_each(|own| own.values = values.by_ref().take(own.units.ids.len() * reader.config.width).collect());
    }
    Ok(all)
}

pub fn host<B: Backend, const D: usize>(tensor: Tensor<B, D>) -> Vec<f32> {
    tensor.into_data().iter().collect()
}

pub fn states<B: Backend>(heads: &Heads<B>, table: &Tensor<B, 2>, batch: &[&Encoded]) -> Tensor<B, 2> {
    let (values, width) = (batch.iter().flat_map(|own| &own.values).copied().collect::<Vec<f32>>(), table.dims()[1]);
    let shape = [values.len() / width, width];
    heads.states(floats(values, shape, &table.device()), table, &batch.iter().map(|own| &own.units).collect::<Vec<_>>())
}

pub fn transitions<B: Backend>(heads: &Heads<B>) -> Transitions {
    let values = host(heads.transitions.val());
    std::array::from_fn(|row| std::array::from_fn(|tag| values[row * TAGS + tag]))
}

/// The loss of lists of logits, one after another, in each of which the first is right.
fn listed<B: Backend>(logits: Tensor<B, 1>, lengths: &[usize]) -> Tensor<B, 1> {
    let (device, shape) = (logits.device(), [lengths.len(), lengths.iter().copied().max().unwrap_or(1)]);
    let (mut places, mut padding, mut start) = (Vec::new(), Vec::new(), 0);
    for &length in lengths {
        places.extend((0..shape[1]).map(|at| start + at.min(length - 1)));
        padding.extend((0..shape[1]).map(|at| if at < length { 0.0 } else { HIDDEN }));
        start += length;
    }
    let rows = logits.select(0, indices(&places, &device)).reshape(shape) + floats(padding, shape, &device);
    -log_softmax(rows, 1).narrow(1, 0, 1).sum()
}

/// The experts' losses for kinds and over all candidates, and the cross-encoder's over the right one and its rivals.
fn ranking_losses<B: Backend>(
    ranker: &Ranker<B>,
    table: &Tensor<B, 2>,
    states: Tensor<B, 2>,
    batch: &[&Encoded],
) -> [Tensor<B, 1>; 2] {
    let rankings: Vec<Ranking> =
        batch.iter().map(|own| Ranking { units: &own.units, marks: &own.marks, candidates: &own.candidates }).collect();
    let lengths = |rankings: &[Ranking]| rankings.iter().map(|ranking| ranking.candidates.len()).collect::<Vec<_>>();
    let [deep, wide] = ranker.recall(states.clone(), table, &rankings);
    let right = batch
        .iter()
        .flat_map(|own| (0..KINDS).map(|kind| f32::from(own.example.kind.is_some_and(|own| own as usize == kind))));
    let kinds = (log_softmax(deep.0, 1) + log_softmax(wide.0, 1))
        * floats(right.collect(), [batch.len(), KINDS], &table.device());

    let mut logits = host(deep.1.clone()).into_iter();
    let rivals = |ranking: &Ranking| -> Vec<Candidate> {
        let own: Vec<f32> = logits.by_ref().take(ranking.candidates.len()).collect();
        let rivals = best(&own[1..], RERANKED - 1).into_iter().map(|place| place + 1);
        [0].into_iter().chain(rivals).map(|place| ranking.candidates[place].clone()).collect()
    };
    let few: Vec<Vec<Candidate>> = rankings.iter().map(rivals).collect();
    let reranked: Vec<Ranking> =
        rankings.iter().zip(&few).map(|(ranking, candidates)| Ranking { candidates, ..*ranking }).collect();
    let recalled = listed(deep.1, &lengths(&rankings)) + listed(wide.1, &lengths(&rankings));
    [-kinds.sum(), recalled + listed(ranker.rerank(states, table, &reranked), &lengths(&reranked))]
}

/// The summed losses for tags, kinds and relations, and their gradients.
fn gradients<B: AutodiffBackend>(
    heads: &Heads<B>,
    table: &Tensor<B, 2>,
    batch: &[&Encoded],
) -> ([f32; 3], GradientsParams) {
    let (device, states) = (table.device(), states(heads, table, batch));
    let emissions = heads.emissions(states.clone());
    let (values, transitions) = (host(emissions.clone()), transitions(heads));
    let (mut rest, mut tags, mut slopes, mut moves) =
        (values.as_chunks().0, 0.0, Vec::new(), vec![0.0; (TAGS + 1) * TAGS]);
    for own in batch {
        let (emitted, after) = rest.split_at(own.marks.len());
        rest = after;
        if own.example.kind == Some(Kind::Other) {
            slopes.resize(slopes.len() + emitted.len() * TAGS, 0.0);
            continue;
        }
        let loss = crf::loss(
            emitted,
            &transitions,
            &own.example.names.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>(),
        );
        tags += loss.value;
        slopes.extend(loss.emissions.as_flattened());
        moves.iter_mut().zip(loss.transitions.as_flattened()).for_each(|(sum, slope)| *sum += slope);
    }
    // This has the gradients of the CRF's loss.
    let tangent = (emissions.clone() * floats(slopes, emissions.dims(), &device)).sum()
        + (heads.transitions.val() * floats(moves, [TAGS + 1, TAGS], &device)).sum();
    let none = || [(); 2].map(|()| Tensor::zeros([1], &device));
    let [kinds, relations] =
        heads.ranker.as_ref().map_or_else(none, |ranker| ranking_losses(ranker, table, states, batch));
    let [kind, relation] = [&kinds, &relations].map(|loss| loss.clone().into_scalar().elem::<f32>());
    (
        [tags, kind, relation],
        GradientsParams::from_grads(((tangent + kinds + relations) / BATCH as f32).backward(), heads),
    )
}

pub struct Run {
    pub variant: Variant,
    pub epochs: usize,
    pub seed: u64,
    /// A batch is split into as many parts.
    pub threads: usize,
}

impl Run {
    pub fn train<B: AutodiffBackend>(
        &self,
        table: &Tensor<B::InnerBackend, 2>,
        examples: &[Encoded],
    ) -> anyhow::Result<Heads<B::InnerBackend>> {
        let (device, table) = (B::Device::default(), Tensor::<B, 2>::from_inner(table.clone()));
        B::seed(&device, self.seed);
        let mut heads = Heads::<B>::new(self.variant, table.dims()[1], &device).fork(&device);
        let clipping = Some(GradientClippingConfig::Norm(1.0));
        let mut optimiser =
            AdamWConfig::new().with_beta_2(0.98).with_weight_decay(0.05).with_grad_clipping(clipping).init();
        let (mut dice, steps) = (Dice::new(self.seed, 0), self.epochs * examples.len().div_ceil(BATCH));
        for epoch in 0..self.epochs {
            let mut order: Vec<&Encoded> = examples.iter().collect();
            dice.shuffle(&mut order);
            // Questions of like length are batched together, which saves padding.
            order.chunks_mut(8 * BATCH).for_each(|pool| pool.sort_by_key(|own| own.marks.len()));
            let mut batches: Vec<&[&Encoded]> = order.chunks(BATCH).collect();
            dice.shuffle(&mut batches);
            let mut losses = [0.0; 3];
            for (step, batch) in (epoch * batches.len()..).zip(&batches) {
                let parts = batch
                    .chunks(batch.len().div_ceil(self.threads))
                    .map(|part| (part, heads.clone().fork(&device), table.clone()));
                let results: Vec<_> = parts
                    .collect::<Vec<_>>()
                    .into_par_iter()
                    .map(|(part, heads, table)| gradients(&heads, &table, part))
                    .collect();
                let mut sum = GradientsAccumulator::new();
                for (part, gradients) in results {
                    losses.iter_mut().zip(part).for_each(|(loss, part)| *loss += part / examples.len() as f32);
                    sum.accumulate(&heads, gradients);
                }
                ensure!(losses.iter().all(|loss| loss.is_finite()), "the loss is {losses:?} at step {step}");
                heads = optimiser.step(LEARNING_RATE * schedule(step, steps), heads, sum.grads());
            }
            let [tags, kinds, relations] = losses;
            eprintln!(
                "epoch {} of {}: loss {tags:.3} for tags, {kinds:.3} for kinds, {relations:.3} for relations",
                epoch + 1,
                self.epochs
            );
        }
        Ok(heads.valid())
    }
}
