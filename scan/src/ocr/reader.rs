//! Reads a picture in steps. Short lines come first, since they mostly name the person, and then its prose.

use std::borrow::Cow;

use docent_shared::model::{ModelError, OcrModel};
use docent_shared::progress::{Progress, Report, Stage};
use image::RgbImage;

use super::geometry::{Point, Quad};
use super::{Reading, TextLine, columns, detect, orient, recognise, turned};

/// A line of prose is at least so many times as long as it is thick.
const PROSE_ASPECT: f32 = 7.0;
/// So many lines of prose are read in one step.
const STEP: usize = 2;

pub struct Reader<'a> {
    model: &'a dyn OcrModel,
    report: Report<'a>,
    /// Turned upright.
    picture: Cow<'a, RgbImage>,
    /// In the order in which they are read, and each in the direction of its text.
    quads: Vec<Quad>,
    done: usize,
    read: Reading,
}

/// Whether a box is one of a paragraph's full lines: another starts and ends level with it, just above or below.
fn is_prose(quad: &Quad, all: &[Quad]) -> bool {
    let (axis, size) = (quad.run().unit(), quad.thickness());
    let is_next = |other: &Quad| {
        let [start, end] = [0, 1].map(|corner| (other.0[corner] - quad.0[corner]).along(axis));
        other != quad && start.y.abs() < 2.0 * size && start.x.abs() < 2.0 * size && end.x.abs() < 0.8 * size
    };
    quad.aspect() >= PROSE_ASPECT && all.iter().any(is_next)
}

impl<'a> Reader<'a> {
    /// Finds the text, turns it upright, and reads all but its prose.
    pub async fn start(model: &'a dyn OcrModel, picture: &'a RgbImage, report: Report<'a>) -> Result<Self, ModelError> {
        report(Progress::start(Stage::Detect));
        let boxes = detect::find_boxes(model, picture).await?;
        let size = Point::new(picture.width() as f32, picture.height() as f32);
        let read = Reading { lines: Vec::new(), turns: 0, unread: 0, size };
        let mut reader = Self { model, report, picture: Cow::Borrowed(picture), quads: Vec::new(), done: 0, read };

        let decided = orient::turns_to_upright(model, picture, &boxes).await?;
        let mut turns = decided.unwrap_or(0);
        if turns == 0 {
            reader.begin(&boxes).await?;
            turns = usize::from(decided.is_none() && orient::set_in_columns(model, picture, &reader.read.lines).await?);
        }
        if turns != 0 {
            // The detector groups characters better when they stand upright, so it looks again.
            reader.picture = Cow::Owned(turned(picture, turns));
            reader.read = Reading { lines: Vec::new(), turns, unread: 0, size };
            reader.begin(&detect::find_boxes(model, &reader.picture).await?).await?;
        }
        Ok(reader)
    }

    async fn begin(&mut self, boxes: &[Quad]) -> Result<(), ModelError> {
        let quads = recognise::directed(boxes);
        let (mut prose, short): (Vec<Quad>, Vec<Quad>) = quads.iter().partition(|quad| is_prose(quad, &quads));
        // Columns are read from the right.
        let place = |quad: &Quad| if quad.is_vertical() { -quad.centre().x } else { quad.centre().y };
        prose.sort_by(|a, b| place(a).total_cmp(&place(b)));
        let count = short.len().max(STEP);
        (self.quads, self.done) = ([short, prose].concat(), 0);
        self.read_next(count).await
    }

    async fn read_next(&mut self, count: usize) -> Result<(), ModelError> {
        let (before, total) = (self.done as u64, self.quads.len() as u64);
        let quads = &self.quads[self.done..self.quads.len().min(self.done + count)];
        let progress = |done: u64| (self.report)(Progress { stage: Stage::Recognise, done: before + done, total });
        for line in recognise::read_lines(self.model, &self.picture, quads, &progress).await? {
            if recognise::is_text(&line) {
                self.read.lines.push(line);
            } else if line.quad.aspect() >= 2.0 {
                self.read.unread += 1;
            }
        }
        self.done += quads.len();
        Ok(())
    }

    pub fn is_done(&self) -> bool {
        self.done == self.quads.len()
    }

    pub async fn read_more(&mut self) -> Result<(), ModelError> {
        self.read_next(STEP).await
    }

    /// The lines that have been read so far.
    pub fn lines(&self) -> Vec<TextLine> {
        let join = |column: &Vec<usize>| columns::joined(&self.read.lines, column);
        let mut lines: Vec<TextLine> = columns::of(&self.read.lines).iter().map(join).collect();
        recognise::settle_script(&mut lines);
        lines
    }

    pub async fn finish(mut self) -> Result<Reading, ModelError> {
        self.read_next(self.quads.len()).await?;
        Ok(Reading { lines: self.lines(), ..self.read })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::row;

    #[test]
    fn full_lines_of_a_paragraph_are_prose_and_the_ragged_ones_of_a_form_are_not() {
        let lengths = [9, 14, 20, 20, 6];
        let quads: Vec<Quad> = (0..5).map(|at| row(&"一".repeat(lengths[at]), 0.0, at as f32 * 36.0).quad).collect();
        assert_eq!(Vec::from_iter(quads.iter().map(|quad| is_prose(quad, &quads))), [false, false, true, true, false]);
    }
}
