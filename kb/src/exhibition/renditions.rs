//! A picture at the sizes that a site has it in.

use std::cell::LazyCell;

use docent_scan::photo::{Photo, to_jpeg};
use docent_shared::scan::PhotoError;
use image::RgbImage;
use image::imageops::{FilterType, crop_imm, resize};

use super::files::Files;
use crate::cache::{self, Cache};
use crate::t;

/// Enough for the width of a phone's screen at three pixels to the point.
const SIDE: u32 = 1200;
const THUMBNAIL_SIDE: u32 = 320;
/// At this size a sleeve's threads are several pixels wide.
const LARGE_SIDE: u32 = 3200;
/// An original that is smaller than this has little more to show.
const LEAST_LARGE_SIDE: u32 = 1500;
const QUALITY: u8 = 80;

/// JPEG files, without the camera's notes of time and place.
#[derive(Debug, Default)]
pub struct Renditions {
    pub usual: Vec<u8>,
    pub thumbnail: Vec<u8>,
    /// Empty for a small original.
    pub large: Vec<u8>,
    /// Of the usual one.
    pub size: [u32; 2],
}

fn opened(file: &[u8], [left, top, right, bottom]: [f32; 4]) -> Result<RgbImage, String> {
    let pixels = Photo::open_within(file, 2 * u64::from(LARGE_SIDE).pow(2)).map_err(advice)?.pixels;
    if left + top + right + bottom <= 0.0 {
        return Ok(pixels);
    }
    let (width, height) = (pixels.width() as f32, pixels.height() as f32);
    let [x, y] = [left * (width - 1.0), top * (height - 1.0)].map(|start| start.ceil() as u32);
    let [across, down] =
        [(1.0 - left - right) * width, (1.0 - top - bottom) * height].map(|length| length.max(1.0) as u32);
    Ok(crop_imm(&pixels, x, y, across, down).to_image())
}

fn within(pixels: &RgbImage, side: u32) -> RgbImage {
    let scale = side as f32 / pixels.width().max(pixels.height()) as f32;
    let [across, down] =
        [pixels.width(), pixels.height()].map(|length| ((length as f32 * scale).round() as u32).max(1));
    if scale < 1.0 { resize(pixels, across, down, FilterType::Triangle) } else { pixels.clone() }
}

impl Renditions {
    pub(super) fn of_file(path: &str, files: &Files, cache: &Cache) -> Result<Self, String> {
        let stamp = files.on_disk(path).map_or_else(|| Some(format!("built in {path}")), |file| cache::stamp(&file));
        Self::of(|| files.bytes(path).map_err(|problem| problem.cause), [0.0; 4], stamp, cache)
    }

    /// Without what `crop` cuts off. `key` changes whenever the file does, and without one nothing is cached.
    pub fn of(
        file: impl FnOnce() -> Result<Vec<u8>, String>,
        crop: [f32; 4],
        key: Option<String>,
        cache: &Cache,
    ) -> Result<Self, String> {
        let original = LazyCell::new(|| opened(&file()?, crop));
        let usual = LazyCell::new(|| original.as_ref().map(|pixels| within(pixels, SIDE)).map_err(String::clone));
        let jpeg = |pixels: &RgbImage| to_jpeg(pixels, QUALITY).map_err(advice);
        let cached = |name: &str, make: &dyn Fn() -> Result<Vec<u8>, String>| match &key {
            Some(key) => cache.get(&format!("{name} {key} {crop:?}"), make),
            None => make(),
        };
        let size = cached("size", &|| {
            let (width, height) = usual.as_ref()?.dimensions();
            Ok([width.to_le_bytes(), height.to_le_bytes()].concat())
        })?;
        let (lengths, _) = size.as_chunks();
        Ok(Self {
            size: [0, 1].map(|side| lengths.get(side).map_or(0, |&bytes| u32::from_le_bytes(bytes))),
            usual: cached("picture", &|| jpeg(usual.as_ref()?))?,
            thumbnail: cached("small picture", &|| jpeg(&within(usual.as_ref()?, THUMBNAIL_SIDE)))?,
            large: cached("large picture", &|| match original.as_ref()? {
                pixels if pixels.width().max(pixels.height()) < LEAST_LARGE_SIDE => Ok(Vec::new()),
                pixels => jpeg(&within(pixels, LARGE_SIDE)),
            })?,
        })
    }
}

/// At the usual size alone.
pub fn scaled(file: &[u8]) -> Result<Vec<u8>, String> {
    to_jpeg(&within(&opened(file, [0.0; 4])?, SIDE), QUALITY).map_err(advice)
}

pub fn advice(error: PhotoError) -> String {
    match error {
        PhotoError::NotAPicture | PhotoError::Heic => {
            t!("不是可以读取的 JPEG、PNG、WebP 或 HEIC 图片；请另存为 JPEG", "{error}")
        }
        PhotoError::Damaged(_) => t!("图片不完整或已损坏；请换一张", "{error}"),
        PhotoError::TooManyPixels { .. } | PhotoError::TooManyBytes { .. } => t!("图片太大；请缩小后再用", "{error}"),
    }
}
