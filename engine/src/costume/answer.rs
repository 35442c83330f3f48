//! Recalls what could answer a question, and chooses among it.

use docent_shared::answer::{Citation, Round};
use docent_shared::costume::{self, Entity, Fact, Query, RemoteGraph, Rows};
use docent_shared::model::ModelError;
use docent_shared::ontology::{BECAME, CHANGE, HERITAGE};
use docent_shared::record::Kind as RecordKind;

use super::asked::Asked;
use super::graph::Graph;
use super::parser::{Kind, Parser, best, shares};
use super::sentences::Teller;
use super::weigh::{Features, Offer, Scales};
use super::weigher::Weigher;
use crate::ask::Language;
use crate::ask::replies::Said;
use crate::catalogue::Catalogue;
use crate::search::embedder::Embedder;

/// How many entities that the question doesn't name are looked at; twice as many if it may describe one.
const RECALLED: usize = 20;
/// How many offers are weighed, and how many of them may make one entity the answer.
const WEIGHED: usize = 100;
const EACH: usize = 3;
/// The most things in an answer to "which".
const LISTED: usize = 6;
/// An answer that has this many characters gets no further sentence.
const FULL: usize = 50;
/// There is no answer once that is this probable; less will do if the best offer is for another time or rank.
const UNSURE: f32 = 0.5;
const UNSURE_IN_CONFLICT: f32 = 0.1;
/// How far an offer's log-odds may be under the best's: for another thing, for another fact of the same
/// relation, and for a second sentence.
const AS_FITTING: f32 = 1.6;
const AS_TRUE: f32 = 2.0;
const NEXT: f32 = 4.0;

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
    pub(super) odds: f32,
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
        let is_heritage = asked.probability(&[HERITAGE]) > 0.1;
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
            () if offer.is_reverse => teller.naming(&[offer]),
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

    pub(super) async fn answer(&self, asked: &Asked<'a>) -> Told {
        let scales = Scales::new(self.graph, asked, self.embedder);
        let round = |subjects: &[&str]| Round {
            query: asked.text.clone(),
            records: subjects.iter().map(|name| costume::id(name)).collect(),
            passages: Vec::new(),
        };
        if let Some((said, pair)) = self.compare(&scales).await {
            return Told { said: Some(said), subjects: pair.map(Into::into).into(), round: round(&pair), odds: 3.0 };
        }
        let mut offers = self.offers(&scales).await;
        offers.iter_mut().for_each(|offer| offer.score = Weigher::shipped().odds(&scales.features(offer)));
        sort(&mut offers);
        let mut seen: Vec<&str> = Vec::new();
        for name in offers.iter().map(|offer| offer.entity.name.as_str()) {
            seen.extend((seen.len() < LISTED && !seen.contains(&name)).then_some(name));
        }
        let (odds, nothing) = (
            offers.first().map_or(f32::MIN, |first| first.score),
            shares(&[0.0].into_iter().chain(offers.iter().map(|offer| offer.score)).collect::<Vec<_>>())[0],
        );
        let Some(first) = offers.first().filter(|first| {
            nothing < UNSURE && !asked.has_false_grade() && !(first.conflicts() && nothing > UNSURE_IN_CONFLICT)
        }) else {
            let subjects = asked.things().map(|named| named.senses[0].name.clone()).collect();
            return Told { said: None, subjects, round: round(&seen), odds };
        };
        let tail = first.path.last().and_then(|fact| self.graph.entity(fact.tail_entity()?));
        let subjects = [Some(first.entity), tail.filter(|tail| tail.class.is_thing() && !first.is_reverse)];
        Told {
            said: if first.is_reverse { self.which(&scales, &offers) } else { self.tell(&scales, &offers) },
            subjects: subjects.into_iter().flatten().map(|entity| entity.name.clone()).collect(),
            round: round(&seen),
            odds,
        }
    }

    /// The first offer's entity; and where the question describes little, those that fit it as well.
    fn which(&self, scales: &Scales<'a, '_>, offers: &[Offer<'a>]) -> Option<Said> {
        let (first, teller, is_open) = (offers.first()?, Teller::of(scales), scales.asked.words.len() <= 4);
        let mut listed = vec![first];
        for offer in offers.iter().filter(|offer| {
            is_open && offer.is_reverse && !offer.conflicts() && offer.score >= first.score - AS_FITTING
        }) {
            let is_new = listed.iter().all(|other| other.entity.name != offer.entity.name);
            listed.extend((is_new && listed.len() < LISTED).then_some(offer));
        }
        let mut parts = vec![teller.naming(&listed)];
        parts.extend((!first.path.is_empty()).then(|| teller.stating(&[first])));
        parts.extend(
            (listed.len() == 1 || first.path.is_empty()).then(|| teller.describing(first.entity, listed.len() > 1)),
        );
        Said::joined(parts, scales.asked.language)
    }

    /// The first offer with those of the same relation, and then the next best on the same thing.
    pub(super) fn tell(&self, scales: &Scales<'a, '_>, offers: &[Offer<'a>]) -> Option<Said> {
        let (first, teller, language) = (offers.first()?, Teller::of(scales), scales.asked.language);
        let word = costume::word(&first.entity.name);
        let within = |margin: f32| {
            offers.iter().filter(move |offer| {
                !offer.is_reverse && offer.conflicts() <= first.conflicts() && offer.score >= first.score - margin
            })
        };
        if first.path.is_empty() {
            let senses = within(1.5).filter(|offer| offer.path.is_empty() && costume::word(&offer.entity.name) == word);
            let senses: Vec<&Entity> = senses.map(|offer| offer.entity).collect();
            if senses.len() > 1 && scales.asked.words.len() < 5 {
                return Some(teller.senses(&senses));
            }
        }
        let say = |lead: &Offer| {
            let is_alike =
                |offer: &&Offer| offer.entity.name == lead.entity.name && offer.relations() == lead.relations();
            let mut group: Vec<&Offer> = within(first.score - lead.score + AS_TRUE).filter(is_alike).collect();
            match lead.relations()[..] {
                [] => return teller.describing(lead.entity, true),
                [CHANGE | BECAME] if scales.asked.words.len() < 5 => {
                    group.truncate(3);
                    group.sort_by_key(|offer| {
                        costume::names(&offer.path[0].dynasty).next().and_then(|name| self.graph.place(name))
                    });
                }
                _ => {}
            }
            teller.stating(&group)
        };
        let mut parts = vec![say(first)];
        if let Some(fact) = first.path.last().filter(|fact| fact.relation == HERITAGE) {
            let projects = self.catalogue.of_kind(RecordKind::Project).filter(|project| project.name() == fact.tail);
            parts.extend(teller.inheritors(
                &projects.flat_map(|project| self.catalogue.inheritors_of(&project.id)).collect::<Vec<_>>(),
            ));
        } else if parts[0].text.chars().count() < language.either(FULL, 3 * FULL) {
            let is_other = |offer: &&Offer| {
                (offer.entity.name == first.entity.name) != (offer.relations() == first.relations())
                    && !offer.text.starts_with(&first.text)
            };
            parts.extend(
                within(NEXT)
                    .find(|offer| {
                        is_other(offer)
                            && (offer.entity.name == first.entity.name
                                || (!offer.path.is_empty() && offer.score > first.score - AS_FITTING))
                    })
                    .map(say),
            );
        }
        Said::joined(parts, language)
    }
}
