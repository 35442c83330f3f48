//! Files as offices save them: tables, documents and recordings.
//!
//! These readers give what the file's owner sees, and mark what is hidden. What is published is for
//! [`crate::exhibition`] to decide.

pub mod document;
mod drawings;
pub mod grid;
mod json_lines;
mod markdown;
mod ods;
mod package;
pub mod recording;
mod separated;
pub mod shown;
pub mod text;
mod word;
mod xls;
mod xls_drawings;
mod xlsx;

use std::sync::Arc;

pub use self::package::resolve;

/// How a workbook or a document begins: as a zip archive, or in Microsoft's older compound format.
const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND: &[u8] = b"\xd0\xcf\x11\xe0";

type Failure = Box<dyn std::error::Error>;

/// A picture inside a workbook or a document.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    /// Empty if the file names a picture that it doesn't hold.
    pub file: Arc<[u8]>,
    /// The shares that its owner has cut off at the left, top, right and bottom. The file still holds those parts.
    pub crop: [f32; 4],
}
