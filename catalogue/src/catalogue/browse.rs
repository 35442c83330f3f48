//! Finds records by what a visitor types: words of their summaries, pinyin, English, or a label's number.

use docent_shared::record::Record;

use super::Catalogue;
use crate::phrasebook::Phrasebook;
use crate::text::{fold, fold_words, spelt};

/// What a label prints around its number.
const NUMBER_WORDS: [&str; 4] = ["编号", "number", "no", "号"];
const OTHER_KEYS: [&str; 6] = ["project_name", "project_number", "category", "applicant", "region", "protection_unit"];

/// A record's summary in one script, with `|` between its values.
pub struct Searchable {
    names: String,
    rest: String,
}

/// The number in `765`, `编号 ７６５` or `No. 765`.
pub fn label_number(typed: &str) -> Option<u32> {
    let bare = NUMBER_WORDS.iter().fold(fold(typed), |text, word| text.replacen(word, "", 1));
    bare.trim_matches(['.', ':', '#', '。']).parse().ok()
}

impl Catalogue {
    /// Those whose labels show this number.
    pub fn numbered(&self, number: u32) -> Vec<&Record> {
        self.records.iter().filter(|record| record.id.number() == number).collect()
    }

    /// The records that hold every word of `query`: first a label's number, then whole names, then parts of names.
    pub fn search(&self, query: &str, phrasebook: &Phrasebook) -> Vec<&Record> {
        let words: Vec<(String, String)> =
            fold_words(query).split_whitespace().map(|word| (word.to_owned(), spelt(word))).collect();
        if words.is_empty() {
            return self.records.iter().collect();
        }
        let (whole, number) = ((fold(query), spelt(query)), label_number(query));
        let is_spelt = !phrasebook.is_empty() && query.contains(|c: char| c.is_ascii_alphabetic());
        let latin = if is_spelt { self.spellings(phrasebook) } else { &[] };
        let mut ranks: Vec<Vec<&Record>> = vec![Vec::new(); words.len() + 4];
        for (index, (record, own)) in self.records.iter().zip(self.searchable()).enumerate() {
            let holds = |(folded, spelt): &(String, String), test: fn(&Searchable, &str) -> bool| {
                test(own, folded) || latin.get(index).is_some_and(|latin| !spelt.is_empty() && test(latin, spelt))
            };
            let in_name = |word: &(String, String)| holds(word, |text, word| text.names.contains(word));
            let in_rest = |word: &(String, String)| holds(word, |text, word| text.rest.contains(word));
            let rank = match () {
                () if number.is_some_and(|number| record.id.number() == number) => 0,
                () if !words.iter().all(|word| in_name(word) || in_rest(word)) => continue,
                () if holds(&whole, |text, name| text.names.split('|').take(3).any(|own| own == name)) => 1,
                () if holds(&whole, |text, alias| text.names.split('|').any(|own| own == alias)) => 2,
                () => 3 + words.iter().filter(|word| !in_name(word)).count(),
            };
            ranks[rank].push(record);
        }
        ranks.concat()
    }

    /// The first call folds all summaries.
    pub fn searchable(&self) -> &[Searchable] {
        let joined = |values: &mut dyn Iterator<Item = Option<&str>>| fold(&Vec::from_iter(values.flatten()).join("|"));
        let searchable = |record: &Record| {
            let craft = record.project().and_then(|project| self.get(&project)?.english("name"));
            let more = [craft, record.english("applicant"), Some(&record.more)];
            Searchable {
                names: joined(&mut [record.get("name"), record.english("name")].into_iter()),
                rest: joined(&mut OTHER_KEYS.into_iter().map(|key| record.get(key)).chain(more)),
            }
        };
        self.searchable.get_or_init(|| self.records.iter().map(searchable).collect())
    }

    /// The same in Latin letters. A name's first three are the curator's English, the phrasebook's, and its pinyin.
    fn spellings(&self, phrasebook: &Phrasebook) -> &[Searchable] {
        let of = |record: &Record, key: &str| {
            let phrase = record.get(key).and_then(|value| phrasebook.get(value));
            let (english, spellings) = phrase.map_or(("", ""), |phrase| (&phrase.english, &phrase.spellings));
            format!("{}|{}|{spellings}|", spelt(record.english(key).unwrap_or_default()), spelt(english))
        };
        let searchable = |record: &Record| Searchable {
            names: of(record, "name"),
            rest: OTHER_KEYS.into_iter().chain(["period", "room"]).map(|key| of(record, key)).collect(),
        };
        self.spellings.get_or_init(|| self.records.iter().map(searchable).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn search_folds_scripts_and_puts_names_first() {
        let (catalogue, phrasebook) = (Catalogue::new(crate::fixtures::records()), Phrasebook::default());
        let ids = |query: &str| {
            catalogue.search(query, &phrasebook).iter().map(|record| record.id.0.as_str()).collect::<Vec<_>>()
        };
        assert_eq!(ids("蘇繡"), ["project:2", "project:4", "inheritor:2", "inheritor:3"]);
        assert_eq!(ids("林秀芳 贵州"), ["inheritor:1"]);
        assert_eq!(ids("viii-25 BATIK"), ["project:1", "inheritor:1"]);
        assert!(ids("京剧").is_empty());
    }

    #[test]
    fn a_number_is_read_with_or_without_the_words_on_its_label() {
        for typed in ["765", " 编号765", "編號：７６５", "编号 No. 765", "#0765", "765号", "7 65"] {
            assert_eq!(label_number(typed), Some(765), "{typed}");
        }
        assert_eq!(["", "编号", "Ⅷ-765", "7.65"].map(label_number), [None; 4]);
    }
}
