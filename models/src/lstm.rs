//! A BiLSTM over sequences of different lengths, with no padding.
//!
//! Burn's own takes one padded length, and its backward direction would read the padding first. Here
//! the sequences are sorted by length, so each step works on a shrinking prefix of them, and both
//! directions share each operation.

use burn::module::{Initializer, Module, Param};
use burn::prelude::{Backend, Int, Tensor};
use burn::tensor::activation::sigmoid;

use crate::tensors::indices;

/// From the gates that the inputs give, `[2, slots, 4 * hidden]`, the weights of the state, `[2, hidden, 4 * hidden]`,
/// and the number of slots in each step, to the states, `[2, slots, hidden]`.
pub type Recur<B> = fn(Tensor<B, 3>, Tensor<B, 3>, &[usize]) -> Tensor<B, 3>;

/// The order in which tokens are visited.
pub struct Schedule<B: Backend> {
    /// How many sequences are still running at each step.
    running: Vec<usize>,
    /// The token for each slot: all steps forwards, then all steps backwards.
    tokens: Tensor<B, 1, Int>,
    /// Each token's forward slot and backward slot.
    slots: Tensor<B, 1, Int>,
    pub recur: Recur<B>,
}

impl<B: Backend> Schedule<B> {
    /// For sequences that stand one after another. At least one must have a token.
    pub fn new(lengths: &[usize], device: &B::Device) -> Self {
        let mut total = 0;
        let mut spans: Vec<(usize, usize)> = Vec::new();
        for &length in lengths {
            spans.push((total, length));
            total += length;
        }
        spans.sort_by_key(|&(_, length)| std::cmp::Reverse(length));
        let running: Vec<usize> =
            (0..spans[0].1).map(|step| spans.partition_point(|&(_, length)| length > step)).collect();

        let (mut tokens, mut slots) = (Vec::new(), vec![0; 2 * total]);
        for direction in 0..2 {
            for (step, &count) in running.iter().enumerate() {
                for &(start, length) in &spans[..count] {
                    let token = start + if direction == 0 { step } else { length - 1 - step };
                    slots[2 * token + direction] = tokens.len();
                    tokens.push(token);
                }
            }
        }
        Self { running, tokens: indices(&tokens, device), slots: indices(&slots, device), recur }
    }
}

#[derive(Module, Debug)]
pub struct BiLstm<B: Backend> {
    /// For each direction, from the input, a constant one and the state, to the input, forget and
    /// output gates and the candidate.
    weight: Param<Tensor<B, 3>>,
}

impl<B: Backend> BiLstm<B> {
    pub fn new(input: usize, hidden: usize, device: &B::Device) -> Self {
        let reach = 1.0 / (hidden as f64).sqrt();
        Self {
            weight: Initializer::Uniform { min: -reach, max: reach }.init([2, input + 1 + hidden, 4 * hidden], device),
        }
    }

    /// From `[tokens, input]` to `[tokens, 2 * hidden]`.
    pub fn forward(&self, x: Tensor<B, 2>, schedule: &Schedule<B>) -> Tensor<B, 2> {
        let (weight, device, [tokens, input]) = (self.weight.val(), x.device(), x.dims());
        let hidden = weight.dims()[2] / 4;
        let x = Tensor::cat(vec![x, Tensor::ones([tokens, 1], &device)], 1);
        let x = x.select(0, schedule.tokens.clone()).reshape([2, tokens, input + 1]);
        let gates = x.matmul(weight.clone().narrow(1, 0, input + 1));
        (schedule.recur)(gates, weight.narrow(1, input + 1, hidden), &schedule.running)
            .reshape([2 * tokens, hidden])
            .select(0, schedule.slots.clone())
            .reshape([tokens, 2 * hidden])
    }
}

/// A [`Recur`] of Burn's operations.
pub fn recur<B: Backend>(gates: Tensor<B, 3>, weights: Tensor<B, 3>, running: &[usize]) -> Tensor<B, 3> {
    let (hidden, mut steps, mut states) = (weights.dims()[1], Vec::new(), Vec::new());
    split(gates, running, &mut steps);
    let mut state = Tensor::zeros([2, running[0], hidden], &weights.device());
    let mut cell = state.clone();
    for (gates, &count) in steps.into_iter().zip(running) {
        if count < state.dims()[1] {
            (state, cell) = (state.narrow(1, 0, count), cell.narrow(1, 0, count));
        }
        // tanh(x) is 2σ(2x) − 1, so one sigmoid serves all four gates, and it is the cheaper one.
        let gates = sigmoid(gates + state.matmul(weights.clone()));
        let [admit, keep, emit, candidate] = [0, 1, 2, 3].map(|gate| gates.clone().narrow(2, gate * hidden, hidden));
        cell = cell * keep + (candidate * 2.0 - 1.0) * admit;
        state = (sigmoid(cell.clone() * 2.0) * 2.0 - 1.0) * emit;
        states.push(state.clone());
    }
    Tensor::cat(states, 1)
}

/// Cuts by halves. The gradient of a slice is as large as what it was cut from, so cutting every
/// step from the whole would cost the square of the length.
fn split<B: Backend>(x: Tensor<B, 3>, sizes: &[usize], pieces: &mut Vec<Tensor<B, 3>>) {
    if sizes.len() == 1 {
        return pieces.push(x);
    }
    let total = x.dims()[1];
    let mut before = 0;
    let within_half = sizes.iter().take_while(|&&size| {
        before += size;
        before * 2 <= total
    });
    let (head, tail) = sizes.split_at(within_half.count().max(1));
    let cut = head.iter().sum();
    split(x.clone().narrow(1, 0, cut), head, pieces);
    split(x.narrow(1, cut, total - cut), tail, pieces);
}

#[cfg(all(test, feature = "cpu"))]
mod tests {
    use burn::backend::Flex;

    use super::*;
    use crate::tensors::floats;

    /// The textbook recurrence for one input and one hidden unit.
    fn plain(weight: &[f32], inputs: impl Iterator<Item = f32>) -> Vec<f32> {
        let (mut state, mut cell) = (0.0f32, 0.0f32);
        let step = |x: f32| {
            let sum = |gate: usize| x * weight[gate] + weight[4 + gate] + state * weight[8 + gate];
            let [admit, keep, emit] = [0, 1, 2].map(|gate| 1.0 / (1.0 + (-sum(gate)).exp()));
            cell = keep * cell + admit * (sum(3) / 2.0).tanh();
            state = emit * cell.tanh();
            state
        };
        inputs.map(step).collect()
    }

    #[test]
    fn packed_sequences_give_what_each_would_alone() {
        let device = Default::default();
        let weight: Vec<f32> = (0..24).map(|index| (index as f32 * 1.7).sin()).collect();
        let lstm = BiLstm::<Flex> { weight: Param::from_tensor(floats(weight.clone(), [2, 3, 4], &device)) };
        let sequences = [vec![0.5, -1.0], vec![2.0, 0.1, -0.7, 1.2], vec![-0.3]];
        let output = lstm.forward(floats(sequences.concat(), [7, 1], &device), &Schedule::new(&[2, 4, 1], &device));

        let expected = sequences.iter().flat_map(|sequence| {
            let backwards = plain(&weight[12..], sequence.iter().rev().copied());
            plain(&weight, sequence.iter().copied())
                .into_iter()
                .zip(backwards.into_iter().rev())
                .flat_map(<[f32; 2]>::from)
        });
        for (got, expected) in output.into_data().iter::<f32>().zip(expected) {
            assert!((got - expected).abs() < 1e-5, "{got} {expected}");
        }
    }
}
