//! What is looked up in the graph by words: names, and all that is said of each entity.

use std::collections::{HashMap, HashSet};

use docent_catalogue::text::fold_words;
use docent_shared::costume::{Entity, Fact, names, word};

use super::books::Books;
use super::graph::Graph;
use super::lexicon::Lexicon;
use super::parser::units;
use crate::language::Language;

pub struct Index {
    pub lexicon: Lexicon,
    pub(super) books: Books,
    /// For each entity, in Chinese and in English, its description and its facts, folded.
    profiles: Vec<[String; 2]>,
    /// In how many profiles each unit is.
    frequencies: HashMap<String, usize>,
}

/// What an entity is called in a sentence.
pub fn called<'a>(graph: &'a Graph, name: &'a str, language: Language) -> &'a str {
    let english = graph.entity(name).map(|entity| entity.english.as_str()).filter(|english| !english.is_empty());
    language.either(None, english).unwrap_or(word(name))
}

pub fn description(entity: &Entity, language: Language) -> &str {
    if language == Language::English && !entity.description_en.is_empty() {
        &entity.description_en
    } else {
        &entity.description
    }
}

pub fn tail<'a>(graph: &'a Graph, fact: &'a Fact, language: Language) -> &'a str {
    match fact.tail_entity() {
        Some(name) => called(graph, name, language),
        None if language == Language::English && !fact.english.is_empty() => &fact.english,
        None => &fact.tail,
    }
}

/// A fact's tail, qualifiers and wording, not folded.
pub fn text(graph: &Graph, fact: &Fact, language: Language) -> String {
    let qualifiers = fact.qualifiers().into_iter().flat_map(names).map(|name| called(graph, name, language));
    let wording = language.either(fact.wording.as_str(), "").split_terminator(' ');
    [tail(graph, fact, language)].into_iter().chain(qualifiers).chain(wording).collect::<Vec<_>>().join("/")
}

/// An English word stands for all its forms.
pub fn stem(unit: &str) -> &str {
    let unit = ["ing", "ed", "es", "s"]
        .iter()
        .find_map(|ending| unit.strip_suffix(ending).filter(|stem| stem.len() > 2))
        .unwrap_or(unit);
    &unit[..unit.floor_char_boundary(6)]
}

impl Index {
    pub fn new(graph: &Graph) -> Self {
        let profile = |entity: &Entity, language: Language| {
            let own = [called(graph, &entity.name, language), description(entity, language)].map(str::to_owned);
            let facts = graph.facts(&entity.name, false).map(|fact| text(graph, fact, language));
            fold_words(
                &own.into_iter()
                    .chain(entity.aliases.clone())
                    .chain(entity.asked_as.clone())
                    .chain(facts)
                    .collect::<Vec<_>>()
                    .join("/"),
            )
        };
        let entities = &graph.costume.entities;
        let profiles: Vec<[String; 2]> = entities
            .iter()
            .map(|entity| [Language::Chinese, Language::English].map(|own| profile(entity, own)))
            .collect();
        let mut frequencies: HashMap<&str, usize> = HashMap::new();
        for profile in profiles.iter().flatten() {
            let held: HashSet<&str> = units(profile).into_iter().map(|unit| stem(&profile[unit])).collect();
            held.into_iter().for_each(|unit| *frequencies.entry(unit).or_default() += 1);
        }
        let frequencies = frequencies.into_iter().map(|(unit, count)| (unit.to_owned(), count)).collect();
        Self { lexicon: Lexicon::new(entities), books: Books::of(&graph.costume.facts), profiles, frequencies }
    }

    pub fn profile(&self, place: usize, language: Language) -> &str {
        &self.profiles[place][language.either(0, 1)]
    }

    /// From 0 to 1; `None` for a stem that the graph never has.
    pub fn rarity(&self, stem: &str) -> Option<f32> {
        let all = self.profiles.len() as f32 + 1.0;
        self.frequencies.get(stem).map(|&count| (all / count as f32).ln() / all.ln())
    }
}
