//! Which of the exhibition's objects a photographed label is of.

use docent_catalogue::catalogue::{Catalogue, project_aliases};
use docent_catalogue::text::fold;
use docent_shared::field::Field;
use docent_shared::record::{Kind, Record};

use crate::card::Card;
use crate::card::decode::{Value, Values};
use crate::mentions::Text;
use crate::scan::SURE;

/// Whether a picture that is titled as `object` is its label, and neither a person's card nor a namesake's label.
pub fn is_label_of(catalogue: &Catalogue, object: &Record, card: &Card, values: &Values) -> bool {
    let name = fold(object.name());
    let crafts = catalogue.of_kind(Kind::Project).map(|project| project_aliases(project.name()));
    let is_craft = crafts.flatten().any(|alias| alias == name);
    let is_project = |value: &Value| fold(&value.text()) == name && (is_craft || value.certainty >= SURE);
    let is_stranger = |maker: &Value| maker.confidence() >= SURE && !fold(&object.more).contains(&fold(&maker.text()));
    // A card that gives someone's particulars is theirs, whichever of their works it shows.
    let is_personal = [Field::Gender, Field::BirthDate].iter().all(|field| values.contains_key(field));
    let is_namesake = values.get(&Field::Name).is_some_and(is_stranger) || contradicts(card, object);
    !is_personal && !values.values().any(is_project) && !is_namesake
}

/// Whether a label gives another number in the form of the object's own, or gives figures and none of its details.
fn contradicts(card: &Card, object: &Record) -> bool {
    let lines: Vec<String> = card.lines.iter().map(|line| fold(&line.text())).collect();
    let (text, name) = (bare(&lines.concat()), bare(object.name()));
    let form = |code: &str| code.replace(|c: char| c.is_ascii_digit(), "0");
    let codes = lines.iter().flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '-'));
    // Plain digits may be a year or a size.
    let forms: Vec<String> = codes.filter(|code| code.contains(|c: char| !c.is_ascii_digit())).map(form).collect();
    let is_replaced = |detail: &str| forms.contains(&form(&fold(detail))) && !text.contains(&bare(detail));
    let has_other_number = object.more.split('|').any(is_replaced);
    let has_figures = text.replace(&name, "").contains(|c: char| c.is_ascii_digit());
    has_other_number || (has_figures && details(object).count() > 1 && agreeing(&text, object) == 0)
}

fn bare(text: &str) -> String {
    fold(text).replace(|c: char| !c.is_alphanumeric(), "")
}

/// An object's number, period, material and maker, which its summary has.
fn details(object: &Record) -> impl Iterator<Item = String> {
    let (name, all) = (bare(object.name()), object.more.split('|').map(bare));
    all.filter(move |detail| detail.chars().count() > 1 && !name.contains(detail))
}

fn agreeing(bare_text: &str, object: &Record) -> usize {
    details(object).filter(|detail| bare_text.contains(detail)).count()
}

/// The objects that a label may be of: those whose name is its first or its largest line, or whose number it shows with
/// their name.
pub fn objects<'a>(catalogue: &'a Catalogue, card: &Card) -> Vec<&'a Record> {
    let (text, lines) = (bare(&Text::of(card).folded), card.lines.iter());
    let largest = lines.max_by(|a, b| a.quad.thickness().total_cmp(&b.quad.thickness()));
    let first = card.nodes.first().map(|node| &card.lines[node.line]);
    let titles: Vec<String> = first.into_iter().chain(largest).map(|line| fold(&line.text())).collect();

    let mut scored: Vec<(usize, &Record)> = Vec::new();
    for object in catalogue.of_kind(Kind::Object).filter(|object| text.contains(&bare(object.name()))) {
        let name = bare(object.name());
        let is_title = titles
            .iter()
            .any(|title| bare(title) == name || title.split([':', '《', '》']).any(|part| bare(part) == name));
        let agreeing = agreeing(&text, object);
        if (is_title && !name.is_empty()) || agreeing >= 3 {
            scored.push((agreeing + 10 * usize::from(is_title), object));
        }
    }
    let best = scored.iter().map(|(score, _)| *score).max();
    scored.into_iter().filter(|(score, _)| Some(*score) == best).map(|(_, object)| object).collect()
}

#[cfg(test)]
mod tests {
    use docent_shared::record::RecordId;

    use super::*;
    use crate::fixtures::{card, records, row};

    #[test]
    fn a_label_with_another_maker_number_or_date_is_not_the_object_s() {
        let fields = [("name", "百鸟衣"), ("maker", "林秀芳"), ("accession_number", "YL-031"), ("period", "1982年")];
        let object = Record::new(RecordId::new(Kind::Object, "1"), fields).summary();
        let is_own = |text: &str, fields: &[(Field, &str)]| {
            let lines = [row("百鸟衣", 0.0, 0.0), row(text, 0.0, 36.0)];
            is_label_of(&Catalogue::new(records()), &object, &Card::new(&lines), &card(fields))
        };
        assert!(is_own("林秀芳制", &[(Field::Name, "林秀芳")]) && !is_own("王小明制", &[(Field::Name, "王小明")]));
        assert!(is_own("1982年，编号YL-031", &[]) && !is_own("1982年，编号YL-047", &[]));
        assert!(is_own("节日里穿", &[]) && is_own("1982年，长90厘米", &[]) && !is_own("1910年，长90厘米", &[]));
    }

    #[test]
    fn a_label_finds_its_object_by_its_title_and_details_and_a_list_of_works_finds_none() {
        let object = |id: &str, maker: &str| {
            Record::new(RecordId::new(Kind::Object, id), [("name", "百鸟衣"), ("maker", maker)]).summary()
        };
        let catalogue = Catalogue::new(vec![object("1", "林秀芳"), object("2", "顾文川")]);
        let found = |texts: [&str; 2]| {
            let lines = [row(texts[0], 0.0, 0.0), row(texts[1], 0.0, 36.0)];
            objects(&catalogue, &Card::new(&lines)).iter().map(|object| object.id.own()).collect::<String>()
        };
        assert_eq!([found(["《百鸟衣》", "顾文川制"]), found(["百鸟衣", "清代"])], ["2", "12"]);
        assert_eq!(found(["顾文川", "他做的百鸟衣最有名"]), "");
    }
}
