//! What a visitor keeps on the device. A phone's camera opens a tab for each code, so every item has a key of its
//! own: two tabs that write at once then lose nothing.

use leptos::prelude::*;

use crate::site::base;

/// `None` where the browser refuses it.
pub fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}

/// Items of one sort, such as `saved`.
#[derive(Clone, Copy)]
pub struct Shelf(pub &'static str);

impl Shelf {
    /// A key has the format's version, and the site's address, since sites under one host share their storage.
    fn key(self, id: &str) -> String {
        format!("docent-{}-2 {id} {}", self.0, base())
    }

    pub fn get(self, id: &str) -> Option<String> {
        storage()?.get_item(&self.key(id)).ok()?
    }

    /// `None` takes it away. Gives whether it worked, which it doesn't where storage is full or refused.
    pub fn set(self, id: &str, value: Option<&str>) -> bool {
        let (Some(storage), key) = (storage(), self.key(id)) else { return false };
        value.map_or_else(|| storage.remove_item(&key), |value| storage.set_item(&key, value)).is_ok()
    }

    /// Each with its id, in no order.
    pub fn items(self) -> Vec<(String, String)> {
        let Some(storage) = storage() else { return Vec::new() };
        let (start, end) = (format!("docent-{}-2 ", self.0), format!(" {}", base()));
        let item = |index: u32| {
            let key = storage.key(index).ok()??;
            Some((key.strip_prefix(&start)?.strip_suffix(&end)?.to_owned(), storage.get_item(&key).ok()??))
        };
        (0..storage.length().unwrap_or(0)).filter_map(item).collect()
    }

    fn version_1_key(self) -> String {
        format!("docent-{}-1 {}", self.0, base())
    }

    /// Version 1 kept all items in one JSON array, of which `missing` gives those that are not here yet. The array stays
    /// until this version's page is stored, since the earlier page may still be opened offline.
    pub fn migrate(self, missing: fn(&[u8]) -> Vec<(String, String)>) {
        let Some(array) = storage().and_then(|storage| storage.get_item(&self.version_1_key()).ok()?) else { return };
        if missing(array.as_bytes()).iter().all(|(id, value)| self.set(id, Some(value)))
            && crate::is_marked("data-stored")
        {
            self.drop_version_1();
        }
    }

    /// Before an item is taken away, which would else come back.
    pub fn drop_version_1(self) {
        storage().inspect(|storage| drop(storage.remove_item(&self.version_1_key())));
    }
}

/// Calls `read` when another tab has changed something, and when this one comes back from being frozen.
pub fn watch(read: impl Fn() + Clone + 'static) {
    for event in ["storage", "pageshow", "visibilitychange"] {
        let read = read.clone();
        window_event_listener_untyped(event, move |_| read());
    }
}

/// In microseconds, of which the last three digits are drawn by lot. It orders items, and tells those of two tabs apart.
pub fn now() -> u64 {
    1000 * js_sys::Date::now() as u64 + (1000.0 * js_sys::Math::random()) as u64
}
