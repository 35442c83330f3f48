//! The one decision: which candidate is the answer, if any.
//!
//! The scorer gives each candidate the chance that it is right. The likeliest is the answer if that chance reaches
//! the policy's threshold.

use docent_shared::answer::Answer;

use super::candidates::{Candidate, Parsed, Proposals, Route};
use super::features::Features;
use crate::perceptron::Perceptron;
use crate::probability::sigmoid;

/// After a candidate this sure, no further route is tried.
const ENOUGH: f32 = 0.85;
/// A hall's text is on the question's subject if its record matches this well.
const BORNE_OUT: f32 = 0.6;
/// A candidate that is less sure than this is no more than chance.
pub(super) const PLAUSIBLE: f32 = 0.1;

#[derive(Clone, Default)]
pub struct Scorer(pub Perceptron<{ Features::NAMES.len() + 1 }>);

impl Scorer {
    /// The chance that the candidate is right.
    pub fn confidence(&self, candidate: &Candidate) -> f32 {
        sigmoid(self.0.odds(&candidate.features.values()))
    }

    pub fn is_enough(&self, candidate: &Candidate, threshold: f32) -> bool {
        self.confidence(candidate) >= ENOUGH.max(threshold)
    }

    /// The first that is enough, or else the likeliest. A hall's own text that reaches the threshold comes before the
    /// built-in graph, unless the question is on a dynasty's dress.
    pub fn best<'a>(&self, candidates: &'a [Candidate], threshold: f32) -> Option<&'a Candidate> {
        let is_own_text = |candidate: &Candidate| {
            candidate.features.is_small_catalogue * candidate.features.is_prose > 0.0
                && self.confidence(candidate) >= threshold
        };
        let has_own_text = candidates.iter().any(|candidate| {
            is_own_text(candidate)
                && candidate.features.is_dated == 0.0
                && candidate.features.record_similarity >= BORNE_OUT
        });
        let mut open = candidates.iter().filter(|candidate| !has_own_text || candidate.route != Route::Graph);
        let likeliest = open.clone().rev().max_by(|a, b| self.confidence(a).total_cmp(&self.confidence(b)));
        open.find(|candidate| self.is_enough(candidate, threshold)).or(likeliest)
    }

    pub(super) fn decide(&self, parsed: &Parsed, proposals: &Proposals, threshold: f32) -> Answer {
        let best = self.best(&proposals.candidates, threshold);
        let confidence = best.map_or(0.0, |best| self.confidence(best));
        if let Some(best) = best.filter(|_| confidence >= threshold) {
            return Answer {
                answer: best.said.text.clone(),
                marked: best.marked.clone(),
                confidence,
                citations: best.said.citations.clone(),
                trace: best.trace.clone(),
                picture: best.picture.clone(),
                ..Answer::default()
            };
        }
        let language = parsed.query.language;
        let text = match proposals.question_back.as_ref().map(|(question, _)| question).or(proposals.unmet.as_ref()) {
            Some(text) => text.clone(),
            None if !parsed.question.rejected.is_empty() => language.nothing_else(),
            None if confidence >= PLAUSIBLE => language.unsure(),
            None => language.unknown(),
        };
        Answer { confidence, trace: proposals.trace.clone(), ..super::abstain(text) }
    }
}
