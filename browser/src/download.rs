//! Fetches one file, and gives up when the link goes silent.

use std::cell::Cell;

use docent_shared::site::{Chunk, SiteError};
use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use js_sys::{Date, Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::{JsCast, JsValue, wasm_bindgen};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, ReadableStreamDefaultReader, RequestCache, RequestInit, Response};

use crate::{describe, property};

/// A request is made anew after so long without a byte, and fails after as long again.
const SILENCE_MILLISECONDS: u32 = 8000;

#[wasm_bindgen]
extern "C" {
    /// The global one, in a window or a worker.
    pub(crate) fn fetch(address: &str, init: &RequestInit) -> Promise;
}

thread_local! {
    /// When a byte last came for any request. On a slow link, one may wait long for its turn.
    static LAST_HEARD: Cell<f64> = const { Cell::new(0.0) };
}

/// Ends its request when it is dropped, so that a cancelled download frees the link.
struct Abort(Option<AbortController>);

impl Drop for Abort {
    fn drop(&mut self) {
        self.0.iter().for_each(AbortController::abort);
    }
}

async fn silence() {
    let mut left = f64::from(SILENCE_MILLISECONDS);
    while left > 0.0 {
        TimeoutFuture::new((left as u32).min(SILENCE_MILLISECONDS)).await;
        left = LAST_HEARD.get() + f64::from(SILENCE_MILLISECONDS) - Date::now();
    }
}

async fn heard(promise: Promise, chunk: &Chunk) -> Result<JsValue, SiteError> {
    match select(JsFuture::from(promise), std::pin::pin!(silence())).await {
        Either::Left((value, _)) => value.map_err(|cause| SiteError::unavailable(&chunk.path(), describe(cause))),
        Either::Right(_) => Err(SiteError::Silent(chunk.path())),
    }
}

/// The reply to a request that `start.js` made before the app ran. It can be read only once.
fn begun(chunk: &Chunk) -> Option<Promise> {
    let requests = property(&js_sys::global(), "begun")?;
    let reply = property(&requests, &chunk.hash)?;
    Reflect::set(&requests, &(&chunk.hash).into(), &JsValue::NULL).ok().map(|_| reply.unchecked_into())
}

/// Stops once it is longer than the chunk should be.
pub async fn body(response: &Response, chunk: &Chunk, fetched: &dyn Fn(u64)) -> Result<Vec<u8>, SiteError> {
    let stream = response.body().ok_or_else(|| SiteError::unavailable(&chunk.path(), "the reply has no body"))?;
    let (reader, mut file) = (stream.get_reader().unchecked_into::<ReadableStreamDefaultReader>(), Vec::new());
    while file.len() as u64 <= chunk.bytes
        && let Some(piece) = property(&heard(reader.read(), chunk).await?, "value")
    {
        let piece = piece.unchecked_into::<Uint8Array>().to_vec();
        fetched(piece.len() as u64);
        file.extend(piece);
    }
    chunk.verify(&file).map(|()| file)
}

async fn attempt(
    address: &str,
    chunk: &Chunk,
    cache: RequestCache,
    fetched: &dyn Fn(u64),
) -> Result<Vec<u8>, SiteError> {
    let (init, abort) = (RequestInit::new(), Abort(AbortController::new().ok()));
    init.set_cache(cache);
    init.set_signal(abort.0.as_ref().map(AbortController::signal).as_ref());
    let reply = begun(chunk).unwrap_or_else(|| fetch(address, &init));
    let response: Response = heard(reply, chunk).await?.unchecked_into();
    if !response.ok() {
        return Err(SiteError::unavailable(&chunk.path(), format!("HTTP {}", response.status())));
    }
    let note = |bytes: u64| {
        LAST_HEARD.set(Date::now());
        fetched(bytes);
    };
    body(&response, chunk, &note).await
}

/// The chunk's file, checked. `is_kept` says that the caller stores it, and the HTTP cache then needn't.
pub async fn download(
    address: &str,
    chunk: &Chunk,
    is_kept: bool,
    fetched: &dyn Fn(u64),
) -> Result<Vec<u8>, SiteError> {
    let [usual, anew] =
        if is_kept { [RequestCache::NoStore; 2] } else { [RequestCache::Default, RequestCache::Reload] };
    match attempt(address, chunk, usual, fetched).await {
        // A new connection often gets through, and the HTTP cache may hold a bad copy.
        Err(SiteError::Silent(_) | SiteError::Damaged { .. }) => attempt(address, chunk, anew, fetched).await,
        outcome => outcome,
    }
}
