//! Known answers. A GPU's shader can fail in silence, and some browsers compute SIMD wrongly, so a device must first
//! repeat what the builder's machine got from the same networks.

use serde::{Deserialize, Serialize};

use crate::model::{ModelError, ReaderModel};
use crate::reading::Marked;

/// Backends round differently, and differ by a small part of this.
const TOLERANCE: f32 = 0.3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KnownAnswers {
    pub card: Vec<f32>,
    pub reader: Vec<f32>,
}

/// The reader's scores for a short fixed input.
pub async fn of_reader(model: &dyn ReaderModel) -> Result<Vec<f32>, ModelError> {
    let scores = model.read(&[Marked { tokens: (100..108).collect(), marks: Vec::new() }]).await?;
    Ok(scores.iter().flat_map(|scores| [scores.answers].into_iter().chain(scores.starts.clone())).collect())
}

pub fn wrong_answer() -> ModelError {
    ModelError("this device got a known answer wrong".into())
}

pub fn confirm(got: &[f32], known: &[f32]) -> Result<(), ModelError> {
    let is_same = got.len() == known.len() && got.iter().zip(known).all(|(got, known)| (got - known).abs() < TOLERANCE);
    if is_same { Ok(()) } else { Err(wrong_answer()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_numbers_near_the_known_ones_pass() {
        assert!(confirm(&[1.05, -3.0], &[1.0, -3.1]).is_ok());
        for got in [&[0.0, 0.0][..], &[1.0], &[1.0, f32::NAN]] {
            assert!(confirm(got, &[1.0, -3.1]).is_err());
        }
    }
}
