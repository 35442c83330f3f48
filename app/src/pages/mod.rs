//! One file for each route. All but the first page and the scan are fetched on need, in groups.

mod ask;
mod browse;
mod costume;
mod entity;
mod home;
mod picture;
mod record;
mod report;
mod room;
mod saved;
mod scan;
mod tour;

use leptos::prelude::*;

use crate::language;
use crate::on_need::{self, Group};
use crate::route::Route;
use crate::site::site;

pub fn page(route: Route) -> AnyView {
    set_title(None);
    let group = match route {
        Route::Home => return home::HomePage().into_any(),
        // A scan must show its progress, and be open to cancelling, while the link is taken.
        Route::Scan => return scan::ScanPage().into_any(),
        Route::Table => Group::Table,
        Route::Browse | Route::Saved | Route::Room(_) | Route::Tour | Route::Picture(..) => Group::Lists,
        _ if route.is_costume() => Group::Costume,
        _ => Group::Records,
    };
    on_need::page(group, route)
}

pub fn lists(route: Route) -> AnyView {
    match route {
        Route::Saved => saved::SavedPage().into_any(),
        Route::Room(room) => room::page(room),
        Route::Tour => tour::overview(),
        Route::Picture(id, medium) => picture::page(id, medium),
        _ => browse::BrowsePage().into_any(),
    }
}

pub fn records(route: Route) -> AnyView {
    match route {
        Route::Record(id) => record::page(id, String::new()),
        Route::Quote(id, quote) => record::page(id, quote),
        Route::Plain(file) => record::of_plain_page(file),
        Route::Stop(stop) => tour::stop(stop),
        Route::Report(id) => view! { <report::ReportPage id /> }.into_any(),
        _ => ask::AskPage().into_any(),
    }
}

pub fn costume(route: Route) -> AnyView {
    match route {
        Route::Record(id) | Route::Quote(id, _) => view! { <entity::EntityPage name=id.own().to_owned() /> }.into_any(),
        _ => costume::CostumePage().into_any(),
    }
}

pub fn table(_: Route) -> AnyView {
    crate::table::page()
}

/// A shared screen keeps no visitor's pages in the list behind its Back button.
pub fn set_title(page: Option<&str>) {
    let exhibition = language::of(&site().manifest.exhibition.title);
    let page = page.filter(|_| !crate::is_marked("data-kiosk"));
    document().set_title(&page.map_or(exhibition.to_owned(), |page| format!("{page} · {exhibition}")));
}
