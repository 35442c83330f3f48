//! The engine, as the page sees it: one worker, started on first use, which takes one request at a
//! time. It is the small one until a request needs the networks. If the GPU fails,
//! the same request runs again on the CPU. Dropping a request's future ends its worker, and so cancels the work.

mod backend;
mod connection;
pub mod trial;

use std::cell::Cell;
use std::rc::Rc;

use docent_browser::messages::{Failure, Outcome, Reply, Request};
use docent_browser::store::BrowserStore;
use docent_shared::scan::{PhotoError, Scan};
use docent_shared::site::Asset;
use futures::lock::Mutex;
use js_sys::Uint8Array;

use self::backend::Backend;
use self::connection::Connection;
use crate::site::{base, site};

/// Hears every reply but the last, with its bytes.
pub type Listener = Rc<dyn Fn(Reply, &[u8])>;

thread_local! {
    /// A request holds the lock, and has the connection until it is done.
    static CONNECTION: Rc<Mutex<Option<Connection>>> = Rc::default();
    static BACKEND: Cell<Option<Backend>> = const { Cell::new(None) };
}

async fn request(request: &Request, bytes: &Uint8Array, listener: Listener) -> Result<Outcome, Failure> {
    if request.needs_networks() && !crate::has_simd() {
        return Err(Failure::NoSimd);
    }
    trial::interrupt();
    let shared = CONNECTION.with(Rc::clone);
    let mut slot = shared.lock().await;
    let mut kept = slot.take().filter(|connection| connection.backend != Backend::Words || !request.needs_networks());
    let mut backend = match &kept {
        Some(connection) => connection.backend,
        None if request.needs_networks() => with_networks().await,
        None => Backend::Words,
    };
    loop {
        if backend != Backend::Words {
            settle_on(backend);
        }
        let attempt = async {
            let mut connection = match kept.take() {
                Some(connection) => connection,
                None => Connection::start(backend, listener.clone()).await?,
            };
            let outcome = connection.send(request, bytes, &listener).await;
            *slot = Some(connection).filter(|_| !matches!(outcome, Err(Failure::Engine(_))));
            outcome
        };
        match attempt.await {
            // The worker is gone if it broke, and also if its code could not be had.
            Err(failure)
                if slot.is_none()
                    && backend != Backend::Cpu
                    && failure != Failure::Silent
                    && cpu_can_replace(backend).await =>
            {
                if backend == Backend::WebGpu && matches!(failure, Failure::Engine(_)) {
                    Backend::Cpu.remember();
                }
                backend = Backend::Cpu;
            }
            outcome => return outcome,
        }
    }
}

/// Whether the CPU worker can stand in. For the small one it does so only if it is stored, since it is much larger.
async fn cpu_can_replace(failed: Backend) -> bool {
    let store = BrowserStore::new(base(), |_| ());
    failed != Backend::Words
        || (crate::has_simd() && store.missing(Backend::Cpu.bundle().wasm.0.iter()).await.is_empty())
}

fn settle_on(backend: Backend) {
    BACKEND.set(Some(backend));
    crate::mark_page("data-backend", Some(backend.name()));
}

async fn with_networks() -> Backend {
    match BACKEND.get() {
        Some(backend) => backend,
        None => Backend::best().await,
    }
}

/// Ends the worker if it is idle, which frees its memory.
pub fn release() {
    trial::interrupt();
    CONNECTION.with(|shared| shared.try_lock().map(|mut slot| slot.take()));
}

/// With `early`, the listener hears whose card it is as soon as that is certain.
pub async fn scan(file: &Uint8Array, early: bool, listener: Listener) -> Result<Scan, Failure> {
    let asked = Request::Scan { early };
    let mut outcome = request(&asked, file, listener.clone()).await;
    if matches!(outcome, Err(Failure::Photo(PhotoError::Heic))) {
        let quiet: Listener = Rc::new(|_, _| ());
        let converted = Connection::start(Backend::Heic, quiet.clone()).await?.send(&asked, file, &quiet).await?;
        if let Outcome::Converted(jpeg) = converted {
            outcome = request(&asked, &jpeg[..].into(), listener).await;
        }
    }
    match outcome? {
        Outcome::Scanned(scan) => Ok(scan),
        _ => Err(Failure::Engine("the worker sent no scan".into())),
    }
}

/// The code of the worker that runs the networks on this device.
pub async fn code() -> &'static Asset {
    &with_networks().await.bundle().wasm
}

/// One that has no bytes beside it, and no progress to hear of.
pub async fn plain_request(asked: &Request) -> Result<Outcome, Failure> {
    request(asked, &Uint8Array::new_with_length(0), Rc::new(|_, _| ())).await
}

/// All that a first scan reads.
pub fn scan_bytes() -> u64 {
    let manifest = &site().manifest;
    let code = &BACKEND.get().unwrap_or(Backend::Cpu).bundle().wasm;
    manifest.models.for_scanning().into_iter().chain(&manifest.catalogue).chain([code]).map(Asset::bytes).sum()
}
