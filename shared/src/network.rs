//! A pretrained network as a list of operators, kept in the header of a weights file.

use serde::{Deserialize, Serialize};

/// Values are numbered: first the file's tensors, then the input, then each operator's result.
/// The last result is the output.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Network {
    pub operators: Vec<Operator>,
    /// The recogniser's classes after the blank, one character each.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub alphabet: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Operator {
    pub op: Op,
    pub inputs: Vec<usize>,
}

/// A sliding window, with zero padding as top, left, bottom, right.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    pub kernel: [usize; 2],
    pub stride: [usize; 2],
    pub pads: [usize; 4],
}

/// One side of a new shape.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Extent {
    Fixed(usize),
    /// Whatever the other sides leave.
    Rest,
    /// As long as an axis of an earlier value.
    Like {
        value: usize,
        axis: usize,
    },
}

/// Negative axes count from the end, as in ONNX.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Op {
    /// Takes the input, the kernel and the bias.
    Conv {
        window: Window,
        groups: usize,
    },
    /// Takes the input, the kernel and the bias.
    ConvTranspose {
        stride: [usize; 2],
    },
    MaxPool(Window),
    AveragePool(Window),
    /// Keeps the axes, at length one.
    Mean {
        axes: Vec<isize>,
    },
    /// By repeating pixels.
    Upsample {
        factor: usize,
    },
    Add,
    Sub,
    Mul,
    Div,
    AddScalar(f32),
    MulScalar(f32),
    Clamp {
        min: f32,
        max: f32,
    },
    Relu,
    Gelu,
    Erf,
    Sigmoid,
    HardSigmoid {
        alpha: f32,
        beta: f32,
    },
    Sqrt,
    MatMul,
    Softmax {
        axis: isize,
    },
    Permute(Vec<usize>),
    Reshape(Vec<Extent>),
    Slice {
        axis: isize,
        start: usize,
        end: usize,
    },
    Squeeze {
        axis: isize,
    },
    Concat {
        axis: isize,
    },
}
