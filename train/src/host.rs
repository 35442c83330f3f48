//! Training on a CPU, where two operators are far faster in loops of their own than as a chain of Burn's.

use std::sync::Arc;

use burn::backend::autodiff::checkpoint::base::Checkpointer;
use burn::backend::autodiff::checkpoint::strategy::NoCheckpointing;
use burn::backend::autodiff::grads::Gradients;
use burn::backend::autodiff::ops::{Backward, Ops, OpsKind};
use burn::backend::{Autodiff, Flex};
use burn::prelude::Tensor;
use burn::tensor::TensorPrimitive;
use burn::tensor::backend::AutodiffBackend;
use docent_kernels::activation::gelu_tangents;
use docent_kernels::lstm::Pass;
use docent_models::operators::{Operators, cpu};
use docent_models::tensors::floats;

type Cpu = Autodiff<Flex>;

pub trait Trainer: AutodiffBackend {
    /// With gradients, and without.
    fn operators() -> (Operators<Self>, Operators<Self::InnerBackend>) {
        Default::default()
    }
}

impl Trainer for Cpu {
    fn operators() -> (Operators<Self>, Operators<Flex>) {
        (Operators { gelu, recur, ..Operators::default() }, cpu::OPERATORS)
    }
}

#[cfg(feature = "wgpu")]
impl Trainer for Autodiff<burn::backend::Wgpu> {}

#[cfg(feature = "cuda")]
impl Trainer for Autodiff<burn::backend::Cuda> {}

/// The tangent at each value, which has the function's value and its gradient.
fn gelu(x: Tensor<Cpu, 2>) -> Tensor<Cpu, 2> {
    let (shape, device) = (x.dims(), x.device());
    let mut slopes: Vec<f32> = x.to_data().into_vec().unwrap_or_default();
    let offsets = gelu_tangents(&mut slopes);
    x * floats(slopes, shape, &device) + floats(offsets, shape, &device)
}

#[derive(Debug)]
struct Recurrence;

fn recur(gates: Tensor<Cpu, 3>, weights: Tensor<Cpu, 3>, running: &[usize]) -> Tensor<Cpu, 3> {
    let plain = weights.clone().inner();
    let (passes, states) = cpu::passes(gates.clone().inner(), plain.clone(), running);
    let (nodes, states) =
        ([gates, weights].map(|x| x.into_primitive().tensor().node), states.into_primitive().tensor());
    Tensor::from_primitive(TensorPrimitive::Float(
        match Recurrence.prepare::<NoCheckpointing>(nodes).compute_bound().stateful() {
            OpsKind::Tracked(step) => step.finish((Arc::new(passes), plain), states),
            OpsKind::UnTracked(step) => step.finish(states),
        },
    ))
}

impl Backward<Flex, 2> for Recurrence {
    type State = (Arc<[Pass; 2]>, Tensor<Flex, 3>);

    fn backward(self, ops: Ops<Self::State, 2>, gradients: &mut Gradients, _: &mut Checkpointer) {
        let by_state = Tensor::<Flex, 3>::from_primitive(TensorPrimitive::Float(gradients.consume::<Flex>(&ops.node)));
        let ([_, slots, hidden], device, (passes, weights)) = (by_state.dims(), by_state.device(), ops.state);
        let (mut forwards, weights) = (cpu::values(by_state), cpu::values(weights));
        let backwards = forwards.split_off(slots * hidden);
        let mut by_gate = passes[0].backward(forwards, &weights);
        by_gate.extend(passes[1].backward(backwards, &weights[weights.len() / 2..]));

        let by_gate = floats::<Flex, 3>(by_gate, [2, slots, 4 * hidden], &device);
        let earlier =
            floats::<Flex, 3>(passes.iter().flat_map(Pass::earlier_states).collect(), [2, slots, hidden], &device);
        let by_weight = earlier.swap_dims(1, 2).matmul(by_gate.clone());
        for (parent, gradient) in ops.parents.into_iter().zip([by_gate, by_weight]) {
            parent
                .into_iter()
                .for_each(|parent| gradients.register::<Flex>(parent.id, gradient.clone().into_primitive().tensor()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn waves(shape: [usize; 3]) -> Tensor<Cpu, 3> {
        let values = (0..shape.iter().product()).map(|index: usize| (index as f32 * 0.73).sin()).collect();
        floats(values, shape, &Default::default()).require_grad()
    }

    #[test]
    fn values_and_gradients_are_those_of_burns_own_operators() {
        let [own, burns] = [Cpu::operators().0, Operators::default()].map(|operators| {
            let (gates, weights) = (waves([2, 24, 4 * 19]), waves([2, 19, 4 * 19]));
            let states = (operators.recur)(gates.clone(), weights.clone() * 0.3, &[11, 9, 3, 1]) * waves([2, 24, 19]);
            let gradients = (operators.gelu)(states.clone().reshape([48, 19]) * 3.0).sum().backward();
            [states.inner(), gates.grad(&gradients).unwrap(), weights.grad(&gradients).unwrap()]
                .map(cpu::values)
                .concat()
        });
        assert!(own.len() == burns.len() && own.iter().zip(&burns).all(|(a, b)| (a - b).abs() < 2e-4));
    }
}
