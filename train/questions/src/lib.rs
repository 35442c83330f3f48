//! Labelled questions, as examples for Docent's models and as measures of its answers. No Burn.

mod cases;
pub mod choice;
pub mod cmrc;
pub mod corpus;
pub mod costume;
pub mod examples;
pub mod likeness;
pub mod pairs;
pub mod plain;
pub mod planner;
pub mod plans;
pub mod public;
pub mod score;
pub mod scorer;
pub mod topics;
mod typos;
pub mod visitors;
pub mod vocabulary;
