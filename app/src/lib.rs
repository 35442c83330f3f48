//! Docent's pages. They read the site's records themselves, and leave scans and questions to a worker.

mod answering;
mod conversation;
mod engine;
mod labels;
mod language;
mod offline;
mod online;
mod pages;
mod parts;
mod regions;
mod route;
mod saved;
mod scanning;
mod site;
pub mod table;

use leptos::prelude::*;

use crate::parts::frame::App;

pub fn start() {
    // If the manifest can't be read, the splash screen stays and `start.js` says so.
    if let Err(error) = site::open() {
        wasm_bindgen::throw_str(&error.to_string());
    }
    if let Some(splash) = document().get_element_by_id("splash") {
        splash.remove();
    }
    mount_to_body(App);
}

/// Sets an attribute of `<html>`, where styles and scripts can see it, or removes it.
fn mark_page(name: &str, value: Option<&str>) {
    if let Some(root) = document().document_element() {
        let _ = value.map_or_else(|| root.remove_attribute(name), |value| root.set_attribute(name, value));
    }
}
