//! Multi-head attention, one head of one row at a time, so that its scores never leave the cache.

use crate::activation::Activation;
use crate::product::{Panels, Start};
use crate::rows;

/// Queries, keys and values each hold `[rows * length, width]`, with the heads side by side.
#[derive(Clone)]
pub struct Attention {
    pub length: usize,
    pub width: usize,
    pub heads: usize,
    /// Added to the scores. For each row, `length` values that hold for all its queries, or as many for each query.
    pub mask: Option<Vec<f32>>,
}

/// One head of one row.
#[derive(Clone, Copy)]
struct Head<'a> {
    /// Where its first value stands.
    start: usize,
    mask: &'a [f32],
}

fn product(left: &[f32], right: &Panels, count: usize) -> Vec<f32> {
    let mut output = vec![0.0; count];
    right.multiply(left, &mut output, Start::Zero, Activation::None);
    output
}

impl Attention {
    fn size(&self) -> usize {
        self.width / self.heads
    }

    fn each_head(&self, values: usize) -> impl Iterator<Item = Head<'_>> {
        let rows = values / (self.length * self.width);
        (0..rows * self.heads).map(move |number| {
            let (row, head) = (number / self.heads, number % self.heads);
            let mask = self.mask.as_ref().map_or(&[][..], |mask| &mask[row * mask.len() / rows..][..mask.len() / rows]);
            Head { start: row * self.length * self.width + head * self.size(), mask }
        })
    }

    /// A head's `[length, size]` as a left matrix, times `scale`.
    fn gathered(&self, values: &[f32], head: Head, scale: f32) -> Vec<f32> {
        let mut own = Vec::with_capacity(self.length * self.size());
        for token in 0..self.length {
            own.extend(values[head.start + token * self.width..][..self.size()].iter().map(|value| value * scale));
        }
        own
    }

    fn scatter(&self, own: &[f32], head: Head, values: &mut [f32]) {
        for (token, own) in own.chunks(self.size()).enumerate() {
            values[head.start + token * self.width..][..own.len()].copy_from_slice(own);
        }
    }

    /// A head's `[length, size]` as a right matrix, and its transpose as one.
    fn panels(&self, values: &[f32], head: Head) -> Panels {
        Panels::new(&values[head.start..], [self.length, self.size()], [self.width, 1])
    }

    fn transposed_panels(&self, values: &[f32], head: Head) -> Panels {
        Panels::new(&values[head.start..], [self.size(), self.length], [1, self.width])
    }

    fn scale(&self) -> f32 {
        1.0 / (self.size() as f32).sqrt()
    }

    /// `[length, length]`: how much each query takes of each value.
    fn weights(&self, scaled_queries: &[f32], keys: &[f32], head: Head) -> Vec<f32> {
        let mut scores = if head.mask.len() > self.length { head.mask.to_vec() } else { vec![0.0; self.length.pow(2)] };
        let start = if head.mask.len() == self.length { Start::ByColumn(head.mask) } else { Start::Held };
        self.transposed_panels(keys, head).multiply(scaled_queries, &mut scores, start, Activation::None);
        rows::softmax(&mut scores, self.length);
        scores
    }

    pub fn forward(&self, [queries, keys, values]: [&[f32]; 3]) -> Vec<f32> {
        let mut output = vec![0.0; queries.len()];
        for head in self.each_head(queries.len()) {
            let own = self.gathered(queries, head, self.scale());
            let mixed = product(&self.weights(&own, keys, head), &self.panels(values, head), own.len());
            self.scatter(&mixed, head, &mut output);
        }
        output
    }

    /// `squareᵀ · narrow`, worked out as `(narrowᵀ · square)ᵀ`, since only the narrow matrix is cheap to turn.
    fn transposed_product(&self, square: &[f32], narrow: &[f32]) -> Vec<f32> {
        let turned = |values: &[f32], columns: usize| {
            let mut turned = Vec::with_capacity(values.len());
            (0..columns).for_each(|column| turned.extend(values[column..].iter().step_by(columns)));
            turned
        };
        let square = Panels::new(square, [self.length; 2], [self.length, 1]);
        turned(&product(&turned(narrow, self.size()), &square, narrow.len()), self.length)
    }

    /// The gradients of the queries, keys and values. The weights are worked out again, which is faster than keeping them.
    pub fn backward(&self, [queries, keys, values]: [&[f32]; 3], of_output: &[f32]) -> [Vec<f32>; 3] {
        let [mut of_queries, mut of_keys, mut of_values] = [(); 3].map(|()| vec![0.0; queries.len()]);
        for head in self.each_head(queries.len()) {
            let (own, of_mixed) = (self.gathered(queries, head, self.scale()), self.gathered(of_output, head, 1.0));
            let weights = self.weights(&own, keys, head);
            self.scatter(&self.transposed_product(&weights, &of_mixed), head, &mut of_values);
            let mut of_scores = product(&of_mixed, &self.transposed_panels(values, head), weights.len());
            rows::softmax_backward(&weights, &mut of_scores, self.length);
            self.scatter(&self.transposed_product(&of_scores, &own), head, &mut of_keys);
            let mut of_own = product(&of_scores, &self.panels(keys, head), own.len());
            of_own.iter_mut().for_each(|value| *value *= self.scale());
            self.scatter(&of_own, head, &mut of_queries);
        }
        [of_queries, of_keys, of_values]
    }
}
