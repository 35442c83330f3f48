//! An exhibition folder: settings, sheets of inheritors and projects, articles, media, answers and sample cards.
//! Any part may be missing, and nothing in it is ever written.

mod cells;
mod colours;
pub(crate) mod columns;
pub(crate) mod files;
pub(crate) mod grid;
mod ids;
mod join;
mod media;
mod privacy;
mod problem;
mod questions;
mod records;
mod settings;
pub(crate) mod sheet;
mod workbook;

use std::path::Path;

use docent_engine::ask::outer::Known;
use docent_shared::record::{Kind, Record, RecordId};
use docent_shared::ruling::Ruling;
use docent_shared::site;

pub use self::colours::Colours;
use self::files::Files;
pub use self::media::Attachment;
pub use self::problem::{Findings, Problem, Problems};
use self::settings::Settings;
pub(crate) use self::settings::origin;
use crate::costume::{self, Tables};

#[derive(Debug)]
pub struct Exhibition {
    pub about: site::Exhibition,
    pub colours: Colours,
    /// Only what is published.
    pub records: Vec<Record>,
    pub media: Vec<Attachment>,
    /// The curator's questions with known answers.
    pub known: Vec<Known>,
    pub rulings: Vec<Ruling>,
    /// Empty if the curator has switched the graph off.
    pub costume: Tables,
    /// File names and contents.
    pub samples: Vec<(String, Vec<u8>)>,
    /// What was read all the same, but deserves a look.
    pub warnings: Vec<Problem>,
}

impl Exhibition {
    pub fn read(folder: &Path) -> Result<Self, Problems> {
        Self::open(Some(folder))
    }

    /// The exhibition that is built into Docent.
    pub fn demo() -> Result<Self, Problems> {
        Self::open(None)
    }

    /// A folder, or else the demo.
    pub fn open(folder: Option<&Path>) -> Result<Self, Problems> {
        let (exhibition, problems) = Self::survey(folder).map_err(|problem| Problems(vec![problem]))?;
        if problems.is_empty() { Ok(exhibition) } else { Err(Problems(problems)) }
    }

    /// What is sound of a folder or the demo, and every problem with the rest.
    pub fn survey(folder: Option<&Path>) -> Result<(Self, Vec<Problem>), Problem> {
        if let Some(folder) = folder.filter(|folder| !folder.is_dir()) {
            return Err(Problem::new(&folder.display().to_string(), None, "there is no such folder"));
        }
        let (files, mut findings) = (&folder.map_or(Files::Demo, Files::Folder), Findings::default());
        let (settings, names) = (Settings::read(files, &mut findings), tables(files, &mut findings)?);
        let [mut listed, inheritors] = records::read(files, &names, &settings, &mut findings);
        let counts = [listed.len(), inheritors.len()];
        listed.extend(inheritors);
        let media = media::read(files, &mut listed, &mut findings);
        let (known, (rulings, answers)) =
            (questions::known(files, &names, &mut findings), questions::rulings(files, &names, &mut findings));
        let mut records: Vec<Record> = listed.into_iter().map(|listed| listed.record).collect();
        for name in findings.take(files.list("articles", &["md"])).into_iter().filter(|name| !name.starts_with('_')) {
            records.extend(findings.take(files.text(&format!("articles/{name}"))).map(|text| article(&name, &text)));
        }
        records.extend(answers);
        if records.is_empty() && findings.problems.is_empty() {
            let cause = "the folder has no inheritors, projects or articles, so the site knows no person";
            findings.warnings.push(Problem::new("inheritors.csv", None, cause));
        }

        let costume =
            if settings.costume == Some(false) { Tables::default() } else { costume::read(files, &mut findings) };
        let mut samples = Vec::new();
        for name in findings.take(files.list("samples", &["jpg", "jpeg", "png", "webp"])) {
            samples.extend(findings.take(files.bytes(&format!("samples/{name}"))).map(|file| (name, file)));
        }
        let (colours, Findings { problems, warnings }) = (settings.colours, findings);
        let about = site::Exhibition { projects: counts[0], inheritors: counts[1], ..settings.about() };
        Ok((Self { about, colours, records, media, known, rulings, costume, samples, warnings }, problems))
    }
}

/// Whether a file has one of `stems`, which `|` separates, and one of `extensions`, in any case.
fn is_called(file: &str, stems: &str, extensions: &[&str]) -> bool {
    let file = file.to_lowercase();
    file.rsplit_once('.')
        .is_some_and(|(stem, extension)| columns::is_one_of(stem, stems) && extensions.contains(&extension))
}

/// The names of the folder's own tables. One that nothing reads gets a warning.
fn tables(files: &Files, findings: &mut Findings) -> Result<Vec<String>, Problem> {
    let names = files.list("", &[&grid::EXTENSIONS[..], &["et", "ods"]].concat())?;
    let stems = [records::STEMS.map(|(_, stems)| stems), questions::STEMS].concat().join("|");
    for name in names.iter().filter(|name| !is_called(name, &stems, &grid::EXTENSIONS)) {
        findings.warnings.push(Problem::new(
            name,
            None,
            "it is not read; save it as inheritors or projects, with .xlsx or .csv",
        ));
    }
    Ok(names)
}

/// A text file in any encoding that a curator's files may have.
pub fn read_text(file: &Path) -> Result<String, Problem> {
    let name = file.to_string_lossy();
    Files::Folder(Path::new("")).text(&name)?.ok_or_else(|| Problem::new(&name, None, "there is no such file"))
}

/// A first line that starts with `#` is the title.
fn article(file: &str, text: &str) -> Record {
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let (first, rest) = text.trim().split_once('\n').unwrap_or((text.trim(), ""));
    let (title, body) =
        if first.starts_with('#') { (first.trim_start_matches('#').trim(), rest) } else { (stem, text) };
    Record::new(RecordId::new(Kind::Article, stem), [("name", title), ("description", body.trim())])
}

#[cfg(test)]
mod tests;
