//! Trains the weigher. An offer is right if what it says holds the known answer, and with no such offer
//! the right choice is none.

use docent_cards::Dice;
use docent_engine::costume::parser::{best, shares};
use docent_engine::costume::{Answerer, FEATURES, Features, Offered, Weigher};
use docent_shared::model::ModelError;

use crate::score::{Question, Reply};

const HIDDEN: usize = 16;
/// So many networks learn apart, and are then added up.
const MEMBERS: u64 = 4;
const EPOCHS: usize = 12;
const BATCH: usize = 16;
const LEARNING_RATE: f32 = 0.02;
const DECAY: f32 = 0.02;
/// A question whose answer the graph lacks says less about abstaining than one that has no answer.
const LACKING: f32 = 0.3;

pub struct Choice {
    offers: Vec<(Features, bool)>,
    is_answerable: bool,
}

impl Choice {
    pub async fn of(answerer: &Answerer<'_>, question: &Question) -> Result<Self, ModelError> {
        let offered = answerer.offered(&question.question).await?;
        let holds =
            |offer: &Offered| question.is_answered_by(&Reply { answer: offer.said.to_lowercase(), ..Reply::default() });
        // A description holds many an answer in passing, and counts only if no fact does.
        let has_fact = offered.iter().any(|offer| !offer.is_roundabout && holds(offer));
        let offers =
            offered.iter().map(|offer| (offer.features, holds(offer) && !(offer.is_roundabout && has_fact))).collect();
        Ok(Self { offers, is_answerable: !question.answer.is_empty() })
    }

    fn is_offered(&self) -> bool {
        self.offers.iter().any(|(_, right)| *right)
    }

    /// Adds the gradient of the negative log of the probability that a right one is chosen.
    fn learn(&self, weigher: &Weigher, gradient: &mut Weigher) {
        let hidden: Vec<Vec<f32>> =
            self.offers.iter().map(|(features, _)| weigher.hidden(features).collect()).collect();
        let odds =
            hidden.iter().map(|values| values.iter().zip(&weigher.0).map(|(value, unit)| value * unit[FEATURES]).sum());
        let shares = shares(&odds.chain([0.0]).collect::<Vec<f32>>());
        let right: f32 = shares.iter().zip(&self.offers).filter(|(_, (_, right))| *right).map(|(share, _)| share).sum();
        let weight = if self.is_answerable && !self.is_offered() { LACKING } else { 1.0 };
        for (((features, is_right), values), share) in self.offers.iter().zip(&hidden).zip(shares) {
            let slope = weight * (share - if *is_right { share / right.max(1e-9) } else { 0.0 });
            let active = values
                .iter()
                .zip(&weigher.0)
                .zip(&mut gradient.0)
                .enumerate()
                .filter(|(unit, ((value, _), _))| slope.abs() > 1e-4 && (*unit == 0 || **value > 0.0));
            for (_, ((value, unit), sum)) in active {
                sum.iter_mut().zip(features).for_each(|(sum, feature)| *sum += slope * unit[FEATURES] * feature);
                sum[FEATURES] += slope * value;
            }
        }
    }
}

/// By AdamW.
fn member(choices: &[&Choice], dice: &mut Dice) -> Weigher {
    let zero = Weigher(vec![[0.0; FEATURES + 1]; HIDDEN + 1]);
    let mut weigher = Weigher(zero.0.iter().map(|_| std::array::from_fn(|_| dice.jitter(0.2))).collect());
    weigher.0[0][FEATURES] = 1.0;
    let (mut order, mut means, mut squares) = (choices.to_vec(), zero.clone(), zero.clone());
    let (mut step, steps) = (0, EPOCHS * choices.len().div_ceil(BATCH));
    for _ in 0..EPOCHS {
        dice.shuffle(&mut order);
        for batch in order.chunks(BATCH) {
            let mut gradient = zero.clone();
            batch.iter().for_each(|choice| choice.learn(&weigher, &mut gradient));
            step += 1;
            let (rate, settled) = (LEARNING_RATE * (1.0 - step as f32 / steps as f32), 1.0 - 0.99f32.powi(step));
            let moments = means.0.as_flattened_mut().iter_mut().zip(squares.0.as_flattened_mut());
            for ((weight, slope), (mean, square)) in
                weigher.0.as_flattened_mut().iter_mut().zip(gradient.0.as_flattened()).zip(moments)
            {
                (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.99 * *square + 0.01 * slope * slope);
                *weight -= rate * (*mean / ((*square / settled).sqrt() + 0.5) + DECAY * *weight);
            }
        }
    }
    weigher
}

pub fn train(choices: &[&Choice], seed: u64) -> Weigher {
    let mut whole = Weigher(vec![[0.0; FEATURES + 1]]);
    for Weigher(mut units) in (0..MEMBERS).map(|number| member(choices, &mut Dice::new(seed, number))) {
        units.iter_mut().for_each(|unit| unit[FEATURES] /= MEMBERS as f32);
        whole.0[0].iter_mut().zip(units[0]).for_each(|(sum, weight)| *sum += weight * units[0][FEATURES]);
        whole.0.extend(&units[1..]);
    }
    whole.0[0][FEATURES] = 1.0;
    whole
}

/// Of the answerable questions, the share that have a right offer, and the share whose best offer is right.
pub fn score(weigher: &Weigher, choices: &[&Choice]) -> [f32; 2] {
    let answerable: Vec<&&Choice> = choices.iter().filter(|choice| choice.is_answerable).collect();
    let is_right = |choice: &Choice| {
        let odds: Vec<f32> = choice.offers.iter().map(|(features, _)| weigher.odds(features)).collect();
        best(&odds, 1).iter().any(|&place| choice.offers[place].1)
    };
    [&Choice::is_offered as &dyn Fn(&Choice) -> bool, &is_right]
        .map(|holds| answerable.iter().filter(|choice| holds(choice)).count() as f32 / answerable.len().max(1) as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_learns_which_feature_marks_the_right_offer_and_when_there_is_none() {
        let offer = |feature: usize| (std::array::from_fn(|own| f32::from(own == 0 || own == feature)), feature == 1);
        let choices = [
            Choice { offers: vec![offer(2), offer(1)], is_answerable: true },
            Choice { offers: vec![offer(2)], is_answerable: false },
        ];
        let weigher =
            Weigher::from_bytes(&train(&choices.iter().cycle().take(200).collect::<Vec<_>>(), 1).to_bytes().unwrap())
                .unwrap();
        assert!(weigher.odds(&offer(1).0) > 1.0 && weigher.odds(&offer(2).0) < -1.0);
    }
}
