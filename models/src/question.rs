//! The question model: small heads on the reader's encoder, which they leave as it is.
//!
//! A BiLSTM and scaled dot-product attention feed a CRF that tags names. Once those are linked, the kind of
//! question is classified and all candidate relations are recalled, by two experts that learn apart: one
//! from those states, and one from pairs of units. A cross-encoder then reads the question with each of the best.

use std::collections::BTreeSet;

use async_trait::async_trait;
use burn::module::{Initializer, Module, Param};
use burn::nn::{Dropout, DropoutConfig, Embedding, EmbeddingConfig, LayerNorm, LayerNormConfig, Linear, LinearConfig};
use burn::prelude::{Backend, Tensor};
use burn::tensor::activation::{relu, softmax};
use docent_shared::model::{ModelError, QuestionModel};
use docent_shared::parsing::{HINTS, HOPS, KINDS, Parsed, Ranking, Recalled, TAGS, UNIT_MARKS, Units};
use docent_shared::weights::Weights;
use serde::{Deserialize, Serialize};

use crate::encoder::{Attention, EncoderConfig, HIDDEN, Layer};
use crate::lstm::{BiLstm, Schedule};
use crate::ocr::kernels::Kernels;
use crate::operators::Operators;
use crate::parameters;
use crate::reader::TrainedReader;
use crate::tensors::{failed, floats, indices, read};

/// Of the network's shape and the engine's marks together.
const FORMAT: u32 = 1;
const WIDTH: usize = 96;
const HEADS: usize = 4;
const DROPOUT: f64 = 0.1;
/// Units and pairs of them are hashed into so many rows, of this width.
const GRAMS: usize = 16_384;
const GRAM_WIDTH: usize = 32;

/// The paper's simpler taggers lack the first or the second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    pub lstm: bool,
    pub attention: bool,
    pub ranker: bool,
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    variant: Variant,
    /// The content hash of the reader that it was trained on.
    reader: String,
}

/// A weighted mean of a row's states, through one hidden layer.
#[derive(Module, Debug)]
struct Pool<B: Backend> {
    hidden: Linear<B>,
    weight: Linear<B>,
}

#[derive(Module, Debug)]
pub struct Heads<B: Backend> {
    context: Linear<B>,
    spelling: Linear<B>,
    hints: Embedding<B>,
    dropout: Dropout,
    lstm: Option<BiLstm<B>>,
    attention: Option<Attention<B>>,
    norm: LayerNorm<B>,
    emit: Linear<B>,
    pub transitions: Param<Tensor<B, 2>>,
    /// A tagger alone has none.
    pub ranker: Option<Ranker<B>>,
}

#[derive(Module, Debug)]
pub struct Ranker<B: Backend> {
    kind_pool: Pool<B>,
    kind: Linear<B>,
    grams: Embedding<B>,
    /// To the kinds, and to a vector that is compared with each candidate's.
    from_grams: Linear<B>,
    /// The question's marks; then for a candidate's units, their hop and whether the question has them.
    marks: Embedding<B>,
    relation: Linear<B>,
    ask_pool: Pool<B>,
    ask: Linear<B>,
    cross: Layer<B>,
    judge: Linear<B>,
}

/// Rows of different lengths, as places in a list of vectors.
struct Rows(Vec<Vec<usize>>);

impl Rows {
    /// Rows that stand one after another.
    fn of(lengths: impl Iterator<Item = usize>) -> Self {
        let starting = |start: &mut usize, length: usize| {
            *start += length;
            Some((*start - length..*start).collect())
        };
        Self(lengths.scan(0, starting).collect())
    }

    fn shape(&self) -> [usize; 2] {
        [self.0.len(), self.0.iter().map(Vec::len).max().unwrap_or(1)]
    }

    /// `[rows * length, width]`, and `[rows, length]` to add to scores.
    fn padded<B: Backend>(&self, vectors: Tensor<B, 2>) -> (Tensor<B, 2>, Tensor<B, 2>) {
        let (shape, device) = (self.shape(), vectors.device());
        let cells = || self.0.iter().flat_map(|row| (0..shape[1]).map(|at| row.get(at)));
        let places: Vec<usize> = cells().map(|place| place.copied().unwrap_or(0)).collect();
        let padding = cells().map(|place| if place.is_some() { 0.0 } else { HIDDEN }).collect();
        (vectors.select(0, indices(&places, &device)), floats(padding, shape, &device))
    }
}

/// `vectors` are `[rows * length, width]`, and `scores` `[rows, length]`.
fn weighted<B: Backend>(vectors: Tensor<B, 2>, scores: Tensor<B, 2>) -> Tensor<B, 2> {
    let [rows, length] = scores.dims();
    softmax(scores, 1).reshape([rows, 1, length]).matmul(vectors.reshape([rows, length, WIDTH])).reshape([rows, WIDTH])
}

