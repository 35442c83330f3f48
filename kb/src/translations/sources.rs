//! What of the published records wants English: names, and the sentences of prose.

use std::collections::HashMap;

use docent_catalogue::glossary;
use docent_catalogue::text::{is_han, sentences};
use docent_shared::prose;
use docent_shared::record::{Kind, Record};

use super::{Line, key};

const GENDERED_WORDS: [&str; 7] = ["he", "him", "his", "she", "her", "herself", "himself"];

/// One piece of Chinese, however many records have it.
pub struct Source {
    pub chinese: String,
    pub role: Role,
}

/// What it is. Chinese often leaves out the subject that English needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Name,
    OnWoman,
    OnMan,
    /// On a person whose gender is not published.
    OnPerson,
    /// On a project or an object, or in an article.
    OnThing,
    /// A sentence that stands in texts on different subjects, such as a woman and a man.
    Shared,
}

impl Source {
    /// Whether `english` says "he" or "she" where the Chinese doesn't, though it is about both.
    pub fn is_gendered_by(&self, english: &str) -> bool {
        let english = english.to_lowercase();
        self.role == Role::Shared
            && !self.chinese.contains(['他', '她'])
            && english.split(|c: char| !c.is_alphabetic()).any(|word| GENDERED_WORDS.contains(&word))
    }

    /// Whether a line with its Chinese can be used. A draft for one person may not fit another who was added later.
    pub fn is_served_by(&self, line: &Line) -> bool {
        !line.english.is_empty() && (line.is_reviewed || !self.is_gendered_by(&line.english))
    }
}

/// A record's name, unless it has English already. People are spelt in pinyin, and listed projects are in the glossary.
pub fn name(record: &Record) -> Option<&str> {
    let is_listed = record.is(Kind::Project) && glossary::english(record.name()).is_some();
    let has_english = record.english("name").is_some() || record.is(Kind::Inheritor) || is_listed;
    Some(record.name()).filter(|name| !has_english && name.contains(is_han))
}

/// A record's prose, unless it has English already.
pub fn text(record: &Record) -> Option<&str> {
    let has_english = record.english(record.prose_key()).is_some();
    record.get(record.prose_key()).filter(|text| !has_english && text.contains(is_han))
}

/// The sentences of a text that have any Chinese, without the marks of headings, items and tables.
pub fn chinese_sentences(text: &str) -> Vec<&str> {
    let cells = text.lines().flat_map(|line| prose::parts(line).1);
    cells.flat_map(sentences).filter(|sentence| sentence.contains(is_han)).collect()
}

/// Names come first, so that the sentences can use their English.
pub fn of(records: &[Record]) -> Vec<Source> {
    let mut found: Vec<(&str, Role)> = records.iter().filter_map(name).map(|name| (name, Role::Name)).collect();
    for record in records {
        let role = match (record.is(Kind::Inheritor), record.get("gender")) {
            (false, _) => Role::OnThing,
            (true, Some("女")) => Role::OnWoman,
            (true, Some("男")) => Role::OnMan,
            (true, _) => Role::OnPerson,
        };
        let own = chinese_sentences(text(record).unwrap_or_default());
        found.extend(own.into_iter().map(|sentence| (sentence, role)));
    }

    let mut sources: Vec<Source> = Vec::new();
    let mut places: HashMap<String, usize> = HashMap::new();
    for (chinese, role) in found {
        let place = *places.entry(key(chinese)).or_insert(sources.len());
        if place == sources.len() {
            sources.push(Source { chinese: chinese.to_owned(), role });
        } else if ![role, Role::Name].contains(&sources[place].role) {
            sources[place].role = Role::Shared;
        }
    }
    sources
}
