//! The English names and everyday aliases of the projects on the national list, for a catalogue that has none.

use std::collections::HashMap;
use std::sync::LazyLock;

const PROJECTS: &str = include_str!("../glossary/projects.tsv");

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_has_its_four_cells_and_an_english_name() {
        assert!(PROJECTS.lines().all(|line| line.split('\t').count() == 4));
        assert!(entries().all(|entry| !entry.english.is_empty() && !entry.english.contains(crate::text::is_han)));
    }
}
