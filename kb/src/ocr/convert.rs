//! Translates ONNX, operator by operator. Arithmetic on shapes is done here, once, so the list that
//! comes out works on tensors alone.

use std::collections::HashMap;

use docent_shared::network::{Extent, Network, Op, Window};
use docent_shared::weights::{Array, Weights};
use prost::Message;

use super::fuse::{Draft, Value};
use super::{ConvertError, onnx};

/// What an ONNX name stands for.
#[derive(Clone)]
enum Symbol {
    /// A tensor, by its place in the draft.
    Value(usize),
    Integers(Vec<Integer>),
}

#[derive(Clone, Copy)]
enum Integer {
    Known(i64),
    Side { value: usize, axis: usize },
}

#[derive(Default)]
struct Converter {
    draft: Draft,
    symbols: HashMap<String, Symbol>,
}

pub fn convert(file: &[u8]) -> Result<Weights<Network>, ConvertError> {
    let model = onnx::Model::decode(file).map_err(|cause| ConvertError(cause.to_string()))?;
    let graph = model.graph.filter(|graph| graph.inputs.len() == 1 && graph.outputs.len() == 1);
    let graph = graph.ok_or_else(|| ConvertError("it needs one input and one output".into()))?;

    let mut converter = Converter::default();
    converter.symbols.insert(graph.inputs[0].name.clone(), Symbol::Value(converter.draft.push(Value::Input)));
    for tensor in &graph.initializers {
        let symbol = converter.constant(tensor);
        converter.symbols.insert(tensor.name.clone(), symbol);
    }
    for node in &graph.nodes {
        let symbol =
            converter.node(node).ok_or_else(|| ConvertError(format!("this form of {} is not supported", node.kind)))?;
        converter.symbols.extend(node.outputs.first().map(|name| (name.clone(), symbol)));
    }
    let Some(&Symbol::Value(output)) = converter.symbols.get(&graph.outputs[0].name) else {
        return Err(ConvertError("its output is no tensor".into()));
    };
    let mut weights = converter.draft.finish(output);
    // One class to a line. The space, which is the last class, is left out.
    if let Some(entry) = model.metadata.iter().find(|entry| entry.key == "character") {
        weights.model.alphabet =
            entry.value.lines().map(|line| line.chars().next().unwrap_or(' ')).chain([' ']).collect();
    }
    Ok(weights)
}

impl Converter {
    fn constant(&mut self, tensor: &onnx::Tensor) -> Symbol {
        match tensor.to_floats() {
            Some(values) => Symbol::Value(self.array(tensor.shape.iter().map(|&side| side as usize).collect(), values)),
            None => Symbol::Integers(tensor.to_integers().into_iter().map(Integer::Known).collect()),
        }
    }

    fn array(&mut self, shape: Vec<usize>, values: Vec<f32>) -> usize {
        self.draft.push(Value::Constant(Array { shape, values, ..Array::default() }))
    }

    fn symbol(&self, node: &onnx::Node, input: usize) -> Option<&Symbol> {
        self.symbols.get(node.inputs.get(input)?)
    }

    fn value(&self, node: &onnx::Node, input: usize) -> Option<usize> {
        if let Symbol::Value(value) = self.symbol(node, input)? { Some(*value) } else { None }
    }

    fn floats(&self, node: &onnx::Node, input: usize) -> Option<&Array> {
        self.draft.constant(self.value(node, input)?)
    }

    fn scalar(&self, node: &onnx::Node, input: usize) -> Option<f32> {
        if let [scalar] = self.floats(node, input)?.values[..] { Some(scalar) } else { None }
    }

    fn integers(&self, node: &onnx::Node, input: usize) -> Option<&[Integer]> {
        if let Symbol::Integers(integers) = self.symbol(node, input)? { Some(integers) } else { None }
    }

    fn integer(&self, node: &onnx::Node, input: usize) -> Option<i64> {
        if let [Integer::Known(integer)] = self.integers(node, input)? { Some(*integer) } else { None }
    }

