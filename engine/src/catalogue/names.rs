//! Finds the records that a text names.

use std::collections::HashMap;

use docent_shared::record::{Kind, Record};

use super::Catalogue;
use crate::text::{fold, fold_words};

/// People leave these off the end of a project's listed name.
const SUFFIXES: [&str; 12] = [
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
];

/// Each way of naming a record, and the records that go by it.
pub struct Names(HashMap<String, Vec<usize>>);

/// A name in a text.
#[derive(Clone)]
pub struct Mention<'a> {
    /// Folded.
    pub name: &'a str,
    /// Those that the rest of the text also points to, if there are any; otherwise all of that name.
    pub records: Vec<&'a Record>,
}

/// The folded names of a project: `灯舞（青田鱼灯舞）` also goes by either half.
pub fn project_aliases(name: &str) -> Vec<String> {
    let name = fold(name);
    let mut aliases = vec![name.clone()];
    for part in name.split(['(', ')', '、']).filter(|part| !part.is_empty()) {
        aliases.push(part.to_owned());
        aliases.extend(SUFFIXES.iter().find_map(|suffix| part.strip_suffix(suffix)).map(str::to_owned));
    }
    aliases
}

fn aliases(record: &Record) -> Vec<String> {
    let mut aliases = if record.is(Kind::Project) { project_aliases(record.name()) } else { vec![fold(record.name())] };
    aliases.extend(record.english("name").map(fold_words));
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
        Self(names)
    }
}

impl Catalogue {
    /// The names in `text`, longest first. A name inside a longer one doesn't count.
    pub fn mentions(&self, text: &str) -> Vec<Mention<'_>> {
        let names = self.names.get_or_init(|| Names::of(&self.records));
        let whole = fold_words(text);
        let mut found: Vec<(&String, &Vec<usize>)> = names.0.iter().filter(|(name, _)| holds(&whole, name)).collect();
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
fn hints(record: &Record, text: &str) -> usize {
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
