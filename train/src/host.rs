//! Training on a CPU, where the text networks' operators are far faster in loops of their own than as chains of Burn's.

use std::fmt;
use std::sync::Arc;

use burn::backend::autodiff::checkpoint::base::Checkpointer;
use burn::backend::autodiff::checkpoint::strategy::NoCheckpointing;
use burn::backend::autodiff::grads::Gradients;
use burn::backend::autodiff::ops::{Backward, Ops, OpsKind};
use burn::backend::{Autodiff, Flex};
use burn::nn::{LayerNorm, Linear};
use burn::prelude::Tensor;
use burn::tensor::backend::AutodiffBackend;
use burn::tensor::ops::FloatTensor;
use burn::tensor::{TensorData, TensorMetadata, TensorPrimitive};
use docent_kernels::activation::gelu_backward;
use docent_kernels::attention::Attention;
use docent_kernels::bfloat::{self, Matrix};
use docent_kernels::lstm::Pass;
use docent_kernels::rows;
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
        (Operators { linear, norm, gelu, attend, recur, narrow: None }, cpu::OPERATORS)
    }
}

#[cfg(feature = "wgpu")]
impl Trainer for Autodiff<burn::backend::Wgpu> {}

#[cfg(feature = "cuda")]
impl Trainer for Autodiff<burn::backend::Cuda> {}

/// From the gradient of an operator's output to that of each input, all row after row.
type Gradient<const INPUTS: usize> = dyn Fn(Vec<f32>) -> [Vec<f32>; INPUTS] + Send + Sync;

/// An operator as Burn's graph keeps it for the backward pass.
struct Recorded<const INPUTS: usize> {
    gradient: Arc<Gradient<INPUTS>>,
    shapes: [Vec<usize>; INPUTS],
}

impl<const INPUTS: usize> fmt::Debug for Recorded<INPUTS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shapes.fmt(f)
    }
}

impl<const INPUTS: usize> Backward<Flex, INPUTS> for Recorded<INPUTS> {
    type State = ();

    fn backward(self, ops: Ops<(), INPUTS>, gradients: &mut Gradients, _: &mut Checkpointer) {
        let of_output = gradients.consume::<Flex>(&ops.node).into_data().into_vec().unwrap_or_default();
        for ((parent, values), shape) in ops.parents.into_iter().zip((self.gradient)(of_output)).zip(self.shapes) {
            if let Some(parent) = parent {
                gradients.register::<Flex>(parent.id, FloatTensor::<Flex>::from_data(TensorData::new(values, shape)));
            }
        }
    }
}

fn bare<const D: usize>(x: Tensor<Cpu, D>) -> FloatTensor<Cpu> {
    x.into_primitive().tensor()
}

fn values<const D: usize>(x: &Tensor<Cpu, D>) -> Vec<f32> {
    cpu::values(x.clone().inner())
}

/// Puts `output`, which was computed from `inputs` outside Burn's graph, into that.
fn record<const INPUTS: usize, const D: usize>(
    inputs: [FloatTensor<Cpu>; INPUTS],
    output: Tensor<Flex, D>,
    gradient: impl Fn(Vec<f32>) -> [Vec<f32>; INPUTS] + Send + Sync + 'static,
) -> Tensor<Cpu, D> {
    let recorded = Recorded { gradient: Arc::new(gradient), shapes: inputs.each_ref().map(|x| x.shape().to_vec()) };
    let output = output.into_primitive().tensor();
    Tensor::from_primitive(TensorPrimitive::Float(
        match recorded.prepare::<NoCheckpointing>(inputs.map(|x| x.node)).compute_bound().stateful() {
            OpsKind::Tracked(step) => step.finish((), output),
            OpsKind::UnTracked(step) => step.finish(output),
        },
    ))
}

/// In bfloat16 where the processor has it, and otherwise Burn's.
fn linear(layer: &Linear<Cpu>, x: Tensor<Cpu, 2>) -> Tensor<Cpu, 2> {
    let (Some(bias), Some(product)) = (&layer.bias, bfloat::product()) else { return layer.forward(x) };
    let (weight, bias) = (layer.weight.val(), bias.val());
    let ([count, depth], [_, width]) = (x.dims(), weight.dims());
    let (inputs, weights, biases) = (values(&x), values(&weight), values(&bias));
    let mut output = product(Matrix::new(&inputs, depth), Matrix::new(&weights, width));
    for row in output.chunks_mut(width) {
        row.iter_mut().zip(&biases).for_each(|(value, bias)| *value += bias);
    }
    record([bare(x), bare(weight), bare(bias)], floats(output, [count, width], &Default::default()), move |gradients| {
        let of_output = Matrix::new(&gradients, width);
        [
            product(of_output, Matrix::new(&weights, width).transposed()),
            product(Matrix::new(&inputs, depth).transposed(), of_output),
            rows::column_sums(&gradients, width),
        ]
    })
}

