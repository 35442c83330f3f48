//! The routes to an answer. Each proposes at most one candidate, and none of them decides.

use docent_shared::answer::{Picture, Question, Round};
use docent_shared::record::{Kind, Record};
use docent_shared::ruling::is_fixed_answers;

use super::dress::Lead;
use super::features::Features;
use super::plan::{Ask, Step};
use super::query::Query;
use super::replies::{Language, Said};
use super::rounds::Support;
use super::turn::{Reply, Turn};
use super::{AskError, Guide, prose, relatives};
use crate::costume::{Claim, Topic, picture};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    /// A field that the planner has no output for.
    Column,
    /// The planner's reading of the question: fields, lists, counts, or prose.
    Planned,
    /// The prose of the record that is named or open, in case the planner was wrong.
    Subject,
    /// The curator's own texts: by the question's words alone, and then with the reader.
    ArticleWords,
    Articles,
    Graph,
}

/// A question, with what it names and wants.
pub struct Parsed<'a> {
    pub question: &'a Question,
    pub query: Query<'a>,
    /// What the last turn listed, if this one picks from it.
    pub pool: Vec<&'a Record>,
    /// The record whose page is open.
    pub open: Option<&'a Record>,
    /// What the conversation on dress has been about.
    pub topic: Option<Topic>,
    pub lead: Lead,
}

/// What a route can say for its answer.
pub enum Evidence {
    Fields,
    Introduction,
    Prose(Support),
    Graph { odds: f32, claim: Claim },
}

pub struct Candidate {
    pub route: Route,
    pub said: Said,
    pub picture: Option<Picture>,
    pub trace: Vec<Round>,
    pub features: Features,
}

#[derive(Default)]
pub struct Proposals {
    pub candidates: Vec<Candidate>,
    /// For a question that fits several namesakes or places.
    pub question_back: Option<String>,
    /// The rounds of every route that was tried.
    pub trace: Vec<Round>,
}

impl Parsed<'_> {
    /// Likeliest first.
    fn routes(&self) -> &'static [Route] {
        use Route::{ArticleWords, Articles, Column, Graph, Planned, Subject};
        match self.lead {
            Lead::Records => &[Column, Planned, Subject, ArticleWords, Articles],
            Lead::RecordsThenGraph => &[Column, Planned, Subject, ArticleWords, Articles, Graph],
            Lead::GraphThenRecords | Lead::Graph => &[Column, ArticleWords, Articles, Graph, Planned, Subject],
        }
    }
}

impl<'a> Guide<'a> {
    /// Tries the routes in order, until one gives a candidate that `is_enough`.
    pub(super) async fn propose(
        &'a self,
        parsed: &Parsed<'a>,
        is_enough: &dyn Fn(&Candidate) -> bool,
    ) -> Result<Proposals, AskError> {
        let mut proposals = Proposals::default();
        let by_keywords = self.by_keywords();
        for &route in parsed.routes() {
            let guide = if route == Route::ArticleWords { &by_keywords } else { self };
            let mut turn = guide.turn(self.site.catalogue().await?, &parsed.question.rejected);
            turn.rounds.keeps_unsure = route != Route::Planned;
            let mut from_graph = None;
            let reply = match route {
                Route::Column if parsed.question.rejected.is_empty() => self.own_column(&parsed.query).await?.into(),
                Route::Column => Reply::Unknown,
                Route::Planned => turn.reply_anew(parsed.query.clone(), &parsed.pool).await?,
                Route::Subject => in_subject(&mut turn, parsed, &proposals.candidates).await?.into(),
                Route::Articles if self.reader.is_none() || parsed.query.language == Language::English => {
                    Reply::Unknown
                }
                Route::ArticleWords | Route::Articles => in_articles(&mut turn, parsed).await?.into(),
                Route::Graph => {
                    let found = self.in_graph(&mut turn, parsed).await?;
                    let said;
                    (said, from_graph) = found.map(|(said, evidence, picture)| (said, (evidence, picture))).unzip();
                    said.into()
                }
            };
            proposals.trace.extend(turn.rounds.trace.clone());
            match reply {
                // Only the curator's rulings may give a fixed answer to a question.
                Reply::Answer(said) if said.citations.iter().any(|cited| is_fixed_answers(&cited.record)) => {}
                Reply::Answer(said) => {
                    let from_records = match turn.rounds.support {
                        _ if turn.is_introduction => Evidence::Introduction,
                        Some(support) => Evidence::Prose(support),
                        None => Evidence::Fields,
                    };
                    let (evidence, picture) = from_graph.unwrap_or((from_records, None));
                    let features = self.features(parsed, route, &said, &evidence).await?;
                    proposals.candidates.push(Candidate { route, said, picture, trace: turn.rounds.trace, features });
                    if proposals.candidates.last().is_some_and(is_enough) {
                        break;
                    }
                }
                // Any further answer would be on one namesake, picked by chance.
                Reply::Unclear(question) if parsed.lead != Lead::Graph => {
                    proposals.question_back = Some(question);
                    break;
                }
                Reply::Unclear(_) | Reply::Unknown => {}
            }
        }
        Ok(proposals)
    }

