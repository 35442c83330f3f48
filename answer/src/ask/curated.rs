//! The curator's last word: the answers that `answers.csv` fixes or forbids.
//!
//! Two questions are the same if they are about the same records, and either ask for the same field or list, or are
//! alike in words or topic, or would get the same answer. A forbidden question that names no record is about all.

use std::collections::BTreeSet;

use docent_catalogue::text::{fold, fold_words};
use docent_shared::answer::{Answer, Citation, Question};
use docent_shared::record::{Kind, RecordId};
use docent_shared::ruling::{Ruling, Wording};

use super::Guide;
use super::context::Context;
use super::decide::PLAUSIBLE;
use super::query::Query;
use crate::language::Language;
use crate::library::AskError;
use crate::phrases::{has, is_mark, topical};

/// The likeness from which two questions are one, and that which is enough where the records have no answer.
const ALIKE: f32 = 0.8;
const ALIKE_UNANSWERED: f32 = 0.62;

/// On each line, the sides of one contrast, between tabs.
const CONTRASTS: &str = include_str!("contrasts.tsv");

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

/// For each contrast, the sides of it that a question stands on.
fn sides(question: &str) -> impl Iterator<Item = Vec<&'static str>> {
    let words = topical(&fold_words(question));
    CONTRASTS.lines().map(move |contrast| contrast.split('\t').filter(|side| has(&words, side)).collect())
}

/// Whether two questions stand on different sides of a contrast, as 开馆 and 闭馆 or 周一 and 周二 do. That character is
/// then the point of each, however alike they are by any other measure.
fn are_opposed(a: &str, b: &str) -> bool {
    sides(a).zip(sides(b)).any(|(a, b)| !a.is_empty() && !b.is_empty() && a.iter().all(|side| !b.contains(side)))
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

/// What `guide` makes of a curator's question, ignoring rulings. If it `is_forbidden`, every answer that is more than
/// chance counts, and otherwise only the one that would be given.
pub async fn wording(guide: &Guide<'_>, text: &str, is_forbidden: bool) -> Result<Wording, AskError> {
    let question = Question { question: text.to_owned(), ..Question::default() };
    let parsed = guide.parse(&question, &Context::default()).await?;
    let mut wording = Wording { text: text.to_owned(), subjects: subjects(&parsed.query), ..Wording::default() };
    if is_forbidden {
        let scorer = &guide.classifiers.scorer;
        let candidates = guide.propose(&parsed, &|_| false).await?.candidates;
        for candidate in candidates.into_iter().filter(|candidate| scorer.confidence(candidate) >= PLAUSIBLE) {
            wording.answers.push(candidate.said.text);
            wording.citations.extend(candidate.said.citations);
        }
    } else {
        let (_, answer) = guide.unruled(&parsed).await?;
        wording.answers.extend((!answer.abstained).then_some(answer.answer));
        wording.citations = answer.citations;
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
        if ruling.answer.is_some() && are_opposed(&query.text, &wording.text) {
            return Ok(0.0);
        }
        let is_answered_alike =
            wording.answers.contains(&found.answer) || rest_alike(&found.citations, &wording.citations);
        if ruling.answer.is_some() && is_answered_alike {
            return Ok(2.0);
        }
        let own = subjects(query);
        let is_forbidden_of_all = ruling.answer.is_none() && wording.subjects.is_empty();
        if !(is_forbidden_of_all || own == wording.subjects || own.iter().any(|id| wording.subjects.contains(id))) {
            return Ok(0.0);
        }
        let (a, b) = (query, &Query::parse(self.site.catalogue().await?, &wording.text));
        if a.filters != b.filters {
            return Ok(0.0);
        }
        if !wording.subjects.is_empty() && !a.plan.wants_prose() && !b.plan.wants_prose() {
            let [a, b] = [a, b].map(|query| (query.plan.step, query.plan.pick, query.plan.asks.first().copied()));
            return Ok(if a == b { 2.0 } else { 0.0 });
        }
        let topics = &self.classifiers.topics;
        let asked = topics.asked(&a.topic);
        // Any other topic is asked of many things, and a fixed answer is on one of them.
        let is_telling = topics.of_kind(&asked, Kind::Article) > 0.5 || ruling.answer.is_none();
        let agreement = if is_telling { asked.agreement(&topics.asked(&b.topic)) } else { 0.0 };
        let [a, b] = [a, b].map(|query| query.question().replace(is_mark, " "));
        // A question on students' tickets is on the topic of tickets, and yet another question. The first contrast,
        // of opening and closing, narrows nothing.
        let is_narrower =
            ruling.answer.is_some() && sides(&a).zip(sides(&b)).skip(1).any(|(a, b)| a.is_empty() != b.is_empty());
        Ok(overlap(&a, &b).max(if is_narrower { 0.0 } else { agreement }))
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
        let withheld =
            Answer { answer: query.language.withheld(), abstained: true, curated: true, ..Answer::default() };
        let Some(Ruling { answer, record, .. }) = best.1 else {
            for cited in &found.citations {
                if self.tells_forbidden(cited).await? {
                    return Ok(withheld);
                }
            }
            return Ok(found);
        };
        let Some(answer) = answer else { return Ok(withheld) };
        let text = if query.language == Language::English { &answer.en } else { &answer.zh };
        Ok(Answer {
            answer: text.clone(),
            confidence: 1.0,
            citations: vec![Citation::new(record.clone(), text)],
            curated: true,
            ..Answer::default()
        })
    }
}
