//! What is wrong with a photo that another would mend.

use docent_shared::scan::Advice;

use crate::ocr::geometry::Quad;
use crate::ocr::{DOUBTFUL, Reading, TextLine};

/// Text is hard to read when this share of it is doubtful.
const DOUBTFUL_SHARE: f32 = 0.12;

/// `lines` are those of the card.
pub fn on(lines: &[TextLine], reading: &Reading) -> Vec<Advice> {
    let glyphs = || lines.iter().flat_map(|line| &line.glyphs);
    // A box that gave no text stands for a few characters.
    let doubtful = glyphs().filter(|glyph| glyph.confidence < DOUBTFUL).count() + 3 * reading.unread;
    let is_blurred = doubtful as f32 >= DOUBTFUL_SHARE * (glyphs().count() + 3 * reading.unread) as f32;
    let is_cut_off = lines.iter().any(|line| line.glyphs.len() > 1 && is_cut(&line.quad, reading));
    [(is_blurred, Advice::Blurred), (is_cut_off, Advice::CutOff)]
        .into_iter()
        .filter_map(|(holds, advice)| holds.then_some(advice))
        .collect()
}

/// A box is grown beyond its ink, so one whose ink ends at the picture's edge reaches over it.
pub fn is_cut(quad: &Quad, reading: &Reading) -> bool {
    let ([a, b, c, d], size) = (quad.0, reading.upright_size());
    let middles = [a + b, b + c, c + d, d + a].map(|sum| sum * 0.5);
    middles.iter().any(|point| point.x.min(point.y).min(size.x - point.x).min(size.y - point.y) < 0.0)
}
