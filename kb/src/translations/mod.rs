//! English for the published Chinese, a sentence or a name at a time, in the folder's `translations.csv`.
//!
//! A line belongs to its Chinese and to no record. So it is used wherever that Chinese is published, and nowhere once
//! the Chinese has been changed or held back.

mod check;
mod drafting;
mod file;
mod prompt;
mod publishing;
mod sources;
mod terms;

use std::collections::HashMap;

pub use self::drafting::{DraftError, Llm, Report, draft};
pub(crate) use self::file::is_named_so;
pub use self::file::{FILE, read, write};
pub use self::prompt::Messages;
pub(crate) use self::publishing::apply;

/// One row of the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub chinese: String,
    pub english: String,
    /// The curator has read it. Until then it is shown as a machine translation.
    pub is_reviewed: bool,
}

/// What a line is found by: its Chinese, without the characters that a spreadsheet may add or drop.
fn key(chinese: &str) -> String {
    chinese.replace(|c: char| c.is_whitespace() || matches!(c, '\'' | '\u{feff}' | '\u{200b}'), "")
}

/// The place of the line that counts for each key. Of several, that is the first reviewed one, or else the first with English.
fn index(lines: &[Line]) -> HashMap<String, usize> {
    let rank = |line: &Line| (!line.english.is_empty(), line.is_reviewed);
    let mut places: HashMap<String, usize> = HashMap::new();
    for (place, line) in lines.iter().enumerate() {
        let best = places.entry(key(&line.chinese)).or_insert(place);
        if rank(line) > rank(&lines[*best]) {
            *best = place;
        }
    }
    places
}

#[cfg(test)]
mod tests;
