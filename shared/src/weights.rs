//! The file format of every model: a JSON header, then tensors in 16 or 8 bits.
//!
//! ```text
//! "DOCW"   u32 version   u32 header length   header   narrow values   high bytes   low bytes
//! ```
//!
//! A narrow tensor, new in version 2, has a signed byte for each value and a 16-bit step for each row; the
//! steps stand where its values would. High and low bytes stand apart because exponents repeat, and gzip
//! then finds them. The format owes nothing to Burn, so stored models outlive its releases.

use half::f16;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const MAGIC: &[u8; 4] = b"DOCW";
const VERSION: u32 = 2;
/// Coarser than 8 bits need be, so that gzip takes a value down to about five.
const STEPS_PER_DEVIATION: f32 = 8.0;

#[derive(Debug, thiserror::Error)]
pub enum WeightsError {
    #[error("not a Docent weights file")]
    Foreign,
    #[error("weights format {0} needs a newer Docent")]
    Newer(u32),
    #[error("the weights file is cut short or damaged")]
    Damaged,
    #[error("the weights file has a bad header: {0}")]
    Header(#[from] serde_json::Error),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Array {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub shape: Vec<usize>,
    /// Stored in 8 bits.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub narrow: bool,
    #[serde(skip)]
    pub values: Vec<f32>,
    /// Of a narrow tensor that was read without being widened. Its `values` are then the steps of its rows.
    #[serde(skip)]
    pub levels: Vec<i8>,
}

/// Tensors, and a description `M` of the model that they belong to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weights<M> {
    pub model: M,
    pub tensors: Vec<Array>,
}

impl Array {
    /// Of a narrow tensor: how many values share a step. That is a row, or a whole filter of a convolution.
    fn row(&self) -> usize {
        match self.shape[..] {
            [_, channels, height, width] => channels.saturating_mul(height).saturating_mul(width).max(1),
            _ => self.shape.last().copied().unwrap_or(1).max(1),
        }
    }
}

fn step(row: &[f32], steps_per_deviation: f32) -> f32 {
    let deviation = (row.iter().map(|value| value * value).sum::<f32>() / row.len() as f32).sqrt();
    let largest = row.iter().fold(0.0f32, |largest, value| largest.max(value.abs()));
    f16::from_f32((deviation / steps_per_deviation).max(largest / 126.0).max(1e-6)).to_f32()
}

impl<M: Serialize + DeserializeOwned> Weights<M> {
    pub fn to_bytes(&self) -> Result<Vec<u8>, WeightsError> {
        self.to_bytes_with(STEPS_PER_DEVIATION)
    }

    /// Narrow rows get so many steps to their standard deviation, as far as 8 bits allow.
    pub fn to_bytes_with(&self, steps_per_deviation: f32) -> Result<Vec<u8>, WeightsError> {
        let header = serde_json::to_vec(self)?;
        let length = u32::try_from(header.len()).map_err(|_| WeightsError::Damaged)?;
        let version: u32 = if self.tensors.iter().any(|tensor| tensor.narrow) { 2 } else { 1 };
        let mut bytes = [&MAGIC[..], &version.to_le_bytes(), &length.to_le_bytes(), header.as_slice()].concat();
        let mut wide: Vec<f16> = Vec::new();
        for tensor in &self.tensors {
            if !tensor.narrow {
                wide.extend(tensor.values.iter().map(|&value| f16::from_f32(value)));
                continue;
            }
            for row in tensor.values.chunks(tensor.row()) {
                let step = step(row, steps_per_deviation);
                wide.push(f16::from_f32(step));
                bytes.extend(row.iter().map(|value| (value / step).round() as i8 as u8));
            }
        }
        (0..2).for_each(|plane| bytes.extend(wide.iter().map(|value| value.to_be_bytes()[plane])));
        Ok(bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        Self::from_bytes_with(bytes, |_| false)
    }

    /// The narrow tensors that `stays_narrow` picks keep their levels.
    pub fn from_bytes_with(bytes: &[u8], stays_narrow: impl Fn(&Array) -> bool) -> Result<Self, WeightsError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(WeightsError::Foreign)?;
        let (version, rest) = split_u32(rest)?;
        if version > VERSION {
            return Err(WeightsError::Newer(version));
        }
        let (length, rest) = split_u32(rest)?;
        let (header, data) = rest.split_at_checked(length as usize).ok_or(WeightsError::Damaged)?;
        let mut weights: Self = serde_json::from_slice(header)?;
        let count = |tensor: &Array| tensor.shape.iter().try_fold(1usize, |count, &side| count.checked_mul(side));
        let mut narrow = weights.tensors.iter().filter(|tensor| tensor.narrow);
        let narrow = narrow.try_fold(0usize, |sum, tensor| sum.checked_add(count(tensor)?));
        let (mut levels, data) = narrow.and_then(|count| data.split_at_checked(count)).ok_or(WeightsError::Damaged)?;
        let (high, low) = data.split_at(data.len() / 2);
        let mut values = high.iter().zip(low).map(|(&high, &low)| f16::from_be_bytes([high, low]).to_f32());
        for tensor in &mut weights.tensors {
            let count = count(tensor).ok_or(WeightsError::Damaged)?;
            if (if tensor.narrow { count / tensor.row() } else { count }) > values.len() {
                return Err(WeightsError::Damaged);
            }
            if !tensor.narrow {
                tensor.values = values.by_ref().take(count).collect();
                continue;
            }
            if stays_narrow(tensor) {
                tensor.levels = levels[..count].iter().map(|&level| level as i8).collect();
                tensor.values = values.by_ref().take(count / tensor.row()).collect();
            } else {
                tensor.values.reserve_exact(count);
                for (row, step) in levels[..count].chunks(tensor.row()).zip(values.by_ref()) {
                    tensor.values.extend(row.iter().map(|&level| f32::from(level as i8) * step));
                }
            }
            levels = &levels[count..];
        }
        if values.len() > 0 || high.len() != low.len() {
            return Err(WeightsError::Damaged);
        }
        Ok(weights)
    }
}

