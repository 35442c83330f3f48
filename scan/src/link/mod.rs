//! Links a card to its inheritor. A wrong link is worse than none.
//!
//! Each field that both card and record have counts for or against the record. A name alone is never
//! enough, and a name that differs by a clearly read character needs the month of birth as well, however long it is:
//! brothers and sisters share a craft, a home and all but one character.

use docent_catalogue::catalogue::{Catalogue, project_aliases, project_core};
use docent_catalogue::normal::{self, ProjectNumber};
use docent_catalogue::text::fold;
use docent_shared::field::Field;
use docent_shared::record::{Kind, Record, RecordId};

use crate::card::decode::{Value, Values};
use crate::ocr::DOUBTFUL;

/// The evidence that makes a record certain, and its lead over the next.
const CERTAIN: f32 = 6.0;
const LEAD: f32 = 1.0;
/// What the month of birth counts for, and what a name does that differs from the listed one in clear print.
const SAME_MONTH: f32 = 3.0;
const OTHER_NAME: f32 = -1.0;
/// A character of a name that was read with less confidence may be the listed one.
const MISREAD: f32 = 0.8;

/// The ways in which prose joins a date to a birth.
const BORN: [&str; 5] = ["出生", "生于", "年生", "月生", "日生"];

/// The evidence that makes a record worth showing to the visitor, and how many are shown.
const LIKELY: f32 = 2.5;
pub const SHOWN: usize = 4;

fn ranked<'a>(
    catalogue: &'a Catalogue,
    card: &Values,
    by_name: impl Fn(&Record) -> Option<f32>,
) -> Vec<(f32, &'a Record)> {
    let people = catalogue.of_kind(Kind::Inheritor);
    let mut ranked: Vec<_> =
        people.filter_map(|person| Some((by_name(person)? + other_evidence(card, person), person))).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked
}

/// For the visitor to choose among. Where the name is past reading, the rest of the card must agree well.
pub fn likely(catalogue: &Catalogue, card: &Values) -> Vec<RecordId> {
    let name = card.get(&Field::Name);
    let unnamed = name.is_none_or(|name| name.confidence() < DOUBTFUL).then_some(-1.5);
    let ranked = ranked(catalogue, card, |person| name.and_then(|name| name_evidence(name, person)).or(unnamed));
    ranked.into_iter().take_while(|one| one.0 >= LIKELY).take(SHOWN).map(|one| one.1.id.clone()).collect()
}

pub fn link<'a>(catalogue: &'a Catalogue, card: &Values) -> Option<&'a Record> {
    let name = card.get(&Field::Name)?;
    let ranked = ranked(catalogue, card, |person| name_evidence(name, person));
    let (best, person) = *ranked.first()?;
    let next = ranked.get(1).map_or(f32::MIN, |&(score, _)| score);
    let birth = birth_evidence(card, person).unwrap_or(0.0);
    // Where the model takes two names for the person's, the listed one may be a teacher.
    let needs_birth = name_evidence(name, person) == Some(OTHER_NAME) || name.has_rival;
    let is_another = (needs_birth && birth < SAME_MONTH) || birth <= -SAME_MONTH;
    (best >= CERTAIN && best >= next + LEAD && !is_another).then_some(person)
}

/// `None` for a name that can't be this one.
fn name_evidence(name: &Value, person: &Record) -> Option<f32> {
    let letters = |text: &str| -> Vec<char> { fold(text).chars().filter(|c| c.is_alphanumeric()).collect() };
    let read = letters(&name.text());
    // The list gives some people a second name in brackets.
    let forms =
        [person.name()].into_iter().chain(person.name().split(['（', '）', '(', ')'])).chain(person.english("name"));
    let evidence = |listed: Vec<char>| {
        if listed == read {
            return Some(4.0);
        }
        let length = listed.len().max(read.len());
        if listed.len().min(read.len()) < 2 || strsim::generic_levenshtein(&read, &listed) > (length / 4).max(1) {
            return None;
        }
        let glyphs = name.glyphs.iter().filter(|glyph| glyph.character.is_alphanumeric());
        let mut differing = glyphs.zip(read.iter().zip(&listed)).filter(|(_, (a, b))| a != b);
        let is_misread = read.len() == listed.len() && differing.all(|(glyph, _)| glyph.confidence < MISREAD);
        Some(match (length, is_misread) {
            (3.., true) => 2.0,
            (_, true) => 0.5,
            (_, false) => OTHER_NAME,
        })
    };
    forms.filter_map(|form| evidence(letters(form))).max_by(f32::total_cmp)
}

