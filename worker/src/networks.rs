//! The requests that need a network.

use docent_browser::messages::{Failure, Outcome, Reply};
use docent_engine::photo::Photo;
use docent_engine::scan::{Scanner, code};
use docent_models::backend::{self, LoadError};
use docent_shared::answer::Question;
use docent_shared::scan::Scan;

use crate::{Engine, post};

const PREVIEW_SIDE: u32 = 1280;

/// Some GPUs are wrong from the start, and some go wrong after they have worked.
async fn check_device() -> Result<(), Failure> {
    #[cfg(feature = "webgpu")]
    backend::check_webgpu().await?;
    Ok(())
}

impl Engine {
    pub(crate) async fn scan(&self, file: Vec<u8>) -> Result<Scan, Failure> {
        // Before any download, so that a bad file is refused at once.
        let photo = Photo::open(&file)?;
        drop(file);
        post(&Reply::Preview, &photo.preview(PREVIEW_SIDE)?);

        let catalogue = self.site.catalogue().await?;
        if let Some(scan) = code::scan(&photo, &self.site.manifest.exhibition, catalogue) {
            return Ok(scan);
        }
        let scanner = self.scanner().await?;
        check_device().await?;
        let scan = scanner.scan(&photo, catalogue, &|progress| post(&Reply::Progress(progress), &[])).await?;
        check_device().await.map(|()| scan)
    }

    pub(crate) async fn ask_closely(&self, question: &Question, online: bool) -> Result<Outcome, Failure> {
        #[cfg(not(feature = "webgpu"))]
        let load = async |files| backend::cpu_reader(files);
        #[cfg(feature = "webgpu")]
        let load = backend::webgpu_reader;
        let reader = self.site.reader(load).await?;
        let answer = self.ask(question, reader, online).await?;
        if reader.is_some() {
            check_device().await?;
        }
        Ok(answer)
    }

    async fn scanner(&self) -> Result<&Scanner, Failure> {
        if let Some(scanner) = self.scanner.get() {
            return Ok(scanner);
        }
        #[cfg(not(feature = "webgpu"))]
        let load = backend::cpu;
        #[cfg(feature = "webgpu")]
        let load = backend::webgpu;
        match load(self.site.store.as_ref(), &self.site.manifest.models).await {
            Ok((ocr, card)) => Ok(self.scanner.get_or_init(|| Scanner { ocr, card })),
            Err(LoadError::Site(error)) => Err(error.into()),
            Err(LoadError::Model(error)) => Err(error.into()),
        }
    }
}
