//! Links a card to its inheritor. A wrong link is worse than none.
//!
//! Each field that both card and record have counts for or against the record. A name alone is never
//! enough, and a name that differs by a clearly read character needs the month of birth as well:
//! brothers and sisters share a craft, a home and all but one character.

use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::normal::ProjectNumber;
use docent_catalogue::text::fold;
use docent_shared::field::Field;
use docent_shared::record::{Kind, Record, RecordId};

use crate::card::decode::{Value, Values};
use docent_catalogue::catalogue::project_aliases;
use docent_catalogue::normal;

/// The evidence that makes a record certain, and its lead over the next.
const CERTAIN: f32 = 6.0;
const LEAD: f32 = 1.0;
/// A character read with less confidence may be wrong.
pub const DOUBTFUL: f32 = 0.9;

/// The evidence that makes a record worth showing to the visitor, and how many are shown.
const LIKELY: f32 = 2.5;
const SHOWN: usize = 4;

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
    (best >= CERTAIN && best >= next + LEAD).then_some(person)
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
        let explained = read.len() == listed.len() && differing.all(|(glyph, _)| glyph.confidence < DOUBTFUL);
        Some(match (length, explained) {
            (5.., _) | (3.., true) => 2.0,
            (_, true) => 0.5,
            _ if read.len() < listed.len() => 0.5,
            _ => -1.0,
        })
    };
    forms.filter_map(|form| evidence(letters(form))).max_by(f32::total_cmp)
}

fn other_evidence(card: &Values, person: &Record) -> f32 {
    let both = |field: Field| Some((card.get(&field)?.text(), person.get(field.key())?));
    let weigh =
        |agrees: Option<bool>, gain: f32, loss: f32| agrees.map_or(0.0, |agrees| if agrees { gain } else { -loss });

    let by_name = both(Field::ProjectName).map(|(read, listed)| same_project(&read, listed));
    let by_number = both(Field::ProjectNumber).and_then(|(read, listed)| {
        Some(ProjectNumber::parse(&read)?.normal()? == ProjectNumber::parse(listed)?.normal()?)
    });
    let project = by_name.into_iter().chain(by_number).max();
    let gender = both(Field::Gender).and_then(|(read, listed)| Some(normal::gender(&read)? == normal::gender(listed)?));
    let place = |field: Field| both(field).map(|(read, listed)| same_place(&read, listed));

    weigh(project, 3.0, 4.0)
        + weigh(gender, 0.0, 3.0)
        + weigh(place(Field::Applicant), 1.0, 1.5)
        + weigh(place(Field::Region), 0.5, 0.5)
        + birth_evidence(card, person).unwrap_or(0.0)
}

fn birth_evidence(card: &Values, person: &Record) -> Option<f32> {
    let value = card.get(&Field::BirthDate)?;
    let (read, listed) = (normal::date(&value.text())?, normal::date(person.get("birth_date")?)?);
    let shared = read.len().min(listed.len());
    Some(match (read[..shared] == listed[..shared], shared > "YYYY".len()) {
        (true, true) => 3.0,
        (true, false) => 1.5,
        _ if value.confidence() < DOUBTFUL && strsim::levenshtein(&read[..shared], &listed[..shared]) == 1 => -1.0,
        _ => -3.0,
    })
}

/// Allows for misread characters and for a project's shorter names.
pub fn same_project(read: &str, listed: &str) -> bool {
    let read = fold(read);
    project_aliases(listed).iter().any(|alias| strsim::normalized_levenshtein(&read, alias) >= 0.66)
}

/// `贵州台江` is `贵州省台江县`.
fn same_place(read: &str, listed: &str) -> bool {
    let bare = |text: &str| fold(text).replace(['省', '市', '县', '区'], "");
    let (read, listed) = (bare(read), bare(listed));
    read.contains(&listed) || listed.contains(&read) || strsim::normalized_levenshtein(&read, &listed) >= 0.7
}

#[cfg(test)]
mod tests {
    use docent_shared::field::Field::{Applicant, BirthDate, Gender, Name, ProjectName, ProjectNumber};

    use super::*;
    use crate::fixtures::{card, records};

    fn linked(fields: &[(Field, &str)]) -> Option<String> {
        link(&Catalogue::new(records()), &card(fields)).map(|record| record.id.0.clone())
    }

    #[test]
    fn namesakes_are_told_apart_by_other_fields() {
        assert_eq!(linked(&[(Name, "林秀芳"), (ProjectName, "蠟染")]).as_deref(), Some("inheritor:1"));
        assert_eq!(linked(&[(Name, "林秀芳"), (ProjectNumber, "VII-18")]).as_deref(), Some("inheritor:2"));
        assert_eq!(linked(&[(Name, "林秀芳"), (Gender, "女")]), None);
    }

    #[test]
    fn namesakes_and_a_card_without_a_name_give_likely_people_and_a_stranger_gives_none() {
        let likely = |fields: &[(Field, &str)]| {
            likely(&Catalogue::new(records()), &card(fields)).iter().map(|id| id.own().to_owned()).collect::<String>()
        };
        assert_eq!(likely(&[(Name, "林秀芳"), (Gender, "女")]), "12");
        assert_eq!(likely(&[(ProjectName, "苏绣"), (BirthDate, "1960.02")]), "3");
        assert_eq!(likely(&[(Name, "王小明"), (ProjectName, "苏绣"), (Applicant, "江苏省苏州市")]), "");
    }

    #[test]
    fn a_doubtful_character_is_forgiven() {
        assert_eq!(
            linked(&[(Name, "顾文?州"), (ProjectName, "苏绣"), (Applicant, "江苏省苏州市")]).as_deref(),
            Some("inheritor:3")
        );
    }

    #[test]
    fn a_brother_or_an_unlisted_namesake_gets_no_link() {
        assert_eq!(
            linked(&[(Name, "顾文海"), (ProjectName, "苏绣"), (Applicant, "江苏省苏州市"), (BirthDate, "1960年")]),
            None
        );
        assert_eq!(linked(&[(Name, "顾文川"), (ProjectName, "京剧"), (Gender, "男")]), None);
        assert_eq!(linked(&[(Name, "顾文川"), (ProjectName, "苏绣"), (BirthDate, "1988.05")]), None);
    }
}
