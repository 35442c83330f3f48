//! Matrix products. The right matrix is cut into panels of a few columns, each stored row after row, and a tile
//! of the result stays in registers while a panel streams past it.

use pulp::Simd;

use crate::activation::Activation;
use crate::simd::{Tiled, dispatch};

/// No processor's tile has more values.
const TILE: usize = 256;
/// The values of the panels that are in use at one time, which should fit a second-level cache with room to spare.
const BLOCK: usize = 1 << 14;

/// How many columns a panel has on this processor.
fn panel_width() -> usize {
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
        dispatch(Product { left, depth, panels, output, stride: columns, columns: 0..columns, start, activation });
    }
}

/// `activation(start + left · right)`. Each row of `right` has `columns` values, and starts where `rows` says.
pub fn of_rows(
    left: &[f32],
    right: &[f32],
    rows: &[usize],
    columns: usize,
    start: Start,
    activation: Activation,
) -> Vec<f32> {
    struct Blocks<'a> {
        product: Product<'a>,
        right: &'a [f32],
        rows: &'a [usize],
    }

    impl Tiled for Blocks<'_> {
        type Output = ();

        #[inline(always)]
        fn run<S: Simd, const ROWS: usize, const VECTORS: usize>(self, simd: S) {
            let (Blocks { product, right, rows }, width) = (self, VECTORS * S::F32_LANES);
            let (depth, all) = (product.depth, product.stride);
            // At least a cache line of each row.
            let step = (BLOCK / depth).clamp(16, all.max(16)).next_multiple_of(width);
            let mut block = vec![0.0; depth * step];
            for first in (0..all).step_by(step) {
                let columns = first..all.min(first + step);
                for (row, start) in rows.iter().enumerate() {
                    let pieces = right[start + first..start + columns.end].chunks_exact(width);
                    let (rest, mut at) = (pieces.remainder(), row * width);
                    for piece in pieces {
                        block[at..at + width].copy_from_slice(piece);
                        at += depth * width;
                    }
                    if !rest.is_empty() {
                        block[at..at + rest.len()].copy_from_slice(rest);
                    }
                }
                Product { panels: &block, columns, output: &mut *product.output, ..product }
                    .run::<S, ROWS, VECTORS>(simd);
            }
        }
    }

    let (depth, mut values) = (rows.len(), vec![0.0; left.len() / rows.len() * columns]);
    let product =
        Product { left, depth, panels: &[], output: &mut values, stride: columns, columns: 0..0, start, activation };
    dispatch(Blocks { product, right, rows });
    values
}

/// `left`, whose rows have `depth` values, times `panels`, into some `columns` of the output.
struct Product<'a> {
    left: &'a [f32],
    depth: usize,
    panels: &'a [f32],
    output: &'a mut [f32],
    /// From one row of the output to the next.
    stride: usize,
    columns: std::ops::Range<usize>,
    start: Start<'a>,
    activation: Activation,
}

impl Tiled for Product<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, const ROWS: usize, const VECTORS: usize>(mut self, simd: S) {
        let (rows, mut top) = (self.left.len() / self.depth, 0);
        while top + ROWS <= rows {
            top += self.band::<S, ROWS, VECTORS>(simd, top);
        }
        while top + 2 <= rows {
            top += self.band::<S, 2, VECTORS>(simd, top);
        }
        if top < rows {
            self.band::<S, 1, VECTORS>(simd, top);
        }
    }
}

impl Product<'_> {
    /// Gives the number of rows that it did.
    #[inline(always)]
    fn band<S: Simd, const ROWS: usize, const VECTORS: usize>(&mut self, simd: S, top: usize) -> usize {
        let width = VECTORS * S::F32_LANES;
        for (first, panel) in self.columns.clone().step_by(width).zip(self.panels.chunks_exact(self.depth * width)) {
            self.tile::<S, ROWS, VECTORS>(simd, panel, top, first);
        }
        ROWS
    }

    #[inline(always)]
    fn tile<S: Simd, const ROWS: usize, const VECTORS: usize>(
        &mut self,
        simd: S,
        panel: &[f32],
        top: usize,
        first: usize,
    ) {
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
        match self.columns.end - first {
            rest if rest >= width => self.finish(tile, width, width, top, first),
            rest => self.finish(tile, width, rest, top, first),
        }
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
