//! Recalls what could answer a question, and chooses among it.

use docent_shared::answer::{Citation, Round};
use docent_shared::costume::{self, Entity, Fact, Query, RemoteGraph, Rows};
use docent_shared::model::ModelError;
use docent_shared::ontology::HERITAGE;

use super::asked::Asked;
use super::graph::Graph;
use super::overview::{definition, wardrobe};
use super::parser::{Kind, Parser, best, shares};
use super::sentences::Teller;
use super::telling::which;
use super::weigh::{Features, Offer, Scales};
use super::weigher;
use crate::ask::Language;
use crate::ask::replies::Said;
use crate::catalogue::Catalogue;
use crate::search::embedder::Embedder;

/// How many entities that the question doesn't name are looked at; twice as many if it may describe one.
const RECALLED: usize = 20;
/// How many offers are weighed, and how many of them may make one entity the answer.
const WEIGHED: usize = 100;
const EACH: usize = 3;
/// How many entities a trace names.
const LISTED: usize = 6;
/// There is no answer once that is this probable; less will do if the best offer is for another time or rank,
/// or on something else.
const UNSURE: f32 = 0.5;
const UNSURE_IN_CONFLICT: f32 = 0.1;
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
    pub catalogue: &'a Catalogue,
    /// Without it, names are found by the lexicon and relations by cue phrases.
    pub parser: Option<Parser<'a>>,
    pub embedder: Option<&'a Embedder>,
    pub remote: Option<&'a dyn RemoteGraph>,
    pub pipeline: Pipeline,
    /// What answers that the visitor turned down had rested on.
    pub rejected: &'a [Citation],
}

pub struct Told {
    /// `None` if the graph doesn't say.
    pub said: Option<Said>,
    /// What "它" may mean next.
    pub subjects: Vec<String>,
    pub round: Round,
    /// The log-odds of its best offer, for choosing among readings of a follow-up.
    pub odds: f32,
}

pub struct Offered {
    pub features: Features,
    /// The words that it would put first.
    pub said: String,
    /// A description, where a fact was asked for.
    pub is_roundabout: bool,
}

