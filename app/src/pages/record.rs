use docent_catalogue::catalogue::Catalogue;
use docent_shared::record::RecordId;
use leptos::prelude::*;

use crate::parts::loading::loaded;
use crate::parts::record::WholeRecord;
use crate::site::site;

pub fn page(id: RecordId, quote: String) -> AnyView {
    view! { <div class="page"><WholeRecord id quote /></div> }.into_any()
}

/// The service worker sends a visitor here who opens a plain page without a network.
pub fn of_plain_page(file: String) -> AnyView {
    let show = move |catalogue: &'static Catalogue| {
        let record = catalogue.records().iter().find(|record| record.id.page().strip_prefix("records/") == Some(&file));
        page(record.map(|record| record.id.clone()).unwrap_or_default(), String::new())
    };
    loaded(|| site().catalogue(), show)
}
