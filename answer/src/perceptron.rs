//! A network of one hidden layer that turns features into log-odds.

use docent_shared::weights::{Array, Weights, WeightsError};

/// A row for each hidden unit: its weight for each feature, and then its weight in the output. So `WIDTH` is one
/// more than the number of features. The first unit is linear, and the others are rectified.
#[derive(Clone, Default)]
pub struct Perceptron<const WIDTH: usize>(pub Vec<[f32; WIDTH]>);

impl<const WIDTH: usize> Perceptron<WIDTH> {
    pub fn from_bytes(file: &[u8]) -> Result<Self, WeightsError> {
        let table = Weights::<()>::from_bytes(file)?.tensors.pop().filter(|table| table.shape.last() == Some(&WIDTH));
        Ok(Self(table.ok_or(WeightsError::Damaged)?.values.as_chunks().0.to_vec()))
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, WeightsError> {
        let table = Array { shape: vec![self.0.len(), WIDTH], values: self.0.concat(), ..Array::default() };
        Weights { model: (), tensors: vec![table] }.to_bytes()
    }

    /// Each unit's value.
    pub fn hidden<'a>(&'a self, features: &[f32]) -> impl Iterator<Item = f32> + use<'a, WIDTH> {
        let present: Vec<(usize, f32)> =
            features.iter().copied().enumerate().filter(|(_, value)| *value != 0.0).collect();
        let sums =
            self.0.iter().map(move |unit| present.iter().map(|&(feature, value)| unit[feature] * value).sum::<f32>());
        sums.enumerate().map(|(unit, sum)| if unit == 0 { sum } else { sum.max(0.0) })
    }

    pub fn odds(&self, features: &[f32]) -> f32 {
        self.hidden(features).zip(&self.0).map(|(value, unit)| value * unit[WIDTH - 1]).sum()
    }
}
