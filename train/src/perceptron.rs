//! Trains a [`Perceptron`] to choose a right option, or none where no option is right.

use burn::backend::{Autodiff, Flex};
use burn::module::Param;
use burn::optim::{AdamWConfig, GradientsParams, Optimizer};
use burn::prelude::Tensor;
use burn::tensor::activation::{relu, softmax};
use docent_answer::perceptron::Perceptron;
use docent_cards::Dice;
use docent_models::encoder::HIDDEN as UNSEEN;
use docent_models::operators::cpu::values;
use docent_models::tensors::floats;
use docent_questions::choice::Choice;

type Training = Autodiff<Flex>;

/// So many networks learn apart, each with one linear unit and so many rectified ones, and are then averaged.
const MEMBERS: usize = 4;
const RECTIFIED: usize = 16;
const UNITS: usize = MEMBERS * (1 + RECTIFIED);
const EPOCHS: usize = 12;
const BATCH: usize = 32;
const LEARNING_RATE: f64 = 0.02;
const DECAY: f32 = 0.03;

/// `[options, MEMBERS]`: each member's log-odds. `table` is that of a [`Perceptron`], with member after member.
fn odds(table: Tensor<Training, 2>, features: Tensor<Training, 2>) -> Tensor<Training, 2> {
    let [count, width] = features.dims();
    let sums = features.matmul(table.clone().narrow(1, 0, width).transpose()).reshape([count, MEMBERS, 1 + RECTIFIED]);
    let hidden = Tensor::cat(vec![sums.clone().narrow(2, 0, 1), relu(sums.narrow(2, 1, RECTIFIED))], 2);
    (hidden * table.narrow(1, width, 1).reshape([1, MEMBERS, 1 + RECTIFIED])).sum_dim(2).reshape([count, MEMBERS])
}

/// The negative log of the probability that a right option is chosen, in a softmax over the options and "none", whose
/// log-odds are 0. With a single option, that is the binary cross-entropy.
fn loss(table: Tensor<Training, 2>, batch: &[&Choice]) -> Tensor<Training, 1> {
    let (width, device) = (table.dims()[1] - 1, table.device());
    // The last place of each choice is "none", which has no features.
    let places = 1 + batch.iter().map(|choice| choice.options.len()).max().unwrap_or(0);
    let (mut features, mut padding, mut right) = (Vec::new(), Vec::new(), Vec::new());
    for choice in batch {
        for place in 0..places {
            let (option, is_none) = (choice.options.get(place), place + 1 == places);
            features.extend(option.map_or(vec![0.0; width], |(features, _)| features.clone()));
            padding.push(if option.is_some() || is_none { 0.0 } else { UNSEEN });
            right.push(f32::from(option.map_or(is_none && !choice.has_right(), |(_, is_right)| *is_right)));
        }
    }
    let column = |values: Vec<f32>| floats::<Training, 3>(values, [batch.len(), places, 1], &device);
    let odds = odds(table, floats(features, [batch.len() * places, width], &device));
    let shares = softmax(odds.reshape([batch.len(), places, MEMBERS]) + column(padding), 1);
    let weights = floats(batch.iter().map(|choice| choice.weight).collect(), [batch.len(), 1, 1], &device);
    -(((shares * column(right)).sum_dim(1) + 1e-9).log() * weights).sum()
}

pub fn train<const WIDTH: usize>(choices: &[&Choice], seed: u64) -> Perceptron<WIDTH> {
    let mut dice = Dice::new(seed, 0);
    let is_linear = |unit: usize| unit.is_multiple_of(1 + RECTIFIED);
    let start = |at: usize| if is_linear(at / WIDTH) && at % WIDTH == WIDTH - 1 { 1.0 } else { dice.jitter(0.2) };
    let mut table =
        Param::from_tensor(floats((0..UNITS * WIDTH).map(start).collect(), [UNITS, WIDTH], &Default::default()));
    // The large epsilon keeps the weight of a rare feature small.
    let mut optimiser = AdamWConfig::new().with_beta_2(0.99).with_epsilon(0.7).with_weight_decay(DECAY).init();
    let mut order: Vec<&Choice> = choices.iter().copied().filter(|choice| !choice.options.is_empty()).collect();
    let (mut step, steps) = (0, EPOCHS * order.len().div_ceil(BATCH));
    for _ in 0..EPOCHS {
        dice.shuffle(&mut order);
        for batch in order.chunks(BATCH) {
            let gradients = GradientsParams::from_grads(loss(table.val(), batch).backward(), &table);
            table = optimiser.step(LEARNING_RATE * (1.0 - step as f64 / steps as f64), table, gradients);
            step += 1;
        }
    }

    // The members' linear units become one.
    let mut whole = vec![[0.0; WIDTH]];
    for (number, mut unit) in values(table.val().inner()).as_chunks::<WIDTH>().0.iter().copied().enumerate() {
        unit[WIDTH - 1] /= MEMBERS as f32;
        if is_linear(number) {
            whole[0].iter_mut().zip(unit).for_each(|(sum, weight)| *sum += weight * unit[WIDTH - 1]);
        } else {
            whole.push(unit);
        }
    }
    whole[0][WIDTH - 1] = 1.0;
    Perceptron(whole)
}

#[cfg(test)]
mod tests {
    use docent_answer::probability::sigmoid;

    use super::*;

    #[test]
    fn it_learns_which_feature_marks_the_right_option_and_when_there_is_none() {
        let option = |feature: usize| ((0..3).map(|own| f32::from(own == 0 || own == feature)).collect(), feature == 1);
        let choices = [
            Choice { options: vec![option(2), option(1)], weight: 1.0 },
            Choice { options: vec![option(2)], weight: 1.0 },
        ];
        let trained = train::<4>(&choices.iter().cycle().take(400).collect::<Vec<_>>(), 1);
        let network = Perceptron::<4>::from_bytes(&trained.to_bytes().unwrap()).unwrap();
        assert!(network.odds(&option(1).0) > 1.0 && network.odds(&option(2).0) < -1.0);
        assert!(Perceptron::<5>::from_bytes(&trained.to_bytes().unwrap()).is_err());
    }

    #[test]
    fn single_options_teach_it_how_often_they_are_right() {
        let choices = [true, true, true, false].map(|right| Choice { options: vec![(vec![1.0], right)], weight: 1.0 });
        let network = train::<2>(&choices.iter().cycle().take(1600).collect::<Vec<_>>(), 1);
        assert!((sigmoid(network.odds(&[1.0])) - 0.75).abs() < 0.03);
    }
}
