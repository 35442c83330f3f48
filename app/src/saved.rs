//! The records that the visitor has saved, kept on the device.

use docent_shared::record::RecordId;
use leptos::prelude::*;

use crate::language::storage;
use crate::site::base;

/// The latest first.
#[derive(Clone, Copy)]
pub struct Saved(pub RwSignal<Vec<RecordId>>);

/// In local storage, where it holds a JSON array of ids.
fn key() -> String {
    format!("docent-saved-1 {}", base())
}

fn stored() -> Option<Vec<RecordId>> {
    serde_json::from_slice(storage()?.get_item(&key()).ok()??.as_bytes()).ok()
}

impl Saved {
    pub fn remembered() -> Self {
        Self(RwSignal::new(stored().unwrap_or_default()))
    }

    pub fn toggle(self, id: &RecordId) {
        let was_saved = self.0.read_untracked().contains(id);
        // Another tab may have saved more.
        let mut ids = stored().unwrap_or_else(|| self.0.get_untracked());
        ids.retain(|other| other != id);
        ids.splice(..0, (!was_saved).then(|| id.clone()));
        if let Some(storage) = storage() {
            let _ = storage.set_item(&key(), &serde_json::to_string(&ids).unwrap_or_default());
        }
        self.0.set(ids);
    }
}