    async fn in_graph(
        &'a self,
        turn: &mut Turn<'a>,
        parsed: &Parsed<'a>,
    ) -> Result<Option<(Said, Evidence, Option<Picture>)>, AskError> {
        let Some(answerer) = self.answerer(&parsed.question.rejected).await? else { return Ok(None) };
        let text = parsed.question.question.trim();
        let (told, _) = answerer.ask(text, parsed.topic.as_ref()).await?;
        turn.rounds.trace.push(told.round);
        let Some(said) = told.said else { return Ok(None) };
        let picture = picture::beside(answerer.graph, &told.subjects, &format!("{text} {}", said.text));
        Ok(Some((said, Evidence::Graph { odds: told.odds, claim: answerer.claim(text).await? }, picture)))
    }
}

/// `earlier` are the other routes' candidates. A record whose prose gave one of them is not read again.
async fn in_subject<'a>(
    turn: &mut Turn<'a>,
    parsed: &Parsed<'a>,
    earlier: &[Candidate],
) -> Result<Option<Said>, AskError> {
    let own = &parsed.query;
    let mut query = match parsed.open {
        Some(open) if !own.names_in_words() || own.is_guess() => {
            Query::about(turn.catalogue, open, &own.text, own.language)
        }
        _ => own.clone(),
    };
    let records = query.named();
    let mut read =
        earlier.iter().filter(|candidate| candidate.features.is_prose > 0.0).flat_map(|own| &own.said.citations);
    let is_read = read.any(|cited| records.iter().any(|record| record.id == cited.record));
    let is_on_another = query.is_mistaken
        || relatives::asked(&query).is_some()
        || query.works.iter().any(|work| query.means_another(work));
    if !query.is_of_one() || is_read || is_on_another {
        return Ok(None);
    }
    query.plan.step = Step::Own;
    query.plan.asks = vec![Ask::Prose];
    prose::answer(turn, &query, &records, &records).await
}

async fn in_articles<'a>(turn: &mut Turn<'a>, parsed: &Parsed<'a>) -> Result<Option<Said>, AskError> {
    let articles = turn.catalogue.of_kind(Kind::Article).filter(|article| !is_fixed_answers(&article.id));
    let articles: Vec<&Record> = articles.collect();
    // An article's 他 need not be the visitor's.
    if articles.is_empty() || parsed.query.points_at_person() {
        return Ok(None);
    }
    let mut query = Query::parse(turn.catalogue, &parsed.question.question);
    query.people.clear();
    query.forget_works(turn.catalogue);
    query.make_plan();
    query.plan.step = Step::Own;
    prose::answer(turn, &query, &[], &articles).await
}
