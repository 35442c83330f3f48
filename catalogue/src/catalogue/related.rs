//! The records that a record's page leads on to.

use docent_shared::record::{Kind, Link, Record};

use super::Catalogue;

/// So many of a person's fellows, or of a project's kindred, are shown.
const FELLOWS: usize = 8;
const TEACHERS: &str = "师傅";
const PUPILS: &str = "徒弟";

pub struct Related<'a> {
    pub chinese: &'static str,
    pub english: &'static str,
    /// They are teachers or pupils, whom a picture of the lineage shows too.
    pub is_lineage: bool,
    pub records: Vec<&'a Record>,
}

impl Catalogue {
    /// The groups that have any records, each with its heading.
    pub fn related(&self, record: &Record) -> Vec<Related<'_>> {
        let linked = |link: Link| record.linked(link).filter_map(|id| self.get(&id)).collect::<Vec<_>>();
        let project = Vec::from_iter(record.project().and_then(|project| self.get(&project)));
        let people = self.referring_to(&record.id, Kind::Inheritor);
        let objects = self.referring_to(&record.id, Kind::Object);
        let groups = match record.id.kind() {
            Some(Kind::Inheritor) => {
                let teachers = linked(Link::Teacher);
                let mut fellows = project.first().map(|project| self.inheritors_of(&project.id)).unwrap_or_default();
                fellows.retain(|other| {
                    other.id != record.id && teachers.iter().chain(&people).all(|shown| shown.id != other.id)
                });
                fellows.truncate(FELLOWS);
                vec![
                    ("传承的项目", "The craft", project),
                    ("展出的作品", "Works on show", objects),
                    (TEACHERS, "Teachers", teachers),
                    (PUPILS, "Pupils", people),
                    ("同一项目的传承人", "Its other inheritors", fellows),
                ]
            }
            Some(Kind::Object) => vec![("制作者", "Made by", linked(Link::Maker)), ("所属项目", "The craft", project)],
            Some(Kind::Project) => {
                let kindred = self.kindred(record).into_iter().take(FELLOWS).collect();
                vec![
                    ("代表性传承人", "Its inheritors", people),
                    ("展品", "On show", objects),
                    ("相关项目", "Related projects", kindred),
                ]
            }
            _ => Vec::new(),
        };
        let shown = groups.into_iter().filter(|(.., records)| !records.is_empty());
        shown
            .map(|(chinese, english, records)| Related {
                chinese,
                english,
                is_lineage: [TEACHERS, PUPILS].contains(&chinese),
                records,
            })
            .collect()
    }
}
