//! Lines and cards for tests.

pub use docent_catalogue::fixtures::records;
use docent_shared::field::Field;

use crate::card::decode::{Value, Values};
use crate::ocr::geometry::Rect;
use crate::ocr::{Glyph, TextLine};

/// A character after `?` was read with little confidence.
pub fn glyphs(text: &str) -> Vec<Glyph> {
    let count = text.chars().filter(|&c| c != '?').count() as f32;
    let mut glyphs = Vec::new();
    let mut confidence = 0.99;
    for character in text.chars() {
        if character != '?' {
            glyphs.push(Glyph { character, at: (glyphs.len() as f32 + 0.5) / count, confidence, after_space: false });
        }
        confidence = if character == '?' { 0.5 } else { 0.99 };
    }
    glyphs
}

pub fn row(text: &str, x: f32, y: f32) -> TextLine {
    let glyphs = glyphs(text);
    TextLine { quad: Rect::new(x, y, 24.0 * glyphs.len() as f32, 24.0).quad(), glyphs }
}

pub fn column(text: &str, x: f32, y: f32) -> TextLine {
    let glyphs = glyphs(text);
    TextLine { quad: Rect::new(x, y, 24.0, 24.0 * glyphs.len() as f32).quad().turned(1), glyphs }
}

pub fn card(fields: &[(Field, &str)]) -> Values {
    fields
        .iter()
        .map(|&(field, text)| {
            (field, Value { glyphs: glyphs(text), likelihood: 1.0, certainty: 1.0, ..Value::default() })
        })
        .collect()
}
