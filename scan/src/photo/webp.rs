use std::io::Cursor;

use docent_shared::scan::PhotoError;
use image::ImageDecoder;
use image::codecs::webp::WebPDecoder;

use super::shrink::{Channels, Shrinker};
use super::{Decoded, Photo, check_size, damaged};

pub fn decode(file: &[u8], max_pixels: u64) -> Result<Decoded, PhotoError> {
    let mut decoder = WebPDecoder::new(Cursor::new(file)).map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height, true)?;
    let channels = if decoder.color_type().has_alpha() { Channels::Rgba } else { Channels::Rgb };
    let exif = decoder.exif_metadata().map_err(damaged)?;
    let mut data = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut data).map_err(damaged)?;
    Ok(Decoded {
        photo: Photo { pixels: Shrinker::whole(width, height, channels, &data, max_pixels), width, height },
        exif,
    })
}
