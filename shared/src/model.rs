//! The networks, as the engine sees them.
//!
//! The traits are async, batched and not `Send`, because a browser can read its GPU in no other way.

use async_trait::async_trait;

use crate::card::{CardGraph, LabelScores};
use crate::parsing::{Parsed, Ranking, Recalled, Units};
use crate::reading::{Marked, Scores, Vocabulary};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("a model failed: {0}")]
pub struct ModelError(pub String);

/// Pictures of one size: blue, green and red planes, scaled to -1..1.
#[derive(Clone, Debug)]
pub struct Pictures {
    pub count: usize,
    pub height: usize,
    pub width: usize,
    pub planes: Vec<f32>,
}

/// The recogniser's best guess at one step along a line. `None` is CTC's blank.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub character: Option<char>,
    pub probability: f32,
}

#[async_trait(?Send)]
pub trait OcrModel {
    /// As a GPU does, so that inputs should come in few shapes.
    fn compiles_shapes(&self) -> bool;

    /// For each pixel, the probability that it is text. Sides are multiples of 32.
    async fn detect(&self, pictures: Pictures) -> Result<Vec<f32>, ModelError>;

    /// For each 48 × 192 strip, the probability that it is upside down.
    async fn orient(&self, strips: Pictures) -> Result<Vec<f32>, ModelError>;

    /// For each strip, 48 pixels high, one step for every 8 pixels of width.
    async fn recognise(&self, strips: Pictures) -> Result<Vec<Vec<Step>>, ModelError>;
}

#[async_trait(?Send)]
pub trait CardModel {
    /// How many nearest neighbours the graphs that it learnt from had.
    fn neighbours(&self) -> usize;

    /// For each card, the scores of every character, node after node.
    async fn label(&self, cards: &[CardGraph]) -> Result<Vec<Vec<LabelScores>>, ModelError>;
}

#[async_trait(?Send)]
pub trait ReaderModel {
    fn vocabulary(&self) -> &Vocabulary;

    /// Each input has at most [`crate::reading::MAX_TOKENS`] tokens.
    async fn read(&self, inputs: &[Marked]) -> Result<Vec<Scores>, ModelError>;

    /// The heads for questions on dress, if it has them.
    fn question_model(&self) -> Option<&dyn QuestionModel> {
        None
    }
}

/// The weights files of the networks for scanning.
pub struct ScanFiles {
    pub detector: Vec<u8>,
    pub orienter: Vec<u8>,
    pub recogniser: Vec<u8>,
    pub card: Vec<u8>,
}

/// The weights files of a reader. `question` is empty if it has no such heads.
pub struct ReaderFiles {
    pub reader: Vec<u8>,
    pub question: Vec<u8>,
}

/// The weights files of the small models for answering, as bytes or as a site's assets.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct ClassifierFiles<File> {
    pub planner: File,
    pub topics: File,
    pub weigher: File,
    pub scorer: File,
}

#[async_trait(?Send)]
pub trait QuestionModel {
    /// There is at least one unit.
    async fn parse(&self, units: &Units) -> Result<Parsed, ModelError>;

    /// `states` are those of [`Parsed`].
    async fn recall(&self, states: &[f32], ranking: &Ranking<'_>) -> Result<Recalled, ModelError>;

    /// The cross-encoder's logit for each candidate.
    async fn rerank(&self, states: &[f32], ranking: &Ranking<'_>) -> Result<Vec<f32>, ModelError>;
}
