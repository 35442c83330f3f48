//! The routes to an answer. They propose candidates, and none of them decides.

use docent_shared::answer::{Picture, Question, Round};
use docent_shared::record::{Kind, Record, RecordId};
use docent_shared::ruling::is_fixed_answers;

use super::dress::Lead;
use super::features::Features;
use super::plan::{Ask, Step};
use super::query::Query;
use super::quoting::Found;
use super::reading::Reading;
use super::turn::{Reply, Turn};
use super::{Guide, links, prose, relatives};
use crate::costume::{Claim, Topic, picture};
use crate::language::CitedText;
use crate::library::AskError;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    /// Pupils, works on show, and what a room holds.
    Links,
    /// The planner's reading of the question: fields, lists, counts, or prose.
    Planned,
    /// The fields and prose of the record that is named or open, and of its project, in case the planner was wrong.
    Subject,
    /// The curator's own texts.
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
    pub has_history: bool,
    /// What the conversation on dress has been about.
    pub dress: Option<Topic>,
    pub lead: Lead,
    /// How strong a claim the graph has, if it is to be asked.
    pub claim: Option<Claim>,
}

/// What a route can say for its answer.
pub enum Evidence<'a> {
    Fields,
    Introduction,
    Prose(Box<Found<'a>>),
    /// `question` is the one that was answered, made to stand alone.
    Graph {
        odds: f32,
        /// Over the weigher's best fact, so 0 or less.
        lead: f32,
        is_sure: bool,
        question: String,
    },
}

pub struct Candidate {
    pub route: Route,
    pub said: CitedText,
    /// The short answer within a quote.
    pub marked: String,
    pub picture: Option<Picture>,
    pub trace: Vec<Round>,
    /// What "他" or "them" may mean next.
    pub subjects: Vec<RecordId>,
    pub features: Features,
}

#[derive(Default)]
pub struct Proposals<'a> {
    pub candidates: Vec<Candidate>,
    /// For a question that fits several namesakes or places, and those.
    pub question_back: Option<(String, Vec<RecordId>)>,
    /// Why the list that was asked for can't be given.
    pub unmet: Option<String>,
    /// The rounds and the sentences of every route that was tried.
    pub trace: Vec<Round>,
    pub readings: Vec<Reading<'a>>,
    /// What the graph took the question to be about.
    pub dress: Option<Topic>,
}

impl Parsed<'_> {
    /// Likeliest first.
    fn routes(&self, is_hall: bool) -> &'static [Route] {
        use Route::{Articles, Graph, Links, Planned, Subject};
        match self.lead {
            Lead::Records if self.query.names_something() => &[Links, Planned, Subject, Articles],
            Lead::Records => &[Links, Articles, Planned, Subject],
            Lead::RecordsThenGraph => &[Links, Planned, Subject, Articles, Graph],
            Lead::GraphThenRecords | Lead::Graph if is_hall => &[Links, Articles, Planned, Subject, Graph],
            Lead::GraphThenRecords | Lead::Graph => &[Links, Articles, Graph, Planned, Subject],
        }
    }
}

