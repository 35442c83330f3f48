//! What the question model is given, and what it gives back. A unit is a Chinese character, a word of
//! another script, or a punctuation mark.

use crate::ontology::CLASSES;

pub const MAX_UNITS: usize = 96;
/// Outside a name, its first unit, and the rest of it.
pub const TAGS: usize = 3;
/// What the lexicon says of a unit: the same three, a name of one character, or a part of a likely typo.
pub const HINTS: usize = 5;
pub const KINDS: usize = 4;
/// A unit of the question is in no name, in one of a class, or in an unknown one.
pub const UNIT_MARKS: usize = CLASSES.len() + 2;
/// How many relations a candidate may have.
pub const HOPS: usize = 3;

/// The score of each tag after each other, and in the last row at the start.
pub type Transitions = [[f32; TAGS]; TAGS + 1];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Units {
    /// The question as the reader's encoder takes it.
    pub tokens: Vec<usize>,
    /// For each unit, where in `tokens` it is, and the token that it would be alone.
    pub places: Vec<usize>,
    pub ids: Vec<usize>,
    /// For each unit, one of [`HINTS`].
    pub hints: Vec<usize>,
}

/// A relation, or several in a row, by the units of their names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Candidate {
    pub ids: Vec<usize>,
    /// For each unit, how many relations follow its own.
    pub hops: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parsed {
    /// The network's own, for ranking.
    pub states: Vec<f32>,
    pub emissions: Vec<[f32; TAGS]>,
    pub transitions: Transitions,
}

/// Logits.
#[derive(Clone, Debug, PartialEq)]
pub struct Recalled {
    pub kinds: [f32; KINDS],
    pub candidates: Vec<f32>,
}

pub struct Ranking<'a> {
    pub units: &'a Units,
    /// For each unit, one of [`UNIT_MARKS`].
    pub marks: &'a [usize],
    pub candidates: &'a [Candidate],
}
