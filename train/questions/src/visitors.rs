//! The questions in visitors' words, under `visitors/` and `halls/`, as questions with known answers.

use std::path::Path;

use anyhow::Context;
use docent_engine::ask::{Language, worded};
use docent_engine::catalogue::Catalogue;
use docent_shared::record::{Record, RecordId};

use crate::corpus::each_line_of;
use crate::score::Question;

/// A label's span shows which sentence answers. A reply has the answer if it holds so many of its characters in a row.
const HELD_CHARACTERS: usize = 6;

/// A hall's `.jsonl`: each line has `record`, and the fields.
pub fn hall(file: &Path) -> anyhow::Result<Vec<Record>> {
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

/// The questions of one `.tsv`, on the whole records in `catalogue`.
pub fn read(file: &Path, catalogue: &Catalogue) -> anyhow::Result<Vec<Question>> {
    let mut questions = Vec::new();
    each_line_of(file, |[subject, page, language, kind, question, answering, label]| {
        let answer = if label == "-" {
            Vec::new()
        } else {
            let record =
                catalogue.get(&RecordId(answering.into())).with_context(|| format!("no record {answering}"))?;
            vec![spellings(record, label)?]
        };
        questions.push(Question {
            kind: kind.into(),
            question: question.into(),
            about: (page == "open").then(|| RecordId(subject.into())),
            lang: Some(language.into()),
            answer,
            ..Question::default()
        });
        Ok(())
    })?;
    Ok(questions)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corpus::files;

    #[test]
    fn every_label_of_the_halls_names_one_of_their_records_and_fields() {
        let halls = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("halls"), "jsonl").unwrap();
        assert!(!halls.is_empty());
        for file in halls {
            let catalogue = Catalogue::new(hall(&file).unwrap());
            for question in read(&file.with_extension("tsv"), &catalogue).unwrap() {
                assert!(question.about.is_none_or(|id| catalogue.get(&id).is_some()), "{}", question.question);
            }
        }
    }
}
