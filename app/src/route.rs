//! Routes live in the address's hash, so that any static host serves every one of them.

use docent_shared::record::RecordId;
use js_sys::{decode_uri_component, encode_uri_component};
use leptos::prelude::window;

#[derive(Clone, PartialEq)]
pub enum Route {
    Home,
    Scan,
    Table,
    Browse,
    Saved,
    Costume,
    Record(RecordId),
    Report(RecordId),
    Ask,
}

impl Route {
    pub fn current() -> Self {
        let hash = window().location().hash().unwrap_or_default();
        let path = hash.trim_start_matches(['#', '/']);
        let decoded = |id: &str| RecordId(decode_uri_component(id).map_or(id.to_owned(), String::from));
        match path.split_once('/').unwrap_or((path, "")) {
            ("scan", _) => Self::Scan,
            ("table", _) => Self::Table,
            ("browse", _) => Self::Browse,
            ("saved", _) => Self::Saved,
            ("costume", _) => Self::Costume,
            ("ask", _) => Self::Ask,
            ("record", id) => Self::Record(decoded(id)),
            ("report", id) => Self::Report(decoded(id)),
            _ => Self::Home,
        }
    }

    pub fn href(&self) -> String {
        let encoded = |id: &RecordId| String::from(encode_uri_component(&id.0)).replace("%3A", ":");
        match self {
            Self::Home => "#/".into(),
            Self::Scan => "#/scan".into(),
            Self::Table => "#/table".into(),
            Self::Browse => "#/browse".into(),
            Self::Saved => "#/saved".into(),
            Self::Costume => "#/costume".into(),
            Self::Ask => "#/ask".into(),
            Self::Record(id) => format!("#/record/{}", encoded(id)),
            Self::Report(id) => format!("#/report/{}", encoded(id)),
        }
    }

    pub fn go(&self) {
        let _ = window().location().set_hash(&self.href());
    }
}
