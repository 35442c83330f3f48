//! The operators that are slow in Burn's CPU backend, through `docent-kernels`. Other shapes fall back on Burn's.

use burn::backend::Flex;
use burn::prelude::TensorData;
use burn::tensor::TensorMetadata;
use burn::tensor::ops::{ActivationOps, FloatTensor, FloatTensorOps};
use docent_kernels::activation::Activation;
use docent_kernels::product::{self, Start};
use docent_kernels::rows;
use docent_kernels::window::Sweep;
use docent_shared::network::Window;

use super::kernels::{Kernels, NarrowLayer, RunNarrow, burns};
use crate::operators::Operators;
use crate::operators::cpu::OPERATORS;

type Tensor = FloatTensor<Flex>;

fn tensor(values: Vec<f32>, shape: &[usize]) -> Tensor {
    Tensor::from_data(TensorData::new(values, shape.to_vec()))
}

/// With its values, and no others, row after row.
fn packed(x: Tensor) -> Tensor {
    let is_packed = x.is_contiguous() && x.storage::<f32>().len() == x.shape().num_elements();
    if is_packed { x } else { Tensor::from_data(x.into_data()) }
}

/// Of one picture.
fn sweep(x: &Tensor, window: &Window) -> Option<Sweep> {
    let [1, _, height, width] = x.shape()[..] else { return None };
    Sweep::new([height, width], window.kernel, window.stride, window.pads)
}

fn run_narrow(layer: &NarrowLayer, inputs: [Tensor; 2], activation: Activation) -> Option<Tensor> {
    let [x, bias] = inputs.map(packed);
    let (mut shape, bias) = (x.shape().to_vec(), bias.storage::<f32>());
    match layer {
        NarrowLayer::Convolution(filters, window) => {
            let sweep =
                sweep(&x, window).filter(|_| shape[1] * window.kernel[0] * window.kernel[1] == filters.depth)?;
            let output =
                sweep.by_product(x.storage(), |x, rows, columns| filters.multiply(x, rows, columns, bias, activation));
            Some(tensor(output, &[1, bias.len(), sweep.output[0], sweep.output[1]]))
        }
        NarrowLayer::Affine(matrix) => {
            *shape.last_mut().filter(|depth| **depth == matrix.steps.len())? = matrix.columns;
            let mut output = matrix.multiply(x.storage(), bias);
            activation.apply(&mut output);
            Some(tensor(output, &shape))
        }
    }
}

impl Kernels for Flex {
    const RUN_NARROW: Option<RunNarrow<Self>> = Some(run_narrow);
    const COMPILES_SHAPES: bool = false;

    fn operators() -> Operators<Self> {
        OPERATORS
    }

    fn convolve([x, kernel, bias]: [Tensor; 3], window: &Window, groups: usize, activation: Activation) -> Tensor {
        let filters = kernel.shape()[0];
        let fits = |_: &Sweep| groups == 1 || (groups == filters && groups == x.shape()[1]);
        let Some(sweep) = sweep(&x, window).filter(fits) else {
            return burns::convolve::<Flex>([x, kernel, bias], window, groups, activation);
        };
        let ([x, kernel, bias], run) =
            ([x, kernel, bias].map(packed), if groups == 1 { Sweep::convolve } else { Sweep::depthwise });
        tensor(
            run(&sweep, x.storage(), kernel.storage(), bias.storage(), activation),
            &[1, filters, sweep.output[0], sweep.output[1]],
        )
    }

