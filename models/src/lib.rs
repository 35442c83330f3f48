//! Docent's Burn networks, behind the traits of `docent-shared`.

#[cfg(any(feature = "cpu", feature = "webgpu"))]
pub mod backend;
pub mod card;
pub mod encoder;
pub mod lstm;
pub mod ocr;
pub mod operators;
mod parameters;
pub mod question;
pub mod reader;
pub mod tensors;

use std::io::Read;

use docent_shared::model::{ModelError, ReaderFiles};

// The models that Docent ships, as weights files.
pub static CARD_WEIGHTS: &[u8] = include_bytes!("../weights/card.bin");
pub static EMBEDDER_WEIGHTS: &[u8] = include_bytes!("../weights/embedder.bin");
pub static QUESTION_WEIGHTS: &[u8] = include_bytes!("../weights/question.bin");

/// The reader's file is kept gzipped, which takes a third off the repository and the program.
pub fn reader_weights() -> Result<Vec<u8>, ModelError> {
    let mut unpacking = flate2::read::GzDecoder::new(&include_bytes!("../weights/reader.bin.gz")[..]);
    let mut file = Vec::new();
    unpacking.read_to_end(&mut file).map_err(tensors::failed)?;
    Ok(file)
}

pub fn reader_files() -> Result<ReaderFiles, ModelError> {
    Ok(ReaderFiles { reader: reader_weights()?, question: QUESTION_WEIGHTS.to_vec() })
}
