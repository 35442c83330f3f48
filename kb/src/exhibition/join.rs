//! Gives each inheritor their project: by its id, or else by its name or number and its place.

use std::collections::{HashMap, HashSet};

use docent_engine::catalogue::places::units;
use docent_engine::text::fold;
use docent_shared::record::{Kind, Record, RecordId};

use super::records::Listed;
use super::{Findings, ids};

/// So many of those without a project are named.
const NAMED: usize = 8;

fn letters(text: &str) -> String {
    fold(text).replace(|c: char| !c.is_alphanumeric(), "")
}

fn place(record: &Record) -> Option<&str> {
    record.get("applicant").or(record.get("region"))
}

/// The one of `projects` that is in the person's place; or the only one, unless it is in another province.
fn choose<'a>(person: &Record, projects: &[&'a Record]) -> Option<&'a Record> {
    let only = |fits: &dyn Fn(&str, &str) -> bool| {
        let mut fitting = projects
            .iter()
            .filter(|project| place(person).zip(place(project)).is_none_or(|(own, other)| fits(own, other)));
        fitting.next().filter(|_| fitting.next().is_none()).copied()
    };
    let same_units = |own: &str, other: &str| {
        letters(own) == units(other).concat() || (!units(own).is_empty() && units(own) == units(other))
    };
    let same_province = |own: &str, other: &str| units(other).first().is_some_and(|province| own.starts_with(province));
    only(&|own, other| letters(own) == letters(other))
        .or_else(|| only(&same_units))
        .or_else(|| only(&same_province).filter(|_| projects.len() == 1))
}

/// `unpublished` are the ids and names of projects that are kept back, and so not missed.
pub fn join(inheritors: &mut [Listed], projects: &[Listed], unpublished: &HashSet<String>, findings: &mut Findings) {
    let mut by_mark: HashMap<String, Vec<&Record>> = HashMap::new();
    for Listed { record, .. } in projects {
        for mark in ["name", "project_number"].into_iter().filter_map(|key| record.get(key)) {
            by_mark.entry(letters(mark)).or_default().push(record);
        }
    }
    let known: HashSet<&RecordId> = projects.iter().map(|project| &project.record.id).collect();
    let mut lost = Vec::new();
    for listed in inheritors.iter_mut() {
        let person = &mut listed.record;
        let given = person.fields.remove("project_id");
        let is_kept_back =
            given.as_deref().into_iter().chain(person.get("project_name")).any(|mark| unpublished.contains(mark));
        let by = |key: &str| Some(choose(person, by_mark.get(&letters(person.get(key)?))?)?.id.clone());
        let by_id = given.as_deref().map(|id| ids::given(Kind::Project, id)).filter(|id| known.contains(id));
        // Several projects share a number, so it counts only where no name is given.
        match by_id.or_else(|| by(if person.get("project_name").is_some() { "project_name" } else { "project_number" }))
        {
            Some(project) => drop(person.fields.insert("project_id".into(), project.own().into())),
            None if is_kept_back => {}
            None if given.is_some() => lost.push((&*listed, "project_id")),
            None => lost.extend(
                (!projects.is_empty() && person.get("project_name").is_some()).then_some((&*listed, "project_name")),
            ),
        }
    }
    let Some(&(first, key)) = lost.first() else { return };
    let name = |(listed, _): &(&Listed, _)| {
        let project = listed.record.get("project_name").map(|name| format!(", {name}")).unwrap_or_default();
        format!("{} ({}{project})", listed.record.name(), listed.place(first))
    };
    let (names, more) = (
        lost.iter().take(NAMED).map(name).collect::<Vec<_>>().join(", "),
        if lost.len() > NAMED { " and others" } else { "" },
    );
    let cause = format!(
        "the project is missing, or is not certain, for {} of the inheritors, who are published without it: {names}{more}",
        lost.len()
    );
    findings.warnings.push(first.problem(key, cause));
}
