//! A convolution's filters, multiplied as the whole numbers that they are stored as.
//!
//! The picture is rounded to 16 bits, with a unit of its own for each place of the window.

use crate::activation::{Activation, larger};
use crate::pairs::{InTiles, Kernel, Pair, Tile, reach, rounded};
use crate::simd::vectorised;

/// So many columns are rounded at a time. Every kernel's width divides it.
const BLOCK: usize = 96;

/// A left matrix with a row for each filter, whose every value is a level times the step of its row.
pub struct Filters {
    /// A tile's rows after another's, and in each the pairs of two columns after those of the two before.
    bands: Vec<Pair<i16>>,
    steps: Vec<f32>,
    pub depth: usize,
    /// The largest that a value of the right matrix is rounded to.
    reach: f32,
    kernel: Kernel,
}

impl Filters {
    /// `levels` are stored filter after filter.
    pub fn new(levels: &[i8], steps: Vec<f32>) -> Self {
        Self::laid_out(levels, steps, Kernel::fastest())
    }

    fn laid_out(levels: &[i8], steps: Vec<f32>, kernel: Kernel) -> Self {
        let (depth, [rows, _]) = ((levels.len() / steps.len().max(1)).max(1), kernel.shape());
        let pairs = depth.div_ceil(2);
        let mut bands = vec![[0; 2]; pairs * steps.len().next_multiple_of(rows)];
        for (filter, levels) in levels.chunks(depth).enumerate() {
            let band = &mut bands[filter / rows * pairs * rows + filter % rows..];
            for (column, &level) in levels.iter().enumerate() {
                band[column / 2 * rows][column % 2] = level.into();
            }
        }
        let size = |levels: &[i8]| levels.iter().map(|level| u32::from(level.unsigned_abs())).sum();
        Self { bands, steps, depth, reach: reach(levels.chunks(depth).map(size).max().unwrap_or(0)), kernel }
    }

    /// `activation(self · right + bias)`. Each row of `right` has `columns` values, and starts where `rows` says.
    pub fn multiply(
        &self,
        right: &[f32],
        rows: &[usize],
        columns: usize,
        bias: &[f32],
        activation: Activation,
    ) -> Vec<f32> {
        self.kernel.run(Product { filters: self, right, rows, columns, bias, activation })
    }
}

struct Product<'a> {
    filters: &'a Filters,
    right: &'a [f32],
    rows: &'a [usize],
    columns: usize,
    bias: &'a [f32],
    activation: Activation,
}

