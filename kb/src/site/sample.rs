//! A card that a visitor can try without taking a photo.

use std::borrow::Cow;

use docent_scan::photo::Photo;
use docent_shared::scan::PhotoError;
use docent_shared::site::Sample;

use super::BuildError;
use super::writer::Writer;

const THUMBNAIL_SIDE: u32 = 420;
/// Of a sample that has to be encoded anew.
const SIDE: u32 = 2400;
/// How EXIF begins in JPEG, PNG and WebP, and how XMP does.
const METADATA: [&[u8]; 4] = [b"Exif\0", b"eXIf", b"EXIF", b"xmpmeta"];

pub fn write(name: &str, file: &[u8], writer: &Writer) -> Result<Sample, BuildError> {
    let pictures = || {
        let photo = Photo::open(file)?;
        Ok((published(file, &photo)?, photo.preview(THUMBNAIL_SIDE)?))
    };
    let (whole, thumbnail) = pictures().map_err(|cause| BuildError::Sample(name.to_owned(), cause))?;
    Ok(Sample {
        name: name.to_owned(),
        photo: writer.asset(&whole)?,
        thumbnail: writer.hashed("app/sample.jpg", &thumbnail)?,
    })
}

/// A camera notes where and by whom a photo was taken, which must not reach the site.
fn published<'a>(file: &'a [u8], photo: &Photo) -> Result<Cow<'a, [u8]>, PhotoError> {
    let has_metadata = METADATA.iter().any(|mark| file.windows(mark.len()).any(|bytes| bytes == *mark));
    Ok(if has_metadata { photo.preview(SIDE)?.into() } else { file.into() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_loses_its_metadata_and_stays_upright() {
        let plain = include_bytes!("../../demo/samples/1.jpg");
        // One tag, which turns the picture by a quarter, and then a note.
        let exif = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0at home";
        let noted = [b"\xff\xd8\xff\xe1\0", &[exif.len() as u8 + 2][..], exif, &plain[2..]].concat();
        let [kept, made] = [&plain[..], &noted].map(|file| published(file, &Photo::open(file).unwrap()).unwrap());
        assert!(kept[..] == plain[..] && !made.windows(7).any(|bytes| bytes == b"at home"));
        let [kept, made] = [kept, made].map(|file| Photo::open(&file).unwrap());
        assert_eq!((made.width, made.height), (kept.height, kept.width));
    }
}
