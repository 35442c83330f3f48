//! The file format of every model: a JSON header, then tensors in 16 bits.
//!
//! ```text
//! "DOCW"   u32 version   u32 header length   header   high bytes of every value   low bytes
//! ```
//!
//! High and low bytes stand apart because exponents repeat, and gzip then finds them. The format
//! owes nothing to Burn, so stored models outlive its releases.

use half::f16;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const MAGIC: &[u8; 4] = b"DOCW";
const VERSION: u32 = 1;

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Array {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub shape: Vec<usize>,
    #[serde(skip)]
    pub values: Vec<f32>,
}

/// Tensors, and a description `M` of the model that they belong to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weights<M> {
    pub model: M,
    pub tensors: Vec<Array>,
}

impl<M: Serialize + DeserializeOwned> Weights<M> {
    pub fn to_bytes(&self) -> Result<Vec<u8>, WeightsError> {
        let header = serde_json::to_vec(self)?;
        let length = u32::try_from(header.len()).map_err(|_| WeightsError::Damaged)?;
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &length.to_le_bytes(), header.as_slice()].concat();
        for plane in 0..2 {
            let values = self.tensors.iter().flat_map(|tensor| &tensor.values);
            bytes.extend(values.map(|&value| f16::from_f32(value).to_be_bytes()[plane]));
        }
        Ok(bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(WeightsError::Foreign)?;
        let (version, rest) = split_u32(rest)?;
        if version > VERSION {
            return Err(WeightsError::Newer(version));
        }
        let (length, rest) = split_u32(rest)?;
        let (header, data) = rest.split_at_checked(length as usize).ok_or(WeightsError::Damaged)?;
        let mut weights: Self = serde_json::from_slice(header)?;
        let (high, low) = data.split_at(data.len() / 2);
        let mut values = high.iter().zip(low).map(|(&high, &low)| f16::from_be_bytes([high, low]).to_f32());
        for tensor in &mut weights.tensors {
            let count = tensor.shape.iter().try_fold(1usize, |count, &side| count.checked_mul(side));
            let count = count.filter(|&count| count <= values.len()).ok_or(WeightsError::Damaged)?;
            tensor.values = values.by_ref().take(count).collect();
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
        let tensor = Array { name: "w".into(), shape: vec![2, 2], values: vec![0.5, -2.0, 0.0, 1024.0] };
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
    fn every_truncation_is_an_error() {
        let bytes = sample().to_bytes().unwrap();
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
