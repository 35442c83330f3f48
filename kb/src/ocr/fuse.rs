//! A network while it is being converted: operators are fused as they arrive, and what nothing uses
//! is dropped at the end. A fused operator is a new value, so the old ones stay right for other users.

use std::f32::consts::FRAC_1_SQRT_2;

use docent_shared::network::{Extent, Network, Op, Operator};
use docent_shared::weights::{Array, Weights};

pub enum Value {
    Constant(Array),
    Input,
    Result(Op, Vec<usize>),
}

#[derive(Default)]
pub struct Draft(Vec<Value>);

impl Draft {
    pub fn push(&mut self, value: Value) -> usize {
        let fused = match &value {
            Value::Result(Op::MulScalar(0.5), inputs) => self.gelu(inputs[0]),
            Value::Result(op @ (Op::Add | Op::Mul), inputs) if inputs.len() == 2 => {
                self.fold_by_channel(op, inputs[0], inputs[1])
            }
            _ => None,
        };
        self.0.push(fused.unwrap_or(value));
        self.0.len() - 1
    }

    pub fn constant(&self, value: usize) -> Option<&Array> {
        if let Value::Constant(array) = &self.0[value] { Some(array) } else { None }
    }

    fn result(&self, value: usize) -> Option<(&Op, &[usize])> {
        if let Value::Result(op, inputs) = &self.0[value] { Some((op, inputs)) } else { None }
    }

    /// If `doubled` is `x · (erf(x / √2) + 1)`, its half as one operator.
    fn gelu(&self, doubled: usize) -> Option<Value> {
        let (Op::Mul, &[x, sum]) = self.result(doubled)? else { return None };
        let (Op::AddScalar(1.0), &[erf]) = self.result(sum)? else { return None };
        let (Op::Erf, &[scaled]) = self.result(erf)? else { return None };
        let (&Op::MulScalar(scale), &[same]) = self.result(scaled)? else { return None };
        (same == x && (scale - FRAC_1_SQRT_2).abs() < 1e-6).then(|| Value::Result(Op::Gelu, vec![x]))
    }

    /// A convolution that also adds, or multiplies by, one constant for each channel.
    fn fold_by_channel(&mut self, op: &Op, convolved: usize, by_channel: usize) -> Option<Value> {
        let (convolution @ Op::Conv { .. }, &[x, mut kernel, bias]) = self.result(convolved)? else { return None };
        let (convolution, mut bias) = (convolution.clone(), self.constant(bias)?.clone());
        let terms =
            self.constant(by_channel).filter(|terms| terms.shape == [1, bias.values.len(), 1, 1])?.values.clone();
        if *op == Op::Mul {
            let mut scaled = self.constant(kernel)?.clone();
            let size = scaled.values.len() / terms.len();
            scaled.values.iter_mut().enumerate().for_each(|(index, weight)| *weight *= terms[index / size]);
            kernel = self.push(Value::Constant(scaled));
        }
        bias.values
            .iter_mut()
            .zip(terms)
            .for_each(|(bias, term)| *bias = if *op == Op::Mul { *bias * term } else { *bias + term });
        Some(Value::Result(convolution, vec![x, kernel, self.push(Value::Constant(bias))]))
    }

    pub fn finish(mut self, output: usize) -> Weights<Network> {
        let mut used = vec![false; self.0.len()];
        used[output] = true;
        for (index, value) in self.0.iter_mut().enumerate().rev() {
            if used[index] {
                references(value).for_each(|reference| used[*reference] = true);
            }
        }
        let mut kept: Vec<(usize, Value)> = self
            .0
            .into_iter()
            .enumerate()
            .filter(|(index, value)| used[*index] || matches!(value, Value::Input))
            .collect();
        kept.sort_by_key(|(_, value)| (!matches!(value, Value::Constant(_)), !matches!(value, Value::Input)));
        let mut renumbered = vec![0; used.len()];
        kept.iter().enumerate().for_each(|(new, &(old, _))| renumbered[old] = new);

        let mut weights = Weights { model: Network::default(), tensors: Vec::new() };
        for (_, mut value) in kept {
            references(&mut value).for_each(|reference| *reference = renumbered[*reference]);
            match value {
                Value::Constant(array) => weights.tensors.push(array),
                Value::Input => {}
                Value::Result(op, inputs) => weights.model.operators.push(Operator { op, inputs }),
            }
        }
        weights
    }
}

/// The values that this one takes as inputs, or takes a side's length from.
fn references(value: &mut Value) -> impl Iterator<Item = &mut usize> {
    let (inputs, extents): (&mut [usize], &mut [Extent]) = match value {
        Value::Result(Op::Reshape(extents), inputs) => (inputs, extents),
        Value::Result(_, inputs) => (inputs, &mut []),
        _ => (&mut [], &mut []),
    };
    inputs.iter_mut().chain(
        extents
            .iter_mut()
            .filter_map(|extent| if let Extent::Like { value, .. } = extent { Some(value) } else { None }),
    )
}
