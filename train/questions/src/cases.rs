//! Every kind of labelled question, in the one form that the reader learns from: a question set on one record.

use std::ops::Range;

use docent_answer::language::Language;
use docent_cards::Dice;
use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::search::search;
use docent_catalogue::text::{fold_words, sentences};
use docent_catalogue::{glossary, sound};
use docent_shared::record::{Kind, Record};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::corpus::{Corpus, Expected, Labelled, Reference, prose};
use crate::topics::{self, SLOT, Topic};
use crate::visitors::Hall;

/// How many of the records that keywords find may serve as wrong ones.
const RIVALS: usize = 4;
/// In an epoch, a labelled text is asked this many topics that it doesn't answer for each that it does.
const ABSENT_TOPICS: f32 = 0.8;

pub struct Case<'a> {
    pub question: String,
    pub record: &'a Record,
    /// The person or the object that led to the record.
    pub via: Option<&'a Record>,
    /// With none, the record doesn't answer.
    pub answers: Vec<Place<'a>>,
}

/// Some bytes of one of a record's fields.
#[derive(Clone)]
pub struct Place<'a> {
    pub key: &'a str,
    pub bytes: Range<usize>,
    /// The bytes are the short answer, and not only its sentence.
    pub is_span: bool,
}

impl<'a> Place<'a> {
    fn field(record: &'a Record, key: &'a str) -> Option<Self> {
        Some(Self { key, bytes: 0..record.get(key)?.len(), is_span: true })
    }

    /// Where `span` first stands in the prose after so many `characters`, or else at all.
    fn span(record: &'a Record, span: &str, characters: usize) -> Option<Self> {
        let text = prose(record);
        let from = text.char_indices().nth(characters).map_or(0, |(at, _)| at);
        let start = text[from..].find(span).map(|at| from + at).or_else(|| text.find(span))?;
        Some(Self { key: record.prose_key(), bytes: start..start + span.len(), is_span: true })
    }

    /// `span` in the sentence that has most of the question's pairs of characters; with an empty span, that sentence.
    pub fn likeliest(record: &'a Record, span: &str, question: &str) -> Option<Self> {
        let (text, asked) = (prose(record), Vec::from_iter(question.chars()));
        let shared =
            |sentence: &&str| asked.windows(2).filter(|pair| sentence.contains(&String::from_iter(*pair))).count();
        let sentence =
            sentences(text).into_iter().rev().filter(|sentence| sentence.contains(span)).max_by_key(shared)?;
        let start = text.find(sentence)? + sentence.find(span)?;
        let length = if span.is_empty() { sentence.len() } else { span.len() };
        Some(Self { key: record.prose_key(), bytes: start..start + length, is_span: !span.is_empty() })
    }
}

/// For each of the corpus's `reading/` questions, other records that its words find.
pub fn rivals(corpus: &Corpus) -> anyhow::Result<Vec<Vec<&Record>>> {
    let labelled: Vec<(&Labelled, &Record)> = corpus.labelled().collect();
    let find = |share: &[(&Labelled, &Record)]| {
        let site = docent_catalogue::memory::site(corpus.catalogue.records());
        let mut rivals = Vec::new();
        for (labelled, record) in share {
            // The same project in another place often has the same words.
            let unlike = |other: &Record| other.id.kind() == record.id.kind() && other.name() != record.name();
            let hits = pollster::block_on(search(&site, &fold_words(&labelled.question), RIVALS, &unlike))?;
            rivals.push(hits.iter().filter_map(|hit| corpus.catalogue.get(&hit.record.id)).collect());
        }
        anyhow::Ok(rivals)
    };
    let share = labelled.len().div_ceil(rayon::current_num_threads()).max(1);
    Ok(labelled.par_chunks(share).map(find).collect::<anyhow::Result<Vec<_>>>()?.concat())
}

/// How much of each plentiful kind of case an epoch takes, from 0 to 1. It takes all of visitors' questions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shares {
    pub reading: f32,
    pub topics: f32,
    pub public: f32,
}

impl Default for Shares {
    fn default() -> Self {
        Self { reading: 1.0, topics: 1.0, public: 1.0 }
    }
}

