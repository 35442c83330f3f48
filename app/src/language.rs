//! Chinese or English. A change draws every page again, so views need not watch it.

use docent_shared::costume::Entity;
use docent_shared::record::Record;
use docent_shared::site::Bilingual;
use leptos::prelude::*;

const STORAGE_KEY: &str = "docent-language-1";

thread_local! {
    static ENGLISH: ArcRwSignal<bool> = ArcRwSignal::new(!preferred().starts_with("zh"));
}

pub fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}

/// The site's only language, or the visitor's last choice, or else the browser's language.
fn preferred() -> String {
    let chosen = storage().and_then(|storage| storage.get_item(STORAGE_KEY).ok()?);
    crate::site::site()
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
    set(t(true, false));
}

pub fn set(english: bool) {
    ENGLISH.with(|own| own.set(english));
}

/// The one in the visitor's language.
pub fn t<T>(chinese: T, english: T) -> T {
    if ENGLISH.with(GetUntracked::get_untracked) { english } else { chinese }
}

pub fn of(text: &Bilingual) -> &str {
    t(&text.zh, &text.en)
}

/// A record's field in the visitor's language, if the curator gave it so.
pub fn field<'a>(record: &'a Record, key: &str) -> Option<&'a str> {
    t(None, record.english(key)).or(record.get(key))
}

pub fn name(record: &Record) -> &str {
    field(record, "name").unwrap_or_default()
}

fn translated<'a>(chinese: &'a str, english: &'a str) -> &'a str {
    if english.is_empty() { chinese } else { t(chinese, english) }
}

pub fn called(entity: &Entity) -> &str {
    translated(&entity.name, &entity.english)
}

pub fn description(entity: &Entity) -> &str {
    translated(&entity.description, &entity.description_en)
}
