//! What time and a visitor's phone do to a card.

use docent_scan::ocr::crop::sample;
use docent_scan::ocr::geometry::{Perspective, Point, Quad, Rect};
use image::{RgbImage, imageops};

use super::{Colour, blend, paint};
use crate::Dice;

/// Stains, faded patches and scratches. `em` is the size of the text in pixels.
pub fn wear(picture: &mut RgbImage, paper: Colour, em: f32, dice: &mut Dice) {
    let size = Point::new(picture.width() as f32, picture.height() as f32);
    let anywhere = |dice: &mut Dice| Point::new(dice.between(0.0, size.x), dice.between(0.0, size.y));
    for _ in 0..dice.count(5, 14) {
        let (centre, radius) = (anywhere(dice), dice.between(1.0, 5.0) * em);
        let (colour, strength) = if dice.chance(0.5) {
            (paper, dice.between(0.4, 0.85))
        } else {
            ([110.0, 84.0, 48.0], dice.between(0.15, 0.5))
        };
        let patch = Rect::new(centre.x - radius, centre.y - radius, 2.0 * radius, 2.0 * radius);
        paint(picture, patch, colour, |at| {
            strength * (1.6 - 3.2 * (at - Point::new(0.5, 0.5)).length()).clamp(0.0, 1.0) * dice.between(0.7, 1.2)
        });
    }
    for _ in 0..dice.count(4, 14) {
        let (start, angle) = (anywhere(dice), dice.between(0.0, std::f32::consts::TAU));
        let (direction, width) = (Point::new(angle.cos(), angle.sin()), dice.count(1, 3));
        let colour = if dice.chance(0.7) { paper } else { [90.0; 3] };
        for step in 0..dice.count(60, 500) * width {
            blend(
                picture,
                start + direction * (step / width) as f32 + direction.across() * (step % width) as f32,
                colour,
                0.8,
            );
        }
    }
}

/// The card with its corners at `pose`, against a wall, unevenly lit, with glare, blur and noise.
pub fn photograph(card: &RgbImage, pose: Quad, dice: &mut Dice) -> RgbImage {
    let bounds = Rect::around(pose.0);
    let margin = dice.between(0.02, 0.1) * bounds.width().max(bounds.height());
    let back =
        Perspective::onto(&pose.map(|corner| corner - Point::new(bounds.left - margin, bounds.top - margin))).inverse();
    let grey = dice.between(60.0, 200.0);
    let wall = [grey + dice.between(0.0, 20.0), grey + dice.between(0.0, 8.0), grey];
    let (light, brightness) = (Point::new(dice.jitter(0.4), dice.jitter(0.4)), dice.between(0.82, 1.02));
    let (lamp, reach) = (Point::new(dice.between(0.0, 1.0), dice.between(0.0, 1.0)), dice.between(0.1, 0.35));
    let glare = if dice.chance(0.4) { dice.between(0.3, 0.8) } else { 0.0 };
    let sharp =
        RgbImage::from_fn((bounds.width() + 2.0 * margin) as u32, (bounds.height() + 2.0 * margin) as u32, |x, y| {
            let at = back.apply(Point::new(x as f32 + 0.5, y as f32 + 0.5));
            let inside = (0.0..1.0).contains(&at.x) && (0.0..1.0).contains(&at.y);
            let colour = if inside {
                sample(card, Point::new(at.x * card.width() as f32, at.y * card.height() as f32))
            } else {
                wall
            };
            let shine = glare * (-((at - lamp).length() / reach).powi(2)).exp();
            let lit = colour.map(|value| value * (brightness + light.dot(at - Point::new(0.5, 0.5))));
            lit.map(|value| (value + (255.0 - value) * shine) as u8).into()
        });
    let mut picture = imageops::blur(&sharp, dice.between(0.4, 1.7));
    let noise = dice.between(2.0, 12.0);
    for pixel in picture.pixels_mut() {
        let grain = dice.jitter(noise);
        pixel.0 = pixel.0.map(|value| (f32::from(value) + grain) as u8);
    }
    picture
}
