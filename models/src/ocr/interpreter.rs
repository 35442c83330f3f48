//! Runs a list of operators on Burn. Ranks are known only at run time, so it uses the backend's own
//! operations rather than `Tensor`.

use std::collections::HashMap;

use burn::prelude::{Shape, Tensor, TensorData};
use burn::tensor::ops::FloatTensor;
use burn::tensor::{Slice, TensorMetadata, TensorPrimitive};
use docent_kernels::filters::Filters;
use docent_kernels::narrow::Narrow;
use docent_shared::model::ModelError;
use docent_shared::network::{Extent, Network, Op};
use docent_shared::weights::{Array, Weights};

use super::fusion::{self, Step, activation_of};
use super::kernels::burns::with_rank;
use super::kernels::{Kernels, NarrowLayer};
use crate::tensors::failed;

pub struct Program<B: Kernels> {
    steps: Vec<Step>,
    constants: Vec<FloatTensor<B>>,
    /// By the number of the constant that each stands in for.
    narrow: HashMap<usize, NarrowLayer>,
    /// How often each value is used, so that its last user can take it and work in place.
    uses: Vec<usize>,
    alphabet: Vec<char>,
    device: B::Device,
}

impl<B: Kernels> Program<B> {
    pub fn from_bytes(file: &[u8], device: &B::Device) -> Result<Self, ModelError> {
        Self::new(Weights::from_bytes_with(file, |_| B::RUN_NARROW.is_some()).map_err(failed)?, device)
    }

    pub fn new(Weights { model, tensors }: Weights<Network>, device: &B::Device) -> Result<Self, ModelError> {
        let mut uses = vec![0; tensors.len() + 1];
        for operator in &model.operators {
            for &input in &operator.inputs {
                *uses.get_mut(input).ok_or_else(|| failed("an operator uses a value before it exists"))? += 1;
            }
            uses.push(0);
        }
        let shapes: Vec<Vec<usize>> = tensors.iter().map(|array| array.shape.clone()).collect();
        let steps = fusion::steps(model.operators, &shapes, &uses);
        let (mut constants, mut narrow) = (Vec::new(), HashMap::new());
        for (number, mut array) in tensors.into_iter().enumerate() {
            if !array.levels.is_empty() {
                let user = steps.iter().find(|step| step.inputs.get(1) == Some(&number) && uses[number] == 1);
                let layer = user.and_then(|step| narrow_layer(step, &array));
                narrow.insert(number, layer.ok_or_else(|| failed("a tensor in 8 bits is not one layer's weights"))?);
                array.shape = vec![array.values.len()];
            }
            constants.push(B::float_from_data(TensorData::new(array.values, array.shape), device));
        }
        Ok(Self { steps, constants, narrow, uses, alphabet: model.alphabet.chars().collect(), device: device.clone() })
    }

    pub fn device(&self) -> &B::Device {
        &self.device
    }

    /// The character of a class; `None` for the blank.
    pub fn character(&self, class: usize) -> Option<char> {
        self.alphabet.get(class.checked_sub(1)?).copied()
    }

    pub fn run<const D: usize>(&self, input: Tensor<B, 4>) -> Result<Tensor<B, D>, ModelError> {
        self.run_steps(&self.steps, input)
    }

    /// For a network that ends in a softmax, the best class of each step and its probability.
    pub fn likeliest(&self, input: Tensor<B, 4>) -> Result<Tensor<B, 3>, ModelError> {
        let [steps @ .., Step { op: Some(Op::Softmax { .. }), .. }] = &self.steps[..] else {
            return Err(failed("the recogniser doesn't end in a softmax"));
        };
        let logits = self.run_steps::<3>(steps, input)?.into_primitive().tensor();
        Ok(Tensor::from_primitive(TensorPrimitive::Float(B::likeliest(logits))))
    }

    fn run_steps<const D: usize>(&self, steps: &[Step], input: Tensor<B, 4>) -> Result<Tensor<B, D>, ModelError> {
        let known = self.constants.iter().cloned().chain([input.into_primitive().tensor()]);
        let (mut shapes, mut values): (Vec<Vec<usize>>, Vec<Option<FloatTensor<B>>>) =
            known.map(|value| (value.shape().to_vec(), Some(value))).unzip();
        let mut uses = self.uses.clone();
        for step in steps {
            let take = |&input: &usize| {
                uses[input] -= 1;
                if uses[input] == 0 { values[input].take() } else { values[input].clone() }
            };
            let inputs: Vec<FloatTensor<B>> = step.inputs.iter().filter_map(take).collect();
            let result = match step.inputs.get(1).and_then(|weights| self.narrow.get(weights)).zip(B::RUN_NARROW) {
                Some((layer, run)) => {
                    <[_; 3]>::try_from(inputs).ok().and_then(|[x, _, bias]| run(layer, [x, bias], step.activation))
                }
                None => apply::<B>(step, inputs, &shapes),
            };
            let result = result.ok_or_else(|| failed(format!("{:?} has the wrong inputs", step.op)))?;
            shapes.push(result.shape().to_vec());
            values.push(Some(result));
        }
        let output = values
            .pop()
            .flatten()
            .filter(|output| output.rank() == D)
            .ok_or_else(|| failed("the network's output has the wrong rank"))?;
        Ok(Tensor::from_primitive(TensorPrimitive::Float(output)))
    }
}