impl<B: Backend> Pool<B> {
    fn new(device: &B::Device) -> Self {
        Self { hidden: LinearConfig::new(WIDTH, WIDTH).init(device), weight: LinearConfig::new(WIDTH, 1).init(device) }
    }

    fn forward(&self, states: Tensor<B, 2>, rows: &Rows) -> Tensor<B, 2> {
        let (hidden, padding) = rows.padded(relu(self.hidden.forward(states)));
        weighted(hidden.clone(), self.weight.forward(hidden).reshape(rows.shape()) + padding)
    }
}

/// `layer` on the table's row for each of `ids`. Each distinct one is worked out once.
fn looked_up<B: Backend>(table: &Tensor<B, 2>, layer: &Linear<B>, ids: &[usize]) -> Tensor<B, 2> {
    let (distinct, device) = (Vec::from_iter(BTreeSet::from_iter(ids.iter().copied())), table.device());
    let places: Vec<usize> = ids.iter().map(|id| distinct.partition_point(|other| other < id)).collect();
    layer.forward(table.clone().select(0, indices(&distinct, &device))).select(0, indices(&places, &device))
}

impl<B: Backend> Heads<B> {
    /// `width` is the encoder's.
    pub fn new(variant: Variant, width: usize, device: &B::Device) -> Self {
        let linear = |from: usize, to: usize| LinearConfig::new(from, to).init(device);
        Self {
            context: linear(width, WIDTH),
            spelling: linear(width, WIDTH),
            hints: EmbeddingConfig::new(HINTS, WIDTH)
                .with_initializer(Initializer::Normal { mean: 0.0, std: 0.5 })
                .init(device),
            dropout: DropoutConfig::new(DROPOUT).init(),
            lstm: variant.lstm.then(|| BiLstm::new(WIDTH, WIDTH / 2, device)),
            attention: variant.attention.then(|| Attention::new(WIDTH, HEADS, device)),
            norm: LayerNormConfig::new(WIDTH).init(device),
            emit: linear(WIDTH, TAGS),
            transitions: Initializer::Zeros.init([TAGS + 1, TAGS], device),
            ranker: variant.ranker.then(|| Ranker::new(width, device)),
        }
    }

    /// From the encoder's `[units, width]` for `questions`, one after another. `table` is its normalised tokens.
    pub fn states(&self, encoded: Tensor<B, 2>, table: &Tensor<B, 2>, questions: &[&Units]) -> Tensor<B, 2> {
        let lengths: Vec<usize> = questions.iter().map(|units| units.ids.len()).collect();
        let (ids, device) = (questions.iter().flat_map(|units| units.ids.clone()).collect::<Vec<_>>(), table.device());
        let hints: Vec<usize> = questions.iter().flat_map(|units| units.hints.clone()).collect();
        let hints = self.hints.weight.val().select(0, indices(&hints, &device));
        let mut states =
            self.dropout.forward(self.context.forward(encoded) + looked_up(table, &self.spelling, &ids) + hints);
        if let Some(lstm) = &self.lstm {
            states = lstm.forward(states.clone(), &Schedule::new(&lengths, &device)) * 3.0 + states * 0.5;
        }
        if let Some(attention) = &self.attention {
            let rows = Rows::of(lengths.iter().copied());
            let ([count, length], (padded, padding)) = (rows.shape(), rows.padded(states.clone()));
            let own: Vec<usize> =
                lengths.iter().enumerate().flat_map(|(row, own)| row * length..row * length + own).collect();
            states = attention
                .forward(padded, None, padding.reshape([count, 1, 1, length]))
                .select(0, indices(&own, &device))
                + states;
        }
        self.dropout.forward(self.norm.forward(states))
    }

    /// `[units, TAGS]`.
    pub fn emissions(&self, states: Tensor<B, 2>) -> Tensor<B, 2> {
        self.emit.forward(states)
    }

    pub fn to_bytes(&self, reader: &[u8]) -> Result<Vec<u8>, ModelError> {
        let variant =
            Variant { lstm: self.lstm.is_some(), attention: self.attention.is_some(), ranker: self.ranker.is_some() };
        let model = Header { format: FORMAT, variant, reader: docent_shared::site::content_hash(reader) };
        let mut tensors = parameters::export(self);
        tensors.iter_mut().for_each(|tensor| tensor.narrow = tensor.shape[0] == GRAMS);
        Weights { model, tensors }.to_bytes().map_err(failed)
    }

