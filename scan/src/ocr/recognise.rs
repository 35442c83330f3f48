//! Reads the characters in each box.

use std::collections::BTreeMap;

use docent_catalogue::text::{fold_character, is_han};
use docent_shared::model::{ModelError, OcrModel, Step};
use image::RgbImage;

use super::geometry::Quad;
use super::{DOUBTFUL, Glyph, TextLine, crop};

/// A GPU compiles shaders for every new width, so strips are padded to a few.
const WIDTHS: [usize; 11] = [96, 160, 224, 320, 416, 512, 640, 800, 960, 1120, 1280];
/// Pixels of width in one batch, which bounds memory and keeps progress moving.
const BATCH_WIDTH: usize = 1600;
/// A line read with less confidence is tried in another direction.
const ASKEW: f32 = 0.75;
/// A line read with less confidence is no text.
const NOISE: f32 = 0.5;
/// The recogniser learnt from squeezed lines too, and its time goes by their width. A long line gets the first share
/// of its width, and a short one, which holds the values, the second.
const SQUEEZE: [f32; 2] = [0.7, 0.8];

/// How a line is shown to the recogniser.
#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Squeezed,
    Whole,
    /// In red light, where a seal over black text is as bright as the paper.
    Unsealed,
}

impl Look {
    fn strip(self, picture: &RgbImage, quad: &Quad) -> RgbImage {
        let squeeze = match quad.aspect() {
            _ if self != Self::Squeezed => 1.0,
            12.0.. => SQUEEZE[0],
            3.0.. => SQUEEZE[1],
            _ => 1.0,
        };
        let mut strip = crop::strip(picture, quad, squeeze);
        if self == Self::Unsealed {
            strip.pixels_mut().for_each(|pixel| pixel.0 = [pixel[0]; 3]);
        }
        strip
    }
}

/// Whether a line has red ink beside dark ink.
fn is_sealed(picture: &RgbImage, quad: &Quad) -> bool {
    let strip = crop::strip(picture, quad, 0.5);
    let share = |is_ink: fn([i32; 3]) -> bool| {
        strip.pixels().filter(|pixel| is_ink(pixel.0.map(i32::from))).count() as f32 * 3.0 / strip.len() as f32
    };
    (0.01..0.4).contains(&share(|[red, green, blue]| red > green.max(blue) + 70)) && share(|[red, ..]| red < 110) > 0.01
}

/// Each box in the direction of its text. Among columns, a box that is a little tall holds two characters; among rows,
/// a narrow one.
pub fn directed(boxes: &[Quad]) -> Vec<Quad> {
    let tall = if mostly_tall(boxes) { 1.25 } else { 1.5 };
    boxes.iter().map(|quad| quad.turned(usize::from(quad.aspect() * tall <= 1.0))).collect()
}

pub fn is_text(line: &TextLine) -> bool {
    line.confidence() >= NOISE
}

/// About how many characters were read clearly.
pub fn legibility(line: &TextLine) -> f32 {
    line.glyphs.iter().map(|glyph| glyph.confidence.powi(4)).sum()
}

/// A quick look at every line, and further looks at those that leave a doubt. `done` hears how many are finished.
pub async fn read_lines(
    model: &dyn OcrModel,
    picture: &RgbImage,
    quads: &[Quad],
    done: &dyn Fn(u64),
) -> Result<Vec<TextLine>, ModelError> {
    let mut lines = read_quads(model, picture, quads, Look::Squeezed, done).await?;
    for line in &mut lines {
        let quad = line.quad;
        let look = async |quad: Quad, look: Look| {
            Ok::<_, ModelError>(read_quads(model, picture, &[quad], look, &|_| ()).await?.remove(0))
        };
        let doubts =
            line.glyphs.iter().filter(|glyph| glyph.confidence < DOUBTFUL && glyph.character.is_alphanumeric());
        // Prose bears a doubtful character in twenty.
        let is_doubtful = doubts.count() > line.glyphs.len() / 20 || line.glyphs.is_empty();
        if is_doubtful && quad.aspect() >= 3.0 {
            let whole = look(quad, Look::Whole).await?;
            if legibility(&whole) > legibility(line) {
                *line = whole;
            }
        }
        if is_sealed(picture, &quad) {
            // A name that is printed in red would be lost, and the line be that much shorter.
            let unsealed = look(quad, Look::Unsealed).await?;
            if legibility(&unsealed) > legibility(line) - 0.5 {
                *line = unsealed;
            }
        }
        if line.confidence() < ASKEW {
            let other = look(other_direction(quad), Look::Squeezed).await?;
            if other.confidence() > ASKEW.max(line.confidence() + 0.15) && other.glyphs.len() >= line.glyphs.len() {
                *line = other;
            }
        }
    }
    Ok(lines)
}

