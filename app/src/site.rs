//! The site that this page belongs to. It lives as long as the page, so views can borrow its records.

use std::cell::OnceCell;

use docent_answer::library::Library;
use docent_browser::store::BrowserStore;
use docent_catalogue::site::Site;
use docent_shared::site::{Manifest, SiteError};
use leptos::prelude::{document, window};
use web_sys::Url;

thread_local! {
    static SITE: OnceCell<&'static Library> = const { OnceCell::new() };
}

pub fn manifest_json() -> String {
    document().get_element_by_id("manifest").and_then(|script| script.text_content()).unwrap_or_default()
}

/// The site's address, ending in a slash.
pub fn base() -> String {
    let page = window().location().href().unwrap_or_default();
    Url::new_with_base(".", &page).map_or(page, |folder| folder.href())
}

pub fn open() -> Result<(), SiteError> {
    let site =
        Site::new(Manifest::parse(manifest_json().as_bytes())?, Box::new(BrowserStore::new(base(), |_| ()))).into();
    SITE.with(|cell| {
        cell.get_or_init(|| Box::leak(Box::new(site)));
    });
    Ok(())
}

pub fn site() -> &'static Library {
    SITE.with(|cell| *cell.get().expect("main opens the site before it shows anything"))
}

pub fn has_costume() -> bool {
    !site().manifest.costume.is_empty()
}
