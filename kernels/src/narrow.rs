//! Products with a matrix that stays in the 8 bits that it is stored in.
//!
//! The left matrix is rounded to 16 bits, row by row, and the weights take a quarter of the memory of floats.

use crate::pairs::{InTiles, Kernel, Pair, Tile, reach, rounded};
use crate::rows;
use crate::simd::vectorised;

/// A right matrix, whose every value is a level times the step of its row.
pub struct Narrow {
    /// Panel after panel, and in each the pairs of two rows after those of the two before.
    panels: Vec<Pair<i8>>,
    pub steps: Vec<f32>,
    pub columns: usize,
    /// The largest that a value of the left matrix may be rounded to, for no sum to overflow.
    reach: f32,
    kernel: Kernel,
}

impl Narrow {
    /// `levels` are stored row after row.
    pub fn new(levels: &[i8], steps: Vec<f32>) -> Self {
        Self::laid_out(levels, steps, Kernel::fastest())
    }

    fn laid_out(levels: &[i8], steps: Vec<f32>, kernel: Kernel) -> Self {
        let (columns, pairs, width) = (levels.len() / steps.len().max(1), steps.len().div_ceil(2), kernel.shape()[1]);
        let (mut panels, mut sums) = (vec![[0; 2]; pairs * columns.next_multiple_of(width)], vec![0u32; columns]);
        for (row, levels) in levels.chunks(columns.max(1)).enumerate() {
            for (panel, levels) in levels.chunks(width).enumerate() {
                let line = &mut panels[(panel * pairs + row / 2) * width..];
                line.iter_mut().zip(levels).for_each(|(pair, &level)| pair[row % 2] = level);
            }
            sums.iter_mut().zip(levels).for_each(|(sum, level)| *sum += u32::from(level.unsigned_abs()));
        }
        Self { panels, steps, columns, reach: reach(sums.into_iter().max().unwrap_or(0)), kernel }
    }

    /// `left · self + bias`, row after row.
    pub fn multiply(&self, left: &[f32], bias: &[f32]) -> Vec<f32> {
        self.kernel.run(Product { left, right: self, bias })
    }

    /// Rounds up to `ROWS` rows of the left matrix into `band`, and gives what a unit of each stands for.
    fn round<const ROWS: usize>(&self, left: &[f32], band: &mut [[Pair<i16>; ROWS]]) -> [f32; ROWS] {
        let (mut scaled, mut whole) = (vec![0.0; self.steps.len()], vec![0; 2 * band.len()]);
        let mut units = [0.0; ROWS];
        for (number, row) in left.chunks(self.steps.len()).enumerate() {
            vectorised(
                #[inline(always)]
                || {
                    scaled.iter_mut().zip(row).zip(&self.steps).for_each(|((own, value), step)| *own = value * step);
                    units[number] = (rows::largest_size(&scaled) / self.reach).max(f32::MIN_POSITIVE);
                    let factor = 1.0 / units[number];
                    for (own, value) in whole.iter_mut().zip(&scaled) {
                        *own = rounded(value * factor) as i16;
                    }
                },
            );
            band.iter_mut().zip(whole.as_chunks().0).for_each(|(pairs, pair)| pairs[number] = *pair);
        }
        units
    }

    fn in_tiles<const ROWS: usize, const WIDTH: usize>(
        &self,
        left: &[f32],
        bias: &[f32],
        tile: impl Tile<i8, ROWS, WIDTH>,
    ) -> Vec<f32> {
        let (depth, columns) = (self.steps.len(), self.columns);
        let (mut band, mut output) = (vec![[[0; 2]; ROWS]; depth.div_ceil(2)], bias.repeat(left.len() / depth));
        for (left, output) in left.chunks(ROWS * depth).zip(output.chunks_mut(ROWS * columns)) {
            let units = self.round(left, &mut band);
            vectorised(
                #[inline(always)]
                || {
                    for (first, panel) in (0..).step_by(WIDTH).zip(self.panels.as_chunks().0.chunks(band.len())) {
                        for ((row, sums), unit) in output.chunks_mut(columns).zip(&tile(&band, panel)).zip(units) {
                            let add = |(value, &sum): (&mut f32, &i32)| *value += sum as f32 * unit;
                            // The same steps twice, so that the usual case has a length that the compiler knows.
                            match row[first..].first_chunk_mut::<WIDTH>() {
                                Some(whole) => whole.iter_mut().zip(sums).for_each(add),
                                None => row[first..].iter_mut().zip(sums).for_each(add),
                            }
                        }
                    }
                },
            );
        }
        output
    }
}

struct Product<'a> {
    left: &'a [f32],
    right: &'a Narrow,
    bias: &'a [f32],
}

impl InTiles<i8> for Product<'_> {
    fn run<const ROWS: usize, const WIDTH: usize>(self, tile: impl Tile<i8, ROWS, WIDTH>) -> Vec<f32> {
        self.right.in_tiles(self.left, self.bias, tile)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kernel_gives_the_float_product_at_ragged_edges_and_at_the_largest_levels() {
        let waves = |count: usize| Vec::from_iter((0..count).map(|at| (at as f32 * 0.73).sin()));
        for ([count, depth, columns], is_full) in [([1, 1, 1], false), ([19, 41, 53], false), ([3, 2000, 9], true)] {
            let level = |wave: f32| if is_full { 127 } else { (wave * 100.0) as i8 };
            let levels: Vec<i8> = waves(depth * columns).into_iter().map(level).collect();
            let steps: Vec<f32> = (0..depth).map(|row| if is_full { 0.01 } else { 0.01 + row as f32 * 1e-3 }).collect();
            let (left, bias) = (if is_full { vec![1.0; count * depth] } else { waves(count * depth) }, waves(columns));
            for kernel in Kernel::all() {
                let product = Narrow::laid_out(&levels, steps.clone(), kernel).multiply(&left, &bias);
                assert_eq!(product.len(), count * columns);
                for (at, got) in product.into_iter().enumerate() {
                    let (row, column) = (at / columns, at % columns);
                    let term = |k: usize| left[row * depth + k] * steps[k] * f32::from(levels[k * columns + column]);
                    let expected = bias[column] + (0..depth).map(term).sum::<f32>();
                    assert!((got - expected).abs() < 2e-3 * (1.0 + expected.abs()), "{got} {expected}");
                }
            }
        }
    }
}