    /// With a stride as large as the kernel, each pixel becomes a square of its own: one product, and a shuffle.
    fn deconvolve([x, kernel, bias]: [Tensor; 3], stride: [usize; 2], activation: Activation) -> Tensor {
        let (&[1, channels, height, width], &[_, filters, 2, 2], [2, 2]) =
            (&x.shape()[..], &kernel.shape()[..], stride)
        else {
            return burns::deconvolve::<Flex>([x, kernel, bias], stride, activation);
        };
        let [x, kernel, bias] = [x, kernel.reshape([channels, 4 * filters].into()).transpose(0, 1), bias].map(packed);
        let (plane, bias) =
            (height * width, bias.storage::<f32>().iter().flat_map(|&bias| [bias; 4]).collect::<Vec<_>>());
        let starts: Vec<usize> = (0..channels).map(|channel| channel * plane).collect();
        let corners = product::of_rows(kernel.storage(), x.storage(), &starts, plane, Start::ByRow(&bias), activation);
        let mut output = vec![0.0; corners.len()];
        for (row, pairs) in output.as_chunks_mut::<2>().0.chunks_mut(width).enumerate() {
            let left = (row / (2 * height) * 4 + row % 2 * 2) * plane + row % (2 * height) / 2 * width;
            let values = corners[left..].iter().zip(&corners[left + plane..]);
            pairs.iter_mut().zip(values).for_each(|(pair, (&left, &right))| *pair = [left, right]);
        }
        tensor(output, &[1, filters, 2 * height, 2 * width])
    }

    fn affine([x, weights, bias]: [Tensor; 3], activation: Activation) -> Tensor {
        let ([x, weights, bias], mut shape) = ([x.clone(), weights, bias].map(packed), x.shape().to_vec());
        let columns = weights.shape()[1];
        let starts: Vec<usize> = (0..weights.shape()[0]).map(|row| row * columns).collect();
        shape.splice(shape.len() - 1.., [columns]);
        tensor(
            product::of_rows(
                x.storage(),
                weights.storage(),
                &starts,
                columns,
                Start::ByColumn(bias.storage()),
                activation,
            ),
            &shape,
        )
    }

    fn max_pool(x: Tensor, window: &Window) -> Tensor {
        let Some(sweep) = sweep(&x, window) else { return burns::max_pool::<Flex>(x, window) };
        let shape = [1, x.shape()[1], sweep.output[0], sweep.output[1]];
        tensor(sweep.max_pool(packed(x).storage()), &shape)
    }

    fn upsample(x: Tensor, factor: usize) -> Tensor {
        let [count, channels, height, width] = x.shape()[..] else { return x };
        tensor(rows::upsample(packed(x).storage(), width, factor), &[count, channels, height * factor, width * factor])
    }

    fn mean_of_planes(x: Tensor) -> Tensor {
        let [count, channels, height, width] = x.shape()[..] else { return x };
        tensor(packed(x).storage().chunks(height * width).map(rows::mean).collect(), &[count, channels, 1, 1])
    }

    fn multiply(x: Tensor, y: Tensor) -> Tensor {
        let ([count, channels, height, width], [own_count, own_channels, 1, 1]) = (&x.shape()[..], &y.shape()[..])
        else {
            return Flex::float_mul(x, y);
        };
        if (count, channels) != (own_count, own_channels) {
            return Flex::float_mul(x, y);
        }
        let (plane, mut x, y) = (height * width, packed(x), packed(y));
        for (plane, factor) in x.storage_mut::<f32>().chunks_mut(plane).zip(y.storage::<f32>()) {
            plane.iter_mut().for_each(|value| *value *= factor);
        }
        x
    }

    fn activate(x: Tensor, activation: Activation) -> Tensor {
        let mut x = packed(x);
        activation.apply(x.storage_mut());
        x
    }

    fn shares(x: Tensor, axis: usize) -> Tensor {
        if axis + 1 != x.rank() {
            return Flex::softmax(x, axis);
        }
        let (length, mut x) = (x.shape()[axis], packed(x));
        rows::softmax(x.storage_mut(), length);
        x
    }

