//! From a photo to a card's fields and the person's record. No Burn, no I/O.

pub mod card;
pub mod link;
pub mod ocr;
pub mod photo;
pub mod repair;
pub mod scan;

#[cfg(test)]
mod fixtures;
