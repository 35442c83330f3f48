//! Keeps the slow results of a build, such as scaled pictures and packed models, so that the next build is quick.
//!
//! It holds only what was made for a site. Losing it, or a part of it, costs time and changes no result.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use docent_shared::site::{content_hash, sha256};

/// An entry that no build has used for so long is deleted.
const UNUSED: Duration = Duration::from_secs(14 * 24 * 3600);

/// The default keeps nothing.
#[derive(Clone, Default)]
pub struct Cache {
    folder: Option<PathBuf>,
    /// Another release may make other bytes from the same input, so every key starts with the program's stamp.
    program: String,
}

/// `docent` in the user's cache folder.
pub fn user_folder() -> PathBuf {
    let usual = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    let home = || std::env::home_dir().unwrap_or_else(std::env::temp_dir).join(usual);
    variable(if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" }).unwrap_or_else(home).join("docent")
}

/// The path in an environment variable that is set and not empty.
pub fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// A text that changes whenever the file does, and that takes no reading of it.
pub fn stamp(file: &Path) -> Option<String> {
    let metadata = file.metadata().ok()?;
    // Copying or unpacking may keep the time of modification, but not these.
    #[cfg(unix)]
    let replaced = {
        use std::os::unix::fs::MetadataExt;
        (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
    };
    #[cfg(not(unix))]
    let replaced = metadata.created().ok();
    Some(format!("{:?} {} {:?} {replaced:?}", file.canonicalize().ok()?, metadata.len(), metadata.modified().ok()?))
}

impl Cache {
    /// In `DOCENT_CACHE`, or else in the user's cache folder.
    pub fn of_user() -> Self {
        Self::at(&variable("DOCENT_CACHE").unwrap_or_else(user_folder).join("builds"))
    }

    pub fn at(folder: &Path) -> Self {
        let program = std::env::current_exe().ok().and_then(|program| stamp(&program));
        let Some(program) = program.filter(|_| fs::create_dir_all(folder).is_ok()) else { return Self::default() };
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let age = entry.metadata().and_then(|metadata| metadata.modified()).ok().and_then(|at| at.elapsed().ok());
            if age.is_some_and(|age| age > UNUSED) {
                let _ = fs::remove_file(entry.path());
            }
        }
        Self { folder: Some(folder.to_owned()), program }
    }

    /// What `make` gave for this key before, or else what it gives now. An error is not kept.
    pub fn get<E>(&self, key: &str, make: impl FnOnce() -> Result<Vec<u8>, E>) -> Result<Vec<u8>, E> {
        let Some(folder) = &self.folder else { return make() };
        let path = folder.join(sha256(format!("{} {key}", self.program).as_bytes()));
        if let Some(content) = read(&path) {
            return Ok(content);
        }
        let content = make()?;
        let _ = write(folder, &path, &content);
        Ok(content)
    }
}

/// An entry is its content and then that content's hash.
fn read(path: &Path) -> Option<Vec<u8>> {
    let mut content = fs::read(path).ok()?;
    let hash = content.split_off(content.len().checked_sub(content_hash(&[]).len())?);
    let _ = File::options().append(true).open(path).and_then(|file| file.set_modified(SystemTime::now()));
    (content_hash(&content).as_bytes() == hash).then_some(content)
}

fn write(folder: &Path, path: &Path, content: &[u8]) -> std::io::Result<()> {
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(content)?;
    file.write_all(content_hash(content).as_bytes())?;
    file.persist(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_is_made_once_and_again_if_it_is_damaged_or_old() {
        let folder = tempfile::tempdir().unwrap();
        let get = |key, fresh: &str| Cache::at(folder.path()).get(key, || Ok::<_, ()>(fresh.into())).unwrap();
        assert_eq!([get("a", "first"), get("a", "second")], [b"first"; 2]);
        let entry = folder.path().read_dir().unwrap().next().unwrap().unwrap().path();
        fs::write(&entry, "damaged, and longer than a hash").unwrap();
        assert_eq!([get("a", "third"), get("b", "other")], [b"third", b"other"]);
        File::options().append(true).open(&entry).unwrap().set_modified(SystemTime::now() - 2 * UNUSED).unwrap();
        assert_eq!(get("a", "fourth"), b"fourth");
    }
}
