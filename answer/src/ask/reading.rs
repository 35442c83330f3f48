//! Reading records: how likely each sentence is to answer. Words and topics rank all of them at little cost, and the
//! trained reader, where it is at hand, reads the most promising excerpts.

use docent_catalogue::passages::heading;
use docent_shared::answer::Citation;
use docent_shared::model::ModelError;
use docent_shared::policy::Policy;
use docent_shared::record::{Kind, Record};

use super::topics::{Shares, Topics};
use super::words::Words;
use crate::language::Language;
use crate::probability::log_odds;
use crate::reader::Reader;
use crate::reader::excerpt::{self, CHARACTERS, Excerpt, Sentence};

/// A sentence's promise is the share of the question's words that it holds, plus this times its agreement in topic.
const TOPIC_WEIGHT: f32 = 0.8;
/// Without the reader, a sentence is as likely as not to answer at this promise, and its log-odds rise with this slope.
const EVEN_PROMISE: f32 = 0.6;
const PROMISE_SLOPE: f32 = 6.0;
/// The least share of a question that is on a person, a craft or an object, for words alone to answer it from one.
const ON_RECORDS: f32 = 0.4;
/// A record that a search found neither gains nor loses at this similarity.
const USUAL_SIMILARITY: f32 = 0.4;

/// A question, as reading needs it.
pub struct Asking {
    pub question: String,
    pub words: Words,
    pub topics: Shares,
    pub language: Language,
    /// The question names a record, or takes one from the conversation.
    pub has_subject: bool,
    /// Only a record that holds this name can answer.
    pub stranger: String,
    /// Sentences that the visitor has turned down.
    pub rejected: Vec<Citation>,
}

/// How far from what was asked about a record is. The further, the surer an answer from it has to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Meant,
    Linked,
    /// Found by a search, for a record that the question describes.
    Described,
    /// Found by a search, for a question that may be about nothing here.
    Unrelated,
}

/// A record, and how it was come by.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub record: &'a Record,
    /// The person or the object that led to it.
    pub via: Option<&'a Record>,
    pub reach: Reach,
    /// How well it matched the question before it was read.
    pub similarity: f32,
}

#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub source: Source<'a>,
    pub sentence: Sentence<'a>,
    /// The share of the question's words that it holds, and the chance that it tells of the question's topic.
    pub word_share: f32,
    pub topic_share: f32,
    /// If the reader has read it.
    pub verdict: Option<SentenceVerdict<'a>>,
}

#[derive(Clone, Copy)]
pub struct SentenceVerdict<'a> {
    /// The log-odds that its excerpt answers, and the probability that this sentence does.
    pub excerpt_odds: f32,
    pub probability: f32,
    /// The short answer, a slice of the sentence, and its probability if the sentence answers.
    pub span: &'a str,
    pub span_probability: f32,
}

/// Sentences that the reader takes in one pass.
pub struct Skimmed<'a> {
    pub excerpt: Excerpt<'a>,
    /// One for each of its parts.
    pub readings: Vec<Reading<'a>>,
}

impl Reading<'_> {
    fn promise(&self) -> f32 {
        self.word_share + TOPIC_WEIGHT * self.topic_share
    }

    /// Roughly the log-odds that it answers, for choosing among sentences. The scorer judges the one that is chosen.
    pub fn odds(&self, policy: &Policy) -> f32 {
        let own = match self.verdict {
            Some(verdict) => log_odds(verdict.probability) + policy.promise_weight * (self.promise() - EVEN_PROMISE),
            None => PROMISE_SLOPE * (self.promise() - EVEN_PROMISE),
        };
        let matched = policy.similarity_weight * (self.source.similarity - USUAL_SIMILARITY);
        match self.source.reach {
            Reach::Meant => own,
            Reach::Linked => own - policy.linked_penalty,
            Reach::Described => own + matched,
            Reach::Unrelated => own + matched - policy.unrelated_penalty,
        }
    }

    pub fn citation(&self) -> Citation {
        Citation::new(self.source.record.id.clone(), self.sentence.text)
    }
}

impl Asking {
    /// Whether the question may well be on visiting, or on something that no record tells.
    pub fn is_beside_records(&self, topics: &Topics) -> bool {
        let on_records = self.topics.0.iter().sum::<f32>() - topics.of_kind(&self.topics, Kind::Article);
        !self.topics.0.is_empty() && on_records < ON_RECORDS
    }

    /// Every sentence of a whole record that may answer, by its words and topics.
    pub fn skim<'a>(&self, topics: &Topics, source: Source<'a>) -> Vec<Skimmed<'a>> {
        let record = source.record;
        let prose = self.language.field(record, record.prose_key()).unwrap_or_default();
        // The English spells a name that the Chinese has in characters.
        let chinese = record.get(record.prose_key()).unwrap_or_default();
        if !prose.contains(&self.stranger) && !chinese.contains(&self.stranger) {
            return Vec::new();
        }
        let mut sentences = excerpt::sentences(record, prose);
        sentences.retain(|own| {
            !self.rejected.iter().any(|cited| cited.record == record.id && cited.quote.contains(own.text))
        });
        let words = self.words.within(record);
        let asked = topics.asked_of(&self.topics, record.id.kind().unwrap_or(Kind::Article));
        let skim = |excerpt: Excerpt<'a>| {
            let reading = |part: &excerpt::Part<'a>| Reading {
                source,
                sentence: part.sentence,
                word_share: words.match_with(&[part.sentence.caption.unwrap_or_default(), part.piece].join(" ")).0,
                topic_share: asked.agreement(&topics.told_by(&Sentence { text: part.piece, ..part.sentence })),
                verdict: None,
            };
            Skimmed { readings: excerpt.parts.iter().map(reading).collect(), excerpt }
        };
        excerpt::excerpts(&sentences, CHARACTERS).into_iter().map(skim).collect()
    }
}

impl Skimmed<'_> {
    /// Those of its best sentence.
    pub fn odds(&self, policy: &Policy) -> f32 {
        self.readings.iter().map(|reading| reading.odds(policy)).fold(f32::MIN, f32::max)
    }

    /// Gives each of its sentences the reader's verdict.
    pub async fn read(&mut self, reader: &Reader, question: &str) -> Result<(), ModelError> {
        let Some(Source { record, via, .. }) = self.readings.first().map(|reading| reading.source) else {
            return Ok(());
        };
        let scores = reader.read(question, &heading(record, via), &self.excerpt.text).await?;
        for (reading, part) in self.readings.iter_mut().zip(&self.excerpt.parts) {
            let (span, span_probability) = scores.span_within(&part.bytes);
            reading.verdict = Some(SentenceVerdict {
                excerpt_odds: scores.answers,
                probability: scores.probability_of(&part.bytes),
                span: &part.piece[span.start - part.bytes.start..span.end - part.bytes.start],
                span_probability,
            });
        }
        Ok(())
    }
}
