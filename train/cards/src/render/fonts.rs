//! The typefaces that cards are drawn in.

use std::path::{Path, PathBuf};

use ab_glyph::{Font, FontVec, ScaleFont};
use docent_scan::ocr::geometry::{Point, Rect};

use crate::Dice;
use crate::page::Cell;

#[derive(Debug, thiserror::Error)]
pub enum FontError {
    #[error("could not read {0}: {1}")]
    Unreadable(PathBuf, std::io::Error),
    #[error("{0} holds no font with Chinese characters; install one, such as Noto Sans CJK")]
    NoChinese(PathBuf),
}

pub struct Fonts(Vec<FontVec>);

impl Fonts {
    /// Every font in or under `path` that has both Simplified and Traditional characters.
    pub fn load(path: &Path) -> Result<Self, FontError> {
        let mut fonts = Vec::new();
        collect(path, &mut fonts)?;
        if fonts.is_empty() { Err(FontError::NoChinese(path.to_owned())) } else { Ok(Self(fonts)) }
    }

    pub(super) fn any(&self, dice: &mut Dice) -> usize {
        dice.count(0, self.0.len() - 1)
    }

    /// Draws a character in the middle of `rect`, `size` pixels to the em, in `face` or the next that has it.
    pub(super) fn draw(&self, face: usize, cell: &Cell, size: f32, rect: Rect, plot: &mut dyn FnMut(Point, f32)) {
        let mut faces = self.0[face..].iter().chain(&self.0);
        let Some(font) = faces.find(|font| font.glyph_id(cell.character).0 != 0) else { return };
        let font = font.as_scaled(size * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0));
        let mut glyph = font.scaled_glyph(cell.character);
        glyph.position = ab_glyph::point(-font.h_advance(glyph.id) / 2.0, 0.37 * size);
        let Some(outline) = font.outline_glyph(glyph) else { return };
        let (corner, centre) = (outline.px_bounds().min, rect.centre());
        outline.draw(|x, y, cover| {
            let offset = Point::new(corner.x + x as f32, corner.y + y as f32);
            plot(
                Point::new(centre.x.round(), centre.y.round()) + if cell.sideways { offset.across() } else { offset },
                cover,
            );
        });
    }
}

fn collect(path: &Path, fonts: &mut Vec<FontVec>) -> Result<(), FontError> {
    let unreadable = |cause: std::io::Error| FontError::Unreadable(path.to_owned(), cause);
    if path.is_dir() {
        let mut entries: Vec<PathBuf> =
            path.read_dir().map_err(unreadable)?.flatten().map(|entry| entry.path()).collect();
        entries.sort();
        return entries.iter().try_for_each(|entry| collect(entry, fonts));
    }
    if path
        .extension()
        .is_some_and(|extension| ["ttf", "otf", "ttc"].iter().any(|known| extension.eq_ignore_ascii_case(known)))
    {
        let font = FontVec::try_from_vec_and_index(std::fs::read(path).map_err(unreadable)?, 0).ok();
        fonts.extend(font.filter(|font| "传傳Ⅷ1a".chars().all(|c| font.glyph_id(c).0 != 0)));
    }
    Ok(())
}
