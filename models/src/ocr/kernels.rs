//! The operators that a backend may do in its own way. The defaults are Burn's.

use burn::prelude::Backend;
use burn::tensor::ops::FloatTensor;
use docent_kernels::activation::Activation;
use docent_kernels::filters::Filters;
use docent_kernels::narrow::Narrow;
use docent_shared::network::Window;

use crate::operators::Operators;

/// The input, the weights and the bias.
pub type Layer<B> = [FloatTensor<B>; 3];

/// A layer whose weights stay whole numbers.
pub enum NarrowLayer {
    Convolution(Filters, Window),
    Affine(Narrow),
}

/// Takes the input and the bias. Gives `None` if those don't fit the layer.
pub type RunNarrow<B> = fn(&NarrowLayer, [FloatTensor<B>; 2], Activation) -> Option<FloatTensor<B>>;

pub trait Kernels: Backend {
    /// A backend without it gets all weights as floats.
    const RUN_NARROW: Option<RunNarrow<Self>> = None;
    /// A GPU compiles shaders for every new shape.
    const COMPILES_SHAPES: bool = true;

    fn operators() -> Operators<Self> {
        Operators::default()
    }

    fn convolve(layer: Layer<Self>, window: &Window, groups: usize, activation: Activation) -> FloatTensor<Self> {
        burns::convolve::<Self>(layer, window, groups, activation)
    }

    fn deconvolve(layer: Layer<Self>, stride: [usize; 2], activation: Activation) -> FloatTensor<Self> {
        burns::deconvolve::<Self>(layer, stride, activation)
    }

    /// The input times a matrix, plus a vector.
    fn affine(layer: Layer<Self>, activation: Activation) -> FloatTensor<Self> {
        burns::affine::<Self>(layer, activation)
    }

    fn max_pool(x: FloatTensor<Self>, window: &Window) -> FloatTensor<Self> {
        burns::max_pool::<Self>(x, window)
    }

    fn upsample(x: FloatTensor<Self>, factor: usize) -> FloatTensor<Self> {
        burns::upsample::<Self>(x, factor)
    }

    fn mean_of_planes(x: FloatTensor<Self>) -> FloatTensor<Self> {
        burns::mean_of_planes::<Self>(x)
    }

    /// The two have one rank.
    fn multiply(x: FloatTensor<Self>, y: FloatTensor<Self>) -> FloatTensor<Self> {
        Self::float_mul(x, y)
    }

    fn activate(x: FloatTensor<Self>, activation: Activation) -> FloatTensor<Self> {
        burns::activate::<Self>(x, activation)
    }

    /// The softmax.
    fn shares(x: FloatTensor<Self>, axis: usize) -> FloatTensor<Self> {
        Self::softmax(x, axis)
    }

    /// From `[lines, steps, classes]` to each step's best class and its probability, which is all that leaves a GPU.
    fn likeliest(logits: FloatTensor<Self>) -> FloatTensor<Self> {
        burns::likeliest::<Self>(logits)
    }
}

pub mod burns {
    use burn::prelude::{Backend, Tensor};
    use burn::tensor::ops::{
        ConvOptions, ConvTransposeOptions, FloatTensor, InterpolateMode, InterpolateOptions, PadMode,
    };
    use burn::tensor::{TensorMetadata, TensorPrimitive};
    use docent_kernels::activation::Activation;
    use docent_shared::network::Window;

    use super::Layer;

    pub fn activate<B: Backend>(x: FloatTensor<B>, activation: Activation) -> FloatTensor<B> {
        match activation {
            Activation::None => x,
            Activation::Relu => B::relu(x),
            Activation::Gelu => B::gelu(x),
            Activation::Sigmoid => B::sigmoid(x),
        }
    }

    pub fn convolve<B: Backend>(
        [x, kernel, bias]: Layer<B>,
        window: &Window,
        groups: usize,
        activation: Activation,
    ) -> FloatTensor<B> {
        let (x, padding) = evenly_padded::<B>(x, window, 0.0);
        activate::<B>(
            B::conv2d(x, kernel, Some(bias), ConvOptions::new(window.stride, padding, [1; 2], groups)),
            activation,
        )
    }

    pub fn deconvolve<B: Backend>(
        [x, kernel, bias]: Layer<B>,
        stride: [usize; 2],
        activation: Activation,
    ) -> FloatTensor<B> {
        let options = ConvTransposeOptions::new(stride, [0; 2], [0; 2], [1; 2], 1);
        activate::<B>(B::conv_transpose2d(x, kernel, Some(bias), options), activation)
    }

    pub fn affine<B: Backend>([x, weights, bias]: Layer<B>, activation: Activation) -> FloatTensor<B> {
        let rank = x.rank();
        let sums = B::float_add(B::float_matmul(x, with_rank::<B>(weights, rank)), with_rank::<B>(bias, rank));
        activate::<B>(sums, activation)
    }

    /// Adds leading axes, as broadcasting does.
    pub fn with_rank<B: Backend>(x: FloatTensor<B>, rank: usize) -> FloatTensor<B> {
        if x.rank() >= rank {
            return x;
        }
        let shape = [vec![1; rank - x.rank()], x.shape().to_vec()].concat();
        B::float_reshape(x, shape.into())
    }

    pub fn max_pool<B: Backend>(x: FloatTensor<B>, window: &Window) -> FloatTensor<B> {
        let (x, padding) = evenly_padded::<B>(x, window, -1e30);
        B::max_pool2d(x, window.kernel, window.stride, padding, [1; 2], false)
    }

    pub fn upsample<B: Backend>(x: FloatTensor<B>, factor: usize) -> FloatTensor<B> {
        let shape = x.shape();
        B::interpolate(x, [shape[2] * factor, shape[3] * factor], InterpolateOptions::new(InterpolateMode::Nearest))
    }

    pub fn mean_of_planes<B: Backend>(x: FloatTensor<B>) -> FloatTensor<B> {
        B::float_mean_dim(B::float_mean_dim(x, 3), 2)
    }

    pub fn likeliest<B: Backend>(logits: FloatTensor<B>) -> FloatTensor<B> {
        let chances = Tensor::<B, 3>::from_primitive(TensorPrimitive::Float(B::softmax(logits, 2)));
        Tensor::cat(vec![chances.clone().argmax(2).float(), chances.max_dim(2)], 2).into_primitive().tensor()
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
}
