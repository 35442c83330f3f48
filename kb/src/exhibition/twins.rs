//! Tells that two pictures are one. An office often has a portrait both in a sheet and as a file.

use docent_scan::photo::Photo;
use docent_shared::record::{Kind, MediumKind, RecordId};
use docent_shared::site::sha256;

use super::attachment::Attachment;
use super::media;
use super::renditions::Renditions;
use super::survey::Survey;
use crate::cache::Cache;

/// Scaling and JPEG move no colour of a picture's sketch by more than so many of its 256 levels.
const ALIKE_LEVELS: u8 = 24;

/// A picture's colours at 16 by 16 pixels.
fn sketch(file: &[u8], cache: &Cache) -> Option<Vec<u8>> {
    let make = || Photo::open(file).map(|photo| image::imageops::thumbnail(&photo.pixels, 16, 16).into_raw());
    cache.get(&format!("thumbnail {}", sha256(file)), make).ok()
}

fn are_alike(a: &[u8], b: &[u8]) -> bool {
    a.iter().zip(b).all(|(a, b)| a.abs_diff(*b) <= ALIKE_LEVELS)
}

/// Alike on average. Saving a picture again blurs its sharp edges, and it is safer to hold back one too many.
fn are_near(a: &[u8], b: &[u8]) -> bool {
    a.iter().zip(b).map(|(a, b)| usize::from(a.abs_diff(*b))).sum::<usize>() <= a.len() * usize::from(ALIKE_LEVELS / 2)
}

/// Whether two scaled pictures are one, at whatever sizes.
pub fn look_alike(a: &[u8], b: &[u8], cache: &Cache) -> bool {
    sketch(a, cache).zip(sketch(b, cache)).is_some_and(|(a, b)| are_alike(&a, &b))
}

struct DeniedFile {
    path: String,
    /// The records that it would have been shown with.
    owners: Vec<RecordId>,
    sketch: Vec<u8>,
}

/// The picture files that the curator holds back.
pub struct Denied(Vec<DeniedFile>);

impl Denied {
    /// They are read only if some picture is embedded.
    pub fn of(attachments: &[Attachment], cache: &Cache, survey: &Survey) -> Self {
        let has_embedded = attachments.iter().any(|attachment| attachment.path().is_none());
        let mut paths = survey.files.with_extension("", true, media::extensions(MediumKind::Picture));
        paths.retain(|path| has_embedded && survey.denies_file(path));
        let mut denied = Vec::new();
        for path in paths {
            let renditions = Renditions::of_file(&path, survey.files, cache).ok();
            let Some(sketch) = renditions.and_then(|own| sketch(&own.thumbnail, cache)) else { continue };
            let own = attachments.iter().filter(|attachment| attachment.path() == Some(path.as_str()));
            let owners = own.map(|attachment| attachment.record.clone()).collect();
            denied.push(DeniedFile { path, owners, sketch });
        }
        Self(denied)
    }

    /// The file that a record's embedded picture looks like. An article may show anyone, and a file with no owner may
    /// be of anyone.
    pub fn twin_of(&self, record: &RecordId, picture: &[u8], cache: &Cache) -> Option<&str> {
        if self.0.is_empty() {
            return None;
        }
        let own = sketch(picture, cache)?;
        let is_article = record.kind() == Some(Kind::Article);
        let mut near =
            self.0.iter().filter(|file| is_article || file.owners.is_empty() || file.owners.contains(record));
        let is_twin = |file: &&DeniedFile| {
            are_alike(&file.sketch, &own) || (file.owners.contains(record) && are_near(&file.sketch, &own))
        };
        near.find(is_twin).map(|file| file.path.as_str())
    }
}
