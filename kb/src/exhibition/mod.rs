//! An exhibition folder: settings, sheets of inheritors and projects, articles and sample cards. Any
//! part may be missing, and nothing in it is ever written.

mod columns;
pub(crate) mod files;
mod questions;
mod records;
mod settings;
pub(crate) mod sheet;

use std::fmt;
use std::path::Path;

use docent_engine::ask::outer::Known;
use docent_shared::record::{Kind, Record, RecordId};
use docent_shared::site;

use self::files::Files;
pub(crate) use self::settings::origin;
use crate::costume::{self, Tables};

/// Something wrong with a file, and where.
#[derive(Debug, PartialEq, thiserror::Error)]
pub struct Problem {
    pub file: String,
    /// Counted from 1, as a spreadsheet or an editor shows it.
    pub row: Option<u64>,
    pub cause: String,
}

impl Problem {
    pub(crate) fn new(file: &str, row: Option<u64>, cause: impl ToString) -> Self {
        Self { file: file.to_owned(), row, cause: cause.to_string() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.row {
            Some(row) => write!(f, "{}, row {row}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

#[derive(Debug)]
pub struct Exhibition {
    pub about: site::Exhibition,
    pub records: Vec<Record>,
    /// The curator's questions with known answers.
    pub known: Vec<Known>,
    /// Empty if the curator has switched the graph off.
    pub costume: Tables,
    /// File names and contents.
    pub samples: Vec<(String, Vec<u8>)>,
    /// What was read all the same, but deserves a look.
    pub warnings: Vec<Problem>,
}

impl Exhibition {
    pub fn read(folder: &Path) -> Result<Self, Problem> {
        Self::sound(Self::survey(Some(folder))?)
    }

    /// The exhibition that is built into Docent.
    pub fn demo() -> Result<Self, Problem> {
        Self::sound(Self::survey(None)?)
    }

    fn sound((exhibition, problems): (Self, Vec<Problem>)) -> Result<Self, Problem> {
        problems.into_iter().next().map_or(Ok(exhibition), Err)
    }

    /// A folder or the demo, with every problem of its costume tables.
    pub fn survey(folder: Option<&Path>) -> Result<(Self, Vec<Problem>), Problem> {
        if let Some(folder) = folder.filter(|folder| !folder.is_dir()) {
            return Err(Problem::new(&folder.display().to_string(), None, "there is no such folder"));
        }
        let files = &folder.map_or(Files::Demo, Files::Folder);
        let mut warnings = Vec::new();
        let projects = records::read(files, "projects", Kind::Project, &mut warnings)?;
        let mut inheritors = records::read(files, "inheritors", Kind::Inheritor, &mut warnings)?;
        warnings.extend(records::join(&mut inheritors, &projects));
        let (about, has_costume) = settings::read(files)?;
        let about = site::Exhibition { inheritors: inheritors.len(), projects: projects.len(), ..about };
        let (costume, problems) = if has_costume { costume::read(files) } else { Default::default() };

        let mut records = [projects, inheritors].concat();
        for name in files.list("articles", &["md"])? {
            let path = format!("articles/{name}");
            records.push(article(&name, &files.text(&path)?.unwrap_or_default()));
        }
        if records.is_empty() {
            warnings.push(Problem::new(
                "inheritors.csv",
                None,
                "the folder has no inheritors, projects or articles, so the site knows no person",
            ));
        }
        let sample = |name: String| Ok((name.clone(), files.bytes(&format!("samples/{name}"))?.unwrap_or_default()));
        let samples = files
            .list("samples", &["jpg", "jpeg", "png", "webp"])?
            .into_iter()
            .map(sample)
            .collect::<Result<_, Problem>>()?;
        Ok((Self { about, records, known: questions::read(files)?, costume, samples, warnings }, problems))
    }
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
