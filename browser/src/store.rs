//! Chunks from the browser's cache or else from the network. What is downloaded is kept, where the
//! browser has a cache and room in it.

use std::collections::HashSet;

use async_trait::async_trait;
use docent_shared::site::{Chunk, SiteError};
use docent_shared::store::Store;
use futures::StreamExt;
use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Cache, CacheStorage, Request, Response};

use crate::download::download;
use crate::property;

/// An entry that tells the service worker to fetch a new version whole before it drops this one.
const KEEP_WHOLE: &str = "keep-whole";

pub struct BrowserStore {
    /// The site's address, ending in a slash.
    base: String,
    /// Hears of bytes as they come, from the network or the cache.
    fetched: Box<dyn Fn(u64)>,
}

/// `None` over plain HTTP and in some private windows.
pub fn caches() -> Option<CacheStorage> {
    property(&js_sys::global(), "caches").map(JsCast::unchecked_into)
}

pub(crate) async fn wait<T: JsCast>(promise: impl Into<JsValue>) -> Result<T, JsValue> {
    Ok(JsFuture::from(promise.into().unchecked_into::<Promise>()).await?.unchecked_into())
}

impl BrowserStore {
    pub fn new(base: String, fetched: impl Fn(u64) + 'static) -> Self {
        Self { base, fetched: Box::new(fetched) }
    }

    /// Named by address, since sites under one host share its caches. `sw.js` uses the same name.
    async fn cache(&self) -> Option<Cache> {
        wait(caches()?.open(&format!("docent-chunks-1 {}", self.base))).await.ok()
    }

    fn address(&self, chunk: &Chunk) -> String {
        format!("{}{}", self.base, chunk.path())
    }

    /// Those of `chunks` that the cache doesn't hold.
    pub async fn missing<'a>(&self, chunks: impl Iterator<Item = &'a Chunk>) -> Vec<&'a Chunk> {
        let keys = match self.cache().await {
            Some(cache) => wait::<Array>(cache.keys()).await.unwrap_or_default(),
            None => Array::new(),
        };
        let held: HashSet<String> = keys.iter().map(|key| key.unchecked_into::<Request>().url()).collect();
        chunks.filter(|chunk| !held.contains(&self.address(chunk))).collect()
    }

    /// Downloads `chunks` into the cache, without holding them all in memory.
    pub async fn download(&self, chunks: &[&Chunk]) -> Result<(), SiteError> {
        let mut files = <dyn Store>::files(self, chunks.to_vec());
        while files.next().await.transpose()?.is_some() {}
        Ok(())
    }

    /// The same, for the last chunks of a site that is to stay whole, with its networks or without.
    pub async fn keep(&self, chunks: &[&Chunk], with_networks: bool) -> Result<(), SiteError> {
        self.download(chunks).await?;
        if let Some(cache) = &self.cache().await {
            put(
                cache,
                &format!("{}{KEEP_WHOLE}", self.base),
                &mut Vec::from(if with_networks { "" } else { "without networks" }),
            )
            .await;
        }
        Ok(())
    }
}

async fn bytes(response: &Response) -> Result<Vec<u8>, JsValue> {
    Ok(Uint8Array::new(&wait(response.array_buffer()?).await?).to_vec())
}

/// A full cache is no error here: the chunk is in hand, and [`BrowserStore::missing`] tells the truth.
async fn put(cache: &Cache, address: &str, file: &mut [u8]) {
    if let Ok(response) = Response::new_with_opt_u8_array(Some(file)) {
        let _ = wait::<JsValue>(cache.put_with_str(address, &response)).await;
    }
}

#[async_trait(?Send)]
impl Store for BrowserStore {
    async fn pause(&self) {
        // A worker keeps nobody waiting, and a hidden page's timers run once a second.
        let document = property(&js_sys::global(), "document");
        if document.and_then(|document| property(&document, "hidden")).is_some_and(|hidden| hidden.is_falsy()) {
            TimeoutFuture::new(0).await;
        }
    }

    async fn file(&self, chunk: &Chunk) -> Result<Vec<u8>, SiteError> {
        let (address, cache) = (self.address(chunk), self.cache().await);
        if let Some(cache) = &cache
            && let Ok(kept) = wait::<Response>(cache.match_with_str(&address)).await
            && !kept.is_undefined()
        {
            match bytes(&kept).await {
                Ok(file) if chunk.verify(&file).is_ok() => {
                    (self.fetched)(chunk.bytes);
                    return Ok(file);
                }
                _ => drop(wait::<JsValue>(cache.delete_with_str(&address)).await),
            }
        }
        let mut file = download(&address, chunk, cache.is_some(), &self.fetched).await?;
        if let Some(cache) = &cache {
            put(cache, &address, &mut file).await;
        }
        Ok(file)
    }
}
