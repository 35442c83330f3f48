//! Turns a text into a vector: the sum of a trained vector for each of its tokens.

use docent_shared::model::ModelError;
use docent_shared::reading::Vocabulary;
use docent_shared::weights::{Array, Weights};
use serde::{Deserialize, Serialize};

use crate::tokens::Tokenizer;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    vocabulary: Vocabulary,
}

pub struct Embedder {
    tokenizer: Tokenizer,
    table: Vec<f32>,
    pub width: usize,
}

fn failed(cause: impl ToString) -> ModelError {
    ModelError(cause.to_string())
}

impl Embedder {
    /// The weights file of a table that has a row for each piece.
    pub fn file(vocabulary: Vocabulary, table: Vec<f32>) -> Result<Vec<u8>, ModelError> {
        let shape = vec![vocabulary.pieces.len(), table.len() / vocabulary.pieces.len().max(1)];
        let tensors = vec![Array { shape, narrow: true, values: table, ..Array::default() }];
        Weights { model: Header { format: FORMAT, vocabulary }, tensors }.to_bytes().map_err(failed)
    }

    pub fn from_bytes(file: &[u8]) -> Result<Self, ModelError> {
        let Weights { model: Header { format, vocabulary }, mut tensors } =
            Weights::from_bytes(file).map_err(failed)?;
        if format > FORMAT {
            return Err(failed(format!("embedder format {format} needs a newer Docent")));
        }
        let fits =
            |table: &Array| matches!(table.shape[..], [rows, width] if rows == vocabulary.pieces.len() && width > 0);
        let table = tensors.pop().filter(fits).ok_or_else(|| failed("the embedder's table misfits its vocabulary"))?;
        Ok(Self { tokenizer: Tokenizer::new(&vocabulary)?, width: table.shape[1], table: table.values })
    }

    /// Only its direction has a meaning. It is as coarse as keeps that, so that an index compresses well.
    pub fn embed(&self, text: &str) -> Vec<i8> {
        let mut sum = vec![0.0f32; self.width];
        for token in self.tokenizer.tokens(text) {
            let row = &self.table[token.id * self.width..][..self.width];
            sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
        }
        let deviation = (sum.iter().map(|value| value * value).sum::<f32>() / self.width as f32).sqrt().max(1e-9);
        sum.iter().map(|value| (4.0 * value / deviation).round() as i8).collect()
    }
}

/// The cosine of two vectors' angle, and 0 if either is zero.
pub fn cosine(a: &[i8], b: &[i8]) -> f32 {
    let dot = |a: &[i8], b: &[i8]| a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum::<i32>() as f32;
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(1.0)
}