/// The cases of one epoch. Each draws other wordings, and other records that don't answer.
pub struct Cases<'a> {
    pub all: Vec<Case<'a>>,
    pub dice: Dice,
}

impl<'a> Cases<'a> {
    pub fn of(corpus: &'a Corpus, rivals: &[Vec<&'a Record>], shares: &Shares, dice: Dice) -> Self {
        let mut cases = Self { all: Vec::new(), dice };
        for ((labelled, record), rivals) in corpus.labelled().zip(rivals) {
            cases.tidy(corpus, labelled, record, rivals);
        }
        cases.thin_out(0, shares.reading);
        let first = cases.all.len();
        corpus.topics.texts.iter().for_each(|text| cases.topics(corpus, text));
        cases.thin_out(first, shares.topics);
        let first = cases.all.len();
        for (record, passage) in &corpus.passages {
            for asked in &passage.qas {
                let Some(answer) = asked.answers.first() else { continue };
                let place = Place::span(record, &answer.text(), usize::try_from(answer.answer_start).unwrap_or(0));
                cases.answered(&asked.question, record, None, place);
            }
        }
        cases.thin_out(first, shares.public);
        cases.visitors(&corpus.catalogue, &corpus.visitors);
        for Hall { catalogue, questions } in &corpus.halls {
            cases.visitors(catalogue, questions);
        }
        cases
    }

    /// Keeps a share of the cases from `first` on.
    fn thin_out(&mut self, first: usize, share: f32) {
        let later = self.all.split_off(first);
        self.all.extend(later.into_iter().filter(|_| self.dice.chance(share)));
    }

    /// A label that can't be placed gives no case.
    fn answered(&mut self, question: &str, record: &'a Record, via: Option<&'a Record>, place: Option<Place<'a>>) {
        self.all.extend(place.map(|place| Case { question: question.into(), record, via, answers: vec![place] }));
    }

    fn unanswered(&mut self, chance: f32, question: &str, record: &'a Record, via: Option<&'a Record>) {
        if self.dice.chance(chance) {
            self.all.push(Case { question: question.into(), record, via, answers: Vec::new() });
        }
    }

    /// A question that was written from its record.
    fn tidy(&mut self, corpus: &'a Corpus, labelled: &'a Labelled, record: &'a Record, rivals: &[&'a Record]) {
        let Labelled { question, reference, expected, .. } = labelled;
        let linked = corpus.linked(record, question);
        let via = linked.filter(|_| *reference == Reference::Via);
        let span = match expected {
            Expected::Span(span) => span,
            _ => "",
        };
        match expected {
            Expected::Nothing => self.unanswered(1.0, question, record, via),
            _ => self.answered(question, record, via, Place::likeliest(record, span, question)),
        }
        let lacks_it = |other: &&Record| span.is_empty() || !prose(other).contains(span);
        if let Some(linked) = linked.filter(lacks_it).filter(|_| *reference != Reference::Described) {
            self.unanswered(0.15, question, linked, Some(record).filter(|_| question.contains(record.name())));
        }
        let chance = match reference {
            Reference::Described => 1.0,
            Reference::Named => 0.08,
            Reference::Via | Reference::Pronoun => 0.0,
        };
        if let Some(rival) = (!rivals.is_empty()).then(|| *self.dice.pick(rivals)).filter(lacks_it) {
            self.unanswered(chance, question, rival, None);
        }
    }

    /// Questions that were written from a name alone. Whoever labelled one read its subject, that one's project, and
    /// the hall's articles.
    pub fn visitors(&mut self, catalogue: &'a Catalogue, questions: &'a [crate::visitors::Labelled]) {
        let articles: Vec<&Record> = catalogue.of_kind(Kind::Article).collect();
        for labelled in questions {
            let question = &labelled.question;
            let subject = labelled.subject.as_ref().and_then(|id| catalogue.get(id));
            let project = subject.and_then(|subject| catalogue.get(&subject.project()?));
            let answering = labelled.answering.as_ref().and_then(|id| catalogue.get(id));
            let via = |record: &Record| subject.filter(|_| Some(record) == project);
            let mut read: Vec<(&Record, f32)> =
                [subject, project].into_iter().flatten().map(|own| (own, 0.7)).collect();
            read.extend(articles.iter().map(|&article| (article, if subject.is_some() { 0.15 } else { 0.5 })));
            if let Some(record) = answering {
                let place = match labelled.label.strip_prefix('=') {
                    Some(key) => Place::field(record, key),
                    None => Place::span(record, &labelled.label, 0),
                };
                self.answered(question, record, via(record), place);
            }
            for (record, chance) in read.into_iter().filter(|(record, _)| Some(*record) != answering) {
                // Only the best answer was marked, so another record may hold a lesser one.
                self.unanswered(if answering.is_some() { chance / 4.0 } else { chance }, question, record, via(record));
            }
        }
    }

    /// One of `wordings`, about `subject`.
    fn worded(&mut self, wordings: &[String], subject: &Record) -> Option<String> {
        let wording = (!wordings.is_empty()).then(|| self.dice.pick(wordings))?;
        let name = subject.name();
        // People say what stands in a project's brackets, or before them.
        let short = name.trim_end_matches('）').rsplit('（').next().unwrap_or(name);
        let called = match Language::of(&wording.replace(SLOT, "")) {
            Language::English if subject.is(Kind::Inheritor) => sound::person(name),
            Language::English => glossary::english(name).map_or_else(|| "this one".into(), str::to_owned),
            Language::Chinese if self.dice.chance(0.5) => short.trim_end_matches("制作技艺").into(),
            Language::Chinese => name.into(),
        };
        Some(wording.replace(SLOT, &called))
    }

    fn topics(&mut self, corpus: &'a Corpus, text: &'a topics::Labelled) {
        let (record, topics) = (&text.record, &corpus.topics.all);
        let linked = corpus.linked(record, "");
        let places = |number: usize| -> Vec<Place<'a>> {
            let spans = text.labels.iter().filter(|(own, _)| *own == number);
            let spans = spans.filter_map(|(_, span)| Place::span(record, span, 0));
            let fields = topics[number].shipped.fields.iter().filter(|_| record.is(topics[number].kind));
            spans.chain(fields.filter_map(|key| Place::field(record, key))).collect()
        };
        let (present, absent): (Vec<usize>, Vec<usize>) =
            (0..topics.len()).partition(|&number| !places(number).is_empty());
        let mut asked = present.clone();
        for _ in 0..(ABSENT_TOPICS * present.len() as f32) as usize + 2 {
            // Mostly of the record's own kind, which are the hardest to tell from what it does answer.
            let any_kind = self.dice.chance(0.25);
            let is_fit = |topic: &Topic| match (record.id.kind(), topic.kind) {
                (own, kind) if own == Some(kind) => true,
                // A thing's material and its craft's are asked for in the same words.
                (Some(Kind::Object), Kind::Project) | (Some(Kind::Project | Kind::Inheritor), Kind::Object) => false,
                _ => any_kind,
            };
            let fit: Vec<usize> = absent.iter().copied().filter(|&number| is_fit(&topics[number])).collect();
            asked.extend((!fit.is_empty()).then(|| *self.dice.pick(&fit)));
        }
        for number in asked {
            let topic = &topics[number];
            let is_own = record.is(topic.kind) || topic.kind == Kind::Article;
            let subject = if is_own { Some(record) } else { linked.filter(|linked| linked.is(topic.kind)) };
            let subject = subject.unwrap_or_else(|| &self.dice.pick(&corpus.topics.texts).record);
            // A project's description may tell of its inheritor, and was not labelled for that.
            if topic.kind == Kind::Inheritor && !is_own && prose(record).contains(subject.name()) {
                continue;
            }
            let via = linked.filter(|_| topic.kind == Kind::Inheritor || self.dice.chance(0.3));
            let question = self.worded(&topic.wordings, subject);
            self.all.extend(question.map(|question| Case { question, record, via, answers: places(number) }));
        }
        if let Some(question) = self.worded(&corpus.topics.unanswerable, record) {
            self.unanswered(1.0, &question, record, None);
        }
    }
}