fn other_evidence(card: &Values, person: &Record) -> f32 {
    let both = |field: Field| Some((card.get(&field)?.text(), person.get(field.key())?));
    let weigh =
        |agrees: Option<bool>, gain: f32, loss: f32| agrees.map_or(0.0, |agrees| if agrees { gain } else { -loss });

    let by_name = both(Field::ProjectName).map(|(read, listed)| Kinship::of(&read, listed));
    let by_number = both(Field::ProjectNumber).and_then(|(read, listed)| {
        let is_same = ProjectNumber::parse(&read)?.normal()? == ProjectNumber::parse(listed)?.normal()?;
        Some(if is_same { Kinship::Same } else { Kinship::Other })
    });
    let project = match by_name.max(by_number) {
        Some(Kinship::Same) => 3.0,
        Some(Kinship::Looser) => 2.0,
        Some(Kinship::SameKind) | None => 0.0,
        Some(Kinship::Other) => -4.0,
    };
    let gender = both(Field::Gender).and_then(|(read, listed)| Some(normal::gender(&read)? == normal::gender(listed)?));
    let place = |field: Field| both(field).map(|(read, listed)| same_place(&read, listed));

    project
        + weigh(gender, 0.0, 3.0)
        + weigh(place(Field::Applicant), 1.0, 1.5)
        + weigh(place(Field::Region), 0.5, 0.5)
        + birth_evidence(card, person).unwrap_or(0.0)
}

fn birth_evidence(card: &Values, person: &Record) -> Option<f32> {
    let listed = normal::date(person.get("birth_date")?)?;
    let Some(value) = card.get(&Field::BirthDate) else {
        // Prose may tell of a father's birth, so it only ever counts against a record.
        let told = birth_told(&card.get(&Field::Description)?.text())?;
        return (told[.."YYYY".len()] != listed[.."YYYY".len()]).then_some(-SAME_MONTH);
    };
    let read = normal::date(&value.text())?;
    let shared = read.len().min(listed.len());
    Some(match (read[..shared] == listed[..shared], shared > "YYYY".len()) {
        (true, true) => SAME_MONTH,
        (true, false) => 1.5,
        _ if value.confidence() < DOUBTFUL && strsim::levenshtein(&read[..shared], &listed[..shared]) == 1 => -1.0,
        _ => -SAME_MONTH,
    })
}

/// The date of birth that a description opens with, as in 王丽，女，1971年2月生.
fn birth_told(description: &str) -> Option<String> {
    let mut clauses = description.split('。').next()?.split(['，', ',', '；', '（', '）']);
    let birth = clauses.find(|clause| BORN.iter().any(|words| clause.contains(words)))?;
    birth.split_inclusive('年').find_map(normal::date)
}

/// How the name of a craft on a card stands to a listed one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kinship {
    Other,
    /// They end alike, as two places' 剪纸 do.
    SameKind,
    /// One is the other with characters left out, as 竹编 is of 青溪竹编.
    Looser,
    /// Allows for misread characters and for a project's shorter names.
    Same,
}

impl Kinship {
    pub fn of(read: &str, listed: &str) -> Self {
        let (own, aliases) = (project_aliases(read), project_aliases(listed));
        let is_within = |short: &str, long: &str| {
            let mut rest = long.chars();
            short.chars().count() > 1 && short.chars().all(|c| rest.any(|other| other == c))
        };
        let end = |name: &str| name.chars().rev().take(2).collect::<String>();
        // The last alias is the local name without words such as 技艺.
        let (Some(own_core), Some(core)) = (own.last(), aliases.last()) else { return Self::Other };
        let is_misread = |alias: &String| {
            strsim::normalized_levenshtein(&own[0], alias) >= 0.8
                || strsim::normalized_levenshtein(project_core(&own[0]), project_core(alias)) >= 0.66
        };
        let within =
            [(own_core, &aliases[0]), (core, &own[0])].into_iter().find(|(short, long)| is_within(short, long));
        if aliases.iter().any(is_misread) || own_core == core {
            Self::Same
        } else if let Some((short, long)) = within {
            // Two characters are found apart in many names: 京剧 in 北京曲剧.
            if short.chars().count() > 2 || long.contains(short) { Self::Looser } else { Self::SameKind }
        } else if end(own_core) == end(core) {
            Self::SameKind
        } else {
            Self::Other
        }
    }
}

/// `贵州台江` is `贵州省台江县`.
fn same_place(read: &str, listed: &str) -> bool {
    let bare = |text: &str| fold(text).replace(['省', '市', '县', '区'], "");
    let (read, listed) = (bare(read), bare(listed));
    read.contains(&listed) || listed.contains(&read) || strsim::normalized_levenshtein(&read, &listed) >= 0.7
}

#[cfg(test)]
mod tests;
