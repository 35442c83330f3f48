//! Stores a converted network with its large tensors in 8 bits, which halves the download.

use docent_shared::network::Network;
use docent_shared::weights::{Array, Weights, WeightsError};

/// These networks were not trained for rounding, so they get finer steps than Docent's own.
const STEPS_PER_DEVIATION: f32 = 16.0;
/// A smaller tensor saves little, and each of its values weighs more.
const FEWEST_VALUES: usize = 4096;

pub fn pack(mut weights: Weights<Network>) -> Result<Vec<u8>, WeightsError> {
    for tensor in &mut weights.tensors {
        tensor.narrow = bears_rounding(tensor);
    }
    weights.to_bytes_with(STEPS_PER_DEVIATION)
}

/// Matrices, and filters over many channels: their errors cancel in a long sum.
fn bears_rounding(tensor: &Array) -> bool {
    tensor.values.len() >= FEWEST_VALUES && matches!(tensor.shape[..], [(32..), (32..)] | [_, (32..), _, _])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_large_tensors_of_long_sums_are_rounded() {
        let narrow = |shape: &[usize]| {
            let values = vec![0.5; shape.iter().product()];
            bears_rounding(&Array { shape: shape.to_vec(), values, ..Array::default() })
        };
        assert!(narrow(&[120, 360]) && narrow(&[96, 48, 1, 1]));
        assert!(!narrow(&[18710]) && !narrow(&[384, 1, 5, 5]) && !narrow(&[32, 32, 1, 1]));
    }
}
