use docent_shared::scan::PhotoError;
use heic_rs::{DecodeOptions, Error, PixelLayout};

use super::shrink::{Channels, Shrinker};
use super::{Decoded, Photo, check_size, damaged};

/// A HEIC file holds its rotation itself, and the decoder applies it, so EXIF is left alone.
pub fn decode(file: &[u8], max_pixels: u64) -> Result<Decoded, PhotoError> {
    let failure = |error: Error| match error {
        Error::Unsupported(_) => PhotoError::Heic,
        other => damaged(other),
    };
    // AVIF shares the container, and fails here.
    let info = heic_rs::probe(file).map_err(|_| PhotoError::Heic)?;
    check_size(info.width, info.height, true)?;
    let (layout, channels) =
        if info.has_alpha { (PixelLayout::Rgba8, Channels::Rgba) } else { (PixelLayout::Rgb8, Channels::Rgb) };
    let image = heic_rs::decode(file, &DecodeOptions::default().with_layout(layout)).map_err(failure)?;
    let pixels = Shrinker::whole(image.width, image.height, channels, &image.data, max_pixels);
    Ok(Decoded { photo: Photo { pixels, width: image.width, height: image.height }, exif: None })
}
