//! Draws a page, and makes it look printed, worn and photographed.

mod camera;
mod fonts;

use docent_scan::ocr::geometry::{Point, Rect};
use image::RgbImage;

pub use self::fonts::{FontError, Fonts};
use crate::Dice;
use crate::page::{Condition, Ornament, Page, Tone};

type Colour = [f32; 3];

/// Paper, ink and accent.
const PALETTES: [[Colour; 3]; 9] = [
    [[250.0, 246.0, 236.0], [40.0, 34.0, 30.0], [150.0, 40.0, 34.0]],
    [[255.0, 255.0, 255.0], [25.0, 25.0, 25.0], [30.0, 70.0, 130.0]],
    [[238.0, 226.0, 200.0], [60.0, 42.0, 26.0], [120.0, 60.0, 24.0]],
    [[230.0, 239.0, 232.0], [28.0, 48.0, 42.0], [30.0, 96.0, 78.0]],
    [[240.0, 242.0, 246.0], [34.0, 38.0, 50.0], [90.0, 96.0, 110.0]],
    [[212.0, 180.0, 110.0], [36.0, 26.0, 14.0], [130.0, 24.0, 20.0]],
    [[28.0, 44.0, 76.0], [240.0, 238.0, 230.0], [226.0, 192.0, 120.0]],
    [[122.0, 28.0, 28.0], [252.0, 242.0, 222.0], [244.0, 208.0, 130.0]],
    [[44.0, 40.0, 38.0], [236.0, 230.0, 218.0], [210.0, 170.0, 100.0]],
];

pub fn render(page: &Page, fonts: &Fonts, dice: &mut Dice) -> RgbImage {
    let scale = dice.between(24.0, 36.0).min(1500.0 / page.size.x.max(page.size.y));
    let [paper, ink, accent] = *dice.pick(&PALETTES);
    let mut picture = RgbImage::from_pixel(
        (page.size.x * scale) as u32,
        (page.size.y * scale) as u32,
        paper.map(|value| value as u8).into(),
    );
    let pixels = |rect: &Rect| Rect::around(rect.quad().0.map(|corner| corner * scale));

    if dice.chance(0.6) {
        let (outer, width) = (dice.between(0.3, 0.6), dice.between(0.05, 0.18));
        let inset = |by: f32| pixels(&Rect::new(by, by, page.size.x - 2.0 * by, page.size.y - 2.0 * by));
        paint(&mut picture, inset(outer), accent, |_| 1.0);
        paint(&mut picture, inset(outer + width), paper, |_| 1.0);
    }
    for (ornament, rect) in &page.ornaments {
        paint(&mut picture, pixels(rect), accent, |at| match ornament {
            Ornament::Rule => 0.7,
            Ornament::Panel => 0.1,
            Ornament::Portrait => silhouette(at),
        });
    }
    let (body, display) = (fonts.any(dice), fonts.any(dice));
    for run in &page.runs {
        let (face, colour) = match run.tone {
            Tone::Body => (body, ink),
            Tone::Caption => (body, accent),
            Tone::Display => (display, accent),
        };
        for cell in &run.cells {
            fonts.draw(face, cell, run.size * scale, pixels(&cell.rect), &mut |at, cover| {
                blend(&mut picture, at, colour, cover)
            });
        }
    }
    if page.condition == Condition::Worn {
        camera::wear(&mut picture, paper, scale, dice);
    }
    if page.condition == Condition::Clean {
        picture
    } else {
        camera::photograph(&picture, page.pose(dice).map(|corner| corner * scale), dice)
    }
}

/// A head and shoulders, over the unit square.
fn silhouette(at: Point) -> f32 {
    let inside = |centre: f32, width: f32, height: f32| {
        Point::new((at.x - 0.5) / width, (at.y - centre) / height).length() < 1.0
    };
    if inside(0.38, 0.2, 0.18) || inside(1.0, 0.42, 0.38) { 0.3 } else { 0.12 }
}

/// `cover` gives the opacity at each point of `rect`, taken as the unit square.
fn paint(picture: &mut RgbImage, rect: Rect, colour: Colour, mut cover: impl FnMut(Point) -> f32) {
    for y in rect.top as u32..rect.bottom.ceil() as u32 {
        for x in rect.left as u32..rect.right.ceil() as u32 {
            let at = Point::new(x as f32, y as f32);
            blend(
                picture,
                at,
                colour,
                cover(Point::new((at.x - rect.left) / rect.width(), (at.y - rect.top) / rect.height())),
            );
        }
    }
}

fn blend(picture: &mut RgbImage, at: Point, colour: Colour, cover: f32) {
    if let Some(pixel) = picture.get_pixel_mut_checked(at.x as u32, at.y as u32) {
        for (value, target) in pixel.0.iter_mut().zip(colour) {
            *value = (f32::from(*value) + (target - f32::from(*value)) * cover.clamp(0.0, 1.0)).round() as u8;
        }
    }
}
