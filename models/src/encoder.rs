//! A BERT-family text encoder, of any size.

use burn::module::{Initializer, Module};
use burn::nn::{Embedding, EmbeddingConfig, LayerNorm, LayerNormConfig, Linear, LinearConfig};
use burn::prelude::{Backend, Int, Tensor};
use docent_shared::model::ModelError;
use docent_shared::weights::Array;
use serde::{Deserialize, Serialize};

use crate::operators::Operators;
use crate::parameters;

/// Added to the attention score of a key that must not be seen.
pub const HIDDEN: f32 = -1e4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EncoderConfig {
    pub layers: usize,
    pub width: usize,
    pub heads: usize,
    pub feed_forward: usize,
}

#[derive(Module, Debug)]
pub struct Encoder<B: Backend> {
    tokens: Embedding<B>,
    positions: Embedding<B>,
    norm: LayerNorm<B>,
    layers: Vec<Layer<B>>,
}

#[derive(Module, Debug)]
pub(crate) struct Layer<B: Backend> {
    attention: Attention<B>,
    attention_norm: LayerNorm<B>,
    expand: Linear<B>,
    contract: Linear<B>,
    output_norm: LayerNorm<B>,
}

/// Multi-head self-attention over rows of equal length.
#[derive(Module, Debug)]
pub struct Attention<B: Backend> {
    query: Linear<B>,
    key: Linear<B>,
    value: Linear<B>,
    output: Linear<B>,
    heads: usize,
}

impl<B: Backend> Encoder<B> {
    pub fn new(config: &EncoderConfig, vocabulary: usize, positions: usize, device: &B::Device) -> Self {
        let width = config.width;
        let table = |rows: usize, std: f64| {
            EmbeddingConfig::new(rows, width).with_initializer(Initializer::Normal { mean: 0.0, std }).init(device)
        };
        Self {
            tokens: table(vocabulary, 0.05),
            positions: table(positions, 0.02),
            norm: LayerNormConfig::new(width).init(device),
            layers: (0..config.layers).map(|_| Layer::new(config, device)).collect(),
        }
    }

    /// `arrays` are named as this module's parameters, and the rest of it follows from them.
    pub fn pretrained(config: &EncoderConfig, arrays: Vec<Array>, device: &B::Device) -> Result<Self, ModelError> {
        let rows = |name: &str| arrays.iter().find(|array| array.name == name).map_or(0, |array| array.shape[0]);
        let empty = Self::new(config, rows("tokens.weight"), rows("positions.weight"), device);
        parameters::import(empty, arrays, device)
    }

    /// Tokens that training never meets then stay comparable with those that it does.
    pub fn with_frozen_tokens(self) -> Self {
        Self { tokens: self.tokens.no_grad(), ..self }
    }

    /// The embeddings of tokens, to which a model may add its own.
    pub fn embed(&self, tokens: Tensor<B, 1, Int>, positions: Tensor<B, 1, Int>) -> Tensor<B, 2> {
        self.tokens.weight.val().select(0, tokens) + self.positions.weight.val().select(0, positions)
    }

    /// Encodes rows of `shape[1]` tokens, given one after another, to `[tokens, width]`. `mask` is
    /// `[rows, 1, length or 1, length]` and is added to the attention scores, so one row can hold several texts.
    pub fn encode(
        &self,
        embedded: Tensor<B, 2>,
        shape: [usize; 2],
        mask: Option<Tensor<B, 4>>,
        operators: &Operators<B>,
    ) -> Tensor<B, 2> {
        let normed = (operators.norm)(&self.norm, embedded);
        self.layers.iter().fold(normed, |x, layer| layer.forward(x, shape, mask.clone(), operators))
    }

    /// Each token's embedding, normalised as it would be without a position.
    pub fn table(&self) -> Tensor<B, 2> {
        self.norm.forward(self.tokens.weight.val())
    }
}

impl<B: Backend> Layer<B> {
    pub fn new(config: &EncoderConfig, device: &B::Device) -> Self {
        let width = config.width;
        Self {
            attention: Attention::new(width, config.heads, device),
            attention_norm: LayerNormConfig::new(width).init(device),
            expand: LinearConfig::new(width, config.feed_forward).init(device),
            contract: LinearConfig::new(config.feed_forward, width).init(device),
            output_norm: LayerNormConfig::new(width).init(device),
        }
    }

    pub fn forward(
        &self,
        x: Tensor<B, 2>,
        shape: [usize; 2],
        mask: Option<Tensor<B, 4>>,
        operators: &Operators<B>,
    ) -> Tensor<B, 2> {
        let Operators { norm, gelu, .. } = operators;
        let x = norm(&self.attention_norm, self.attention.attend(x.clone(), None, shape, mask, operators) + x);
        let expanded = gelu(operators.affine(&self.expand, x.clone()));
        norm(&self.output_norm, operators.affine(&self.contract, expanded) + x)
    }
}

impl<B: Backend> Attention<B> {
    pub fn new(width: usize, heads: usize, device: &B::Device) -> Self {
        let linear = || LinearConfig::new(width, width).init(device);
        Self { query: linear(), key: linear(), value: linear(), output: linear(), heads }
    }

    /// `x` is `[rows * length, width]`. `position` is added to queries and keys, and `bias`, of
    /// `[rows, heads or 1, length or 1, length]`, to their scores.
    pub fn forward(&self, x: Tensor<B, 2>, position: Option<Tensor<B, 2>>, bias: Tensor<B, 4>) -> Tensor<B, 2> {
        let [rows, _, _, length] = bias.dims();
        self.attend(x, position, [rows, length], Some(bias), &Operators::default())
    }

    fn attend(
        &self,
        x: Tensor<B, 2>,
        position: Option<Tensor<B, 2>>,
        [_, length]: [usize; 2],
        bias: Option<Tensor<B, 4>>,
        operators: &Operators<B>,
    ) -> Tensor<B, 2> {
        let placed = |x: Tensor<B, 2>| position.iter().fold(x, |x, position| x + position.clone());
        let query = placed(operators.affine(&self.query, x.clone()));
        let key = placed(operators.affine(&self.key, x.clone()));
        let value = operators.affine(&self.value, x);
        operators.affine(&self.output, (operators.attend)([query, key, value], length, self.heads, bias))
    }
}