impl Product<'_> {
    /// Rounds `used` columns from `first` on into `panels`, and gives what a unit of each stands for.
    #[inline(always)]
    fn round<const WIDTH: usize>(&self, first: usize, used: usize, panels: &mut [[u32; WIDTH]]) -> [f32; BLOCK] {
        let row = |start: usize| &self.right[start + first..][..used];
        let mut units = [f32::MIN_POSITIVE * self.filters.reach; BLOCK];
        for &start in self.rows {
            units.iter_mut().zip(row(start)).for_each(|(largest, value)| *largest = larger(*largest, value.abs()));
        }
        let mut factors = [0.0; BLOCK];
        for (unit, factor) in units.iter_mut().zip(&mut factors) {
            *unit /= self.filters.reach;
            *factor = 1.0 / *unit;
        }
        let (pairs, mut packed) = (self.rows.len().div_ceil(2), [0; BLOCK]);
        for (number, starts) in self.rows.chunks(2).enumerate() {
            // After an odd number of rows the last stands twice, and meets a level of zero.
            let values = row(starts[0]).iter().zip(row(starts[starts.len() - 1]));
            for ((pair, factor), (low, high)) in packed.iter_mut().zip(&factors).zip(values) {
                *pair = (rounded(low * factor) & 0xffff) | (rounded(high * factor) << 16);
            }
            for (panel, piece) in packed.as_chunks().0.iter().enumerate() {
                panels[panel * pairs + number] = *piece;
            }
        }
        units
    }

    /// The output's `used` columns from `first` on.
    #[inline(always)]
    fn block<const ROWS: usize, const WIDTH: usize>(
        &self,
        [first, used]: [usize; 2],
        panels: &mut [[u32; WIDTH]],
        output: &mut [f32],
        tile: &impl Tile<i16, ROWS, WIDTH>,
    ) {
        let (units, pairs) = (self.round(first, used, panels), self.rows.len().div_ceil(2));
        let panels: &[Pair<i16>] = pulp::bytemuck::cast_slice(panels.as_flattened());
        let mut sums = [[0; BLOCK]; ROWS];
        for (top, band) in (0..).step_by(ROWS).zip(self.filters.bands.as_chunks().0.chunks(pairs)) {
            for (number, panel) in panels.as_chunks().0.chunks(pairs).take(used.div_ceil(WIDTH)).enumerate() {
                for (sums, piece) in sums.iter_mut().zip(tile(band, panel)) {
                    sums.as_chunks_mut().0[number] = piece;
                }
            }
            for (filter, sums) in (top..self.bias.len()).zip(&sums) {
                let (step, bias) = (self.filters.steps[filter], self.bias[filter]);
                let row = &mut output[filter * self.columns + first..][..used];
                for ((value, &sum), unit) in row.iter_mut().zip(sums).zip(&units) {
                    *value = sum as f32 * unit * step + bias;
                }
                self.activation.inlined(row);
            }
        }
    }
}

impl InTiles<i16> for Product<'_> {
    fn run<const ROWS: usize, const WIDTH: usize>(self, tile: impl Tile<i16, ROWS, WIDTH>) -> Vec<f32> {
        let mut panels = vec![[0; WIDTH]; self.rows.len().div_ceil(2) * BLOCK / WIDTH];
        let mut output = vec![0.0; self.bias.len() * self.columns];
        vectorised(
            #[inline(always)]
            || {
                for first in (0..self.columns).step_by(BLOCK) {
                    // The same steps twice, so that the usual case has a length that the compiler knows.
                    match self.columns - first {
                        BLOCK.. => self.block([first, BLOCK], &mut panels, &mut output, &tile),
                        rest => self.block([first, rest], &mut panels, &mut output, &tile),
                    }
                }
            },
        );
        output
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::product::{self, Start};

    #[test]
    fn every_kernel_gives_the_float_product_at_ragged_edges_and_at_the_largest_levels() {
        let waves = |count: usize| Vec::from_iter((0..count).map(|at| (at as f32 * 0.73).sin()));
        for ([count, depth, columns], is_full) in [([1, 1, 1], false), ([19, 41, 205], false), ([3, 2000, 9], true)] {
            let level = |wave: f32| if is_full { 127 } else { (wave * 100.0) as i8 };
            let levels: Vec<i8> = waves(count * depth).into_iter().map(level).collect();
            let steps: Vec<f32> = (0..count).map(|filter| 0.01 + filter as f32 * 1e-3).collect();
            let floats: Vec<f32> =
                levels.iter().enumerate().map(|(at, &level)| f32::from(level) * steps[at / depth]).collect();
            let (right, bias) =
                (if is_full { vec![1.0; depth * columns] } else { waves(depth * columns) }, waves(count));
            let rows: Vec<usize> = (0..depth).rev().map(|row| row * columns).collect();
            let expected = product::of_rows(&floats, &right, &rows, columns, Start::ByRow(&bias), Activation::Relu);
            for kernel in Kernel::all() {
                let filters = Filters::laid_out(&levels, steps.clone(), kernel);
                let got = filters.multiply(&right, &rows, columns, &bias, Activation::Relu);
                assert_eq!(got.len(), expected.len());
                assert!(
                    got.iter().zip(&expected).all(|(got, expected)| (got - expected).abs() < 2e-3 * (1.0 + expected))
                );
            }
        }
    }
}
