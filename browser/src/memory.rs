//! The outer loop on a phone: the visitor's turns and thumbs, which never leave the device.

use docent_shared::answer::{Answer, Citation};
use docent_shared::record::RecordId;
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
}

/// The key in local storage, which holds a JSON array. It has the format's version, and the site's address,
/// since sites under one host share their storage.
pub fn key(base: &str) -> String {
    format!("docent-memory-1 {base}")
}

/// What the answers to `question` rested on that the visitor has turned down.
pub fn rejected(memory: &[Remembered], question: &str) -> Vec<Citation> {
    let words = |text: &str| docent_catalogue::text::fold(text).replace(|c: char| !c.is_alphanumeric(), "");
    let turned_down =
        memory.iter().filter(|turn| turn.thumb == Some(Thumb::Down) && words(&turn.question) == words(question));
    turned_down.flat_map(|turn| turn.answer.citations.clone()).collect()
}
