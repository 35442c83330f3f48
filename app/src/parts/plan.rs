//! The curator's floor plan, with stops or a room marked on it.

use docent_shared::hall::{PLAN, Pin};
use docent_shared::record::RecordId;
use leptos::prelude::*;

use super::media::image;
use crate::language::t;
use crate::route::Route;
use crate::site::site;

pub struct Marker {
    pub at: Pin,
    pub label: String,
    pub name: &'static str,
    pub href: Option<String>,
}

/// Nothing if the exhibition has no plan. Markers on one spot, as those of one room are, stand side by side.
pub fn with(markers: Vec<Marker>) -> AnyView {
    let Some(plan) = &site().manifest.hall.plan else { return ().into_any() };
    let marker = |Marker { label, name, href, .. }: &Marker| {
        match href {
        Some(href) => view! { <a class="pin" href=href.clone() aria-label=format!("{label} {name}")>{label.clone()}</a> }.into_any(),
        None => view! { <span class="pin" role="img" aria-label=format!("{}{name}", t("位置：", "Where to find "))>{label.clone()}</span> }.into_any(),
    }
    };
    let mut spots: Vec<Pin> = Vec::new();
    for marker in &markers {
        spots.extend((!spots.contains(&marker.at)).then_some(marker.at));
    }
    let spot = |at: Pin| {
        // The page's policy forbids a style attribute, but not a property.
        let [left, top] = at.map(|thousandths| format!("{}.{}%", thousandths / 10, thousandths % 10));
        let own = markers.iter().filter(|marker| marker.at == at).map(marker).collect_view();
        view! { <span class="spot" style:left=left style:top=top>{own}</span> }
    };
    view! {
        <figure class="plan">
            <div>{image(plan)}{spots.into_iter().map(spot).collect_view()}</div>
            <figcaption><a href=Route::Picture(RecordId(PLAN.into()), 0).href()>{t("放大平面图", "Enlarge the floor plan")}</a></figcaption>
        </figure>
    }
    .into_any()
}