    fn node(&mut self, node: &onnx::Node) -> Option<Symbol> {
        match node.kind.as_str() {
            "Constant" => Some(self.constant(node.attribute("value")?.tensor.as_ref()?)),
            "Identity" => self.symbol(node, 0).cloned(),
            // These networks take the shapes of feature maps only, which have four axes.
            "Shape" => self
                .value(node, 0)
                .map(|value| Symbol::Integers((0..4).map(|axis| Integer::Side { value, axis }).collect())),
            _ if self.integers(node, 0).is_some() => self.shape_arithmetic(node).map(Symbol::Integers),
            _ => self.operator(node).map(Symbol::Value),
        }
    }

    fn shape_arithmetic(&self, node: &onnx::Node) -> Option<Vec<Integer>> {
        let integers = self.integers(node, 0)?;
        match node.kind.as_str() {
            "Cast" | "Squeeze" | "Unsqueeze" | "Reshape" => Some(integers.to_vec()),
            "Slice" => {
                integers.get(self.integer(node, 1)? as usize..self.integer(node, 2)? as usize).map(<[Integer]>::to_vec)
            }
            "Concat" => (0..node.inputs.len())
                .map(|input| self.integers(node, input))
                .collect::<Option<Vec<_>>>()
                .map(|parts| parts.concat()),
            _ => None,
        }
    }

    fn operator(&mut self, node: &onnx::Node) -> Option<usize> {
        let x = self.value(node, 0)?;
        let all = || (0..node.inputs.len()).map(|input| self.value(node, input)).collect::<Option<Vec<usize>>>();
        let (op, inputs) = match (node.kind.as_str(), self.scalar(node, 1)) {
            ("Conv" | "ConvTranspose", _) => return self.convolution(node),
            ("BatchNormalization", _) => return self.batch_norm(node),
            ("Reshape", _) => return self.reshape(node),
            ("Add", Some(0.0)) => return Some(x),
            ("Add", Some(scalar)) => (Op::AddScalar(scalar), vec![x]),
            ("Mul", Some(scalar)) => (Op::MulScalar(scalar), vec![x]),
            ("Div", Some(scalar)) => (Op::MulScalar(1.0 / scalar), vec![x]),
            ("Pow", Some(2.0)) => (Op::Mul, vec![x, x]),
            ("Clip", Some(min)) => (Op::Clamp { min, max: self.scalar(node, 2)? }, vec![x]),
            ("Add", _) => (Op::Add, all()?),
            ("Sub", _) => (Op::Sub, all()?),
            ("Mul", _) => (Op::Mul, all()?),
            ("Div", _) => (Op::Div, all()?),
            ("MatMul", _) => (Op::MatMul, all()?),
            ("Concat", _) => (Op::Concat { axis: node.int("axis", 0) as isize }, all()?),
            _ => (self.unary(node)?, vec![x]),
        };
        Some(self.draft.push(Value::Result(op, inputs)))
    }

    fn unary(&self, node: &onnx::Node) -> Option<Op> {
        let axes = || node.ints("axes").iter().map(|&axis| axis as isize).collect::<Vec<isize>>();
        Some(match node.kind.as_str() {
            "Relu" => Op::Relu,
            "Erf" => Op::Erf,
            "Sigmoid" => Op::Sigmoid,
            "Sqrt" => Op::Sqrt,
            "HardSigmoid" => Op::HardSigmoid { alpha: node.float("alpha", 0.2), beta: node.float("beta", 0.5) },
            "Softmax" => Op::Softmax { axis: node.int("axis", -1) as isize },
            "MaxPool" => Op::MaxPool(window(node, node.sizes("kernel_shape")?)?),
            "AveragePool" => {
                Op::AveragePool(window(node, node.sizes("kernel_shape")?).filter(|window| window.pads == [0; 4])?)
            }
            "GlobalAveragePool" => Op::Mean { axes: vec![2, 3] },
            "ReduceMean" if node.int("keepdims", 1) == 1 => Op::Mean { axes: axes() },
            "Transpose" => Op::Permute(node.ints("perm").iter().map(|&axis| axis as usize).collect()),
            "Squeeze" if axes().len() == 1 => Op::Squeeze { axis: axes()[0] },
            "Slice" if self.integer(node, 4).unwrap_or(1) == 1 => Op::Slice {
                axis: self.integer(node, 3)? as isize,
                start: self.integer(node, 1)?.try_into().ok()?,
                end: self.integer(node, 2)?.try_into().ok()?,
            },
            "Resize" if node.attribute("mode")?.text == b"nearest" => match self.floats(node, 2)?.values[..] {
                [1.0, 1.0, down, across] if down == across && down.fract() == 0.0 => {
                    Op::Upsample { factor: down as usize }
                }
                _ => return None,
            },
            _ => return None,
        })
    }

