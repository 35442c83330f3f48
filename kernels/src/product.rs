//! Matrix products. The right matrix is cut into panels of a few columns, each stored row after row, and a tile
//! of the result stays in registers while a panel streams past it.

use pulp::Simd;

use crate::activation::Activation;
use crate::simd::{Tiled, dispatch};

/// No processor's tile has more values.
const TILE: usize = 256;

/// How many columns a panel has on this processor.
pub fn panel_width() -> usize {
    struct Width;

    impl Tiled for Width {
        type Output = usize;

        fn run<S: Simd, const ROWS: usize, const VECTORS: usize>(self, _: S) -> usize {
            VECTORS * S::F32_LANES
        }
    }
    dispatch(Width)
}

/// What the products are added to.
#[derive(Clone, Copy)]
pub enum Start<'a> {
    Zero,
    /// What the output holds.
    Held,
    ByRow(&'a [f32]),
    ByColumn(&'a [f32]),
}

/// A right matrix, cut into panels.
pub struct Panels {
    values: Vec<f32>,
    depth: usize,
    columns: usize,
}

impl Panels {
    /// `strides` are the steps in `matrix` to the next row and to the next column.
    pub fn new(matrix: &[f32], [depth, columns]: [usize; 2], strides: [usize; 2]) -> Self {
        let width = panel_width();
        let mut values = vec![0.0; depth * columns.next_multiple_of(width)];
        for (first, panel) in (0..).step_by(width).zip(values.chunks_mut((depth * width).max(1))) {
            for (row, line) in panel.chunks_mut(width).enumerate() {
                let (line, from) = (&mut line[..width.min(columns - first)], row * strides[0] + first * strides[1]);
                if strides[1] == 1 {
                    line.copy_from_slice(&matrix[from..from + line.len()]);
                } else {
                    line.iter_mut().zip(matrix[from..].iter().step_by(strides[1])).for_each(|(to, from)| *to = *from);
                }
            }
        }
        Self { values, depth, columns }
    }

    /// `output = activation(start + left · self)`. Both are stored row after row.
    pub fn multiply(&self, left: &[f32], output: &mut [f32], start: Start, activation: Activation) {
        let (panels, depth, columns) = (&self.values[..], self.depth, self.columns);
        dispatch(Product { left, depth, panels, output, stride: columns, columns, start, activation });
    }
}

/// `left`, whose rows have `depth` values, times the first `columns` of `panels`.
pub(crate) struct Product<'a> {
    pub left: &'a [f32],
    pub depth: usize,
    pub panels: &'a [f32],
    pub output: &'a mut [f32],
    /// From one row of the output to the next.
    pub stride: usize,
    pub columns: usize,
    pub start: Start<'a>,
    pub activation: Activation,
}

impl Tiled for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, const ROWS: usize, const VECTORS: usize>(mut self, simd: S) {
        let (width, rows) = (VECTORS * S::F32_LANES, self.left.len() / self.depth);
        for (first, panel) in (0..self.columns).step_by(width).zip(self.panels.chunks_exact(self.depth * width)) {
            let mut top = 0;
            while top + ROWS <= rows {
                top += self.tile::<S, ROWS, VECTORS>(simd, panel, top, first);
            }
            while top + 2 <= rows {
                top += self.tile::<S, 2, VECTORS>(simd, panel, top, first);
            }
            if top < rows {
                self.tile::<S, 1, VECTORS>(simd, panel, top, first);
            }
        }
    }
}

impl Product<'_> {
    /// Gives the number of rows that it did.
    #[inline(always)]
    fn tile<S: Simd, const ROWS: usize, const VECTORS: usize>(
        &mut self,
        simd: S,
        panel: &[f32],
        top: usize,
        first: usize,
    ) -> usize {
        let panel = S::as_simd_f32s(panel).0.as_chunks::<VECTORS>().0;
        let mut left = [self.left; ROWS];
        for (row, left) in left.iter_mut().enumerate() {
            *left = &self.left[(top + row) * self.depth..][..panel.len()];
        }
        let mut sums = [[simd.splat_f32s(0.0); VECTORS]; ROWS];
        for (at, right) in (0..panel.len()).zip(panel) {
            for (sums, left) in sums.iter_mut().zip(&left) {
                let left = simd.splat_f32s(left[at]);
                for (sum, &right) in sums.iter_mut().zip(right) {
                    *sum = simd.mul_add_e_f32s(left, right, *sum);
                }
            }
        }

        let width = VECTORS * S::F32_LANES;
        let mut tile = [0.0; TILE];
        let tile = &mut tile[..ROWS * width];
        S::as_mut_simd_f32s(tile).0.copy_from_slice(sums.as_flattened());
        // The same steps twice, so that the usual case has a length that the compiler knows.
        match self.columns - first {
            rest if rest >= width => self.finish(tile, width, width, top, first),
            rest => self.finish(tile, width, rest, top, first),
        }
        ROWS
    }

    #[inline(always)]
    fn finish(&mut self, tile: &mut [f32], width: usize, used: usize, top: usize, first: usize) {
        for (row, sums) in (top..).zip(tile.chunks_exact_mut(width)) {
            match self.start {
                Start::Zero => {}
                Start::Held => add(sums, &self.output[row * self.stride + first..][..used]),
                Start::ByColumn(bias) => add(sums, &bias[first..][..used]),
                Start::ByRow(bias) => sums.iter_mut().for_each(|sum| *sum += bias[row]),
            }
        }
        self.activation.inlined(tile);
        for (row, sums) in (top..).zip(tile.chunks_exact(width)) {
            self.output[row * self.stride + first..][..used].copy_from_slice(&sums[..used]);
        }
    }
}

#[inline(always)]
fn add(sums: &mut [f32], terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}
