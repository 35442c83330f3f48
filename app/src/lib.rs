//! Docent's pages. They read the site's records themselves, and leave scans and questions to a worker.

mod answering;
mod conversation;
mod engine;
mod labels;
mod language;
mod local;
mod offline;
mod on_need;
mod online;
mod pages;
mod parts;
mod place;
mod regions;
mod renewal;
mod route;
mod saved;
mod scanning;
mod site;
mod table;

use leptos::prelude::*;

use crate::parts::frame::App;

thread_local! {
    static ROOT: std::cell::RefCell<Option<Owner>> = const { std::cell::RefCell::new(None) };
}

pub fn start() {
    // If the manifest can't be read, the splash screen stays and `start.js` says so.
    if let Err(error) = site::open() {
        wasm_bindgen::throw_str(&error.to_string());
    }
    mount_to_body(|| {
        ROOT.set(Owner::current());
        App()
    });
    mark_page("data-started", Some(""));
}

/// Makes state that is to last longer than the page that first needs it.
fn outliving_pages<T>(make: fn() -> T) -> T {
    ROOT.with_borrow(Clone::clone).unwrap_or_default().with(|| untrack(make))
}

/// Whether `<html>` has an attribute.
fn is_marked(name: &str) -> bool {
    document().document_element().is_some_and(|root| root.has_attribute(name))
}

/// `early.js` has tried it. Without it no model runs, and so none is downloaded.
fn has_simd() -> bool {
    !is_marked("data-no-simd")
}

/// Sets an attribute of `<html>`, where styles and scripts can see it, or removes it.
fn mark_page(name: &str, value: Option<&str>) {
    if let Some(root) = document().document_element() {
        let _ = value.map_or_else(|| root.remove_attribute(name), |value| root.set_attribute(name, value));
    }
}
