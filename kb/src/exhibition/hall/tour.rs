//! The tour: the stops of the settings, or else the objects that the office's text on the route names.

use std::collections::HashSet;

use docent_shared::hall::{Room, Stop};
use docent_shared::record::{Kind, MediumKind, Record};
use serde::Deserialize;

use super::{Spot, entry, file, find, limit, unnamed_files};
use crate::exhibition::attachment::{Attachment, Source};
use crate::exhibition::files::stem;
use crate::exhibition::media;
use crate::exhibition::survey::Survey;
use crate::exhibition::vocabulary::{HALL, letters};
use crate::problem::Problem;
use crate::t;

const MOST_STOPS: usize = 100;
/// A shorter name of an object is as often an ordinary word.
const SHORTEST_NAME: usize = 3;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StopSettings {
    record: String,
    sound: Option<String>,
    at: Option<Spot>,
}

/// In the order of the text. A name that several objects have, or that is part of a longer one there, names none.
fn named_in<'a>(route: &Record, records: &'a [Record]) -> Vec<&'a Record> {
    let mut text = letters(route.get("description").unwrap_or_default());
    let objects = records.iter().filter(|record| record.is(Kind::Object));
    let mut names: Vec<(String, &Record)> = objects.map(|object| (letters(object.name()), object)).collect();
    names.sort_by(|(a, _), (b, _)| b.len().cmp(&a.len()).then(a.cmp(b)));
    let mut found = Vec::new();
    for namesakes in names.chunk_by(|(a, _), (b, _)| a == b) {
        let (name, object) = &namesakes[0];
        let Some(at) = text.find(name).filter(|_| name.chars().count() >= SHORTEST_NAME) else { continue };
        text = text.replace(name, &" ".repeat(name.len()));
        found.extend((namesakes.len() == 1).then_some((at, *object)));
    }
    found.sort_by_key(|&(at, _)| at);
    found.into_iter().map(|(_, object)| object).collect()
}

/// The stop that a file such as 讲解03 银冠.mp3 is the talk on: the only one with that in its name. It is none's if
/// that is a part of a withheld name too, or the whole name of a record off the tour.
fn stop_of<'a>(path: &str, stops: &[&'a Record], records: &[Record], withheld: &HashSet<String>) -> Option<&'a Record> {
    let name = letters(stem(path));
    let rest = HALL.talks.iter().filter_map(|word| name.strip_prefix(word)).min_by_key(|rest| rest.len())?;
    let part = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_off_tour = |record: &Record| letters(record.name()) == part && stops.iter().all(|stop| stop.id != record.id);
    if withheld.iter().any(|name| name.contains(part)) || records.iter().any(is_off_tour) {
        return None;
    }
    let mut fitting = stops.iter().filter(|stop| part.chars().count() >= 2 && letters(stop.name()).contains(part));
    fitting.next().copied().filter(|_| fitting.next().is_none())
}

/// With the sounds of its stops.
pub fn read(
    route: Option<&Record>,
    rooms: &[Room],
    records: &[Record],
    withheld: &HashSet<String>,
    survey: &mut Survey,
) -> (Vec<Stop>, Vec<Attachment>) {
    let mut stops: Vec<(&Record, StopSettings)> = Vec::new();
    match survey.settings.tour.take() {
        Some(listed) => {
            for stop in listed {
                let record = find(&stop.record, records, survey);
                let is_new = |record: &&Record| stops.iter().all(|(other, _)| other.id != record.id);
                stops.extend(record.filter(is_new).map(|record| (record, stop)));
            }
        }
        None => {
            let named = route.map(|route| named_in(route, records)).unwrap_or_default();
            stops.extend(named.into_iter().map(|record| (record, StopSettings::default())));
        }
    }
    limit(&mut stops, MOST_STOPS, "tour", survey);
    let (stopped_at, talks) =
        (Vec::from_iter(stops.iter().map(|(record, _)| *record)), unnamed_files(MediumKind::Sound, survey));
    let (mut tour, mut sounds) = (Vec::new(), Vec::new());
    for (record, stop) in &stops {
        let is_own =
            |path: &&String| stop_of(path, &stopped_at, records, withheld).is_some_and(|own| own.id == record.id);
        let paths: Vec<String> = match &stop.sound {
            Some(name) => Vec::from_iter(file(name, MediumKind::Sound, survey)),
            None => talks.iter().filter(is_own).cloned().collect(),
        };
        for path in paths {
            survey.claim(&path);
            let (place, alt) = (Problem::new(&path, None, ""), media::usual_alt(record, MediumKind::Sound));
            let credit = survey.settings.usual_credit();
            sounds.push(Attachment::new(record, MediumKind::Sound, Source::Named(path), place, alt, credit));
        }
        let room = rooms.iter().find(|room| record.get("room") == Some(&room.name));
        let at = stop.at.map(|Spot(pin)| pin).or(room.and_then(|room| room.at));
        survey.disclosure.publish(
            &t!("导览路线", "tour"),
            match at {
                Some(_) => record.name().into(),
                None => t!("{}（未在平面图上标出）", "{} (not marked on a floor plan)", record.name()),
            },
        );
        tour.push(Stop { entry: entry(record), at, ..Stop::default() });
    }
    (tour, sounds)
}
