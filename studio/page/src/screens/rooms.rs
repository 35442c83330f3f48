//! The form for the rooms.

use leptos::prelude::*;

use super::hall::articles;
use super::lists::{Entry, List};
use crate::controls::{card, columns, hint, live, saved_input};
use crate::language::t;
use crate::studio::{Studio, text_or_null};

pub fn form(studio: Studio) -> AnyView {
    let count = Memo::new(move |_| List::Rooms.entries(studio).len());
    let lines = live(move || match count.get() {
        0 => vec![hint(t(
            "在展品清单里加一列“展厅”，各个展厅就会列在这里。",
            "Give your list of objects a column 展厅 or room, and its rooms appear here.",
        ))],
        count => (0..count).map(|place| room(studio, Entry { list: List::Rooms, place })).collect(),
    });
    card(t("展厅", "Rooms"), vec![lines])
}

fn room(studio: Studio, room: Entry) -> AnyView {
    let text = |key: &'static str, label: &'static str| {
        let value = Memo::new(move |_| room.text(studio, key));
        saved_input(label, "text", "", value, move |text| room.set(studio, key, text_or_null(&text)))
    };
    let fields = columns(vec![
        text("title", t("给观众看的名称", "Name for visitors")),
        text("title_en", t("英文名称（可不填）", "Name in English")),
        live(move || vec![room.choice(studio, "text", t("展厅介绍", "Its text"), articles(studio))]),
    ]);
    // A room that objects stand in would come straight back.
    let removing = live(move || {
        let objects = studio.overview.with(|overview| overview.hall.rooms.get(room.place).map_or(0, |own| own.objects));
        if objects > 0 {
            return Vec::new();
        }
        vec![hint(t("这个展厅里没有公开的展品。", "No published object stands in this room.")), room.removing(studio)]
    });
    view! { <div class="room"><h3>{move || room.name(studio)}</h3>{fields}{removing}</div> }.into_any()
}
