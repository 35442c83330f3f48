//! The requests that need a network.

use docent_answer::library::AskError;
use docent_answer::reader::Reader;
use docent_browser::messages::{Failure, Outcome, Reply};
use docent_models::backend::{self, LoadError};
use docent_scan::photo::Photo;
use docent_scan::scan::{Scanner, code};
use docent_shared::answer::Question;
use docent_shared::reading::Marked;
use docent_shared::scan::Scan;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::{Engine, post};

const PREVIEW_SIDE: u32 = 1280;

/// Some GPUs are wrong from the start, and some go wrong after they have worked.
async fn check_device() -> Result<(), Failure> {
    #[cfg(feature = "webgpu")]
    backend::check_webgpu().await?;
    Ok(())
}

#[wasm_bindgen]
impl Engine {
    /// One pass of the reader, for `make bench` to time.
    pub async fn read(&self, tokens: Vec<usize>) -> Result<f32, JsError> {
        let reader = self.reader().await?.ok_or_else(|| JsError::new("the site has no reader"))?;
        Ok(reader
            .model
            .read(&[Marked { tokens, marks: Vec::new() }])
            .await?
            .first()
            .map_or(0.0, |scores| scores.answers))
    }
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

    async fn reader(&self) -> Result<Option<&Reader>, AskError> {
        #[cfg(not(feature = "webgpu"))]
        let load = async |files| backend::cpu_reader(files);
        #[cfg(feature = "webgpu")]
        let load = backend::webgpu_reader;
        self.site.reader(load).await
    }

    pub(crate) async fn ask_closely(&self, question: &Question, online: bool) -> Result<Outcome, Failure> {
        let reader = self.reader().await?;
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
