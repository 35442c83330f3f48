//! The pictures, sound and video of records: those that a row names, those in its cells, and those named after it.

use std::collections::{HashMap, HashSet};

use docent_shared::record::{MediumKind, Record, RecordId};
use docent_shared::site::Bilingual;

use super::attachment::{Attachment, Source};
use super::files::{extension, stem};
use super::marks;
use super::named_files::Owners;
use super::records::Listed;
use super::settings::either;
use super::survey::Survey;
use super::vocabulary::MARKS;
use crate::problem::{Problem, quoted};
use crate::t;

/// Each kind's column, and the extensions that every browser can show or play.
const KINDS: [(MediumKind, &str, &[&str]); 3] = [
    (MediumKind::Picture, "picture", &["jpg", "jpeg", "png", "webp", "heic"]),
    (MediumKind::Sound, "sound", &["mp3", "m4a", "wav", "ogg"]),
    (MediumKind::Video, "video", &["mp4", "webm"]),
];

/// The alt text and the credit that a row gives its media of one kind. A cell may have several, between `|`.
struct Captions {
    cells: [Option<String>; 3],
}

impl Captions {
    /// Takes their columns out of the record.
    fn take(record: &mut Record, key: &str) -> Self {
        Self { cells: ["_alt", "_alt_en", "_credit"].map(|part| record.fields.remove(&format!("{key}{part}"))) }
    }

    /// The last text serves the remaining files.
    fn of(&self, number: usize) -> (Option<Bilingual>, Option<String>) {
        let part =
            |cell: &Option<String>| Some(cell.as_ref()?.split(['|', '｜']).take(number + 1).last()?.trim().to_owned());
        let [chinese, english, credit] = self.cells.each_ref().map(part);
        (either(chinese, english), credit.filter(|credit| !credit.is_empty()))
    }
}

pub fn usual_alt(record: &Record, kind: MediumKind) -> Bilingual {
    let (name, english) = (record.name(), record.english("name").unwrap_or(record.name()));
    let (zh, en) = match kind {
        MediumKind::Picture => (format!("{name}的图片"), format!("Picture of {english}")),
        MediumKind::Sound => (format!("{name}的录音"), format!("Recording of {english}")),
        MediumKind::Video => (format!("{name}的视频"), format!("Video of {english}")),
    };
    Bilingual { zh, en }
}

/// `withheld` are the names of the rows that are held back. Files that articles show have been claimed already.
pub fn read(records: &mut [Listed], withheld: &HashSet<String>, survey: &mut Survey) -> Vec<Attachment> {
    let mut sources: HashMap<(RecordId, &str), Vec<(Source, Problem)>> = HashMap::new();
    for listed in records.iter_mut() {
        for (kind, key, _) in KINDS {
            let mut own = in_column(listed, key, kind, survey);
            if key == "picture" {
                let place = listed.problem(key, "");
                own.extend(listed.pictures.drain(..).map(|picture| (Source::Embedded(picture), place.clone())));
            }
            if !own.is_empty() {
                sources.insert((listed.record.id.clone(), key), own);
            }
        }
    }
    let owners = std::cell::LazyCell::new(|| Owners::of(records, withheld));
    for (_, key, extensions) in KINDS {
        let mut paths = survey.files.with_extension("media/", true, extensions);
        paths.retain(|path| !survey.disclosure.files.contains(path));
        paths.sort_by_cached_key(|path| super::order::natural(stem(path)));
        for path in paths {
            let Some(record) = owners.of_file(&path, survey) else { continue };
            match survey.files.within("media", &path["media/".len()..]) {
                Ok(_) => sources
                    .entry((record.id.clone(), key))
                    .or_default()
                    .push((Source::Named(path.clone()), Problem::new(&path, None, ""))),
                Err(cause) => survey.disclosure.hold_file(&path, cause, None),
            }
        }
    }
    drop(owners);

    let mut attachments = Vec::new();
    for Listed { record, .. } in records {
        for (kind, key, _) in KINDS {
            let captions = Captions::take(record, key);
            for (number, (source, place)) in sources.remove(&(record.id.clone(), key)).into_iter().flatten().enumerate()
            {
                let (alt, credit) = captions.of(number);
                let alt = alt.unwrap_or_else(|| usual_alt(record, kind));
                let credit = credit.unwrap_or_else(|| survey.settings.usual_credit());
                attachments.push(Attachment::new(record, kind, source, place, alt, credit));
            }
        }
    }
    attachments
}

pub fn extensions(kind: MediumKind) -> &'static [&'static str] {
    KINDS.iter().find(|(own, ..)| *own == kind).map_or(&[], |(.., extensions)| extensions)
}

/// A cell or a setting may give a path on its author's computer, or only the name of a file that lies in a subfolder.
pub fn file(name: &str, kind: MediumKind, survey: &Survey) -> Result<String, String> {
    if !extensions(kind).contains(&extension(name).as_str()) {
        return Err(t!("格式不是 {}；请转换格式", "it is not one of {}; convert it", extensions(kind).join(", ")));
    }
    let path = name.replace('\\', "/");
    survey.files.within("media", path.trim_start_matches("media/")).or_else(|cause| {
        let ending = format!("/{}", path.rsplit('/').next().unwrap_or_default()).to_lowercase();
        let mut found = survey.files.with_extension("media/", true, &[&extension(name)]);
        found.retain(|path| {
            path.to_lowercase().ends_with(&ending) && !marks::is_doubtful(path) && !MARKS.paperwork.occur_in(path)
        });
        match &found[..] {
            [only] => survey.files.within("media", &only["media/".len()..]),
            _ => Err(cause),
        }
    })
}

/// The files that a row's cell names, between `|`. Each comes with the place to blame if it can't be read.
fn in_column(listed: &mut Listed, key: &str, kind: MediumKind, survey: &mut Survey) -> Vec<(Source, Problem)> {
    let Some(cell) = listed.record.fields.remove(key) else { return Vec::new() };
    // An office's sheet may only say 有 here, or link to another site. That stays text.
    if !cell.contains('.') || cell.contains("://") {
        let header = listed.sheet.column(key).map_or(key, |column| &column.header);
        if !cell.contains("DISPIMG(") {
            listed.record.order.iter_mut().filter(|own| *own == key).for_each(|own| *own = header.into());
            listed.record.fields.insert(header.into(), cell);
        }
        return Vec::new();
    }
    let mut sources = Vec::new();
    for name in cell.split(['|', '｜']).map(str::trim).filter(|name| !name.is_empty()) {
        let place = listed.problem(key, "").with(quoted(name));
        match file(name, kind, survey) {
            Ok(path) => {
                survey.claim(&path);
                sources.push((Source::Listed(path), place));
            }
            Err(cause) => survey.warnings.push(Problem { cause, ..place }),
        }
    }
    sources
}

pub fn kind_of(extension: &str) -> Option<MediumKind> {
    KINDS.iter().find(|(.., extensions)| extensions.contains(&extension)).map(|(kind, ..)| *kind)
}

pub fn is_medium(extension: &str) -> bool {
    kind_of(extension).is_some()
}
