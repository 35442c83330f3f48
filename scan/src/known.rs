//! Checks that a device runs the networks for scanning rightly. See [`docent_shared::known`].

use docent_shared::known::{confirm, wrong_answer};
use docent_shared::model::{CardModel, ModelError, OcrModel};

use crate::card::Card;
use crate::ocr::geometry::Rect;
use crate::ocr::{self, Glyph, TextLine, crop};
use crate::photo::Photo;
use crate::scan::{Scanner, label};

/// A picture of one line, and its text.
const PICTURE: &[u8] = include_bytes!("known.png");
const TEXT: &str = "褙子襦裙26";

/// For each character of a fixed line, the mean of its labels' numbers, weighted by their probabilities.
pub async fn of_card(model: &dyn CardModel) -> Result<Vec<f32>, ModelError> {
    let glyph = |(number, character): (usize, char)| Glyph {
        character,
        at: (number as f32 + 0.5) / 6.0,
        confidence: 1.0,
        after_space: false,
    };
    let glyphs = "姓名：林秀芳".chars().enumerate().map(glyph).collect();
    let lines = [TextLine { quad: Rect::new(0.0, 0.0, 144.0, 24.0).quad(), glyphs }];
    let scores = label(model, &Card::new(&lines)).await?;
    Ok(scores.iter().map(|own| own.iter().enumerate().map(|(index, share)| index as f32 * share).sum()).collect())
}

async fn reads_rightly(model: &dyn OcrModel) -> Result<bool, ModelError> {
    let picture = Photo::open(PICTURE).map_err(|error| ModelError(error.to_string()))?.pixels;
    let lines = ocr::read(model, &picture, &|_| ()).await?.lines;
    let strip = image::imageops::crop_imm(&picture, 0, 0, 192, 48).to_image();
    let upside_down = model.orient(crop::planes(&[&strip, &ocr::turned(&strip, 2)], 192)).await?;
    Ok(matches!(&lines[..], [line] if line.text() == TEXT) && matches!(upside_down[..], [0.0..0.1, 0.9..1.1]))
}

/// `card` is what [`of_card`] gave the builder.
pub async fn check(scanner: &Scanner, card: &[f32]) -> Result<(), ModelError> {
    if !reads_rightly(scanner.ocr.as_ref()).await? {
        return Err(wrong_answer());
    }
    confirm(&of_card(scanner.card.as_ref()).await?, card)
}
