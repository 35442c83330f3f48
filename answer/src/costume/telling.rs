//! How much is said of the weighed candidates.

use docent_shared::costume::{self, Entity};
use docent_shared::ontology::{BECAME, CHANGE, HERITAGE};
use docent_shared::record::Kind;

use super::answer::Answerer;
use super::sentences::Renderer;
use super::weigh::{FactCandidate, Featuriser};
use crate::language::CitedText;

/// The most things in an answer to "which".
const LISTED: usize = 4;
/// An answer that has this many Chinese characters gets no further sentence.
const FULL: usize = 50;
/// A question with fewer other words than this is a general one.
const DETAILED: usize = 5;
/// How far a candidate's log-odds may be under the best's: for another thing, for another fact of the same
/// relation, and for a second sentence.
const AS_FITTING: f32 = 1.6;
const AS_TRUE: f32 = 2.0;
const NEXT: f32 = 4.0;

/// The first candidate's entity; and where the question describes little, those that fit it as well.
pub fn which(featuriser: &Featuriser, candidates: &[FactCandidate]) -> Option<CitedText> {
    let (first, renderer, is_open) =
        (candidates.first()?, Renderer::of(featuriser), featuriser.asked.words.len() < DETAILED);
    let mut listed = vec![(first.entity, first.path.last())];
    let is_as_fitting = |candidate: &&FactCandidate| {
        candidate.is_reverse && !candidate.conflicts() && candidate.score >= first.score - AS_FITTING
    };
    for candidate in candidates.iter().filter(|_| is_open).filter(is_as_fitting) {
        let is_new = listed.iter().all(|(other, _)| other.name != candidate.entity.name);
        listed.extend((is_new && listed.len() < LISTED).then_some((candidate.entity, candidate.path.last())));
    }
    let mut parts = vec![renderer.naming(&listed)];
    parts.extend((!first.path.is_empty()).then(|| renderer.stating(&[first])));
    parts.extend(
        (listed.len() == 1 || first.path.is_empty()).then(|| renderer.describing(first.entity, listed.len() > 1)),
    );
    CitedText::joined(parts, featuriser.asked.language)
}

/// `lead`, with the candidates of its entity and relation that are about as good.
fn grouped(featuriser: &Featuriser, lead: &FactCandidate, candidates: &[&FactCandidate]) -> CitedText {
    let (renderer, graph, is_general) =
        (Renderer::of(featuriser), featuriser.graph, featuriser.asked.words.len() < DETAILED);
    let is_alike = |candidate: &&FactCandidate| {
        candidate.entity.name == lead.entity.name
            && candidate.relations() == lead.relations()
            && candidate.score >= lead.score - AS_TRUE
    };
    let mut group: Vec<&FactCandidate> = candidates.iter().copied().filter(is_alike).collect();
    match &lead.path[..] {
        [] => return renderer.describing(lead.entity, true),
        [fact] if is_general && [CHANGE, BECAME].contains(&fact.relation.as_str()) => {
            group.truncate(3);
            group.sort_by_key(|candidate| {
                costume::names(&candidate.path[0].dynasty).next().and_then(|name| graph.place(name))
            });
        }
        // The members of a list have their own order.
        [fact]
            if is_general
                && group.iter().all(|candidate| {
                    !candidate.path[0].text && candidate.path[0].qualifiers() == fact.qualifiers()
                }) =>
        {
            group.sort_by_key(|candidate| graph.facts(&fact.head, false).position(|own| *own == candidate.path[0]));
        }
        _ => {}
    }
    renderer.stating(&group)
}

impl Answerer<'_> {
    /// The first candidate with those of the same relation, and then the next best on the same thing.
    pub(super) fn tell(&self, featuriser: &Featuriser, candidates: &[FactCandidate]) -> Option<CitedText> {
        let (first, renderer, language) = (candidates.first()?, Renderer::of(featuriser), featuriser.asked.language);
        let open: Vec<&FactCandidate> = candidates
            .iter()
            .filter(|candidate| !candidate.is_reverse && candidate.conflicts() <= first.conflicts())
            .collect();
        let within =
            |margin: f32| open.iter().copied().filter(move |candidate| candidate.score >= first.score - margin);
        let is_sense = |candidate: &&FactCandidate| {
            candidate.path.is_empty() && costume::word(&candidate.entity.name) == costume::word(&first.entity.name)
        };
        let senses: Vec<&Entity> = within(AS_FITTING).filter(is_sense).map(|candidate| candidate.entity).collect();
        if first.path.is_empty() && senses.len() > 1 && featuriser.asked.words.len() < DETAILED {
            return Some(renderer.senses(&senses));
        }
        let mut parts = vec![grouped(featuriser, first, &open)];
        if let Some(fact) = first.path.last().filter(|fact| fact.relation == HERITAGE) {
            let projects = self.catalogue.of_kind(Kind::Project).filter(|project| project.name() == fact.tail);
            parts.extend(renderer.inheritors(
                &projects.flat_map(|project| self.catalogue.inheritors_of(&project.id)).collect::<Vec<_>>(),
            ));
        } else if parts[0].text.chars().count() < FULL {
            let is_next = |candidate: &&FactCandidate| match candidate.entity.name == first.entity.name {
                _ if candidate.text.starts_with(&first.text) || featuriser.is_baseless(candidate) => false,
                true => candidate.relations() != first.relations(),
                false => {
                    candidate.relations() == first.relations()
                        && !candidate.path.is_empty()
                        && candidate.score > first.score - AS_FITTING
                }
            };
            parts.extend(within(NEXT).find(is_next).map(|next| grouped(featuriser, next, &open)));
        }
        CitedText::joined(parts, language)
    }
}
