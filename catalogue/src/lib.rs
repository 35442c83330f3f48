//! What scanning and answering both stand on: text, the catalogue, a built site, and search. No Burn, no I/O.

pub mod catalogue;
#[cfg(any(test, feature = "fixtures"))]
pub mod fixtures;
pub mod glossary;
pub mod indexes;
pub mod memory;
pub mod normal;
pub mod numbers;
pub mod numerals;
pub mod passages;
pub mod phrasebook;
pub mod search;
pub mod site;
pub mod sound;
pub mod text;
pub mod tokens;
pub mod wording;
