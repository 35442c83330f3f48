//! Answers from the fields that the planner has no output for: an object's, a person's level, teacher and death,
//! pupils and works, what a room or a case holds, and the curator's own columns.

use docent_shared::answer::Citation;
use docent_shared::record::{Kind, Record, caption};

use super::curated::letters;
use super::facts::worded;
use super::phrases::{has, is_mark, length, topical, without};
use super::query::Query;
use super::replies::{Language, Said};
use super::{AskError, Guide, sets};
use crate::catalogue::Catalogue;
use crate::text::fold_words;

/// On each line a field's key, and then the words by which visitors ask for it, between tabs. `pupils` and
/// `exhibits` stand for the records that link to a person.
const WORDS: &str = include_str!("particulars.tsv");
/// A question with more characters of substance than this beside the word is about something else, as 师傅的儿子 is.
const MOST_UNEXPLAINED: usize = 1;
/// So many pupils or objects are named.
const LISTED: usize = 12;

/// The question without what a visitor calls the object in front of them: 这件衣服, "this jacket".
fn without_noun(topic: &str) -> String {
    let Some((before, after)) = topic.split_once('这').or(topic.split_once("this ")) else { return topic.to_owned() };
    let end = after.find(['是', '有', '在', '的', ' ', '?']).unwrap_or(after.len());
    if length(&after[..end]) <= 3 && !has(&after[..end], "多|哪|谁|啥|什么|几") {
        format!("{before} {}", &after[end..])
    } else {
        topic.to_owned()
    }
}

/// The keys whose words are in the question, with nothing much beside them.
fn asked_keys(topic: &str, record: &Record) -> impl Iterator<Item = &'static str> {
    let topic = if record.is(Kind::Object) { without_noun(topic) } else { topic.to_owned() };
    // 是谁的徒弟 asks for the teacher.
    let is_reversed = has(&topic, "谁的|whose");
    WORDS.lines().filter_map(move |line| {
        let (key, words) = line.split_once('\t')?;
        let words = words.replace('\t', "|");
        // 有哪些作品在展出 names what it asks for twice.
        let rest = without(&topic, &format!("{words}{}", if key == "exhibits" { "|作品|works" } else { "" }));
        let is_asked = has(&topic, &words) && length(&topical(&rest.replace(is_mark, " "))) <= MOST_UNEXPLAINED;
        is_asked.then_some(match key {
            "teacher" if is_reversed => "pupils",
            "pupils" if is_reversed => "teacher",
            key => key,
        })
    })
}

/// `heading`, and the names of `records`.
fn listing(heading: &str, records: &[&Record], language: Language) -> Option<Said> {
    let Said { text, citations } = sets::names(records, LISTED, language);
    let text = language.either(format!("{heading}：{text}。"), format!("{heading}: {text}."));
    (!records.is_empty()).then_some(Said { text, citations })
}

/// The pupils or the works of a person, if the question asks for those.
fn linked(catalogue: &Catalogue, query: &Query, person: &Record) -> Option<Said> {
    let (language, name) = (query.language, query.language.name(person));
    asked_keys(&query.topic, person).find_map(|key| {
        let (kind, heading) = match key {
            "pupils" => {
                (Kind::Inheritor, language.either(format!("展览里{name}的徒弟"), format!("Listed pupils of {name}")))
            }
            "exhibits" => {
                (Kind::Object, language.either(format!("{name}展出的作品"), format!("Works on show by {name}")))
            }
            _ => return None,
        };
        listing(&heading, &catalogue.referring_to(&person.id, kind), language)
    })
}

/// The objects of a room, a case or a period, or all of them, if the question asks no more than which or how many.
fn objects(catalogue: &Catalogue, query: &Query) -> Option<Said> {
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

impl Guide<'_> {
    /// If the question names one record and one of those fields.
    pub(super) async fn own_column(&self, query: &Query<'_>) -> Result<Option<Said>, AskError> {
        let catalogue = self.site.catalogue().await?;
        if let Some(said) = objects(catalogue, query) {
            return Ok(Some(said));
        }
        let ([summary], false) = (&query.named()[..], query.is_mistaken) else { return Ok(None) };
        if let Some(said) = linked(catalogue, query, summary).filter(|_| summary.is(Kind::Inheritor)) {
            return Ok(Some(said));
        }
        let Some(record) = self.site.record(&summary.id).await? else { return Ok(None) };
        let is_named =
            |header: &&str| letters(header).chars().count() > 1 && letters(&query.topic).contains(&letters(header));
        let own = record.own_columns().map(|(header, _)| header).filter(is_named).max_by_key(|header| header.len());
        let known = || asked_keys(&query.topic, record).find(|key| record.get(key).is_some());
        let Some(key) = own.or_else(known) else { return Ok(None) };

        let (chinese, english) = caption(key).unwrap_or((key, key));
        let value = query.language.field(record, key).unwrap_or_default();
        let text = match query.language {
            Language::English => format!("{value} ({english} of {}).", query.language.name(record)),
            Language::Chinese if key == "death_date" => {
                format!("{}已于{}去世。", record.name(), worded("birth_date", value, query.language))
            }
            Language::Chinese => format!("{}的{chinese}：{value}", record.name()),
        };
        Ok(Some(Said { text, citations: vec![Citation::new(record.id.clone(), value)] }))
    }
}
