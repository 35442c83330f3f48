//! Corrects misread characters from the catalogue. It never adds a field, and it leaves alone what
//! was read clearly: a card may really differ from the list.

use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::normal::ProjectNumber;
use docent_catalogue::text::{fold, fold_character};
use docent_shared::field::Field;
use docent_shared::record::{Kind, Record};

use crate::card::decode::{Value, Values};
use crate::card::normal::respell;
use crate::link::Kinship;
use crate::ocr::DOUBTFUL;

pub fn repair(catalogue: &Catalogue, person: Option<&Record>, card: &mut Values) {
    let name = card.get(&Field::ProjectName).map(|value| fold(&value.text()));
    let number = card.get(&Field::ProjectNumber).and_then(|value| ProjectNumber::parse(&value.text()));
    // Most projects share no character with it, which is quicker to see.
    let shares = |name: &&String, project: &Record| project.name().contains(|c: char| name.contains(c));
    let named = |project: &Record| {
        name.as_ref()
            .filter(|name| shares(name, project))
            .is_some_and(|name| Kinship::of(name, project.name()) == Kinship::Same)
    };
    let numbered = |project: &Record| number.is_some() && listed_number(project) == number;
    let projects: Vec<&Record> =
        catalogue.of_kind(Kind::Project).filter(|project| numbered(project) || named(project)).collect();

    for (&field, value) in card.iter_mut() {
        let own = person.and_then(|person| person.get(field.key()));
        let listed =
            |key: &'static str| own.into_iter().chain(projects.iter().filter_map(move |project| project.get(key)));
        match field {
            Field::ProjectNumber => {
                mend_numeral(value, person.into_iter().chain(projects.iter().copied().filter(|project| named(project))))
            }
            Field::ProjectName => mend(value, listed("name")),
            Field::Applicant => mend(value, listed("applicant")),
            Field::Name | Field::Region => mend(value, own.into_iter()),
            _ => {}
        }
    }
}

fn listed_number(record: &Record) -> Option<ProjectNumber> {
    ProjectNumber::parse(record.get("project_number")?)
}

/// The recogniser miscounts the strokes of Roman numerals, and is sure of itself when it does. The
/// project's name and the serial together say which numeral it is.
fn mend_numeral<'a>(value: &mut Value, records: impl Iterator<Item = &'a Record>) {
    let Some(read) = ProjectNumber::parse(&value.text()) else { return };
    let mut listed: Vec<ProjectNumber> =
        records.filter_map(listed_number).filter(|listed| listed.serial == read.serial).collect();
    listed.dedup();
    if let [only] = &listed[..]
        && *only != read
        && let Some(normal) = only.normal()
    {
        // Strokes that were only miscounted are printed rightly, so nothing on the card was corrected.
        let letters =
            |number: &ProjectNumber| number.numeral.map(|numeral| fold(&numeral.to_string()).replace('i', ""));
        value.repaired = letters(&read).is_some_and(|own| Some(own) != letters(only));
        value.glyphs = respell(&value.glyphs, &normal);
    }
}

/// Swaps doubtful characters, if exactly one listed text differs in those alone.
fn mend<'a>(value: &mut Value, listed: impl Iterator<Item = &'a str>) {
    let glyphs = &value.glyphs;
    let swaps = |text: &str| {
        let differing = text
            .chars()
            .enumerate()
            .zip(glyphs)
            .filter(|((_, c), glyph)| fold_character(*c) != fold_character(glyph.character));
        let swaps: Vec<(usize, char)> = differing.map(|(swap, _)| swap).collect();
        let few = text.chars().count() == glyphs.len() && swaps.len() <= (glyphs.len() / 4).max(1);
        (few && swaps.iter().all(|&(at, _)| glyphs[at].confidence < DOUBTFUL)).then_some(swaps)
    };
    let mut ways: Vec<Vec<(usize, char)>> = listed.filter_map(swaps).collect();
    ways.dedup();
    if let [only] = &ways[..] {
        for &(at, character) in only {
            value.glyphs[at].character = character;
            value.repaired = true;
        }
    }
}

#[cfg(test)]
mod tests {
    use docent_shared::field::Field::{Applicant, Name, ProjectName, ProjectNumber};

    use super::super::link::link;
    use super::*;
    use crate::fixtures::{card, records};

    fn repaired(fields: &[(Field, &str)]) -> Vec<String> {
        let (catalogue, mut card) = (Catalogue::new(records()), card(fields));
        repair(&catalogue, link(&catalogue, &card), &mut card);
        card.values().map(|value| value.text() + if value.repaired { "*" } else { "" }).collect()
    }

    #[test]
    fn misreadings_are_mended_and_marked_and_nothing_is_added() {
        let read = [(ProjectNumber, "Ⅷ-18"), (ProjectName, "蘇繡"), (Name, "顧文?州"), (Applicant, "江蘇省蘇州市")];
        assert_eq!(repaired(&read), ["Ⅶ-18", "蘇繡", "顧文川*", "江蘇省蘇州市"]);
    }

    #[test]
    fn a_numeral_is_marked_only_if_it_differs_by_more_than_a_count_of_strokes() {
        for (read, shown) in [("VI-18", "Ⅶ-18"), ("W-18", "Ⅶ-18"), ("Ⅹ-18", "Ⅶ-18*")] {
            assert_eq!(repaired(&[(ProjectNumber, read), (ProjectName, "苏绣")])[0], shown);
        }
    }

    #[test]
    fn what_was_read_clearly_stays() {
        let read = [(ProjectNumber, "Ⅶ-19"), (ProjectName, "苏绣"), (Name, "王小明"), (Applicant, "江苏省常州市")];
        assert_eq!(repaired(&read), ["Ⅶ-19", "苏绣", "王小明", "江苏省常州市"]);
    }
}
