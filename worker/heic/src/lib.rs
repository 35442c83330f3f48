//! A worker that answers any request with its photo as a JPEG. The page ends it afterwards, which frees its memory.

use docent_browser::messages::{Outcome, Reply, post, report_panics};
use docent_scan::photo::{Photo, to_jpeg};
use wasm_bindgen::prelude::wasm_bindgen;

const QUALITY: u8 = 95;

/// What `public/worker.js` makes of any worker.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine;

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        report_panics();
        Self
    }

    pub fn handle(&self, _request: String, file: &[u8]) {
        match Photo::open(file).and_then(|photo| to_jpeg(&photo.pixels, QUALITY)) {
            Ok(jpeg) => post(&Reply::Done(Ok(Outcome::Converted(Vec::new()))), &jpeg),
            Err(error) => post(&Reply::Done(Err(error.into())), &[]),
        }
    }
}
