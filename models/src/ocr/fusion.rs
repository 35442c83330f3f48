//! Finds the operators that one kernel can do together. A site stores them apart.

use docent_kernels::activation::Activation;
use docent_shared::network::{Op, Operator};

/// An operator with what follows it folded in. What was folded in stays in the list, and only passes its value on.
pub struct Step {
    /// A `MatMul` with three inputs also adds the third.
    pub op: Option<Op>,
    pub inputs: Vec<usize>,
    pub activation: Activation,
}

pub fn activation_of(op: &Op) -> Option<Activation> {
    match op {
        Op::Relu => Some(Activation::Relu),
        Op::Gelu => Some(Activation::Gelu),
        Op::Sigmoid => Some(Activation::Sigmoid),
        _ => None,
    }
}

/// `constants` are the shapes of the first values, and `uses` counts the users of every value.
pub fn steps(operators: Vec<Operator>, constants: &[Vec<usize>], uses: &[usize]) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    for Operator { op, mut inputs } in operators {
        let sole =
            inputs.first().filter(|&&input| uses[input] == 1).and_then(|input| input.checked_sub(constants.len() + 1));
        let constant =
            |inputs: &[usize]| inputs.get(1).and_then(|&input| constants.get(input)).map_or(&[][..], Vec::as_slice);
        let before = sole.and_then(|index| steps.get_mut(index)).filter(|step| step.activation == Activation::None);
        let is_folded = before.is_some_and(|before| {
            match (&before.op, activation_of(&op), constant(&before.inputs), constant(&inputs)) {
                (Some(Op::Conv { .. } | Op::ConvTranspose { .. }), Some(activation), ..) => {
                    before.activation = activation;
                    true
                }
                (Some(Op::MatMul), _, [_, columns], [terms]) if op == Op::Add && columns == terms => {
                    before.inputs.extend(inputs.pop());
                    true
                }
                _ => false,
            }
        });
        steps.push(Step { op: (!is_folded).then_some(op), inputs, activation: Activation::None });
    }
    steps
}
