//! What the page and the relay say to each other. The page sends no prompt and no passage text.

use serde::{Deserialize, Serialize};

use crate::answer::Citation;
use crate::record::RecordId;

/// Where requests are posted, under the relay's address.
pub const ROUTE: &str = "v1/generate";
/// Where a visitor's question is sent to the museum, under the address of the relay or of the hall's own server.
pub const FEEDBACK_ROUTE: &str = "v1/questions";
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
    /// The record whose page is open, which "她" and "it" refer to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub about: Option<RecordId>,
}

/// A question that a visitor chose to send to the museum. It holds nothing about the visitor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feedback {
    pub question: String,
    /// The record whose page was open.
    #[serde(default)]
    pub about: Option<RecordId>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Unanswered,
    /// The visitor gave the answer a thumb down.
    Wrong,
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
    /// False for a translation, which is checked by its numbers, names and key words, and not by its wording.
    pub checked: bool,
}
