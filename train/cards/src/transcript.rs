//! Character accuracy of OCR against transcribed regions, however either side splits its lines.
//!
//! Each region is compared with the best-matching stretch of the lines that overlap it. A character
//! that is wrong, missing or inserted within that stretch is an error.

use std::fmt;

use docent_scan::ocr::geometry::{Point, Rect};
use docent_shared::scan::Line;

use crate::score::fold;

/// The transcription of a region that nobody could read.
const UNREADABLE: &str = "###";

pub struct Region {
    bounds: Rect,
    text: String,
}

fn bounds(numbers: &[f32]) -> Rect {
    Rect::around(numbers.as_chunks().0.iter().map(|&[x, y]| Point::new(x, y)))
}

impl Region {
    /// From `x1,y1,…,x4,y4,text`.
    pub fn parse(line: &str) -> Option<Self> {
        let mut parts = line.trim_start_matches('\u{feff}').splitn(9, ',');
        let numbers: Vec<f32> =
            parts.by_ref().take(8).map(|number| number.trim().parse().ok()).collect::<Option<_>>()?;
        Some(Self { bounds: bounds(&numbers), text: parts.next()?.to_owned() })
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct TextScore {
    characters: usize,
    errors: usize,
    read: usize,
}

impl TextScore {
    pub fn add(&mut self, regions: &[Region], lines: &[Line]) {
        let lines: Vec<(Rect, Vec<char>)> =
            lines.iter().map(|line| (bounds(&line.corners.map(|number| number as f32)), fold(&line.text))).collect();
        self.read += lines.iter().map(|(_, text)| text.len()).sum::<usize>();
        for Region { bounds, text } in regions.iter().filter(|region| region.text != UNREADABLE) {
            let area = |rect: &Rect| rect.width() * rect.height();
            let overlaps = |(rect, _): &&(Rect, Vec<char>)| {
                rect.overlap_x(bounds).max(0.0) * rect.overlap_y(bounds).max(0.0) > 0.3 * area(rect).min(area(bounds))
            };
            let mut near: Vec<&(Rect, Vec<char>)> = lines.iter().filter(overlaps).collect();
            let along = |rect: &Rect| if bounds.width() >= bounds.height() { rect.left } else { rect.top };
            near.sort_by(|a, b| along(&a.0).total_cmp(&along(&b.0)));
            let truth = fold(text);
            self.characters += truth.len();
            self.errors += distance_within(&truth, near.iter().flat_map(|(_, text)| text));
        }
    }
}

/// The least edit distance from `truth` to any stretch of `read`.
fn distance_within<'a>(truth: &[char], read: impl Iterator<Item = &'a char>) -> usize {
    let mut column: Vec<usize> = (0..=truth.len()).collect();
    let mut best = truth.len();
    for character in read {
        let mut diagonal = 0;
        for (index, wanted) in truth.iter().enumerate() {
            let cost = (diagonal + usize::from(wanted != character)).min(column[index] + 1).min(column[index + 1] + 1);
            diagonal = std::mem::replace(&mut column[index + 1], cost);
        }
        best = best.min(column[truth.len()]);
    }
    best
}

impl fmt::Display for TextScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let accuracy = 100.0 - 100.0 * self.errors as f64 / self.characters.max(1) as f64;
        write!(
            f,
            "character accuracy {accuracy:.1}%: {} errors in {} characters, {} read in all",
            self.errors, self.characters, self.read
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merged_lines_cost_nothing_but_misreadings_and_text_elsewhere_do() {
        let regions = [
            "0,0,40,0,40,20,0,20,苏绣",
            "50,0,90,0,90,20,50,20,蜡染,布",
            "0,90,40,90,40,99,0,99,苏绣",
            "0,0,9,0,9,9,0,9,###",
        ];
        let line = Line { text: "苏绣 腊染，布".into(), confidence: 1.0, corners: [0, 0, 90, 0, 90, 20, 0, 20] };
        let mut score = TextScore::default();
        score.add(&regions.map(|region| Region::parse(region).unwrap()), &[line]);
        assert_eq!(score, TextScore { characters: 8, errors: 3, read: 6 });
    }
}
