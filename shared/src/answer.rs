//! A question and its answer, as `docent ask --json` prints it.

use serde::{Deserialize, Serialize};

use crate::record::RecordId;
use crate::relay::PassageId;

pub const MAX_QUESTION_CHARACTERS: usize = 300;
/// An abstention shows at most so many passages, of so many characters each.
pub const MAX_CLOSEST: usize = 3;
pub const MAX_CLOSEST_CHARACTERS: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub question: String,
    /// That of the last answer. Without it, `history` is answered again to make one.
    #[serde(default)]
    pub context: String,
    /// The visitor's earlier questions, oldest first.
    #[serde(default)]
    pub history: Vec<String>,
    /// The record in front of the visitor, which "他" and "it" refer to.
    #[serde(default)]
    pub about: Option<RecordId>,
    /// What answers that the visitor turned down had rested on.
    #[serde(default)]
    pub rejected: Vec<Citation>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub answer: String,
    /// The words of `answer` that are the short answer, where it is a quote.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub marked: String,
    pub abstained: bool,
    /// The chance that the answer is right. An abstention has that of the best answer that it held back, or 0.
    #[serde(default)]
    pub confidence: f32,
    pub citations: Vec<Citation>,
    /// With an abstention: the passages that come closest to the question, best first.
    #[serde(default)]
    pub closest: Vec<Citation>,
    /// With an abstention: other questions that its subject's record answers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub suggestions: Vec<String>,
    pub trace: Vec<Round>,
    /// What the conversation has been about, to be sent with the next question. Its form may change.
    #[serde(default)]
    pub context: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<Picture>,
    /// The curator has fixed or forbidden it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub curated: bool,
}

/// The costume entity whose pictures go with an answer, and the parts of its drawing that the answer names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub record: RecordId,
    pub parts: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Citation {
    pub record: RecordId,
    /// Occurs word for word in the record.
    pub quote: String,
    /// Of a costume fact.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    /// The fact's terms were found there.
    pub checked: bool,
}

impl Citation {
    pub fn new(record: RecordId, quote: &str) -> Self {
        Self { record, quote: quote.to_owned(), source: None }
    }
}

/// One search that was made for an answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    pub query: String,
    pub records: Vec<RecordId>,
    /// What was read of them, likeliest first. An answer from fields alone has none.
    pub passages: Vec<PassageId>,
}
