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
