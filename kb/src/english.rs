//! English for an exhibition that has none: its names, places and short values, from the glossary and in pinyin.
//!
//! Only what is known is translated. The rest stays Chinese, since a guess could mislead.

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
/// More words in a row than this no longer read as English.
const MOST_WORDS: usize = 4;
const LISTING: [char; 4] = ['、', '，', ',', '；'];

/// The words of labels and registers, which the glossary of crafts lacks. `#` stands for a number.
static MUSEUM_WORDS: LazyLock<HashMap<&str, &str>> =
    LazyLock::new(|| museum_words().map(|(chinese, english, _)| (chinese, english)).collect());
/// Those that the table marks as bound, whose sense depends on what stands before them.
static BOUND_WORDS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    museum_words().filter(|&(.., is_bound)| is_bound).map(|(chinese, english, _)| (chinese, english)).collect()
});

fn museum_words() -> impl Iterator<Item = (&'static str, &'static str, bool)> {
    include_str!("../vocabulary/english.tsv").lines().skip(1).filter_map(|line| {
        let mut cells = line.split('\t');
        Some((cells.next()?, cells.next()?, cells.next() == Some("yes")))
    })
}

struct Translator<'a> {
    /// The costume graph's names and aliases.
    dress: HashMap<&'a str, &'a str>,
    people: HashSet<&'a str>,
}

