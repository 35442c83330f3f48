//! Answers a question from the records, with a quote, or says that it can't.
//!
//! A question is parsed into the records that it means and what it asks of them. Several routes then propose
//! candidates: from fields, from prose, and from the costume graph. One scorer chooses among those, or abstains.
//! The answer carries a context, from which the next question learns what "他" refers to.

mod candidates;
mod closest;
mod context;
pub mod curated;
mod decide;
mod dress;
mod english;
mod explain;
mod facts;
mod features;
mod filter;
mod focus;
mod forbidden;
mod links;
mod naming;
mod operators;
pub mod outer;
pub mod plan;
mod prose;
mod query;
mod quoting;
mod reading;
mod relatives;
pub mod report;
mod rounds;
mod sets;
mod settle;
mod steps;
pub mod topics;
mod translated;
mod turn;
mod words;

use docent_catalogue::catalogue::Catalogue;
use docent_shared::answer::{Answer, Citation, MAX_QUESTION_CHARACTERS, Question};
use docent_shared::costume::RemoteGraph;
use docent_shared::policy::Policy;
use docent_shared::record::Record;
use docent_shared::site::SiteError;

pub use self::candidates::{Candidate, Route};
use self::candidates::{Parsed, Proposals};
use self::context::{Context, MOST_SUBJECTS, Outcome, REMEMBERED};
pub use self::decide::Scorer;
use self::dress::Lead;
pub use self::facts::worded;
pub use self::features::Features;
use self::query::{Named, Query};
use self::rounds::Rounds;
use self::turn::Turn;
use self::words::Words;
use crate::classifiers::Classifiers;
use crate::language::Language;
use crate::library::{AskError, Library};
use crate::reader::Reader;

/// A site, and the means of answering from it.
pub struct Guide<'a> {
    pub site: &'a Library,
    pub classifiers: &'a Classifiers,
    /// Without it, the question's words alone find the answer in a record.
    pub reader: Option<&'a Reader>,
    pub policy: Policy,
    /// Is asked for the costume facts of what a question names, in place of the site's own copy.
    pub remote: Option<&'a dyn RemoteGraph>,
}

impl<'a> Guide<'a> {
    /// Without a reader it needs no vectors either, and so no model at all.
    pub fn new(site: &'a Library, classifiers: &'a Classifiers, reader: Option<&'a Reader>) -> Self {
        let policy = site.manifest.search.policy;
        Self {
            site,
            classifiers,
            reader,
            remote: None,
            policy: if reader.is_some() { policy } else { Policy { vector_share: 0.0, ..policy } },
        }
    }

    /// This guide without its models.
    pub fn by_keywords(&self) -> Self {
        Self { reader: None, remote: None, policy: Policy { vector_share: 0.0, ..self.policy }, ..*self }
    }

    fn vector_share(&self) -> f32 {
        self.policy.vector_share.clamp(0.0, 1.0)
    }

    pub async fn ask(&self, question: &Question) -> Result<Answer, AskError> {
        if let Some(refusal) = refusal(question) {
            return Ok(Answer { context: question.context.clone(), ..refusal });
        }
        let mut context = self.context(question).await?;
        let parsed = self.parse(question, &context).await?;
        let (proposals, found) = self.unruled(&parsed).await?;
        let none = Proposals::default();
        let mut answer = self.ruled(&parsed.query, found).await?;
        // What a ruling replaced must not come out through the next question.
        context.push(self.outcome(&parsed, if answer.curated { &none } else { &proposals }, &self.classifiers.scorer));
        for round in answer.trace.iter_mut().filter(|_| answer.abstained) {
            round.passages = self.unforbidden(std::mem::take(&mut round.passages)).await?;
        }
        if answer.abstained && !answer.curated && proposals.question_back.is_none() {
            answer.closest = self.closest(&parsed, &proposals).await?;
            answer.suggestions = self.suggestions(&parsed).await?;
        }
        translated::mark(self.site, &mut answer).await?;
        Ok(Answer { context: serde_json::to_string(&context).unwrap_or_default(), ..answer })
    }

