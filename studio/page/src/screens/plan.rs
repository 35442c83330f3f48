//! The floor plan, and the pins of the rooms and stops on it.

use leptos::ev::MouseEvent;
use leptos::prelude::*;
use serde_json::json;

use super::hall::picture_setting;
use super::lists::{Entry, List};
use crate::controls::{Options, card, live, select};
use crate::language::t;
use crate::server;
use crate::studio::Studio;

fn entries(studio: Studio) -> Vec<Entry> {
    [List::Rooms, List::Tour].into_iter().flat_map(|list| list.entries(studio)).collect()
}

pub fn form(studio: Studio) -> AnyView {
    // The place, among the rooms and stops, of the one that the next click pins.
    let chosen = RwSignal::new(0_usize);
    let drawing = live(move || {
        let file = studio.overview.with(|overview| overview.plan.clone()).unwrap_or_default();
        let entries = entries(studio);
        if file.is_empty() || entries.is_empty() {
            return Vec::new();
        }
        let options: Options =
            entries.iter().enumerate().map(|(place, entry)| (place.to_string(), entry.name(studio))).collect();
        let label = t("先选一处，再在图上点它的位置", "Choose a room or a stop, and click its place");
        let choose = move |place: String| chosen.set(place.parse().unwrap_or(0));
        let choice = select(label, options, &chosen.get().min(entries.len() - 1).to_string(), choose);
        let pins: Vec<AnyView> = entries.iter().filter_map(|entry| pin(studio, *entry)).collect();
        let source = server::address("picture", &file);
        let picture = view! {
            <div class="plan">
                <img alt=t("平面图", "Floor plan") src=source on:click=move |event| put_pin(studio, chosen, &event) />
                {pins}
            </div>
        };
        vec![choice, picture.into_any()]
    });
    card(
        t("平面图", "Floor plan"),
        vec![picture_setting(studio, "plan", t("选择图片", "Its picture"), |overview| overview.plan.clone()), drawing],
    )
}

fn put_pin(studio: Studio, chosen: RwSignal<usize>, event: &MouseEvent) {
    let bounds = event_target::<web_sys::Element>(event).get_bounding_client_rect();
    let per_cent = |offset: f64, length: f64| (100.0 * offset / length).clamp(0.0, 100.0).round() as u8;
    let across = per_cent(f64::from(event.client_x()) - bounds.left(), bounds.width());
    let down = per_cent(f64::from(event.client_y()) - bounds.top(), bounds.height());
    let entries = entries(studio);
    let place = chosen.get_untracked().min(entries.len().saturating_sub(1));
    if let Some(entry) = entries.get(place) {
        entry.set(studio, "at", json!([across, down]));
    }
}

fn pin(studio: Studio, entry: Entry) -> Option<AnyView> {
    let at = entry.get(studio, "at");
    let left = format!("{}%", at[0].as_f64()?);
    let top = format!("{}%", at[1].as_f64()?);
    let name = entry.name(studio);
    Some(view! { <span class="pin" style:left=left style:top=top>{name}</span> }.into_any())
}
