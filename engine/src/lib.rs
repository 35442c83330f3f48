//! Docent's logic, the same on the command line and in a browser. No Burn, no I/O.

pub mod ask;
pub mod card;
pub mod catalogue;
pub mod costume;
pub mod glossary;
pub mod memory;
pub mod ocr;
pub mod perceptron;
pub mod photo;
pub mod reader;
pub mod scan;
pub mod search;
pub mod site;
pub mod sound;
pub mod text;
pub mod tokens;

#[cfg(test)]
mod fixtures;