    /// What every route proposes, unscored. For training the scorer.
    pub async fn candidates(&self, question: &Question) -> Result<Vec<Candidate>, AskError> {
        let parsed = self.parse(question, &self.context(question).await?).await?;
        Ok(self.propose(&parsed, &|_| false).await?.candidates)
    }

    /// The one that the question carries, or else the one that answering its history gives.
    async fn context(&self, question: &Question) -> Result<Context, AskError> {
        if let Some(context) = Context::of(question) {
            return Ok(context);
        }
        let (mut context, scorer) = (Context::default(), &self.classifiers.scorer);
        for text in &question.history[question.history.len().saturating_sub(REMEMBERED)..] {
            let earlier = Question { question: text.clone(), about: question.about.clone(), ..Question::default() };
            if refusal(&earlier).is_none() {
                let parsed = self.parse(&earlier, &context).await?;
                let is_enough = |candidate: &Candidate| scorer.is_enough(candidate, self.policy.least_confidence);
                context.push(self.outcome(&parsed, &self.propose(&parsed, &is_enough).await?, scorer));
            }
        }
        Ok(context)
    }

    async fn parse(&'a self, question: &'a Question, context: &Context) -> Result<Parsed<'a>, AskError> {
        let (catalogue, text) = (self.site.catalogue().await?, question.question.trim());
        let earlier = self.remember(question.about.as_ref(), context).await?;
        let (query, pool) = earlier.focus.resolve(catalogue, &self.classifiers.planner, text);
        let (lead, claim) = self.lead(text, &query, &earlier).await?;
        // Once the talk has moved on, the open page is no longer its subject.
        let open = question.about.as_ref().and_then(|id| catalogue.get(id)).filter(|open| earlier.focus.is_on(open));
        let has_history = !context.0.is_empty() || earlier.dress.is_some();
        Ok(Parsed { question, query, pool, open, has_history, dress: earlier.dress, lead, claim })
    }

    /// The candidates, and the answer that there would be without the curator's rulings.
    async fn unruled(&'a self, parsed: &Parsed<'a>) -> Result<(Proposals<'a>, Answer), AskError> {
        let (scorer, threshold) = (&self.classifiers.scorer, self.policy.least_confidence);
        let proposals = self.propose(parsed, &|candidate| scorer.is_enough(candidate, threshold)).await?;
        let answer = scorer.decide(parsed, &proposals, threshold);
        Ok((proposals, answer))
    }

    /// What the answer was about or, if there was none, what the question named.
    fn outcome(&self, parsed: &Parsed, proposals: &Proposals, scorer: &Scorer) -> Outcome {
        let threshold = self.policy.least_confidence;
        let given = scorer.best(&proposals.candidates, threshold).filter(|best| scorer.confidence(best) >= threshold);
        let named = parsed.query.named().into_iter().map(|record| record.id.clone()).collect();
        let subjects = match (given, &proposals.question_back) {
            (Some(given), _) if !given.subjects.is_empty() => given.subjects.clone(),
            (None, Some((_, choices))) => choices.clone(),
            _ => named,
        };
        let is_dress_first = matches!(parsed.lead, Lead::Graph | Lead::GraphThenRecords);
        Outcome {
            question: parsed.question.question.trim().to_owned(),
            subjects: (subjects.len() <= MOST_SUBJECTS).then_some(subjects),
            dress: proposals.dress.clone(),
            is_on_dress: proposals.dress.is_some() && given.map_or(is_dress_first, |given| given.route == Route::Graph),
        }
    }

    fn turn(&'a self, catalogue: &'a Catalogue, rejected: &[Citation]) -> Turn<'a> {
        let rounds =
            Rounds { guide: self, trace: Vec::new(), rejected: rejected.to_vec(), readings: Vec::new(), found: None };
        Turn { rounds, catalogue, subjects: Vec::new(), is_introduction: false }
    }

    /// `text` is folded.
    async fn words(&self, text: &str) -> Result<Words, SiteError> {
        Ok(Words::new(text, self.site.frequencies().await?, self.site.manifest.search.passages))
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
