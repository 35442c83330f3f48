//! Answers from the exhibition's relay, for a visitor who has switched them on.

use docent_browser::property;
use docent_shared::relay::{Event, FEEDBACK_ROUTE, Feedback, ROUTE, Request, Sentence};
use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use js_sys::{Promise, Uint8Array};
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, Headers, ReadableStreamDefaultReader, RequestCredentials, RequestInit, Response};

use crate::local::storage;
use crate::site::{base, site};

const STORAGE_KEY: &str = "docent-online-1";
/// The relay sends a comment every five seconds, so a longer silence is a lost connection.
const SILENCE_MILLISECONDS: u32 = 12_000;

/// Whether the visitor has agreed to send questions out.
#[derive(Clone, Copy)]
pub struct Online(pub RwSignal<bool>);

/// What the LLM has written beside an offline answer or report.
#[derive(Clone, Default, PartialEq)]
pub enum Written {
    #[default]
    Nothing,
    Writing,
    Whole(Vec<Sentence>),
    Failed,
}

pub fn is_offered() -> bool {
    site().manifest.exhibition.relay.is_some()
}

impl Online {
    pub fn remembered() -> Self {
        let chosen =
            || Some(storage()?.get_item(STORAGE_KEY).ok()?.is_some_and(|choice| choice == "on") && is_offered());
        let online = RwSignal::new(chosen() == Some(true));
        // Switching off in one tab holds for all.
        crate::local::watch(move || {
            chosen().into_iter().filter(|&on| on != online.get_untracked()).for_each(|on| online.set(on))
        });
        Self(online)
    }

    pub fn set(self, on: bool) {
        self.0.set(on);
        if let Some(storage) = storage() {
            let _ = storage.set_item(STORAGE_KEY, if on { "on" } else { "off" });
        }
    }
}

async fn soon(promise: Promise) -> Option<JsValue> {
    match select(JsFuture::from(promise), TimeoutFuture::new(SILENCE_MILLISECONDS)).await {
        Either::Left((value, _)) => value.ok(),
        Either::Right(_) => None,
    }
}

/// With no cookie, and without the page's address.
async fn post(address: &str, json: String, abort: &AbortController) -> Option<Response> {
    let (init, headers) = (RequestInit::new(), Headers::new().ok()?);
    headers.set("Content-Type", "application/json").ok()?;
    init.set_method("POST");
    init.set_headers(&headers);
    init.set_body(&json.into());
    init.set_credentials(RequestCredentials::Omit);
    init.set_referrer("");
    init.set_signal(Some(&abort.signal()));
    soon(window().fetch_with_str_and_init(address, &init)).await.map(JsCast::unchecked_into)
}

fn relay(route: &str) -> Option<String> {
    Some(format!("{}/{route}", site().manifest.exhibition.relay.as_ref()?.trim_end_matches('/')))
}

/// To the relay, or else to the server that gave the page. A static host may answer 200 to anything, but only an inbox 204.
pub async fn send(feedback: &Feedback) -> Option<()> {
    let (address, abort) = (relay(FEEDBACK_ROUTE).unwrap_or(base() + FEEDBACK_ROUTE), AbortController::new().ok()?);
    let response = post(&address, serde_json::to_string(feedback).ok()?, &abort).await;
    abort.abort();
    (response?.status() == 204).then_some(())
}

/// Hears each event up to the last. `None` if the relay failed, even in mid-stream.
pub async fn stream(request: &Request, mut hear: impl FnMut(Event)) -> Option<()> {
    let abort = AbortController::new().ok()?;
    let read = async {
        let response = post(&relay(ROUTE)?, serde_json::to_string(request).ok()?, &abort).await?;
        let reader: ReadableStreamDefaultReader =
            response.body().filter(|_| response.ok())?.get_reader().unchecked_into();
        let mut pending = Vec::new();
        loop {
            pending.extend(property(&soon(reader.read()).await?, "value")?.unchecked_into::<Uint8Array>().to_vec());
            while let Some(end) = pending.iter().position(|&byte| byte == b'\n') {
                let line: Vec<u8> = pending.drain(..=end).collect();
                match line.strip_prefix(b"data:").and_then(|data| serde_json::from_slice(data).ok()) {
                    Some(Event::Done { .. }) => return Some(()),
                    Some(Event::Error { .. }) => return None,
                    Some(event) => hear(event),
                    None => {}
                }
            }
        }
    };
    let outcome = read.await;
    abort.abort();
    outcome
}

/// Fills `written` once all of the reply has come, so that nothing shows of one that breaks off.
pub async fn write(request: &Request, written: &ArcRwSignal<Written>) {
    let mut sentences = Vec::new();
    written.set(Written::Writing);
    let hear = |event: Event| {
        if let Event::Sentence(sentence) = event {
            sentences.push(sentence);
        }
    };
    written.set(match stream(request, hear).await {
        Some(()) if sentences.is_empty() => Written::Nothing,
        Some(()) => Written::Whole(sentences),
        None => Written::Failed,
    });
}
