//! The operators that are slow in Burn's CPU backend, as loops that the compiler vectorises for any
//! target, wasm SIMD included. Matrix products stay Burn's.

use burn::backend::Flex;
use burn::prelude::TensorData;
use burn::tensor::TensorMetadata;
use burn::tensor::ops::{FloatTensor, FloatTensorOps};
use docent_shared::network::Window;

use super::kernels::{self, Kernels};
use crate::operators::Operators;
use crate::operators::cpu::OPERATORS;

type Tensor = FloatTensor<Flex>;

/// How many values are unfolded for one matrix product: about what a second-level cache holds.
const UNFOLDED: usize = 1 << 17;

impl Kernels for Flex {
    fn operators() -> Operators<Self> {
        OPERATORS
    }

    fn convolve(x: Tensor, kernel: Tensor, bias: Tensor, window: &Window, groups: usize) -> Tensor {
        let Some(sweep) = Sweep::of(&x, window) else {
            return kernels::convolve::<Flex>(x, kernel, bias, window, groups);
        };
        let depthwise = groups == sweep.channels && groups == kernel.shape()[0];
        match (window.kernel, window.stride) {
            ([_, 3], [_, 1]) if depthwise => sweep.depthwise::<3>(&x, &kernel, &bias),
            ([_, 7], [_, 1]) if depthwise => sweep.depthwise::<7>(&x, &kernel, &bias),
            (size, _) if groups == 1 && size != [1, 1] => sweep.dense(&x, kernel, &bias),
            _ => kernels::convolve::<Flex>(x, kernel, bias, window, groups),
        }
    }

    fn max_pool(x: Tensor, window: &Window) -> Tensor {
        match Sweep::of(&x, window) {
            Some(sweep) if window.stride[1] == 1 => sweep.max_pool(&x),
            _ => kernels::max_pool::<Flex>(x, window),
        }
    }

    fn fast_gelu(x: Tensor) -> Tensor {
        let mut x = if x.is_contiguous() { x } else { x.to_contiguous() };
        docent_kernels::activation::Activation::Gelu.apply(x.storage_mut());
        x
    }
}

fn tensor(values: Vec<f32>, shape: &[usize]) -> Tensor {
    Tensor::from_data(TensorData::new(values, shape.to_vec()))
}

/// A window's way over the planes of one picture.
struct Sweep {
    window: Window,
    channels: usize,
    input: [usize; 2],
    padded: [usize; 2],
    output: [usize; 2],
}

impl Sweep {
    fn of(x: &Tensor, &window: &Window) -> Option<Self> {
        let [1, channels, height, width] = x.shape()[..] else { return None };
        let [top, left, bottom, right] = window.pads;
        let padded = [top + height + bottom, left + width + right];
        let steps = |axis: usize| Some(padded[axis].checked_sub(window.kernel[axis])? / window.stride[axis] + 1);
        Some(Self { window, channels, input: [height, width], padded, output: [steps(0)?, steps(1)?] })
    }

    /// Pads each plane with `fill`, and calls `tap` for each row of its output and each row of the
    /// window, with the channel, the window's row, the padded row under it and the output row.
    fn by_rows(
        &self,
        x: &Tensor,
        fill: f32,
        first: impl Fn(usize) -> f32,
        tap: impl Fn(usize, usize, &[f32], &mut [f32]),
    ) -> Tensor {
        let ([height, width], [top, left, ..], x) = (self.output, self.window.pads, x.to_contiguous());
        let mut padded = vec![fill; self.padded[0] * self.padded[1]];
        let mut output = Vec::with_capacity(self.channels * height * width);
        for (channel, plane) in x.storage::<f32>().chunks(self.input[0] * self.input[1]).take(self.channels).enumerate()
        {
            for (to, from) in padded.chunks_mut(self.padded[1]).skip(top).zip(plane.chunks(self.input[1])) {
                to[left..][..from.len()].copy_from_slice(from);
            }
            for y in 0..height {
                let start = output.len();
                output.resize(start + width, first(channel));
                let under = padded[y * self.window.stride[0] * self.padded[1]..].chunks(self.padded[1]);
                for (down, row) in under.take(self.window.kernel[0]).enumerate() {
                    tap(channel, down, row, &mut output[start..]);
                }
            }
        }
        tensor(output, &[1, self.channels, height, width])
    }

    fn depthwise<const WIDTH: usize>(&self, x: &Tensor, kernel: &Tensor, bias: &Tensor) -> Tensor {
        let (kernel, bias) = (kernel.to_contiguous(), bias.to_contiguous());
        let (kernel, bias) = (kernel.storage::<f32>().as_chunks::<WIDTH>().0, bias.storage::<f32>());
        let tap = |channel: usize, down: usize, row: &[f32], sums: &mut [f32]| {
            let weights = kernel[channel * self.window.kernel[0] + down];
            for (sum, values) in sums.iter_mut().zip(row.windows(WIDTH)) {
                *sum = (0..WIDTH).fold(*sum, |sum, across| sum + weights[across] * values[across]);
            }
        };
        self.by_rows(x, 0.0, |channel| bias[channel], tap)
    }

