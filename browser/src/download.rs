//! Fetches one file, and gives up when the link goes silent.

use std::cell::Cell;

use docent_shared::site::{Chunk, SiteError};
use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use js_sys::{Date, Promise, Reflect, Uint8Array};
use wasm_bindgen::prelude::{JsCast, JsValue, wasm_bindgen};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, Headers, ReadableStreamDefaultReader, RequestCache, RequestInit, Response};

use crate::{describe, property};

/// A request is made anew after so long without a byte, and fails after as long again.
const SILENCE_MILLISECONDS: u32 = 8000;
const PARTIAL_CONTENT: u16 = 206;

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

/// Goes on from the end of `file`, if the host allows that. It stops once it is longer than the chunk should be.
async fn attempt(
    address: &str,
    chunk: &Chunk,
    cache: RequestCache,
    file: &mut Vec<u8>,
    fetched: &dyn Fn(u64),
) -> Result<(), SiteError> {
    let unavailable = |cause: &str| SiteError::unavailable(&chunk.path(), cause);
    let (init, abort) = (RequestInit::new(), Abort(AbortController::new().ok()));
    init.set_cache(cache);
    init.set_signal(abort.0.as_ref().map(AbortController::signal).as_ref());
    if let Some(headers) = Headers::new().ok().filter(|_| !file.is_empty()) {
        let _ = headers.set("Range", &format!("bytes={}-", file.len()));
        init.set_headers(&headers);
    }
    let reply = begun(chunk).unwrap_or_else(|| fetch(address, &init));
    let response: Response = heard(reply, chunk).await?.unchecked_into();
    if !response.ok() {
        return Err(unavailable(&format!("HTTP {}", response.status())));
    }
    if response.status() != PARTIAL_CONTENT {
        file.clear();
    }
    let body = response.body().ok_or_else(|| unavailable("the reply has no body"))?;
    let reader: ReadableStreamDefaultReader = body.get_reader().unchecked_into();
    while file.len() as u64 <= chunk.bytes
        && let Some(piece) = property(&heard(reader.read(), chunk).await?, "value")
    {
        let piece = piece.unchecked_into::<Uint8Array>().to_vec();
        LAST_HEARD.set(Date::now());
        fetched(piece.len() as u64);
        file.extend(piece);
    }
    chunk.verify(file)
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
    let (mut file, mut furthest) = (Vec::new(), None);
    let mut outcome = attempt(address, chunk, usual, &mut file, fetched).await;
    // A new connection often gets through, so it is tried for as long as each gets further.
    while matches!(outcome, Err(SiteError::Silent(_))) && Some(file.len()) > furthest {
        furthest = Some(file.len());
        outcome = attempt(address, chunk, anew, &mut file, fetched).await;
    }
    // The HTTP cache may hold a bad copy.
    if matches!(outcome, Err(SiteError::Damaged { .. })) {
        file.clear();
        outcome = attempt(address, chunk, anew, &mut file, fetched).await;
    }
    outcome.map(|()| file)
}
