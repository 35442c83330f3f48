//! What the catalogue finds in a page's text, wherever it stands: listed people and their crafts.

use std::ops::Range;

use docent_catalogue::catalogue::{Catalogue, project_aliases};
use docent_catalogue::text::{fold, fold_character};
use docent_shared::card::LabelScores;
use docent_shared::field::Field;
use docent_shared::record::{Kind, Record};

use crate::card::Card;
use crate::card::decode::{self, Value, Values};
use crate::link::Kinship;

/// The least chance that the model must give each character of a listed name, for that to be taken as the name on the card. A teacher or
/// a photographer gets next to none.
const PLAUSIBLE: f32 = 0.1;
/// The likelihood from which the model's own choice of a name stands against any listed one.
const CHOSEN: f32 = 0.7;
/// The certainty of a value that only the catalogue found.
const FOUND: f32 = 0.6;

/// A page's folded characters in reading order, so that a name is found across a line break.
pub struct Text {
    characters: Vec<char>,
    pub folded: String,
}

impl Text {
    pub fn of(card: &Card) -> Self {
        let glyphs = card.nodes.iter().flat_map(|node| node.glyphs);
        let characters: Vec<char> = glyphs.map(|glyph| fold_character(glyph.character)).collect();
        Self { folded: characters.iter().collect(), characters }
    }

    fn places(&self, words: &str) -> Vec<Range<usize>> {
        let words: Vec<char> = fold(words).chars().collect();
        let windows = self.characters.windows(words.len().max(1)).enumerate();
        windows.filter(|(_, window)| *window == words).map(|(start, _)| start..start + words.len()).collect()
    }

    /// Where the longest of the names of a person's craft stands.
    pub fn craft_of(&self, person: &Record) -> Option<Range<usize>> {
        let aliases = project_aliases(person.get("project_name")?);
        aliases
            .iter()
            .filter_map(|alias| self.places(alias).pop())
            .filter(|place| place.len() > 1)
            .max_by_key(Range::len)
    }

    /// The listed people whom it names.
    pub fn people<'a>(&self, catalogue: &'a Catalogue) -> Vec<&'a Record> {
        let named = catalogue.mentions(&self.folded).into_iter().flat_map(|mention| mention.all);
        named.filter(|record| record.is(Kind::Inheritor)).collect()
    }
}

/// Gives a card the name and the project that the model missed or cut short, where its text holds a listed person
/// together with their craft.
pub fn complete(catalogue: &Catalogue, card: &Card, scores: &[LabelScores], values: &mut Values) {
    let text = Text::of(card);
    let with_craft = text.people(catalogue).into_iter().filter_map(|person| Some((person, text.craft_of(person)?)));
    let named = with_craft.filter_map(|(person, craft)| {
        let places = text.places(person.name()).into_iter();
        let mentions = places.map(|place| decode::value_at(card, scores, Field::Name, place));
        Some((mentions.max_by(|a, b| a.certainty.total_cmp(&b.certainty))?, person, craft))
    });
    let Some((name, person, craft)) = named.max_by(|a, b| a.0.certainty.total_cmp(&b.0.certainty)) else { return };

    let listed = fold(&name.text());
    let is_better = match values.get(&Field::Name).map(|own| (fold(&own.text()), own.likelihood)) {
        Some((own, _)) if own == listed => false,
        // A longer name that holds a listed one is somebody else's.
        Some((own, _)) if own.contains(&listed) => return,
        Some((own, likelihood)) if !listed.contains(&own) && likelihood >= name.likelihood.min(CHOSEN) => return,
        _ if name.certainty < PLAUSIBLE => return,
        _ => true,
    };
    if is_better {
        values.insert(Field::Name, Value { certainty: FOUND, ..name });
    }

    let found = Value { certainty: FOUND, ..decode::value_at(card, scores, Field::ProjectName, craft) };
    let is_whole = values.get(&Field::ProjectName).is_some_and(|own| {
        let (own_text, found_text) = (fold(&own.text()), fold(&found.text()));
        let is_other = Kinship::of(&own_text, person.get("project_name").unwrap_or_default()) == Kinship::Other;
        if is_other { own.certainty > FOUND } else { own_text == found_text || !found_text.contains(&own_text) }
    });
    if !is_whole {
        values.insert(Field::ProjectName, found);
    }
}

#[cfg(test)]
mod tests {
    use docent_shared::card::Label;

    use super::*;
    use crate::fixtures::{card, records, row};

    /// The model gives every character `chance` of being in a name.
    fn completed(texts: &[&str], chance: f32, fields: &[(Field, &str)]) -> Vec<String> {
        let lines: Vec<_> = texts.iter().zip(0..).map(|(text, at)| row(text, 0.0, 36.0 * at as f32)).collect();
        let scores =
            vec![Label::Inside(Field::Name).certain().map(|score| score * chance); texts.concat().chars().count()];
        let mut values = card(fields);
        complete(&Catalogue::new(records()), &Card::new(&lines), &scores, &mut values);
        values.values().map(Value::text).collect()
    }

    #[test]
    fn a_listed_name_and_craft_in_prose_become_fields_even_across_a_line_break() {
        assert_eq!(completed(&["六十年来，顾文", "川先生守着苏绣。"], 0.3, &[]), ["苏绣", "顾文川"]);
        assert_eq!(completed(&["顾文川的苏绣"], 0.6, &[(Field::Name, "顾文")]), ["苏绣", "顾文川"]);
    }

    #[test]
    fn a_listed_teacher_or_a_part_of_a_longer_name_is_not_the_person() {
        assert!(completed(&["师从顾文川学苏绣"], 0.01, &[]).is_empty());
        assert_eq!(completed(&["王小明师从顾文川学苏绣"], 0.4, &[(Field::Name, "王小明")]), ["王小明"]);
        assert_eq!(completed(&["顾文川子，苏绣"], 1.0, &[(Field::Name, "顾文川子")]), ["顾文川子"]);
    }

    #[test]
    fn a_name_takes_no_character_that_the_model_rules_out() {
        let lines = [row("顾文", 0.0, 0.0), row("川剧与苏绣", 0.0, 36.0)];
        let scores = [vec![Label::Inside(Field::Name).certain(); 2], vec![Label::Other.certain(); 5]].concat();
        let mut values = card(&[(Field::Name, "顾文")]);
        complete(&Catalogue::new(records()), &Card::new(&lines), &scores, &mut values);
        assert_eq!(values[&Field::Name].text(), "顾文");
    }
}
