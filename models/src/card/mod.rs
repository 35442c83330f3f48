//! The card model: text encoder, BiLSTM, positional attention and GCN, labelling characters.

mod batch;
mod config;
mod inference;
mod model;
mod vocabulary;

pub use batch::Batch;
pub use config::CardConfig;
pub use inference::CardReader;
pub use model::CardNetwork;
pub use vocabulary::Vocabulary;
