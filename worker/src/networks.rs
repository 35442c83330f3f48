//! The requests that need a network.

use docent_answer::library::AskError;
use docent_answer::reader::Reader;
use docent_browser::messages::{Failure, Outcome, Reply, post};
use docent_models::backend;
use docent_scan::photo::Photo;
use docent_scan::scan::{Scanner, code};
use docent_shared::answer::Question;
use docent_shared::known;
use docent_shared::model::{ModelError, ReaderFiles, ReaderModel};
use docent_shared::progress::Progress;
use docent_shared::reading::Marked;
use docent_shared::record::Record;
use docent_shared::scan::Scan;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::Engine;

const PREVIEW_SIDE: u32 = 1280;

/// Some GPUs go wrong after they have worked, so theirs are checked again after every request.
const IS_GPU: bool = cfg!(feature = "webgpu");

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
    pub(crate) async fn scan(&self, file: Vec<u8>, early: bool) -> Result<Scan, Failure> {
        // Before any download, so that a bad file is refused at once.
        let photo = Photo::open(&file)?;
        drop(file);
        post(&Reply::Preview, &photo.preview(PREVIEW_SIDE)?);

        let catalogue = self.site.catalogue().await?;
        if let Some(scan) = code::scan(&photo, &self.site.manifest.exhibition, catalogue) {
            return Ok(scan);
        }
        let scanner = self.scanner().await?;
        let report = |progress: Progress| post(&Reply::Progress(progress), &[]);
        let found = |record: &Record| post(&Reply::Found(record.id.clone()), &[]);
        let scan = scanner.scan(&photo, catalogue, &report, early.then_some(&found)).await?;
        if IS_GPU {
            docent_scan::known::check(scanner, &self.site.manifest.models.known.card).await?;
        }
        Ok(scan)
    }

    async fn check_reader(&self, model: &dyn ReaderModel) -> Result<(), ModelError> {
        known::confirm(&known::of_reader(model).await?, &self.site.manifest.models.known.reader)
    }

    async fn reader(&self) -> Result<Option<&Reader>, AskError> {
        let load = async |files: ReaderFiles| {
            #[cfg(not(feature = "webgpu"))]
            let model = backend::cpu_reader(files)?;
            #[cfg(feature = "webgpu")]
            let model = backend::webgpu_reader(files).await?;
            self.check_reader(model.as_ref()).await.map(|()| model)
        };
        self.site.reader(load).await
    }

    pub(crate) async fn ask_closely(&self, question: &Question, online: bool) -> Result<Outcome, Failure> {
        let reader = self.reader().await?;
        let answer = self.ask(question, reader, online).await?;
        if let Some(reader) = reader.filter(|_| IS_GPU) {
            self.check_reader(reader.model.as_ref()).await?;
        }
        Ok(answer)
    }

    async fn scanner(&self) -> Result<&Scanner, Failure> {
        if let Some(scanner) = self.scanner.get() {
            return Ok(scanner);
        }
        #[cfg(not(feature = "webgpu"))]
        let (ocr, card) = backend::cpu(&self.site.scan_files().await?)?;
        #[cfg(feature = "webgpu")]
        let (ocr, card) = backend::webgpu(&self.site.scan_files().await?).await?;
        let scanner = Scanner { ocr, card };
        docent_scan::known::check(&scanner, &self.site.manifest.models.known.card).await?;
        Ok(self.scanner.get_or_init(|| scanner))
    }
}
