//! Finds the records that a text names.

use std::collections::{BTreeSet, HashMap};

use docent_shared::record::{Kind, Record};

use super::Catalogue;
use crate::text::{fold, fold_words, is_han};
use crate::{glossary, sound};

/// People leave these off the end of a project's listed name.
const SUFFIXES: [&str; 14] = [
    "传统制作技艺",
    "手工制作技艺",
    "传统酿造技艺",
    "制作技艺",
    "织造技艺",
    "烧制技艺",
    "营造技艺",
    "酿造技艺",
    "锻制技艺",
    "染整技艺",
    "印染技艺",
    "技艺",
    "制作工艺",
    "工艺",
];

/// Each way of naming a record, and the records that go by it.
pub struct Names {
    records: HashMap<String, Vec<usize>>,
    /// The Chinese names that have each sound.
    by_sound: HashMap<String, Vec<String>>,
    /// In characters.
    longest: usize,
    /// The projects whose name holds each pair of characters.
    project_pairs: HashMap<[char; 2], BTreeSet<usize>>,
}

/// A name in a text.
#[derive(Clone)]
pub struct Mention<'a> {
    /// Folded.
    pub name: &'a str,
    /// Those that the rest of the text also points to, if there are any; otherwise all of that name.
    pub records: Vec<&'a Record>,
    pub all: Vec<&'a Record>,
}

/// The folded names of a project: `灯舞（青田鱼灯舞）` also goes by either half.
pub fn project_aliases(name: &str) -> Vec<String> {
    let name = fold(name);
    let mut aliases = vec![name.clone()];
    for part in name.split(['(', ')', '、']).filter(|part| !part.is_empty()) {
        aliases.push(part.to_owned());
        aliases.extend(Some(project_core(part)).filter(|core| *core != part).map(str::to_owned));
    }
    aliases
}

/// A folded name without the words that many projects end in, such as 制作技艺.
pub fn project_core(name: &str) -> &str {
    SUFFIXES.iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name)
}

fn aliases(record: &Record) -> Vec<String> {
    let mut aliases = if record.is(Kind::Project) { project_aliases(record.name()) } else { vec![fold(record.name())] };
    aliases.extend(record.english("name").map(fold_words));
    // As English readers are told them.
    let spelt = if record.is(Kind::Inheritor) { sound::person(record.name()) } else { sound::word(record.name()) };
    aliases
        .extend((record.is(Kind::Inheritor) && spelt.contains(' ') || spelt.len() > 4).then(|| spelt.to_lowercase()));
    // Not every name of three characters has a surname.
    aliases.extend((record.is(Kind::Inheritor) && spelt.len() > 8).then(|| spelt.to_lowercase().replace(' ', "")));
    aliases.retain(|alias| alias.chars().count() >= 2);
    aliases.sort();
    aliases.dedup();
    aliases
}

impl Names {
    fn of(records: &[Record]) -> Self {
        let mut names: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, record) in records.iter().enumerate() {
            aliases(record).into_iter().for_each(|alias| names.entry(alias).or_default().push(index));
        }
        let mut by_sound: HashMap<String, Vec<String>> = HashMap::new();
        for name in names.keys().filter(|name| name.chars().all(is_han)) {
            by_sound.entry(sound::sound(&name.chars().collect::<Vec<_>>())).or_default().push(name.clone());
        }
        // A listed name keeps its meaning, whatever the glossary would add to it.
        let mut everyday: HashMap<String, BTreeSet<usize>> = HashMap::new();
        for entry in glossary::entries() {
            let holders = names.get(&fold(entry.name)).into_iter().flatten();
            let projects: Vec<usize> = holders.copied().filter(|&index| records[index].is(Kind::Project)).collect();
            for alias in entry.aliases().filter(|_| !projects.is_empty()) {
                everyday.entry(fold_words(alias)).or_default().extend(&projects);
            }
        }
        for (alias, projects) in everyday {
            names.entry(alias).or_insert_with(|| projects.into_iter().collect());
        }
        let mut project_pairs: HashMap<[char; 2], BTreeSet<usize>> = HashMap::new();
        for (index, project) in records.iter().enumerate().filter(|(_, record)| record.is(Kind::Project)) {
            for pair in project.name().chars().zip(project.name().chars().skip(1)) {
                project_pairs.entry(pair.into()).or_default().insert(index);
            }
        }
        Self {
            longest: names.keys().map(|name| name.chars().count()).max().unwrap_or(0),
            records: names,
            by_sound,
            project_pairs,
        }
    }
}

impl Catalogue {
    fn names(&self) -> &Names {
        self.names.get_or_init(|| Names::of(&self.records))
    }

