//! Puts a finished site in the old one's place, so that a kill at any moment leaves one of them whole.

use std::fs;
use std::io::Result;
use std::path::Path;

use docent_shared::site::MANIFEST;

/// The folders of a site. The first three hold files that are named by their content.
pub const FOLDERS: [&str; 4] = ["app", "chunks", "media", "records"];
/// Its other files, each before those that name it.
pub const FILES: [&str; 5] = ["NOTICE.txt", "app.webmanifest", MANIFEST, "index.html", "sw.js"];

pub fn names(folder: &Path) -> Result<Vec<String>> {
    folder.read_dir()?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
}

/// Afterwards `new` holds nothing of use.
pub fn publish(new: &Path, out: &Path) -> Result<()> {
    if !out.exists() {
        return fs::rename(new, out);
    }
    let is_own = |name: &String| FOLDERS.contains(&name.as_str()) || FILES.contains(&name.as_str());
    // Someone may stand in the folder, and anything else in it, such as .git or CNAME, must stay.
    let is_free = !std::env::current_dir().is_ok_and(|here| here.starts_with(out)) && names(out)?.iter().all(is_own);
    if is_free && exchange(new, out).is_ok() { Ok(()) } else { merge(new, out) }
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(new: &Path, out: &Path) -> Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, new, CWD, out, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> Result<()> {
    Err(std::io::ErrorKind::Unsupported.into())
}

/// File by file: first what the new pages name, then those pages, and only then does anything old go.
fn merge(new: &Path, out: &Path) -> Result<()> {
    let (mut arriving, mut leaving) = (Vec::new(), Vec::new());
    for folder in FOLDERS {
        fs::create_dir_all(out.join(folder))?;
        let path = |name: String| Path::new(folder).join(name);
        arriving.extend(names(&new.join(folder))?.into_iter().map(path));
        leaving.extend(names(&out.join(folder))?.into_iter().map(path).filter(|path| !new.join(path).exists()));
    }
    for path in arriving.iter().map(AsRef::as_ref).chain(FILES.map(Path::new)) {
        let (from, to) = (new.join(path), out.join(path));
        if fs::read(&to).ok() != Some(fs::read(&from)?) {
            // The folder may be a disk of its own.
            let beside = out.join("chunks").join("arriving");
            fs::rename(&from, &to).or_else(|_| fs::copy(&from, &beside).and_then(|_| fs::rename(&beside, &to)))?;
        }
    }
    leaving.into_iter().map(|path| out.join(path)).filter(|path| path.is_file()).try_for_each(fs::remove_file)
}
