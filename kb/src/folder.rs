//! A built site on disk.

use std::path::{Path, PathBuf};

use async_trait::async_trait;
use docent_answer::library::Library;
use docent_catalogue::site::Site;
use docent_shared::site::{Chunk, MANIFEST, Manifest, SiteError};
use docent_shared::store::Store;

pub(crate) struct Folder(pub PathBuf);

pub fn open(folder: &Path) -> Result<Library, SiteError> {
    let path = folder.join(MANIFEST);
    let missing = |cause: std::io::Error| {
        SiteError::unavailable(
            &path.display().to_string(),
            crate::t!(
                "{cause}；请先用 `docent build --out` 生成网站",
                "{cause}; make a site with `docent build --out`"
            ),
        )
    };
    Ok(Site::new(Manifest::parse(&std::fs::read(&path).map_err(missing)?)?, Box::new(Folder(folder.to_owned()))).into())
}

#[async_trait(?Send)]
impl Store for Folder {
    async fn file(&self, chunk: &Chunk) -> Result<Vec<u8>, SiteError> {
        let file =
            std::fs::read(self.0.join(chunk.path())).map_err(|cause| SiteError::unavailable(&chunk.path(), cause))?;
        chunk.verify(&file).map(|()| file)
    }
}
