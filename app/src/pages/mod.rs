//! One file for each route.

mod ask;
pub mod browse;
mod costume;
mod entity;
mod home;
mod record;
mod report;
mod saved;
mod scan;
mod table;

use leptos::prelude::*;

use crate::language;
use crate::route::Route;
use crate::site::site;

pub fn page(route: Route) -> AnyView {
    set_title(None);
    match route {
        Route::Home => view! { <home::HomePage /> }.into_any(),
        Route::Scan => view! { <scan::ScanPage /> }.into_any(),
        Route::Table => view! { <table::TablePage /> }.into_any(),
        Route::Browse => view! { <browse::BrowsePage /> }.into_any(),
        Route::Saved => view! { <saved::SavedPage /> }.into_any(),
        Route::Costume => view! { <costume::CostumePage /> }.into_any(),
        Route::Record(id) => match docent_shared::costume::name_of(&id).map(String::from) {
            Some(name) => view! { <entity::EntityPage name /> }.into_any(),
            None => view! { <record::RecordPage id /> }.into_any(),
        },
        Route::Report(id) => view! { <report::ReportPage id /> }.into_any(),
        Route::Ask => view! { <ask::AskPage /> }.into_any(),
    }
}

pub fn set_title(page: Option<&str>) {
    let exhibition = language::of(&site().manifest.exhibition.title);
    document().set_title(&page.map_or(exhibition.to_owned(), |page| format!("{page} · {exhibition}")));
}
