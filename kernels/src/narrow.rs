//! Products with a matrix that stays in the 8 bits that it is stored in.
//!
//! The left matrix is rounded to 16 bits, row by row. Processors multiply two such pairs and add them in one
//! instruction, which is twice the rate of floats, and the weights take a quarter of the memory.

use crate::rows;
use crate::simd::vectorised;

/// Two neighbouring values of a row of the left matrix, or of a column of the right.
type Pair<T> = [T; 2];

/// The instructions that a matrix was laid out for.
#[derive(Clone, Copy)]
enum Kernel {
    #[cfg(target_arch = "x86_64")]
    Vnni,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Plain,
}

impl Kernel {
    /// Those that this processor has, fastest first.
    fn all() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let wide = [
            (is_x86_feature_detected!("avx512vnni") && is_x86_feature_detected!("avx512bw")).then_some(Self::Vnni),
            is_x86_feature_detected!("avx2").then_some(Self::Avx2),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let wide = [None];
        wide.into_iter().flatten().chain([Self::Plain])
    }

    /// How many columns a panel has.
    fn width(self) -> usize {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Vnni => 48,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => 16,
            Self::Plain => 8,
        }
    }
}

/// A right matrix, whose every value is a level times the step of its row.
pub struct Narrow {
    /// Panel after panel, and in each the pairs of two rows after those of the two before.
    panels: Vec<Pair<i8>>,
    steps: Vec<f32>,
    pub columns: usize,
    /// The largest that a value of the left matrix may be rounded to, for no sum to overflow.
    reach: f32,
    kernel: Kernel,
}

impl Narrow {
    /// `levels` are stored row after row.
    pub fn new(levels: &[i8], steps: Vec<f32>) -> Self {
        Self::laid_out(levels, steps, Kernel::all().next().unwrap_or(Kernel::Plain))
    }

    fn laid_out(levels: &[i8], steps: Vec<f32>, kernel: Kernel) -> Self {
        let (columns, pairs, width) = (levels.len() / steps.len().max(1), steps.len().div_ceil(2), kernel.width());
        let (mut panels, mut sums) = (vec![[0; 2]; pairs * columns.next_multiple_of(width)], vec![0u32; columns]);
        for (row, levels) in levels.chunks(columns.max(1)).enumerate() {
            for (panel, levels) in levels.chunks(width).enumerate() {
                let line = &mut panels[(panel * pairs + row / 2) * width..];
                line.iter_mut().zip(levels).for_each(|(pair, &level)| pair[row % 2] = level);
            }
            sums.iter_mut().zip(levels).for_each(|(sum, level)| *sum += u32::from(level.unsigned_abs()));
        }
        let heaviest = sums.into_iter().max().unwrap_or(0).max(1);
        let reach = (i32::MAX as u32 / heaviest).min(i16::MAX as u32) as f32 - 1.0;
        Self { panels, steps, columns, reach, kernel }
    }

    /// `left · self + bias`, row after row.
    pub fn multiply(&self, left: &[f32], bias: &[f32]) -> Vec<f32> {
        match self.kernel {
            // SAFETY: a kernel is chosen only if the processor has the features that it is compiled for.
            #[cfg(target_arch = "x86_64")]
            Kernel::Vnni => self.in_tiles(left, bias, |left, right| unsafe { x86::vnni(left, right) }),
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => self.in_tiles(left, bias, |left, right| unsafe { x86::avx2(left, right) }),
            Kernel::Plain => self.in_tiles(left, bias, plain),
        }
    }

    /// Rounds up to `ROWS` rows of the left matrix into `band`, and gives what a unit of each stands for.
    fn round<const ROWS: usize>(&self, left: &[f32], band: &mut [[Pair<i16>; ROWS]]) -> [f32; ROWS] {
        // Adding this pushes the fraction out of a float, and leaves the whole number in its lowest bits.
        const ROUNDER: f32 = 12_582_912.0;
        let (mut scaled, mut rounded) = (vec![0.0; self.steps.len()], vec![0; 2 * band.len()]);
        let mut units = [0.0; ROWS];
        for (number, row) in left.chunks(self.steps.len()).enumerate() {
            vectorised(
                #[inline(always)]
                || {
                    scaled.iter_mut().zip(row).zip(&self.steps).for_each(|((own, value), step)| *own = value * step);
                    units[number] = (rows::largest_size(&scaled) / self.reach).max(f32::MIN_POSITIVE);
                    let factor = 1.0 / units[number];
                    for (own, value) in rounded.iter_mut().zip(&scaled) {
                        *own = (value * factor + ROUNDER).to_bits() as i16;
                    }
                },
            );
            band.iter_mut().zip(rounded.as_chunks().0).for_each(|(pairs, pair)| pairs[number] = *pair);
        }
        units
    }

