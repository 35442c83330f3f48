//! Links teachers and makers to their own records, where a cell names a listed person.

use std::collections::HashMap;

use docent_catalogue::text::fold_words;
use docent_shared::record::{Link, Record};

use super::records::{Listed, Register};
use super::vocabulary::{ROWS, consists_of, letters};

/// A longer cell is prose, whose names may stand in any relation.
const MAX_CHARACTERS: usize = 60;

/// One who is held back has neither id, and so is never linked, but is still a namesake.
#[derive(Default)]
struct Person {
    id: Option<String>,
    project_id: Option<String>,
}

struct People {
    by_name: HashMap<String, Vec<Person>>,
}

pub fn link(people: &mut Register, objects: &mut [Listed]) {
    let mut known =
        People { by_name: people.withheld.names.iter().map(|name| (name.clone(), vec![Person::default()])).collect() };
    for Listed { record, .. } in &people.listed {
        let entry = Person { id: Some(record.id.own().into()), project_id: record.get("project_id").map(Into::into) };
        known.by_name.entry(letters(record.name())).or_default().push(entry);
    }
    for (rows, link) in [(&mut people.listed[..], Link::Teacher), (objects, Link::Maker)] {
        for Listed { record, .. } in rows {
            let ids = known.named_by(record, link).join(Link::SEPARATOR);
            record.fields.remove(link.ids_key());
            record.fields.extend((!ids.is_empty()).then(|| (link.ids_key().to_owned(), ids)));
        }
    }
}

impl People {
    fn named_by(&self, record: &Record, link: Link) -> Vec<&str> {
        let cell = record.get(link.key()).filter(|cell| cell.chars().count() <= MAX_CHARACTERS);
        let folded = fold_words(cell.unwrap_or_default());
        let mut ids = Vec::new();
        for part in folded.split(|c: char| "、,;/\n()".contains(c)) {
            for id in
                self.names_in(&letters(part)).into_iter().flatten().filter_map(|name| self.person(&name, record, link))
            {
                ids.extend((!ids.contains(&id)).then_some(id));
            }
        }
        ids
    }

    /// The listed names that make up `text`, with only words such as 母亲 around them. So 王秀 is not in 王秀英.
    fn names_in(&self, text: &str) -> Option<Vec<String>> {
        let is_tie = |text: &str| consists_of(&text.replace(['和', '及', '与'], ""), &[&ROWS.ties]);
        if is_tie(text) {
            return Some(Vec::new());
        }
        let bounds: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
        let spans = bounds
            .iter()
            .filter(|&&start| is_tie(&text[..start]))
            .flat_map(|&start| bounds.iter().rev().filter(move |&&end| end > start).map(move |&end| start..end));
        let span = spans.into_iter().find(|span| self.by_name.contains_key(&text[span.clone()]))?;
        let mut names = self.names_in(&text[span.end..])?;
        names.insert(0, text[span].to_owned());
        Some(names)
    }

    /// The only person of this name or, of namesakes, the only one in the record's project.
    fn person(&self, name: &str, record: &Record, link: Link) -> Option<&str> {
        let is_self = |id: &Option<String>| link == Link::Teacher && id.as_deref() == Some(record.id.own());
        let namesakes = self.by_name.get(name)?;
        let mut fitting = namesakes.iter().filter(|Person { id, project_id: project }| {
            !is_self(id)
                && (namesakes.len() == 1
                    || id.is_none()
                    || (project.is_some() && project.as_deref() == record.get("project_id")))
        });
        let Person { id, .. } = fitting.next().filter(|_| fitting.next().is_none())?;
        id.as_deref().filter(|id| !id.contains(Link::SEPARATOR))
    }
}
