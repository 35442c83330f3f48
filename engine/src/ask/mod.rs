//! Answers a question from the records, with a quote, or says that it can't.
//!
//! A question is parsed into the records that it means and what it asks of them. Several routes then propose
//! candidates: from fields, from prose, and from the costume graph. One scorer chooses among those, or abstains.
//! Earlier questions are answered again, to learn what "他" now refers to.

mod candidates;
mod closest;
pub mod curated;
mod decide;
mod dress;
mod explain;
mod facts;
mod features;
mod filter;
mod focus;
mod naming;
mod operators;
pub mod outer;
mod particulars;
pub(crate) mod phrases;
pub mod plan;
mod prose;
mod query;
mod reading;
mod relatives;
pub(crate) mod replies;
pub mod report;
mod rounds;
mod sets;
mod settle;
mod steps;
mod topics;
mod turn;
pub(crate) mod words;

use docent_shared::answer::{Answer, Citation, Question};
use docent_shared::costume::{self, RemoteGraph};
use docent_shared::model::ModelError;
use docent_shared::policy::Policy;
use docent_shared::record::Record;
use docent_shared::site::SiteError;

pub use self::candidates::{Candidate, Route};
use self::candidates::{Parsed, Proposals};
pub use self::decide::Scorer;
use self::dress::Lead;
pub use self::facts::worded;
pub use self::features::Features;
use self::focus::Focus;
use self::query::{Named, Query};
pub use self::replies::Language;
use self::rounds::Rounds;
use self::turn::Turn;
use crate::catalogue::Catalogue;
use crate::costume::{Answerer, Topic};
use crate::reader::Reader;
use crate::site::Site;

pub const MAX_QUESTION_CHARACTERS: usize = 300;
/// How many earlier questions count.
const REMEMBERED: usize = 8;

#[derive(Debug, thiserror::Error)]
pub enum AskError {
    #[error(transparent)]
    Site(#[from] SiteError),
    #[error(transparent)]
    Model(#[from] ModelError),
}

/// A site, and the means of answering from it.
pub struct Guide<'a> {
    pub site: &'a Site,
    /// Without it, the question's words alone find the answer in a record.
    pub reader: Option<&'a Reader>,
    pub policy: Policy,
    /// Is asked for the costume facts of what a question names, in place of the site's own copy.
    pub remote: Option<&'a dyn RemoteGraph>,
}

/// What the open page and the earlier questions are about.
struct Remembered<'a> {
    focus: Focus<'a>,
    /// If the graph could have answered the last question, and whether it was asked first.
    topic: Option<Topic>,
    on_dress: bool,
}

impl<'a> Guide<'a> {
    /// Without a reader it needs no vectors either, and so no model at all.
    pub fn new(site: &'a Site, reader: Option<&'a Reader>) -> Self {
        let policy = site.manifest.search.policy;
        Self {
            site,
            reader,
            remote: None,
            policy: if reader.is_some() { policy } else { Policy { vector_share: 0.0, ..policy } },
        }
    }

    /// This guide without its models.
    pub fn by_keywords(&self) -> Self {
        Self { site: self.site, reader: None, remote: None, policy: Policy { vector_share: 0.0, ..self.policy } }
    }

    fn vector_share(&self) -> f32 {
        self.policy.vector_share.clamp(0.0, 1.0)
    }

    pub async fn ask(&self, question: &Question) -> Result<Answer, AskError> {
        if let Some(refusal) = refusal(question) {
            return Ok(refusal);
        }
        let parsed = self.parse(question).await?;
        let (proposals, found) = self.unruled(&parsed).await?;
        let mut answer = self.ruled(question, &parsed.query, found).await?;
        if answer.abstained && !answer.curated && proposals.question_back.is_none() {
            answer.closest = self.closest(&parsed, &proposals, Scorer::shipped()?).await?;
        }
        Ok(answer)
    }

    /// What every route proposes, unscored. For training the scorer.
    pub async fn candidates(&self, question: &Question) -> Result<Vec<Candidate>, AskError> {
        Ok(self.propose(&self.parse(question).await?, &|_| false).await?.candidates)
    }

