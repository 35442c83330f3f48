//! The engine, as the page sees it: one worker, started on first use, which takes one request at a
//! time. It is the small one until a request needs the networks. If the GPU fails,
//! the same request runs again on the CPU.

mod backend;
mod connection;

use std::cell::Cell;
use std::rc::Rc;

use docent_browser::messages::{Failure, Outcome, Reply, Request};
use docent_shared::site::Asset;
use futures::lock::Mutex;
use js_sys::Uint8Array;

use self::backend::Backend;
use self::connection::Connection;
use crate::site::site;

/// Hears every reply but the last, with its bytes.
pub type Listener = Rc<dyn Fn(Reply, &[u8])>;

thread_local! {
    static CONNECTION: Rc<Mutex<Option<Connection>>> = Rc::default();
    static BACKEND: Cell<Option<Backend>> = const { Cell::new(None) };
}

pub async fn request(request: &Request, bytes: &Uint8Array, listener: Listener) -> Result<Outcome, Failure> {
    let shared = CONNECTION.with(Rc::clone);
    let mut slot = shared.lock().await;
    slot.take_if(|connection| connection.backend == Backend::Words && request.needs_networks());
    let mut backend = match &*slot {
        Some(connection) => connection.backend,
        None if request.needs_networks() => with_networks().await,
        None => Backend::Words,
    };
    loop {
        if backend != Backend::Words {
            BACKEND.set(Some(backend));
            crate::mark_page("data-backend", Some(backend.name()));
        }
        let attempt = async {
            let connection = match slot.take() {
                Some(connection) => connection,
                None => Connection::start(backend, listener.clone()).await?,
            };
            slot.insert(connection).send(request, bytes, &listener).await
        };
        let outcome = attempt.await;
        if matches!(outcome, Err(Failure::Engine(_))) {
            *slot = None;
        }
        match outcome {
            // The worker is gone if it broke, and also if its code could not be had.
            Err(_) if slot.is_none() && backend != Backend::Cpu => backend = Backend::Cpu,
            outcome => return outcome,
        }
    }
}

async fn with_networks() -> Backend {
    match BACKEND.get() {
        Some(backend) => backend,
        None => Backend::best().await,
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
