//! One direction of an LSTM over sequences sorted by length, and its gradients.
//!
//! Values are kept by slot: every sequence's first step, then the second step of those that have one, and so on.
//! A slot's gates are input, forget, output and candidate. tanh(x) is 2σ(2x) − 1, so one sigmoid serves all four.

use crate::activation::{Activation, sigmoid};
use crate::product::{Panels, Start};
use crate::simd::vectorised;

/// A forward pass, with what its backward pass needs.
#[derive(Debug)]
pub struct Pass {
    hidden: usize,
    /// For each step, its first slot, its number of slots, and the first slot of the step before.
    steps: Vec<(usize, usize, Option<usize>)>,
    gates: Vec<f32>,
    cells: Vec<f32>,
    pub states: Vec<f32>,
}

#[inline(always)]
fn tanh(x: f32) -> f32 {
    2.0 * sigmoid(2.0 * x) - 1.0
}

impl Pass {
    /// `gates` are what the inputs give, and `weights` lead from a state to the gates. `running` counts each step's slots.
    pub fn forward(mut gates: Vec<f32>, weights: &[f32], hidden: usize, running: &[usize]) -> Self {
        let (mut steps, mut first) = (Vec::<(usize, usize, Option<usize>)>::new(), 0);
        for &count in running {
            steps.push((first, count, steps.last().map(|before| before.0)));
            first += count;
        }
        let weights = Panels::new(weights, [hidden, 4 * hidden], [4 * hidden, 1]);
        let (mut cells, mut states) = (vec![0.0; first * hidden], vec![0.0; first * hidden]);
        for &(first, count, before) in &steps {
            let gates = &mut gates[4 * first * hidden..][..4 * count * hidden];
            if let Some(before) = before {
                let earlier = before * hidden..(before + count) * hidden;
                weights.multiply(&states[earlier.clone()], gates, Start::Held, Activation::Sigmoid);
                cells.copy_within(earlier, first * hidden);
            } else {
                Activation::Sigmoid.apply(gates);
            }
            let slots = cells[first * hidden..].chunks_mut(hidden).zip(states[first * hidden..].chunks_mut(hidden));
            vectorised(
                #[inline(always)]
                || {
                    for (gates, (cells, states)) in gates.chunks(4 * hidden).zip(slots) {
                        let [admit, keep, emit, candidate] = [0, 1, 2, 3].map(|gate| &gates[gate * hidden..][..hidden]);
                        let (cells, states) = (&mut cells[..hidden], &mut states[..hidden]);
                        for unit in 0..hidden {
                            cells[unit] = cells[unit] * keep[unit] + (2.0 * candidate[unit] - 1.0) * admit[unit];
                            states[unit] = tanh(cells[unit]) * emit[unit];
                        }
                    }
                },
            );
        }
        Self { hidden, steps, gates, cells, states }
    }

    /// For each slot, the state that it started from.
    pub fn earlier_states(&self) -> Vec<f32> {
        let mut earlier = Vec::with_capacity(self.states.len());
        for &(first, count, before) in &self.steps {
            match before {
                Some(before) => earlier.extend(&self.states[before * self.hidden..][..count * self.hidden]),
                None => earlier.resize((first + count) * self.hidden, 0.0),
            }
        }
        earlier
    }

    /// From the gradient of the states, that of the gates before their sigmoid.
    pub fn backward(&self, mut by_state: Vec<f32>, weights: &[f32]) -> Vec<f32> {
        let hidden = self.hidden;
        let weights = Panels::new(weights, [4 * hidden, hidden], [1, 4 * hidden]);
        let (mut by_gate, nothing) = (vec![0.0; self.gates.len()], vec![0.0; hidden]);
        let mut by_cell = vec![0.0; self.steps.first().map_or(0, |step| step.1) * hidden];
        for &(first, count, before) in self.steps.iter().rev() {
            let by_gate = &mut by_gate[4 * first * hidden..][..4 * count * hidden];
            for (sequence, (by_gate, by_cell)) in
                by_gate.chunks_mut(4 * hidden).zip(by_cell.chunks_mut(hidden)).enumerate()
            {
                let at = (first + sequence) * hidden;
                let earlier = before.map_or(&nothing[..], |before| &self.cells[(before + sequence) * hidden..]);
                vectorised(
                    #[inline(always)]
                    || slot(&self.gates[4 * at..], [earlier, &self.cells[at..], &by_state[at..]], by_cell, by_gate),
                );
            }
            if let Some(before) = before {
                let earlier = &mut by_state[before * hidden..][..count * hidden];
                weights.multiply(by_gate, earlier, Start::Held, Activation::None);
            }
        }
        by_gate
    }
}

/// One slot's gradients. `by_cell` comes from the step after, and leaves for the step before.
#[inline(always)]
fn slot(gates: &[f32], values: [&[f32]; 3], by_cell: &mut [f32], by_gate: &mut [f32]) {
    let hidden = by_cell.len();
    let [admit, keep, emit, candidate] = [0, 1, 2, 3].map(|gate| &gates[gate * hidden..][..hidden]);
    let [earlier, cells, by_state] = values.map(|values| &values[..hidden]);
    let (by_admit, rest) = by_gate.split_at_mut(hidden);
    let (by_keep, rest) = rest.split_at_mut(hidden);
    let (by_emit, by_candidate) = rest.split_at_mut(hidden);
    let by_candidate = &mut by_candidate[..hidden];
    for unit in 0..hidden {
        let squashed = tanh(cells[unit]);
        let own = by_cell[unit] + by_state[unit] * emit[unit] * (1.0 - squashed * squashed);
        by_admit[unit] = own * (2.0 * candidate[unit] - 1.0);
        by_keep[unit] = own * earlier[unit];
        by_emit[unit] = by_state[unit] * squashed;
        by_candidate[unit] = 2.0 * own * admit[unit];
        by_cell[unit] = own * keep[unit];
    }
    by_gate.iter_mut().zip(gates).for_each(|(gradient, gate)| *gradient *= gate * (1.0 - gate));
}
