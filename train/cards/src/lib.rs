//! What the card model learns from and is measured on, without Burn.
//!
//! [`Source`] invents what a card says, [`layout`] composes a [`page::Page`] of it, and the page
//! becomes a picture through [`render`] or, far more cheaply, noisy boxes through [`simulate`]. A [`lesson`] is a
//! supply of such boxes: [`generated`] cards, a museum's own after [`review`], or public [`documents`].

mod align;
pub mod archive;
pub mod causes;
mod clauses;
mod content;
pub mod curves;
mod dice;
pub mod documents;
pub mod generated;
pub mod layout;
pub mod lesson;
mod lexicon;
pub mod page;
pub mod render;
pub mod review;
pub mod score;
pub mod simulate;
pub mod transcript;
mod wording;

pub use content::{Content, Source, SourceError};
pub use dice::Dice;
