//! From pixels to lines of text: detect, turn upright, crop, recognise.

pub mod columns;
pub mod crop;
mod detect;
pub mod geometry;
pub mod layout;
mod orient;
mod reader;
mod recognise;

use docent_shared::model::{ModelError, OcrModel};
use docent_shared::progress::Report;
use image::{RgbImage, imageops};

use self::geometry::{Point, Quad};
pub use self::reader::Reader;

/// A character read with less confidence may be wrong.
pub const DOUBTFUL: f32 = 0.9;

/// One character that was read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    pub character: char,
    /// Its centre along the line, from 0 to 1.
    pub at: f32,
    pub confidence: f32,
    pub after_space: bool,
}

/// A box of text. A vertical one runs downwards, so its quad starts at the top right.
#[derive(Clone, Debug, PartialEq)]
pub struct TextLine {
    pub quad: Quad,
    /// Never white space.
    pub glyphs: Vec<Glyph>,
}

impl TextLine {
    pub fn text(&self) -> String {
        spell(&self.glyphs)
    }

    pub fn confidence(&self) -> f32 {
        self.glyphs.iter().map(|glyph| glyph.confidence).sum::<f32>() / self.glyphs.len().max(1) as f32
    }

    /// The part of the box that holds a range of its glyphs.
    pub fn part(&self, range: std::ops::Range<usize>) -> Quad {
        let border = |before: usize| match before {
            0 => 0.0,
            _ if before >= self.glyphs.len() => 1.0,
            _ => (self.glyphs[before - 1].at + self.glyphs[before].at) / 2.0,
        };
        self.quad.between(border(range.start), border(range.end))
    }
}

/// Chinese is often spaced out for looks, so only a space between Latin words is kept.
pub fn spell(glyphs: &[Glyph]) -> String {
    let mut text = String::new();
    for glyph in glyphs {
        if glyph.after_space && glyph.character.is_ascii() && text.ends_with(|last: char| last.is_ascii()) {
            text.push(' ');
        }
        text.push(glyph.character);
    }
    text
}

/// The text of a picture.
pub struct Reading {
    /// In pixels of the picture once it is turned upright.
    pub lines: Vec<TextLine>,
    /// Clockwise quarter turns that make the picture upright.
    pub turns: usize,
    /// How many long boxes gave no text.
    pub unread: usize,
    size: Point,
}

impl Reading {
    pub fn upright_size(&self) -> Point {
        if self.turns % 2 == 1 { Point::new(self.size.y, self.size.x) } else { self.size }
    }

    /// Where a point of the upright picture lies in the picture as it was given.
    pub fn unturned(&self, Point { x, y }: Point) -> Point {
        match self.turns {
            1 => Point::new(y, self.size.y - x),
            2 => Point::new(self.size.x - x, self.size.y - y),
            3 => Point::new(self.size.x - y, x),
            _ => Point::new(x, y),
        }
    }

    /// The reverse of [`Reading::unturned`].
    pub fn turned(&self, Point { x, y }: Point) -> Point {
        match self.turns {
            1 => Point::new(self.size.y - y, x),
            3 => Point::new(y, self.size.x - x),
            _ => self.unturned(Point::new(x, y)),
        }
    }
}

pub async fn read(model: &dyn OcrModel, picture: &RgbImage, report: Report<'_>) -> Result<Reading, ModelError> {
    Reader::start(model, picture, report).await?.finish().await
}

/// `picture` after clockwise quarter turns.
pub fn turned(picture: &RgbImage, turns: usize) -> RgbImage {
    match turns % 4 {
        1 => imageops::rotate90(picture),
        2 => imageops::rotate180(picture),
        3 => imageops::rotate270(picture),
        _ => picture.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_is_found_again_after_any_turn() {
        let mut picture = RgbImage::new(7, 4);
        picture.put_pixel(5, 1, [255; 3].into());
        for turns in 0..4 {
            let upright = turned(&picture, turns);
            let (x, y, _) = upright.enumerate_pixels().find(|(_, _, pixel)| pixel[0] > 0).unwrap();
            let reading = Reading { lines: Vec::new(), turns, unread: 0, size: Point::new(7.0, 4.0) };
            assert_eq!(reading.unturned(Point::new(x as f32 + 0.5, y as f32 + 0.5)), Point::new(5.5, 1.5));
            assert_eq!(reading.turned(Point::new(5.5, 1.5)), Point::new(x as f32 + 0.5, y as f32 + 0.5));
        }
    }
}
