//! Trains a [`Perceptron`] to choose a right option, or none where no option is right.

use docent_cards::Dice;
use docent_engine::costume::parser::shares;
use docent_engine::perceptron::Perceptron;

const HIDDEN: usize = 16;
/// So many networks learn apart, and are then averaged.
const MEMBERS: u64 = 4;
const EPOCHS: usize = 12;
const BATCH: usize = 16;
const LEARNING_RATE: f32 = 0.02;
const DECAY: f32 = 0.02;

/// The loss is that of a softmax over the options and "none", whose log-odds are 0. With a single option, that is
/// the binary cross-entropy.
pub struct Choice {
    /// The features of each, and whether it is right.
    pub options: Vec<(Vec<f32>, bool)>,
    pub weight: f32,
}

impl Choice {
    /// Adds the gradient of the negative log of the probability that a right one is chosen.
    fn learn<const WIDTH: usize>(&self, network: &Perceptron<WIDTH>, gradient: &mut Perceptron<WIDTH>) {
        let hidden: Vec<Vec<f32>> =
            self.options.iter().map(|(features, _)| network.hidden(features).collect()).collect();
        let odds = hidden
            .iter()
            .map(|values| values.iter().zip(&network.0).map(|(value, unit)| value * unit[WIDTH - 1]).sum());
        let shares = shares(&odds.chain([0.0]).collect::<Vec<f32>>());
        let right: f32 =
            shares.iter().zip(&self.options).filter(|(_, (_, right))| *right).map(|(share, _)| share).sum();
        for (((features, is_right), values), share) in self.options.iter().zip(&hidden).zip(shares) {
            let slope = self.weight * (share - if *is_right { share / right.max(1e-9) } else { 0.0 });
            let active = values
                .iter()
                .zip(&network.0)
                .zip(&mut gradient.0)
                .enumerate()
                .filter(|(unit, ((value, _), _))| slope.abs() > 1e-4 && (*unit == 0 || **value > 0.0));
            for (_, ((value, unit), sum)) in active {
                sum.iter_mut().zip(features).for_each(|(sum, feature)| *sum += slope * unit[WIDTH - 1] * feature);
                sum[WIDTH - 1] += slope * value;
            }
        }
    }
}

/// By AdamW.
fn member<const WIDTH: usize>(choices: &[&Choice], dice: &mut Dice) -> Perceptron<WIDTH> {
    let zero = Perceptron(vec![[0.0; WIDTH]; HIDDEN + 1]);
    let mut network: Perceptron<WIDTH> =
        Perceptron(zero.0.iter().map(|_| std::array::from_fn(|_| dice.jitter(0.2))).collect());
    network.0[0][WIDTH - 1] = 1.0;
    let (mut order, mut means, mut squares) = (choices.to_vec(), zero.clone(), zero.clone());
    let (mut step, steps) = (0, EPOCHS * choices.len().div_ceil(BATCH));
    for _ in 0..EPOCHS {
        dice.shuffle(&mut order);
        for batch in order.chunks(BATCH) {
            let mut gradient = zero.clone();
            batch.iter().for_each(|choice| choice.learn(&network, &mut gradient));
            step += 1;
            let (rate, settled) = (LEARNING_RATE * (1.0 - step as f32 / steps as f32), 1.0 - 0.99f32.powi(step));
            let moments = means.0.as_flattened_mut().iter_mut().zip(squares.0.as_flattened_mut());
            for ((weight, slope), (mean, square)) in
                network.0.as_flattened_mut().iter_mut().zip(gradient.0.as_flattened()).zip(moments)
            {
                (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.99 * *square + 0.01 * slope * slope);
                *weight -= rate * (*mean / ((*square / settled).sqrt() + 0.5) + DECAY * *weight);
            }
        }
    }
    network
}

pub fn train<const WIDTH: usize>(choices: &[&Choice], seed: u64) -> Perceptron<WIDTH> {
    let mut whole = Perceptron(vec![[0.0; WIDTH]]);
    for Perceptron(mut units) in (0..MEMBERS).map(|number| member::<WIDTH>(choices, &mut Dice::new(seed, number))) {
        units.iter_mut().for_each(|unit| unit[WIDTH - 1] /= MEMBERS as f32);
        whole.0[0].iter_mut().zip(units[0]).for_each(|(sum, weight)| *sum += weight * units[0][WIDTH - 1]);
        whole.0.extend(&units[1..]);
    }
    whole.0[0][WIDTH - 1] = 1.0;
    whole
}

#[cfg(test)]
mod tests {
    use docent_engine::perceptron::sigmoid;

    use super::*;

    #[test]
    fn it_learns_which_feature_marks_the_right_option_and_when_there_is_none() {
        let option = |feature: usize| ((0..3).map(|own| f32::from(own == 0 || own == feature)).collect(), feature == 1);
        let choices = [
            Choice { options: vec![option(2), option(1)], weight: 1.0 },
            Choice { options: vec![option(2)], weight: 1.0 },
        ];
        let trained = train::<4>(&choices.iter().cycle().take(200).collect::<Vec<_>>(), 1);
        let network = Perceptron::<4>::from_bytes(&trained.to_bytes().unwrap()).unwrap();
        assert!(network.odds(&option(1).0) > 1.0 && network.odds(&option(2).0) < -1.0);
        assert!(Perceptron::<5>::from_bytes(&trained.to_bytes().unwrap()).is_err());
    }

    #[test]
    fn single_options_teach_it_how_often_they_are_right() {
        let choices = [true, true, true, false].map(|right| Choice { options: vec![(vec![1.0], right)], weight: 1.0 });
        let network = train::<2>(&choices.iter().cycle().take(800).collect::<Vec<_>>(), 1);
        assert!((sigmoid(network.odds(&[1.0])) - 0.75).abs() < 0.03);
    }
}
