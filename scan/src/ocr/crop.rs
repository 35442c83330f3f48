//! Cuts a box out of a picture, undoing its perspective, and lays pictures out for a network.

use docent_shared::model::Pictures;
use image::RgbImage;

use super::geometry::{Perspective, Point, Quad};

/// The height of the strips that the recogniser and the orientation classifier take.
pub const STRIP_HEIGHT: u32 = 48;

/// The colour at a point, between pixel centres. The border repeats.
pub fn sample(picture: &RgbImage, point: Point) -> [f32; 3] {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let x = (point.x - 0.5).clamp(0.0, (width - 1) as f32);
    let y = (point.y - 0.5).clamp(0.0, (height - 1) as f32);
    let (left, top) = (x as usize, y as usize);
    let (right, bottom) = ((left + 1).min(width - 1), (top + 1).min(height - 1));
    let (across, down) = (x - left as f32, y - top as f32);
    let data = picture.as_raw();
    [0, 1, 2].map(|channel| {
        let at = |x: usize, y: usize| f32::from(data[(y * width + x) * 3 + channel]);
        let upper = at(left, top) + (at(right, top) - at(left, top)) * across;
        let lower = at(left, bottom) + (at(right, bottom) - at(left, bottom)) * across;
        upper + (lower - upper) * down
    })
}

/// `quad` as a rectangle of the given size. Where that shrinks it, several samples are averaged.
pub fn warp(picture: &RgbImage, quad: &Quad, width: u32, height: u32) -> RgbImage {
    let map = Perspective::onto(quad);
    let samples = (quad.thickness() / height as f32).round().clamp(1.0, 4.0) as u32;
    let step = Point::new(1.0 / (width * samples) as f32, 1.0 / (height * samples) as f32);
    RgbImage::from_fn(width, height, |x, y| {
        let mut sum = [0.0; 3];
        for index in 0..samples * samples {
            let u = ((x * samples + index % samples) as f32 + 0.5) * step.x;
            let v = ((y * samples + index / samples) as f32 + 0.5) * step.y;
            let colour = sample(picture, map.apply(Point::new(u, v)));
            sum = [0, 1, 2].map(|channel| sum[channel] + colour[channel]);
        }
        sum.map(|value| (value / (samples * samples) as f32 + 0.5) as u8).into()
    })
}

/// A line of text at `squeeze` times its own aspect ratio, and at most 6,400 pixels wide.
pub fn strip(picture: &RgbImage, quad: &Quad, squeeze: f32) -> RgbImage {
    let width = (squeeze * quad.aspect() * STRIP_HEIGHT as f32).ceil().clamp(8.0, 6400.0);
    warp(picture, quad, width as u32, STRIP_HEIGHT)
}

/// Pictures of one height, padded on the right to `width` with the networks' zero.
pub fn planes(pictures: &[&RgbImage], width: usize) -> Pictures {
    let height = pictures.first().map_or(0, |picture| picture.height() as usize);
    let mut planes = vec![0.0; pictures.len() * 3 * height * width];
    for (index, picture) in pictures.iter().enumerate() {
        for (x, y, pixel) in picture.enumerate_pixels().filter(|(x, _, _)| (*x as usize) < width) {
            for (plane, value) in pixel.0.into_iter().rev().enumerate() {
                planes[((index * 3 + plane) * height + y as usize) * width + x as usize] =
                    f32::from(value) / 127.5 - 1.0;
            }
        }
    }
    Pictures { count: pictures.len(), height, width, planes }
}

#[cfg(test)]
mod tests {
    use super::super::geometry::Rect;
    use super::*;

    #[test]
    fn a_long_line_keeps_its_aspect_ratio() {
        let strip = strip(&RgbImage::new(2000, 40), &Rect::new(0.0, 0.0, 1920.0, 24.0).quad(), 1.0);
        assert_eq!(strip.dimensions(), (3840, 48));
    }

    #[test]
    fn a_column_is_laid_down_with_its_top_on_the_left() {
        let picture = RgbImage::from_fn(20, 100, |_, y| [if y < 50 { 0 } else { 255 }; 3].into());
        let strip = strip(&picture, &Rect::new(0.0, 0.0, 20.0, 100.0).quad().turned(1), 1.0);
        assert_eq!((strip.width(), strip[(10, 24)][0], strip[(230, 24)][0]), (240, 0, 255));
    }
}
