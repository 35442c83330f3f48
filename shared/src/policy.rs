//! The retrieval policy: what the outer loop tunes, and a site ships.

use serde::{Deserialize, Serialize};

/// The defaults were chosen on the development questions in `train/questions/`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Policy {
    /// The vectors' share in a record's score, from 0 to 1. Keywords have the rest.
    pub vector_share: f32,
    /// What a record gains for being of the kind, person or project, that the question seems to be after.
    pub kind_weight: f32,
    /// The most rounds for one question, and the most passes of the reader in one round.
    pub rounds: usize,
    pub passes: usize,
    /// How much a sentence's words and topic add to the reader's log-odds, and how much a found record's score does.
    pub promise_weight: f32,
    pub similarity_weight: f32,
    /// The log-odds that a sentence loses for being of a linked record, and of one that nothing points to.
    pub linked_penalty: f32,
    pub unrelated_penalty: f32,
    /// The chance of being right that an answer needs, from 0 to 1. Under it, the closest passages are shown.
    pub least_confidence: f32,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            vector_share: 0.4,
            kind_weight: 0.2,
            rounds: 3,
            passes: 4,
            promise_weight: 1.0,
            similarity_weight: 10.0,
            linked_penalty: 0.7,
            unrelated_penalty: 2.0,
            least_confidence: 0.45,
        }
    }
}
