//! The files of a `.tar.gz`, in memory.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Context;

pub struct Archive {
    path: PathBuf,
    files: BTreeMap<String, Vec<u8>>,
}

impl Archive {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let read = || {
            let mut files = BTreeMap::new();
            for entry in tar::Archive::new(flate2::read::GzDecoder::new(std::fs::File::open(path)?)).entries()? {
                let (mut entry, mut bytes) = (entry?, Vec::new());
                entry.read_to_end(&mut bytes)?;
                files.insert(entry.path()?.to_string_lossy().trim_start_matches("./").to_owned(), bytes);
            }
            anyhow::Ok(files)
        };
        Ok(Self { files: read().with_context(|| format!("could not read {}", path.display()))?, path: path.to_owned() })
    }

    /// The sorted names that start with `folder` and end with `extension`.
    pub fn names(&self, folder: &str, extension: &str) -> Vec<&str> {
        self.files
            .keys()
            .map(String::as_str)
            .filter(|name| name.starts_with(folder) && name.ends_with(extension))
            .collect()
    }

    pub fn text(&self, name: &str) -> anyhow::Result<String> {
        let bytes = self.files.get(name).with_context(|| format!("{} has no {name}", self.path.display()))?;
        Ok(String::from_utf8_lossy(bytes).into_owned())
    }
}
