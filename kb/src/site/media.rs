//! Writes pictures, sound and video, and keeps the list of those that a browser stores for offline use.

use std::collections::HashMap;

use docent_shared::record::{Medium, MediumKind, RecordId};
use docent_shared::site::{Asset, Chunk};
use rayon::prelude::*;

use super::BuildError;
use super::writer::Writer;
use crate::exhibition::{Attachment, Exhibition};

pub struct Media<'a> {
    writer: &'a Writer,
    stored: Vec<Chunk>,
}

impl<'a> Media<'a> {
    pub fn new(writer: &'a Writer) -> Self {
        Self { writer, stored: Vec::new() }
    }

    /// Gives its path.
    pub fn stored_picture(&mut self, jpeg: &[u8]) -> Result<String, BuildError> {
        let chunk = self.writer.medium(jpeg, "jpg")?;
        self.stored.push(chunk.clone());
        Ok(chunk.path())
    }

    /// Each record's media. Pictures and the tour's sounds are stored, but not a picture's large file.
    pub fn of(&mut self, exhibition: &'a Exhibition) -> Result<HashMap<&'a RecordId, Vec<Medium>>, BuildError> {
        let writer = self.writer;
        let write = |attachment: &Attachment| {
            let Attachment { record, kind, extension, files, alt, credit, line, .. } = attachment;
            let optional = |file: &[u8]| (!file.is_empty()).then(|| writer.medium(file, extension)).transpose();
            let (usual, thumbnail) = (writer.medium(&files.usual, extension)?, optional(&files.thumbnail)?);
            let medium = Medium {
                kind: *kind,
                path: usual.path(),
                thumbnail: thumbnail.as_ref().map(Chunk::path).unwrap_or_default(),
                large: optional(&files.large)?.as_ref().map(Chunk::path).unwrap_or_default(),
                size: files.size,
                is_stored: match kind {
                    MediumKind::Picture => true,
                    MediumKind::Sound => exhibition.hall.stop_of(record).is_some(),
                    MediumKind::Video => false,
                },
                alt: alt.clone(),
                credit: credit.clone(),
                line: *line,
            };
            let stored = Vec::from_iter(medium.is_stored.then_some(usual).into_iter().chain(thumbnail));
            Ok((medium, stored))
        };
        let written: Vec<_> = exhibition.media.par_iter().map(write).collect::<Result<_, BuildError>>()?;
        let mut media: HashMap<&RecordId, Vec<Medium>> = HashMap::new();
        for (attachment, (medium, stored)) in exhibition.media.iter().zip(written) {
            let own = media.entry(&attachment.record).or_default();
            // A stop's sound may also be named in its row.
            if own.iter().all(|other| (&other.path, other.line) != (&medium.path, medium.line)) {
                own.push(medium);
            }
            self.stored.extend(stored);
        }
        Ok(media)
    }

    /// The list, as a file and as it is.
    pub fn finish(mut self) -> Result<(Asset, Vec<Chunk>), BuildError> {
        self.stored.sort_by_key(Chunk::path);
        self.stored.dedup();
        let list = if self.stored.is_empty() { Asset::default() } else { self.writer.json(&self.stored)? };
        Ok((list, self.stored))
    }
}
