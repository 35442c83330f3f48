//! English and pinyin for a site's names and short values. The builder works them out, so that a page needs no glossary.

use std::collections::HashMap;

use serde::de::Error;

#[derive(Default)]
pub struct Phrasebook(HashMap<String, Phrase>);

#[derive(Default)]
pub struct Phrase {
    /// Empty where there is none.
    pub english: String,
    /// What else a visitor may type for it, with `|` between: its pinyin and its other names.
    pub spellings: String,
}

impl Phrasebook {
    /// From a JSON array of three columns: the Chinese, the English and the spellings.
    pub fn parse(json: &[u8]) -> serde_json::Result<Self> {
        let columns: Vec<Vec<String>> = serde_json::from_slice(json)?;
        let [chinese, english, spellings] =
            <[_; 3]>::try_from(columns).map_err(|_| serde_json::Error::custom("it has not three columns"))?;
        let phrases = english.into_iter().zip(spellings).map(|(english, spellings)| Phrase { english, spellings });
        Ok(Self(chinese.into_iter().zip(phrases).collect()))
    }

    pub fn columns(&self) -> [Vec<&str>; 3] {
        let mut rows: Vec<(&String, &Phrase)> = self.0.iter().collect();
        rows.sort_by_key(|(chinese, _)| *chinese);
        [
            rows.iter().map(|(chinese, _)| chinese.as_str()).collect(),
            rows.iter().map(|(_, phrase)| phrase.english.as_str()).collect(),
            rows.iter().map(|(_, phrase)| phrase.spellings.as_str()).collect(),
        ]
    }

    /// The first phrase for a text stays.
    pub fn add(&mut self, chinese: &str, phrase: impl FnOnce() -> Phrase) {
        if !self.0.contains_key(chinese) {
            let phrase = phrase();
            if !phrase.english.is_empty() || !phrase.spellings.is_empty() {
                self.0.insert(chinese.to_owned(), phrase);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get(&self, chinese: &str) -> Option<&Phrase> {
        self.0.get(chinese)
    }

    pub fn english(&self, chinese: &str) -> Option<&str> {
        self.get(chinese).map(|phrase| phrase.english.as_str()).filter(|english| !english.is_empty())
    }
}
