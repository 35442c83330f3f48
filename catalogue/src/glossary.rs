//! English for a catalogue that has none: the names and everyday aliases of the projects on the national list, and common words.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use crate::indexes::terms::stem;

const PROJECTS: &str = include_str!("../glossary/projects.tsv");
pub const WORDS: &str = include_str!("../glossary/words.tsv");
/// An English word stands for at most so many Chinese ones.
const MOST_SENSES: usize = 6;

pub struct Entry {
    /// As listed.
    pub name: &'static str,
    pub english: &'static str,
    /// Each with `|` between them.
    chinese_aliases: &'static str,
    english_aliases: &'static str,
}

impl Entry {
    /// What else a visitor may call it. An alias of two characters or three letters is left out, being as often an ordinary word.
    pub fn aliases(&self) -> impl Iterator<Item = &'static str> {
        let aliases = self.chinese_aliases.split('|').chain(self.english_aliases.split('|'));
        aliases.chain([self.english]).filter(|alias| alias.chars().count() > if alias.is_ascii() { 3 } else { 2 })
    }

    /// All its aliases, in pinyin or in English, for a search to match.
    pub fn spellings(&self) -> impl Iterator<Item = String> {
        let aliases = self.chinese_aliases.split('|').chain(self.english_aliases.split('|'));
        aliases.filter(|alias| !alias.is_empty()).map(|alias| crate::text::spelt(&crate::sound::word(alias)))
    }
}

pub fn entries() -> impl Iterator<Item = Entry> {
    PROJECTS.lines().skip(1).map(|line| {
        let mut cells = line.split('\t');
        let [name, english, chinese_aliases, english_aliases] = [(); 4].map(|()| cells.next().unwrap_or_default());
        Entry { name, english, chinese_aliases, english_aliases }
    })
}

pub fn english(name: &str) -> Option<&'static str> {
    static NAMES: LazyLock<HashMap<&str, &str>> =
        LazyLock::new(|| entries().map(|entry| (entry.name, entry.english)).collect());
    NAMES.get(name).copied()
}

fn words() -> impl Iterator<Item = (&'static str, &'static str)> {
    WORDS.lines().skip(1).filter_map(|line| line.split_once('\t'))
}

/// The English for a common word of crafts and customs.
pub fn word(chinese: &str) -> Option<&'static str> {
    static ENGLISH: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| words().collect());
    ENGLISH.get(chinese).copied()
}

/// The Chinese words whose English is this stem or, after those, holds it. Shorter renderings come first.
pub fn chinese(stemmed: &str) -> &'static [&'static str] {
    static CHINESE: LazyLock<HashMap<String, Vec<&str>>> = LazyLock::new(|| {
        let mut by_length: BTreeMap<usize, Vec<(&str, &str)>> = BTreeMap::new();
        for (chinese, english) in words() {
            let english = english.trim_start_matches("the ");
            by_length.entry(english.split(' ').count()).or_default().push((chinese, english));
        }
        let mut all: HashMap<String, Vec<&str>> = HashMap::new();
        for (chinese, english) in by_length.range(..=2).flat_map(|(_, entries)| entries) {
            for word in english.to_lowercase().split([' ', '-']) {
                let senses = all.entry(stem(word).to_owned()).or_default();
                senses.extend((senses.len() < MOST_SENSES).then_some(chinese));
            }
        }
        all
    });
    CHINESE.get(stemmed).map_or(&[], Vec::as_slice)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_found_from_either_language() {
        assert!(WORDS.lines().all(|line| line.split('\t').count() == 2));
        assert_eq!(word("皮革"), Some("leather"));
        assert!(chinese(stem("lanterns")).contains(&"灯"));
    }

    #[test]
    fn every_line_has_its_four_cells_and_an_english_name() {
        assert!(PROJECTS.lines().all(|line| line.split('\t').count() == 4));
        assert!(entries().all(|entry| !entry.english.is_empty() && !entry.english.contains(crate::text::is_han)));
    }
}