    fn max_pool(&self, x: &Tensor) -> Tensor {
        let tap = |_, _, row: &[f32], highest: &mut [f32]| {
            for across in 0..self.window.kernel[1] {
                // `f32::max` minds NaN, which costs wasm its SIMD.
                highest
                    .iter_mut()
                    .zip(&row[across..])
                    .for_each(|(high, &value)| *high = if value > *high { value } else { *high });
            }
        };
        self.by_rows(x, f32::MIN, |_| f32::MIN, tap)
    }

    /// Unfolds a band of rows at a time, and multiplies it by the kernel.
    fn dense(&self, x: &Tensor, kernel: Tensor, bias: &Tensor) -> Tensor {
        let ([height, width], filters) = (self.output, kernel.shape()[0]);
        let taps = self.channels * self.window.kernel[0] * self.window.kernel[1];
        let (x, kernel, bias) = (x.to_contiguous(), kernel.reshape([filters, taps].into()), bias.to_contiguous());
        let mut output = vec![0.0; filters * height * width];
        let band = (UNFOLDED / (taps * width)).max(1);
        for top in (0..height).step_by(band) {
            let rows = top..(top + band).min(height);
            let unfolded = tensor(self.unfold(x.storage(), taps, rows.clone()), &[taps, rows.len() * width]);
            let product = Flex::float_matmul(kernel.clone(), unfolded).to_contiguous();
            let planes = output.chunks_mut(height * width).zip(product.storage::<f32>().chunks(rows.len() * width));
            for ((to, from), bias) in planes.zip(bias.storage::<f32>()) {
                to[top * width..].iter_mut().zip(from).for_each(|(to, from)| *to = from + bias);
            }
        }
        tensor(output, &[1, filters, height, width])
    }

    /// For each weight of a filter, the inputs that it meets in `rows` of the output.
    fn unfold(&self, x: &[f32], taps: usize, rows: std::ops::Range<usize>) -> Vec<f32> {
        let (Window { kernel, stride, pads: [top, left, ..] }, [height, width]) = (self.window, self.input);
        let mut unfolded = vec![0.0; taps * rows.len() * self.output[1]];
        for (tap, band) in unfolded.chunks_mut(rows.len() * self.output[1]).enumerate() {
            let (channel, down, across) = (tap / (kernel[0] * kernel[1]), tap / kernel[1] % kernel[0], tap % kernel[1]);
            let skipped = left.saturating_sub(across).div_ceil(stride[1]);
            for (y, to) in rows.clone().zip(band.chunks_mut(self.output[1])) {
                let Some(y) = (y * stride[0] + down).checked_sub(top).filter(|&y| y < height) else { continue };
                let from =
                    x[(channel * height + y) * width..][..width].iter().skip(skipped * stride[1] + across - left);
                let to = to.iter_mut().skip(skipped);
                match stride[1] {
                    1 => to.zip(from).for_each(|(to, from)| *to = *from),
                    step => to.zip(from.step_by(step)).for_each(|(to, from)| *to = *from),
                }
            }
        }
        unfolded
    }
}

#[cfg(test)]
mod tests {
    use burn::tensor::ops::ActivationOps;

    use super::*;

    fn waves(shape: &[usize]) -> Tensor {
        tensor((0..shape.iter().product()).map(|index: usize| (index as f32 * 0.73).sin()).collect(), shape)
    }

    fn assert_close(got: Tensor, expected: Tensor, case: impl std::fmt::Debug) {
        assert_eq!(got.shape(), expected.shape(), "{case:?}");
        let close =
            got.into_data().iter::<f32>().zip(expected.into_data().iter::<f32>()).all(|(a, b)| (a - b).abs() < 2e-5);
        assert!(close, "{case:?}");
    }

    #[test]
    fn windows_give_what_burns_own_do() {
        // The last is a view with other strides, and wide enough for several bands.
        let inputs = [waves(&[1, 4, 7, 9]), waves(&[2, 4, 7, 8]), waves(&[1, 4, 700, 15]).transpose(2, 3)];
        let shapes =
            [([3, 3], [1; 4]), ([7, 7], [3; 4]), ([2, 2], [0, 0, 1, 1]), ([1, 7], [0, 3, 0, 3]), ([3, 2], [0; 4])];
        for (x, (kernel, pads)) in inputs.iter().flat_map(|x| shapes.map(|shape| (x, shape))) {
            for window in [[1, 1], [2, 1], [2, 2]].map(|stride| Window { kernel, stride, pads }) {
                assert_close(
                    <Flex as Kernels>::max_pool(x.clone(), &window),
                    kernels::max_pool::<Flex>(x.clone(), &window),
                    window,
                );
                for (filters, groups) in [(5, 1), (4, 4)] {
                    let (weights, bias) = (waves(&[filters, 4 / groups, kernel[0], kernel[1]]), waves(&[filters]));
                    let expected = kernels::convolve::<Flex>(x.clone(), weights.clone(), bias.clone(), &window, groups);
                    assert_close(Flex::convolve(x.clone(), weights, bias, &window, groups), expected, (window, groups));
                }
            }
        }
    }

    #[test]
    fn gelu_gives_what_burns_own_does_and_leaves_a_shared_input_alone() {
        let x = tensor((-600..600).map(|step| step as f32 / 50.0).chain([-1e9, 1e9]).collect(), &[1202]);
        assert_close(Flex::fast_gelu(x.clone()), Flex::gelu(x), "gelu");
    }
}
