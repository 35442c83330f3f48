//! Answers a question from the records, with a quote, or says that the exhibition doesn't.
//!
//! A plan says which records are meant and what is asked of them. Fields, lists and counts then come
//! exactly from the records, and anything else through rounds of retrieving and reading. Earlier
//! questions are answered again, to learn what "他" now refers to. Questions on dress go to the costume graph.

pub mod curated;
mod dress;
mod facts;
mod filter;
mod focus;
mod naming;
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

use self::dress::Place;
use self::focus::Focus;
use self::query::{Named, Query};
pub use self::replies::Language;
use self::replies::Said;
use self::rounds::Rounds;
use self::turn::{Reply, Turn};
use crate::catalogue::Catalogue;
use crate::costume::{Answerer, Told, Topic, picture};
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
        let text = question.question.trim();
        let language = Language::of(text);
        if !text.chars().any(char::is_alphanumeric) {
            return Ok(abstain(language.empty()));
        }
        if text.chars().count() > MAX_QUESTION_CHARACTERS {
            return Ok(abstain(language.too_long()));
        }

        let (query, found) = self.unruled(question).await?;
        self.ruled(question, &query, found).await
    }

    /// The answer that there would be without the curator's rulings.
    async fn unruled(&'a self, question: &Question) -> Result<(Query<'a>, Answer), AskError> {
        let (catalogue, earlier) = (self.site.catalogue().await?, self.remember(question).await?);
        let (query, pool) = earlier.focus.resolve(catalogue, question.question.trim());
        let found = match self.own_column(&query).await?.filter(|_| question.rejected.is_empty()) {
            Some(answer) => answer,
            None => self.find(question, &query, &pool, &earlier).await?,
        };
        Ok((query, found))
    }

    /// In the records, the articles and the graph, in the order that suits the question.
    async fn find(
        &'a self,
        question: &Question,
        query: &Query<'a>,
        pool: &[&'a Record],
        earlier: &Remembered<'a>,
    ) -> Result<Answer, AskError> {
        let (text, language) = (question.question.trim(), Language::of(&question.question));
        let mut turn = self.turn(self.site.catalogue().await?, &question.rejected);
        let (mut reply, mut picture) = (Reply::Unknown, None);
        for place in self.lead(text, query, earlier).await?.places() {
            reply = match place {
                _ if !matches!(reply, Reply::Unknown) => break,
                Place::Records => turn.reply_anew(query.clone(), pool).await?,
                Place::Articles => dress::in_articles(&mut turn, text).await?.into(),
                Place::Graph => {
                    let Some(answerer) = self.answerer(&question.rejected).await? else { continue };
                    let (Told { said, subjects, round, .. }, _) = answerer.ask(text, earlier.topic.as_ref()).await?;
                    turn.rounds.trace.push(round);
                    picture = said
                        .as_ref()
                        .and_then(|said| picture::beside(answerer.graph, &subjects, &format!("{text} {}", said.text)));
                    said.into()
                }
            };
        }
        let trace = turn.rounds.trace;
        Ok(match reply {
            Reply::Answer(Said { text, citations }) => {
                Answer { answer: text, abstained: false, citations, trace, picture, curated: false }
            }
            Reply::Unclear(question) => Answer { trace, ..abstain(question) },
            Reply::Unknown if question.rejected.is_empty() => Answer { trace, ..abstain(language.unknown()) },
            Reply::Unknown => Answer { trace, ..abstain(language.nothing_else()) },
        })
    }

    fn turn(&'a self, catalogue: &'a Catalogue, rejected: &[Citation]) -> Turn<'a> {
        Turn {
            rounds: Rounds { guide: self, trace: Vec::new(), rejected: rejected.to_vec() },
            catalogue,
            subjects: Vec::new(),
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
            let places = self.lead(text, &query, &earlier).await?.places();
            let answerer = if places.contains(&Place::Graph) { self.answerer(&[]).await? } else { None };
            earlier.topic = match answerer {
                Some(answerer) => {
                    Some(Answerer { remote: None, ..answerer }.ask(text, earlier.topic.as_ref()).await?.1)
                }
                None => None,
            };
            earlier.on_dress = earlier.topic.is_some() && places[0] == Place::Graph;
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
