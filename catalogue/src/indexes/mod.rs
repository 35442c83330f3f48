//! The keyword and vector indexes. The builder writes them and the browser reads them, both with the code here, so they
//! can't split text differently.

pub mod embedder;
pub mod index;
pub mod slots;
pub mod terms;
pub mod vectors;
