//! The files under `topics/`: what visitors ask about, in many wordings, and the texts that are labelled with it.
//!
//! A text's labels are exhaustive. So any wording can be set on any text, and its answer is known, or known to be absent.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, ensure};
use docent_answer::ask::topics;
use docent_answer::phrases::Mark;
use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::text::sentences;
use docent_shared::record::{Kind, Record, RecordId};

use crate::corpus::{each_line_of, files, prose};

/// Stands for the subject's name in a wording.
pub const SLOT: &str = "{X}";
/// The public sets have hundreds of wordings for a few topics, which would then be guessed too often.
const MOST_WORDINGS: usize = 90;

pub struct Topic {
    pub shipped: topics::Topic,
    pub kind: Kind,
    pub wordings: Vec<String>,
}

pub struct Labelled {
    pub record: Record,
    /// The number of a topic, and a span of a sentence that answers it.
    pub labels: Vec<(usize, String)>,
}

#[derive(Default)]
pub struct Topics {
    pub all: Vec<Topic>,
    pub texts: Vec<Labelled>,
    /// Questions that no record answers.
    pub unanswerable: Vec<String>,
}

/// A question or a sentence for the topic classifiers, and the numbers of its topics.
pub struct Example {
    pub text: String,
    pub classes: Vec<usize>,
}

/// Calls `take` with the cells of each line of a folder's `.tsv` files.
fn each_row(folder: &Path, mut take: impl FnMut(&[&str]) -> anyhow::Result<()>) -> anyhow::Result<()> {
    for file in files(folder, "tsv")? {
        for (number, line) in (1..).zip(std::fs::read_to_string(&file)?.lines()) {
            take(&line.split('\t').collect::<Vec<_>>())
                .with_context(|| format!("{}, line {number}", file.display()))?;
        }
    }
    Ok(())
}

impl Topics {
    /// `visiting` are further wordings, each after its topic's key.
    pub fn read(folder: &Path, catalogue: &Catalogue, visiting: Vec<(&str, String)>) -> anyhow::Result<Self> {
        let mut topics = Self::default();
        each_line_of(&folder.join("topics.tsv"), |[key, prefix, fields, section, suggestion, _meaning]| {
            let shipped = topics::Topic {
                key: key.into(),
                kind: prefix.into(),
                fields: fields.split('|').filter(|key| *key != "-").map(str::to_owned).collect(),
                section: section.parse().ok(),
                suggestion: suggestion.split_once('|').map(|(chinese, english)| [chinese.into(), english.into()]),
            };
            let kind = Kind::ALL.into_iter().find(|kind| kind.prefix() == prefix);
            topics.all.push(Topic {
                shipped,
                kind: kind.with_context(|| format!("{prefix} is no kind"))?,
                wordings: Vec::new(),
            });
            Ok(())
        })?;
        let numbers: HashMap<String, usize> =
            topics.all.iter().map(|topic| topic.shipped.key.clone()).zip(0..).collect();
        let number = |key: &str| numbers.get(key).copied().with_context(|| format!("{key} is no topic"));

        each_row(&folder.join("questions"), |cells| {
            let [key, _language, wordings] = cells else { anyhow::bail!("a line needs three columns") };
            topics.all[number(key)?].wordings.extend(wordings.split('|').map(str::to_owned));
            Ok(())
        })?;
        for (key, question) in visiting {
            topics.all[number(key)?].wordings.push(question);
        }
        each_line_of(&folder.join("unanswerable.tsv"), |[_language, question]| {
            topics.unanswerable.push(question.into());
            Ok(())
        })?;

        let labelled = |record: Record, cells: &[&str]| {
            let mut labels = Vec::new();
            for cell in cells {
                let (key, span) = cell.split_once('=').context("a label is TOPIC=SPAN")?;
                ensure!(prose(&record).contains(span), "{span} is not in {}", record.id);
                labels.push((number(key)?, span.to_owned()));
            }
            Ok(Labelled { record, labels })
        };
        each_row(&folder.join("labels"), |cells| {
            let record =
                catalogue.get(&RecordId(cells[0].into())).with_context(|| format!("no record {}", cells[0]))?;
            topics.texts.push(labelled(record.clone(), &cells[1..])?);
            Ok(())
        })?;
        each_row(&folder.join("invented"), |cells| {
            let [kind, name, text, labels @ ..] = cells else {
                anyhow::bail!("a line needs a kind, a name and a text")
            };
            let id = RecordId(format!("{kind}:invented-{}", topics.texts.len()));
            let prose_key = id.kind().with_context(|| format!("{kind} is no kind"))?.prose_key();
            topics.texts.push(labelled(Record::new(id, [("name", *name), (prose_key, text)]), labels)?);
            Ok(())
        })?;
        Ok(topics)
    }

    /// With the marks that the engine puts for names. The class after the last topic is that of no topic.
    pub fn questions(&self) -> Vec<Example> {
        let classes =
            self.all.iter().map(|topic| (&topic.wordings, topic.kind)).chain([(&self.unanswerable, Kind::Inheritor)]);
        let mut examples = Vec::new();
        for (class, (wordings, kind)) in classes.enumerate() {
            let mark = char::from(if kind == Kind::Inheritor { Mark::Person } else { Mark::Work }).to_string();
            let texts = wordings.iter().take(if class < self.all.len() { MOST_WORDINGS } else { usize::MAX });
            examples.extend(texts.map(|wording| Example { text: wording.replace(SLOT, &mark), classes: vec![class] }));
        }
        examples
    }

    pub fn sentences(&self) -> Vec<Example> {
        let mut examples = Vec::new();
        for Labelled { record, labels } in &self.texts {
            let own = sentences(prose(record));
            for (number, sentence) in own.iter().enumerate() {
                let is_first = |span: &str| own.iter().position(|other| other.contains(span)) == Some(number);
                let classes = labels.iter().filter(|(_, span)| is_first(span)).map(|(topic, _)| *topic).collect();
                examples.push(Example { text: (*sentence).into(), classes });
            }
        }
        examples
    }
}
