//! The folder that `docent init` writes.

use std::io::{Error, ErrorKind};
use std::path::Path;

use include_dir::{Dir, include_dir};

static STARTER: Dir = include_dir!("$CARGO_MANIFEST_DIR/starter");

/// Only into a new or empty folder.
pub fn write(folder: &Path) -> Result<(), Error> {
    std::fs::create_dir_all(folder)?;
    if folder.read_dir()?.flatten().any(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
        return Err(Error::new(
            ErrorKind::DirectoryNotEmpty,
            crate::t!(
                "它不是空的；请换一个新文件夹，再把你的文件复制进去",
                "it is not empty; name a new folder, and copy your files into that"
            ),
        ));
    }
    STARTER.extract(folder)
}
