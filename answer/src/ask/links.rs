//! Lists that the planner has no step for: a person's pupils and works on show, and what a room or a case holds.

use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::text::fold_words;
use docent_shared::record::{Kind, Record};

use super::filter::Filter;
use super::query::Query;
use super::sets;
use super::topics::Topics;
use crate::language::{CitedText, Language};
use crate::phrases::{has, length, topical, without};

/// So many pupils or objects are named.
const LISTED: usize = 12;
/// The least share of a question that its topic must have for such a list to be proposed.
const ASKED: f32 = 0.3;

/// `heading`, and the names of `records`.
fn listing(heading: &str, records: &[&Record], language: Language) -> Option<CitedText> {
    let CitedText { text, citations } = sets::names(records, LISTED, language);
    let text = language.either(format!("{heading}：{text}。"), format!("{heading}: {text}."));
    (!records.is_empty()).then_some(CitedText { text, citations })
}

/// The listed pupils or works of the one person whom the question names, if that is its topic.
fn of_person(catalogue: &Catalogue, topics: &Topics, query: &Query) -> Option<CitedText> {
    let ([person], false) = (&query.named()[..], query.is_mistaken) else { return None };
    let (language, name) = (query.language, query.language.name(person));
    let asked = topics.asked(&query.topic);
    let (kind, heading) = if topics.share_of(&asked, "pupils") >= ASKED {
        (Kind::Inheritor, language.either(format!("展览里{name}的徒弟"), format!("Listed pupils of {name}")))
    } else if topics.share_of(&asked, "works") >= ASKED || has(&query.topic, "展出|展品|on show|on display") {
        (Kind::Object, language.either(format!("{name}展出的作品"), format!("Works on show by {name}")))
    } else {
        return None;
    };
    let is_of_people = kind == Kind::Inheritor && !person.is(Kind::Inheritor);
    let mut linked = catalogue.referring_to(&person.id, kind);
    let conditions: Vec<&Filter> =
        query.filters.iter().filter(|filter| !filter.hints_at(person) || filter.key() == "gender").collect();
    linked.retain(|record| conditions.iter().all(|filter| filter.admits(record)));
    let heading =
        heading + &language.bracketed(&language.list(conditions.iter().map(|filter| filter.describe(language))));
    listing(&heading, &linked, language).filter(|_| !is_of_people)
}

/// The objects of a room, a case or a period, or all of them, if the question asks no more than which or how many.
fn objects(catalogue: &Catalogue, query: &Query) -> Option<CitedText> {
    let mut objects: Vec<&Record> = catalogue.of_kind(Kind::Object).collect();
    let (mut rest, mut conditions) = (query.text.clone(), Vec::new());
    for key in ["room", "case", "period"] {
        // 第三展厅（银） is asked for as 第三展厅.
        let name = |object: &Record| {
            let value = fold_words(object.get(key).unwrap_or_default());
            value.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default().to_owned()
        };
        let names = catalogue.of_kind(Kind::Object).map(name).filter(|name| length(name) > 1 && rest.contains(name));
        if let Some(asked) = names.max_by_key(String::len) {
            objects.retain(|object| name(object).starts_with(&asked));
            rest = rest.replacen(&asked, " ", 1);
            conditions.push(asked);
        }
    }
    let is_of_objects = has(&rest, "展品|藏品") || (!conditions.is_empty() && has(&query.text, "厅|柜"));
    let is_asked =
        has(&rest, "什么|哪些|啥|几|多少") && topical(&without(&rest, "展览|展品|藏品|展出|件|馆")).is_empty();
    let heading = format!("共{}件展品{}", objects.len(), query.language.bracketed(&conditions.join("、")));
    listing(&heading, &objects, query.language)
        .filter(|_| is_of_objects && is_asked && (!conditions.is_empty() || !query.names_something()))
}

pub fn answer(catalogue: &Catalogue, topics: &Topics, query: &Query) -> Option<CitedText> {
    objects(catalogue, query).or_else(|| of_person(catalogue, topics, query))
}