fn norm(layer: &LayerNorm<Cpu>, x: Tensor<Cpu, 2>) -> Tensor<Cpu, 2> {
    let Some(beta) = &layer.beta else { return layer.forward(x) };
    let (gamma, beta, [count, width]) = (layer.gamma.val(), beta.val(), x.dims());
    let (mut standard, scales, shifts) = (values(&x), values(&gamma), values(&beta));
    let factors = rows::standardise(&mut standard, width, cpu::NORM_EPSILON);
    let mut output = standard.clone();
    rows::scale_and_shift(&mut output, &scales, &shifts);
    let output = floats(output, [count, width], &Default::default());
    record([bare(x), bare(gamma), bare(beta)], output, move |mut gradients| {
        let products: Vec<f32> = gradients.iter().zip(&standard).map(|(gradient, value)| gradient * value).collect();
        let (of_gamma, of_beta) = (rows::column_sums(&products, width), rows::column_sums(&gradients, width));
        for row in gradients.chunks_mut(width) {
            row.iter_mut().zip(&scales).for_each(|(gradient, scale)| *gradient *= scale);
        }
        rows::standardise_backward(&standard, &factors, &mut gradients, width);
        [gradients, of_gamma, of_beta]
    })
}

fn gelu(x: Tensor<Cpu, 2>) -> Tensor<Cpu, 2> {
    let (inputs, output) = (values(&x), (cpu::OPERATORS.gelu)(x.clone().inner()));
    record([bare(x)], output, move |mut gradients| {
        gelu_backward(&inputs, &mut gradients);
        [gradients]
    })
}

/// The mask gets no gradient.
fn attend(inputs: [Tensor<Cpu, 2>; 3], length: usize, heads: usize, mask: Option<Tensor<Cpu, 4>>) -> Tensor<Cpu, 2> {
    let (shape, own) = (inputs[0].dims(), inputs.each_ref().map(values));
    let attention = Attention { length, width: shape[1], heads, mask: mask.as_ref().map(values) };
    let output = floats(attention.forward(own.each_ref().map(Vec::as_slice)), shape, &Default::default());
    record(inputs.map(bare), output, move |gradients| attention.backward(own.each_ref().map(Vec::as_slice), &gradients))
}

fn recur(gates: Tensor<Cpu, 3>, weights: Tensor<Cpu, 3>, running: &[usize]) -> Tensor<Cpu, 3> {
    let (passes, states) = cpu::passes(gates.clone().inner(), weights.clone().inner(), running);
    let ([_, slots, hidden], plain) = (states.dims(), values(&weights));
    record([bare(gates), bare(weights)], states, move |mut forwards| {
        let backwards = forwards.split_off(slots * hidden);
        let mut of_gates = passes[0].backward(forwards, &plain);
        of_gates.extend(passes[1].backward(backwards, &plain[plain.len() / 2..]));

        let device = Default::default();
        let earlier = passes.iter().flat_map(Pass::earlier_states).collect();
        let earlier = floats::<Flex, 3>(earlier, [2, slots, hidden], &device).swap_dims(1, 2);
        let of_weights = earlier.matmul(floats(of_gates.clone(), [2, slots, 4 * hidden], &device));
        [of_gates, cpu::values(of_weights)]
    })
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

    #[test]
    fn an_encoders_operators_have_burns_values_and_gradients_but_for_rounding() {
        [1, 7].into_iter().for_each(compare_encoders_operators);
    }

    /// The mask differs for so many `queries`.
    fn compare_encoders_operators(queries: usize) {
        let layer: Linear<Cpu> = burn::nn::LinearConfig::new(19, 50).init(&Default::default());
        let mut layer_norm: LayerNorm<Cpu> = burn::nn::LayerNormConfig::new(50).init(&Default::default());
        layer_norm.gamma = burn::module::Param::from_tensor((waves([1, 1, 50]).reshape([50]) + 2.0).detach());
        let [own, burns] = [Cpu::operators().0, Operators::default()].map(|operators| {
            let x = waves([1, 21, 19]);
            let normed = (operators.norm)(&layer_norm, (operators.linear)(&layer, x.clone().reshape([21, 19])));
            let inputs = [normed.clone(), normed.clone() * 0.1, normed * waves([1, 21, 50]).reshape([21, 50])];
            let mask = waves([3, queries, 7]).reshape([3, 1, queries, 7]).detach() * 3.0;
            let shares = (operators.attend)(inputs, 7, 2, Some(mask)).reshape([1, 21, 50]);
            let gradients = (shares.clone() * waves([1, 21, 50])).sum().backward();
            let vectors = [layer.bias.as_ref(), Some(&layer_norm.gamma), layer_norm.beta.as_ref()]
                .map(|vector| cpu::values(vector.unwrap().grad(&gradients).unwrap()));
            let mut all = vec![values(&shares), cpu::values(x.grad(&gradients).unwrap())];
            all.push(cpu::values(layer.weight.grad(&gradients).unwrap()));
            all.extend(vectors);
            all
        });
        for (own, burns) in own.iter().zip(&burns) {
            let error: f32 = own.iter().zip(burns).map(|(a, b)| (a - b) * (a - b)).sum();
            let size: f32 = burns.iter().map(|b| b * b).sum();
            assert!(own.len() == burns.len() && error.sqrt() < 0.03 * size.sqrt(), "{error} of {size}");
        }
    }
}
