//! How likely a value is to be what the card says.

use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::normal::ProjectNumber;
use docent_catalogue::text::fold;
use docent_shared::field::Field;
use docent_shared::record::{Kind, Record};

use crate::card::decode::Value;
use crate::card::normal;

/// The confidence from which a field counts as sure.
pub const SURE: f32 = 0.9;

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
        // No misreading gives the listed text by chance, so nearly all doubt goes.
        _ if listed.as_ref() == Some(&text) => 1.0 - 0.1 * (1.0 - own),
        Field::ProjectName | Field::Applicant if of_projects().any(|other| other == text) => value.certainty.max(own),
        // One character from the listed text is more often a misreading than a difference.
        Field::ProjectName | Field::Applicant if of_projects().any(is_near) => 0.7 * own,
        Field::Name | Field::Region if listed.clone().is_some_and(is_near) => 0.7 * own,
        _ => own,
    }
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
}
