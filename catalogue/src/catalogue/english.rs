//! Finds the project or the object that an English question means by some words of its name, in any order.

use std::collections::{BTreeSet, HashMap};

use docent_shared::record::{Kind, Record};

use super::Catalogue;
use super::places::units;
use crate::indexes::terms::stem;
use crate::text::fold_words;
use crate::{glossary, sound};

/// The share of a name's weight that the question must hold, and the weight itself, as a share of a unique word's.
const LEAST_SHARE: f32 = 0.4;
const LEAST_WEIGHT: f32 = 1.3;
/// In a hall, one word of a name is enough.
const LEAST_WEIGHT_IN_HALL: f32 = 0.6;

pub struct EnglishNames {
    /// For each stem, the records that it is a word of.
    holders: HashMap<String, BTreeSet<usize>>,
    /// For each of those records, the stems of its usual English name.
    usual: HashMap<usize, Vec<String>>,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() > 2)
}

fn stems(text: &str) -> Vec<String> {
    words(&text.to_lowercase())
        .filter(|word| !["the", "and"].contains(word))
        .map(|word| stem(word).to_owned())
        .collect()
}

impl EnglishNames {
    fn of(records: &[Record]) -> Self {
        let mut names = Self { holders: HashMap::new(), usual: HashMap::new() };
        for (index, record) in
            records.iter().enumerate().filter(|(_, own)| own.is(Kind::Project) || own.is(Kind::Object))
        {
            let characters: Vec<char> = record.name().chars().collect();
            let parts = || (2..=3).flat_map(|length| characters.windows(length)).map(String::from_iter);
            let glossed = parts().filter_map(|part| glossary::word(&part)).flat_map(stems).collect();
            let usual = record.english("name").or(glossary::english(record.name())).map_or(glossed, stems);
            // People also spell a part of its name, or name its place.
            let spelt = parts().map(|part| sound::word(&part)).filter(|spelt| spelt.len() > 5);
            let places = units(record.get("applicant").unwrap_or_default()).into_iter().map(sound::place);
            for stem in spelt.chain(places).flat_map(|text| stems(&text)).chain(usual.clone()) {
                names.holders.entry(stem).or_default().insert(index);
            }
            names.usual.insert(index, usual);
        }
        names
    }

    /// 1 for a word of one record, and less the more records have it.
    fn weight(&self, stem: &str) -> f32 {
        let all = self.usual.len() as f32 + 1.0;
        self.holders.get(stem).map_or(0.0, |holders| (all / holders.len() as f32).ln() / all.ln())
    }
}

impl Catalogue {
    /// The words of `text` that name a record best, and the records that they fit equally. `text` lacks words such as "what".
    pub fn named_in_english(&self, text: &str) -> Option<(Vec<String>, Vec<&Record>)> {
        let (names, text) = (self.english_names.get_or_init(|| EnglishNames::of(&self.records)), fold_words(text));
        let mut held: HashMap<usize, Vec<&str>> = HashMap::new();
        for word in words(&text).collect::<BTreeSet<_>>() {
            names
                .holders
                .get(stem(word))
                .into_iter()
                .flatten()
                .for_each(|&index| held.entry(index).or_default().push(word));
        }
        let least = if self.is_small() { LEAST_WEIGHT_IN_HALL } else { LEAST_WEIGHT };
        let score = |(index, own): (&usize, &Vec<&str>)| {
            let weight: f32 = own.iter().map(|word| names.weight(stem(word))).sum();
            let is_lacking = |usual: &&String| own.iter().all(|word| stem(word) != *usual);
            let lacking: f32 = names.usual[index].iter().filter(is_lacking).map(|usual| names.weight(usual)).sum();
            (weight >= least && weight >= LEAST_SHARE * (weight + lacking)).then_some((weight - lacking / 4.0, *index))
        };
        let mut scored: Vec<(f32, usize)> = held.iter().filter_map(score).collect();
        scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let &(best, first) = scored.first()?;
        let records = scored.iter().take_while(|(score, _)| *score == best).map(|&(_, index)| &self.records[index]);
        Some((held[&first].iter().map(|&word| word.to_owned()).collect(), records.collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn some_words_of_a_name_or_its_place_find_a_project() {
        let catalogue = Catalogue::new(crate::fixtures::records());
        let id = |text: &str| catalogue.named_in_english(text).map(|(_, records)| records[0].id.0.as_str());
        assert_eq!(id("fish lanterns qingtian old"), Some("project:3"));
        assert_eq!(id("toilet"), None);
    }
}
