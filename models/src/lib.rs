//! Docent's Burn networks, behind the traits of `docent-shared`.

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

// The models that Docent ships, as weights files.
pub static CARD_WEIGHTS: &[u8] = include_bytes!("../weights/card.bin");
pub static EMBEDDER_WEIGHTS: &[u8] = include_bytes!("../weights/embedder.bin");
pub static READER_WEIGHTS: &[u8] = include_bytes!("../weights/reader.bin");
pub static QUESTION_WEIGHTS: &[u8] = include_bytes!("../weights/question.bin");

pub fn reader_files() -> docent_shared::model::ReaderFiles {
    docent_shared::model::ReaderFiles { reader: READER_WEIGHTS.to_vec(), question: QUESTION_WEIGHTS.to_vec() }
}
