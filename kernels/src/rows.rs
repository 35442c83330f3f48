//! Sums, maxima and repeats along the rows of a matrix.

use crate::activation::{exp, larger};
use crate::simd::vectorised;

const LANES: usize = 16;

/// In several partial results, which is what lets a compiler vectorise it.
#[inline(always)]
fn fold(row: &[f32], start: f32, each: impl Fn(f32) -> f32, join: impl Fn(f32, f32) -> f32) -> f32 {
    let ((blocks, rest), mut partial) = (row.as_chunks::<LANES>(), [start; LANES]);
    for block in blocks {
        for (partial, &value) in partial.iter_mut().zip(block) {
            *partial = join(*partial, each(value));
        }
    }
    rest.iter().map(|&value| each(value)).chain(partial).fold(start, &join)
}

#[inline(always)]
fn sum(row: &[f32], each: impl Fn(f32) -> f32) -> f32 {
    fold(row, 0.0, each, |a, b| a + b)
}

/// The largest absolute value.
#[inline(always)]
pub(crate) fn largest_size(row: &[f32]) -> f32 {
    fold(row, 0.0, f32::abs, larger)
}

pub fn mean(row: &[f32]) -> f32 {
    vectorised(
        #[inline(always)]
        || sum(row, |value| value) / row.len() as f32,
    )
}

/// The place of the highest logit, and its probability after a softmax.
pub fn likeliest(logits: &[f32]) -> (usize, f32) {
    vectorised(
        #[inline(always)]
        || {
            let highest = fold(logits, f32::MIN, |value| value, larger);
            (
                logits.iter().position(|&logit| logit == highest).unwrap_or(0),
                1.0 / sum(logits, |logit| exp(logit - highest)),
            )
        },
    )
}

pub fn softmax(values: &mut [f32], length: usize) {
    vectorised(
        #[inline(always)]
        || {
            for row in values.chunks_mut(length) {
                let highest = fold(row, f32::MIN, |value| value, larger);
                row.iter_mut().for_each(|value| *value = exp(*value - highest));
                let share = 1.0 / sum(row, |value| value);
                row.iter_mut().for_each(|value| *value *= share);
            }
        },
    )
}

/// Turns the gradients of a softmax's `outputs` into those of its inputs.
pub fn softmax_backward(outputs: &[f32], gradients: &mut [f32], length: usize) {
    vectorised(
        #[inline(always)]
        || {
            for (outputs, row) in outputs.chunks(length).zip(gradients.chunks_mut(length)) {
                row.iter_mut().zip(outputs).for_each(|(gradient, output)| *gradient *= output);
                let total = sum(row, |value| value);
                row.iter_mut().zip(outputs).for_each(|(gradient, output)| *gradient -= total * output);
            }
        },
    )
}

/// The sum of all rows.
pub fn column_sums(values: &[f32], length: usize) -> Vec<f32> {
    let mut sums = vec![0.0; length];
    vectorised(
        #[inline(always)]
        || {
            for row in values.chunks(length) {
                sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
            }
        },
    );
    sums
}

/// Gives each row a mean of 0 and a variance of 1, with `epsilon` added to its variance first. Returns the factor
/// that each row was scaled by.
pub fn standardise(values: &mut [f32], length: usize, epsilon: f32) -> Vec<f32> {
    let mut factors = vec![0.0; values.len() / length];
    vectorised(
        #[inline(always)]
        || {
            for (row, factor) in values.chunks_mut(length).zip(&mut factors) {
                let mean = sum(row, |value| value) / length as f32;
                *factor = 1.0 / (sum(row, |value| (value - mean) * (value - mean)) / length as f32 + epsilon).sqrt();
                row.iter_mut().for_each(|value| *value = (*value - mean) * *factor);
            }
        },
    );
    factors
}

/// Scales and shifts each column.
pub fn scale_and_shift(values: &mut [f32], scales: &[f32], shifts: &[f32]) {
    vectorised(
        #[inline(always)]
        || {
            for row in values.chunks_mut(scales.len()) {
                row.iter_mut()
                    .zip(scales)
                    .zip(shifts)
                    .for_each(|((value, scale), shift)| *value = *value * scale + shift);
            }
        },
    )
}

/// Turns the gradients of [`standardise`]'s `outputs` into those of its inputs.
pub fn standardise_backward(outputs: &[f32], factors: &[f32], gradients: &mut [f32], length: usize) {
    let mut products = vec![0.0; length];
    vectorised(
        #[inline(always)]
        || {
            for ((outputs, row), factor) in outputs.chunks(length).zip(gradients.chunks_mut(length)).zip(factors) {
                for ((product, gradient), output) in products.iter_mut().zip(&*row).zip(outputs) {
                    *product = gradient * output;
                }
                let mean = sum(row, |value| value) / length as f32;
                let along = sum(&products, |value| value) / length as f32;
                for (gradient, output) in row.iter_mut().zip(outputs) {
                    *gradient = factor * (*gradient - mean - along * output);
                }
            }
        },
    )
}

/// Repeats each value of rows that are `width` long into a square of `factor` a side.
pub fn upsample(values: &[f32], width: usize, factor: usize) -> Vec<f32> {
    let mut output = Vec::with_capacity(values.len() * factor * factor);
    for row in values.chunks(width) {
        let start = output.len();
        row.iter().for_each(|&value| output.extend(std::iter::repeat_n(value, factor)));
        (1..factor).for_each(|_| output.extend_from_within(start..start + width * factor));
    }
    output
}