impl<'a> Guide<'a> {
    /// Tries the routes in order, until one gives a candidate that `is_enough`.
    pub(super) async fn propose(
        &'a self,
        parsed: &Parsed<'a>,
        is_enough: &dyn Fn(&Candidate) -> bool,
    ) -> Result<Proposals<'a>, AskError> {
        let (mut proposals, catalogue) = (Proposals::default(), self.site.catalogue().await?);
        for &route in parsed.routes(catalogue.is_small()) {
            let mut turn = self.turn(catalogue, &parsed.question.rejected);
            let mut evidence = Evidence::Fields;
            let reply = match route {
                Route::Links => links::answer(catalogue, &self.classifiers.topics, &parsed.query)
                    .filter(|_| parsed.question.rejected.is_empty())
                    .into(),
                Route::Planned => turn.reply_anew(parsed.query.clone(), &parsed.pool).await?,
                Route::Subject => in_subject(&mut turn, parsed).await?.into(),
                Route::Articles => in_articles(&mut turn, parsed).await?.into(),
                Route::Graph if self.propose_facts(parsed, &mut proposals, is_enough).await? => break,
                Route::Graph => continue,
            };
            let subjects: Vec<RecordId> = turn.subjects.iter().map(|record| record.id.clone()).collect();
            proposals.trace.extend(
                turn.rounds.trace.iter().filter(|round| !proposals.trace.contains(round)).cloned().collect::<Vec<_>>(),
            );
            proposals.readings.append(&mut turn.rounds.readings);
            match reply {
                // Only the curator's rulings may give a fixed answer to a question.
                Reply::Answer(said) if said.citations.iter().any(|cited| is_fixed_answers(&cited.record)) => {}
                Reply::Answer(said) if proposals.candidates.iter().any(|earlier| earlier.said.text == said.text) => {}
                Reply::Answer(said) => {
                    let found = turn
                        .rounds
                        .found
                        .filter(|found| said.citations.iter().any(|cited| cited.record == found.record().id));
                    let marked = found.and_then(|found| found.marked()).filter(|span| said.text.contains(span));
                    if turn.is_introduction {
                        evidence = Evidence::Introduction;
                    } else if let Some(found) = found {
                        evidence = Evidence::Prose(Box::new(found));
                    }
                    let features = self.features(parsed, route, &said, &evidence).await?;
                    if is_guessed_field(parsed, &features) {
                        continue;
                    }
                    let (marked, trace) = (marked.unwrap_or_default().to_owned(), turn.rounds.trace);
                    proposals.candidates.push(Candidate {
                        route,
                        said,
                        marked,
                        picture: None,
                        trace,
                        subjects,
                        features,
                    });
                    if proposals.candidates.last().is_some_and(is_enough) {
                        break;
                    }
                }
                // Any further answer would be on one namesake, picked by chance.
                Reply::Unclear(question) if parsed.lead != Lead::Graph => {
                    proposals.question_back = Some((question, subjects));
                    break;
                }
                // The other routes know no conditions, so they go on only if the question may want more than a list.
                Reply::Unmet(cause) => {
                    proposals.unmet = Some(cause);
                    if parsed.lead == Lead::Records && parsed.query.plan.unexplained.is_empty() {
                        break;
                    }
                }
                Reply::Unclear(_) | Reply::Unknown => {}
            }
        }
        Ok(proposals)
    }

    /// The graph's best answer and its runners-up. Says whether one of them `is_enough`.
    async fn propose_facts(
        &'a self,
        parsed: &Parsed<'a>,
        proposals: &mut Proposals<'a>,
        is_enough: &dyn Fn(&Candidate) -> bool,
    ) -> Result<bool, AskError> {
        let Some(answerer) = self.answerer(&parsed.question.rejected).await? else { return Ok(false) };
        let text = parsed.question.question.trim();
        let (best, dress) = answerer.ask(text, parsed.dress.as_ref()).await?;
        let question = dress.question.clone();
        proposals.dress = Some(dress);
        proposals.trace.push(best.round.clone());
        let first = best.said.map(|said| (said, best.subjects, best.odds));
        for (number, (said, subjects, odds)) in first.into_iter().chain(best.runners_up).enumerate() {
            let is_sure = best.is_sure && number == 0;
            let evidence = Evidence::Graph { odds, lead: odds - best.odds, is_sure, question: question.clone() };
            let candidate = Candidate {
                route: Route::Graph,
                marked: String::new(),
                picture: picture::beside(answerer.graph, &subjects, &format!("{text} {}", said.text)),
                trace: vec![best.round.clone()],
                subjects: Vec::new(),
                features: self.features(parsed, Route::Graph, &said, &evidence).await?,
                said,
            };
            proposals.candidates.push(candidate);
            if proposals.candidates.last().is_some_and(is_enough) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether a field is only the planner's guess at words that it doesn't know, and the reader doesn't bear it out.
fn is_guessed_field(parsed: &Parsed, features: &Features) -> bool {
    /// In log-odds.
    const SURE_ASK: f32 = 2.0;
    let plan = &parsed.query.plan;
    let is_field = features.is_field > 0.0 && features.is_prose == 0.0;
    is_field && !plan.unexplained.is_empty() && plan.ask_odds < SURE_ASK && features.field_check <= 0.0
}

async fn in_subject<'a>(turn: &mut Turn<'a>, parsed: &Parsed<'a>) -> Result<Option<CitedText>, AskError> {
    let own = &parsed.query;
    let mut query = match parsed.open {
        // On a record's page, another name may only be a part of what is asked about it.
        Some(open) if own.people.is_empty() || !own.names_in_words() => turn.query_about(open, &own.text, own.language),
        _ => own.clone(),
    };
    let is_on_another = query.is_mistaken
        || relatives::asked(&query).is_some()
        || query.works.iter().any(|work| query.means_another(work));
    if !query.is_of_one() || is_on_another {
        return Ok(None);
    }
    let records = query.named();
    query.plan.step = Step::Own;
    query.plan.pick = Default::default();
    query.plan.asks = vec![Ask::Prose];
    turn.subjects.clone_from(&records);
    prose::answer(turn, &query, &records, &records).await
}

async fn in_articles<'a>(turn: &mut Turn<'a>, parsed: &Parsed<'a>) -> Result<Option<CitedText>, AskError> {
    let articles = turn.catalogue.of_kind(Kind::Article).filter(|article| !is_fixed_answers(&article.id));
    let mut articles: Vec<&Record> = articles.collect();
    // A hall's few crafts are looked through too, unless the question says which it means, or is on a dynasty's dress.
    let is_open = !parsed.query.names_something() && parsed.query.plan.wants_prose();
    if is_open && turn.catalogue.is_small() && !parsed.claim.is_some_and(|claim| claim.is_dated) {
        articles.extend(turn.catalogue.of_kind(Kind::Project));
    }
    // An article's 他 need not be the visitor's.
    if articles.is_empty() || parsed.query.points_at_person() {
        return Ok(None);
    }
    prose::in_articles(turn, &parsed.query, articles).await
}
