//! The pictures, sound and video that rows name, from `media/`.

use std::collections::HashSet;

use docent_engine::photo::Photo;
use docent_shared::record::{MediumKind, RecordId};
use docent_shared::site::Bilingual;
use rayon::prelude::*;

use super::files::Files;
use super::problem::quoted;
use super::records::Listed;
use super::settings::either;
use super::{Findings, Problem};

/// Enough for the width of a phone's screen at three pixels to the point.
const PICTURE_SIDE: u32 = 1200;
/// Some hosts refuse larger files.
const MAX_MEBIBYTES: usize = 20;
/// Each kind's column, and the extensions that every browser can show or play.
const KINDS: [(MediumKind, &str, &[&str]); 3] = [
    (MediumKind::Picture, "picture", &["jpg", "jpeg", "png", "webp"]),
    (MediumKind::Sound, "sound", &["mp3", "m4a", "wav", "ogg"]),
    (MediumKind::Video, "video", &["mp4", "webm"]),
];

#[derive(Debug)]
pub struct Attachment {
    pub record: RecordId,
    pub kind: MediumKind,
    pub extension: &'static str,
    /// A picture is a scaled JPEG, without the camera's notes of time and place.
    pub content: Vec<u8>,
    pub alt: Bilingual,
    pub credit: String,
}

fn load(files: &Files, path: &str, attachment: &mut Attachment) -> Result<(), String> {
    let bytes = files.within("media", path)?;
    attachment.content = match attachment.kind {
        MediumKind::Picture => Photo::open(&bytes)
            .and_then(|photo| photo.preview(PICTURE_SIDE))
            .map_err(|cause| format!("media/{path}: {cause}"))?,
        _ if bytes.len() > MAX_MEBIBYTES << 20 => {
            return Err(format!("media/{path} is over the limit of {MAX_MEBIBYTES} MiB; shorten or compress it"));
        }
        _ => bytes,
    };
    Ok(())
}

/// Takes the columns of one kind out of a record. A cell may name several files, between `|`.
fn named(
    listed: &mut Listed,
    (kind, key, extensions): (MediumKind, &str, &[&'static str]),
    findings: &mut Findings,
) -> Vec<(String, Attachment)> {
    // An office's sheet may only say 有 here, or link to another site. That stays text.
    let is_file = |cell: &&str| cell.contains('.') && !cell.contains("://");
    let Some(cell) = listed.record.get(key).filter(is_file).map(str::to_owned) else { return Vec::new() };
    let [_, alt, alt_en, credit] =
        ["", "_alt", "_alt_en", "_credit"].map(|part| listed.record.fields.remove(&format!("{key}{part}")));
    let mut found = Vec::new();
    for (number, path) in cell.split(['|', '｜']).map(str::trim).enumerate() {
        let part =
            |cell: &Option<String>| Some(cell.as_ref()?.split(['|', '｜']).take(number + 1).last()?.trim().to_owned());
        let (alt, credit) = (either(part(&alt), part(&alt_en)), part(&credit).filter(|credit| !credit.is_empty()));
        let extension = extensions.iter().find(|extension| path.to_lowercase().ends_with(&format!(".{extension}")));
        let faults = [
            extension.is_none().then(|| format!("is not one of {}", extensions.join(", "))),
            alt.is_none().then(|| format!("has no alt text; say what it shows in a column {key}_alt")),
            credit.is_none().then(|| format!("has no credit; say who made it in a column {key}_credit")),
        ];
        findings
            .problems
            .extend(faults.into_iter().flatten().map(|fault| listed.problem(key, format!("{} {fault}", quoted(path)))));
        let Some(&extension) = extension else { continue };
        let (record, extension) =
            (listed.record.id.clone(), if kind == MediumKind::Picture { "jpg" } else { extension });
        let (path, alt, credit) = (path.replace('\\', "/"), alt.unwrap_or_default(), credit.unwrap_or_default());
        found.push((
            path.trim_start_matches("media/").to_owned(),
            Attachment { record, kind, extension, content: Vec::new(), alt, credit },
        ));
    }
    found
}

pub fn read(files: &Files, records: &mut [Listed], findings: &mut Findings) -> Vec<Attachment> {
    let (mut places, mut all) = (Vec::new(), Vec::new());
    for (index, listed) in records.iter_mut().enumerate() {
        for kind in KINDS {
            all.extend(named(listed, kind, findings));
            places.resize(all.len(), (index, kind.1));
        }
    }
    let loaded: Vec<Result<(), String>> =
        all.par_iter_mut().map(|(path, attachment)| load(files, path, attachment)).collect();
    for ((index, key), result) in places.into_iter().zip(loaded) {
        findings.problems.extend(result.err().map(|cause| records[index].problem(key, cause)));
    }
    let (used, mut unused) = (
        all.iter().map(|(path, _)| path).collect::<HashSet<_>>(),
        findings.take(files.list("media", &KINDS.map(|kind| kind.2).concat())),
    );
    unused.retain(|name| !used.contains(name));
    if !unused.is_empty() {
        let cause = format!(
            "no published row names these with a credit and alt text, so they are left out: {}",
            unused.join(", ")
        );
        findings.warnings.push(Problem::new("media", None, cause));
    }
    all.into_iter().map(|(_, attachment)| attachment).collect()
}
