use serde::{Deserialize, Serialize};

use crate::encoder::EncoderConfig;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CardConfig {
    pub encoder: EncoderConfig,
    /// Of each direction of the BiLSTM. Nodes are twice as wide.
    pub hidden: usize,
    /// Each is positional attention and then a graph convolution.
    pub graph_layers: usize,
    pub graph_heads: usize,
    /// The k of the k-nearest graph.
    pub neighbours: usize,
}

impl CardConfig {
    /// The first setting that no model can have, if any.
    pub fn fault(&self) -> Option<&'static str> {
        let sizes = [self.encoder.width, self.encoder.heads, self.encoder.feed_forward, self.hidden, self.graph_heads];
        if sizes.contains(&0) {
            Some("widths and numbers of heads must be above zero")
        } else if !self.encoder.width.is_multiple_of(self.encoder.heads)
            || !(2 * self.hidden).is_multiple_of(self.graph_heads)
        {
            Some("encoder.heads must divide encoder.width, and graph_heads twice hidden")
        } else {
            None
        }
    }
}

/// The characters that have an embedding of their own. Token 0 stands for all others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Vocabulary(Vec<char>);

impl Vocabulary {
    pub fn size(&self) -> usize {
        self.0.len() + 1
    }

    pub fn token(&self, character: char) -> usize {
        self.0.binary_search(&character).map_or(0, |index| index + 1)
    }
}

impl From<String> for Vocabulary {
    fn from(characters: String) -> Self {
        Self(characters.chars().collect::<std::collections::BTreeSet<char>>().into_iter().collect())
    }
}

impl From<Vocabulary> for String {
    fn from(vocabulary: Vocabulary) -> Self {
        vocabulary.0.into_iter().collect()
    }
}