    async fn parse(&'a self, question: &'a Question) -> Result<Parsed<'a>, AskError> {
        let (catalogue, text) = (self.site.catalogue().await?, question.question.trim());
        let earlier = self.remember(question).await?;
        let (query, pool) = earlier.focus.resolve(catalogue, text);
        let lead = self.lead(text, &query, &earlier).await?;
        // Once the talk has moved on, the open page is no longer its subject.
        let open = question.about.as_ref().and_then(|id| catalogue.get(id)).filter(|open| earlier.focus.is_on(open));
        Ok(Parsed { question, query, pool, open, topic: earlier.topic, lead })
    }

    /// The candidates, and the answer that there would be without the curator's rulings.
    async fn unruled(&'a self, parsed: &Parsed<'a>) -> Result<(Proposals, Answer), AskError> {
        let (scorer, threshold) = (Scorer::shipped()?, self.policy.least_confidence);
        let proposals = self.propose(parsed, &|candidate| scorer.is_enough(candidate, threshold)).await?;
        let answer = scorer.decide(parsed, &proposals, threshold);
        Ok((proposals, answer))
    }

    fn turn(&'a self, catalogue: &'a Catalogue, rejected: &[Citation]) -> Turn<'a> {
        Turn {
            rounds: Rounds {
                guide: self,
                trace: Vec::new(),
                rejected: rejected.to_vec(),
                keeps_unsure: false,
                support: None,
            },
            catalogue,
            subjects: Vec::new(),
            is_introduction: false,
        }
    }

    async fn remember(&'a self, question: &Question) -> Result<Remembered<'a>, AskError> {
        let (catalogue, topic) =
            (self.site.catalogue().await?, question.about.as_ref().and_then(costume::name_of).map(Topic::of));
        let mut earlier = Remembered { focus: Focus::default(), on_dress: topic.is_some(), topic };
        question
            .about
            .iter()
            .filter_map(|id| catalogue.get(id))
            .for_each(|record| earlier.focus.turn_to(catalogue, record));
        let history = &question.history[question.history.len().saturating_sub(REMEMBERED)..];
        for text in history.iter().filter(|text| text.chars().count() <= MAX_QUESTION_CHARACTERS) {
            let ((query, pool), mut turn) = (earlier.focus.resolve(catalogue, text), self.turn(catalogue, &[]));
            let lead = self.lead(text, &query, &earlier).await?;
            let answerer = if lead == Lead::Records { None } else { self.answerer(&[]).await? };
            earlier.topic = match answerer {
                Some(answerer) => {
                    Some(Answerer { remote: None, ..answerer }.ask(text, earlier.topic.as_ref()).await?.1)
                }
                None => None,
            };
            earlier.on_dress = earlier.topic.is_some() && matches!(lead, Lead::Graph | Lead::GraphThenRecords);
            if earlier.on_dress {
                continue;
            }
            if query.plan.wants_prose() && query.plan.step == plan::Step::Own && query.names_something() {
                // Reading would not change what it is about.
                turn.subjects = query.named();
            } else {
                turn.reply(&query, &pool).await?;
            }
            earlier.focus.follow(catalogue, query, turn.subjects);
        }
        Ok(earlier)
    }
}

/// The reply to a question that is empty or too long.
fn refusal(question: &Question) -> Option<Answer> {
    let text = question.question.trim();
    let language = Language::of(text);
    if !text.chars().any(char::is_alphanumeric) {
        return Some(abstain(language.empty()));
    }
    (text.chars().count() > MAX_QUESTION_CHARACTERS).then(|| abstain(language.too_long()))
}

fn abstain(answer: String) -> Answer {
    Answer { answer, abstained: true, ..Answer::default() }
}

/// A question as the planner sees it, for training that. `about` is the record that "他" refers to.
pub fn shape(catalogue: &Catalogue, question: &str, about: Option<&Record>) -> plan::Shape {
    let mut query = Query::parse(catalogue, question);
    match about {
        Some(record) => {
            query.forget_works(catalogue);
            query.adopt(Named::of(record));
        }
        None if query.names_something() => {}
        None => query.guess_project(catalogue, 2),
    }
    query.shape()
}

#[cfg(test)]
mod tests;