fn split_u32(bytes: &[u8]) -> Result<(u32, &[u8]), WeightsError> {
    let (head, rest) = bytes.split_first_chunk().ok_or(WeightsError::Damaged)?;
    Ok((u32::from_le_bytes(*head), rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Weights<String> {
        let tensor =
            Array { name: "w".into(), shape: vec![2, 2], values: vec![0.5, -2.0, 0.0, 1024.0], ..Array::default() };
        Weights { model: "m".into(), tensors: vec![tensor] }
    }

    #[test]
    fn version_one_is_frozen() {
        let header = br#"{"model":"m","tensors":[{"name":"w","shape":[2,2]}]}"#;
        let bytes = [&b"DOCW\x01\0\0\0\x34\0\0\0"[..], header, &[0x38, 0xc0, 0, 0x64, 0, 0, 0, 0]].concat();
        assert_eq!(Weights::from_bytes(&bytes).ok(), Some(sample()));
        assert_eq!(sample().to_bytes().unwrap(), bytes);
    }

    #[test]
    fn version_two_is_frozen() {
        let header = br#"{"model":"m","tensors":[{"shape":[2,2],"narrow":true}]}"#;
        let bytes = [&b"DOCW\x02\0\0\0\x37\0\0\0"[..], header, &[8, 248, 8, 8, 0x38, 0x40, 0, 0]].concat();
        let weights = Weights::<String>::from_bytes(&bytes).unwrap();
        assert_eq!(weights.tensors[0].values, [4.0, -4.0, 16.0, 16.0]);
        assert_eq!(weights.to_bytes().unwrap(), bytes);
    }

    #[test]
    fn each_filter_has_a_step_of_its_own() {
        let values = vec![0.001, -0.002, 0.003, 0.004, 10.0, 20.0, -30.0, 40.0];
        let tensors = vec![Array { shape: vec![2, 4, 1, 1], narrow: true, values: values.clone(), ..Array::default() }];
        let bytes = Weights { model: (), tensors }.to_bytes_with(64.0).unwrap();
        assert_eq!(bytes.len() - 12 - usize::from(bytes[8]), 8 + 2 * 2);
        let read = Weights::<()>::from_bytes(&bytes).unwrap();
        assert!(read.tensors[0].values.iter().zip(values).all(|(got, value)| (got / value - 1.0).abs() < 0.03));
    }

    #[test]
    fn every_truncation_is_an_error() {
        let mut weights = sample();
        weights.tensors.push(Array { narrow: true, ..weights.tensors[0].clone() });
        let bytes = weights.to_bytes().unwrap();
        for end in 0..bytes.len() {
            assert!(Weights::<String>::from_bytes(&bytes[..end]).is_err(), "{end}");
        }
    }

    #[test]
    fn a_later_version_is_named() {
        let mut bytes = sample().to_bytes().unwrap();
        bytes[4] = 9;
        assert!(matches!(Weights::<String>::from_bytes(&bytes), Err(WeightsError::Newer(9))));
    }
}
