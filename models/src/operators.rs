//! The operators of the text networks that a CPU does better in loops of its own.

use std::collections::HashMap;
use std::sync::Arc;

use burn::module::ParamId;
use burn::nn::{LayerNorm, Linear};
use burn::prelude::{Backend, Tensor};
use burn::tensor::activation::{gelu, softmax};
use docent_kernels::narrow::Narrow;

use crate::lstm::{self, Recur};
use crate::tensors::floats;

/// Queries, keys and values of `[rows * length, width]`; the length; the number of heads; and what is added to the
/// scores, of `[rows, 1, length or 1, length]`. Burn's own also takes that for each head, and gives it a gradient.
pub type Attend<B> = fn([Tensor<B, 2>; 3], usize, usize, Option<Tensor<B, 4>>) -> Tensor<B, 2>;

#[derive(Clone)]
pub struct Operators<B: Backend> {
    pub linear: fn(&Linear<B>, Tensor<B, 2>) -> Tensor<B, 2>,
    pub norm: fn(&LayerNorm<B>, Tensor<B, 2>) -> Tensor<B, 2>,
    pub gelu: fn(Tensor<B, 2>) -> Tensor<B, 2>,
    pub attend: Attend<B>,
    pub recur: Recur<B>,
    /// On a CPU, the weights that stay in 8 bits, by the parameter that each stands in for.
    pub narrow: Option<Arc<HashMap<ParamId, Narrow>>>,
}

/// Burn's own, for any backend.
impl<B: Backend> Default for Operators<B> {
    fn default() -> Self {
        Self { linear: Linear::forward, norm: LayerNorm::forward, gelu, attend, recur: lstm::recur, narrow: None }
    }
}

impl<B: Backend> Operators<B> {
    /// `linear`, with the layer's narrow weights if it has those.
    pub fn affine(&self, layer: &Linear<B>, x: Tensor<B, 2>) -> Tensor<B, 2> {
        let narrow = self.narrow.as_ref().and_then(|narrow| narrow.get(&layer.weight.id));
        let (Some(narrow), Some(bias)) = (narrow, &layer.bias) else { return (self.linear)(layer, x) };
        let (count, device) = (x.dims()[0], x.device());
        let [x, bias] = [x.into_data(), bias.val().into_data()].map(|data| data.into_vec().unwrap_or_default());
        floats(narrow.multiply(&x, &bias), [count, narrow.columns], &device)
    }
}

fn attend<B: Backend>(
    inputs: [Tensor<B, 2>; 3],
    length: usize,
    heads: usize,
    bias: Option<Tensor<B, 4>>,
) -> Tensor<B, 2> {
    let [count, width] = inputs[0].dims();
    let size = width / heads;
    let [query, key, value] = inputs.map(|x| x.reshape([count / length, length, heads, size]).swap_dims(1, 2));
    let scores = (query / (size as f32).sqrt()).matmul(key.swap_dims(2, 3));
    let weights = softmax(bias.into_iter().fold(scores, |scores, bias| scores + bias), 3);
    weights.matmul(value).swap_dims(1, 2).reshape([count, width])
}

#[cfg(feature = "cpu")]
pub mod cpu {
    use burn::backend::Flex;
    use burn::nn::{LayerNorm, Linear};
    use burn::prelude::Tensor;
    use burn::tensor::TensorPrimitive;
    use burn::tensor::ops::FloatTensor;
    use docent_kernels::activation::Activation;
    use docent_kernels::attention::Attention;
    use docent_kernels::lstm::Pass;
    use docent_kernels::rows;

    use super::Operators;
    use crate::ocr::kernels::Kernels;
    use crate::tensors::floats;

    pub const OPERATORS: Operators<Flex> = Operators {
        linear,
        norm,
        gelu: |x| whole(Flex::activate(bare(x), Activation::Gelu)),
        attend,
        recur,
        narrow: None,
    };
    /// Burn's default, which every layer norm here has.
    pub const NORM_EPSILON: f32 = 1e-5;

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

    fn norm(layer: &LayerNorm<Flex>, x: Tensor<Flex, 2>) -> Tensor<Flex, 2> {
        let Some(beta) = &layer.beta else { return layer.forward(x) };
        let (shape, mut output) = (x.dims(), values(x));
        rows::standardise(&mut output, shape[1], NORM_EPSILON);
        rows::scale_and_shift(&mut output, &values(layer.gamma.val()), &values(beta.val()));
        floats(output, shape, &Default::default())
    }

    fn attend(
        inputs: [Tensor<Flex, 2>; 3],
        length: usize,
        heads: usize,
        mask: Option<Tensor<Flex, 4>>,
    ) -> Tensor<Flex, 2> {
        let (shape, [queries, keys, own]) = (inputs[0].dims(), inputs.map(values));
        let attention = Attention { length, width: shape[1], heads, mask: mask.map(values) };
        floats(attention.forward([&queries, &keys, &own]), shape, &Default::default())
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