pub fn phrasebook(exhibition: &Exhibition) -> Phrasebook {
    let records = &exhibition.records;
    let entities = exhibition.costume.graph.entities.iter().filter(|entity| entity.class.is_thing());
    let entities = entities.filter(|entity| !entity.english.is_empty() && costume::word(&entity.name) == entity.name);
    let mut dress: HashMap<&str, &str> = HashMap::new();
    for entity in entities {
        dress.insert(&entity.name, &entity.english);
        // An alias that is the end of the name only leaves out whose it is, as 百褶裙 does of 苗族百褶裙.
        for alias in entity.aliases.iter().filter(|alias| entity.name.ends_with(alias.as_str())) {
            dress.entry(alias).or_insert(without_owner(&entity.english));
        }
    }
    let translator = Translator {
        dress,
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
            _ => named(name, translator.name(name, record.get("category").filter(|_| record.is(Kind::Object)))),
        });
    }
    for record in records {
        for (key, value) in &record.fields {
            match key.as_str() {
                "project_name" => phrasebook.add(value, || named(value, translator.name(value, None))),
                "ethnicity" if value.ends_with('族') => {
                    phrasebook.add(value, || plain(translator.value(value).or(Some(unit_name(value)))))
                }
                key if PLACE_KEYS.contains(&key) => {
                    phrasebook.add(value, || plain(place(value, key == "region").or_else(|| translator.value(value))));
                }
                key if PEOPLE_KEYS.contains(&key) || VALUE_KEYS.contains(&key) => {
                    phrasebook.add(value, || plain(translator.value(value)))
                }
                _ => {}
            }
        }
        record.own_columns().for_each(|(header, _)| phrasebook.add(header, || plain(translator.value(header))));
    }
    for unit in
        records.iter().flat_map(|record| PLACE_KEYS.map(|key| record.get(key))).flatten().flat_map(places::units)
    {
        phrasebook.add(unit, || plain(Some(unit_name(unit))));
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

/// Without its first word, if that is a proper name.
fn without_owner(english: &str) -> &str {
    english.split_once(' ').filter(|(first, _)| first.starts_with(char::is_uppercase)).map_or(english, |(_, rest)| rest)
}

/// A people, and a county that has only its people's name, are spelt without 族.
fn unit_name(unit: &str) -> String {
    sound::place(unit.trim_end_matches('族'))
}

/// `Danzhai, Guizhou`. The name of a body is no place, though it may start with one.
fn place(text: &str, may_lack_ranks: bool) -> Option<String> {
    let address = |address: &str| {
        let mut names: Vec<String> = places::units(address).into_iter().map(unit_name).collect();
        if address.ends_with(VILLAGE_RANKS) {
            // 寨 is in many a town's name, so only 乡 and 镇 part an address.
            let below_county = address.rsplit(['省', '市', '县', '区', '旗', '州']).next()?;
            for unit in below_county.split_inclusive(['乡', '镇']) {
                let (name, rank) = unit.split_at(unit.char_indices().last()?.0);
                names.push(format!("{} {}", sound::word(name), MUSEUM_WORDS.get(rank)?));
            }
        } else if !RANKS.iter().any(|rank| address.ends_with(rank)) {
            let (province, english) = places::provinces().find(|(name, _)| address.starts_with(name))?;
            let rest = address[province.len()..].trim_start_matches(['省', '市']);
            if rest.chars().count() > if may_lack_ranks { 3 } else { 0 } {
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

    /// The longest word that `text` ends with, and what stands before it. One character is too often part of an unknown
    /// word, unless it names a material, a pattern or a style.
    fn last_word<'t>(&self, text: &'t str) -> Option<(&'t str, String)> {
        let starts: Vec<usize> = text.char_indices().rev().map(|(at, _)| at).take(LONGEST_WORD).collect();
        starts.into_iter().rev().find_map(|start| {
            let (before, word) = text.split_at(start);
            let is_word = word.chars().count() > 1 || BOUND_WORDS.contains_key(word);
            Some((before, self.word(word).filter(|_| is_word)?))
        })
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
        // The items of a plain list don't qualify each other, so those that are not known can stay Chinese.
        let items =
            || Some(text.split('、').map(|item| part(item).unwrap_or(item.into())).collect::<Vec<_>>().join(", "));
        let english = self
            .word(text)
            .or_else(parts)
            .or_else(|| items().filter(|_| text.split('、').any(|item| part(item).is_some())));
        english.map(|english| sound::capitalised(&english))
    }

    /// A Chinese name ends with what the thing is, so any end of it is true of the thing. The English is as much of
    /// the end as is known, with the whole Chinese beside it if something is left.
    fn name(&self, name: &str, category: Option<&str>) -> Option<String> {
        let (mut rest, mut words) = (name, Vec::new());
        while let Some((before, word)) = self.last_word(rest) {
            words.insert(0, word);
            rest = before;
            if words.len() == MOST_WORDS {
                break;
            }
        }
        // 纹 and 式 say nothing without what stands before them, and 银 may be the end of 镀银 or 仿银.
        let bound =
            words.iter().take_while(|word| !rest.is_empty() && BOUND_WORDS.values().any(|bound| bound == word)).count();
        let known = Some(words[bound..].join(" ")).filter(|known| !known.is_empty());
        let english = known.or_else(|| self.value(category?))?;
        Some(if rest.is_empty() { english } else { format!("{english} ({name})") })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_known_is_translated() {
        let translator = Translator { dress: HashMap::new(), people: HashSet::from(["林秀芳"]) };
        for (chinese, english) in [
            ("皮革、银", Some("Leather, silver")),
            ("第十二展厅", Some("Room 12")),
            ("高21厘米，重300克", Some("Height 21 cm, weight 300 g")),
            ("1930年代", Some("1930s")),
            ("林秀芳", Some("Lin Xiufang")),
            ("皮革、饕餮饕", Some("Leather, 饕餮饕")),
            ("皮革，存疑", None),
            ("不是皮革", None),
            ("高21厘米左右", None),
        ] {
            assert_eq!(translator.value(chinese).as_deref(), english, "{chinese}");
        }
        for (chinese, category, english) in [
            ("银手镯", None, Some("silver bracelet")),
            ("仿银手镯", None, Some("bracelet (仿银手镯)")),
            ("岗党式蜡染", None, Some("batik (岗党式蜡染)")),
            ("《蜡染》", Some("工具"), Some("Tools (《蜡染》)")),
            ("饕餮饕制作技艺", None, None),
        ] {
            assert_eq!(translator.name(chinese, category).as_deref(), english, "{chinese}");
        }
    }

    #[test]
    fn a_place_runs_from_small_to_large_and_a_body_is_none() {
        assert_eq!(place("贵州省丹寨县扬武镇、西藏", false).as_deref(), Some("Yangwu Town, Danzhai, Guizhou; Tibet"));
        assert_eq!(place("大寨镇岩寨村", true).as_deref(), Some("Yanzhai Village, Dazhai Town"));
        assert_eq!(place("江苏苏州", true).as_deref(), Some("Suzhou, Jiangsu"));
        assert_eq!([place("北京市珐琅厂", false), place("上海淮剧团", false)], [None, None]);
    }
}
