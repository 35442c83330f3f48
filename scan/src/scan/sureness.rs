//! How likely a value is to be what the card says.

use docent_catalogue::catalogue::{Catalogue, project_core};
use docent_catalogue::normal::ProjectNumber;
use docent_catalogue::text::{fold, is_han};
use docent_shared::field::Field;
use docent_shared::record::{Kind, Record};

use crate::card::decode::Value;
use crate::card::normal;
use crate::ocr::{DOUBTFUL, Glyph};

/// The confidence from which a field counts as sure.
pub const SURE: f32 = 0.9;
/// Two characters that stand this many times further apart than most in their line have lost one between them.
const HOLE: f32 = 1.7;

/// `person` is the record that the card is linked to.
pub fn confidence(field: Field, value: &Value, person: Option<&Record>, catalogue: &Catalogue) -> f32 {
    let (text, own) = (fold(&normal::value(field, &value.text())), value.confidence());
    let listed = person.and_then(|person| person.get(field.key())).map(fold);
    let key = if field == Field::ProjectName { "name" } else { field.key() };
    let of_projects = || {
        let length = text.chars().count();
        let all = catalogue.of_kind(Kind::Project).filter_map(|project| project.get(key));
        all.filter(move |other| other.chars().count().abs_diff(length) <= 1).map(fold)
    };
    let is_near = |other: String| text.chars().count() > 2 && strsim::levenshtein(&text, &other) == 1;
    let is_formed = match field {
        Field::BirthDate => {
            docent_catalogue::normal::date(&text).is_some() && text.ends_with(|c: char| c.is_ascii_digit())
        }
        Field::ProjectNumber => ProjectNumber::parse(&text).is_some_and(|number| number.numeral.is_some()),
        Field::Gender => docent_catalogue::normal::gender(&text).is_some(),
        _ => text.chars().count() > 1 && text.matches('(').count() == text.matches(')').count(),
    };
    match field {
        _ if !is_formed && field != Field::Description => 0.6 * own,
        Field::Description if !holes(&value.glyphs).is_empty() => 0.8 * own,
        // No misreading gives the listed text by chance, so nearly all doubt goes.
        _ if listed.as_ref() == Some(&text) => 1.0 - 0.1 * (1.0 - own),
        Field::ProjectName | Field::Applicant if of_projects().any(|other| other == text) => value.certainty.max(own),
        // One character from the listed text is more often a misreading than a difference.
        Field::ProjectName | Field::Applicant if of_projects().any(is_near) => 0.7 * own,
        // Words around the listed craft may be the sentence's.
        Field::ProjectName
            if listed.as_ref().is_some_and(|craft| text.contains(craft) && project_core(&text) != craft) =>
        {
            0.8 * own
        }
        Field::Name | Field::Region if listed.clone().is_some_and(is_near) => 0.7 * own,
        _ => own,
    }
}

/// The glyphs on either side of a smudge, which the recogniser passes over without a doubt.
fn holes(glyphs: &[Glyph]) -> Vec<usize> {
    let (mut holes, mut first) = (Vec::new(), 0);
    for line in glyphs.chunk_by(|a, b| a.at < b.at) {
        let pairs = (first..).zip(line.windows(2)).filter(|(_, pair)| pair.iter().all(|glyph| is_han(glyph.character)));
        let mut steps: Vec<(usize, f32)> = pairs.map(|(at, pair)| (at, pair[1].at - pair[0].at)).collect();
        steps.sort_by(|a, b| a.1.total_cmp(&b.1));
        let usual = steps.get(steps.len() / 2).map_or(0.0, |(_, step)| *step);
        holes.extend(steps.iter().filter(|(_, step)| *step > HOLE * usual).flat_map(|&(at, _)| [at, at + 1]));
        first += line.len();
    }
    holes
}

/// The places in a value's text of the letters that may be misread, or stand beside a lost one.
pub fn doubtful(value: &Value) -> Vec<usize> {
    let (text, holes) = (value.text(), holes(&value.glyphs));
    let places = text.chars().enumerate().filter(|(_, character)| *character != ' ').map(|(place, _)| place);
    let is_doubtful = |(at, glyph): (usize, &Glyph)| {
        holes.contains(&at) || (glyph.confidence < DOUBTFUL && glyph.character.is_alphanumeric())
    };
    places
        .zip(value.glyphs.iter().enumerate())
        .filter(|(_, glyph)| is_doubtful(*glyph))
        .map(|(place, _)| place)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{card, records};

    fn is_sure(field: Field, text: &str) -> bool {
        let catalogue = Catalogue::new(records());
        confidence(field, &card(&[(field, text)])[&field], catalogue.records().get(4), &catalogue) >= SURE
    }

    #[test]
    fn the_catalogue_settles_a_doubt_or_raises_one_and_a_broken_form_is_never_sure() {
        assert!(
            is_sure(Field::Name, "林?秀芳")
                && !is_sure(Field::Occupation, "农?民")
                && is_sure(Field::Occupation, "农民")
        );
        assert!(is_sure(Field::Applicant, "江苏省?苏州市") && !is_sure(Field::Applicant, "江苏省苏川市"));
        assert!(!is_sure(Field::BirthDate, "195.07") && !is_sure(Field::ProjectName, "灯舞（青田"));
    }

    #[test]
    fn a_craft_with_other_words_before_it_is_not_sure() {
        assert!(is_sure(Field::ProjectName, "蜡染技艺") && !is_sure(Field::ProjectName, "今日特邀蜡染技艺"));
    }

    #[test]
    fn a_doubtful_character_is_marked_and_so_are_the_neighbours_of_a_lost_one() {
        let mut value = card(&[(Field::Description, "她?八岁起跟着母亲学画蜡")]).remove(&Field::Description).unwrap();
        assert_eq!(doubtful(&value), [1]);
        value.glyphs.remove(6);
        assert_eq!(doubtful(&value), [1, 5, 6]);
    }
}
