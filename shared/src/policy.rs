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
    /// How much the question's words and a record's score add to the reader's log-odds.
    pub word_weight: f32,
    pub retrieval_weight: f32,
    /// The log-odds that a reading needs to be a candidate: from the records that are meant; from those linked to them; from
    /// one that was described; and from anywhere else.
    pub sure_meant: f32,
    pub sure_linked: f32,
    pub sure_described: f32,
    pub sure_unrelated: f32,
    /// The chance of being right that an answer needs, from 0 to 1. Under it, the closest passages are shown.
    pub least_confidence: f32,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            vector_share: 0.4,
            kind_weight: 0.2,
            rounds: 3,
            passes: 3,
            word_weight: 2.0,
            retrieval_weight: 10.0,
            sure_meant: -1.5,
            sure_linked: 1.0,
            sure_described: -1.5,
            sure_unrelated: 2.0,
            least_confidence: 0.4,
        }
    }
}
