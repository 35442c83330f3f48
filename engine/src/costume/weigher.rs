//! A network of one hidden layer that gives an offer's log-odds against there being no answer. It is small
//! enough to be a part of the engine.

use std::sync::LazyLock;

use docent_shared::weights::{Array, Weights, WeightsError};

use super::weigh::{FEATURES, Features};

static SHIPPED: LazyLock<Weigher> =
    LazyLock::new(|| Weigher::from_bytes(include_bytes!("../../../models/weights/weigher.bin")).unwrap_or_default());

/// A unit's weights in, and then its weight out. The first unit is linear.
#[derive(Clone, Default)]
pub struct Weigher(pub Vec<[f32; FEATURES + 1]>);

impl Weigher {
    pub fn shipped() -> &'static Self {
        &SHIPPED
    }

    pub fn from_bytes(file: &[u8]) -> Result<Self, WeightsError> {
        let table =
            Weights::<()>::from_bytes(file)?.tensors.pop().filter(|table| table.shape.last() == Some(&(FEATURES + 1)));
        Ok(Self(table.ok_or(WeightsError::Damaged)?.values.as_chunks().0.to_vec()))
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, WeightsError> {
        let table = Array { shape: vec![self.0.len(), FEATURES + 1], values: self.0.concat(), ..Array::default() };
        Weights { model: (), tensors: vec![table] }.to_bytes()
    }

    /// Each unit's value.
    pub fn hidden<'a>(&'a self, features: &Features) -> impl Iterator<Item = f32> + use<'a> {
        let present: Vec<(usize, f32)> =
            features.iter().copied().enumerate().filter(|(_, value)| *value != 0.0).collect();
        let sums =
            self.0.iter().map(move |unit| present.iter().map(|&(feature, value)| unit[feature] * value).sum::<f32>());
        sums.enumerate().map(|(unit, sum)| if unit == 0 { sum } else { sum.max(0.0) })
    }

    pub fn odds(&self, features: &Features) -> f32 {
        self.hidden(features).zip(&self.0).map(|(value, unit)| value * unit[FEATURES]).sum()
    }
}
