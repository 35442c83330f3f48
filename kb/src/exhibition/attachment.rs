//! A picture, a sound or a video of a record, made fit for the site.

use docent_shared::record::{MediumKind, Record, RecordId};
use docent_shared::site::{Bilingual, sha256};
use rayon::prelude::*;

use super::embedded;
use super::files::{Files, extension};
use super::renditions::Renditions;
use super::survey::Survey;
use super::twins::{Denied, look_alike};
use crate::cache::Cache;
use crate::office::{Picture, recording};
use crate::problem::Problem;
use crate::t;

/// Some hosts refuse larger files.
const MAX_MEBIBYTES: usize = 20;

#[derive(Debug)]
pub enum Source {
    /// A file that a cell names. If it can't be used, the build stops.
    Listed(String),
    /// A file that is named after its record, or that an article shows.
    Named(String),
    Embedded(Picture),
}

#[derive(Debug)]
pub struct Attachment {
    pub record: RecordId,
    pub kind: MediumKind,
    pub extension: String,
    /// A sound or a video has only the usual one. None has the camera's or the recorder's notes of time and place.
    pub files: Renditions,
    pub alt: Bilingual,
    pub credit: String,
    /// The line of the record's prose that it stands before.
    pub line: usize,
    source: Source,
    /// Where it stands, for a message.
    place: Problem,
    record_name: String,
}

impl Attachment {
    /// Without its files, which [`load`] adds.
    pub fn new(
        record: &Record,
        kind: MediumKind,
        source: Source,
        place: Problem,
        alt: Bilingual,
        credit: String,
    ) -> Self {
        let extension = match &source {
            Source::Listed(path) | Source::Named(path) if kind != MediumKind::Picture => extension(path),
            _ => "jpg".into(),
        };
        let record_name = record.name().into();
        Self {
            record: record.id.clone(),
            kind,
            extension,
            files: Renditions::default(),
            alt,
            credit,
            line: 0,
            source,
            place,
            record_name,
        }
    }

    /// Of its file, unless it lies inside a sheet or a text.
    pub fn path(&self) -> Option<&str> {
        match &self.source {
            Source::Listed(path) | Source::Named(path) => Some(path),
            Source::Embedded(_) => None,
        }
    }

    fn files(&self, files: &Files, cache: &Cache) -> Result<Renditions, String> {
        let path = match &self.source {
            Source::Listed(path) | Source::Named(path) => path,
            Source::Embedded(Picture { file, .. }) if file.is_empty() => {
                return Err(t!(
                    "文件里没有这张图片，或无法取出；请另存为 .xlsx 或 .docx，或重新插入图片",
                    "the picture is not in the file, or can't be taken out; save as .xlsx or .docx, or insert it again"
                ));
            }
            Source::Embedded(Picture { file, crop }) => {
                return Renditions::of(|| Ok(file.to_vec()), *crop, Some(sha256(file)), cache);
            }
        };
        if self.kind == MediumKind::Picture {
            return Renditions::of_file(path, files, cache);
        }
        let bytes = files.bytes(path).map_err(|problem| problem.cause)?;
        if bytes.len() > MAX_MEBIBYTES << 20 {
            return Err(t!(
                "超过了 {MAX_MEBIBYTES} MiB 的上限；请剪短或压缩",
                "it is over the limit of {MAX_MEBIBYTES} MiB; shorten or compress it"
            ));
        }
        recording::without_tags(bytes).map(|usual| Renditions { usual, ..Renditions::default() }).ok_or_else(|| {
            t!(
                "文件已损坏或格式不符，无法去掉其中的地点等信息；请重新导出为 MP3 或 MP4",
                "it is damaged or in another format, so its tags can't be taken out; export it again as MP3 or MP4"
            )
        })
    }
}

/// Those that could be read, with their files.
pub fn load(mut attachments: Vec<Attachment>, cache: &Cache, survey: &mut Survey) -> Vec<Attachment> {
    let denied = Denied::of(&attachments, cache, survey);
    attachments.retain(|attachment| match attachment.path() {
        Some(path) => !survey.withholds_file(path),
        None => embedded::admits(&attachment.record, &attachment.record_name, &attachment.place, survey),
    });
    let files = survey.files;
    let contents: Vec<_> = attachments.par_iter().map(|attachment| attachment.files(files, cache)).collect();
    let mut loaded: Vec<Attachment> = Vec::new();
    let mut public = Vec::new();
    for (attachment, content) in attachments.into_iter().zip(contents) {
        let place = &attachment.place;
        let embedded = content.as_ref().ok().filter(|_| attachment.path().is_none());
        if let Some(path) = embedded.and_then(|own| denied.twin_of(&attachment.record, &own.thumbnail, cache)) {
            let thing = t!("{}的图片", "a picture of {}", attachment.record_name);
            let cause = t!("和设为不公开的 {path} 看起来是同一张", "it looks like {path}, which you hold back");
            survey.disclosure.hold(&place.file, Some(thing), cause, None);
            embedded::note_twin(&attachment.record, &attachment.record_name, path, survey);
            continue;
        }
        match (content, &attachment.source) {
            (Ok(content), source) => {
                public.push(match source {
                    Source::Listed(path) | Source::Named(path) => {
                        survey.claim(path);
                        survey.disclosure.list_file(path, attachment.record_name.clone());
                        let (folder, name) = path.rsplit_once('/').unwrap_or_default();
                        let is_plain = name.contains(&attachment.record_name);
                        (
                            format!("{folder}/"),
                            if is_plain { name.into() } else { format!("{name} → {}", attachment.record_name) },
                        )
                    }
                    Source::Embedded(_) => (place.file.clone(), String::new()),
                });
                // An office often has a portrait both in the sheet and as a file. The larger stays.
                let is_file = matches!(source, Source::Named(_));
                let mut own = loaded.iter_mut().rev().take_while(|other| is_file && other.record == attachment.record);
                let is_twin = |other: &&mut Attachment| {
                    matches!(other.source, Source::Embedded(_))
                        && other.line == attachment.line
                        && look_alike(&other.files.thumbnail, &content.thumbnail, cache)
                };
                match own.find(is_twin) {
                    Some(twin) if twin.files.usual.len() < content.usual.len() => twin.files = content,
                    Some(_) => {}
                    None => loaded.push(Attachment { files: content, ..attachment }),
                }
            }
            (Err(cause), Source::Listed(_)) => survey.problems.push(Problem { cause, ..place.clone() }),
            (Err(cause), source) => {
                if let Source::Named(path) = source {
                    survey.disclosure.hold_file(path, cause.clone(), None);
                }
                survey.warnings.push(Problem { cause, ..place.clone() });
            }
        }
    }
    public.sort();
    for group in public.chunk_by(|a, b| a == b) {
        let (place, name) = &group[0];
        let what = if name.is_empty() {
            t!("其中的 {} 张图片", "pictures in it: {}", group.len())
        } else {
            name.clone()
        };
        survey.disclosure.publish(place, what);
    }
    loaded
}
