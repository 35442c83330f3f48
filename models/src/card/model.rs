//! The network. The paper labels whole boxes; here the second of its two BiLSTM layers comes after
//! the graph, so that every character is labelled knowing what stands around its box.

use burn::module::{Initializer, Module};
use burn::nn::{Embedding, EmbeddingConfig, LayerNorm, LayerNormConfig, Linear, LinearConfig};
use burn::prelude::{Backend, Tensor};
use burn::tensor::IndexingUpdateOp;
use burn::tensor::activation::relu;
use docent_shared::card::{
    CHARACTER_FEATURES, MAX_NODE_CHARACTERS, NODE_FEATURES, PAIR_FEATURES, RELATIONS, WALK_FEATURES,
};

use super::{Batch, CardConfig, Vocabulary};
use crate::encoder::{Attention, Encoder};
use crate::lstm::BiLstm;

const PAIR_WIDTH: usize = 32;

#[derive(Module, Debug)]
pub struct CardNetwork<B: Backend> {
    pub encoder: Encoder<B>,
    /// The lexicon, fused into the vocabulary: a word's embedding is added to those of its characters.
    pub words: Option<Embedding<B>>,
    spacing: Linear<B>,
    pieces: Option<Linear<B>>,
    reader: Option<BiLstm<B>>,
    /// In the reader's place, for a model without a BiLSTM.
    bypass: Option<Linear<B>>,
    node_text: Linear<B>,
    node_geometry: Linear<B>,
    pair: Linear<B>,
    graph: Vec<GraphLayer<B>>,
    graph_norm: LayerNorm<B>,
    context: Linear<B>,
    labeller: Option<BiLstm<B>>,
    output: Linear<B>,
}

#[derive(Module, Debug)]
struct GraphLayer<B: Backend> {
    attends: bool,
    attention_norm: LayerNorm<B>,
    position: Linear<B>,
    pair_bias: Linear<B>,
    attention: Attention<B>,
    convolution_norm: LayerNorm<B>,
    /// One weight matrix for each relation, side by side.
    convolution: Linear<B>,
    own: Linear<B>,
    output: Linear<B>,
}

impl<B: Backend> CardNetwork<B> {
    pub fn new(config: &CardConfig, vocabulary: &Vocabulary, classes: usize, device: &B::Device) -> Self {
        let width = 2 * config.hidden;
        let linear = |input: usize, output: usize| LinearConfig::new(input, output).init(device);
        let norm = || LayerNormConfig::new(width).init(device);
        let lstm = |input: usize| config.bilstm.then(|| BiLstm::new(input, config.hidden, device));
        let table = |rows: usize| {
            let small = Initializer::Normal { mean: 0.0, std: 0.01 };
            EmbeddingConfig::new(rows, config.encoder.width).with_initializer(small).init(device)
        };
        let layer = |_| GraphLayer {
            attends: config.positional_attention,
            attention_norm: norm(),
            position: linear(WALK_FEATURES, width),
            pair_bias: linear(PAIR_WIDTH, config.graph_heads),
            attention: Attention::new(width, config.graph_heads, device),
            convolution_norm: norm(),
            convolution: LinearConfig::new(width, RELATIONS * width).with_bias(false).init(device),
            own: linear(width, width),
            output: linear(width, width),
        };
        Self {
            encoder: Encoder::new(&config.encoder, vocabulary.characters().len() + 1, MAX_NODE_CHARACTERS, device),
            words: vocabulary.word_rows().map(table),
            spacing: linear(CHARACTER_FEATURES, config.encoder.width),
            pieces: config.pieces.map(|states| linear(states, config.encoder.width)),
            reader: lstm(config.encoder.width),
            bypass: (!config.bilstm).then(|| linear(config.encoder.width, width)),
            node_text: linear(3 * width, width),
            node_geometry: linear(NODE_FEATURES, width),
            pair: linear(PAIR_FEATURES, PAIR_WIDTH),
            graph: (0..config.graph_layers).map(layer).collect(),
            graph_norm: norm(),
            context: linear(width, width),
            labeller: lstm(width),
            output: linear(width, classes),
        }
    }

