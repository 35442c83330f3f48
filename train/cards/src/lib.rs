//! Generates labelled inheritor cards from a catalogue, and scores scans of them.
//!
//! [`Source`] invents what a card says, [`layout`] composes a [`page::Page`] of it, and the page
//! becomes a picture through [`render`] or, far more cheaply, noisy boxes through [`simulate`].

mod content;
mod dice;
pub mod layout;
pub mod page;
pub mod render;
pub mod score;
pub mod simulate;
pub mod transcript;
mod wording;

pub use content::{Content, Source, SourceError};
pub use dice::Dice;
