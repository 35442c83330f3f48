//! How much is said of the weighed offers.

use docent_shared::costume::{self, Entity};
use docent_shared::ontology::{BECAME, CHANGE, HERITAGE};
use docent_shared::record::Kind;

use super::answer::Answerer;
use super::sentences::Teller;
use super::weigh::{Offer, Scales};
use crate::ask::replies::Said;

/// The most things in an answer to "which".
const LISTED: usize = 4;
/// An answer that has this many Chinese characters gets no further sentence.
const FULL: usize = 50;
/// A question with fewer other words than this is a general one.
const DETAILED: usize = 5;
/// How far an offer's log-odds may be under the best's: for another thing, for another fact of the same
/// relation, and for a second sentence.
const AS_FITTING: f32 = 1.6;
const AS_TRUE: f32 = 2.0;
const NEXT: f32 = 4.0;

/// The first offer's entity; and where the question describes little, those that fit it as well.
pub fn which(scales: &Scales, offers: &[Offer]) -> Option<Said> {
    let (first, teller, is_open) = (offers.first()?, Teller::of(scales), scales.asked.words.len() < DETAILED);
    let mut listed = vec![(first.entity, first.path.last())];
    let is_as_fitting =
        |offer: &&Offer| offer.is_reverse && !offer.conflicts() && offer.score >= first.score - AS_FITTING;
    for offer in offers.iter().filter(|_| is_open).filter(is_as_fitting) {
        let is_new = listed.iter().all(|(other, _)| other.name != offer.entity.name);
        listed.extend((is_new && listed.len() < LISTED).then_some((offer.entity, offer.path.last())));
    }
    let mut parts = vec![teller.naming(&listed)];
    parts.extend((!first.path.is_empty()).then(|| teller.stating(&[first])));
    parts.extend(
        (listed.len() == 1 || first.path.is_empty()).then(|| teller.describing(first.entity, listed.len() > 1)),
    );
    Said::joined(parts, scales.asked.language)
}

/// `lead`, with the offers of its entity and relation that are about as good.
fn grouped(scales: &Scales, lead: &Offer, offers: &[&Offer]) -> Said {
    let (teller, graph, is_general) = (Teller::of(scales), scales.graph, scales.asked.words.len() < DETAILED);
    let is_alike = |offer: &&Offer| {
        offer.entity.name == lead.entity.name
            && offer.relations() == lead.relations()
            && offer.score >= lead.score - AS_TRUE
    };
    let mut group: Vec<&Offer> = offers.iter().copied().filter(is_alike).collect();
    match &lead.path[..] {
        [] => return teller.describing(lead.entity, true),
        [fact] if is_general && [CHANGE, BECAME].contains(&fact.relation.as_str()) => {
            group.truncate(3);
            group.sort_by_key(|offer| costume::names(&offer.path[0].dynasty).next().and_then(|name| graph.place(name)));
        }
        // The members of a list have their own order.
        [fact]
            if is_general
                && group.iter().all(|offer| !offer.path[0].text && offer.path[0].qualifiers() == fact.qualifiers()) =>
        {
            group.sort_by_key(|offer| graph.facts(&fact.head, false).position(|own| *own == offer.path[0]));
        }
        _ => {}
    }
    teller.stating(&group)
}

impl Answerer<'_> {
    /// The first offer with those of the same relation, and then the next best on the same thing.
    pub(super) fn tell(&self, scales: &Scales, offers: &[Offer]) -> Option<Said> {
        let (first, teller, language) = (offers.first()?, Teller::of(scales), scales.asked.language);
        let open: Vec<&Offer> =
            offers.iter().filter(|offer| !offer.is_reverse && offer.conflicts() <= first.conflicts()).collect();
        let within = |margin: f32| open.iter().copied().filter(move |offer| offer.score >= first.score - margin);
        let is_sense = |offer: &&Offer| {
            offer.path.is_empty() && costume::word(&offer.entity.name) == costume::word(&first.entity.name)
        };
        let senses: Vec<&Entity> = within(AS_FITTING).filter(is_sense).map(|offer| offer.entity).collect();
        if first.path.is_empty() && senses.len() > 1 && scales.asked.words.len() < DETAILED {
            return Some(teller.senses(&senses));
        }
        let mut parts = vec![grouped(scales, first, &open)];
        if let Some(fact) = first.path.last().filter(|fact| fact.relation == HERITAGE) {
            let projects = self.catalogue.of_kind(Kind::Project).filter(|project| project.name() == fact.tail);
            parts.extend(teller.inheritors(
                &projects.flat_map(|project| self.catalogue.inheritors_of(&project.id)).collect::<Vec<_>>(),
            ));
        } else if parts[0].text.chars().count() < FULL {
            let is_next = |offer: &&Offer| match offer.entity.name == first.entity.name {
                _ if offer.text.starts_with(&first.text) || scales.is_baseless(offer) => false,
                true => offer.relations() != first.relations(),
                false => {
                    offer.relations() == first.relations()
                        && !offer.path.is_empty()
                        && offer.score > first.score - AS_FITTING
                }
            };
            parts.extend(within(NEXT).find(is_next).map(|next| grouped(scales, next, &open)));
        }
        Said::joined(parts, language)
    }
}
