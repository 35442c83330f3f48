//! From a question to an answer with its sources. No Burn, no I/O.

pub mod ask;
pub mod classifiers;
pub mod costume;
pub mod language;
pub mod library;
pub mod perceptron;
pub mod phrases;
pub mod probability;
pub mod reader;
