//! One running worker, and the messages to and from it.

use docent_browser::describe;
use docent_browser::messages::{Failure, Outcome, Reply, Request};
use docent_browser::store::BrowserStore;
use docent_shared::store::Store;
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::{Closure, JsCast, JsValue};
use web_sys::{Event, MessageEvent, Worker, WorkerOptions, WorkerType};

use super::Listener;
use super::backend::Backend;
use crate::site::{base, manifest_json, site};

/// A GPU that is silent for this long is taken to be lost.
const GPU_SILENCE_MILLISECONDS: u32 = 30_000;

const SCRIPT_MILLISECONDS: u32 = 16_000;

type Message = (Reply, Vec<u8>);

pub struct Connection {
    pub backend: Backend,
    worker: Worker,
    replies: UnboundedReceiver<Message>,
    _handler: Closure<dyn Fn(Event)>,
}

fn broken(cause: JsValue) -> Failure {
    Failure::Engine(describe(cause))
}

/// An `error` event carries no reply.
fn read(event: Event) -> Option<Message> {
    let data: Array = event.dyn_into::<MessageEvent>().ok()?.data().dyn_into().ok()?;
    Some((
        serde_json::from_slice(data.get(0).as_string()?.as_bytes()).ok()?,
        data.get(1).dyn_into::<Uint8Array>().ok()?.to_vec(),
    ))
}

impl Connection {
    pub async fn start(backend: Backend, listener: Listener) -> Result<Self, Failure> {
        let store = BrowserStore::new(base(), move |bytes| listener(Reply::Fetched(bytes), &[]));
        let wasm = <dyn Store>::read(&store, &backend.bundle().wasm).await?;

        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(&site().manifest.workers.script, &options).map_err(broken)?;
        let (sender, replies) = unbounded();
        let handler = Closure::new(move |event: Event| {
            let stopped = || (Reply::Done(Err(Failure::Engine("the worker stopped".into()))), Vec::new());
            let _ = sender.unbounded_send(read(event).unwrap_or_else(stopped));
        });
        worker.set_onmessage(Some(handler.as_ref().unchecked_ref()));
        worker.set_onerror(Some(handler.as_ref().unchecked_ref()));

        let script = base() + &backend.bundle().script;
        let first = Array::of4(&script.into(), &Uint8Array::from(&wasm[..]), &manifest_json().into(), &base().into());
        let mut connection = Self { backend, worker, replies, _handler: handler };
        connection.worker.post_message(&first).map_err(broken)?;
        // The browser fetches the worker's scripts by itself, and never gives up on them.
        let started = match select(connection.replies.next(), TimeoutFuture::new(SCRIPT_MILLISECONDS)).await {
            Either::Left((Some((Reply::Started, _)), _)) => Ok(()),
            Either::Left(_) => Err(Failure::Download("the worker's script did not load".into())),
            Either::Right(_) => Err(Failure::Silent),
        };
        started.map(|()| connection)
    }

    pub async fn send(
        &mut self,
        request: &Request,
        bytes: &Uint8Array,
        listener: &Listener,
    ) -> Result<Outcome, Failure> {
        let json = serde_json::to_string(request).map_err(|cause| Failure::Engine(cause.to_string()))?;
        self.worker.post_message(&Array::of2(&json.into(), bytes)).map_err(broken)?;
        loop {
            match self.next().await.ok_or_else(|| Failure::Engine("the worker stopped answering".into()))? {
                (Reply::Done(Ok(Outcome::Converted(_))), jpeg) => return Ok(Outcome::Converted(jpeg)),
                (Reply::Done(outcome), _) => return outcome,
                (reply, bytes) => listener(reply, &bytes),
            }
        }
    }

    /// Whoever asks for WebGPU by name may have a software adapter, which takes minutes.
    async fn next(&mut self) -> Option<Message> {
        if self.backend != Backend::WebGpu || Backend::requested().is_some() {
            return self.replies.next().await;
        }
        match select(self.replies.next(), TimeoutFuture::new(GPU_SILENCE_MILLISECONDS)).await {
            Either::Left((message, _)) => message,
            Either::Right(_) => None,
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