    /// `reader` is the content hash of the reader's file, whose encoder is `width` wide.
    pub fn from_bytes(file: &[u8], reader: &str, width: usize, device: &B::Device) -> Result<Self, ModelError> {
        let Weights::<Header> { model, tensors } = Weights::from_bytes(file).map_err(failed)?;
        if model.format > FORMAT {
            return Err(failed(format!("question model format {} needs a newer Docent", model.format)));
        }
        if model.reader != reader {
            return Err(failed("the question model was trained on another reader; train it again"));
        }
        parameters::import(Self::new(model.variant, width, device), tensors, device)
    }
}

/// The rows for a question's units and pairs of units, with one symbol for each name.
fn grams(ranking: &Ranking) -> Vec<usize> {
    let symbol = |(&id, &mark): (&usize, &usize)| if mark > 0 { mark as u32 } else { (UNIT_MARKS + id) as u32 };
    let mut symbols: Vec<u32> =
        [0].into_iter().chain(ranking.units.ids.iter().zip(ranking.marks).map(symbol)).chain([0]).collect();
    symbols.dedup();
    let hashed = |run: &[u32]| {
        run.iter().fold(0x811c_9dc5u32, |hash, symbol| (hash ^ symbol).wrapping_mul(0x9e37_79b1).rotate_left(15))
    };
    (1..=2).flat_map(|length| symbols.windows(length)).map(|run| hashed(run) as usize % GRAMS).collect()
}

impl<B: Backend> Ranker<B> {
    fn new(width: usize, device: &B::Device) -> Self {
        let linear = |from: usize, to: usize| LinearConfig::new(from, to).init(device);
        let table = |rows: usize, width: usize, std: f64| {
            EmbeddingConfig::new(rows, width).with_initializer(Initializer::Normal { mean: 0.0, std }).init(device)
        };
        Self {
            kind_pool: Pool::new(device),
            kind: linear(WIDTH, KINDS),
            grams: table(GRAMS, GRAM_WIDTH, 0.001),
            from_grams: linear(GRAM_WIDTH, KINDS + WIDTH),
            marks: table(UNIT_MARKS + 2 * HOPS, WIDTH, 0.5),
            relation: linear(width, WIDTH),
            ask_pool: Pool::new(device),
            ask: linear(WIDTH, WIDTH),
            cross: Layer::new(
                &EncoderConfig { layers: 1, width: WIDTH, heads: HEADS, feed_forward: 2 * WIDTH },
                device,
            ),
            judge: linear(WIDTH, 1),
        }
    }

    /// The marked states of the questions' units and of the candidates' units, each with its rows.
    fn sides(&self, states: Tensor<B, 2>, table: &Tensor<B, 2>, rankings: &[Ranking]) -> [(Tensor<B, 2>, Rows); 2] {
        let marked = |vectors: Tensor<B, 2>, marks: Vec<usize>| {
            vectors + self.marks.weight.val().select(0, indices(&marks, &table.device()))
        };
        let asked = marked(states, rankings.iter().flat_map(|ranking| ranking.marks).copied().collect());
        let candidates =
            || rankings.iter().flat_map(|ranking| ranking.candidates.iter().map(move |candidate| (ranking, candidate)));
        let units = || {
            candidates().flat_map(|(ranking, candidate)| {
                candidate.ids.iter().zip(&candidate.hops).map(move |(id, hops)| (ranking, id, hops))
            })
        };
        let marks =
            units().map(|(ranking, id, hops)| UNIT_MARKS + 2 * hops + usize::from(ranking.units.ids.contains(id)));
        let ids: Vec<usize> = units().map(|(_, id, _)| *id).collect();
        [
            (asked, Rows::of(rankings.iter().map(|ranking| ranking.marks.len()))),
            (
                marked(looked_up(table, &self.relation, &ids), marks.collect()),
                Rows::of(candidates().map(|(_, own)| own.ids.len())),
            ),
        ]
    }

    /// Each expert's logits: `[rankings, KINDS]`, and one for every candidate of every ranking.
    pub fn recall(
        &self,
        states: Tensor<B, 2>,
        table: &Tensor<B, 2>,
        rankings: &[Ranking],
    ) -> [(Tensor<B, 2>, Tensor<B, 1>); 2] {
        let ([(asked, questions), (named, candidates)], device) = (self.sides(states, table, rankings), table.device());
        let (named, padding) = candidates.padded(relu(named));
        let (named, owners) = (weighted(named, padding), indices(&owners(rankings), &device));
        let compared = |asked: Tensor<B, 2>| {
            (named.clone() * asked.select(0, owners.clone())).sum_dim(1).reshape([candidates.0.len()])
        };
        let deep = (
            self.kind.forward(self.kind_pool.forward(asked.clone(), &questions)),
            compared(self.ask.forward(self.ask_pool.forward(asked, &questions))),
        );

        let grams = Rows(rankings.iter().map(grams).collect());
        let ([count, length], (rows, padding)) = (grams.shape(), grams.padded(self.grams.weight.val()));
        let present = (padding.clamp_min(-1.0) + 1.0).reshape([count, 1, length]) * 0.25;
        let wide = self
            .from_grams
            .forward(present.matmul(rows.reshape([count, length, GRAM_WIDTH])).reshape([count, GRAM_WIDTH]));
        [deep, (wide.clone().narrow(1, 0, KINDS), compared(wide.narrow(1, KINDS, WIDTH)))]
    }

