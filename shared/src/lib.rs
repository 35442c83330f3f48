//! What every Docent crate agrees on: records, results, the site format, and the traits for models
//! and storage.

pub mod answer;
pub mod card;
pub mod columns;
pub mod costume;
pub mod field;
pub mod inventory;
pub mod known;
pub mod model;
pub mod network;
pub mod ontology;
pub mod parsing;
pub mod policy;
pub mod progress;
pub mod prose;
pub mod reading;
pub mod record;
pub mod relay;
pub mod report;
pub mod ruling;
pub mod scan;
pub mod sheet;
pub mod site;
pub mod store;
pub mod studio;
pub mod weights;