fn narrow_layer(step: &Step, Array { levels, values: steps, .. }: &Array) -> Option<NarrowLayer> {
    match step.op {
        Some(Op::Conv { window, groups: 1 }) => {
            Some(NarrowLayer::Convolution(Filters::new(levels, steps.clone()), window))
        }
        Some(Op::MatMul) => Some(NarrowLayer::Affine(Narrow::new(levels, steps.clone()))),
        _ => None,
    }
}

fn apply<B: Kernels>(step: &Step, mut inputs: Vec<FloatTensor<B>>, shapes: &[Vec<usize>]) -> Option<FloatTensor<B>> {
    let Some(op) = &step.op else { return inputs.pop() };
    let mut shape = inputs.first()?.shape().to_vec();
    let rank = shape.len();
    let axis = |axis: isize| axis.rem_euclid(rank as isize) as usize;
    if let Op::Concat { axis: along } = op {
        return Some(B::float_cat(inputs, axis(*along)));
    }
    let mut inputs = inputs.into_iter();
    let x = inputs.next()?;
    let mut binary = |x: FloatTensor<B>, operation: fn(FloatTensor<B>, FloatTensor<B>) -> FloatTensor<B>| {
        let y = inputs.next()?;
        let rank = rank.max(y.rank());
        Some(operation(with_rank::<B>(x, rank), with_rank::<B>(y, rank)))
    };
    Some(match op {
        Op::Add => binary(x, B::float_add)?,
        Op::Sub => binary(x, B::float_sub)?,
        Op::Mul => binary(x, B::multiply)?,
        Op::Div => binary(x, B::float_div)?,
        Op::MatMul if step.inputs.len() == 2 => binary(x, B::float_matmul)?,
        Op::MatMul => B::affine([x, inputs.next()?, inputs.next()?], step.activation),
        Op::Conv { window, groups } => {
            B::convolve([x, inputs.next()?, inputs.next()?], window, *groups, step.activation)
        }
        Op::ConvTranspose { stride } => B::deconvolve([x, inputs.next()?, inputs.next()?], *stride, step.activation),
        Op::MaxPool(window) => B::max_pool(x, window),
        Op::AveragePool(window) => {
            B::avg_pool2d(x, window.kernel, window.stride, [window.pads[0], window.pads[1]], false, false)
        }
        Op::Mean { axes } if rank == 4 && axes[..] == [2, 3] => B::mean_of_planes(x),
        Op::Mean { axes } => axes.iter().rev().fold(x, |x, &along| B::float_mean_dim(x, axis(along))),
        Op::Upsample { factor } => B::upsample(x, *factor),
        Op::AddScalar(value) => B::float_add_scalar(x, (*value).into()),
        Op::MulScalar(value) => B::float_mul_scalar(x, (*value).into()),
        Op::Clamp { min, max } => B::float_clamp(x, (*min).into(), (*max).into()),
        Op::Relu | Op::Gelu | Op::Sigmoid => B::activate(x, activation_of(op)?),
        Op::Erf => B::float_erf(x),
        Op::HardSigmoid { alpha, beta } => B::hard_sigmoid(x, (*alpha).into(), (*beta).into()),
        Op::Sqrt => B::float_sqrt(x),
        Op::Softmax { axis: along } => B::shares(x, axis(*along)),
        Op::Permute(axes) => B::float_permute(x, axes),
        Op::Reshape(extents) => B::float_reshape(x, resolve(extents, shape.iter().product(), shapes)?),
        Op::Slice { axis: along, start, end } => {
            let mut slices: Vec<Slice> = shape.iter().map(|&side| Slice::from(0..side)).collect();
            slices[axis(*along)] = Slice::from(*start..shape[axis(*along)].min(*end));
            B::float_slice(x, &slices)
        }
        Op::Squeeze { axis: along } => {
            shape.remove(axis(*along));
            B::float_reshape(x, shape.into())
        }
        Op::Concat { .. } => return None,
    })
}

fn resolve(extents: &[Extent], elements: usize, shapes: &[Vec<usize>]) -> Option<Shape> {
    let side = |extent: &Extent, rest: usize| match *extent {
        Extent::Fixed(side) => Some(side),
        Extent::Like { value, axis } => shapes.get(value)?.get(axis).copied(),
        Extent::Rest => Some(rest),
    };
    let rest = elements.checked_div(extents.iter().map(|extent| side(extent, 1)).product::<Option<usize>>()?)?;
    extents.iter().map(|extent| side(extent, rest)).collect::<Option<Vec<usize>>>().map(Shape::from)
}
