//! Puts files into a folder beside the site, and then swaps the two.

use std::fs;
use std::path::{Path, PathBuf};

use docent_shared::site::{Asset, Chunk, MANIFEST, content_hash};
use rayon::prelude::*;
use tempfile::TempDir;

use super::BuildError;

/// Small enough that a broken download loses little.
const CHUNK_BYTES: usize = 2 << 20;
/// All that a site's folder holds.
const ENTRIES: [&str; 7] = [MANIFEST, "index.html", "app.webmanifest", "sw.js", "NOTICE.txt", "app", "chunks"];

pub struct Writer {
    /// Holds `new`, and for a moment `old`.
    work: TempDir,
    out: PathBuf,
}

impl Writer {
    pub fn beside(out: &Path) -> Result<Self, BuildError> {
        let disk = |cause: std::io::Error| BuildError::Disk(out.to_owned(), cause);
        if out.exists() {
            let entries = out.read_dir().map_err(|_| BuildError::Occupied(out.to_owned()))?;
            let names: Vec<String> = entries
                .flatten()
                .map(|entry| entry.file_name().to_string_lossy().into_owned())
                .filter(|name| name != ".DS_Store")
                .collect();
            if !names.is_empty() && !names.iter().any(|name| name == MANIFEST) {
                return Err(BuildError::Occupied(out.to_owned()));
            }
            if let Some(foreign) = names.into_iter().find(|name| !ENTRIES.contains(&name.as_str())) {
                return Err(BuildError::Foreign(out.to_owned(), foreign));
            }
        }
        let out = out.canonicalize().or_else(|_| std::path::absolute(out)).map_err(disk)?;
        let parent = out.parent().ok_or_else(|| BuildError::Occupied(out.clone()))?;
        fs::create_dir_all(parent).map_err(disk)?;
        let work = tempfile::Builder::new().prefix(".docent-build-").tempdir_in(parent).map_err(disk)?;
        ["new/app", "new/chunks"]
            .iter()
            .try_for_each(|folder| fs::create_dir_all(work.path().join(folder)))
            .map_err(disk)?;
        Ok(Self { work, out })
    }

    /// Where the site is until it is published.
    pub fn folder(&self) -> PathBuf {
        self.work.path().join("new")
    }

    pub fn file(&self, path: &str, content: &[u8]) -> Result<(), BuildError> {
        fs::write(self.folder().join(path), content).map_err(|cause| BuildError::Disk(self.out.join(path), cause))
    }

    /// Writes a file that a browser loads by itself, with its hash in its name, and returns its path.
    pub fn hashed(&self, name: &str, content: &[u8]) -> Result<String, BuildError> {
        let path = format!("app/{}", name.replacen('.', &format!("-{}.", content_hash(content)), 1));
        self.file(&path, content).map(|()| path)
    }

    pub fn asset(&self, content: &[u8]) -> Result<Asset, BuildError> {
        let write = |piece: &[u8]| {
            let (chunk, file) = Chunk::pack(piece).map_err(|cause| BuildError::Disk(self.out.clone(), cause))?;
            self.file(&chunk.path(), &file).map(|()| chunk)
        };
        content.par_chunks(CHUNK_BYTES).map(write).collect::<Result<_, _>>().map(Asset)
    }

    pub fn publish(self) -> Result<(), BuildError> {
        let disk = |cause: std::io::Error| BuildError::Disk(self.out.clone(), cause);
        let (new, old) = (self.folder(), self.work.path().join("old"));
        if self.out.exists() {
            fs::rename(&self.out, &old).map_err(disk)?;
        }
        fs::rename(new, &self.out).map_err(|cause| {
            // The first error is the one to report; with no old site, this one is expected.
            let _ = fs::rename(&old, &self.out);
            disk(cause)
        })
    }
}
