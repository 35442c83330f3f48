//! The curator's last word: the answers that `answers.csv` fixes or forbids, and the sheets' own columns.
//!
//! Two questions are the same if they are about the same records, and either ask for the same field or list, or are
//! alike in words or meaning, or would get the same answer.

use std::collections::BTreeSet;

use docent_shared::answer::{Answer, Citation, Question};
use docent_shared::record::RecordId;
use docent_shared::ruling::{Ruling, Wording};

use super::phrases::{is_mark, topical};
use super::query::Query;
use super::replies::Language;
use super::{AskError, Guide};
use crate::search::embedder::cosine;
use crate::text::fold;

/// The likeness from which two questions are one, and that which is enough where the records have no answer.
const ALIKE: f32 = 0.8;
const ALIKE_UNANSWERED: f32 = 0.62;

fn letters(text: &str) -> String {
    fold(text).replace(|c: char| !c.is_alphanumeric(), "")
}

fn subjects(query: &Query) -> Vec<RecordId> {
    query.named().into_iter().map(|record| record.id.clone()).collect()
}

/// Dice's coefficient of the characters, or of English words, that carry the topic.
fn overlap(a: &str, b: &str) -> f32 {
    let units = |text: &str| -> BTreeSet<String> {
        let words = topical(text);
        let words = words.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words
            .flat_map(|word| if word.is_ascii() { vec![word.into()] } else { word.chars().map(String::from).collect() })
            .collect()
    };
    let (a, b) = (units(a), units(b));
    2.0 * a.intersection(&b).count() as f32 / (a.len() + b.len()).max(1) as f32
}

fn is_among(own: &Citation, others: &[Citation]) -> bool {
    others.iter().any(|other| (&own.record, &own.quote) == (&other.record, &other.quote))
}

/// Whether two answers, in whatever language or order, hold each other's main point and rest on the same records.
fn rest_alike(a: &[Citation], b: &[Citation]) -> bool {
    let is_within = |a: &[Citation], b: &[Citation]| {
        a.first().is_some_and(|first| is_among(first, b))
            && a.iter().all(|own| b.iter().any(|other| own.record == other.record))
    };
    is_within(a, b) && is_within(b, a)
}

/// What `guides` make of a curator's question, on a site that has no rulings yet.
pub async fn wording(guides: &[Guide<'_>], text: &str) -> Result<Wording, AskError> {
    let mut wording = Wording { text: text.to_owned(), ..Wording::default() };
    for guide in guides {
        wording.subjects = subjects(&Query::parse(guide.site.catalogue().await?, text));
        let answer = guide.ask(&Question { question: text.to_owned(), ..Question::default() }).await?;
        wording.answers.extend((!answer.abstained).then_some(answer.answer));
        wording.citations.extend(answer.citations);
    }
    Ok(wording)
}

impl Guide<'_> {
    /// From 0 to 1, or above for a certainty.
    async fn likeness(
        &self,
        query: &Query<'_>,
        found: &Answer,
        ruling: &Ruling,
        wording: &Wording,
    ) -> Result<f32, AskError> {
        if letters(&query.text) == letters(&wording.text) {
            return Ok(3.0);
        }
        // What a forbidden answer rested on is not told in answer to another question either.
        let is_told = ruling.answer.is_none() && found.citations.iter().any(|own| is_among(own, &wording.citations));
        if is_told || wording.answers.contains(&found.answer) || rest_alike(&found.citations, &wording.citations) {
            return Ok(2.0);
        }
        let own = subjects(query);
        if !(own == wording.subjects || own.iter().any(|id| wording.subjects.contains(id))) {
            return Ok(0.0);
        }
        let (a, b) = (query, &Query::parse(self.site.catalogue().await?, &wording.text));
        if a.filters != b.filters {
            return Ok(0.0);
        }
        if !own.is_empty() && !a.plan.wants_prose() && !b.plan.wants_prose() {
            let [a, b] = [a, b].map(|query| (query.plan.step, query.plan.pick, query.plan.asks.first().copied()));
            return Ok(if a == b { 2.0 } else { 0.0 });
        }
        let [a, b] = [a, b].map(|query| query.question().replace(is_mark, " "));
        let embedder = self.site.embedder().await?;
        Ok(overlap(&a, &b).max(embedder.map_or(0.0, |embedder| cosine(&embedder.embed(&a), &embedder.embed(&b)))))
    }

    /// `found`, unless the curator has ruled on this question.
    pub(super) async fn ruled(&self, query: &Query<'_>, found: Answer) -> Result<Answer, AskError> {
        let mut best = (if found.abstained { ALIKE_UNANSWERED } else { ALIKE }, None);
        for ruling in self.site.rulings().await? {
            for wording in &ruling.wordings {
                let likeness = self.likeness(query, &found, ruling, wording).await?;
                if likeness > best.0 {
                    best = (likeness, Some(ruling));
                }
            }
        }
        let Some(Ruling { answer, record, .. }) = best.1 else { return Ok(found) };
        let Some(answer) = answer else {
            return Ok(Answer {
                answer: query.language.withheld(),
                abstained: true,
                curated: true,
                ..Answer::default()
            });
        };
        let text = if query.language == Language::English { &answer.en } else { &answer.zh };
        Ok(Answer {
            answer: text.clone(),
            citations: vec![Citation::new(record.clone(), text)],
            curated: true,
            ..Answer::default()
        })
    }

    /// If the question names one record and the header of a column that only the curator's sheet has.
    pub(super) async fn own_column(&self, query: &Query<'_>) -> Result<Option<Answer>, AskError> {
        let [summary] = query.named()[..] else { return Ok(None) };
        let Some(record) = (if summary.more.is_empty() { None } else { self.site.record(&summary.id).await? }) else {
            return Ok(None);
        };
        let is_asked =
            |header: &str| letters(header).chars().count() > 1 && letters(&query.topic).contains(&letters(header));
        let column = record.own_columns().filter(|(header, _)| is_asked(header)).max_by_key(|(header, _)| header.len());
        Ok(column.map(|(header, value)| Answer {
            answer: match query.language {
                Language::English => {
                    format!("{value} ({header} of {}).", record.english("name").unwrap_or(record.name()))
                }
                _ => format!("{}的{header}：{value}", record.name()),
            },
            citations: vec![Citation::new(record.id.clone(), value)],
            ..Answer::default()
        }))
    }
}
