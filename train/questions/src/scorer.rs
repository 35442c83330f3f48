//! The examples and the measures of the scorer, which gives a candidate answer the chance that it is right.

use std::fmt;

use docent_answer::ask::{Candidate, Guide, Scorer};
use docent_answer::library::AskError;
use docent_shared::policy::Policy;

use crate::choice::Choice;
use crate::score::{Curve, Mark, Question, Reply};

/// A question, and what the routes proposed for it.
pub struct Example {
    /// The questions that it is reported with.
    pub set: String,
    pub question: Question,
    pub candidates: Vec<Candidate>,
}

impl Example {
    pub async fn of(guide: &Guide<'_>, set: &str, question: &Question) -> Result<Self, AskError> {
        let candidates = guide.candidates(&question.asked()).await?;
        Ok(Self { set: set.into(), question: question.clone(), candidates })
    }

    pub fn is_right(&self, candidate: &Candidate) -> bool {
        self.question.mark(&Reply::saying(&candidate.said.text)) == Mark::Right
    }

    fn reply(&self, scorer: &Scorer) -> Reply {
        match scorer.best(&self.candidates, Policy::default().least_confidence) {
            Some(best) => Reply { confidence: scorer.confidence(best), ..Reply::saying(&best.said.text) },
            None => Reply { abstained: true, ..Reply::default() },
        }
    }
}

/// Each candidate is a choice of its own, since several may be right.
pub fn choices(examples: &[&Example]) -> Vec<Choice> {
    let mut choices = Vec::new();
    for example in examples {
        for candidate in &example.candidates {
            choices.push(Choice {
                options: vec![(candidate.features.values(), example.is_right(candidate))],
                weight: 1.0,
            });
        }
    }
    choices
}

pub fn curve<'a>(scorer: &Scorer, examples: impl Iterator<Item = &'a Example>) -> Curve {
    let mut curve = Curve::default();
    examples.for_each(|example| curve.add(&example.question, &example.reply(scorer)));
    curve
}

/// For each tenth of the scale of confidence: how many best candidates fall in it, and how many of those are right.
#[derive(Default)]
pub struct Reliability([(usize, usize); 10]);

impl Reliability {
    pub fn of(scorer: &Scorer, examples: &[&Example]) -> Self {
        let mut tenths = Self::default();
        for example in examples {
            let reply = example.reply(scorer);
            if !reply.abstained {
                let (given, right) = &mut tenths.0[((10.0 * reply.confidence) as usize).min(9)];
                *given += 1;
                *right += usize::from(example.question.mark(&reply) == Mark::Right);
            }
        }
        tenths
    }
}

impl fmt::Display for Reliability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "confidence from  answers  right")?;
        for (tenth, &(given, right)) in self.0.iter().enumerate() {
            write!(f, "\n{:>15.1}{given:>9}{:>7.3}", tenth as f32 / 10.0, right as f32 / given.max(1) as f32)?;
        }
        Ok(())
    }
}
