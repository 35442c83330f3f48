//! The rooms, the tour, and their pins on the floor plan.

use docent_shared::inventory::Role;
use leptos::ev::MouseEvent;
use leptos::prelude::*;
use serde_json::{Value, json};

use super::hall::{articles, exhibits, media, pictures};
use crate::controls::{Options, button, card, choice_setting, columns, hint, live, saved_input, select};
use crate::language::t;
use crate::server;
use crate::studio::{Studio, list_or_null, text_or_null};

/// A room or a stop, by its place in its list.
#[derive(Clone, Copy)]
enum Entry {
    Room(usize),
    Stop(usize),
}

/// The rooms in the settings, and then the others that objects stand in.
fn all_rooms(studio: Studio) -> Vec<Value> {
    let mut rooms = studio.list(&["rooms"]);
    for name in studio.overview.with(|overview| overview.rooms.clone()) {
        if !rooms.iter().any(|room| room["name"].as_str() == Some(name.as_str())) {
            rooms.push(json!({ "name": name }));
        }
    }
    rooms
}

impl Entry {
    /// Its list's key in the settings, that list, and its place there.
    fn within(self, studio: Studio) -> (&'static str, Vec<Value>, usize) {
        match self {
            Self::Room(place) => ("rooms", all_rooms(studio), place),
            Self::Stop(place) => ("tour", studio.list(&["tour"]), place),
        }
    }

    fn get(self, studio: Studio, key: &str) -> Value {
        let (_, list, place) = self.within(studio);
        list.get(place).map(|entry| entry[key].clone()).unwrap_or_default()
    }

    fn text(self, studio: Studio, key: &str) -> String {
        self.get(studio, key).as_str().unwrap_or_default().to_owned()
    }

    fn set(self, studio: Studio, key: &str, value: Value) {
        let (section, mut list, place) = self.within(studio);
        if let Some(entry) = list.get_mut(place).and_then(Value::as_object_mut) {
            entry.insert(key.to_owned(), value);
            studio.set(&[section], Value::Array(list));
        }
    }

    fn choice(self, studio: Studio, key: &'static str, label: &'static str, options: Options) -> AnyView {
        select(label, options, &self.text(studio, key), move |value| self.set(studio, key, text_or_null(&value)))
    }

    fn name(self, studio: Studio) -> String {
        match self {
            Self::Room(_) => self.text(studio, "name"),
            Self::Stop(place) => {
                let id = self.text(studio, "record");
                let name = studio.overview.with(|overview| {
                    overview.records.iter().find(|record| record.id.0 == id).map(|record| record.name.clone())
                });
                format!("{}. {}", place + 1, name.unwrap_or(id))
            }
        }
    }
}

pub fn rooms(studio: Studio) -> AnyView {
    let count = Memo::new(move |_| all_rooms(studio).len());
    let lines = live(move || match count.get() {
        0 => vec![hint(t(
            "在展品清单里加一列“展厅”，各个展厅就会列在这里。",
            "Give your list of objects a column 展厅 or room, and its rooms appear here.",
        ))],
        count => (0..count).map(|place| room(studio, Entry::Room(place))).collect(),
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
    view! { <div><h3>{move || room.name(studio)}</h3>{fields}</div> }.into_any()
}

fn change_tour(studio: Studio, change: impl FnOnce(&mut Vec<Value>)) {
    let mut tour = studio.list(&["tour"]);
    change(&mut tour);
    studio.set(&["tour"], list_or_null(tour));
}

pub fn stops(studio: Studio) -> AnyView {
    let lines = live(move || {
        let mut lines: Vec<AnyView> = (0..studio.list(&["tour"]).len()).map(|place| stop(studio, place)).collect();
        if lines.is_empty() {
            lines.push(hint(t("不添加时，由 Docent 安排路线。", "Until you add a stop, Docent plans the tour.")));
        }
        lines
    });
    let adding = live(move || {
        let mut options = vec![(String::new(), t("请选择……", "Choose…").to_owned())];
        options.extend(exhibits(studio));
        let add = move |id: String| {
            if !id.is_empty() {
                change_tour(studio, |tour| tour.push(json!({ "record": id })));
            }
        };
        vec![select(t("添加一站", "Add a stop"), options, "", add)]
    });
    card(t("参观路线", "The tour"), vec![lines, adding])
}

fn stop(studio: Studio, place: usize) -> AnyView {
    let entry = Entry::Stop(place);
    let raise = move || {
        change_tour(studio, |tour| {
            if place < tour.len() {
                tour.swap(place.saturating_sub(1), place);
            }
        });
    };
    let remove = move || {
        change_tour(studio, |tour| {
            if place < tour.len() {
                tour.remove(place);
            }
        });
    };
    let name = entry.name(studio);
    let sound = entry.choice(studio, "sound", t("讲解录音", "Recording"), media(studio, Role::Sound));
    let raising = (place > 0).then(|| button(t("上移", "Move up"), raise));
    view! { <div class="line"><b class="about">{name}</b>{sound}{raising}{button(t("移除", "Remove"), remove)}</div> }
        .into_any()
}

fn entries(studio: Studio) -> Vec<Entry> {
    let rooms = (0..all_rooms(studio).len()).map(Entry::Room);
    rooms.chain((0..studio.list(&["tour"]).len()).map(Entry::Stop)).collect()
}

pub fn plan(studio: Studio) -> AnyView {
    // The place, among the rooms and stops, of the one that the next click pins.
    let chosen = RwSignal::new(0_usize);
    let drawing = live(move || {
        let file = studio.text(&["plan"]);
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
        vec![choice_setting(studio, &["plan"], t("选择图片", "Its picture"), pictures), drawing],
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