    /// The logits of every class for every character.
    pub fn forward(&self, batch: &Batch<B>) -> Tensor<B, 2> {
        let mut text = self.text(batch);
        if !self.graph.is_empty() {
            text = text.clone() + self.surroundings(text, batch);
        }
        if let Some(labeller) = &self.labeller {
            text = labeller.forward(text.clone(), &batch.schedule) * 3.0 + text;
        }
        self.output.forward(text)
    }

    /// Each character within its own box.
    fn text(&self, batch: &Batch<B>) -> Tensor<B, 2> {
        let rows = &batch.rows;
        let mut embedded = self.encoder.embed(rows.tokens.clone(), rows.positions.clone());
        if let Some(table) = &self.words {
            embedded = rows.words.iter().fold(embedded, |sum, rows| sum + table.weight.val().select(0, rows.clone()));
        }
        let [count, _, _, length] = rows.mask.dims();
        let encoded = self.encoder.encode(embedded, [count, length], Some(rows.mask.clone()), &batch.operators);
        let text = encoded.select(0, rows.places.clone()) + self.spacing.forward(batch.characters.clone());
        let pieces = self.pieces.iter().zip(&batch.pieces);
        let text = pieces.fold(text, |text, (narrow, (states, of_characters))| {
            text + narrow.forward(states.clone()).select(0, of_characters.clone())
        });
        let text = self.bypass.iter().fold(text, |text, bypass| bypass.forward(text));
        // An LSTM's states are small, so they are scaled to weigh as much as what is added to them.
        self.reader.iter().fold(text, |text, reader| reader.forward(text, &batch.schedule) * 2.0)
    }

    /// For each character, what the graph says of its box.
    fn surroundings(&self, text: Tensor<B, 2>, batch: &Batch<B>) -> Tensor<B, 2> {
        let nodes =
            self.node_text.forward(pool(text, batch)) + self.node_geometry.forward(batch.geometry.clone()) * 0.5;
        let pairs = relu(self.pair.forward(batch.pairs.clone()));
        let nodes = self
            .graph
            .iter()
            .fold(nodes * batch.unmasked.clone(), |nodes, layer| layer.forward(nodes, pairs.clone(), batch));
        self.context.forward(self.graph_norm.forward(nodes)).select(0, batch.node_of.clone())
    }
}

/// For each node, the states of its first and last characters and the mean of them all.
fn pool<B: Backend>(text: Tensor<B, 2>, batch: &Batch<B>) -> Tensor<B, 2> {
    let (count, width) = (batch.lengths.dims()[0], text.dims()[1]);
    let ends = text.clone().select(0, batch.ends.clone()).reshape([count, 2 * width]);
    let sums = Tensor::zeros([count, width], &text.device()).select_assign(
        0,
        batch.node_of.clone(),
        text,
        IndexingUpdateOp::Add,
    );
    Tensor::cat(vec![ends, sums / batch.lengths.clone()], 1)
}

impl<B: Backend> GraphLayer<B> {
    fn attend(&self, nodes: Tensor<B, 2>, pairs: Tensor<B, 2>, batch: &Batch<B>) -> Tensor<B, 2> {
        let ([cards, size, _], bias) = (batch.adjacency.dims(), self.pair_bias.forward(pairs) * 4.0);
        let heads = bias.dims()[1];
        let bias = bias.reshape([cards, size, size, heads]).permute([0, 3, 1, 2]) + batch.padding.clone();
        let position = self.position.forward(batch.walks.clone());
        self.attention.forward(self.attention_norm.forward(nodes.clone()), Some(position), bias) + nodes
    }

    fn forward(&self, nodes: Tensor<B, 2>, pairs: Tensor<B, 2>, batch: &Batch<B>) -> Tensor<B, 2> {
        let ([cards, size, _], [count, width]) = (batch.adjacency.dims(), nodes.dims());
        let nodes = if self.attends { self.attend(nodes, pairs, batch) } else { nodes };
        let normed = self.convolution_norm.forward(nodes.clone());
        let messages = self.convolution.forward(normed.clone()).reshape([cards, size * RELATIONS, width]);
        let gathered = batch.adjacency.clone().matmul(messages).reshape([count, width]);
        self.output.forward(relu(gathered * 0.5 + self.own.forward(normed))) + nodes
    }
}
