//! Gives each inheritor and object its project: by its id, or else by its name or number and its place.

use std::collections::{HashMap, HashSet};

use docent_catalogue::catalogue::places::units;
use docent_catalogue::catalogue::project_aliases;
use docent_shared::record::{Kind, Record, RecordId};

use super::ids;
use super::records::{Listed, Register};
use super::survey::Survey;
use super::vocabulary::{ROWS, letters};
use crate::t;

/// For so many rows without a project, a likely one is sought.
const SUGGESTED: usize = 8;

fn place(record: &Record) -> Option<&str> {
    record.get("applicant").or(record.get("region"))
}

fn province(place: &str) -> Option<&'static str> {
    ROWS.provinces.iter().find(|province| place.starts_with(province))
}

/// The projects that go by one name or number.
#[derive(Default)]
struct Namesakes<'a> {
    all: Vec<&'a Record>,
    /// Those without a place, which fit any.
    anywhere: Vec<&'a Record>,
    by_place: HashMap<String, Vec<&'a Record>>,
    /// By the names of the place's units, since a county may have become a district.
    by_units: HashMap<String, Vec<&'a Record>>,
}

impl<'a> Namesakes<'a> {
    fn add(&mut self, project: &'a Record) {
        if self.all.last().is_some_and(|last| last.id == project.id) {
            return;
        }
        self.all.push(project);
        let Some(place) = place(project) else { return self.anywhere.push(project) };
        self.by_place.entry(letters(place)).or_default().push(project);
        if !units(place).is_empty() {
            self.by_units.entry(units(place).concat()).or_default().push(project);
        }
    }

    /// The one that is in the row's place; or the only one, unless it is in another province.
    fn choose(&self, row: &Record) -> Option<&'a Record> {
        if let [only] = self.all[..] {
            let provinces = [row, only].map(|record| place(record).and_then(province));
            return provinces[0].zip(provinces[1]).is_none_or(|(own, other)| own == other).then_some(only);
        }
        let own = place(row)?;
        let sole = |fitting: Option<&Vec<&'a Record>>| {
            let mut fitting = fitting.into_iter().flatten().chain(&self.anywhere);
            fitting.next().filter(|_| fitting.next().is_none()).copied()
        };
        let by_units = self.by_units.get(&letters(own)).or(self.by_units.get(&units(own).concat()));
        sole(self.by_place.get(&letters(own))).or_else(|| sole(by_units))
    }
}

/// What people shorten a project's name to: 蜡染 for 苗族蜡染技艺. The end of a name says what it is, so 京剧 is not 京剧脸谱.
fn short_names(name: &str) -> Vec<String> {
    let mut short = Vec::new();
    for alias in project_aliases(name).iter().map(|alias| letters(alias)) {
        short.extend(alias.char_indices().rev().skip(1).map(|(at, _)| alias[at..].to_owned()));
    }
    short
}

/// The project whose name shares the most pairs of characters with `name`.
fn likeliest<'a>(name: &str, projects: &'a [Listed]) -> Option<&'a str> {
    let characters: Vec<char> = name.trim_end_matches("技艺").chars().collect();
    let pairs: Vec<String> = characters.windows(2).map(String::from_iter).collect();
    let shared = |other: &str| pairs.iter().filter(|pair| other.contains(*pair)).count();
    let names = projects.iter().map(|project| project.record.name()).filter(|other| shared(other) > 0);
    names.max_by_key(|other| (shared(other), std::cmp::Reverse(other.len())))
}

pub fn join(rows: &mut [Listed], projects: &Register, survey: &mut Survey) {
    let mut by_mark: HashMap<String, Namesakes> = HashMap::new();
    let mut by_short_name: HashMap<String, Namesakes> = HashMap::new();
    for Listed { record, .. } in projects.listed.iter().filter(|_| !rows.is_empty()) {
        for mark in ["name", "project_number"].into_iter().filter_map(|key| record.get(key)) {
            by_mark.entry(letters(mark)).or_default().add(record);
        }
    }
    let is_unlisted =
        |row: &Listed| row.record.get("project_name").is_some_and(|name| !by_mark.contains_key(&letters(name)));
    let unlisted: HashSet<String> = rows
        .iter()
        .filter(|row| is_unlisted(row))
        .filter_map(|row| row.record.get("project_name"))
        .map(letters)
        .collect();
    for Listed { record, .. } in projects.listed.iter().filter(|_| !unlisted.is_empty()) {
        for name in short_names(record.name()).into_iter().filter(|name| unlisted.contains(name)) {
            by_short_name.entry(name).or_default().add(record);
        }
    }
    let known: HashSet<&RecordId> = projects.listed.iter().map(|project| &project.record.id).collect();

    let mut lost = 0;
    for listed in rows {
        let given = listed.record.fields.remove("project_id");
        let row = &listed.record;
        let name = row.get("project_name");
        let is_held_back =
            given.as_deref().into_iter().chain(name).any(|mark| projects.withheld.names.contains(&letters(mark)));
        // Several projects share a number, so it counts only where no name is given.
        let mark = name.or(row.get("project_number")).map(letters).unwrap_or_default();
        let namesakes = by_mark.get(&mark).or(by_short_name.get(&mark).filter(|_| !is_held_back));
        let by_id = given.as_deref().map(|id| ids::given(Kind::Project, id)).filter(|id| known.contains(id));
        if let Some(project) = by_id.or_else(|| Some(namesakes?.choose(row)?.id.clone())) {
            listed.record.fields.insert("project_id".into(), project.own().into());
        } else if !is_held_back && (given.is_some() || (name.is_some() && !projects.listed.is_empty())) {
            lost += 1;
            let hint = match name
                .filter(|_| lost <= SUGGESTED && !by_mark.contains_key(&mark))
                .and_then(|name| likeliest(name, &projects.listed))
            {
                Some(likely) => t!("，是不是“{likely}”？", "; is it {likely}?"),
                None => String::new(),
            };
            let cause = t!(
                "找不到所属项目，或无法确定是哪一个，记录照常公开但不关联项目；请写上项目表里的名称和申报地区",
                "the project is missing or not certain, so the record is published without it; write the name and the place that the list of projects has"
            );
            let value =
                t!("{}（{}{hint}）", "{} ({}{hint})", row.name(), name.or(given.as_deref()).unwrap_or_default());
            survey
                .warnings
                .push(listed.problem(if name.is_some() { "project_name" } else { "project_id" }, cause).with(value));
        }
    }
}
