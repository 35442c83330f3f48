//! Activations in plain arithmetic without branches, which a compiler vectorises.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

use crate::simd::vectorised;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Activation {
    #[default]
    None,
    Relu,
    Gelu,
    Sigmoid,
}

impl Activation {
    pub fn apply(self, values: &mut [f32]) {
        vectorised(
            #[inline(always)]
            || self.inlined(values),
        )
    }

    #[inline(always)]
    pub(crate) fn inlined(self, values: &mut [f32]) {
        match self {
            Self::None => {}
            Self::Relu => values.iter_mut().for_each(|x| *x = larger(*x, 0.0)),
            Self::Gelu => values.iter_mut().for_each(|x| *x *= normal(*x).0),
            Self::Sigmoid => values.iter_mut().for_each(|x| *x = sigmoid(*x)),
        }
    }
}

/// `f32::max` minds NaN, which costs wasm its SIMD.
#[inline(always)]
pub(crate) fn larger(a: f32, b: f32) -> f32 {
    if a < b { b } else { a }
}

#[inline(always)]
fn smaller(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

/// A power of two from the nearest whole exponent, times Taylor's series for the rest. It stays within e^-40 and e^60,
/// so that no product of two results is subnormal and slow.
#[inline(always)]
pub(crate) fn exp(x: f32) -> f32 {
    // Adding this pushes the fraction out of a float, and leaves the whole number in its lowest bits.
    const ROUNDER: f32 = 12_582_912.0;
    let x = smaller(larger(x, -40.0), 60.0);
    let shifted = x * LOG2_E + ROUNDER;
    let r = x - (shifted - ROUNDER) * LN_2;
    let series = 1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * (1.0 / 24.0 + r * (1.0 / 120.0)))));
    series * f32::from_bits(shifted.to_bits().wrapping_add(127) << 23)
}

#[inline(always)]
pub(crate) fn sigmoid(x: f32) -> f32 {
    1.0 / (1.0 + exp(-x))
}

/// The normal distribution and its density, by Abramowitz and Stegun's formula 7.1.28 for `erf`, which has
/// no exponential and no branch.
#[inline(always)]
fn normal(x: f32) -> (f32, f32) {
    // Further out it is 0 or 1, and the powers would overflow.
    let z = smaller((x * FRAC_1_SQRT_2).abs(), 5.0);
    let (mut base, mut slope) = (4.30638e-5 * z + 2.765672e-4, 4.30638e-5);
    for term in [1.520143e-4, 9.270527e-3, 4.228201e-2, 7.052308e-2, 1.0] {
        (base, slope) = (base * z + term, slope * z + base);
    }
    let fourth = (base * base) * (base * base);
    let tail = 1.0 / ((fourth * fourth) * (fourth * fourth));
    (0.5 + 0.5 * (1.0 - tail).copysign(x), 8.0 * FRAC_1_SQRT_2 * slope * tail / base)
}

/// Multiplies each of `gradients` by GELU's slope at its input.
pub fn gelu_backward(inputs: &[f32], gradients: &mut [f32]) {
    vectorised(
        #[inline(always)]
        || {
            for (&x, gradient) in inputs.iter().zip(gradients) {
                let (share, density) = normal(x);
                *gradient *= share + x * density;
            }
        },
    );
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

    #[test]
    fn the_exponential_is_close_over_its_range_and_finite_beyond() {
        for x in (-400..600).map(|tenths| tenths as f32 / 10.0) {
            assert!((exp(x) / x.exp() - 1.0).abs() < 1e-5, "{x}");
        }
        assert_eq!([sigmoid(1e9), sigmoid(-1e9).round()], [1.0, 0.0]);
    }
}
