//! Decides, once for a picture, which way is up.
//!
//! The boxes give the axis of the text, and reading both ways gives its direction. That leaves one
//! doubt: a card on its side and a card set in columns both read downwards. The way that single
//! characters face tells them apart.

use docent_catalogue::text::is_han;
use docent_shared::model::{ModelError, OcrModel};
use image::{RgbImage, imageops};

use super::crop::{self, STRIP_HEIGHT};
use super::geometry::Quad;
use super::recognise::{Look, legibility, mostly_tall, read_quads};
use super::{TextLine, turned};

/// The classifier's strips are four squares wide.
const CELLS: usize = 4;
const WIDTH: u32 = CELLS as u32 * STRIP_HEIGHT;
const WITNESSES: usize = 5;
/// Most pictures are upright, so one is turned only on so many clear characters, and by this much of a verdict from -1 to 1.
const FEWEST_CHARACTERS: f32 = 3.0;
const CLEARLY: f32 = 0.2;

/// Clockwise quarter turns. `None` means that the lines plainly run to the right, which is by far the
/// commonest case: it is cheaper to read them first, and to ask [`set_in_columns`] afterwards.
pub async fn turns_to_upright(
    model: &dyn OcrModel,
    picture: &RgbImage,
    boxes: &[Quad],
) -> Result<Option<usize>, ModelError> {
    let axis = usize::from(mostly_tall(boxes));
    let mut longest: Vec<Quad> =
        boxes.iter().map(|quad| quad.turned(axis)).filter(|quad| quad.aspect() >= 1.5).collect();
    longest.sort_by(|a, b| b.length().total_cmp(&a.length()));
    longest.truncate(WITNESSES);
    if longest.is_empty() {
        return Ok(Some(0));
    }

    if axis == 0 {
        let strips: Vec<RgbImage> =
            longest.iter().map(|quad| crop::strip(picture, &middle(quad, CELLS as f32), 1.0)).collect();
        if uprightness(model, &strips).await? > 0.75 {
            return Ok(None);
        }
    }

    let forwards: Vec<Quad> = longest.iter().map(|quad| middle(quad, 6.5)).collect();
    let backwards: Vec<Quad> = forwards.iter().map(|quad| quad.turned(2)).collect();
    let forwards = read_quads(model, picture, &forwards, Look::Squeezed, &|_| ()).await?;
    let backwards = read_quads(model, picture, &backwards, Look::Squeezed, &|_| ()).await?;
    let [ahead, back]: [f32; 2] = [&forwards, &backwards].map(|lines| lines.iter().map(legibility).sum());
    if ahead.max(back) < FEWEST_CHARACTERS {
        return Ok(Some(0));
    }
    let (direction, lines) = if back > 1.05 * ahead + 1.0 { (axis + 2, backwards) } else { (axis, forwards) };

    // Rows should run to the right, which is direction 0, and columns downwards, which is 1.
    let lying = lying(model, picture, &lines).await?;
    let wanted = usize::from(lying > [CLEARLY, -CLEARLY, 0.0, 0.0][direction]);
    Ok(Some((4 + wanted - direction) % 4))
}

/// The middle of a line, at most `aspect` times as long as it is thick.
fn middle(quad: &Quad, aspect: f32) -> Quad {
    let half = (aspect / quad.aspect()).min(1.0) / 2.0;
    quad.between(0.5 - half, 0.5 + half)
}

/// From 1, when the strips look upright and their half turns don't, to -1.
async fn uprightness(model: &dyn OcrModel, strips: &[RgbImage]) -> Result<f32, ModelError> {
    let flipped: Vec<RgbImage> = strips.iter().map(|strip| turned(strip, 2)).collect();
    let both: Vec<&RgbImage> = strips.iter().chain(&flipped).collect();
    let upside_down = model.orient(crop::planes(&both, WIDTH as usize)).await?;
    let signed =
        upside_down.iter().enumerate().map(|(index, &chance)| if index < strips.len() { -chance } else { chance });
    Ok(signed.sum::<f32>() / strips.len() as f32)
}

/// Whether lines that run to the right are the columns of a picture on its side.
pub async fn set_in_columns(model: &dyn OcrModel, picture: &RgbImage, lines: &[TextLine]) -> Result<bool, ModelError> {
    Ok(lying(model, picture, lines).await? > CLEARLY)
}

/// From 1, if the characters lie on their sides when their lines are laid down, to -1.
///
/// The classifier learnt from laid-down columns too, and calls them upright. So each character gets a
/// quarter turn clockwise: a column's then stands, and a row's looks like a column's upside down.
async fn lying(model: &dyn OcrModel, picture: &RgbImage, lines: &[TextLine]) -> Result<f32, ModelError> {
    let mut quads = Vec::new();
    for line in lines {
        let half = 0.45 / line.quad.aspect();
        let han = line.glyphs.iter().filter(|glyph| is_han(glyph.character) && glyph.confidence > 0.7);
        quads.extend(han.map(|glyph| line.quad.between(glyph.at - half, glyph.at + half)));
    }
    let spread = quads.iter().step_by(quads.len().div_ceil(WITNESSES * CELLS).max(1));
    let cells: Vec<RgbImage> = spread.map(|quad| crop::warp(picture, quad, STRIP_HEIGHT, STRIP_HEIGHT)).collect();
    if (cells.len() as f32) < FEWEST_CHARACTERS {
        return Ok(0.0);
    }
    let restack = |cells: &[RgbImage]| {
        let mut strip = RgbImage::new(WIDTH, STRIP_HEIGHT);
        for (place, cell) in (0..CELLS as i64).zip(cells.iter().cycle()) {
            imageops::replace(&mut strip, &turned(cell, 1), place * i64::from(STRIP_HEIGHT), 0);
        }
        strip
    };
    uprightness(model, &cells.chunks(CELLS).map(restack).collect::<Vec<_>>()).await
}
