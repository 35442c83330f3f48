//! Trains the weigher. An offer is right if what it says holds the known answer, and with no such offer
//! the right choice is none.

use docent_engine::costume::parser::best;
use docent_engine::costume::{Answerer, Offered, Weigher};
use docent_shared::model::ModelError;

use crate::perceptron::{self, Choice};
use crate::score::{Mark, Question, Reply};

/// A question whose answer the graph lacks says less about abstaining than one that has no answer.
const LACKING: f32 = 0.3;

pub struct Example {
    choice: Choice,
    is_answerable: bool,
}

impl Example {
    pub async fn of(answerer: &Answerer<'_>, question: &Question) -> Result<Self, ModelError> {
        let offered = answerer.offered(&question.question).await?;
        let holds = |offer: &Offered| question.mark(&Reply::saying(&offer.said.to_lowercase())) == Mark::Right;
        // A description holds many an answer in passing, and counts only if no fact does.
        let has_fact = offered.iter().any(|offer| !offer.is_roundabout && holds(offer));
        let option = |offer: &Offered| (offer.features.to_vec(), holds(offer) && !(offer.is_roundabout && has_fact));
        let is_answerable = !question.answer.is_empty();
        let weight = if is_answerable && !offered.iter().any(holds) { LACKING } else { 1.0 };
        Ok(Self { choice: Choice { options: offered.iter().map(option).collect(), weight }, is_answerable })
    }
}

pub fn train(examples: &[&Example], seed: u64) -> Weigher {
    perceptron::train(&examples.iter().map(|example| &example.choice).collect::<Vec<_>>(), seed)
}

/// Of the answerable questions, the share that have a right offer, and the share whose best offer is right.
pub fn score(weigher: &Weigher, examples: &[&Example]) -> [f32; 2] {
    let answerable = examples.iter().filter(|example| example.is_answerable);
    let answerable: Vec<&Choice> = answerable.map(|example| &example.choice).collect();
    let is_offered = |choice: &Choice| choice.options.iter().any(|(_, right)| *right);
    let is_right = |choice: &Choice| {
        let odds: Vec<f32> = choice.options.iter().map(|(features, _)| weigher.odds(features)).collect();
        best(&odds, 1).iter().any(|&place| choice.options[place].1)
    };
    [&is_offered as &dyn Fn(&Choice) -> bool, &is_right]
        .map(|holds| answerable.iter().filter(|choice| holds(choice)).count() as f32 / answerable.len().max(1) as f32)
}
