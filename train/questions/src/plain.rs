//! The plainest questions, which nobody thinks to write down: a bare name, "who is X", and those that the page suggests.
//! They are made from the templates in `plain.tsv`.

use std::path::Path;

use docent_answer::language::Language;
use docent_cards::Dice;
use docent_catalogue::catalogue::Catalogue;
use docent_shared::costume::Costume;
use docent_shared::record::{Kind, Record};

use crate::corpus::{each_line_of, is_held_out};
use crate::score::Question;
use crate::visitors::spellings;

/// An introduction is right if it has the first so many characters of the prose.
const OPENING_CHARACTERS: usize = 12;

pub struct Template {
    /// A kind of record, or `entity`.
    subject: String,
    language: String,
    /// With `{}` for the name. Without, the subject's page is open.
    text: String,
    /// `opening`, `people`, `=FIELD`, `count` for all records of the kind, or `room`, where `{}` is the subject's room.
    label: String,
}

pub fn templates(file: &Path) -> anyhow::Result<Vec<Template>> {
    let mut templates = Vec::new();
    each_line_of(file, |columns| {
        let [subject, language, text, label] = columns.map(str::to_owned);
        templates.push(Template { subject, language, text, label });
        Ok(())
    })?;
    Ok(templates)
}

fn opening(prose: &str) -> String {
    prose.chars().take(OPENING_CHARACTERS).collect()
}

impl Template {
    fn language(&self) -> Language {
        if self.language == "en" { Language::English } else { Language::Chinese }
    }

    fn filled(&self, name: &str, spellings: Vec<String>) -> Question {
        Question {
            question: self.text.replace("{}", name),
            lang: Some(self.language.clone()),
            answer: vec![spellings],
            ..Question::default()
        }
    }

    /// `None` if the record lacks what is asked for.
    fn on(&self, record: &Record, catalogue: &Catalogue) -> Option<Question> {
        let language = self.language();
        // Another place's row of the same project answers as well.
        let namesakes = || catalogue.records().iter().filter(|other| other.name() == record.name());
        let prose = |own: &Record| language.field(own, own.prose_key()).map(opening);
        let people = |own: &Record| catalogue.inheritors_of(&own.id).into_iter().map(|person| language.name(person));
        let spellings: Vec<String> = match self.label.strip_prefix('=') {
            Some(key) => {
                let english = record
                    .english(key)
                    .or_else(|| catalogue.get(&record.project()?)?.english("name").filter(|_| key == "project_name"));
                spellings(record, &self.label).ok()?.into_iter().chain(english.map(str::to_owned)).collect()
            }
            None if self.label == "count" => vec![catalogue.of_kind(record.id.kind()?).count().to_string()],
            None if self.label == "room" => vec![record.name().to_owned()],
            None if self.label == "people" => namesakes().flat_map(people).collect(),
            None => namesakes().filter_map(prose).collect(),
        };
        let name = if self.label == "room" { record.get("room")?.to_owned() } else { language.name(record) };
        let about = (!self.text.contains("{}") && self.label != "count").then(|| record.id.clone());
        (!spellings.is_empty())
            .then(|| Question { about, ..self.filled(name.split(" (").next().unwrap_or(&name), spellings) })
    }
}

/// Up to `count`, on whole records drawn from `catalogue`.
pub fn on_records(templates: &[Template], catalogue: &Catalogue, count: usize, dice: &mut Dice) -> Vec<Question> {
    let records = catalogue.records().iter().filter(|record| !record.is(Kind::Article) && !is_held_out(record));
    let records: Vec<&Record> = records.collect();
    let mut draw = || {
        let record = *dice.pick(&records);
        let fitting: Vec<&Template> =
            templates.iter().filter(|template| record.id.0.starts_with(&template.subject)).collect();
        dice.pick(&fitting).on(record, catalogue)
    };
    (0..count).filter_map(|_| draw()).collect()
}

pub fn on_entities(templates: &[Template], costume: &Costume, count: usize, dice: &mut Dice) -> Vec<Question> {
    let fitting: Vec<&Template> = templates.iter().filter(|template| template.subject == "entity").collect();
    let things: Vec<_> = costume.entities.iter().filter(|entity| entity.class.is_thing()).collect();
    let mut draw = || {
        let (template, thing) = (*dice.pick(&fitting), *dice.pick(&things));
        let (name, description) =
            template.language().either((&thing.name, &thing.description), (&thing.english, &thing.description_en));
        template.filled(name, vec![opening(description)])
    };
    (0..count).map(|_| draw()).collect()
}