/// The two scripts write some characters almost alike, and the recogniser mixes them up. On a page that has no other
/// Traditional characters, those are Simplified too.
pub fn settle_script(lines: &mut [TextLine]) {
    const TWINS: &str = "黃吳呂內戶宮溫奧粵悅彥姍別沒虛爭靜禿晉橫搖瑤遙強兌脫毀冊刪丟淨俠夾陝麥";
    let han = || lines.iter().flat_map(|line| &line.glyphs).map(|glyph| glyph.character).filter(|&c| is_han(c));
    let traditional = han().filter(|&c| fold_character(c) != c && !TWINS.contains(c)).count();
    if han().count() >= 20 && 30 * traditional < han().count() {
        let glyphs = lines.iter_mut().flat_map(|line| &mut line.glyphs);
        glyphs
            .filter(|glyph| TWINS.contains(glyph.character))
            .for_each(|glyph| glyph.character = fold_character(glyph.character));
    }
}

/// Whether more of the text lies in tall boxes than in wide ones.
pub fn mostly_tall(boxes: &[Quad]) -> bool {
    boxes.iter().map(|quad| quad.thickness() - quad.length()).sum::<f32>() > 0.0
}

/// A short box may run along its other side; a long one can only run backwards.
fn other_direction(quad: Quad) -> Quad {
    match (quad.aspect() < 2.2, quad.is_vertical()) {
        (true, true) => quad.turned(3),
        (true, false) if quad.aspect() < 1.0 => quad.turned(1),
        _ => quad.turned(2),
    }
}

/// One line for each quad, read in the quad's direction. `done` hears how many are finished.
pub async fn read_quads(
    model: &dyn OcrModel,
    picture: &RgbImage,
    quads: &[Quad],
    look: Look,
    done: &dyn Fn(u64),
) -> Result<Vec<TextLine>, ModelError> {
    let strips: Vec<RgbImage> = quads.iter().map(|quad| look.strip(picture, quad)).collect();
    let mut by_width: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (index, strip) in strips.iter().enumerate() {
        let width = strip.width() as usize;
        let padded = WIDTHS.into_iter().find(|&padded| padded >= width).unwrap_or(width.next_multiple_of(320));
        let padded = if model.compiles_shapes() { padded } else { (width + 4).next_multiple_of(16).max(48) };
        by_width.entry(padded).or_default().push(index);
    }

    let mut lines: Vec<TextLine> = quads.iter().map(|&quad| TextLine { quad, glyphs: Vec::new() }).collect();
    let mut finished = 0;
    for (width, indices) in by_width {
        for batch in indices.chunks((BATCH_WIDTH / width).max(1)) {
            done(finished);
            let pictures: Vec<&RgbImage> = batch.iter().map(|&index| &strips[index]).collect();
            for (&index, steps) in batch.iter().zip(model.recognise(crop::planes(&pictures, width)).await?) {
                lines[index].glyphs = collapse(&steps, width as f32 / strips[index].width() as f32);
            }
            finished += batch.len() as u64;
        }
    }
    Ok(lines)
}

/// Greedy CTC decoding. `stretch` is the padded width over the text's.
fn collapse(steps: &[Step], stretch: f32) -> Vec<Glyph> {
    let mut glyphs = Vec::new();
    let (mut start, mut after_space) = (0, false);
    for run in steps.chunk_by(|a, b| a.character == b.character) {
        match run[0].character {
            Some(character) if character.is_whitespace() => after_space = true,
            Some(character) => glyphs.push(Glyph {
                character,
                at: ((start as f32 + run.len() as f32 / 2.0) / steps.len() as f32 * stretch).min(1.0),
                confidence: run.iter().map(|step| step.probability).fold(0.0, f32::max),
                after_space: std::mem::take(&mut after_space),
            }),
            None => {}
        }
        start += run.len();
    }
    glyphs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_twin_follows_the_script_of_its_page() {
        for (page, name) in [("国家级非物质文化遗产代表性传承人", "黄"), ("國家級非物質文化遺產代表性傳承人", "黃")]
        {
            let mut lines = [page, page, "黃"].map(|text| crate::fixtures::row(text, 0.0, 0.0));
            settle_script(&mut lines);
            assert_eq!(lines[2].text(), name);
        }
    }

    #[test]
    fn repeats_merge_unless_a_blank_parts_them() {
        let steps: Vec<Step> =
            "11_1 a褙_".chars().map(|c| Step { character: (c != '_').then_some(c), probability: 0.9 }).collect();
        let glyphs = collapse(&steps, 1.0);
        assert_eq!(super::super::spell(&glyphs), "11 a褙");
        assert_eq!(glyphs[0].at, 0.125);
    }
}
