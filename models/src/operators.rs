//! The operators of the text networks that a CPU does better in loops of its own.

use burn::nn::{LayerNorm, Linear};
use burn::prelude::{Backend, Tensor};
use burn::tensor::activation::{gelu, softmax};

use crate::lstm::{self, Recur};

#[derive(Clone)]
pub struct Operators<B: Backend> {
    pub linear: fn(&Linear<B>, Tensor<B, 2>) -> Tensor<B, 2>,
    pub norm: fn(&LayerNorm<B>, Tensor<B, 2>) -> Tensor<B, 2>,
    pub gelu: fn(Tensor<B, 2>) -> Tensor<B, 2>,
    /// Over the last axis.
    pub softmax: fn(Tensor<B, 4>) -> Tensor<B, 4>,
    pub recur: Recur<B>,
}

/// Burn's own, for any backend.
impl<B: Backend> Default for Operators<B> {
    fn default() -> Self {
        Self { linear: Linear::forward, norm: LayerNorm::forward, gelu, softmax: |x| softmax(x, 3), recur: lstm::recur }
    }
}

#[cfg(feature = "cpu")]
pub mod cpu {
    use burn::backend::Flex;
    use burn::nn::{LayerNorm, Linear};
    use burn::prelude::Tensor;
    use burn::tensor::TensorPrimitive;
    use burn::tensor::ops::FloatTensor;
    use docent_kernels::activation::Activation;
    use docent_kernels::lstm::Pass;

    use super::Operators;
    use crate::ocr::kernels::Kernels;
    use crate::tensors::floats;

    pub const OPERATORS: Operators<Flex> = Operators {
        linear,
        norm: LayerNorm::forward,
        gelu: |x| whole(Flex::activate(bare(x), Activation::Gelu)),
        softmax: |x| whole(Flex::shares(bare(x), 3)),
        recur,
    };

    fn bare<const D: usize>(x: Tensor<Flex, D>) -> FloatTensor<Flex> {
        x.into_primitive().tensor()
    }

    fn whole<const D: usize>(x: FloatTensor<Flex>) -> Tensor<Flex, D> {
        Tensor::from_primitive(TensorPrimitive::Float(x))
    }

    /// Row after row.
    pub fn values<const D: usize>(tensor: Tensor<Flex, D>) -> Vec<f32> {
        tensor.into_data().into_vec().unwrap_or_default()
    }

    fn linear(layer: &Linear<Flex>, x: Tensor<Flex, 2>) -> Tensor<Flex, 2> {
        let Some(bias) = &layer.bias else { return layer.forward(x) };
        whole(Flex::affine([bare(x), bare(layer.weight.val()), bare(bias.val())], Activation::None))
    }

    /// Both directions of [`crate::lstm::Recur`], and their states.
    pub fn passes(gates: Tensor<Flex, 3>, weights: Tensor<Flex, 3>, running: &[usize]) -> ([Pass; 2], Tensor<Flex, 3>) {
        let ([_, slots, _], [_, hidden, _]) = (gates.dims(), weights.dims());
        let (mut forwards, weights) = (values(gates), values(weights));
        let backwards = forwards.split_off(4 * slots * hidden);
        let passes = [(forwards, 0), (backwards, weights.len() / 2)]
            .map(|(gates, first)| Pass::forward(gates, &weights[first..], hidden, running));
        let states = [&passes[0].states[..], &passes[1].states].concat();
        (passes, floats(states, [2, slots, hidden], &Default::default()))
    }

    fn recur(gates: Tensor<Flex, 3>, weights: Tensor<Flex, 3>, running: &[usize]) -> Tensor<Flex, 3> {
        passes(gates, weights, running).1
    }
}
