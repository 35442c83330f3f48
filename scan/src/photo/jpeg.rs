use docent_shared::scan::PhotoError;
use jpeg_decoder::{CodingProcess, Decoder, PixelFormat};

use super::shrink::{Channels, Shrinker};
use super::{Decoded, Photo, check_size, damaged, shrinking};

pub fn decode(file: &[u8], max_pixels: u64) -> Result<Decoded, PhotoError> {
    let mut decoder = Decoder::new(file);
    decoder.read_info().map_err(damaged)?;
    let info = decoder.info().ok_or_else(|| damaged("it has no frame"))?;
    let (width, height) = (u32::from(info.width), u32::from(info.height));
    check_size(width, height, info.coding_process != CodingProcess::DctSequential)?;
    let channels = match (info.coding_process, info.pixel_format) {
        (CodingProcess::Lossless, _) | (_, PixelFormat::L16) => return Err(damaged("lossless JPEG is not supported")),
        (_, PixelFormat::L8) => Channels::Grey,
        (_, PixelFormat::RGB24) => Channels::Rgb,
        (_, PixelFormat::CMYK32) => Channels::Cmyk,
    };

    // The inverse DCT can give a half, a quarter or an eighth of the size directly.
    let divisor = shrinking(width, height, max_pixels).next_power_of_two().min(8);
    let wanted = [width, height].map(|side| side.div_ceil(divisor) as u16);
    let (scaled_width, scaled_height) = decoder.scale(wanted[0], wanted[1]).map_err(damaged)?;
    let data = decoder.decode().map_err(damaged)?;
    let pixels = Shrinker::whole(scaled_width.into(), scaled_height.into(), channels, &data, max_pixels);
    Ok(Decoded { photo: Photo { pixels, width, height }, exif: decoder.exif_data().map(<[u8]>::to_vec) })
}
