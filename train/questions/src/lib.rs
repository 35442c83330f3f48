//! Labelled questions, as examples for Docent's models and as measures of its answers. No Burn.

pub mod cmrc;
pub mod corpus;
pub mod costume;
pub mod examples;
pub mod likeness;
pub mod pairs;
mod perceptron;
pub mod plain;
pub mod planner;
pub mod plans;
pub mod score;
pub mod scorer;
mod typos;
pub mod visitors;
pub mod vocabulary;
