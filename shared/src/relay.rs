//! What the page and the relay say to each other. The page sends no prompt and no passage text.

use serde::{Deserialize, Serialize};

use crate::answer::Citation;
use crate::record::RecordId;

/// Where requests are posted, under the relay's address.
pub const ROUTE: &str = "v1/generate";
pub const MAX_PASSAGES: usize = 24;
pub const MAX_HISTORY: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    /// Put the question as a catalogue would, with its subject named.
    Rewrite,
    Answer,
    Report,
}

/// Passage 0 is a record's fields, and the later ones are its prose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PassageId {
    pub record: RecordId,
    pub passage: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    pub task: Task,
    pub question: String,
    #[serde(default)]
    pub history: Vec<String>,
    #[serde(default)]
    pub passages: Vec<PassageId>,
    #[serde(default)]
    pub english: bool,
}

/// The `data` of one server-sent event. A stream that ends without `Done` has failed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Query {
        text: String,
    },
    Sentence(Sentence),
    /// `dropped` sentences were not supported by the passages that they cited.
    Done {
        dropped: usize,
    },
    Error {
        message: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sentence {
    pub text: String,
    pub citations: Vec<Citation>,
    /// False for a translation, of which only the numbers can be checked.
    pub checked: bool,
}
