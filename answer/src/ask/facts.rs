//! Answers that come straight from a record's fields.

use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::sound;
use docent_shared::answer::Citation;
use docent_shared::record::{Kind, Record};

use super::filter::{CATEGORIES, ORDINALS};
use crate::language::{CitedText, Language, glossed};

/// A field, and its sentence in each language, of the `{name}` and the `{value}`.
#[derive(PartialEq)]
pub struct Fact {
    pub key: &'static str,
    pub of: Of,
    chinese: &'static str,
    english: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Of {
    /// A person has their project's, if none of their own.
    Any,
    /// Where a person's record lacks it, their biography is read for it.
    Person,
}

const fn fact(key: &'static str, of: Of, chinese: &'static str, english: &'static str) -> Fact {
    Fact { key, of, chinese, english }
}

/// Words for getting onto the list.
pub const LISTING: &str = "列入|列为|入选|入列|公布|认定|评上|评为|评的|评定|当选|当上|成为|获批|批下来|申遗|收录|收进|上榜|进入|进的|入名录|入的|成了|成的|进了|进名录|进国家|上的|上名录|上国家|listed|inscribed|recognised|recognized";

/// In the order of the planner's outputs.
pub const FACTS: [Fact; 13] = [
    fact("batch", Of::Any, "{name}列入第{value}批名录。", "{name} was listed in batch {value}."),
    fact("project_number", Of::Any, "{name}的项目编号是{value}。", "The project number of {name} is {value}."),
    fact("protection_unit", Of::Any, "{name}的保护单位是{value}。", "{name} is safeguarded by {value}."),
    fact("applicant", Of::Any, "{name}由{value}申报。", "{name} was nominated by {value}."),
    fact("region", Of::Person, "{name}是{value}人。", "{name} is from {value}."),
    fact("birth_date", Of::Person, "{name}生于{value}。", "{name} was born in {value}."),
    fact("gender", Of::Person, "{name}是{value}性。", "{name} is {value}."),
    fact("ethnicity", Of::Person, "{name}是{value}。", "{name}'s ethnic group is {value}."),
    fact("occupation", Of::Person, "{name}的职业是{value}。", "{name}'s occupation is {value}."),
    fact("work_unit", Of::Person, "{name}的工作单位是{value}。", "{name} works at {value}."),
    fact("category", Of::Any, "{name}属于{value}类。", "{name} is listed under {value}."),
    fact("batch_year", Of::Any, "{name}于{value}年列入名录。", "{name} was listed in {value}."),
    fact("project_name", Of::Any, "{name}传承的是{value}。", "{name} carries on {value}."),
];
const LISTED: usize = 8;

pub fn of(key: &str) -> Option<&'static Fact> {
    FACTS.iter().find(|fact| fact.key == key)
}

/// A stored value as a sentence has it.
pub fn worded(key: &str, value: &str, language: Language) -> String {
    match (key, language) {
        ("birth_date", Language::Chinese) => {
            let parts: Option<Vec<u32>> = value.split('-').map(|part| part.parse().ok()).collect();
            parts.map_or(value.to_owned(), |parts| {
                parts.iter().zip(['年', '月', '日']).map(|(part, unit)| format!("{part}{unit}")).collect()
            })
        }
        ("batch", Language::Chinese) => value
            .parse::<usize>()
            .ok()
            .and_then(|batch| ORDINALS.get(batch.checked_sub(1)?).copied())
            .unwrap_or(value)
            .to_owned(),
        (_, Language::Chinese) => value.to_owned(),
        ("gender", _) if matches!(value, "男" | "女") => if value == "男" { "male" } else { "female" }.to_owned(),
        ("ethnicity", _) => docent_catalogue::glossary::word(value)
            .map_or_else(|| sound::word(value.trim_end_matches('族')), str::to_owned),
        ("category", _) => CATEGORIES
            .iter()
            .find(|(stored, ..)| *stored == value)
            .map_or_else(|| glossed(value), |(_, english, _)| (*english).to_owned()),
        ("region" | "applicant", _) => language.place(value),
        _ => glossed(value),
    }
}

/// Records of one name may differ, as a project's do from place to place. Then each value is given.
pub fn state(
    catalogue: &Catalogue,
    fact: &Fact,
    records: &[&Record],
    name: &str,
    language: Language,
) -> Option<CitedText> {
    let mut citations: Vec<Citation> = Vec::new();
    for record in records {
        // A project's own name answers "which project is that".
        let key = if fact.key == "project_name" && record.is(Kind::Project) { "name" } else { fact.key };
        if let Some(value) =
            language.field(record, key).filter(|value| citations.iter().all(|cited| cited.quote != *value))
        {
            citations.push(Citation::new(record.id.clone(), value));
        }
    }
    if fact.key.starts_with("batch") {
        citations.sort_by(|a, b| a.quote.cmp(&b.quote));
    }
    let more = if citations.len() > LISTED { language.either("等", " and others") } else { "" };
    citations.truncate(LISTED);
    let translated = |citation: &Citation| catalogue.get(&catalogue.get(&citation.record)?.project()?)?.english("name");
    let words = citations.iter().map(|citation| match (fact.key, language, translated(citation)) {
        ("project_name", Language::English, Some(name)) => name.to_owned(),
        _ => worded(fact.key, &citation.quote, language),
    });
    let value = match fact.key {
        "batch" => words.collect::<Vec<_>>().join(language.either("批、第", ", ")),
        _ => language.list(words) + more,
    };
    if fact.key == "project_name" && records.first()?.is(Kind::Project) {
        return Some(CitedText {
            text: language.either(format!("是{value}。"), format!("It is {value}.")), citations
        });
    }
    let (before, after) = language.either(fact.chinese, fact.english).split_once("{value}")?;
    let mut text = before.replace("{name}", name) + &value + after;
    // Whoever asks for an age would otherwise work it out from today.
    if let ("birth_date", [person], false) = (fact.key, records, citations.is_empty())
        && let Some(died) = person.get("death_date")
    {
        let date = worded("birth_date", died, language);
        text += &language.either(format!("已于{date}去世。"), format!(" {name} died in {date}."));
        citations.push(Citation::new(person.id.clone(), died));
    }
    (!citations.is_empty()).then_some(CitedText { text, citations })
}