    fn likeliest(logits: Tensor) -> Tensor {
        let [count, steps, classes] = logits.shape()[..] else { return logits };
        let logits = packed(logits);
        let best =
            logits.storage().chunks(classes).map(rows::likeliest).flat_map(|(class, chance)| [class as f32, chance]);
        tensor(best.collect(), &[count, steps, 2])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ACTIVATIONS: [Activation; 4] = [Activation::None, Activation::Relu, Activation::Gelu, Activation::Sigmoid];

    fn waves(shape: &[usize]) -> Tensor {
        tensor((0..shape.iter().product()).map(|index: usize| (index as f32 * 0.73).sin()).collect(), shape)
    }

    fn assert_close(got: Tensor, expected: Tensor, case: impl std::fmt::Debug) {
        assert_eq!(got.shape(), expected.shape(), "{case:?}");
        let close =
            got.into_data().iter::<f32>().zip(expected.into_data().iter::<f32>()).all(|(a, b)| (a - b).abs() < 3e-5);
        assert!(close, "{case:?}");
    }

    /// A picture, two pictures, and a view with other strides that is wide enough for several blocks.
    fn pictures() -> [Tensor; 3] {
        [waves(&[1, 4, 7, 9]), waves(&[2, 4, 7, 8]), waves(&[1, 4, 700, 15]).transpose(2, 3)]
    }

    #[test]
    fn windows_give_what_burns_own_do() {
        let shapes = [
            ([1, 1], [0; 4]),
            ([3, 3], [1; 4]),
            ([7, 7], [3; 4]),
            ([2, 2], [0, 0, 1, 1]),
            ([1, 7], [0, 3, 0, 3]),
            ([3, 2], [0; 4]),
        ];
        for (x, (kernel, pads)) in pictures().iter().flat_map(|x| shapes.map(|shape| (x, shape))) {
            for (stride, activation) in [[1, 1], [2, 1], [2, 2], [1, 3]].into_iter().zip(ACTIVATIONS) {
                let window = Window { kernel, stride, pads };
                assert_close(
                    <Flex as Kernels>::max_pool(x.clone(), &window),
                    burns::max_pool::<Flex>(x.clone(), &window),
                    window,
                );
                for (filters, groups) in [(19, 1), (4, 4), (6, 2)] {
                    let inputs = [x.clone(), waves(&[filters, 4 / groups, kernel[0], kernel[1]]), waves(&[filters])];
                    let expected = burns::convolve::<Flex>(inputs.clone(), &window, groups, activation);
                    assert_close(Flex::convolve(inputs, &window, groups, activation), expected, (window, groups));
                }
            }
        }
    }

    #[test]
    fn the_other_operators_give_what_burns_own_do() {
        for (x, activation) in
            pictures().into_iter().flat_map(|x| ACTIVATIONS.map(|activation| (x.clone(), activation)))
        {
            let inputs = [x.clone(), waves(&[4, 3, 2, 2]), waves(&[3])];
            assert_close(
                Flex::deconvolve(inputs.clone(), [2, 2], activation),
                burns::deconvolve::<Flex>(inputs, [2, 2], activation),
                "deconvolve",
            );
            let inputs = [x.clone(), Flex::float_mul_scalar(waves(&[x.shape()[3], 70]), 0.05.into()), waves(&[70])];
            assert_close(Flex::affine(inputs.clone(), activation), burns::affine::<Flex>(inputs, activation), "affine");
            let large = Flex::float_mul_scalar(x.clone(), 12.0.into());
            assert_close(
                Flex::activate(large.clone(), activation),
                burns::activate::<Flex>(large, activation),
                activation,
            );
            assert_close(Flex::upsample(x.clone(), 4), burns::upsample::<Flex>(x.clone(), 4), "upsample");
            assert_close(Flex::shares(x.clone(), 3), Flex::softmax(x.clone(), 3), "softmax");
            let means = burns::mean_of_planes::<Flex>(x.clone());
            assert_close(Flex::mean_of_planes(x.clone()), means.clone(), "mean");
            assert_close(Flex::multiply(x.clone(), means.clone()), Flex::float_mul(x, means), "multiply");
        }
        let logits = Flex::float_mul_scalar(waves(&[1, 5, 37]), 9.0.into());
        assert_close(Flex::likeliest(logits.clone()), burns::likeliest::<Flex>(logits), "likeliest");
    }
}
