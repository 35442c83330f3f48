use std::io::Cursor;

use docent_shared::scan::PhotoError;
use png::{ColorType, Decoder, Transformations};

use super::shrink::{Channels, Shrinker};
use super::{Decoded, Photo, check_size, damaged};

pub fn decode(file: &[u8], max_pixels: u64) -> Result<Decoded, PhotoError> {
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let header = decoder.read_header_info().map_err(damaged)?;
    let (width, height, interlaced) = (header.width, header.height, header.interlaced);
    check_size(width, height, interlaced)?;

    let mut reader = decoder.read_info().map_err(damaged)?;
    let channels = match reader.output_color_type().0 {
        ColorType::Grayscale => Channels::Grey,
        ColorType::GrayscaleAlpha => Channels::GreyAlpha,
        ColorType::Rgb | ColorType::Indexed => Channels::Rgb,
        ColorType::Rgba => Channels::Rgba,
    };
    let pixels = if interlaced {
        let mut data = vec![0; reader.output_buffer_size().ok_or_else(|| damaged("its size overflows"))?];
        let frame = reader.next_frame(&mut data).map_err(damaged)?;
        Shrinker::whole(frame.width, frame.height, channels, &data, max_pixels)
    } else {
        let mut shrinker = Shrinker::new(width, height, channels, max_pixels);
        while let Some(row) = reader.next_row().map_err(damaged)? {
            shrinker.push(row.data());
        }
        shrinker.finish()
    };
    let exif = reader.info().exif_metadata.as_deref().map(<[u8]>::to_vec);
    Ok(Decoded { photo: Photo { pixels, width, height }, exif })
}
