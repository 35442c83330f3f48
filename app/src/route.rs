//! Routes live in the address's hash, so that any static host serves every one of them.

use docent_shared::record::RecordId;
use js_sys::{decode_uri_component, encode_uri_component};
use leptos::prelude::window;

#[derive(Clone, PartialEq)]
pub enum Route {
    Home,
    Scan,
    Browse,
    Record(RecordId),
    Ask,
}

impl Route {
    pub fn current() -> Self {
        let hash = window().location().hash().unwrap_or_default();
        match hash.trim_start_matches(['#', '/']) {
            "scan" => Self::Scan,
            "browse" => Self::Browse,
            "ask" => Self::Ask,
            other => other.strip_prefix("record/").map_or(Self::Home, |id| {
                Self::Record(RecordId(decode_uri_component(id).map_or(id.to_owned(), String::from)))
            }),
        }
    }

    pub fn href(&self) -> String {
        match self {
            Self::Home => "#/".into(),
            Self::Scan => "#/scan".into(),
            Self::Browse => "#/browse".into(),
            Self::Ask => "#/ask".into(),
            Self::Record(id) => format!("#/record/{}", String::from(encode_uri_component(&id.0)).replace("%3A", ":")),
        }
    }

    pub fn go(&self) {
        let _ = window().location().set_hash(&self.href());
    }
}
