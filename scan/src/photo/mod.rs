//! Opening a photo: any common format in, an upright RGB picture of a workable size out.

#[cfg(feature = "heic")]
mod heic;
mod jpeg;
mod png;
mod shrink;
mod webp;

use docent_shared::scan::PhotoError;
use image::metadata::Orientation;
use image::{DynamicImage, RgbImage};

use crate::ocr::crop::warp;
use crate::ocr::geometry::Rect;

/// A picture is scaled down to so many pixels, and to no side longer than this.
const MAX_PIXELS: u64 = 2048 * 2048;
const MAX_SIDE: u32 = 16_384;
/// For files that are scaled down while they are decoded.
pub const MAX_MEGAPIXELS: u32 = 120;
/// For files that must be held whole: HEIC, WebP, interlaced PNG and progressive JPEG.
pub const MAX_WHOLE_MEGAPIXELS: u32 = 26;

pub struct Photo {
    pub pixels: RgbImage,
    /// The size before scaling, after the EXIF rotation.
    pub width: u32,
    pub height: u32,
}

/// A picture as it is stored.
struct Decoded {
    photo: Photo,
    exif: Option<Vec<u8>>,
}

impl Photo {
    pub fn open(file: &[u8]) -> Result<Photo, PhotoError> {
        Self::open_within(file, MAX_PIXELS)
    }

    /// Scaled down to at most so many pixels.
    pub fn open_within(file: &[u8], max_pixels: u64) -> Result<Photo, PhotoError> {
        PhotoError::check_length(file.len() as u64)?;
        let decoded = match file {
            [0xff, 0xd8, ..] => jpeg::decode(file, max_pixels)?,
            [0x89, b'P', b'N', b'G', ..] => png::decode(file, max_pixels)?,
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => webp::decode(file, max_pixels)?,
            #[cfg(feature = "heic")]
            _ if is_heif(file) => heic::decode(file, max_pixels)?,
            #[cfg(not(feature = "heic"))]
            _ if is_heif(file) => return Err(PhotoError::Heic),
            _ => return Err(PhotoError::NotAPicture),
        };
        let orientation = decoded.exif.as_deref().and_then(Orientation::from_exif_chunk);
        Ok(decoded.photo.oriented(orientation.unwrap_or(Orientation::NoTransforms)))
    }

    /// A JPEG for showing, with no side longer than `side`.
    pub fn preview(&self, side: u32) -> Result<Vec<u8>, PhotoError> {
        let (width, height) = self.pixels.dimensions();
        let scale = (side as f32 / width.max(height) as f32).min(1.0);
        let [across, down] = [width, height].map(|length| ((length as f32 * scale) as u32).max(1));
        to_jpeg(&warp(&self.pixels, &Rect::new(0.0, 0.0, width as f32, height as f32).quad(), across, down), 82)
    }

    fn oriented(self, orientation: Orientation) -> Photo {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
        let swapped = matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
        let (width, height) = if swapped { (self.height, self.width) } else { (self.width, self.height) };
        let mut picture = DynamicImage::ImageRgb8(self.pixels);
        picture.apply_orientation(orientation);
        Photo { pixels: picture.into_rgb8(), width, height }
    }
}

/// `picture` must be under 65,536 pixels a side.
pub fn to_jpeg(picture: &RgbImage, quality: u8) -> Result<Vec<u8>, PhotoError> {
    let mut file = Vec::new();
    let encoder = jpeg_encoder::Encoder::new(&mut file, quality);
    encoder
        .encode(picture, picture.width() as u16, picture.height() as u16, jpeg_encoder::ColorType::Rgb)
        .map_err(damaged)?;
    Ok(file)
}

/// Videos share HEIF's container, so the brand decides.
fn is_heif(file: &[u8]) -> bool {
    let brands: [&[u8]; 8] = [b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1", b"avif"];
    file.get(4..8) == Some(b"ftyp") && file.get(8..12).is_some_and(|brand| brands.contains(&brand))
}

/// The least whole number that a picture's sides must be divided by.
fn shrinking(width: u32, height: u32, max_pixels: u64) -> u32 {
    let by_area = (u64::from(width) * u64::from(height)) as f64 / max_pixels as f64;
    (by_area.sqrt().ceil() as u32).max(width.max(height).div_ceil(MAX_SIDE)).max(1)
}

fn check_size(width: u32, height: u32, held_whole: bool) -> Result<(), PhotoError> {
    let megapixels = if held_whole { MAX_WHOLE_MEGAPIXELS } else { MAX_MEGAPIXELS };
    match u64::from(width) * u64::from(height) {
        0 => Err(damaged("it has no pixels")),
        pixels if pixels > u64::from(megapixels) * 1_000_000 => {
            Err(PhotoError::TooManyPixels { width, height, megapixels })
        }
        _ => Ok(()),
    }
}

fn damaged(cause: impl ToString) -> PhotoError {
    PhotoError::Damaged(cause.to_string())
}

#[cfg(test)]
mod tests;
