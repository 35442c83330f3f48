//! Questions on two things: how they differ, how they are related, or one relation of each.

use docent_shared::costume::Entity;
use docent_shared::ontology::{ALIAS, BECAME, CHANGE, DIFFERENCE, HAS, IS_A};

use super::answer::Answerer;
use super::asked::{ABOUT, NOTHING, Named};
use super::lexicon::chinese_forms;
use super::parser::Kind;
use super::sentences::Renderer;
use super::weigh::{FactCandidate, Featuriser};
use super::wording::AND;
use crate::language::CitedText;
use crate::phrases::has;

/// A question for one of these is on the two things as wholes.
const GENERAL: [&str; 8] = [ABOUT, NOTHING, DIFFERENCE, IS_A, HAS, ALIAS, BECAME, CHANGE];

impl<'a> Answerer<'a> {
    /// With the two things' names. `None` unless the question is of this kind.
    pub(super) async fn compare(&self, featuriser: &Featuriser<'a, '_>) -> Option<(CitedText, [&'a str; 2])> {
        let (asked, renderer) = (featuriser.asked, Renderer::of(featuriser));
        let things: Vec<&Named> = asked.things().collect();
        let is_joined = |pair: &&[&Named]| has(&asked.text[pair[0].bytes.end..pair[1].bytes.start], AND);
        let &[one, other] = things.windows(2).find(is_joined).or(things.windows(2).next())? else { return None };
        // "冕服的上衣和下裳" is on a third thing.
        let is_of_third =
            things[0].bytes.start < one.bytes.start && has(&asked.text[things[0].bytes.end..one.bytes.start], "的");
        if asked.is(Kind::TwoEntities) < 0.4 || is_of_third || !self.rejected.is_empty() {
            return None;
        }
        if let Some(same) =
            one.senses.iter().find(|sense| other.senses.contains(sense)).filter(|_| one.senses == other.senses)
        {
            let words = [one, other].map(|named| &asked.text[named.bytes.clone()]);
            let said = CitedText::joined(vec![renderer.same(words), renderer.describing(same, true)], asked.language)?;
            return Some((said, [&same.name; 2]));
        }
        let mut sides: [Vec<FactCandidate>; 2] = Default::default();
        for (side, named) in sides.iter_mut().zip([one, other]) {
            for sense in &named.senses {
                side.extend(self.candidates_of(featuriser, sense).await);
            }
            side.sort_by(|a, b| b.score.total_cmp(&a.score));
        }
        let pair: [&Entity; 2] = [
            sides[0].first()?.entity,
            sides[1].iter().find(|candidate| candidate.entity != sides[0][0].entity)?.entity,
        ];
        let tells_of = |candidate: &FactCandidate, other: &Entity| match &candidate.path[..] {
            [fact] if fact.text => {
                chinese_forms(other)
                    .iter()
                    .any(|form| fact.tail.contains(form) && !candidate.entity.name.contains(form))
                    || (fact.relation == DIFFERENCE && fact.tail.contains(&format!("与{}", chinese_forms(other)[0])))
            }
            [fact] => fact.tail == other.name,
            _ => false,
        };
        let mut links: Vec<&FactCandidate> = (0..2)
            .flat_map(|side| sides[side].iter().filter(move |candidate| tells_of(candidate, pair[1 - side])))
            .collect();
        links.sort_by(|a, b| b.score.total_cmp(&a.score));
        links.dedup_by_key(|candidate| (&candidate.entity.name, &candidate.path[0].tail));

        let general: f32 = GENERAL.iter().map(|relation| asked.probability(&[relation])).sum();
        let is_cued = has(&asked.text, "颜色|材料|材质|纹样|图案|用途|场合");
        let mut parts = Vec::new();
        for (side, entity) in sides.iter().zip(pair).filter(|_| general < 0.5 || is_cued) {
            let is_asked = |candidate: &&FactCandidate| {
                candidate.entity == entity
                    && candidate.relation > 0.04
                    && !(is_cued && candidate.relations() == [DIFFERENCE])
                    && !candidate.path.is_empty()
                    && !candidate.conflicts()
            };
            let own: Vec<FactCandidate> = side.iter().filter(is_asked).cloned().collect();
            let alike: Vec<FactCandidate> =
                own.iter().filter(|candidate| candidate.relations() == own[0].relations()).take(2).cloned().collect();
            parts.push(self.tell(featuriser, &alike).unwrap_or_else(|| renderer.describing(entity, true)));
        }
        let is_whole = parts.is_empty();
        parts.extend(
            links
                .iter()
                .take(1 + usize::from(links.first().is_some_and(|link| !link.path[0].text)))
                .map(|link| renderer.stating(&[link])),
        );
        if is_whole {
            parts.extend(pair.map(|entity| renderer.briefly(entity)));
        }
        Some((CitedText::joined(parts, asked.language)?, pair.map(|entity| entity.name.as_str())))
    }
}
