//! The two operators of the text networks that a CPU does better in loops of its own.

use burn::prelude::Backend;
use burn::tensor::activation::gelu;

use crate::encoder::Gelu;
use crate::lstm::{self, Recur};

#[derive(Clone)]
pub struct Operators<B: Backend> {
    pub gelu: Gelu<B>,
    pub recur: Recur<B>,
}

/// Burn's own, for any backend.
impl<B: Backend> Default for Operators<B> {
    fn default() -> Self {
        Self { gelu, recur: lstm::recur }
    }
}

#[cfg(feature = "cpu")]
pub mod cpu {
    use burn::backend::Flex;
    use burn::prelude::Tensor;
    use docent_kernels::activation::Activation;
    use docent_kernels::lstm::Pass;

    use super::Operators;
    use crate::tensors::floats;

    pub const OPERATORS: Operators<Flex> = Operators { gelu, recur };

    /// Row after row.
    pub fn values<const D: usize>(tensor: Tensor<Flex, D>) -> Vec<f32> {
        tensor.into_data().into_vec().unwrap_or_default()
    }

    fn gelu(x: Tensor<Flex, 2>) -> Tensor<Flex, 2> {
        let (shape, mut values) = (x.dims(), values(x));
        Activation::Gelu.apply(&mut values);
        floats(values, shape, &Default::default())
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
