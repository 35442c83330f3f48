//! The outer loop on a phone: the visitor's turns and thumbs, which never leave the device.

use docent_shared::answer::{Answer, Citation};
use docent_shared::record::RecordId;
use docent_shared::relay::Sentence;
use serde::{Deserialize, Serialize};

/// The oldest turns are forgotten after this many.
pub const MAX_TURNS: usize = 100;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Thumb {
    Up,
    Down,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Remembered {
    pub question: String,
    /// The record on whose page it was asked.
    pub about: Option<RecordId>,
    /// Its trace has the queries and the passages.
    pub answer: Answer,
    pub thumb: Option<Thumb>,
    /// What the LLM wrote beside it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub written: Vec<Sentence>,
    /// The visitor has sent the question to the museum.
    #[serde(default)]
    pub is_sent: bool,
}

/// What the answers rested on that the visitor has turned down, of those to this question on this record's page.
pub fn rejected(memory: &[Remembered], question: &str, about: Option<&RecordId>) -> Vec<Citation> {
    let words = |text: &str| docent_catalogue::text::fold(text).replace(|c: char| !c.is_alphanumeric(), "");
    let is_same = |turn: &&Remembered| turn.about.as_ref() == about && words(&turn.question) == words(question);
    let turned_down = memory.iter().filter(|turn| turn.thumb == Some(Thumb::Down)).filter(is_same);
    turned_down.flat_map(|turn| turn.answer.citations.clone()).collect()
}
