use serde::{Deserialize, Serialize};

use crate::encoder::EncoderConfig;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CardConfig {
    /// Of each direction of the BiLSTM. Nodes are twice as wide.
    pub hidden: usize,
    /// Each is positional attention and then a graph convolution. With none, every box is labelled by its text alone.
    pub graph_layers: usize,
    pub graph_heads: usize,
    /// The k of the k-nearest graph.
    pub neighbours: usize,
    #[serde(default = "on")]
    pub positional_attention: bool,
    #[serde(default = "on")]
    pub bilstm: bool,
    pub encoder: EncoderConfig,
    /// The width of the nodes' piece states, which only a benchmark gives.
    #[serde(skip)]
    pub pieces: Option<usize>,
}

fn on() -> bool {
    true
}

impl CardConfig {
    /// The first setting that no model can have, and why.
    pub fn fault(&self) -> Option<(&'static str, &'static str)> {
        let EncoderConfig { layers, width, heads, feed_forward } = self.encoder;
        let within = |size: usize, most: usize| (1..=most).contains(&size);
        let rules = [
            (within(self.hidden, 2048), "hidden", "must be from 1 to 2048"),
            (self.graph_layers <= 16, "graph_layers", "must be at most 16"),
            ((2 * self.hidden.min(2048)).is_multiple_of(self.graph_heads), "graph_heads", "must divide twice hidden"),
            (layers <= 48, "encoder", "must have at most 48 layers"),
            (within(width, 4096), "encoder", "must have a width from 1 to 4096"),
            (within(feed_forward, 16384), "encoder", "must have a feed_forward from 1 to 16384"),
            (width.is_multiple_of(heads), "encoder", "must have heads that divide its width"),
        ];
        rules.into_iter().find(|(holds, ..)| !holds).map(|(_, setting, cause)| (setting, cause))
    }
}
