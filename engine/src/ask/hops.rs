//! Steps from the people that a question names to the records that it is really about.

use docent_shared::answer::Citation;
use docent_shared::record::{Kind, Record};
use docent_shared::site::SiteError;

use super::facts::{self, OTHER_PEOPLE};
use super::filter::Filter;
use super::phrases::{has, without};
use super::query::{Named, Query};
use super::topics::{PUPILS, TEACHER};
use crate::catalogue::Catalogue;
use crate::site::Site;
use crate::text::sentences;

const OTHER_PLACES: &str = "还有哪些地|还有哪些城|还有哪些县|还有哪个县|还有哪个地|还有哪儿|还有哪里|还有什么地方|别的地方|其他地方|其他地区|别处|other places|where else";
/// How a question names a relative, and how a biography does.
const RELATIVES: [(&str, &str); 5] = [
    ("师父|师傅|老师|teacher", TEACHER.told),
    ("徒弟|弟子|学生|pupil", PUPILS.told),
    ("父亲|爸|father", "父"),
    ("母亲|妈|mother", "母"),
    ("儿子|女儿|son|daughter", "子|女儿"),
];

/// From people to their projects, as in "甲和乙的项目哪个先入选", or from a person to the other places
/// that keep their project.
pub fn to_projects<'a>(catalogue: &'a Catalogue, query: &Query<'a>) -> Option<Query<'a>> {
    let project = |named: &Named| catalogue.get(&named.records[0].project()?);
    let named = |records: Vec<&'a Record>| Some(Named { name: records.first()?.name().to_owned(), records });
    let hopped = |works: Vec<Named<'a>>, filters: Vec<Filter>| {
        let (topic, rest) = (query.question(), query.without_craft(&query.rest));
        Query { people: Vec::new(), works, filters, topic, rest, ..query.clone() }
    };
    if query.people.len() > 1 && query.points_at_craft() {
        let mut projects: Vec<&Record> = query.people.iter().map(project).collect::<Option<_>>()?;
        projects.dedup();
        return Some(hopped(
            projects.into_iter().filter_map(|project| named(vec![project])).collect(),
            query.filters.clone(),
        ));
    }

    let own = project(query.people.first()?)?;
    let others = catalogue.of_kind(Kind::Project).filter(|other| {
        other.id != own.id
            && other.get("project_number").is_some_and(|number| Some(number) == own.get("project_number"))
    });
    // The person's own place is only mentioned to be left out.
    let places: Vec<&Filter> =
        query.filters.iter().filter(|filter| matches!(filter, Filter::Place(_)) && !filter.admits(own)).collect();
    let there: Vec<&Record> = others.filter(|other| places.iter().all(|place| place.admits(other))).collect();
    if has(&query.rest, OTHER_PLACES) {
        return Some(Query { rest: "子项".into(), ..hopped(vec![named(there)?], Vec::new()) });
    }
    (!places.is_empty() && query.points_at_craft()).then(|| Some(hopped(vec![named(there)?], Vec::new())))?
}

pub enum Relative<'a> {
    /// The question is not about a field of someone's teacher, pupil, parent or child.
    NotAsked,
    Unlisted,
    /// The question as one about them, and the sentence that ties them to the person.
    Listed(Box<Query<'a>>, Citation),
}

pub async fn to_relative<'a>(site: &'a Site, query: &Query<'a>) -> Result<Relative<'a>, SiteError> {
    let rest = without(&query.rest, &format!("{OTHER_PEOPLE}|老师|师傅"));
    let relation = RELATIVES.iter().find_map(|&(asked, told)| has(&query.rest, asked).then_some(told));
    // "他老师是谁" is for the biography, and a title after a name is gone by now.
    let (Some(person), Some(told), Some(_)) = (query.people.first(), relation, facts::asked(&rest)) else {
        return Ok(Relative::NotAsked);
    };
    let (catalogue, summary) = (site.catalogue().await?, person.records[0]);
    let biography = site.record(&summary.id).await?.and_then(|record| record.get("biography")).unwrap_or_default();
    for sentence in sentences(biography).into_iter().filter(|sentence| has(sentence, told)) {
        let mentioned = catalogue.mentions(sentence).into_iter().flat_map(|mention| mention.all);
        // A namesake in another craft is someone else.
        let mut colleagues = mentioned.filter(|other| {
            other.is(Kind::Inheritor)
                && other.id != summary.id
                && other.get("project_number") == summary.get("project_number")
        });
        if let Some(other) =
            colleagues.find(|other| query.people.get(1).is_none_or(|named| named.records.contains(other)))
        {
            let people = vec![Named { name: other.name().to_owned(), records: vec![other] }];
            let cue = facts::cue(&rest).unwrap_or_default();
            let citation = Citation { record: summary.id.clone(), quote: sentence.to_owned() };
            return Ok(Relative::Listed(
                Box::new(Query { people, works: Vec::new(), topic: cue.clone(), rest: cue, ..query.clone() }),
                citation,
            ));
        }
    }
    Ok(Relative::Unlisted)
}
