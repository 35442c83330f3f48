//! English for an exhibition that has none: its names, places and short values, from the glossary and in pinyin.
//!
//! A value is translated only if every word of it is known. A page shows a name's Chinese beside its English.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use docent_catalogue::catalogue::places::{self, RANKS, VILLAGE_RANKS};
use docent_catalogue::phrasebook::{Phrase, Phrasebook};
use docent_catalogue::text::{fold, is_han, spelt};
use docent_catalogue::{glossary, numerals, sound};
use docent_shared::costume;
use docent_shared::record::{Kind, Record};

use crate::exhibition::Exhibition;
use crate::exhibition::order::numbered;

const PLACE_KEYS: [&str; 2] = ["applicant", "region"];
const PEOPLE_KEYS: [&str; 2] = ["teacher", "maker"];
const VALUE_KEYS: [&str; 12] = [
    "category",
    "level",
    "gender",
    "ethnicity",
    "living",
    "occupation",
    "period",
    "material",
    "size",
    "room",
    "case",
    "protection_unit",
];
/// In characters.
const LONGEST_WORD: usize = 10;
/// More characters than this in a row are of no use in pinyin.
const LONGEST_SPELT: usize = 4;
const LISTING: [char; 4] = ['、', '，', ',', '；'];

/// The words of labels and registers, which the glossary of crafts lacks. `#` stands for a number.
static MUSEUM_WORDS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    include_str!("../vocabulary/english.tsv").lines().skip(1).filter_map(|line| line.split_once('\t')).collect()
});

struct Translator<'a> {
    /// The costume graph's names and aliases.
    dress: HashMap<&'a str, &'a str>,
    people: HashSet<&'a str>,
}

pub fn phrasebook(exhibition: &Exhibition) -> Phrasebook {
    let records = &exhibition.records;
    let entities = exhibition.costume.graph.entities.iter().filter(|entity| entity.class.is_thing());
    let entities = entities.filter(|entity| !entity.english.is_empty() && costume::word(&entity.name) == entity.name);
    let translator = Translator {
        dress: entities.map(|entity| (entity.name.as_str(), costume::word(&entity.english))).collect(),
        people: records.iter().filter(|record| record.is(Kind::Inheritor)).map(Record::name).collect(),
    };
    let listed: HashMap<&str, glossary::Entry> = glossary::entries().map(|entry| (entry.name, entry)).collect();
    let mut phrasebook = Phrasebook::default();
    let plain = |english: Option<String>| Phrase { english: english.unwrap_or_default(), spellings: String::new() };
    let named = |name: &str, english: Option<String>| {
        let entry = listed.get(name);
        let english = entry.map(|entry| entry.english.to_owned()).or(english).unwrap_or_default();
        let mut spellings = vec![spelt(&sound::word(name))];
        spellings.retain(|pinyin| *pinyin != spelt(&english));
        spellings.extend(entry.into_iter().flat_map(glossary::Entry::spellings));
        Phrase { english: sound::capitalised(&english), spellings: spellings.join("|") }
    };
    for record in records {
        let name = record.name();
        phrasebook.add(name, || match record.id.kind() {
            Some(Kind::Inheritor) => plain(Some(sound::person(name))),
            Some(Kind::Article) => named(name, translator.value(name)),
            _ => named(name, translator.name(name)),
        });
    }
    for record in records {
        for (key, value) in &record.fields {
            match key.as_str() {
                "project_name" => phrasebook.add(value, || named(value, translator.name(value))),
                key if PLACE_KEYS.contains(&key) => {
                    phrasebook.add(value, || plain(place(value, key == "region").or_else(|| translator.value(value))));
                    for unit in places::units(value) {
                        phrasebook.add(unit, || plain(Some(sound::place(unit))));
                    }
                }
                key if PEOPLE_KEYS.contains(&key) || VALUE_KEYS.contains(&key) => {
                    phrasebook.add(value, || plain(translator.value(value)))
                }
                _ => {}
            }
        }
        record.own_columns().for_each(|(header, _)| phrasebook.add(header, || plain(translator.value(header))));
    }
    for (province, english) in places::provinces() {
        phrasebook.add(province, || plain(Some(english.into())));
    }
    phrasebook.add("馆方提供", || plain(Some("Courtesy of the museum".into())));
    for room in &exhibition.hall.rooms {
        for text in [&room.name, &room.title.zh] {
            phrasebook.add(text, || plain(translator.value(text)));
        }
    }
    phrasebook
}

/// `Danzhai, Guizhou`. The name of a body is no place, though it may start with one.
fn place(text: &str, may_lack_ranks: bool) -> Option<String> {
    let address = |address: &str| {
        let mut names: Vec<String> = places::units(address).into_iter().map(sound::place).collect();
        if address.ends_with(VILLAGE_RANKS) {
            for village in places::villages(address) {
                let (name, rank) = village.split_at(village.char_indices().last()?.0);
                names.push(format!("{} {}", sound::word(name), MUSEUM_WORDS.get(rank)?));
            }
        } else if !RANKS.iter().any(|rank| address.ends_with(rank)) {
            let (province, english) = places::provinces().find(|(name, _)| address.starts_with(name))?;
            let rest = address[province.len()..].trim_start_matches(['省', '市']);
            if !rest.is_empty() && !(may_lack_ranks && rest.chars().count() <= 3) {
                return None;
            }
            names = [english.to_owned(), sound::place(rest)].into_iter().filter(|name| !name.is_empty()).collect();
        }
        names.reverse();
        (!names.is_empty()).then(|| names.join(", "))
    };
    Some(text.split(LISTING).map(address).collect::<Option<Vec<_>>>()?.join("; "))
}

