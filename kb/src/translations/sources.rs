//! What of the published records wants English: names, and the sentences of prose.

use std::collections::HashMap;

use docent_catalogue::text::{is_han, sentences};
use docent_catalogue::{glossary, sound};
use docent_shared::prose;
use docent_shared::record::{Kind, Record};

use super::{Line, key};

const MALE_PRONOUNS: [&str; 4] = ["he", "him", "his", "himself"];
const FEMALE_PRONOUNS: [&str; 4] = ["she", "her", "hers", "herself"];
/// Words whose 他 is no man.
const NO_PRONOUNS: [&str; 5] = ["其他", "他人", "他乡", "他们", "吉他"];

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
    /// Whether `english` says "he" or "she" where neither the Chinese nor the person's gender does.
    pub fn is_gendered_by(&self, english: &str) -> bool {
        let chinese = NO_PRONOUNS.into_iter().fold(self.chinese.clone(), |text, word| text.replace(word, ""));
        let refused: Vec<&str> = match self.role {
            _ if chinese.contains(['他', '她']) => return false,
            Role::Name | Role::OnThing => return false,
            Role::OnWoman => MALE_PRONOUNS.to_vec(),
            Role::OnMan => FEMALE_PRONOUNS.to_vec(),
            Role::OnPerson | Role::Shared => [MALE_PRONOUNS, FEMALE_PRONOUNS].concat(),
        };
        for sentence in sentences(english) {
            let words: Vec<&str> =
                sentence.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
            let has_capital = |at: usize| words.get(at).is_some_and(|word| word.starts_with(char::is_uppercase));
            for (at, word) in words.iter().enumerate() {
                let word = word.to_lowercase();
                // The surname 何 is He, and the 畲 people are the She.
                let is_pinyin = chinese.chars().any(|c| sound::syllable(c) == Some(word.as_str()));
                let is_name = is_pinyin && has_capital(at) && (at > 0 || has_capital(1));
                if refused.contains(&word.as_str()) && !is_name {
                    return true;
                }
            }
        }
        false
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
