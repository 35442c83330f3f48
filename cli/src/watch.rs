//! Builds a site again whenever its exhibition changes. It looks twice a second, which also works on a network drive.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use docent_kb::exhibition::MAX_DEPTH;
use docent_kb::t;

const PAUSE: Duration = Duration::from_millis(500);

type State = Vec<(PathBuf, u64, Option<SystemTime>)>;

/// Without the site, which may lie inside, and the lock files of editors.
pub fn state(folder: &Path, site: &Path) -> State {
    let (mut open, mut files) = (vec![(folder.to_owned(), 0)], State::new());
    while let Some((folder, depth)) = open.pop() {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let (path, is_hidden) = (entry.path(), entry.file_name().to_string_lossy().starts_with(['.', '~']));
            match path.metadata() {
                Ok(_) if is_hidden => {}
                Ok(own) if own.is_file() => files.push((path, own.len(), own.modified().ok())),
                Ok(_) if depth < MAX_DEPTH && path.canonicalize().ok() != site.canonicalize().ok() => {
                    open.push((path, depth + 1))
                }
                _ => {}
            }
        }
    }
    files.sort();
    files
}

/// `built` is the state that the site was made from. A build that fails leaves the site as it was.
pub fn watch(folder: &Path, site: &Path, mut built: State, build: impl Fn() -> anyhow::Result<String>) -> ! {
    let mut seen = built.clone();
    loop {
        std::thread::sleep(PAUSE);
        // A file that is still being saved is left alone.
        let before = std::mem::replace(&mut seen, state(folder, site));
        if seen == before && seen != built {
            built = before;
            eprintln!(
                "{}",
                build().unwrap_or_else(|error| t!("{error:#}\n网站保持原样。", "{error:#}\nThe site stays as it was."))
            );
        }
    }
}
