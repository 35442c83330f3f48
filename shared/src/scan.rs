//! The result of scanning a photo, as `docent scan --json` prints it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::field::Field;
use crate::record::RecordId;

/// Four corners as `x, y` pairs, in pixels of the photo after its EXIF rotation. They run clockwise
/// from the corner where reading starts.
pub type Corners = [i32; 8];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scan {
    /// Of several cards, the fullest and most central.
    #[serde(flatten)]
    pub person: Person,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<Person>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub advice: Vec<Advice>,
    /// The address in a label's QR code. It gives the match, and no text is read then.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    /// The projects that the text names.
    pub projects: Vec<RecordId>,
    /// All the text that was read, in reading order.
    pub lines: Vec<Line>,
    pub width: u32,
    pub height: u32,
    /// Degrees clockwise that turn the photo upright: 0, 90, 180 or 270.
    pub rotation: u16,
}

impl Scan {
    /// Of every card in the photo.
    pub fn people(&self) -> impl Iterator<Item = &Person> {
        [&self.person].into_iter().chain(&self.others)
    }
}

/// What one card says, and whose it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Person {
    pub fields: BTreeMap<Field, FieldValue>,
    #[serde(rename = "match")]
    pub link: Option<Link>,
    /// Where no record is certain, the likely ones, best first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<RecordId>,
}

impl Person {
    /// For a sheet: the fields that are doubtful, and the name if a card lacks it, since a record needs one.
    pub fn to_check(&self) -> Vec<Field> {
        let is_open = |field: &Field| self.fields.get(field).map_or(*field == Field::Name, FieldValue::needs_checking);
        Field::SHOWN.into_iter().filter(is_open).filter(|_| !self.fields.is_empty()).collect()
    }

    /// Puts what a reader typed, or confirmed, in a field's place. An empty `text` takes the field away.
    pub fn correct(&mut self, field: Field, text: &str) {
        let boxes = self.fields.remove(&field).map(|value| value.boxes).unwrap_or_default();
        let text = text.trim().to_owned();
        if !text.is_empty() {
            let value = text.clone();
            self.fields
                .insert(field, FieldValue { text, value, confidence: 1.0, sure: true, boxes, ..Default::default() });
        }
    }
}

/// Why another photo would do better.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Advice {
    /// Or hard to read for another reason, such as glare.
    Blurred,
    CutOff,
    SeveralCards,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FieldValue {
    /// As printed, without its caption and with wrapped lines joined.
    pub text: String,
    /// The normal form.
    pub value: String,
    pub confidence: f32,
    /// A field that is not sure is marked for the visitor to check.
    #[serde(default)]
    pub sure: bool,
    pub boxes: Vec<Corners>,
    /// The characters of a description that may be misread, counted from 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubtful: Vec<usize>,
    /// The catalogue corrected a misread character.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub repaired: bool,
}

impl FieldValue {
    pub fn needs_checking(&self) -> bool {
        !self.sure || !self.doubtful.is_empty()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub record: RecordId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub text: String,
    pub confidence: f32,
    #[serde(rename = "box")]
    pub corners: Corners,
}

/// Why a file could not be opened as a photo. The page words each of these in two languages.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum PhotoError {
    #[error("this file is not a JPEG, PNG, WebP or HEIC picture")]
    NotAPicture,
    /// An AVIF picture, or a HEIC one that this build can't decode.
    #[error(
        "this kind of HEIC or AVIF picture can't be read; save it as JPEG, or on an iPhone choose Settings > Camera > Formats > Most Compatible"
    )]
    Heic,
    #[error("the picture is cut short or damaged ({0})")]
    Damaged(String),
    #[error("the picture is {width} × {height} pixels, over the limit of {megapixels} megapixels")]
    TooManyPixels { width: u32, height: u32, megapixels: u32 },
    #[error("the file is over the limit of {megabytes} MB")]
    TooManyBytes { megabytes: u32 },
}

impl PhotoError {
    const MAX_MEGABYTES: u32 = 64;

    /// Refuses a file by its length, so that nobody has to read it first.
    pub fn check_length(bytes: u64) -> Result<(), PhotoError> {
        if bytes > u64::from(Self::MAX_MEGABYTES) * 1_000_000 {
            return Err(PhotoError::TooManyBytes { megabytes: Self::MAX_MEGABYTES });
        }
        Ok(())
    }
}
