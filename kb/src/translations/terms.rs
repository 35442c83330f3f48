//! The names and words in a sentence whose English is known.

use std::collections::HashMap;

use docent_catalogue::catalogue::places::provinces;
use docent_catalogue::text::{fold, is_han};
use docent_catalogue::{glossary, sound};
use docent_shared::record::{Kind, Record};

/// The most characters in a term.
const LONGEST: usize = 24;
/// Among more people than this, a name of two characters is too often an ordinary word to insist on.
const FEW_PEOPLE: usize = 500;

#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    /// Folded.
    pub chinese: String,
    pub english: String,
    /// It is a person's name, which a draft must have. Any other term may have another sense in its sentence.
    pub is_required: bool,
}

/// The exhibition's own terms, by their Chinese. They come before the glossary's.
pub struct Terms(HashMap<String, Term>);

impl Terms {
    pub fn of(records: &[Record]) -> Self {
        let mut terms = Self(HashMap::new());
        for (chinese, english) in provinces() {
            terms.add(chinese, english, false);
        }
        let (people, others): (Vec<&Record>, Vec<&Record>) = records.iter().partition(|own| own.is(Kind::Inheritor));
        for record in others {
            if let Some(english) = record.english("name") {
                terms.add(record.name(), english, false);
            }
        }
        for person in &people {
            // A prose text gives the name without what a sheet has in brackets after it.
            let name = fold(person.name().split(['（', '(']).next().unwrap_or_default());
            let english = person.english("name").map_or_else(|| sound::person(&name), str::to_owned);
            terms.add(&name, &english, people.len() <= FEW_PEOPLE || name.chars().count() > 2);
        }
        terms
    }

    pub fn add(&mut self, chinese: &str, english: &str, is_required: bool) {
        if chinese.contains(is_han) && !english.contains(is_han) {
            self.0.insert(fold(chinese), Term { chinese: fold(chinese), english: english.to_owned(), is_required });
        }
    }

    fn get(&self, word: &str) -> Option<Term> {
        if let Some(term) = self.0.get(word) {
            return Some(term.clone());
        }
        let english = glossary::english(word).or(glossary::word(word))?;
        Some(Term { chinese: word.to_owned(), english: english.to_owned(), is_required: false })
    }

    /// Each once, without single characters and those that lie inside a longer term.
    pub fn in_text(&self, text: &str) -> Vec<Term> {
        let text = fold(text);
        let mut found: Vec<Term> = Vec::new();
        let mut covered = 0;
        for (start, _) in text.char_indices() {
            let rest = &text[start..];
            let ends = rest.char_indices().map(|(at, c)| at + c.len_utf8()).take(LONGEST).skip(1);
            let longest = ends.filter_map(|end| self.get(&rest[..end])).max_by_key(|term| term.chinese.len());
            let Some(term) = longest.filter(|term| start + term.chinese.len() > covered) else { continue };
            covered = start + term.chinese.len();
            if !found.contains(&term) {
                found.push(term);
            }
        }
        found
    }
}
