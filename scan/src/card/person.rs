//! Whether a picture shows a person at all.
//!
//! The model labels what it is given, and a shop sign or a plaque has things that look like a name, a
//! date and a workplace too. So a card needs a sign that no other text would have.

use docent_catalogue::normal::{self, ProjectNumber};
use docent_catalogue::text::fold;
use docent_shared::card::{Label, LabelScores};
use docent_shared::field::Field;

use super::Card;
use super::decode::Values;

/// `scores` holds every character of every node, in order.
pub fn is_shown(card: &Card, scores: &[LabelScores], values: &Values) -> bool {
    let text = |field: Field| values.get(&field).map(|value| value.text());
    // A lone character may be labelled a caption by chance.
    let captioned = |field: Field| {
        let sure = |scores: &LabelScores| scores[Label::Caption(field).index()] > 0.9;
        values.contains_key(&field) && scores.windows(2).any(|pair| pair.iter().all(sure))
    };
    let page = fold(&card.lines.iter().map(|line| line.text()).collect::<String>());
    let strong = [
        captioned(Field::Name) || captioned(Field::BirthDate),
        text(Field::Gender).is_some_and(|text| normal::gender(&text).is_some()),
        ["传承人", "传人", "inheritor"].iter().any(|word| page.contains(word)),
    ];
    let weak = [
        text(Field::BirthDate).is_some_and(|text| normal::date(&text).is_some()),
        text(Field::ProjectNumber)
            .is_some_and(|text| ProjectNumber::parse(&text).is_some_and(|number| number.numeral.is_some())),
        captioned(Field::Occupation) || captioned(Field::WorkUnit),
    ];
    let count = |signs: [bool; 3]| signs.into_iter().filter(|&sign| sign).count();
    // Where the name is past reading, it takes twice as much.
    let needed = if values.contains_key(&Field::Name) { 2 } else { 4 };
    values.len() > 1 && 2 * count(strong) + count(weak) >= needed
}

#[cfg(test)]
mod tests {
    use docent_shared::field::Field::{BirthDate, Gender, Name, Occupation, ProjectName, ProjectNumber, WorkUnit};

    use super::*;
    use crate::fixtures::{card, row};

    fn shown(heading: &str, label: Label, fields: &[(Field, &str)]) -> bool {
        let lines = [row(heading, 0.0, 0.0)];
        is_shown(&Card::new(&lines), &vec![label.certain(); heading.chars().count()], &card(fields))
    }

    #[test]
    fn a_name_needs_a_caption_a_gender_a_title_or_two_details() {
        let named = [(Name, "林秀芳"), (ProjectName, "蜡染")];
        assert!(shown("姓名", Label::Caption(Name), &named) && shown("代表性傳承人", Label::Other, &named));
        assert!(shown("展", Label::Other, &[(Name, "林秀芳"), (Gender, "女")]));
        assert!(shown("展", Label::Other, &[(Name, "林秀芳"), (BirthDate, "1953.07"), (ProjectNumber, "Ⅷ-25")]));
    }

    #[test]
    fn shop_signs_and_plaques_show_nobody() {
        assert!(!shown("特价", Label::Other, &[(Name, "金源"), (Occupation, "批发"), (WorkUnit, "金源商行")]));
        assert!(!shown("公布", Label::Other, &[(Name, "东关"), (ProjectName, "灯会"), (BirthDate, "2008年6月")]));
        assert!(!shown("传承人工作室", Label::Other, &[(ProjectName, "苏绣"), (BirthDate, "2008年6月")]));
    }
}
