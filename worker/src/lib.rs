//! The engine and its models in a web worker. It is built twice, for the CPU and for WebGPU, and
//! `public/worker.js` starts either.
#![cfg(any(feature = "cpu", feature = "webgpu"))]

use std::cell::OnceCell;

use docent_browser::messages::{Failure, Outcome, Reply, Request};
use docent_browser::remote::RelayedGraph;
use docent_browser::store::BrowserStore;
use docent_engine::ask::report::report;
use docent_engine::ask::{Guide, Language};
use docent_engine::photo::Photo;
use docent_engine::scan::Scanner;
use docent_engine::site::Site;
use docent_models::backend::{self, LoadError};
use docent_shared::answer::{Answer, Question};
use docent_shared::costume::RemoteGraph;
use docent_shared::scan::Scan;
use docent_shared::site::Manifest;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

const PREVIEW_SIDE: u32 = 1280;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: &Array);
}

fn post(reply: &Reply, bytes: &[u8]) {
    post_message(&Array::of2(&serde_json::to_string(reply).unwrap_or_default().into(), &Uint8Array::from(bytes)));
}

#[wasm_bindgen]
pub struct Engine {
    site: Site,
    scanner: OnceCell<Scanner>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(manifest: &str, base: String) -> Result<Engine, JsError> {
        // A panic leaves its promise unsettled, so the page has to be told.
        std::panic::set_hook(Box::new(|panic| post(&Reply::Done(Err(Failure::Engine(panic.to_string()))), &[])));
        let store = BrowserStore::new(base, |bytes| post(&Reply::Fetched(bytes), &[]));
        Ok(Self { site: Site::new(Manifest::parse(manifest.as_bytes())?, Box::new(store)), scanner: OnceCell::new() })
    }

    pub async fn handle(&self, request: String, bytes: Vec<u8>) -> Result<(), JsError> {
        let outcome = match serde_json::from_str(&request)? {
            Request::Scan => self.scan(bytes).await.map(Outcome::Scanned),
            Request::Ask { question, closely, online } => {
                self.ask(&question, closely, online).await.map(Outcome::Answered)
            }
            Request::Report { record, english } => {
                let language = if english { Language::English } else { Language::Chinese };
                report(&self.site, &record, language).await.map(Outcome::Reported).map_err(Failure::from)
            }
        };
        post(&Reply::Done(outcome), &[]);
        Ok(())
    }
}

impl Engine {
    async fn scan(&self, file: Vec<u8>) -> Result<Scan, Failure> {
        // Before any download, so that a bad file is refused at once.
        let photo = Photo::open(&file)?;
        drop(file);
        post(&Reply::Preview, &photo.preview(PREVIEW_SIDE)?);

        let (catalogue, scanner) = (self.site.catalogue().await?, self.scanner().await?);
        // Some GPUs are wrong from the start, and some go wrong after they have worked.
        #[cfg(feature = "webgpu")]
        backend::check_webgpu().await?;
        let scan = scanner.scan(&photo, catalogue, &|progress| post(&Reply::Progress(progress), &[])).await?;
        #[cfg(feature = "webgpu")]
        backend::check_webgpu().await?;
        Ok(scan)
    }

    async fn ask(&self, question: &Question, closely: bool, online: bool) -> Result<Answer, Failure> {
        #[cfg(not(feature = "webgpu"))]
        let load = async |files| backend::cpu_reader(files);
        #[cfg(feature = "webgpu")]
        let load = backend::webgpu_reader;
        let reader = if closely { self.site.reader(load).await? } else { None };
        let about = &self.site.manifest.exhibition;
        let relayed = about.relay.as_deref().filter(|_| online && about.neo4j).map(RelayedGraph::new);
        let remote = relayed.as_ref().map(|relayed| relayed as &dyn RemoteGraph);
        let answer = Guide { remote, ..Guide::new(&self.site, reader) }.ask(question).await?;
        #[cfg(feature = "webgpu")]
        if reader.is_some() {
            backend::check_webgpu().await?;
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
