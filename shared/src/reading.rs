//! What the reader's network is given, and what it gives back.

use serde::{Deserialize, Serialize};

/// Of a question and an excerpt together.
pub const MAX_TOKENS: usize = 320;
/// How many kinds of mark a token may bear.
pub const MARKS: usize = 15;

/// A tokenizer's pieces. A token's id is its place among them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vocabulary {
    pub pieces: Vec<String>,
    /// SentencePiece's log-probability of each piece. A WordPiece vocabulary has none.
    pub scores: Vec<f32>,
    pub start: usize,
    pub separator: usize,
    pub unknown: usize,
}

/// A question and an excerpt as one row of tokens.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marked {
    pub tokens: Vec<usize>,
    /// For each token, which part it is in and how well the other part matches it.
    pub marks: Vec<usize>,
}

/// Logits.
#[derive(Clone, Debug, PartialEq)]
pub struct Scores {
    /// That the excerpt answers the question.
    pub answers: f32,
    /// For each token, that the answer starts there and that it ends there.
    pub starts: Vec<f32>,
    pub ends: Vec<f32>,
}
