//! The records that the visitor has saved, and how far they are on the tour.

use docent_shared::record::RecordId;
use leptos::prelude::*;

use crate::local::{self, Shelf};
use crate::site::site;

/// Each record's id has the time when it was saved.
const SAVED: Shelf = Shelf("saved");
const TOUR: Shelf = Shelf("tour");

/// The latest first.
#[derive(Clone, Copy)]
pub struct Saved(pub RwSignal<Vec<RecordId>>);

fn stored() -> Vec<RecordId> {
    SAVED.migrate(|array| {
        let ids: Vec<String> = serde_json::from_slice(array).unwrap_or_default();
        let missing = ids.into_iter().rev().zip(0u64..).filter(|(id, _)| SAVED.get(id).is_none());
        missing.map(|(id, place)| (id, place.to_string())).collect()
    });
    let mut saved: Vec<(u64, RecordId)> = Vec::new();
    for (id, time) in SAVED.items() {
        let time = time.parse().unwrap_or(0);
        saved.insert(saved.partition_point(|(other, _)| *other > time), (time, RecordId(id)));
    }
    saved.into_iter().map(|(_, id)| id).collect()
}

impl Saved {
    pub fn remembered() -> Self {
        let saved = RwSignal::new(stored());
        local::watch(move || {
            if local::storage().is_some() && stored() != saved.get_untracked() {
                saved.set(stored());
            }
        });
        Self(saved)
    }

    pub fn toggle(self, id: &RecordId) {
        let time = (!self.0.read_untracked().contains(id)).then(|| local::now().to_string());
        if time.is_none() {
            stored();
            SAVED.drop_version_1();
        }
        SAVED.set(&id.0, time.as_deref());
        self.0.update(|ids| {
            ids.retain(|other| other != id);
            ids.splice(..0, time.map(|_| id.clone()));
        });
    }
}

/// The stop that the visitor opened last, counted from 0. It is kept by its record, so it outlasts a changed tour.
pub fn last_stop() -> Option<usize> {
    site().manifest.hall.stop_of(&RecordId(TOUR.get("stop")?))
}

pub fn reach_stop(record: Option<&RecordId>) {
    TOUR.set("stop", record.map(|record| record.0.as_str()));
}
