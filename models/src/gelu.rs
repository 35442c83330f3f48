//! GELU in plain arithmetic, which a compiler vectorises. Burn's CPU backend calls `erf` for each value.

use std::f32::consts::FRAC_1_SQRT_2;

use burn::prelude::Tensor;
use burn::tensor::backend::AutodiffBackend;

use crate::tensors::floats;

/// The normal distribution and its density, by Abramowitz and Stegun's formula 7.1.28 for `erf`, which has
/// no exponential and no branch.
#[inline]
pub fn normal(x: f32) -> (f32, f32) {
    let terms = [4.30638e-5, 2.765672e-4, 1.520143e-4, 9.270527e-3, 4.228201e-2, 7.052308e-2, 1.0];
    // Further out it is 0 or 1, and the powers would overflow.
    let z = (x * FRAC_1_SQRT_2).abs().min(5.0);
    let (base, slope) =
        terms.into_iter().fold((0.0f32, 0.0f32), |(sum, slope), term| (sum * z + term, slope * z + sum));
    let tail = 1.0 / (0..4).fold(base, |power, _| power * power);
    (0.5 + 0.5 * (1.0 - tail).copysign(x), 8.0 * FRAC_1_SQRT_2 * slope * tail / base)
}

/// For training on a CPU: the tangent at each value, which has the function's value and its gradient.
pub fn on_host<B: AutodiffBackend>(x: Tensor<B, 2>) -> Tensor<B, 2> {
    let (shape, device) = (x.dims(), x.device());
    let mut slopes: Vec<f32> = x.to_data().into_vec().unwrap_or_default();
    let mut offsets = vec![0.0; slopes.len()];
    for (slope, offset) in slopes.iter_mut().zip(&mut offsets) {
        let (x, (share, density)) = (*slope, normal(*slope));
        (*slope, *offset) = (share + x * density, -x * x * density);
    }
    x * floats(slopes, shape, &device) + floats(offsets, shape, &device)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_distribution_has_its_known_values_and_the_density_is_its_slope() {
        for (x, share) in [(-9.0, 0.0), (-1.0, 0.158_655), (0.0, 0.5), (1.96, 0.975_002), (9.0, 1.0)] {
            assert!((normal(x).0 - share).abs() < 1e-5, "{x}");
            assert!((normal(x).1 - (normal(x + 0.05).0 - normal(x - 0.05).0) / 0.1).abs() < 1e-3, "{x}");
        }
    }
}
