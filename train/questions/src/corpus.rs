//! What the reader and the embedder learn from: a catalogue, questions on it, and most of CMRC.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use docent_engine::catalogue::Catalogue;
use docent_shared::record::{Kind, Record, RecordId};

use crate::cmrc;

/// How a question refers to the record that answers it.
#[derive(Clone, Copy, PartialEq)]
pub enum Reference {
    Named,
    /// Through the person's project, or the project's person.
    Via,
    Described,
    Pronoun,
}

#[derive(Clone, PartialEq)]
pub enum Expected {
    Span(String),
    /// A field of the record that is described.
    Field(String),
    Nothing,
}

pub struct Labelled {
    pub record: RecordId,
    pub reference: Reference,
    pub question: String,
    pub expected: Expected,
}

pub struct Corpus {
    /// Whole records, without the people that are kept for measuring.
    pub catalogue: Catalogue,
    pub questions: Vec<Labelled>,
    pub cmrc: Vec<cmrc::Passage>,
}

/// Whether it is one of the people that are kept for measuring.
pub fn is_held_out(record: &Record) -> bool {
    let number = record.id.0.rsplit(':').next().and_then(|id| id.parse::<u64>().ok());
    record.is(Kind::Inheritor) && number.is_some_and(|number| number % 5 < 2)
}

pub fn prose(record: &Record) -> &str {
    record.get(record.prose_key()).unwrap_or_default()
}

/// A folder's files with this extension, in the order of their names.
pub fn files(folder: &Path, extension: &str) -> anyhow::Result<Vec<PathBuf>> {
    let entries = folder.read_dir().with_context(|| format!("could not read {}", folder.display()))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|own| own == extension));
    files.sort();
    Ok(files)
}

/// Calls `take` with the columns of each line of a `.tsv` file.
pub fn each_line_of<const COLUMNS: usize>(
    file: &Path,
    mut take: impl FnMut([&str; COLUMNS]) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let text = std::fs::read_to_string(file).with_context(|| format!("could not read {}", file.display()))?;
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty()) {
        let columns = line.split('\t').collect::<Vec<_>>().try_into().ok();
        let taken = columns.with_context(|| format!("a line needs {COLUMNS} columns, with tabs between"));
        taken.and_then(&mut take).with_context(|| format!("{}, line {number}", file.display()))?;
    }
    Ok(())
}

/// Calls `take` with the four columns of each line of a folder's `.tsv` files.
pub fn each_line(folder: &Path, mut take: impl FnMut([&str; 4]) -> anyhow::Result<()>) -> anyhow::Result<()> {
    files(folder, "tsv")?.iter().try_for_each(|file| each_line_of(file, &mut take))
}

impl Corpus {
    pub fn read(mut records: Vec<Record>, questions: &Path, data: &Path) -> anyhow::Result<Self> {
        records.retain(|record| !is_held_out(record));
        let (catalogue, mut labelled) = (Catalogue::new(records), Vec::new());
        each_line(&questions.join("reading"), |[record, reference, question, answer]| {
            let record = catalogue
                .get(&RecordId(record.into()))
                .with_context(|| format!("{record} is not among the records for training"))?;
            let reference = match reference {
                "named" => Reference::Named,
                "via" => Reference::Via,
                "described" => Reference::Described,
                "pronoun" => Reference::Pronoun,
                other => bail!("{other} is not named, via, described or pronoun"),
            };
            let expected = match answer.strip_prefix('=') {
                Some(key) => Expected::Field(key.into()),
                None if answer == "-" => Expected::Nothing,
                None => {
                    ensure!(!answer.is_empty() && prose(record).contains(answer), "the answer is not in {}", record.id);
                    Expected::Span(answer.into())
                }
            };
            labelled.push(Labelled { record: record.id.clone(), reference, question: question.into(), expected });
            Ok(())
        })?;
        let cmrc =
            Some(data.join(cmrc::FILE)).filter(|path| path.exists()).map(|path| cmrc::read(&path)).transpose()?;
        Ok(Self { catalogue, questions: labelled, cmrc: cmrc.unwrap_or_default().0 })
    }

    pub fn labelled(&self) -> impl Iterator<Item = (&Labelled, &Record)> {
        self.questions.iter().filter_map(|labelled| Some((labelled, self.catalogue.get(&labelled.record)?)))
    }

    /// A person's project, or the one of a project's people that `question` names, or else its first.
    pub fn linked(&self, record: &Record, question: &str) -> Option<&Record> {
        let people = self.catalogue.inheritors_of(&record.id);
        let person = people.iter().find(|person| question.contains(person.name())).or(people.first());
        person.copied().or_else(|| self.catalogue.get(&record.project()?))
    }

    /// What a vocabulary has to cover.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let records = self.catalogue.records().iter().flat_map(|record| [record.name(), prose(record)]);
        let cmrc = self.cmrc.iter().flat_map(|passage| &passage.qas).map(|asked| asked.question.as_str());
        records.chain(cmrc).chain(self.questions.iter().map(|labelled| labelled.question.as_str()))
    }
}

impl fmt::Display for Corpus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cmrc: usize = self.cmrc.iter().map(|passage| passage.qas.len()).sum();
        write!(
            f,
            "{} questions on {} records, and {cmrc} of CMRC",
            self.questions.len(),
            self.catalogue.records().len()
        )
    }
}
