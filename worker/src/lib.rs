//! The engine in a web worker. It is built three times: small, for keywords alone, and with the networks for the CPU
//! and for WebGPU. `public/worker.js` starts any of them.

#[cfg(any(feature = "cpu", feature = "webgpu"))]
mod networks;

use docent_answer::ask::Guide;
use docent_answer::ask::report::report;
use docent_answer::language::Language;
use docent_answer::library::Library;
use docent_answer::reader::Reader;
use docent_browser::messages::{Failure, Outcome, Reply, Request, post, report_panics};
use docent_browser::remote::RelayedGraph;
use docent_browser::store::BrowserStore;
use docent_catalogue::site::Site;
use docent_scan::scan::relinked;
use docent_shared::answer::Question;
use docent_shared::costume::RemoteGraph;
use docent_shared::site::Manifest;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[wasm_bindgen]
pub struct Engine {
    site: Library,
    #[cfg(any(feature = "cpu", feature = "webgpu"))]
    scanner: std::cell::OnceCell<docent_scan::scan::Scanner>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(manifest: &str, base: String) -> Result<Engine, JsError> {
        report_panics();
        let store = BrowserStore::new(base, |bytes| post(&Reply::Fetched(bytes), &[]));
        Ok(Self {
            site: Site::new(Manifest::parse(manifest.as_bytes())?, Box::new(store)).into(),
            #[cfg(any(feature = "cpu", feature = "webgpu"))]
            scanner: std::cell::OnceCell::new(),
        })
    }

    pub async fn handle(&self, request: String, bytes: Vec<u8>) -> Result<(), JsError> {
        post(&Reply::Done(self.outcome(serde_json::from_str(&request)?, bytes).await), &[]);
        Ok(())
    }
}

impl Engine {
    async fn outcome(&self, request: Request, _file: Vec<u8>) -> Result<Outcome, Failure> {
        match request {
            Request::Ask { question, closely: false, online } => self.ask(&question, None, online).await,
            Request::Link { fields } => Ok(Outcome::Linked(relinked(self.site.catalogue().await?, fields))),
            Request::Report { record, english } => {
                let language = if english { Language::English } else { Language::Chinese };
                Ok(Outcome::Reported(
                    report(&self.site, &self.site.classifiers().await?.topics, &record, language).await?,
                ))
            }
            #[cfg(any(feature = "cpu", feature = "webgpu"))]
            Request::Scan { early } => self.scan(_file, early).await.map(Outcome::Scanned),
            #[cfg(any(feature = "cpu", feature = "webgpu"))]
            Request::Ask { question, online, .. } => self.ask_closely(&question, online).await,
            #[cfg(not(any(feature = "cpu", feature = "webgpu")))]
            _ => Err(Failure::Engine("this worker has no networks".into())),
        }
    }

    async fn ask(&self, question: &Question, reader: Option<&Reader>, online: bool) -> Result<Outcome, Failure> {
        let about = &self.site.manifest.exhibition;
        let relayed = about.relay.as_deref().filter(|_| online && about.neo4j).map(RelayedGraph::new);
        let remote = relayed.as_ref().map(|relayed| relayed as &dyn RemoteGraph);
        Ok(Outcome::Answered(
            Guide { remote, ..Guide::new(&self.site, self.site.classifiers().await?, reader) }.ask(question).await?,
        ))
    }
}
