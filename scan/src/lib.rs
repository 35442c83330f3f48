//! From a photo to a card's fields and the person's record. No Burn, no I/O.

pub mod card;
pub mod known;
pub mod link;
pub mod mentions;
mod objects;
pub mod ocr;
pub mod photo;
pub mod repair;
pub mod scan;

#[cfg(test)]
mod fixtures;
