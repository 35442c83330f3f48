//! What goes into the card model, and what comes out.

use std::sync::Arc;

use crate::field::Field;

pub const CHARACTER_FEATURES: usize = 8;
/// Which of those says that a character is Chinese.
pub const HAN_FEATURE: usize = 6;
pub const NODE_FEATURES: usize = 14;
pub const WALK_FEATURES: usize = 6;
pub const PAIR_FEATURES: usize = 18;
/// The paper's k-nearest graph; the neighbours to the left, right, above and below; and the nodes
/// before and after in reading order.
pub const RELATIONS: usize = 7;
/// The longest text that one node holds. A longer line becomes several nodes.
pub const MAX_NODE_CHARACTERS: usize = 64;

/// A box of text.
#[derive(Clone, Debug, PartialEq)]
pub struct CardNode {
    /// Folded characters, at least one and at most [`MAX_NODE_CHARACTERS`].
    pub text: Vec<char>,
    pub characters: Vec<[f32; CHARACTER_FEATURES]>,
    pub geometry: [f32; NODE_FEATURES],
    /// The node's place in the graph, from random walks.
    pub walk: [f32; WALK_FEATURES],
    /// Only in the public benchmarks.
    pub pieces: Option<Arc<Pieces>>,
}

/// What a frozen encoder makes of a node's word pieces.
#[derive(Debug, PartialEq)]
pub struct Pieces {
    pub width: usize,
    /// One piece's after another's.
    pub states: Vec<f32>,
    /// For each character, its piece.
    pub of_characters: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CardGraph {
    pub nodes: Vec<CardNode>,
    /// How node `j` lies as seen from node `i`, at `i * nodes + j`.
    pub pairs: Vec<[f32; PAIR_FEATURES]>,
    /// Normalised edge weights, laid out like `pairs`.
    pub adjacency: Vec<[f32; RELATIONS]>,
}

/// What one character is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Other,
    /// The first character of a value.
    Begin(Field),
    /// A later character of a value, on the same line or a following one.
    Inside(Field),
    Caption(Field),
}

impl Label {
    pub const COUNT: usize = 1 + 3 * Field::ALL.len();

    pub fn index(self) -> usize {
        match self {
            Label::Other => 0,
            Label::Begin(field) => 1 + 3 * field as usize,
            Label::Inside(field) => 2 + 3 * field as usize,
            Label::Caption(field) => 3 + 3 * field as usize,
        }
    }

    /// The label that has this index.
    pub fn of(index: usize) -> Self {
        let kinds = [Label::Begin, Label::Inside, Label::Caption];
        let label = |index: usize| Some(kinds[index % 3](*Field::ALL.get(index / 3)?));
        index.checked_sub(1).and_then(label).unwrap_or(Label::Other)
    }

    /// The scores of a model that has no doubt.
    pub fn certain(self) -> LabelScores {
        std::array::from_fn(|index| f32::from(index == self.index()))
    }

    /// The field whose value this character is part of.
    pub fn value_of(self) -> Option<Field> {
        match self {
            Label::Begin(field) | Label::Inside(field) => Some(field),
            Label::Other | Label::Caption(_) => None,
        }
    }
}

/// The probability of each label, by [`Label::index`].
pub type LabelScores = [f32; Label::COUNT];
