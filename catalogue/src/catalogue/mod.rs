//! The summaries of all records, and what is looked up in them.

mod browse;
mod english;
mod lineage;
mod names;
pub mod places;
mod related;

use std::collections::{BTreeSet, HashMap};
use std::sync::OnceLock;

use docent_shared::record::{Kind, Link, Record, RecordId};

pub use self::browse::label_number;
pub use self::lineage::{Lineage, Pupil};
use self::names::Names;
pub use self::names::{Mention, hints, project_aliases, project_core};
use self::places::Places;
pub use self::related::Related;

/// The most records that count as a hall's.
const SMALL: usize = 500;

pub struct Catalogue {
    records: Vec<Record>,
    by_id: HashMap<RecordId, usize>,
    slots: OnceLock<Vec<Option<u32>>>,
    names: OnceLock<Names>,
    english_names: OnceLock<english::EnglishNames>,
    places: OnceLock<Places>,
    ethnic_groups: OnceLock<Vec<String>>,
    has_levels: OnceLock<bool>,
    bodies: OnceLock<HashMap<String, Vec<usize>>>,
    /// For each record, those that name it as their project, teacher or maker.
    referrers: OnceLock<HashMap<RecordId, Vec<usize>>>,
    searchable: OnceLock<Vec<browse::Searchable>>,
    spellings: OnceLock<Vec<browse::Searchable>>,
}

impl Catalogue {
    pub fn new(records: Vec<Record>) -> Self {
        let by_id = records.iter().enumerate().map(|(index, record)| (record.id.clone(), index)).collect();
        Self {
            records,
            by_id,
            slots: OnceLock::new(),
            names: OnceLock::new(),
            english_names: OnceLock::new(),
            places: OnceLock::new(),
            ethnic_groups: OnceLock::new(),
            has_levels: OnceLock::new(),
            bodies: OnceLock::new(),
            referrers: OnceLock::new(),
            searchable: OnceLock::new(),
            spellings: OnceLock::new(),
        }
    }

    /// In the curator's order.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(move |record| record.is(kind))
    }

    pub fn get(&self, id: &RecordId) -> Option<&Record> {
        self.by_id.get(id).map(|&index| &self.records[index])
    }

    /// The record that the indexes know by this number.
    pub fn in_slot(&self, slot: usize) -> Option<&Record> {
        let position = self.slots.get_or_init(|| crate::indexes::slots::of(&self.records)).get(slot).copied()??;
        self.records.get(position as usize)
    }

    /// The projects with a project's number, in other places.
    pub fn kindred(&self, project: &Record) -> Vec<&Record> {
        fn mark(record: &Record) -> &str {
            record.get("project_number").unwrap_or(record.name())
        }
        let own = mark(project);
        self.of_kind(Kind::Project).filter(|other| other.id != project.id && mark(other) == own).collect()
    }

    pub fn inheritors_of(&self, project: &RecordId) -> Vec<&Record> {
        if project.kind() == Some(Kind::Project) { self.referring_to(project, Kind::Inheritor) } else { Vec::new() }
    }

    /// The records of one kind that have this one as their project, teacher or maker.
    pub fn referring_to(&self, id: &RecordId, kind: Kind) -> Vec<&Record> {
        let referrers = self.referrers.get_or_init(|| {
            let mut referrers: HashMap<RecordId, Vec<usize>> = HashMap::new();
            for (index, record) in self.records.iter().enumerate() {
                let link = if record.is(Kind::Object) { Link::Maker } else { Link::Teacher };
                for target in record.linked(link).chain(record.project()) {
                    referrers.entry(target).or_default().push(index);
                }
            }
            referrers
        });
        let all = referrers.get(id).into_iter().flatten().map(|&index| &self.records[index]);
        all.filter(|record| record.is(kind)).collect()
    }

    /// It is a hall's, whose own texts are few enough to be looked through for any question.
    pub fn is_small(&self) -> bool {
        self.records.len() <= SMALL
    }

    pub fn has_levels(&self) -> bool {
        *self.has_levels.get_or_init(|| self.records.iter().any(|record| record.get("level").is_some()))
    }

    /// Longest first.
    pub fn ethnic_groups(&self) -> &[String] {
        self.ethnic_groups.get_or_init(|| {
            let groups =
                self.records.iter().filter_map(|record| record.get("ethnicity")).filter(|group| group.ends_with('族'));
            let mut groups: Vec<String> = groups.collect::<BTreeSet<_>>().into_iter().map(str::to_owned).collect();
            groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
            groups
        })
    }
}
