//! The characters and the words that have an embedding of their own.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// No longer word is looked for.
const LONGEST_WORD: usize = 12;
/// Rows of the lexicon's table before its words: no word, and a word's first, inner and last character.
const PLACES: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Vocabulary {
    /// Sorted. Token 0 stands for all others.
    characters: Vec<char>,
    /// Sorted.
    words: Vec<Vec<char>>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    vocabulary: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    lexicon: Vec<String>,
}

impl Vocabulary {
    pub fn new(characters: &str, words: &[String]) -> Self {
        let words: BTreeSet<Vec<char>> = words.iter().map(|word| word.chars().collect()).collect();
        Self {
            characters: Vec::from_iter(characters.chars().collect::<BTreeSet<char>>()),
            words: Vec::from_iter(words),
        }
    }

    /// Those of tokens 1 and up.
    pub fn characters(&self) -> &[char] {
        &self.characters
    }

    pub fn token(&self, character: char) -> usize {
        self.characters.binary_search(&character).map_or(0, |index| index + 1)
    }

    /// `None` without a lexicon.
    pub fn word_rows(&self) -> Option<usize> {
        (!self.words.is_empty()).then_some(PLACES + self.words.len())
    }

    /// For each character, two rows of the lexicon's table: its word and its place there. The longest word wins.
    pub(super) fn words(&self, mut text: &[char]) -> Vec<[usize; 2]> {
        let mut rows = Vec::new();
        while !text.is_empty() {
            let find = |length: usize| {
                let word = self.words.binary_search_by(|word| word[..].cmp(&text[..length])).ok()?;
                Some((PLACES + word, length))
            };
            let (word, length) = (2..=LONGEST_WORD.min(text.len())).rev().find_map(find).unwrap_or((0, 1));
            let place = |at: usize| if word == 0 { 0 } else { 1 + usize::from(at > 0) + usize::from(at + 1 == length) };
            rows.extend((0..length).map(|at| [word, place(at)]));
            text = &text[length..];
        }
        rows
    }
}

impl From<Stored> for Vocabulary {
    fn from(stored: Stored) -> Self {
        Self::new(&stored.vocabulary, &stored.lexicon)
    }
}

impl From<Vocabulary> for Stored {
    fn from(Vocabulary { characters, words }: Vocabulary) -> Self {
        Self { vocabulary: String::from_iter(characters), lexicon: words.into_iter().map(String::from_iter).collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_word_is_taken_and_each_character_knows_its_place() {
        let vocabulary = Vocabulary::new("", &["文化".into(), "文化馆".into()]);
        let rows = vocabulary.words(&"县文化馆文化".chars().collect::<Vec<_>>());
        assert_eq!(rows, [[0, 0], [5, 1], [5, 2], [5, 3], [4, 1], [4, 3]]);
    }
}
