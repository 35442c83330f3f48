//! Docent's logic, the same on the command line and in a browser. No Burn, no I/O.

pub mod ask;
pub mod card;
pub mod catalogue;
pub mod ocr;
pub mod photo;
pub mod scan;
pub mod search;
pub mod site;
mod sound;
pub mod text;

#[cfg(test)]
mod fixtures;
