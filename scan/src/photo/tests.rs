use ::png::{BitDepth, ColorType};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

fn png(width: u32, height: u32, colour: ColorType, depth: BitDepth, data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut file, width, height);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    file
}

/// 32 × 16, white but for its top left quarter.
fn cornered() -> RgbImage {
    RgbImage::from_fn(32, 16, |x, y| [if x < 16 && y < 8 { 0 } else { 255 }; 3].into())
}

fn webp() -> Vec<u8> {
    let mut file = Vec::new();
    let encoder = image::codecs::webp::WebPEncoder::new_lossless(&mut file);
    encoder.encode(&cornered(), 32, 16, image::ExtendedColorType::Rgb8).unwrap();
    file
}

fn one_of_each() -> [Vec<u8>; 3] {
    [to_jpeg(&cornered(), 90).unwrap(), png(32, 16, ColorType::Rgb, BitDepth::Eight, &cornered()), webp()]
}

fn error(file: &[u8]) -> PhotoError {
    Photo::open(file).err().expect("it opened")
}

#[test]
fn each_exif_orientation_is_applied_once() {
    let dark_corners = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0), (1, 0), (1, 1), (0, 1)];
    for (tag, (right, bottom)) in (1..=8).zip(dark_corners) {
        let exif =
            [&b"Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &[tag, 0, 0, 0, 0, 0, 0, 0]].concat();
        let mut file = Vec::new();
        let mut encoder = jpeg_encoder::Encoder::new(&mut file, 95);
        encoder.add_app_segment(1, &exif).unwrap();
        encoder.encode(&cornered(), 32, 16, jpeg_encoder::ColorType::Rgb).unwrap();

        let Photo { pixels, width, height } = Photo::open(&file).unwrap();
        assert_eq!((width, height), if tag <= 4 { (32, 16) } else { (16, 32) });
        assert!(pixels[(right * (width - 1), bottom * (height - 1))][0] < 30, "orientation {tag}");
    }
}

#[test]
fn cmyk_keeps_its_colour() {
    let mut file = Vec::new();
    let red = [0, 255, 255, 0].repeat(64);
    jpeg_encoder::Encoder::new(&mut file, 95).encode(&red, 8, 8, jpeg_encoder::ColorType::Cmyk).unwrap();
    let [red, green, blue] = Photo::open(&file).unwrap().pixels[(4, 4)].0;
    assert!(red > 240 && green < 15 && blue < 15, "{red} {green} {blue}");
}

#[test]
fn sixteen_bits_are_read_and_transparency_lies_on_white() {
    let grey_then_clear = [0x80, 0, 0xff, 0xff, 0, 0, 0, 0];
    let photo = Photo::open(&png(2, 1, ColorType::GrayscaleAlpha, BitDepth::Sixteen, &grey_then_clear)).unwrap();
    assert_eq!(photo.pixels.into_raw(), [128, 128, 128, 255, 255, 255]);
}

#[test]
fn a_large_photo_is_scaled_down_and_remembers_its_size() {
    let wide = RgbImage::from_fn(20_000, 40, |x, _| [if x < 10_000 { 0 } else { 255 }; 3].into());
    for file in [to_jpeg(&wide, 90).unwrap(), png(20_000, 40, ColorType::Rgb, BitDepth::Eight, &wide)] {
        let Photo { pixels, width, height } = Photo::open(&file).unwrap();
        assert_eq!((width, height), (20_000, 40));
        assert!((MAX_SIDE / 2..=MAX_SIDE).contains(&pixels.width()));
        assert!(pixels[(pixels.width() / 2 - 9, 2)][0] < 30 && pixels[(pixels.width() / 2 + 9, 2)][0] > 225);
    }
}

#[test]
fn a_long_screenshot_keeps_enough_of_its_width_to_be_read() {
    assert_eq!(
        [(1080, 12_000), (4000, 3000), (8000, 6000)].map(|(width, height)| shrinking(width, height, MAX_PIXELS)),
        [2, 2, 4]
    );
}

#[test]
fn a_picture_over_the_limit_is_refused_by_its_header() {
    let mut file = to_jpeg(&cornered(), 90).unwrap();
    let frame = file.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    file[frame + 5..frame + 9].copy_from_slice(&[0x4e, 0x20, 0x4e, 0x20]);
    assert_eq!(error(&file), PhotoError::TooManyPixels { width: 20_000, height: 20_000, megapixels: MAX_MEGAPIXELS });
}

#[test]
fn other_files_are_named_for_what_they_are() {
    assert_eq!(error(b"\0\0\0\x18ftypheic\0\0\0\0"), PhotoError::Heic);
    for file in [&b""[..], b"%PDF-1.7", b"\0\0\0\x18ftypmp42\0\0\0\0"] {
        assert_eq!(error(file), PhotoError::NotAPicture);
    }
}

#[test]
fn a_file_that_is_cut_short_is_damaged() {
    for file in one_of_each() {
        assert_eq!(Photo::open(&file).unwrap().width, 32);
        assert!(matches!(error(&file[..file.len() * 2 / 3]), PhotoError::Damaged(_)));
    }
}

#[test]
fn changed_bytes_give_a_picture_or_an_error_and_never_a_panic() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for file in one_of_each() {
        for _ in 0..300 {
            let mut changed = file.clone();
            changed[random.random_range(0..file.len())] = random.random();
            if let Ok(photo) = Photo::open(&changed) {
                assert!(photo.preview(64).unwrap().starts_with(&[0xff, 0xd8]));
            }
        }
    }
}
