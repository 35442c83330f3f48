//! What the reader and the embedder learn from: a catalogue, questions on it, invented halls, and public sets.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::text::is_han;
use docent_shared::record::{Kind, Record, RecordId};

use crate::public::{self, Passage};
use crate::topics::Topics;
use crate::visitors::{self, Hall};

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
    /// Those of `reading/`, which were written from their records.
    pub questions: Vec<Labelled>,
    pub visitors: Vec<visitors::Labelled>,
    pub halls: Vec<Hall>,
    pub topics: Topics,
    /// The public sets' texts, each also as a record.
    pub passages: Vec<(Record, Passage)>,
    /// Visitors' questions that only the scorer learns from.
    pub unseen: Vec<visitors::Labelled>,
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
        let passages = public::passages(data)?.into_iter().map(|passage| (passage.record(), passage)).collect();
        let mut corpus = Self {
            catalogue,
            questions: labelled,
            visitors: Vec::new(),
            halls: Vec::new(),
            topics: Topics::default(),
            passages,
            unseen: Vec::new(),
        };
        // A researcher's own folder may hold `reading/` alone.
        let folder = |name: &str| Some(questions.join(name)).filter(|folder| folder.is_dir());
        if let Some(folder) = folder("visitors") {
            corpus.visitors = visitors::read(&folder)?;
        }
        if let Some(folder) = folder("halls") {
            corpus.halls = visitors::halls(&folder)?;
        }
        if let Some(folder) = folder("topics") {
            corpus.topics = Topics::read(&folder, &corpus.catalogue, public::visiting(data)?)?;
        }
        if let Some(folder) = folder("calibration/visitors") {
            corpus.unseen = visitors::read(&folder)?;
        }
        Ok(corpus)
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

    /// What a vocabulary has to cover, and how much each text counts.
    pub fn texts(&self) -> impl Iterator<Item = (&str, usize)> {
        let halls = self.halls.iter().flat_map(|hall| hall.catalogue.records());
        let invented = self.topics.texts.iter().map(|text| &text.record);
        let records = self.catalogue.records().iter().chain(halls).chain(invented);
        let public = self.passages.iter().map(|(_, passage)| passage);
        let visitors = self.visitors.iter().chain(self.halls.iter().flat_map(|hall| &hall.questions));
        let questions = (self.questions.iter().map(|labelled| &labelled.question))
            .chain(visitors.map(|labelled| &labelled.question))
            .chain(self.topics.all.iter().flat_map(|topic| &topic.wordings))
            .chain(&self.topics.unanswerable)
            .chain(public.clone().flat_map(|passage| &passage.qas).map(|asked| &asked.question));
        // English is scarce here, and a visitor may use any of its words.
        let public =
            public.map(|passage| (&passage.context[..], if passage.context.contains(is_han) { 1 } else { 12 }));
        (records.flat_map(|record| [(record.name(), 4), (prose(record), 4)]))
            .chain(questions.map(|question| (&question[..], if question.contains(is_han) { 8 } else { 24 })))
            .chain(public)
    }
}

impl fmt::Display for Corpus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let in_halls: usize = self.halls.iter().map(|hall| hall.questions.len()).sum();
        let own = self.questions.len() + self.visitors.len() + in_halls;
        let public: usize = self.passages.iter().map(|(_, passage)| passage.qas.len()).sum();
        let (records, texts) = (self.catalogue.records().len(), self.topics.texts.len());
        write!(f, "{records} records, {own} questions, {texts} texts labelled by topic, and {public} public questions")
    }
}
