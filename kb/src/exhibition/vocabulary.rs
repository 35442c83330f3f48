//! The words that offices use, from the files in `kb/vocabulary/`, which say what each list is for.

use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;

use docent_catalogue::text::fold;
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub static COLUMNS: LazyLock<Columns> = LazyLock::new(|| parse(include_str!("../../vocabulary/columns.toml")));
pub static CONSENT: LazyLock<Consent> = LazyLock::new(|| parse(include_str!("../../vocabulary/consent.toml")));
pub static HALL: LazyLock<Hall> = LazyLock::new(|| parse(include_str!("../../vocabulary/hall.toml")));
pub static MARKS: LazyLock<Marks> = LazyLock::new(|| parse(include_str!("../../vocabulary/marks.toml")));
pub static ROWS: LazyLock<Rows> = LazyLock::new(|| parse(include_str!("../../vocabulary/rows.toml")));

/// A longer text is prose, and is not taken apart into words.
const MAX_COMPOUND_BYTES: usize = 150;

fn parse<T: DeserializeOwned>(file: &str) -> T {
    toml::from_str(file).expect("the tests read every vocabulary")
}

#[derive(Default, Deserialize)]
#[serde(from = "String")]
pub struct Words(HashSet<String>);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Columns {
    pub suffixes: Words,
    pub about: Words,
    pub notes: Words,
    pub groups: Words,
    pub parts: Words,
    pub serials: Words,
    pub any: Table,
    pub listed: Table,
    pub inheritors: Table,
    pub projects: Table,
    pub objects: Table,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    pub fields: BTreeMap<String, Words>,
    pub public: Words,
    pub prefixes: Words,
    pub signs: Words,
    pub titles: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Consent {
    pub publishing: Words,
    pub consent: Words,
    pub secrecy: Words,
    pub showing: Words,
    pub negations: Words,
    pub questions: Words,
    pub fillers: Words,
    pub plain: Words,
    pub other_subjects: Words,
    pub yes: Words,
    pub no: Words,
    pub open: Words,
    pub glue: Words,
    pub assent: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hall {
    pub posters: Words,
    pub plans: Words,
    pub visits: Words,
    pub routes: Words,
    pub talks: Words,
    pub sections: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Marks {
    pub negators: Words,
    pub modals: Words,
    pub acts: Words,
    pub refusals: Words,
    pub closed: Words,
    pub details: Words,
    pub unlisted: Words,
    pub working: Words,
    pub administration: Words,
    pub papers: Words,
    pub paperwork: Words,
    pub editing: Words,
    pub drafts: Words,
    pub draft_fillers: Words,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rows {
    pub footers: Words,
    pub dead: Words,
    pub alive: Words,
    pub ties: Words,
    pub shots: Words,
    pub albums: Words,
    pub dittos: Words,
    pub placeholders: Words,
    pub answer_titles: Words,
    pub openings: Words,
    pub closings: Words,
    pub provinces: Words,
}

impl From<String> for Words {
    fn from(words: String) -> Self {
        Self(words.split_whitespace().map(str::to_owned).collect())
    }
}

impl Words {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn has(&self, word: &str) -> bool {
        self.0.contains(word)
    }

    /// Whether one of them is a part of a folded text.
    pub fn occur_in(&self, text: &str) -> bool {
        self.iter().any(|word| text.contains(word))
    }
}

/// Whether a folded text has nothing but words of these lists, digits and punctuation.
pub fn consists_of(text: &str, lists: &[&Words]) -> bool {
    if text.len() > MAX_COMPOUND_BYTES {
        return false;
    }
    // The places up to which the text is accounted for.
    let mut reached = vec![0];
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        let is_mark = !c.is_alphabetic() && reached.last() == Some(&at);
        if is_mark || reached.iter().any(|&start| lists.iter().any(|words| words.has(&text[start..end]))) {
            reached.push(end);
        }
    }
    reached.last() == Some(&text.len())
}

/// A header or a name, folded and without the marks that offices add.
pub fn plain(header: &str) -> String {
    let folded = fold(header).replace(['_', '-', '*', '\u{feff}', '\u{200b}'], "");
    ["(必填)", "(选填)", ":"].iter().fold(folded, |header, note| header.trim_end_matches(note).to_owned())
}

/// Folded, with only its letters and digits.
pub fn letters(text: &str) -> String {
    fold(text).replace(|c: char| !c.is_alphanumeric(), "")
}

/// What stands outside the brackets of a folded text, and what stands inside.
pub fn split_brackets(text: &str) -> (String, String) {
    let mut parts = [String::new(), String::new()];
    let mut depth = 0_usize;
    for c in text.chars() {
        match c {
            '(' | '[' | '【' => depth += 1,
            ')' | ']' | '】' => depth = depth.saturating_sub(1),
            _ => parts[depth.min(1)].push(c),
        }
    }
    parts.into()
}