impl Translator<'_> {
    fn word(&self, word: &str) -> Option<String> {
        if let Some((pattern, number)) = numbered(word)
            && let Some(english) = MUSEUM_WORDS.get(pattern.as_str())
        {
            return Some(english.replace('#', &number.to_string()));
        }
        let known = MUSEUM_WORDS.get(word).copied().or(glossary::word(word)).or(self.dress.get(word).copied());
        let known = known.or(glossary::english(word)).map(|english| english.trim_start_matches("the ").to_owned());
        known.or_else(|| self.people.contains(word).then(|| sound::person(word)))
    }

    /// The longest word of two characters or more that `text` starts with, and its bytes.
    fn first_word(&self, text: &str) -> Option<(String, usize)> {
        let ends: Vec<usize> = text.char_indices().map(|(at, c)| at + c.len_utf8()).take(LONGEST_WORD).collect();
        ends.into_iter().skip(1).rev().find_map(|end| Some((self.word(&text[..end])?, end)))
    }

    /// A list of words, each of which may have a measure after it: 土布、丝线, or 高14厘米.
    fn value(&self, text: &str) -> Option<String> {
        let part = |part: &str| {
            if let Some(english) = self.word(part) {
                return Some(english);
            }
            let (what, measure) = part.split_at(part.find(|c: char| c.is_ascii_digit())?);
            let (measure, _) = numerals::quantity(measure).filter(|(_, bytes)| *bytes == measure.len())?;
            let measure = measure.trim_start_matches("the ");
            Some(if what.is_empty() { measure.to_owned() } else { format!("{} {measure}", MUSEUM_WORDS.get(what)?) })
        };
        if !text.contains(is_han) {
            return None;
        }
        let parts = || Some(fold(text).split(LISTING).map(part).collect::<Option<Vec<_>>>()?.join(", "));
        self.word(text).or_else(parts).map(|english| sound::capitalised(&english))
    }

    /// Word by word, which suits the names of things. What is left between the words is spelt.
    fn name(&self, text: &str) -> Option<String> {
        let (mut rest, mut run, mut words) = (text, String::new(), Vec::new());
        while let Some(next) = rest.chars().next() {
            let word = self.first_word(rest);
            if word.is_none() && is_han(next) {
                run.push(next);
                rest = &rest[next.len_utf8()..];
                continue;
            }
            words.extend(self.leftover(&std::mem::take(&mut run))?);
            let latin = rest.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(rest.len()).max(next.len_utf8());
            let (english, bytes) = word.unwrap_or_else(|| (rest[..latin].to_owned(), latin));
            words.push(english);
            rest = &rest[bytes..];
        }
        words.extend(self.leftover(&run)?);
        let marks = [("《 ", "“"), (" 》", "”"), ("（ ", "("), (" ）", ")"), (" 、", ","), (" ，", ",")];
        let english = marks.iter().fold(words.join(" "), |english, (from, to)| english.replace(from, to));
        text.contains(is_han).then_some(english)
    }

    /// Characters that no longer word covers. A last one such as 式 or 纹 has a meaning of its own, and so has a lone one.
    fn leftover(&self, run: &str) -> Option<Vec<String>> {
        let Some((at, _)) = run.char_indices().last() else { return Some(Vec::new()) };
        let (start, last) = run.split_at(at);
        let ending = if start.is_empty() { self.word(last) } else { MUSEUM_WORDS.get(last).map(|&word| word.into()) };
        match ending {
            Some(ending) if start.chars().count() < 2 => Some([self.leftover(start)?, vec![ending]].concat()),
            Some(ending) if start.chars().count() <= LONGEST_SPELT => Some(vec![sound::word(start), ending]),
            _ => (run.chars().count() <= LONGEST_SPELT).then(|| vec![sound::word(run)]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_translated_whole_or_not_at_all() {
        let translator = Translator { dress: HashMap::new(), people: HashSet::from(["林秀芳"]) };
        for (chinese, english) in [
            ("皮革、银", Some("Leather, silver")),
            ("第十二展厅", Some("Room 12")),
            ("高21厘米，重300克", Some("Height 21 cm, weight 300 g")),
            ("1930年代", Some("1930s")),
            ("林秀芳", Some("Lin Xiufang")),
            ("皮革、饕餮饕", None),
            ("不是皮革", None),
            ("高21厘米左右", None),
        ] {
            assert_eq!(translator.value(chinese).as_deref(), english, "{chinese}");
        }
        assert_eq!(translator.name("岗党式蜡染（复制品）").as_deref(), Some("Gangdang style batik (replica)"));
    }

    #[test]
    fn a_place_runs_from_small_to_large_and_a_body_is_none() {
        assert_eq!(place("贵州省丹寨县扬武镇、西藏", false).as_deref(), Some("Yangwu Town, Danzhai, Guizhou; Tibet"));
        assert_eq!(place("江苏苏州", true).as_deref(), Some("Suzhou, Jiangsu"));
        assert_eq!([place("北京市珐琅厂", false), place("上海淮剧团", false)], [None, None]);
    }
}
