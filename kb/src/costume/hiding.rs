//! Takes out of the graph what the curator hides with `approve.costume.NAME = false`.

use std::collections::HashSet;

use docent_shared::costume::{Fact, names};

use super::Tables;
use crate::exhibition::approvals::Subject;
use crate::exhibition::survey::Survey;

/// An entity takes with it its photographs, and every fact that names it.
pub fn hide(tables: &mut Tables, survey: &Survey) {
    if !survey.settings.approve.has_denials(Subject::Costume) {
        return;
    }
    let mut hidden: HashSet<String> = HashSet::new();
    let mut new_places: Vec<Option<usize>> = Vec::new();
    for entity in std::mem::take(&mut tables.graph.entities) {
        if survey.denies(Subject::Costume, &entity.name) {
            new_places.push(None);
            hidden.insert(entity.name);
        } else {
            new_places.push(Some(tables.graph.entities.len()));
            tables.graph.entities.push(entity);
        }
    }
    for mut photo in std::mem::take(&mut tables.photos) {
        if let Some(place) = new_places[photo.entity] {
            photo.entity = place;
            tables.photos.push(photo);
        }
    }
    let facts = std::mem::take(&mut tables.graph.facts);
    for (fact, stated) in facts.into_iter().zip(std::mem::take(&mut tables.stated)) {
        let is_denied = survey.denies(Subject::Costume, &format!("{}/{}", fact.head, fact.tail));
        if !is_denied && !names_any(&fact, &hidden) {
            tables.graph.facts.push(fact);
            tables.stated.push(stated);
        }
    }
}

fn names_any(fact: &Fact, entities: &HashSet<String>) -> bool {
    let qualifiers = [&fact.dynasty, &fact.rank, &fact.occasion].into_iter().flat_map(|qualifier| names(qualifier));
    qualifiers.chain([fact.head.as_str()]).chain(fact.tail_entity()).any(|name| entities.contains(name))
}