fn sort(offers: &mut [Offer]) {
    offers.sort_by(|a, b| b.score.total_cmp(&a.score));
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
    pub(super) async fn offers_of(&self, scales: &Scales<'a, '_>, entity: &Entity) -> Vec<Offer<'a>> {
        let (asked, near, teller) = (scales.asked, Query::around(&entity.name, 1, false), Teller::of(scales));
        let (is_named, standing) =
            (asked.names(&entity.name), scales.standing(self.graph.place(&entity.name).unwrap_or_default(), true));
        let mut rows = if is_named { self.run(&near).await } else { self.graph.run(&near) };
        let is_heritage = asked.wants_heritage();
        if is_named
            && (is_heritage || asked.paths.iter().any(|(path, probability)| path.len() > 1 && *probability > 0.05))
        {
            let is_asked = |row: &Vec<Fact>| matches!(&row[..], [first, second] if asked.probability(&[&first.relation, &second.relation]) > 0.02 || (is_heritage && second.relation == HERITAGE));
            rows.extend(self.run(&Query::around(&entity.name, 2, false)).await.into_iter().filter(is_asked));
        }
        let is_open = |path: &Vec<Fact>| {
            self.rejected.is_empty() || !self.rejected.contains(&teller.citation(entity, path.last()))
        };
        let mut offers: Vec<Offer> = rows
            .into_iter()
            .chain([Vec::new()])
            .filter(is_open)
            .flat_map(|path| scales.offers(&standing, path))
            .collect();
        sort(&mut offers);
        // Many facts of one entity say the same about which thing is meant, but its description may say more.
        let mut reverse = 0;
        offers.retain(|offer| {
            reverse += usize::from(offer.is_reverse);
            !offer.is_reverse || reverse <= EACH || offer.path.is_empty()
        });
        offers
    }

    async fn offers(&self, scales: &Scales<'a, '_>) -> Vec<Offer<'a>> {
        let (asked, entities) = (scales.asked, &self.graph.costume.entities);
        let recall = |(place, entity): (usize, &Entity)| {
            if entity.class.is_thing() { scales.standing(place, false).recall } else { f32::MIN }
        };
        let count = if asked.is(Kind::Reverse) > 0.2 { 2 * RECALLED } else { RECALLED };
        let recalled = best(&entities.iter().enumerate().map(recall).collect::<Vec<_>>(), count)
            .into_iter()
            .map(|place| &entities[place]);
        let named = asked.named.iter().flat_map(|named| named.senses.iter().copied());
        let mut offers = Vec::new();
        for head in named.chain(recalled.filter(|entity| !asked.names(&entity.name))) {
            offers.extend(self.offers_of(scales, head).await);
        }
        let is_heritage =
            |offer: &Offer| asked.names(&offer.entity.name) && offer.relations().last() == Some(&HERITAGE);
        if asked.wants_heritage() && offers.iter().any(is_heritage) {
            offers.retain(is_heritage);
        }
        sort(&mut offers);
        offers.truncate(WEIGHED);
        offers
    }

    /// What the weigher would be given for a question. For training that.
    pub async fn offered(&self, question: &str) -> Result<Vec<Offered>, ModelError> {
        let asked = Asked::new(self, question, Language::of(question)).await?;
        let scales = Scales::new(self.graph, &asked, self.embedder);
        let (offers, teller) = (self.offers(&scales).await, Teller::of(&scales));
        let said = |offer: &Offer| match () {
            () if offer.is_reverse => teller.naming(&[(offer.entity, offer.path.last())]),
            () if offer.path.is_empty() => teller.describing(offer.entity, true),
            () => teller.stating(&[offer]),
        };
        Ok(offers
            .iter()
            .map(|offer| Offered {
                features: scales.features(offer),
                said: said(offer).text,
                is_roundabout: offer.is_roundabout(),
            })
            .collect())
    }

    pub(super) async fn answer(&self, asked: &Asked<'a>) -> Result<Told, ModelError> {
        let weigher = weigher::shipped()?;
        let scales = Scales::new(self.graph, asked, self.embedder);
        let round = |subjects: &[&str]| Round {
            query: asked.text.clone(),
            records: subjects.iter().map(|name| costume::id(name)).collect(),
            passages: Vec::new(),
        };
        if let Some((said, pair)) = self.compare(&scales).await {
            return Ok(Told {
                said: Some(said),
                subjects: pair.map(Into::into).into(),
                round: round(&pair),
                odds: SURE,
            });
        }
        if let Some((said, subjects)) =
            definition(&scales).or_else(|| wardrobe(&scales)).filter(|_| self.rejected.is_empty())
        {
            let round = round(&subjects.iter().map(String::as_str).collect::<Vec<_>>());
            return Ok(Told { said: Some(said), subjects, round, odds: SURE });
        }
        let mut offers = self.offers(&scales).await;
        offers.iter_mut().for_each(|offer| offer.score = weigher.odds(&scales.features(offer)));
        sort(&mut offers);
        // Without the models the weigher is unsure enough to fall back on a description, even against a plain cue.
        if self.parser.is_none()
            && offers.iter().any(|offer| offer.relation > 0.6 && asked.names(&offer.entity.name) && !offer.conflicts())
        {
            let best = offers[0].score;
            offers.retain(|offer| !offer.is_roundabout());
            let gain = best - offers[0].score;
            offers.iter_mut().for_each(|offer| offer.score += gain);
        }
        let mut seen: Vec<&str> = Vec::new();
        for name in offers.iter().map(|offer| offer.entity.name.as_str()) {
            seen.extend((seen.len() < LISTED && !seen.contains(&name)).then_some(name));
        }
        let (odds, nothing) = (
            offers.first().map_or(f32::MIN, |first| first.score),
            shares(&[0.0].into_iter().chain(offers.iter().map(|offer| offer.score)).collect::<Vec<_>>())[0],
        );
        // A robe that leads to a heritage project needs no weighing to be the answer to that.
        let leads_on =
            offers.first().is_some_and(|first| first.relations().last() == Some(&HERITAGE) && asked.wants_heritage());
        let is_sure = |first: &&Offer| {
            nothing < if first.conflicts() || scales.is_baseless(first) { UNSURE_IN_CONFLICT } else { UNSURE }
        };
        let Some(first) = offers.first().filter(|first| (leads_on || is_sure(first)) && !asked.is_unanswerable())
        else {
            let subjects = asked.things().map(|named| named.senses[0].name.clone()).collect();
            return Ok(Told { said: None, subjects, round: round(&seen), odds });
        };
        let tail = first.path.last().and_then(|fact| self.graph.entity(fact.tail_entity()?));
        let subjects = [Some(first.entity), tail.filter(|tail| tail.class.is_thing() && !first.is_reverse)];
        Ok(Told {
            said: if first.is_reverse { which(&scales, &offers) } else { self.tell(&scales, &offers) },
            subjects: subjects.into_iter().flatten().map(|entity| entity.name.clone()).collect(),
            round: round(&seen),
            odds: if leads_on { odds.max(SURE) } else { odds },
        })
    }
}
