//! The weigher's examples. A candidate is right if what it says holds the known answer, and with no such candidate
//! the right choice is none.

use docent_answer::costume::parser::best;
use docent_answer::costume::{Answerer, TrainingCandidate, Weigher};
use docent_shared::model::ModelError;

use crate::choice::Choice;
use crate::score::{Mark, Question, Reply};

/// A question whose answer the graph lacks says less about abstaining than one that has no answer.
const LACKING: f32 = 0.3;

pub struct Example {
    pub choice: Choice,
    is_answerable: bool,
}

impl Example {
    pub async fn of(answerer: &Answerer<'_>, question: &Question) -> Result<Self, ModelError> {
        let offered = answerer.offered(&question.question).await?;
        let holds = |candidate: &TrainingCandidate| {
            question.mark(&Reply::saying(&candidate.said.to_lowercase())) == Mark::Right
        };
        // A description holds many an answer in passing, and counts only if no fact does.
        let has_fact = offered.iter().any(|candidate| !candidate.is_roundabout && holds(candidate));
        let option = |candidate: &TrainingCandidate| {
            (candidate.features.to_vec(), holds(candidate) && !(candidate.is_roundabout && has_fact))
        };
        let is_answerable = !question.answer.is_empty();
        let weight = if is_answerable && !offered.iter().any(holds) { LACKING } else { 1.0 };
        Ok(Self { choice: Choice { options: offered.iter().map(option).collect(), weight }, is_answerable })
    }
}

/// Of the answerable questions, the share that have a right candidate, and the share whose best candidate is right.
pub fn score(weigher: &Weigher, examples: &[&Example]) -> [f32; 2] {
    let answerable = examples.iter().filter(|example| example.is_answerable);
    let answerable: Vec<&Choice> = answerable.map(|example| &example.choice).collect();
    let is_right = |choice: &Choice| {
        let odds: Vec<f32> = choice.options.iter().map(|(features, _)| weigher.odds(features)).collect();
        best(&odds, 1).iter().any(|&place| choice.options[place].1)
    };
    [&Choice::has_right as &dyn Fn(&Choice) -> bool, &is_right]
        .map(|holds| answerable.iter().filter(|choice| holds(choice)).count() as f32 / answerable.len().max(1) as f32)
}
