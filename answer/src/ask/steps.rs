//! From the records that a question names to those that it is about.

use std::collections::HashSet;

use docent_catalogue::catalogue::Catalogue;
use docent_shared::record::{Kind, Record};

use super::filter::Filter;
use super::plan::Step;
use super::query::{Named, Query};
use crate::phrases::has;

/// Words that leave out what is named.
pub const OTHERS: &str =
    "还有|还在|还保护|还管|还负责|还申报|别的|其他|其它|其余|别处|另|除了|之外|以外|other|others|else|besides";

pub fn projects_of<'a>(catalogue: &'a Catalogue, records: &[&'a Record]) -> Vec<&'a Record> {
    let mut projects: Vec<&Record> = Vec::new();
    for record in records {
        let project =
            if record.is(Kind::Project) { Some(*record) } else { record.project().and_then(|id| catalogue.get(&id)) };
        projects.extend(project.filter(|project| projects.iter().all(|seen| seen.id != project.id)));
    }
    projects
}

pub fn inheritors_of<'a>(catalogue: &'a Catalogue, projects: &[&Record]) -> Vec<&'a Record> {
    projects.iter().flat_map(|project| catalogue.inheritors_of(&project.id)).collect()
}

/// The projects that share a field with any of `projects`, these included.
pub fn sharing<'a>(catalogue: &'a Catalogue, projects: &[&Record], key: &str) -> Vec<&'a Record> {
    let values: HashSet<&str> = projects.iter().filter_map(|project| project.get(key)).collect();
    // A county's project is also of its city.
    let shares =
        |own: &str| values.contains(own) || (key == "applicant" && values.iter().any(|place| own.starts_with(place)));
    let is_own = |other: &Record| projects.iter().any(|own| own.id == other.id);
    catalogue.of_kind(Kind::Project).filter(|other| other.get(key).is_some_and(shares) || is_own(other)).collect()
}

/// Whether a condition is meant to pick among `records`. A denial always is, though it may leave none.
fn picks(filter: &Filter, records: &[&Record]) -> bool {
    matches!(filter, Filter::Not(_)) || records.iter().any(|record| filter.admits(record))
}

/// The records that `step` leads to from `named`, and the conditions of the question that they meet.
/// With nothing named, it leads to all inheritors or all projects.
pub fn take<'a, 'q>(
    catalogue: &'a Catalogue,
    query: &'q Query<'a>,
    step: Step,
    named: &[&'a Record],
) -> (Vec<&'a Record>, Vec<&'q Filter>) {
    let projects = projects_of(catalogue, named);
    let apart = |records: Vec<&'a Record>, from: &[&Record]| -> Vec<&'a Record> {
        records.into_iter().filter(|record| from.iter().all(|own| own.id != record.id)).collect()
    };
    // In "除了江苏，苏绣还有哪里申报", the place is what is left out.
    let has_exception = query.filters.iter().any(|filter| matches!(filter, Filter::Not(_)));
    let others = |all: Vec<&'a Record>| match has(&query.rest, OTHERS) && all.len() > projects.len() && !has_exception
        || step != Step::Places && !has(&query.rest, "共|all|total")
    {
        true => apart(all, &projects),
        false => all,
    };
    // A place that only says which namesake or which of a project's rows is meant has done its work.
    let is_spent = |filter: &&Filter| match filter {
        Filter::Place(place) | Filter::Home(place) => {
            let leads =
                query.people.first().is_some_and(|person| query.text.find(place) < query.text.find(&person.name));
            let own = if leads || projects.is_empty() { named } else { &projects };
            !own.is_empty()
                && own.iter().all(|record| filter.hints_at(record))
                && (step != Step::Places
                    || has(&query.text, &format!("{place}的"))
                    || leads
                    || !has(&query.rest, OTHERS))
        }
        Filter::Not(_) => false,
        _ => matches!(step, Step::Own | Step::Project) && named.len() < 2,
    };
    let mut filters: Vec<&Filter> = query.filters.iter().filter(|filter| !is_spent(filter)).collect();
    // "他那门手艺在浙江由谁保护".
    let is_elsewhere = !query.people.is_empty()
        && !query.plan.wants_prose()
        && filters.iter().any(|filter| matches!(filter, Filter::Place(_)));
    let reached = if is_elsewhere { sharing(catalogue, &projects, "project_number") } else { projects.clone() };
    let mut records = match step {
        Step::Own | Step::Search | Step::Relative => named.to_vec(),
        Step::Inheritors if named.is_empty() => catalogue.of_kind(Kind::Inheritor).collect(),
        Step::Inheritors if named[0].is(Kind::Inheritor) && query.people.is_empty() => named.to_vec(),
        Step::Inheritors | Step::Team => inheritors_of(catalogue, &reached),
        Step::Projects if named.is_empty() => catalogue.of_kind(Kind::Project).collect(),
        Step::Project | Step::Projects => reached,
        Step::Fellows => {
            // In "除了他，京剧还有谁", the project is meant wherever it is kept.
            let after = |work: &&Named| {
                query.people.first().is_some_and(|person| query.text.find(&person.name) < query.text.find(&work.name))
            };
            let own = query
                .works
                .first()
                .filter(after)
                .filter(|_| has(&query.rest, "除|之后|以外"))
                .map_or(&reached, |work| &work.records);
            let near = apart(inheritors_of(catalogue, own), named);
            if near.iter().any(|fellow| filters.iter().all(|filter| filter.admits(fellow))) {
                near
            } else {
                apart(inheritors_of(catalogue, &sharing(catalogue, &projects, "project_number")), named)
            }
        }
        // The places that keep 安宫牛黄丸 are not all that share its number.
        Step::Places if query.people.is_empty() && projects.len() > 1 && !has(&query.rest, OTHERS) => projects.clone(),
        Step::Places => others(sharing(catalogue, &projects, "project_number")),
        Step::Body => others(sharing(catalogue, &projects, "protection_unit")),
        Step::Area => others(sharing(catalogue, &projects, "applicant")),
    };
    // In "甲和乙都是苗族吗" and "它在江苏怎么流传", a condition is what is asked and picks nothing.
    if matches!(step, Step::Own | Step::Search | Step::Relative | Step::Project) {
        let asked = |filter: &&Filter| query.plan.fields().any(|fact| fact.key == filter.key());
        filters.retain(|filter| !asked(filter) && picks(filter, &records));
        if step == Step::Project && filters.is_empty() {
            records = projects;
        }
    }
    // Likewise in "传承人为香港绣过什么".
    if query.plan.wants_prose() && !named.is_empty() {
        filters.retain(|filter| picks(filter, &records));
    }
    records.retain(|record| filters.iter().all(|filter| filter.admits(record)));
    (records, filters)
}
