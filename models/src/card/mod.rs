//! The card model: text encoder, BiLSTM, positional attention and GCN, labelling characters.

mod batch;
mod config;
mod inference;
mod model;

pub use batch::Batch;
pub use config::{CardConfig, Vocabulary};
pub use inference::CardReader;
pub use model::CardNetwork;
