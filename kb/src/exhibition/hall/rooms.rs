//! The rooms: those of the settings, and then any other that an object stands in.

use docent_catalogue::text::fold;
use docent_shared::hall::Room;
use docent_shared::record::{Kind, Record};
use docent_shared::site::Bilingual;
use serde::Deserialize;

use super::{Spot, articles, find, limit};
use crate::exhibition::order::{natural, numbered};
use crate::exhibition::settings::{self, either};
use crate::exhibition::survey::Survey;
use crate::exhibition::vocabulary::{HALL, letters};
use crate::t;

const MOST_ROOMS: usize = 50;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomSettings {
    name: String,
    title: Option<String>,
    title_en: Option<String>,
    text: Option<String>,
    at: Option<Spot>,
}

fn in_natural_order<'a>(values: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut values: Vec<&str> = values.collect();
    values.sort_by_cached_key(|value| (natural(value), *value));
    values.dedup();
    values
}

/// 2 for 第二展厅, for 2号厅 and for 第二单元：染.
fn section(name: &str) -> Option<u64> {
    let (pattern, number) = numbered(&fold(name))?;
    let (before, after) = pattern.split_once('#')?;
    let is_named = |word: &str| {
        before == word || (["", "第"].contains(&before) && after.trim_start_matches('号').starts_with(word))
    };
    HALL.sections.iter().any(is_named).then_some(number)
}

/// 染 for 第二单元：染, since the room has a number of its own.
fn without_section(title: &str) -> &str {
    let parted = title.split_once(|c: char| c.is_whitespace() || "：:·".contains(c));
    parted.filter(|(start, _)| section(start).is_some()).map_or(title, |(_, rest)| rest.trim())
}

/// That of a room which has only its wall text's.
pub fn title(text: &Record) -> Bilingual {
    either(Some(without_section(text.name()).into()), text.english("name").map(String::from)).unwrap_or_default()
}

/// The article that has the room's name in its own or in its folder's. Failing that, rooms and texts that are numbered
/// alike go together, if each room has one and no text is left over.
fn wall_text<'a>(room: &str, rooms: &[&str], records: &'a [Record]) -> Option<&'a Record> {
    // A room that is only called 1 or A is in too many names.
    let is_telling = |room: &str| letters(room).chars().count() > 1 && room.contains(char::is_alphabetic);
    let is_on = |article: &Record, room: &str| {
        is_telling(room) && [article.name(), article.id.own()].iter().any(|name| letters(name).contains(&letters(room)))
    };
    // 1号厅 is in the name of 11号厅's text too.
    let is_own = |article: &&Record| {
        is_on(article, room) && !rooms.iter().any(|other| other.len() > room.len() && is_on(article, other))
    };
    let of_article = |article: &Record| section(article.name()).or_else(|| section(article.id.own()));
    let mut numbers: [Vec<u64>; 2] =
        [rooms.iter().filter_map(|room| section(room)).collect(), articles(records).filter_map(of_article).collect()];
    numbers.iter_mut().for_each(|numbers| numbers.sort_unstable());
    let own = section(room).filter(|_| numbers[0] == numbers[1]);
    articles(records)
        .find(is_own)
        .or_else(|| articles(records).find(|article| own.is_some() && of_article(article) == own))
}

pub fn read(records: &[Record], survey: &mut Survey) -> Vec<Room> {
    let objects = || records.iter().filter(|record| record.is(Kind::Object));
    let used = in_natural_order(objects().filter_map(|object| object.get("room")));
    let mut all = std::mem::take(&mut survey.settings.rooms);
    for &name in &used {
        if all.iter().any(|room| room.name == name) {
            continue;
        }
        match all.iter_mut().find(|room| letters(&room.name) == letters(name) && !used.contains(&room.name.as_str())) {
            Some(room) => room.name = name.into(),
            None => all.push(RoomSettings { name: name.into(), ..RoomSettings::default() }),
        }
    }
    limit(&mut all, MOST_ROOMS, "rooms", survey);
    let names: Vec<&str> = all.iter().map(|room| room.name.as_str()).collect();
    let mut rooms = Vec::new();
    for room in &all {
        let text = match room.text.as_deref() {
            Some("") => None,
            Some(name) => find(name, articles(records), survey),
            None => wall_text(&room.name, &names, records),
        };
        let Bilingual { zh, en } = either(room.title.clone(), room.title_en.clone()).unwrap_or_default();
        let mut texts = [room.name.clone(), zh, en];
        texts.iter_mut().for_each(|text| survey.redact(text, settings::FILE, || None));
        let [name, zh, en] = texts;
        let own = || objects().filter(|object| object.get("room") == Some(&room.name));
        let count = own().count();
        let with_text = text.map(|text| t!("，文字是“{}”", ", with the text \"{}\"", text.name())).unwrap_or_default();
        survey.disclosure.publish(
            &t!("展厅", "rooms"),
            t!("{name}（{count} 件{with_text}）", "{name} (objects: {count}{with_text})"),
        );
        rooms.push(Room {
            name,
            title: Bilingual { zh, en },
            text: text.map(|text| text.id.clone()),
            cases: in_natural_order(own().filter_map(|object| object.get("case")))
                .into_iter()
                .map(String::from)
                .collect(),
            objects: count,
            at: room.at.map(|Spot(pin)| pin),
        });
    }
    rooms
}
