//! Where the Studio builds its sites: in the user's cache folder, and never in the exhibition.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;

use docent_kb::cache::{user_folder, variable};
use docent_kb::t;

/// So many Studios may run at once.
const SLOTS: usize = 16;

pub struct Workspace {
    folder: PathBuf,
    /// It keeps other Studios out until this process ends, however it ends.
    _lock: File,
}

pub fn root() -> PathBuf {
    variable("DOCENT_CACHE").unwrap_or_else(user_folder).join("studio")
}

impl Workspace {
    /// Takes a folder that no running Studio has, and empties it.
    pub fn claim() -> io::Result<Self> {
        fs::create_dir_all(root())?;
        for slot in 0..SLOTS {
            let lock =
                File::options().create(true).write(true).truncate(false).open(root().join(format!("{slot}.lock")))?;
            // A file system without locks gives another error, and its folder is used all the same.
            if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
                continue;
            }
            let folder = root().join(slot.to_string());
            if folder.exists() {
                fs::remove_dir_all(&folder)?;
            }
            fs::create_dir(&folder)?;
            return Ok(Self { folder, _lock: lock });
        }
        Err(io::Error::other(t!(
            "已经开着 {SLOTS} 个工作台；请先关闭一个",
            "{SLOTS} Studios are open already; close one"
        )))
    }

    /// The site that follows every edit.
    pub fn preview(&self) -> PathBuf {
        self.folder.join("preview")
    }

    /// The site that is being uploaded or packed.
    pub fn outgoing(&self) -> PathBuf {
        self.folder.join("outgoing")
    }

    /// The site on the hall's Wi-Fi.
    pub fn hall(&self) -> PathBuf {
        self.folder.join("hall")
    }

    pub fn zip(&self) -> PathBuf {
        self.folder.join("site.zip")
    }
}
