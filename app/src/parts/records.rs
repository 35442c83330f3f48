//! Records in a list.

use docent_catalogue::catalogue::Catalogue;
use docent_shared::record::Record;
use leptos::prelude::*;

use super::hall::thumbnail;
use crate::language::{t, wording};
use crate::route::Route;

pub fn list(records: &[&'static Record], catalogue: &'static Catalogue) -> AnyView {
    list_with(records, &|record| wording().details(record, catalogue))
}

/// `details` stand under each name.
pub fn list_with(records: &[&'static Record], details: &dyn Fn(&'static Record) -> String) -> AnyView {
    let entry = |&record: &&'static Record| {
        view! {
            <li>
                <a href=Route::Record(record.id.clone()).href()>
                    {thumbnail(&record.id, record.name(), &record.thumbnail)}
                    <span><strong>{wording().name(record)}</strong><small>{details(record)}</small></span>
                </a>
            </li>
        }
    };
    view! { <ul class="records">{records.iter().map(entry).collect_view()}</ul> }.into_any()
}

#[component]
pub fn NoSuchRecord() -> impl IntoView {
    view! {
        <section class="empty">
            <h1>{t("展览里没有这条记录", "The exhibition has no such record")}</h1>
            <a class="button" href=Route::Browse.href()>{t("浏览展览", "Browse the exhibition")}</a>
        </section>
    }
}
