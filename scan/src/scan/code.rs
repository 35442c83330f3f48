//! The QR code on a printed label, which leads to its record without any model.

use docent_catalogue::catalogue::Catalogue;
use docent_shared::scan::{Link, Person, Scan};
use docent_shared::site::Exhibition;

use crate::ocr::geometry::Point;
use crate::photo::Photo;

/// A code is looked for with no side longer than this, and then at the photo's own size.
const FIRST_SIDE: u32 = 1100;

/// If the photo holds a code with the address of one of this exhibition's records. Of several, the most central.
pub fn scan(photo: &Photo, exhibition: &Exhibition, catalogue: &Catalogue) -> Option<Scan> {
    exhibition.address.as_ref()?;
    let (width, height) = photo.pixels.dimensions();
    let look = |step: u32| {
        let grey = |x: usize, y: usize| {
            let pixels =
                (0..step * step).map(|at| photo.pixels[(x as u32 * step + at % step, y as u32 * step + at / step)]);
            (pixels.map(|pixel| u32::from(pixel[1])).sum::<u32>() / (step * step)) as u8
        };
        let middle = Point::new(width as f32, height as f32) * (0.5 / step as f32);
        let mut picture =
            rqrr::PreparedImage::prepare_from_greyscale((width / step) as usize, (height / step) as usize, grey);
        let found = picture.detect_grids().into_iter().filter_map(|grid| {
            let (text, [a, _, c, _]) = (grid.decode().ok()?.1, grid.bounds);
            let record = catalogue.get(&exhibition.record_at(&text)?)?.id.clone();
            Some(((Point::new((a.x + c.x) as f32, (a.y + c.y) as f32) * 0.5 - middle).length(), record, text))
        });
        found.min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let first = width.max(height).div_ceil(FIRST_SIDE);
    // No code has fewer modules a side.
    let mut steps = [first, 1].into_iter().take(first as usize).filter(|step| width.min(height) / step > 21);
    let (_, record, text) = steps.find_map(look)?;
    let person = Person { link: Some(Link { record }), ..Person::default() };
    Some(Scan { person, code: Some(text), width: photo.width, height: photo.height, ..Scan::default() })
}
