//! Chinese or English. A change draws every page again, so views need not watch it.

use std::sync::LazyLock;

use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::phrasebook::Phrasebook;
use docent_catalogue::sound::capitalised;
use docent_catalogue::wording::Wording;
use docent_shared::costume::Entity;
use docent_shared::site::{Bilingual, SiteError};
use leptos::prelude::*;

use crate::local::storage;
use crate::site::site;

const STORAGE_KEY: &str = "docent-language-1";

thread_local! {
    static ENGLISH: ArcRwSignal<bool> = ArcRwSignal::new(!preferred().starts_with("zh"));
}

/// The site's only language, or the visitor's last choice, or else the browser's language.
fn preferred() -> String {
    let chosen = storage().and_then(|storage| storage.get_item(STORAGE_KEY).ok()?);
    site()
        .manifest
        .exhibition
        .language
        .clone()
        .or(chosen)
        .or_else(|| window().navigator().language())
        .unwrap_or_else(|| "zh".into())
}

/// Makes the calling view or effect run again when the language changes.
pub fn watch() {
    ENGLISH.with(Track::track);
}

pub fn switch() {
    if let Some(storage) = storage() {
        let _ = storage.set_item(STORAGE_KEY, t("en", "zh"));
    }
    ENGLISH.with(|english| english.set(t(true, false)));
}

/// The one in the visitor's language.
pub fn t<T>(chinese: T, english: T) -> T {
    if ENGLISH.with(GetUntracked::get_untracked) { english } else { chinese }
}

pub fn of(text: &Bilingual) -> &str {
    t(&text.zh, &text.en)
}

/// Fetches the English for names and values, if the page is in English. Without it they stay Chinese.
pub async fn prepare() {
    if is_unprepared() {
        let _ = site().phrasebook().await;
    }
}

/// With the English for its names, for a page that is not fetched on need.
pub async fn catalogue() -> Result<&'static Catalogue, SiteError> {
    futures::join!(prepare(), site().catalogue()).1
}

pub fn is_unprepared() -> bool {
    t(false, true) && site().phrasebook_at_hand().is_none()
}

pub fn wording() -> Wording<'static> {
    static EMPTY: LazyLock<Phrasebook> = LazyLock::new(Phrasebook::default);
    Wording { is_english: t(false, true), phrasebook: site().phrasebook_at_hand().unwrap_or(&EMPTY) }
}

fn translated<'a>(chinese: &'a str, english: &'a str) -> &'a str {
    if english.is_empty() { chinese } else { t(chinese, english) }
}

pub fn called(entity: &Entity) -> String {
    capitalised(translated(&entity.name, &entity.english))
}

pub fn description(entity: &Entity) -> &str {
    translated(&entity.description, &entity.description_en)
}
