//! The exhibition as a place: poster, visiting information, rooms and tour.
//!
//! What `exhibition.toml` doesn't say is worked out from the names of the office's own files.

mod rooms;
mod tour;
mod visit;

use std::collections::HashSet;

use docent_shared::hall::{self, Entry, Excerpt, Hall, Pin};
use docent_shared::record::{Kind, MediumKind, Record, RecordId};
use docent_shared::site::Bilingual;
use serde::Deserialize;

pub use self::rooms::RoomSettings;
pub use self::tour::StopSettings;
pub use self::visit::VisitSettings;
use super::attachment::{Attachment, Source};
use super::files::stem;
use super::survey::Survey;
use super::vocabulary::{HALL, ROWS, Words, letters};
use super::{media, named_files, settings};
use crate::problem::{Problem, quoted};
use crate::t;

const MOST_HIGHLIGHTS: usize = 12;
/// So many are chosen where the curator has named none.
const USUAL_HIGHLIGHTS: usize = 4;
/// The first page shows so much of the opening text, in whole sentences.
const INTRODUCTION_CHARACTERS: usize = 120;

/// Per cent from the floor plan's left and from its top.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "[f32; 2]")]
pub struct Spot(Pin);

impl TryFrom<[f32; 2]> for Spot {
    type Error = &'static str;

    fn try_from(percentages: [f32; 2]) -> Result<Self, Self::Error> {
        let is_inside = percentages.iter().all(|percentage| (0.0..=100.0).contains(percentage));
        let pin = percentages.map(|percentage| (10.0 * percentage).round() as u16);
        is_inside.then_some(Self(pin)).ok_or("both numbers must be from 0 to 100")
    }
}

/// A hall that still lacks the words of its articles.
pub struct Unquoted {
    hall: Hall,
    /// The one whose first lines open the visiting information.
    notice: Option<RecordId>,
}

/// Adds the article that the visiting information makes to `records`, and claims the files that the hall uses.
/// `withheld` are the names of the rows that are held back. Pictures and English names are filled in when a site is built.
pub fn read(records: &mut Vec<Record>, withheld: &HashSet<String>, survey: &mut Survey) -> (Unquoted, Vec<Attachment>) {
    let (visit, notice) = visit::read(records, survey);
    let records = records.as_slice();
    let rooms = rooms::read(records, survey);
    let route = article_called(&HALL.routes, records);
    let (tour, mut attachments) = tour::read(route, &rooms, records, withheld, survey);
    let pictures = [
        (hall::POSTER, survey.settings.poster.take(), &HALL.posters, ["海报", "The poster"]),
        (hall::PLAN, survey.settings.plan.take(), &HALL.plans, ["平面图", "The floor plan"]),
    ];
    for (id, named, usual, [zh, en]) in pictures {
        let Some(path) = picture(named, usual, survey) else { continue };
        survey.claim(&path);
        let owner = Record::new(RecordId(id.into()), [("name", zh)]);
        let (place, alt) = (Problem::new(&path, None, ""), Bilingual { zh: zh.into(), en: en.into() });
        attachments.push(Attachment::new(&owner, MediumKind::Picture, Source::Named(path), place, alt, String::new()));
    }
    attachments.retain(|attachment| {
        let owner = records.iter().find(|record| record.id == attachment.record).map_or("", Record::name);
        let path = attachment.path().unwrap_or_default();
        let cause = t!("从名称看，属于不予公开的记录", "by its name, it is of a record that is held back");
        !bears_name(path, owner, withheld) || survey.approves_file(path, cause)
    });
    let mut highlights: Vec<Entry> = match survey.settings.highlights.take() {
        Some(names) => names.iter().filter_map(|name| find(name, records, survey)).map(entry).collect(),
        None => tour.iter().take(USUAL_HIGHLIGHTS).map(|stop| stop.entry.clone()).collect(),
    };
    limit(&mut highlights, MOST_HIGHLIGHTS, "highlights", survey);
    let route = route.map(|article| article.id.clone());
    (Unquoted { hall: Hall { visit, route, highlights, rooms, tour, ..Hall::default() }, notice }, attachments)
}

/// Takes the first page's lines and the rooms' titles from their articles, once those have their English.
pub fn quote(Unquoted { mut hall, notice }: Unquoted, records: &[Record]) -> Hall {
    let article = |id: &RecordId| articles(records).find(|article| article.id == *id);
    hall.introduction = article_called(&ROWS.openings, records).map(introduction);
    if let (Some(Excerpt { lines, .. }), Some(notice)) = (&mut hall.visit, notice.as_ref().and_then(article)) {
        let first = visit::first_lines(notice).lines;
        let joined = |first: &str, rest: &str| format!("{first}\n{rest}").trim().to_owned();
        *lines = Bilingual { zh: joined(&first.zh, &lines.zh), en: joined(&first.en, &lines.en) };
    }
    for room in hall.rooms.iter_mut().filter(|room| room.title.zh.is_empty()) {
        room.title = room.text.as_ref().and_then(article).map(rooms::title).unwrap_or_default();
    }
    hall
}