    fn convolution(&mut self, node: &onnx::Node) -> Option<usize> {
        let [outputs, transposed_outputs, height, width] = self.floats(node, 1)?.shape[..] else { return None };
        let (window, groups) = (window(node, [height, width])?, node.int("group", 1) as usize);
        let (op, channels) = match node.kind.as_str() {
            "Conv" => (Op::Conv { window, groups }, outputs),
            _ if window.pads == [0; 4] && groups == 1 => {
                (Op::ConvTranspose { stride: window.stride }, transposed_outputs)
            }
            _ => return None,
        };
        let bias = self.value(node, 2).unwrap_or_else(|| self.array(vec![channels], vec![0.0; channels]));
        Some(self.draft.push(Value::Result(op, vec![self.value(node, 0)?, self.value(node, 1)?, bias])))
    }

    /// As a product and a sum, which then fold into the convolution before them.
    fn batch_norm(&mut self, node: &onnx::Node) -> Option<usize> {
        let (gain, offset, mean, variance) =
            (self.floats(node, 1)?, self.floats(node, 2)?, self.floats(node, 3)?, self.floats(node, 4)?);
        let scale: Vec<f32> = gain
            .values
            .iter()
            .zip(&variance.values)
            .map(|(gain, variance)| gain / (variance + node.float("epsilon", 1e-5)).sqrt())
            .collect();
        let shift: Vec<f32> = offset
            .values
            .iter()
            .zip(&mean.values)
            .zip(&scale)
            .map(|((offset, mean), scale)| offset - mean * scale)
            .collect();
        let mut x = self.value(node, 0)?;
        for (op, values) in [(Op::Mul, scale), (Op::Add, shift)] {
            let by_channel = self.array(vec![1, values.len(), 1, 1], values);
            x = self.draft.push(Value::Result(op, vec![x, by_channel]));
        }
        Some(x)
    }

    fn reshape(&mut self, node: &onnx::Node) -> Option<usize> {
        let x = self.value(node, 0)?;
        let extent = |(axis, integer): (usize, &Integer)| match *integer {
            Integer::Known(0) => Extent::Like { value: x, axis },
            Integer::Known(..0) => Extent::Rest,
            Integer::Known(side) => Extent::Fixed(side as usize),
            Integer::Side { value, axis } => Extent::Like { value, axis },
        };
        let extents: Vec<Extent> = self.integers(node, 1)?.iter().enumerate().map(extent).collect();
        let fixed =
            extents.iter().map(|extent| if let Extent::Fixed(side) = extent { Some(*side) } else { None }).collect();
        Some(match (self.draft.constant(x), fixed) {
            (Some(constant), Some(shape)) => self.array(shape, constant.values.clone()),
            _ => self.draft.push(Value::Result(Op::Reshape(extents), vec![x])),
        })
    }
}

fn window(node: &onnx::Node, kernel: [usize; 2]) -> Option<Window> {
    let stride = node.sizes("strides").unwrap_or([1; 2]);
    let pads = match node.attribute("auto_pad").map_or(&b"NOTSET"[..], |attribute| &attribute.text) {
        b"NOTSET" => node.sizes("pads").unwrap_or([0; 4]),
        // The odd pixel goes to the end. With a stride, the padding would depend on the input's size.
        b"SAME_UPPER" if stride == [1; 2] => [(kernel[0] - 1) / 2, (kernel[1] - 1) / 2, kernel[0] / 2, kernel[1] / 2],
        _ => return None,
    };
    (node.sizes("dilations").unwrap_or([1; 2]) == [1; 2] && node.int("ceil_mode", 0) == 0).then_some(Window {
        kernel,
        stride,
        pads,
    })
}
