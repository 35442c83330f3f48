//! The hall's lists: rooms, stops and highlights. Each starts from what Docent has worked out, until it is edited.

use docent_shared::record::{Kind, RecordId};
use leptos::prelude::*;
use serde_json::{Value, json};

use crate::controls::{Options, button, hint, live, select, select_or_none};
use crate::language::t;
use crate::studio::Studio;

#[derive(Clone, Copy, PartialEq)]
pub enum List {
    Rooms,
    Tour,
    Highlights,
}

/// One of a list, by its place there.
#[derive(Clone, Copy)]
pub struct Entry {
    pub list: List,
    pub place: usize,
}

/// The people, projects and objects, by their ids.
pub fn exhibits(studio: Studio) -> Options {
    studio.overview.with(|overview| {
        let exhibits = overview.records.iter().filter(|record| record.id.kind() != Some(Kind::Article));
        exhibits.map(|record| (record.id.0.clone(), record.name.clone())).collect()
    })
}

impl List {
    fn key(self) -> &'static str {
        match self {
            Self::Rooms => "rooms",
            Self::Tour => "tour",
            Self::Highlights => "highlights",
        }
    }

    /// What the settings have for a record on the tour or among the highlights.
    fn value_of(self, id: &str) -> Value {
        if self == Self::Tour { json!({ "record": id }) } else { json!(id) }
    }

    fn values(self, studio: Studio) -> Vec<Value> {
        let mut values = studio.list(&[self.key()]);
        let is_set = studio.setting(&[self.key()]).is_array();
        studio.overview.with(|overview| match self {
            // The site has the rooms of the settings first, and then the others that objects stand in.
            Self::Rooms => {
                for room in overview.hall.rooms.iter().skip(values.len()) {
                    if !values.iter().any(|own| own["name"].as_str() == Some(room.name.as_str())) {
                        values.push(json!({ "name": room.name }));
                    }
                }
            }
            _ if is_set => {}
            Self::Tour => values.extend(overview.hall.tour.iter().map(|stop| self.value_of(&stop.entry.id.0))),
            Self::Highlights => values.extend(overview.hall.highlights.iter().map(|entry| self.value_of(&entry.id.0))),
        });
        values
    }

    pub fn entries(self, studio: Studio) -> Vec<Entry> {
        (0..self.values(studio).len()).map(|place| Entry { list: self, place }).collect()
    }

    /// An empty list is written too, or Docent would work one out again.
    fn save(self, studio: Studio, values: Vec<Value>) {
        studio.set(&[self.key()], Value::Array(values));
    }

    /// Says that the list is Docent's, or else offers to make it so again.
    pub fn origin(self, studio: Studio, worked_out: &'static str) -> AnyView {
        if studio.setting(&[self.key()]).is_array() {
            button(t("改回由 Docent 决定", "Leave it to Docent again"), move || {
                studio.set(&[self.key()], Value::Null)
            })
        } else {
            hint(worked_out)
        }
    }

    /// A choice among the people, projects and objects that the list doesn't have.
    pub fn adding(self, studio: Studio, label: &'static str) -> AnyView {
        live(move || {
            let taken: Vec<String> = self.entries(studio).into_iter().map(|entry| entry.record(studio)).collect();
            let mut options = vec![(String::new(), t("请选择……", "Choose…").to_owned())];
            options.extend(exhibits(studio).into_iter().filter(|(id, _)| !taken.contains(id)));
            let add = move |id: String| {
                if !id.is_empty() {
                    let mut values = self.values(studio);
                    values.push(self.value_of(&id));
                    self.save(studio, values);
                }
            };
            vec![select(label, options, "", add)]
        })
    }
}

impl Entry {
    fn value(self, studio: Studio) -> Value {
        self.list.values(studio).into_iter().nth(self.place).unwrap_or_default()
    }

    pub fn get(self, studio: Studio, key: &str) -> Value {
        self.value(studio)[key].clone()
    }

    pub fn text(self, studio: Studio, key: &str) -> String {
        self.get(studio, key).as_str().unwrap_or_default().to_owned()
    }

    pub fn set(self, studio: Studio, key: &str, value: Value) {
        let mut values = self.list.values(studio);
        // The rooms before it are written to keep their order. Those after it can still follow the objects.
        if self.list == List::Rooms {
            values.truncate(studio.list(&["rooms"]).len().max(self.place + 1));
        }
        if let Some(entry) = values.get_mut(self.place).and_then(Value::as_object_mut) {
            entry.insert(key.to_owned(), value);
            self.list.save(studio, values);
        }
    }

    pub fn choice(self, studio: Studio, key: &'static str, label: &'static str, options: Options) -> AnyView {
        select_or_none(label, options, &self.get(studio, key), move |value| self.set(studio, key, value))
    }

    /// The record of a stop or a highlight, as the settings name it.
    fn record(self, studio: Studio) -> String {
        let value = self.value(studio);
        value.as_str().or(value["record"].as_str()).unwrap_or_default().to_owned()
    }

    pub fn name(self, studio: Studio) -> String {
        let id = self.record(studio);
        let name = studio.overview.with(|overview| {
            overview.records.iter().find(|record| record.id.0 == id).map(|record| record.name.clone())
        });
        // The settings may also give a name or an accession number, which is shown as it is written.
        let name = name.unwrap_or_else(|| match RecordId(id.clone()).kind() {
            Some(_) => format!("{id}{}", t("（不公开，已略去）", " (held back, and left out)")),
            None => id.clone(),
        });
        match self.list {
            List::Rooms => self.text(studio, "name"),
            List::Tour => format!("{}. {name}", self.place + 1),
            List::Highlights => name,
        }
    }

    pub fn removing(self, studio: Studio) -> AnyView {
        button(t("移除", "Remove"), move || {
            let mut values = if self.list == List::Rooms { studio.list(&["rooms"]) } else { self.list.values(studio) };
            if self.place < values.len() {
                values.remove(self.place);
                self.list.save(studio, values);
            }
        })
    }

    /// Its name, then `more`, and the buttons that move it and remove it.
    pub fn line(self, studio: Studio, more: Vec<AnyView>) -> AnyView {
        let raise = move || {
            let mut values = self.list.values(studio);
            if self.place < values.len() {
                values.swap(self.place.saturating_sub(1), self.place);
                self.list.save(studio, values);
            }
        };
        let raising = (self.place > 0).then(|| button(t("上移", "Move up"), raise));
        let name = self.name(studio);
        let removing = self.removing(studio);
        view! { <div class="line"><b class="about">{name}</b>{more}{raising}{removing}</div> }.into_any()
    }
}
