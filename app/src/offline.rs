//! Stores the whole site in the browser. It is ready only while the caches really hold all of it.

use docent_browser::messages::Failure;
use docent_browser::store::{BrowserStore, caches};
use docent_browser::{describe, property};
use docent_shared::site::Chunk;
use futures::future::{AbortHandle, abortable};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Cache, ServiceWorkerContainer, ServiceWorkerRegistration};

use crate::parts::loading;
use crate::renewal;
use crate::site::{base, site};

/// After a scan, this much is stored without asking, since it is little beside the models.
const UNASKED_BYTES: u64 = 5_000_000;
/// How long the service worker is given to store the page, in steps.
const SHELL_STEPS: u32 = 240;
const STEP_MILLISECONDS: u32 = 250;

#[derive(Clone, PartialEq)]
pub enum Status {
    /// As over plain HTTP, in WeChat, and in some private windows.
    Unavailable,
    /// So many bytes are missing.
    Partial(u64),
    Storing {
        done: u64,
        total: u64,
    },
    Failed(Failure),
    /// All was downloaded, and the browser did not keep it.
    Full,
    Ready,
}

#[derive(Clone, Copy)]
pub struct Offline(pub RwSignal<Status>, StoredValue<Option<AbortHandle>>);

fn service_workers() -> Option<ServiceWorkerContainer> {
    caches().and(property(&window().navigator(), "serviceWorker")).map(JsCast::unchecked_into)
}

async fn register() -> Result<JsValue, JsValue> {
    JsFuture::from(service_workers().ok_or("there are no service workers")?.register("sw.js")).await
}

/// `sw.js` names the cache, and puts the page in last.
async fn shell_is_whole() -> Option<()> {
    let registration = JsFuture::from(service_workers()?.get_registration()).await.ok()?;
    registration.dyn_into::<ServiceWorkerRegistration>().ok()?.active()?;
    let version = document().document_element()?.get_attribute("data-version")?;
    let cache: Cache =
        JsFuture::from(caches()?.open(&format!("docent-shell-1 {} {version}", base()))).await.ok()?.unchecked_into();
    JsFuture::from(cache.match_with_str(&base())).await.ok().filter(|page| !page.is_undefined()).map(drop)
}

async fn wait_for_shell() -> Result<(), Failure> {
    if shell_is_whole().await.is_none() {
        register().await.map_err(|cause| Failure::Download(describe(cause)))?;
    }
    for _ in 0..SHELL_STEPS {
        if shell_is_whole().await.is_some() {
            return Ok(());
        }
        TimeoutFuture::new(STEP_MILLISECONDS).await;
    }
    Err(Failure::Download("the page could not be stored".into()))
}

async fn missing() -> Vec<&'static Chunk> {
    // If the list of media can't be had, its own chunk is missing.
    let (manifest, media) = (&site().manifest, site().media().await.unwrap_or_default());
    let useless: Vec<&Chunk> = manifest.networks().filter(|_| !crate::has_simd()).collect();
    let wanted = manifest.chunks().chain(media).filter(|chunk| !useless.contains(chunk));
    BrowserStore::new(base(), |_| ()).missing(wanted).await
}

fn size<'a>(chunks: impl IntoIterator<Item = &'a Chunk>) -> u64 {
    chunks.into_iter().map(|chunk| chunk.bytes).sum()
}

async fn measure() -> Status {
    match size(missing().await) {
        0 if shell_is_whole().await.is_some() => Status::Ready,
        bytes => Status::Partial(bytes),
    }
}

impl Offline {
    pub fn start() -> Self {
        if service_workers().is_none() {
            return Self(RwSignal::new(Status::Unavailable), StoredValue::new(None));
        }
        let offline = Self(RwSignal::new(Status::Partial(size(site().manifest.chunks()))), StoredValue::new(None));
        Effect::new(move || crate::mark_page("data-offline", (offline.0.get() == Status::Ready).then_some("ready")));
        // Another tab may store the site, and an update may drop this version.
        crate::local::watch(move || spawn_local(offline.refresh()));
        spawn_local(async move {
            offline.refresh().await;
            // Storing the page would share a slow link with what the visitor is waiting for.
            while loading::is_waiting() {
                TimeoutFuture::new(STEP_MILLISECONDS).await;
            }
            // A failure here is told when the visitor asks to store the site.
            if wait_for_shell().await.is_ok() {
                crate::mark_page("data-stored", Some(""));
                offline.refresh().await;
            }
        });
        offline
    }

    fn is_idle(self) -> bool {
        !matches!(self.0.get_untracked(), Status::Storing { .. } | Status::Unavailable)
    }

    /// A browser may evict what it stored at any time. A failure stays in sight until it is mended.
    pub async fn refresh(self) {
        let status = measure().await;
        let failed = matches!(self.0.get_untracked(), Status::Failed(_) | Status::Full);
        if self.is_idle() && (!failed || status == Status::Ready) {
            self.0.set(status);
        }
    }

    pub async fn after_scan(self) {
        self.refresh().await;
        if matches!(self.0.get_untracked(), Status::Partial(..=UNASKED_BYTES)) {
            return self.store().await;
        }
        // Without the reader, and with the worker that has just scanned, the site still scans and answers by keywords.
        let manifest = &site().manifest;
        let rare = [&manifest.workers.webgpu.wasm, &manifest.workers.heic.wasm];
        let reading: Vec<&Chunk> = manifest.for_reading().chain(rare).flat_map(|asset| &asset.0).collect();
        let mut rest = missing().await;
        // A hall's pictures and sounds would often put it over the limit.
        rest.retain(|chunk| !reading.contains(chunk) && chunk.extension.is_empty());
        if self.0.get_untracked() != Status::Unavailable && size(rest.iter().copied()) <= UNASKED_BYTES {
            // Nobody asked for it, so a failure is not told.
            let _ = BrowserStore::new(base(), |_| ()).download(&rest).await;
            self.refresh().await;
        }
    }

    pub async fn store(self) {
        if !self.is_idle() {
            return;
        }
        self.0.set(Status::Storing { done: 0, total: 0 });
        let store = BrowserStore::new(base(), move |bytes| {
            if let Status::Storing { done, .. } = &mut *self.0.write() {
                *done += bytes;
            }
        });
        let stored = async {
            site().media().await?;
            let chunks = missing().await;
            self.0.set(Status::Storing { done: 0, total: size(chunks.iter().copied()) });
            store.keep(&chunks, crate::has_simd()).await?;
            wait_for_shell().await
        };
        let (stored, handle) = abortable(stored);
        self.1.set_value(Some(handle));
        self.0.set(match stored.await {
            Err(_cancelled) => Status::Partial(0),
            Ok(Err(failure)) => {
                renewal::after(&failure, &JsValue::NULL).await;
                Status::Failed(failure)
            }
            Ok(Ok(())) if measure().await == Status::Ready => Status::Ready,
            Ok(Ok(())) => Status::Full,
        });
        self.refresh().await;
    }

    /// What has come so far is kept.
    pub fn cancel(self) {
        self.1.write_value().take().inspect(AbortHandle::abort);
    }
}

/// Asks the browser not to evict the site. Some browsers ask the visitor, so it follows a tap.
pub fn ask_to_persist() {
    if property(&window().navigator(), "storage").and_then(|storage| property(&storage, "persist")).is_some() {
        let _ = window().navigator().storage().persist();
    }
}