    /// A folded text, with each name that has wrong characters of the right sound put right. It takes
    /// three characters to tell a name from a word by sound, and one of every three has to be right.
    pub fn respelled(&self, text: &str) -> String {
        let (names, mut characters): (_, Vec<char>) = (self.names(), text.chars().collect());
        let mut settled = vec![false; characters.len()];
        for length in (3..=characters.len().min(16)).rev() {
            for start in 0..=characters.len() - length {
                let (span, typed) = (start..start + length, &characters[start..start + length]);
                let Some(alike) =
                    names.by_sound.get(&sound::sound(typed)).filter(|_| !settled[span.clone()].contains(&true))
                else {
                    continue;
                };
                let right = |name: &&String| name.chars().zip(typed).filter(|(a, b)| a == *b).count();
                let loses_grammar = |name: &String| {
                    name.chars().zip(typed).any(|(own, &typed)| own != typed && "第几的了哪".contains(typed))
                };
                if let Some(name) = alike
                    .iter()
                    .max_by_key(|name| (right(name), *name))
                    .filter(|name| right(name) * 3 >= length && !loses_grammar(name))
                {
                    characters.splice(span.clone(), name.chars());
                    settled[span].fill(true);
                }
            }
        }
        String::from_iter(characters)
    }

    /// The one name that is `typed` but for a character of the same sound. With a character of another sound it is
    /// as likely a brother's or a sister's.
    pub fn name_like(&self, typed: &str) -> Option<&str> {
        let one_off = |name: &&String| name.chars().zip(typed.chars()).filter(|(a, b)| a != b).count() == 1;
        let alike = self.names().by_sound.get(&sound::sound(&typed.chars().collect::<Vec<_>>()))?;
        match alike.iter().filter(one_off).collect::<Vec<_>>()[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    pub fn is_person(&self, name: &str) -> bool {
        self.names().records.get(name).into_iter().flatten().any(|&index| self.records[index].is(Kind::Inheritor))
    }

    pub fn is_in_a_project_name(&self, pair: [char; 2]) -> bool {
        self.names().project_pairs.contains_key(&pair)
    }

    /// The projects whose name holds a folded `part`.
    pub fn projects_with(&self, part: &str) -> Vec<&Record> {
        let holders = part
            .chars()
            .zip(part.chars().skip(1))
            .next()
            .and_then(|pair| self.names().project_pairs.get(&<[char; 2]>::from(pair)));
        holders
            .into_iter()
            .flatten()
            .map(|&index| &self.records[index])
            .filter(|project| project.name().contains(part))
            .collect()
    }

    /// The names in `text`, longest first. A name inside a longer one doesn't count.
    pub fn mentions(&self, text: &str) -> Vec<Mention<'_>> {
        let names = self.names();
        let whole = fold_words(text);
        let bounds: Vec<usize> = whole.char_indices().map(|(at, _)| at).chain([whole.len()]).collect();
        let parts = (0..bounds.len())
            .flat_map(|first| bounds[first..].iter().take(names.longest + 1).map(move |&end| (first, end)));
        let mut found: Vec<(&String, &Vec<usize>)> =
            parts.filter_map(|(first, end)| names.records.get_key_value(&whole[bounds[first]..end])).collect();
        found.sort_by_key(|&(name, _)| (std::cmp::Reverse(name.chars().count()), whole.find(name.as_str()), name));

        let mut rest = whole.clone();
        let mut mentions = Vec::new();
        for (name, indices) in found {
            if holds(&rest, name) {
                rest = rest.replace(name, "|");
                let others = whole.replace(name, "|");
                let all = indices.iter().map(|&index| &self.records[index]);
                let best = all.clone().map(|record| hints(record, &others)).max();
                mentions.push(Mention {
                    name,
                    all: all.clone().collect(),
                    records: all.filter(|record| Some(hints(record, &others)) == best).collect(),
                });
            }
        }
        mentions
    }

    /// The projects that a label or plaque names.
    pub fn projects_named(&self, text: &str) -> Vec<&Record> {
        const EACH: usize = 3;
        const TOTAL: usize = 6;
        let mut projects: Vec<&Record> = Vec::new();
        for mention in self.mentions(text) {
            let new =
                mention.records.into_iter().filter(|record| record.is(Kind::Project) && !projects.contains(record));
            projects.extend(new.take(EACH).collect::<Vec<_>>());
        }
        projects.truncate(TOTAL);
        projects
    }
}

/// Whether `name` is in `text`, and not as part of a Latin word.
fn holds(text: &str, name: &str) -> bool {
    let letter = |c: char| c.is_ascii_alphabetic();
    text.match_indices(name).any(|(at, _)| {
        let joined_before = name.starts_with(letter) && text[..at].ends_with(letter);
        let joined_after = name.ends_with(letter) && text[at + name.len()..].starts_with(letter);
        !joined_before && !joined_after
    })
}

/// How many pairs of characters from the record's place and project occur in `text`.
pub fn hints(record: &Record, text: &str) -> usize {
    let details = ["applicant", "region", "project_name"].into_iter().filter_map(|key| record.get(key));
    let count = |detail: &str| {
        let characters: Vec<char> = fold(detail).chars().collect();
        characters.windows(2).filter(|pair| text.contains(&String::from_iter(*pair))).count()
    };
    details.map(count).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plaque_names_projects_by_their_everyday_names() {
        let catalogue = Catalogue::new(crate::fixtures::records());
        let ids =
            |text: &str| catalogue.projects_named(text).iter().map(|record| record.id.0.as_str()).collect::<Vec<_>>();
        assert_eq!(ids("青田魚燈舞与蜡染展"), ["project:3", "project:1"]);
        assert!(ids("顾文川 batiks 禁止吸烟").is_empty());
    }
}
