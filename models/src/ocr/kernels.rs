//! The operators that a backend may do in its own way. The defaults are Burn's.

use burn::prelude::{Backend, Tensor};
use burn::tensor::ops::{ConvOptions, FloatTensor, InterpolateMode, InterpolateOptions, PadMode};
use burn::tensor::{TensorMetadata, TensorPrimitive};
use docent_shared::network::Window;

use crate::operators::Operators;

pub trait Kernels: Backend {
    fn operators() -> Operators<Self> {
        Operators::default()
    }

    fn convolve(
        x: FloatTensor<Self>,
        kernel: FloatTensor<Self>,
        bias: FloatTensor<Self>,
        window: &Window,
        groups: usize,
    ) -> FloatTensor<Self> {
        convolve::<Self>(x, kernel, bias, window, groups)
    }

    fn max_pool(x: FloatTensor<Self>, window: &Window) -> FloatTensor<Self> {
        max_pool::<Self>(x, window)
    }

    fn upsample(x: FloatTensor<Self>, factor: usize) -> FloatTensor<Self> {
        upsample::<Self>(x, factor)
    }

    fn fast_gelu(x: FloatTensor<Self>) -> FloatTensor<Self> {
        Self::gelu(x)
    }
}

pub fn convolve<B: Backend>(
    x: FloatTensor<B>,
    kernel: FloatTensor<B>,
    bias: FloatTensor<B>,
    window: &Window,
    groups: usize,
) -> FloatTensor<B> {
    let (x, padding) = evenly_padded::<B>(x, window, 0.0);
    B::conv2d(x, kernel, Some(bias), ConvOptions::new(window.stride, padding, [1; 2], groups))
}

pub fn max_pool<B: Backend>(x: FloatTensor<B>, window: &Window) -> FloatTensor<B> {
    let (x, padding) = evenly_padded::<B>(x, window, -1e30);
    B::max_pool2d(x, window.kernel, window.stride, padding, [1; 2], false)
}

pub fn upsample<B: Backend>(x: FloatTensor<B>, factor: usize) -> FloatTensor<B> {
    let shape = x.shape();
    B::interpolate(x, [shape[2] * factor, shape[3] * factor], InterpolateOptions::new(InterpolateMode::Nearest))
}

/// Burn pads both sides alike, so any other padding is done beforehand.
fn evenly_padded<B: Backend>(x: FloatTensor<B>, window: &Window, fill: f32) -> (FloatTensor<B>, [usize; 2]) {
    let [top, left, bottom, right] = window.pads;
    if (top, left) == (bottom, right) {
        return (x, [top, left]);
    }
    let padded = Tensor::<B, 4>::from_primitive(TensorPrimitive::Float(x))
        .pad((left, right, top, bottom), PadMode::Constant(fill));
    (padded.into_primitive().tensor(), [0; 2])
}
