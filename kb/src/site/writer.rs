//! Writes a site's files into a folder beside it, from which they are published together.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use docent_shared::site::{Asset, Chunk, MANIFEST, content_hash, sha256};
use rayon::prelude::*;

use super::BuildError;
use super::publish::{self, FOLDERS};
use crate::cache::Cache;

/// Small enough that a broken download loses little, and that a page unpacks one without a stutter.
const CHUNK_BYTES: usize = 1 << 20;
/// A smaller piece is packed sooner than it is found in the cache.
const CACHED_BYTES: usize = 32 << 10;

pub struct Writer {
    /// Holds `new` and the lock. A killed build leaves it behind, and the next one clears it.
    work: PathBuf,
    lock: Option<File>,
    out: PathBuf,
    cache: Cache,
}

/// Whether it is empty or holds a Docent site, of any format.
fn may_replace(folder: &Path) -> bool {
    let manifest =
        fs::read(folder.join(MANIFEST)).ok().and_then(|json| serde_json::from_slice::<serde_json::Value>(&json).ok());
    let is_site = manifest.is_some_and(|manifest| manifest["format"].is_u64() && manifest["catalogue"].is_array());
    // A fresh clone for GitHub Pages counts as empty, and so does a folder that only a killed first build has touched.
    let is_hashed = |name: &String| name.rsplit_once('.').is_some_and(|(hash, end)| end == "bin" && hash.len() == 20);
    let was_begun =
        publish::names(&folder.join("chunks")).is_ok_and(|names| !names.is_empty() && names.iter().all(is_hashed));
    is_site
        || publish::names(folder).is_ok_and(|names| {
            names
                .iter()
                .all(|name| name.starts_with('.') || name == "CNAME" || (was_begun && FOLDERS.contains(&name.as_str())))
        })
}

impl Writer {
    pub fn beside(out: &Path, cache: Cache) -> Result<Self, BuildError> {
        let disk = |cause: std::io::Error| BuildError::Disk(out.to_owned(), cause);
        let occupied = || BuildError::Occupied(out.to_owned());
        if out.exists() && !may_replace(out) {
            return Err(occupied());
        }
        let out = out.canonicalize().or_else(|_| std::path::absolute(out)).map_err(disk)?;
        let work =
            out.with_file_name(format!(".docent-build-{}", out.file_name().ok_or_else(occupied)?.to_string_lossy()));
        fs::create_dir_all(&work).map_err(disk)?;
        let lock = File::create(work.join("lock")).map_err(disk)?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(BuildError::Busy(out));
        }
        let writer = Self { work, lock: Some(lock), out, cache };
        if writer.folder().exists() {
            fs::remove_dir_all(writer.folder()).map_err(disk)?;
        }
        FOLDERS.iter().try_for_each(|folder| fs::create_dir_all(writer.folder().join(folder))).map_err(disk)?;
        Ok(writer)
    }

    /// Where the site is until it is published.
    pub fn folder(&self) -> PathBuf {
        self.work.join("new")
    }

    pub fn file(&self, path: &str, content: &[u8]) -> Result<(), BuildError> {
        fs::write(self.folder().join(path), content).map_err(|cause| BuildError::Disk(self.out.join(path), cause))
    }

    /// Writes a file that a browser loads by itself, with its hash in its name, and returns its path.
    pub fn hashed(&self, path: &str, content: &[u8]) -> Result<String, BuildError> {
        let path = path.replacen('.', &format!("-{}.", content_hash(content)), 1);
        self.file(&path, content).map(|()| path)
    }

    /// A picture, a sound or a video, as it is.
    pub fn medium(&self, content: &[u8], extension: &str) -> Result<Chunk, BuildError> {
        let chunk = Chunk { extension: extension.into(), ..Chunk::of(content) };
        self.file(&chunk.path(), content).map(|()| chunk)
    }

    pub fn asset(&self, content: &[u8]) -> Result<Asset, BuildError> {
        let write = |piece: &[u8]| {
            let pack =
                || Chunk::pack(piece).map(|(_, file)| file).map_err(|cause| BuildError::Disk(self.out.clone(), cause));
            let file = if piece.len() < CACHED_BYTES {
                pack()
            } else {
                self.cache.get(&format!("chunk {}", sha256(piece)), pack)
            }?;
            let chunk = Chunk::of(&file);
            self.file(&chunk.path(), &file).map(|()| chunk)
        };
        content.par_chunks(CHUNK_BYTES).map(write).collect::<Result<_, _>>().map(Asset)
    }

    pub fn json(&self, value: impl serde::Serialize) -> Result<Asset, BuildError> {
        self.asset(&serde_json::to_vec(&value)?)
    }

    pub fn publish(self) -> Result<(), BuildError> {
        publish::publish(&self.folder(), &self.out).map_err(|cause| BuildError::Disk(self.out.clone(), cause))
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        // What can't be removed now is cleared by the next build. Windows removes no file that is open.
        let _ = fs::remove_dir_all(self.folder());
        self.lock = None;
        let _ = fs::remove_file(self.work.join("lock")).and_then(|()| fs::remove_dir(&self.work));
    }
}
