//! Routes live in the address's hash, so that any static host serves every one of them.

use docent_shared::record::RecordId;
use js_sys::{decode_uri_component, encode_uri_component};
use leptos::prelude::window;

/// So much of a quote is enough to find it in its record.
const QUOTED_CHARACTERS: usize = 200;

/// Rooms, stops and pictures are counted from 0 here, and from 1 in the address.
#[derive(Clone, PartialEq)]
pub enum Route {
    Home,
    Scan,
    Table,
    Browse,
    Saved,
    Costume,
    Room(usize),
    Tour,
    Stop(usize),
    Record(RecordId),
    /// A record, with one of its sentences marked.
    Quote(RecordId, String),
    /// One of a record's media, to zoom into.
    Picture(RecordId, usize),
    /// The record of a plain page that could not be had, by that page's file name.
    Plain(String),
    Report(RecordId),
    Ask,
}

fn decoded(text: &str) -> String {
    decode_uri_component(text).map_or(text.to_owned(), String::from)
}

fn encoded(text: &str) -> String {
    String::from(encode_uri_component(text)).replace("%3A", ":")
}

impl Route {
    pub fn current() -> Self {
        let hash = window().location().hash().unwrap_or_default();
        let path = hash.trim_start_matches(['#', '/']);
        let (path, query) = path.split_once('?').unwrap_or((path, ""));
        let (page, rest) = path.split_once('/').unwrap_or((path, ""));
        let (id, place) = (RecordId(decoded(rest)), |number: &str| number.parse::<usize>().ok()?.checked_sub(1));
        match page {
            "scan" => Self::Scan,
            "table" => Self::Table,
            "browse" => Self::Browse,
            "saved" => Self::Saved,
            "costume" => Self::Costume,
            "ask" => Self::Ask,
            "room" => place(rest).map_or(Self::Home, Self::Room),
            "tour" => place(rest).map_or(Self::Tour, Self::Stop),
            "record" => match query.strip_prefix("quote=") {
                Some(quote) => Self::Quote(id, decoded(quote)),
                None => Self::Record(id),
            },
            "picture" => Self::Picture(id, place(query).unwrap_or(0)),
            "plain" if rest == "index.html" => Self::Browse,
            "plain" => Self::Plain(rest.to_owned()),
            "report" => Self::Report(id),
            _ => Self::Home,
        }
    }

    pub fn href(&self) -> String {
        match self {
            Self::Home => "#/".into(),
            Self::Scan => "#/scan".into(),
            Self::Table => "#/table".into(),
            Self::Browse => "#/browse".into(),
            Self::Saved => "#/saved".into(),
            Self::Costume => "#/costume".into(),
            Self::Ask => "#/ask".into(),
            Self::Tour => "#/tour".into(),
            Self::Room(room) => format!("#/room/{}", room + 1),
            Self::Stop(stop) => format!("#/tour/{}", stop + 1),
            Self::Record(id) => format!("#/record/{}", encoded(&id.0)),
            Self::Quote(id, quote) => {
                let start: String = quote.chars().take(QUOTED_CHARACTERS).collect();
                format!("#/record/{}?quote={}", encoded(&id.0), encoded(&start))
            }
            Self::Picture(id, medium) => format!("#/picture/{}?{}", encoded(&id.0), medium + 1),
            Self::Plain(file) => format!("#/plain/{file}"),
            Self::Report(id) => format!("#/report/{}", encoded(&id.0)),
        }
    }

    /// Whether it is a page of the costume graph.
    pub fn is_costume(&self) -> bool {
        match self {
            Self::Record(id) | Self::Quote(id, _) => docent_shared::costume::name_of(id).is_some(),
            _ => *self == Self::Costume,
        }
    }

    pub fn go(&self) {
        let _ = window().location().set_hash(&self.href());
    }
}
