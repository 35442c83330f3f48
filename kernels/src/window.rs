//! Convolution and pooling over the planes of one picture.
//!
//! Each plane is first padded and dealt into one smaller plane for each phase of the stride. Every tap of the window
//! then reads one unbroken run of values, whatever its stride. Rows come out a little too long, and are cut at the end.

use pulp::Simd;

use crate::activation::{Activation, larger};
use crate::product::{self, Start};
use crate::simd::{Tiled, dispatch, vectorised};

/// The registers of a depthwise sum, and more values than they hold on any processor.
const SUMS: usize = 4;
const SLACK: usize = 64;

/// A window's way over a picture.
pub struct Sweep {
    kernel: [usize; 2],
    stride: [usize; 2],
    /// Above and to the left.
    pads: [usize; 2],
    input: [usize; 2],
    pub output: [usize; 2],
    /// The sides of one phase's plane.
    dealt: [usize; 2],
}

impl Sweep {
    /// `pads` are top, left, bottom and right. `None` if the window fits nowhere.
    pub fn new(input: [usize; 2], kernel: [usize; 2], stride: [usize; 2], pads: [usize; 4]) -> Option<Self> {
        let steps = |axis: usize| {
            let room = (input[axis] + pads[axis] + pads[axis + 2]).checked_sub(kernel[axis])?;
            Some(room.checked_div(stride[axis])? + 1).filter(|_| input[axis] > 0 && kernel[axis] > 0)
        };
        let output = [steps(0)?, steps(1)?];
        let dealt = [0, 1].map(|axis| output[axis] + (kernel[axis] - 1) / stride[axis]);
        Some(Self { kernel, stride, pads: [pads[0], pads[1]], input, output, dealt })
    }

    /// Of all phases of one channel.
    fn dealt_size(&self) -> usize {
        self.stride[0] * self.stride[1] * self.dealt[0] * self.dealt[1]
    }

    /// Where each tap's run starts among one channel's phases.
    fn taps(&self) -> Vec<usize> {
        let ([down, across], [height, width]) = (self.stride, self.dealt);
        let tap = |y: usize, x: usize| ((y % down * across + x % across) * height + y / down) * width + x / across;
        (0..self.kernel[0]).flat_map(|y| (0..self.kernel[1]).map(move |x| tap(y, x))).collect()
    }

    /// Leaves the padding as it is.
    fn deal(&self, plane: &[f32], dealt: &mut [f32]) {
        let ([down, across], [height, width]) = (self.stride, self.dealt);
        for (y, row) in (self.pads[0]..height * down).zip(plane.chunks(self.input[1])) {
            for phase in 0..across {
                let skipped = self.pads[1].saturating_sub(phase).div_ceil(across).min(width);
                let to = &mut dealt[((y % down * across + phase) * height + y / down) * width..][skipped..width];
                let from = row.get((skipped * across + phase).saturating_sub(self.pads[1])..).unwrap_or_default();
                if across == 1 {
                    let count = to.len().min(from.len());
                    to[..count].copy_from_slice(&from[..count]);
                } else {
                    to.iter_mut().zip(from.chunks(across)).for_each(|(to, from)| *to = from[0]);
                }
            }
        }
    }

    /// `weights` has a row for each filter, of every channel's taps.
    pub fn convolve(&self, x: &[f32], weights: &[f32], bias: &[f32], activation: Activation) -> Vec<f32> {
        self.by_product(x, |x, rows, columns| {
            product::of_rows(weights, x, rows, columns, Start::ByRow(bias), activation)
        })
    }

    /// A convolution as one product. `multiply` gets its right matrix as [`product::of_rows`] does.
    pub fn by_product(&self, x: &[f32], multiply: impl Fn(&[f32], &[usize], usize) -> Vec<f32>) -> Vec<f32> {
        let (plane, [height, width]) = (self.input[0] * self.input[1], self.output);
        if (self.kernel, self.stride, self.output) == ([1, 1], [1, 1], self.input) {
            return multiply(x, &(0..x.len()).step_by(plane).collect::<Vec<_>>(), plane);
        }
        let (size, taps) = (self.dealt_size(), self.taps());
        let mut dealt = vec![0.0; x.len() / plane * size + self.kernel[1]];
        x.chunks(plane).zip(dealt.chunks_mut(size)).for_each(|(plane, dealt)| self.deal(plane, dealt));
        let rows: Vec<usize> =
            (0..x.len() / plane).flat_map(|channel| taps.iter().map(move |tap| channel * size + tap)).collect();
        let mut output = multiply(&dealt, &rows, height * self.dealt[1]);
        let rows = output.len() / self.dealt[1];
        for row in 1..rows {
            output.copy_within(row * self.dealt[1]..row * self.dealt[1] + width, row * width);
        }
        output.truncate(rows * width);
        output
    }

    /// `work` gets each channel's number, its phases, the taps, and its output in long rows.
    fn by_channel(&self, x: &[f32], padding: f32, work: impl Fn(usize, &[f32], &[usize], &mut [f32])) -> Vec<f32> {
        let (plane, [height, width], taps) = (self.input[0] * self.input[1], self.output, self.taps());
        let mut dealt = vec![padding; self.dealt_size() + self.kernel[1] + SLACK];
        let mut long = vec![0.0; (height * self.dealt[1]).next_multiple_of(SLACK)];
        let mut output = Vec::with_capacity(x.len() / plane * height * width);
        for (channel, plane) in x.chunks(plane).enumerate() {
            self.deal(plane, &mut dealt);
            work(channel, &dealt, &taps, &mut long);
            long.chunks(self.dealt[1]).take(height).for_each(|row| output.extend_from_slice(&row[..width]));
        }
        output
    }

    /// Each channel has a filter of its own.
    pub fn depthwise(&self, x: &[f32], weights: &[f32], bias: &[f32], activation: Activation) -> Vec<f32> {
        let mut output = self.by_channel(x, 0.0, |channel, dealt, taps, long| {
            dispatch(Depthwise { dealt, taps, weights: &weights[channel * taps.len()..], bias: bias[channel], long })
        });
        activation.apply(&mut output);
        output
    }

    pub fn max_pool(&self, x: &[f32]) -> Vec<f32> {
        self.by_channel(x, f32::MIN, |_, dealt, taps, long| {
            long.fill(f32::MIN);
            vectorised(
                #[inline(always)]
                || {
                    for &tap in taps {
                        long.iter_mut().zip(&dealt[tap..]).for_each(|(high, &value)| *high = larger(*high, value));
                    }
                },
            )
        })
    }
}

struct Depthwise<'a> {
    dealt: &'a [f32],
    taps: &'a [usize],
    weights: &'a [f32],
    bias: f32,
    long: &'a mut [f32],
}

impl Tiled for Depthwise<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, const ROWS: usize, const VECTORS: usize>(self, simd: S) {
        let width = SUMS * S::F32_LANES;
        for (block, output) in S::as_mut_simd_f32s(self.long).0.as_chunks_mut::<SUMS>().0.iter_mut().enumerate() {
            let mut sums = [simd.splat_f32s(self.bias); SUMS];
            for (tap, &weight) in self.taps.iter().zip(self.weights) {
                let (values, weight) =
                    (S::as_simd_f32s(&self.dealt[tap + block * width..][..width]).0, simd.splat_f32s(weight));
                for (sum, &value) in sums.iter_mut().zip(values) {
                    *sum = simd.mul_add_e_f32s(weight, value, *sum);
                }
            }
            *output = sums;
        }
    }
}