    fn in_tiles<const ROWS: usize, const WIDTH: usize>(
        &self,
        left: &[f32],
        bias: &[f32],
        tile: impl Fn(&[[Pair<i16>; ROWS]], &[[Pair<i8>; WIDTH]]) -> [[i32; WIDTH]; ROWS],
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

/// The body of a kernel. Its sums stay in `$rows` by `$vectors` registers of `$lanes` lanes while a panel streams past.
macro_rules! tile {
    ($left:ident, $right:ident, [$rows:expr, $vectors:expr, $lanes:expr], $zero:expr, $widen:expr, $splat:expr, $add_products:expr) => {{
        let mut sums = [[$zero; $vectors]; $rows];
        for (left, right) in $left.iter().zip($right) {
            let mut widened = [$zero; $vectors];
            for (wide, &pairs) in widened.iter_mut().zip(right.as_chunks::<$lanes>().0) {
                *wide = $widen(pulp::cast(pairs));
            }
            for (sums, &pair) in sums.iter_mut().zip(left) {
                let left = $splat(pulp::cast(pair));
                for (sum, &right) in sums.iter_mut().zip(&widened) {
                    *sum = $add_products(*sum, left, right);
                }
            }
        }
        pulp::cast(sums)
    }};
}

#[cfg(target_feature = "simd128")]
#[inline(never)]
fn plain(left: &[[Pair<i16>; 4]], right: &[[Pair<i8>; 8]]) -> [[i32; 8]; 4] {
    use std::arch::wasm32::{i16x8_extend_low_i8x16, i32x4_add, i32x4_dot_i16x8, i32x4_splat, i64x2};

    let widen = |pairs: i64| i16x8_extend_low_i8x16(i64x2(pairs, 0));
    let add_products = |sum, left, right| i32x4_add(sum, i32x4_dot_i16x8(left, right));
    tile!(left, right, [4, 2, 4], i32x4_splat(0), widen, i32x4_splat, add_products)
}

#[cfg(not(target_feature = "simd128"))]
fn plain(left: &[[Pair<i16>; 4]], right: &[[Pair<i8>; 8]]) -> [[i32; 8]; 4] {
    use std::array::from_fn;

    type Vector = [i32; 4];
    let widen = |pairs: [i8; 8]| -> Vector { pulp::cast(pairs.map(i16::from)) };
    let add_products = |sum: Vector, left: Vector, right: Vector| -> Vector {
        let [left, right] = [left, right].map(|pairs| pulp::cast::<_, [i16; 8]>(pairs).map(i32::from));
        from_fn(|lane| sum[lane] + left[2 * lane] * right[2 * lane] + left[2 * lane + 1] * right[2 * lane + 1])
    };
    tile!(left, right, [4, 2, 4], [0; 4], widen, |pair: i32| [pair; 4], add_products)
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::Pair;

    #[target_feature(enable = "avx512bw,avx512vnni")]
    pub fn vnni(left: &[[Pair<i16>; 8]], right: &[[Pair<i8>; 48]]) -> [[i32; 48]; 8] {
        tile!(
            left,
            right,
            [8, 3, 16],
            _mm512_setzero_si512(),
            _mm512_cvtepi8_epi16,
            _mm512_set1_epi32,
            _mm512_dpwssd_epi32
        )
    }

    #[target_feature(enable = "avx2")]
    pub fn avx2(left: &[[Pair<i16>; 6]], right: &[[Pair<i8>; 16]]) -> [[i32; 16]; 6] {
        let add_products = |sum, left, right| _mm256_add_epi32(sum, _mm256_madd_epi16(left, right));
        tile!(left, right, [6, 2, 8], _mm256_setzero_si256(), _mm256_cvtepi8_epi16, _mm256_set1_epi32, add_products)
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