    /// A logit for every candidate, from it and its question read together.
    pub fn rerank(&self, states: Tensor<B, 2>, table: &Tensor<B, 2>, rankings: &[Ranking]) -> Tensor<B, 1> {
        let [(asked, questions), (named, candidates)] = self.sides(states, table, rankings);
        let (offset, device) = (asked.dims()[0], table.device());
        let joined = |(owner, own): (usize, &Vec<usize>)| {
            own.iter().map(|place| place + offset).chain(questions.0[owner].clone()).collect()
        };
        let rows = Rows(owners(rankings).into_iter().zip(&candidates.0).map(joined).collect());
        let ([count, length], (pairs, padding)) = (rows.shape(), rows.padded(Tensor::cat(vec![asked, named], 0)));
        let operators = Operators { gelu: relu, ..Operators::default() };
        let crossed =
            self.cross.forward(pairs, [count, length], Some(padding.reshape([count, 1, 1, length])), &operators);
        let own = candidates.0.iter().flat_map(|own| (0..length).map(|at| if at < own.len() { 0.0 } else { HIDDEN }));
        self.judge.forward(weighted(crossed, floats(own.collect(), [count, length], &device))).reshape([count])
    }
}

/// For each candidate, its ranking's place.
fn owners(rankings: &[Ranking]) -> Vec<usize> {
    rankings.iter().enumerate().flat_map(|(owner, ranking)| vec![owner; ranking.candidates.len()]).collect()
}

/// The heads, with the table of tokens that they look units up in.
pub struct Questioner<B: Backend> {
    pub heads: Heads<B>,
    pub table: Tensor<B, 2>,
}

impl<B: Backend> TrainedReader<B> {
    fn questioner(&self) -> Result<&Questioner<B>, ModelError> {
        self.questioner.as_ref().ok_or_else(|| failed("the reader has no question model"))
    }

    fn ranker(&self) -> Result<(&Ranker<B>, &Tensor<B, 2>), ModelError> {
        let Questioner { heads, table } = self.questioner()?;
        Ok((heads.ranker.as_ref().ok_or_else(|| failed("the question model only tags"))?, table))
    }

    fn restored(&self, states: &[f32]) -> Tensor<B, 2> {
        floats(states.to_vec(), [states.len() / WIDTH, WIDTH], &self.device)
    }
}

#[async_trait(?Send)]
impl<B: Kernels> QuestionModel for TrainedReader<B> {
    async fn parse(&self, units: &Units) -> Result<Parsed, ModelError> {
        let Questioner { heads, table } = self.questioner()?;
        let states = heads.states(self.encode(&[units]), table, &[units]);
        let parts =
            [heads.transitions.val(), heads.emissions(states.clone()), states].map(|part| part.reshape([1, -1]));
        let values = read(Tensor::cat(parts.into(), 1)).await?;
        let (tags, states) = values.split_at((TAGS + 1 + units.ids.len()) * TAGS);
        let rows: &[[f32; TAGS]] = tags.as_chunks().0;
        Ok(Parsed {
            states: states.to_vec(),
            emissions: rows[TAGS + 1..].to_vec(),
            transitions: std::array::from_fn(|row| rows[row]),
        })
    }

    async fn recall(&self, states: &[f32], ranking: &Ranking<'_>) -> Result<Recalled, ModelError> {
        let (ranker, table) = self.ranker()?;
        let [deep, wide] = ranker.recall(self.restored(states), table, std::slice::from_ref(ranking));
        let values = read(Tensor::cat(vec![(deep.0 + wide.0).reshape([KINDS]), deep.1 + wide.1], 0) / 2.0).await?;
        Ok(Recalled { kinds: std::array::from_fn(|kind| values[kind]), candidates: values[KINDS..].to_vec() })
    }

    async fn rerank(&self, states: &[f32], ranking: &Ranking<'_>) -> Result<Vec<f32>, ModelError> {
        let (ranker, table) = self.ranker()?;
        read(ranker.rerank(self.restored(states), table, std::slice::from_ref(ranking))).await
    }
}