/// Whether a file's path has one of the `names` in it, other than as a part of its `owner`'s whole name.
fn bears_name(path: &str, owner: &str, names: &HashSet<String>) -> bool {
    let (path, owner) = (letters(path), letters(owner));
    let rest = if owner.is_empty() { path } else { path.replace(&owner, " ") };
    names.iter().any(|name| name.chars().count() > 1 && rest.contains(name))
}

fn entry(record: &Record) -> Entry {
    Entry { id: record.id.clone(), ..Entry::default() }
}

fn warn(cause: String, value: &str, survey: &mut Survey) {
    survey.warnings.push(Problem::new(settings::FILE, None, cause).with(quoted(value)));
}

fn limit<T>(items: &mut Vec<T>, most: usize, key: &str, survey: &mut Survey) {
    if items.len() > most {
        items.truncate(most);
        warn(t!("最多 {most} 项，其余的未予采用", "it takes {most}, and the rest are left out"), key, survey);
    }
}

/// The record with this id, accession number or name. One that has been withdrawn must not stop a build, so a
/// failure is a warning.
fn find<'a>(
    name: &str,
    records: impl IntoIterator<Item = &'a Record> + Clone,
    survey: &mut Survey,
) -> Option<&'a Record> {
    let wanted = letters(name);
    let is_called = |record: &Record, key: &str| record.get(key).is_some_and(|own| letters(own) == wanted);
    let ways: [&dyn Fn(&Record) -> bool; 3] = [
        &|record| record.id.0 == name,
        &|record| record.id.own() == name || is_called(record, "accession_number"),
        &|record| is_called(record, "name"),
    ];
    let fitting = |fits: &&dyn Fn(&Record) -> bool| records.clone().into_iter().filter(|record| fits(record)).collect();
    let found: Vec<&Record> = ways.iter().map(fitting).find(|found: &Vec<_>| !found.is_empty()).unwrap_or_default();
    let cause = match found[..] {
        [only] => return Some(only),
        [] => t!("公开的记录里没有这一条，未予采用", "no published record is called so, and it is left out"),
        [first, ..] => {
            t!("有几条记录都叫这个名字；请写成 {} 这样", "several records are called so; write it as {}", first.id)
        }
    };
    warn(cause, name, survey);
    None
}

fn articles(records: &[Record]) -> impl Iterator<Item = &Record> + Clone {
    records.iter().filter(|record| record.is(Kind::Article))
}

/// The article that has just such a name, or else the only one with such words in its name.
fn article_called<'a>(words: &Words, records: &'a [Record]) -> Option<&'a Record> {
    let only = |fits: fn(&Words, &str) -> bool| {
        let is_called =
            |article: &&Record| [article.name(), article.id.own()].iter().any(|name| fits(words, &letters(name)));
        let mut found = articles(records).filter(is_called);
        found.next().filter(|_| found.next().is_none())
    };
    only(Words::has).or_else(|| only(Words::occur_in))
}

/// A file of `media/` that the settings name. An empty name means none.
fn file(name: &str, kind: MediumKind, survey: &mut Survey) -> Option<String> {
    (!name.is_empty()).then(|| media::file(name, kind, survey).map_err(|cause| warn(cause, name, survey)).ok())?
}

/// The picture that the settings name, or else the only one with a `usual` name.
fn picture(named: Option<String>, usual: &Words, survey: &mut Survey) -> Option<String> {
    if let Some(name) = named {
        return file(&name, MediumKind::Picture, survey);
    }
    let mut paths = unnamed_files(MediumKind::Picture, survey);
    paths.retain(|path| usual.has(&letters(stem(path))));
    paths.pop().filter(|_| paths.is_empty())
}

/// The files of one kind that may be published without being named: those in folders that are for visitors.
fn unnamed_files(kind: MediumKind, survey: &Survey) -> Vec<String> {
    let mut paths = survey.files.with_extension("media/", true, media::extensions(kind));
    paths.retain(|path| {
        let (folder, _) = path.rsplit_once('/').unwrap_or_default();
        named_files::is_album(folder, &Record::default())
            && survey.files.within("media", &path["media/".len()..]).is_ok()
    });
    paths
}

/// The part that `cut` takes of an article's text, in each language.
fn excerpt(article: &Record, cut: impl Fn(&str) -> String) -> Excerpt {
    let zh = article.get("description").unwrap_or_default();
    let mut lines = Bilingual { zh: cut(zh), en: cut(article.english("description").unwrap_or(zh)) };
    if article.is_machine_translated && lines.en != lines.zh {
        lines.en += "\n(Machine translation)";
    }
    Excerpt { record: article.id.clone(), lines }
}

fn introduction(article: &Record) -> Excerpt {
    excerpt(article, |text| {
        let paragraph = text.lines().find(|line| !line.starts_with('#')).unwrap_or_default();
        let mut end = 0;
        for sentence in docent_catalogue::text::sentences(paragraph) {
            let next = paragraph[end..].find(sentence).map_or(end, |at| end + at + sentence.len());
            // English takes about as many bytes as Chinese.
            if next > 3 * INTRODUCTION_CHARACTERS {
                break;
            }
            end = next;
        }
        paragraph[..end].to_owned()
    })
}
