//! Matrix products for training, with the factors rounded to bfloat16 and the sums in 32 bits. On a processor with
//! AVX-512 BF16 they take about half the time.

/// A matrix in a slice.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
pub struct Matrix<'a> {
    values: &'a [f32],
    rows: usize,
    columns: usize,
    /// It is stored column after column.
    is_transposed: bool,
}

impl<'a> Matrix<'a> {
    /// `values` are stored row after row.
    pub fn new(values: &'a [f32], columns: usize) -> Self {
        Self { values, rows: values.len() / columns, columns, is_transposed: false }
    }

    pub fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows, is_transposed: !self.is_transposed, ..self }
    }
}

/// `left · right`, row after row.
pub type Product = fn(Matrix, Matrix) -> Vec<f32>;

/// `None` if the processor lacks the instructions.
pub fn product() -> Option<Product> {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bf16") {
        // SAFETY: the processor has the features that the function is compiled for.
        return Some(|left, right| unsafe { x86::product(left, right) });
    }
    None
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__m512bh, _mm512_dpbf16_ps, _mm512_setzero_ps};

    use super::Matrix;

    /// A tile of the result stays in 24 of the 32 registers.
    const ROWS: usize = 8;
    const VECTORS: usize = 3;
    const LANES: usize = 16;
    const COLUMNS: usize = VECTORS * LANES;
    /// So many pairs of a panel are used at one time, which fit the first-level cache.
    const BLOCK: usize = 192;

    /// Two bfloat16 numbers, each rounded to the nearest.
    #[inline(always)]
    fn pair(first: f32, second: f32) -> u32 {
        let rounded = |value: f32| value.to_bits().wrapping_add(0x8000);
        (rounded(first) >> 16) | (rounded(second) & 0xffff_0000)
    }

    /// Cuts a matrix into panels of `WIDTH` columns. Each entry of a panel holds two rows, and zeros fill the edges.
    #[inline(always)]
    fn panels<const WIDTH: usize>(matrix: Matrix) -> Vec<[u32; WIDTH]> {
        let Matrix { values, rows, columns, is_transposed } = matrix;
        let pairs = rows.div_ceil(2);
        let mut panels = vec![[0; WIDTH]; pairs * columns.div_ceil(WIDTH)];
        if is_transposed {
            for (number, column) in values.chunks(rows).enumerate() {
                let panel = &mut panels[number / WIDTH * pairs..][..pairs];
                let (whole, rest) = column.as_chunks::<2>();
                for (entry, &[first, second]) in panel.iter_mut().zip(whole) {
                    entry[number % WIDTH] = pair(first, second);
                }
                if let [last] = rest {
                    panel[pairs - 1][number % WIDTH] = pair(*last, 0.0);
                }
            }
            return panels;
        }
        let zeros = vec![0.0; columns];
        for (number, both) in values.chunks(2 * columns).enumerate() {
            let (upper, lower) = both.split_at(columns);
            let lower = if lower.is_empty() { &zeros } else { lower };
            for (panel, (upper, lower)) in upper.chunks(WIDTH).zip(lower.chunks(WIDTH)).enumerate() {
                for ((packed, &first), &second) in panels[panel * pairs + number].iter_mut().zip(upper).zip(lower) {
                    *packed = pair(first, second);
                }
            }
        }
        panels
    }

    #[target_feature(enable = "avx512f,avx512bf16")]
    fn tile(left: &[[u32; ROWS]], right: &[[u32; COLUMNS]]) -> [[f32; COLUMNS]; ROWS] {
        // SAFETY: both types are 64 bytes, of which any pattern is valid.
        let register = |pairs: [u32; LANES]| unsafe { std::mem::transmute::<[u32; LANES], __m512bh>(pairs) };
        let mut sums = [[_mm512_setzero_ps(); VECTORS]; ROWS];
        for (left, right) in left.iter().zip(right) {
            for (sums, &left) in sums.iter_mut().zip(left) {
                for (sum, &right) in sums.iter_mut().zip(right.as_chunks::<LANES>().0) {
                    *sum = _mm512_dpbf16_ps(*sum, register([left; LANES]), register(right));
                }
            }
        }
        pulp::cast(sums)
    }

    #[target_feature(enable = "avx512f,avx512bf16")]
    pub fn product(left: Matrix, right: Matrix) -> Vec<f32> {
        assert_eq!(left.columns, right.rows);
        let (pairs, width) = (left.columns.div_ceil(2), right.columns);
        let (bands, panels) = (panels::<ROWS>(left.transposed()), panels::<COLUMNS>(right));
        let mut output = vec![0.0; left.rows * width];
        for start in (0..pairs).step_by(BLOCK) {
            let block = start..pairs.min(start + BLOCK);
            for (band, rows) in bands.chunks(pairs).zip(output.chunks_mut(ROWS * width)) {
                for (first, panel) in (0..).step_by(COLUMNS).zip(panels.chunks(pairs)) {
                    let sums = tile(&band[block.clone()], &panel[block.clone()]);
                    for (row, sums) in rows.chunks_mut(width).zip(&sums) {
                        row[first..].iter_mut().zip(sums).for_each(|(value, sum)| *value += sum);
                    }
                }
            }
        }
        output
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Small whole numbers are exact in bfloat16.
    #[test]
    fn a_product_is_exact_on_whole_numbers_in_any_layout_and_at_ragged_edges() {
        for [rows, depth, columns] in [[1, 1, 1], [8, 4, 48], [19, 401, 53]] {
            let left: Vec<f32> = (0..rows * depth).map(|at| (at * 7 % 11) as f32 - 5.0).collect();
            let right: Vec<f32> = (0..depth * columns).map(|at| (at * 5 % 13) as f32 - 6.0).collect();
            let lefts = [Matrix::new(&left, depth), Matrix::new(&left, rows).transposed()];
            let rights = [Matrix::new(&right, columns), Matrix::new(&right, depth).transposed()];
            let get = |matrix: Matrix, row: usize, column: usize| {
                matrix.values
                    [if matrix.is_transposed { column * matrix.rows + row } else { row * matrix.columns + column }]
            };
            for (left, right) in lefts.into_iter().flat_map(|left| rights.map(|right| (left, right))) {
                let sum =
                    |at: usize| (0..depth).map(|k| get(left, at / columns, k) * get(right, k, at % columns)).sum();
                let expected: Vec<f32> = (0..rows * columns).map(sum).collect();
                assert!(product().is_none_or(|product| product(left, right) == expected));
            }
        }
    }
}
