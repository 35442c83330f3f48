//! Docent's Burn networks, behind the traits of `docent-shared`.

pub mod backend;
pub mod card;
pub mod encoder;
pub mod gelu;
mod lstm;
pub mod ocr;
mod parameters;
pub mod reader;
pub mod tensors;

/// The card model that Docent ships, as a weights file.
pub const CARD_WEIGHTS: &[u8] = include_bytes!("../weights/card.bin");
