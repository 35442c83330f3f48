//! Recalls what could answer a question, and chooses among it.

use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::indexes::embedder::Embedder;
use docent_shared::answer::{Citation, Round};
use docent_shared::costume::{self, Entity, Fact, Query, RemoteGraph, Rows};
use docent_shared::model::ModelError;
use docent_shared::ontology::HERITAGE;

use super::asked::Asked;
use super::graph::Graph;
use super::overview::{definition, wardrobe};
use super::parser::{Kind, Parser, best};
use super::sentences::Renderer;
use super::telling::which;
use super::weigh::{FactCandidate, Features, Featuriser, Weigher};
use crate::language::{CitedText, Language};
use crate::probability::softmax;

/// How many entities that the question doesn't name are looked at; twice as many if it may describe one.
const RECALLED: usize = 20;
/// How many candidates are weighed, and how many of them may make one entity the answer.
const WEIGHED: usize = 100;
const EACH: usize = 3;
/// How many entities a trace names.
const LISTED: usize = 6;
/// An answer is unsure once its being none of the candidates is this probable; less will do if the best candidate is for another time or rank,
/// or on something else.
const UNSURE: f32 = 0.5;
const UNSURE_IN_CONFLICT: f32 = 0.1;
/// A candidate with lower log-odds is not even proposed.
const HOPELESS: f32 = -3.0;
/// So many further answers are proposed, of other entities or relations.
const RUNNERS_UP: usize = 5;
/// The log-odds of an answer that was not weighed.
pub const SURE: f32 = 3.0;

/// The paper's ways of getting from the entities to an answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pipeline {
    /// Cue phrases say what is asked for.
    Intents,
    /// The kind of question is classified, and its words choose the fact.
    Classes,
    /// The relation is classified.
    Relations,
    /// The kind is classified, and relations are recalled and ranked.
    Ranked,
}

pub struct Answerer<'a> {
    pub graph: &'a Graph,
    pub weigher: &'a Weigher,
    pub catalogue: &'a Catalogue,
    /// Without it, names are found by the lexicon and relations by cue phrases.
    pub parser: Option<Parser<'a>>,
    pub embedder: Option<&'a Embedder>,
    pub remote: Option<&'a dyn RemoteGraph>,
    pub pipeline: Pipeline,
    /// What answers that the visitor turned down had rested on.
    pub rejected: &'a [Citation],
}

pub struct GraphAnswer {
    /// `None` if the graph doesn't say.
    pub said: Option<CitedText>,
    /// Its best candidate is likelier than none, and fits the question's time and rank.
    pub is_sure: bool,
    /// The next best answers, each with its subjects and its log-odds.
    pub runners_up: Vec<(CitedText, Vec<String>, f32)>,
    /// What "它" may mean next.
    pub subjects: Vec<String>,
    pub round: Round,
    /// The log-odds of its best candidate, for choosing among readings of a follow-up.
    pub odds: f32,
}

pub struct TrainingCandidate {
    pub features: Features,
    /// The words that it would put first.
    pub said: String,
    /// A description, where a fact was asked for.
    pub is_roundabout: bool,
}

fn sort(candidates: &mut [FactCandidate]) {
    candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
}

impl<'a> Answerer<'a> {
    async fn run(&self, query: &Query) -> Rows {
        let remote = match self.remote {
            Some(remote) => remote.run(query).await,
            None => None,
        };
        remote.unwrap_or_else(|| self.graph.run(query))
    }

