//! Whether a picture shows a person at all.
//!
//! The model has learnt from signs, plaques and panels on a craft that their names and dates are nobody's. A project
//! is labelled wherever it stands, so only the personal fields count.

use docent_shared::field::Field;

use super::decode::{Value, Values};

/// The certainty from which the model means a value.
const MEANT: f32 = 0.5;
/// That which a name needs if only a project stands with it, as one does on many a plaque.
const ALONE: f32 = 0.8;

/// `is_cut` says whether the picture's edge cuts a value. Such a name may be a scrap of any word.
pub fn is_shown(values: &Values, is_cut: impl Fn(&Value) -> bool) -> bool {
    let is_meant = |field: &Field| values.get(field).is_some_and(|value| value.likelihood >= MEANT);
    let particulars = [Field::Gender, Field::BirthDate, Field::Occupation, Field::WorkUnit];
    let particulars = particulars.into_iter().filter(is_meant).count();
    if is_meant(&Field::Name) {
        let has_project = is_meant(&Field::ProjectName) || is_meant(&Field::ProjectNumber);
        let name = &values[&Field::Name];
        let is_sure = name.certainty >= ALONE && !is_cut(name);
        particulars > 0 || (has_project && (is_sure || is_meant(&Field::Description)))
    } else {
        // The name is past reading.
        particulars > 1
    }
}

#[cfg(test)]
mod tests {
    use docent_shared::field::Field::{Applicant, BirthDate, Gender, Name, ProjectName};

    use super::*;
    use crate::fixtures::card;

    fn is_shown(values: &Values) -> bool {
        super::is_shown(values, |_| false)
    }

    #[test]
    fn a_name_that_is_cut_off_is_no_person_s_for_a_project_alone() {
        assert!(!super::is_shown(&card(&[(Name, "金源"), (ProjectName, "蜡染")]), |_| true));
    }

    #[test]
    fn a_person_has_a_name_and_something_more_or_two_particulars() {
        assert!(is_shown(&card(&[(Name, "林秀芳"), (ProjectName, "蜡染")])));
        assert!(is_shown(&card(&[(Gender, "女"), (BirthDate, "1953.07")])));
        assert!(!is_shown(&card(&[(Name, "金源")])));
        assert!(!is_shown(&card(&[(ProjectName, "苏绣"), (Applicant, "苏州市"), (BirthDate, "2008年6月")])));
    }

    #[test]
    fn a_doubtful_name_beside_a_project_is_a_person_s_only_over_a_life() {
        let mut values = card(&[(Name, "金源"), (ProjectName, "蜡染"), (Field::Description, "八岁学艺。")]);
        values.entry(Name).and_modify(|name| name.certainty = 0.6);
        assert!(is_shown(&values));
        values.remove(&Field::Description);
        assert!(!is_shown(&values));
    }
}
