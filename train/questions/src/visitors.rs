//! Questions in visitors' words, on the national catalogue and on invented halls.

use std::path::Path;

use anyhow::Context;
use docent_answer::ask::worded;
use docent_answer::language::Language;
use docent_catalogue::catalogue::Catalogue;
use docent_shared::record::{Record, RecordId};

use crate::corpus::{each_line_of, files};
use crate::score::Question;

/// A label's span shows which sentence answers. A reply has the answer if it holds so many of its characters in a row.
const HELD_CHARACTERS: usize = 6;

/// A line of a `.tsv`.
pub struct Labelled {
    pub subject: Option<RecordId>,
    pub is_open: bool,
    language: String,
    kind: String,
    pub question: String,
    pub answering: Option<RecordId>,
    /// A span of the answering record's prose, or `=` and the key of its field.
    pub label: String,
}

pub struct Hall {
    pub catalogue: Catalogue,
    pub questions: Vec<Labelled>,
}

/// Each `.jsonl` of a folder, with the `.tsv` beside it.
pub fn halls(folder: &Path) -> anyhow::Result<Vec<Hall>> {
    let hall = |file: &Path| {
        Ok(Hall { catalogue: Catalogue::new(records(file)?), questions: lines(&file.with_extension("tsv"))? })
    };
    files(folder, "jsonl")?.iter().map(|file| hall(file)).collect()
}

/// Each line has `record`, and the fields.
fn records(file: &Path) -> anyhow::Result<Vec<Record>> {
    let text = std::fs::read_to_string(file).with_context(|| format!("could not read {}", file.display()))?;
    let record = |line: &str| {
        let mut fields: std::collections::BTreeMap<String, String> = serde_json::from_str(line)?;
        let id = RecordId(fields.remove("record").context("a line needs \"record\"")?);
        Ok(Record::new(id, fields.iter().map(|(key, value)| (key.as_str(), value.as_str()))))
    };
    text.lines().map(record).collect::<anyhow::Result<_>>().with_context(|| file.display().to_string())
}

pub(crate) fn spellings(record: &Record, label: &str) -> anyhow::Result<Vec<String>> {
    let Some(key) = label.strip_prefix('=') else {
        let span: Vec<char> = label.chars().collect();
        return Ok(span.windows(HELD_CHARACTERS.min(span.len()).max(1)).map(String::from_iter).collect());
    };
    let value = record.get(key).with_context(|| format!("{} has no {key}", record.id))?;
    let mut spellings =
        vec![value.to_owned(), worded(key, value, Language::Chinese), worded(key, value, Language::English)];
    spellings.extend(value.get(..4).filter(|_| key.ends_with("_date")).map(str::to_owned));
    Ok(spellings)
}

fn lines(file: &Path) -> anyhow::Result<Vec<Labelled>> {
    let mut lines = Vec::new();
    let id = |text: &str| (text != "-").then(|| RecordId(text.into()));
    each_line_of(file, |[subject, page, language, kind, question, answering, label]| {
        lines.push(Labelled {
            subject: id(subject),
            is_open: page == "open",
            language: language.into(),
            kind: kind.into(),
            question: question.into(),
            answering: id(answering).filter(|_| label != "-"),
            label: label.into(),
        });
        Ok(())
    })?;
    Ok(lines)
}

/// The lines of all of a folder's `.tsv` files.
pub fn read(folder: &Path) -> anyhow::Result<Vec<Labelled>> {
    let each = files(folder, "tsv")?.iter().map(|file| lines(file)).collect::<anyhow::Result<Vec<_>>>()?;
    Ok(each.into_iter().flatten().collect())
}

impl Labelled {
    /// As a question whose replies can be marked. `catalogue` has whole records.
    pub fn marked(&self, catalogue: &Catalogue) -> anyhow::Result<Question> {
        let part =
            |id: &RecordId| spellings(catalogue.get(id).with_context(|| format!("no record {id}"))?, &self.label);
        Ok(Question {
            kind: self.kind.clone(),
            question: self.question.clone(),
            about: self.subject.clone().filter(|_| self.is_open),
            lang: Some(self.language.clone()),
            answer: self.answering.iter().map(part).collect::<anyhow::Result<_>>()?,
            ..Question::default()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_label_of_the_halls_names_one_of_their_records_and_fields() {
        for folder in ["halls", "calibration/halls"] {
            let halls = halls(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
            assert!(!halls.is_empty());
            for Hall { catalogue, questions } in halls {
                for question in questions.iter().map(|labelled| labelled.marked(&catalogue).unwrap()) {
                    assert!(question.about.is_none_or(|id| catalogue.get(&id).is_some()), "{}", question.question);
                }
            }
        }
    }
}