    /// All that could be said of `entity`, roughly best first.
    pub(super) async fn candidates_of(
        &self,
        featuriser: &Featuriser<'a, '_>,
        entity: &Entity,
    ) -> Vec<FactCandidate<'a>> {
        let (asked, near, renderer) =
            (featuriser.asked, Query::around(&entity.name, 1, false), Renderer::of(featuriser));
        let (is_named, standing) =
            (asked.names(&entity.name), featuriser.standing(self.graph.place(&entity.name).unwrap_or_default(), true));
        let mut rows = if is_named { self.run(&near).await } else { self.graph.run(&near) };
        let is_heritage = asked.wants_heritage();
        if is_named
            && (is_heritage || asked.paths.iter().any(|(path, probability)| path.len() > 1 && *probability > 0.05))
        {
            let is_asked = |row: &Vec<Fact>| matches!(&row[..], [first, second] if asked.probability(&[&first.relation, &second.relation]) > 0.02 || (is_heritage && second.relation == HERITAGE));
            rows.extend(self.run(&Query::around(&entity.name, 2, false)).await.into_iter().filter(is_asked));
        }
        let is_open = |path: &Vec<Fact>| {
            self.rejected.is_empty() || !self.rejected.contains(&renderer.citation(entity, path.last()))
        };
        let mut candidates: Vec<FactCandidate> = rows
            .into_iter()
            .chain([Vec::new()])
            .filter(is_open)
            .flat_map(|path| featuriser.candidates(&standing, path))
            .collect();
        sort(&mut candidates);
        // Many facts of one entity say the same about which thing is meant, but its description may say more.
        let mut reverse = 0;
        candidates.retain(|candidate| {
            reverse += usize::from(candidate.is_reverse);
            !candidate.is_reverse || reverse <= EACH || candidate.path.is_empty()
        });
        candidates
    }

    async fn candidates(&self, featuriser: &Featuriser<'a, '_>) -> Vec<FactCandidate<'a>> {
        let (asked, entities) = (featuriser.asked, &self.graph.costume.entities);
        let recall = |(place, entity): (usize, &Entity)| {
            if entity.class.is_thing() { featuriser.standing(place, false).recall } else { f32::MIN }
        };
        let count = if asked.is(Kind::Reverse) > 0.2 { 2 * RECALLED } else { RECALLED };
        let recalled = best(&entities.iter().enumerate().map(recall).collect::<Vec<_>>(), count)
            .into_iter()
            .map(|place| &entities[place]);
        let named = asked.named.iter().flat_map(|named| named.senses.iter().copied());
        let mut candidates = Vec::new();
        for head in named.chain(recalled.filter(|entity| !asked.names(&entity.name))) {
            candidates.extend(self.candidates_of(featuriser, head).await);
        }
        let is_heritage = |candidate: &FactCandidate| {
            asked.names(&candidate.entity.name) && candidate.relations().last() == Some(&HERITAGE)
        };
        if asked.wants_heritage() && candidates.iter().any(is_heritage) {
            candidates.retain(is_heritage);
        }
        sort(&mut candidates);
        candidates.truncate(WEIGHED);
        candidates
    }

    /// What the weigher would be given for a question. For training that.
    pub async fn offered(&self, question: &str) -> Result<Vec<TrainingCandidate>, ModelError> {
        let asked = Asked::new(self, question, Language::of(question)).await?;
        let featuriser = Featuriser::new(self.graph, &asked, self.embedder);
        let (candidates, renderer) = (self.candidates(&featuriser).await, Renderer::of(&featuriser));
        let said = |candidate: &FactCandidate| match () {
            () if candidate.is_reverse => renderer.naming(&[(candidate.entity, candidate.path.last())]),
            () if candidate.path.is_empty() => renderer.describing(candidate.entity, true),
            () => renderer.stating(&[candidate]),
        };
        Ok(candidates
            .iter()
            .map(|candidate| TrainingCandidate {
                features: featuriser.features(candidate),
                said: said(candidate).text,
                is_roundabout: candidate.is_roundabout(),
            })
            .collect())
    }

    pub(super) async fn answer(&self, asked: &Asked<'a>) -> Result<GraphAnswer, ModelError> {
        let featuriser = Featuriser::new(self.graph, asked, self.embedder);
        let round = |subjects: &[&str]| Round {
            query: asked.text.clone(),
            records: subjects.iter().map(|name| costume::id(name)).collect(),
            passages: Vec::new(),
        };
        if let Some((said, pair)) = self.compare(&featuriser).await {
            return Ok(GraphAnswer {
                said: Some(said),
                is_sure: true,
                runners_up: Vec::new(),
                subjects: pair.map(Into::into).into(),
                round: round(&pair),
                odds: SURE,
            });
        }
        if let Some((said, subjects)) =
            definition(&featuriser).or_else(|| wardrobe(&featuriser)).filter(|_| self.rejected.is_empty())
        {
            let round = round(&subjects.iter().map(String::as_str).collect::<Vec<_>>());
            return Ok(GraphAnswer {
                said: Some(said),
                is_sure: true,
                runners_up: Vec::new(),
                subjects,
                round,
                odds: SURE,
            });
        }
        let mut candidates = self.candidates(&featuriser).await;
        candidates
            .iter_mut()
            .for_each(|candidate| candidate.score = self.weigher.odds(&featuriser.features(candidate)));
        sort(&mut candidates);
        // Without the models the weigher is unsure enough to fall back on a description, even against a plain cue.
        if self.parser.is_none()
            && candidates.iter().any(|candidate| {
                candidate.relation > 0.6 && asked.names(&candidate.entity.name) && !candidate.conflicts()
            })
        {
            let best = candidates[0].score;
            candidates.retain(|candidate| !candidate.is_roundabout());
            let gain = best - candidates[0].score;
            candidates.iter_mut().for_each(|candidate| candidate.score += gain);
        }
        let mut seen: Vec<&str> = Vec::new();
        for name in candidates.iter().map(|candidate| candidate.entity.name.as_str()) {
            seen.extend((seen.len() < LISTED && !seen.contains(&name)).then_some(name));
        }
        let (odds, nothing) = (
            candidates.first().map_or(f32::MIN, |first| first.score),
            softmax(&[0.0].into_iter().chain(candidates.iter().map(|candidate| candidate.score)).collect::<Vec<_>>())
                [0],
        );
        // A robe that leads to a heritage project needs no weighing to be the answer to that.
        let leads_on = candidates
            .first()
            .is_some_and(|first| first.relations().last() == Some(&HERITAGE) && asked.wants_heritage());
        let is_ruled_out = |candidate: &FactCandidate| candidate.conflicts() || featuriser.is_baseless(candidate);
        let is_sure = |first: &FactCandidate| nothing < if is_ruled_out(first) { UNSURE_IN_CONFLICT } else { UNSURE };
        let Some(first) = candidates.first().filter(|first| {
            (leads_on || is_sure(first) || (first.score > HOPELESS && !is_ruled_out(first))) && !asked.is_unanswerable()
        }) else {
            let subjects = asked.things().map(|named| named.senses[0].name.clone()).collect();
            return Ok(GraphAnswer {
                said: None,
                is_sure: false,
                runners_up: Vec::new(),
                subjects,
                round: round(&seen),
                odds,
            });
        };
        let worded = |from: &[FactCandidate<'a>]| {
            if from[0].is_reverse { which(&featuriser, from) } else { self.tell(&featuriser, from) }
        };
        let are_alike = |own: &FactCandidate, other: &FactCandidate| {
            other.entity.name == own.entity.name
                && other.is_reverse == own.is_reverse
                && (own.is_reverse || other.relations() == own.relations())
        };
        let is_new = |&at: &usize| {
            let own = &candidates[at];
            own.score > HOPELESS && !is_ruled_out(own) && !candidates[..at].iter().any(|other| are_alike(own, other))
        };
        // Each is told alone, so that it is judged on its own facts and not on those that would follow it.
        let runner_up = |at: usize| {
            let own = &candidates[at];
            let alike: Vec<FactCandidate> =
                candidates[at..].iter().filter(|other| are_alike(own, other)).cloned().collect();
            Some((worded(&alike)?, vec![own.entity.name.clone()], own.score))
        };
        let runners_up = (1..candidates.len()).filter(is_new).filter_map(runner_up).take(RUNNERS_UP).collect();
        let tail = first.path.last().and_then(|fact| self.graph.entity(fact.tail_entity()?));
        let subjects = [Some(first.entity), tail.filter(|tail| tail.class.is_thing() && !first.is_reverse)];
        Ok(GraphAnswer {
            runners_up,
            is_sure: leads_on || is_sure(first),
            said: worded(&candidates),
            subjects: subjects.into_iter().flatten().map(|entity| entity.name.clone()).collect(),
            round: round(&seen),
            odds: if leads_on { odds.max(SURE) } else { odds },
        })
    }
}
