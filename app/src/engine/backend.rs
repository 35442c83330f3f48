//! Chooses among the workers.

use docent_browser::property;
use docent_shared::site::Bundle;
use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use js_sys::{Function, Promise};
use leptos::prelude::window;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::UrlSearchParams;

use crate::local::storage;
use crate::site::site;

const STORAGE_KEY: &str = "docent-backend-1";
const ADAPTER_MILLISECONDS: u32 = 3000;

#[derive(Clone, Copy, PartialEq)]
pub enum Backend {
    /// Small, and without the networks.
    Words,
    Cpu,
    WebGpu,
    /// Only converts a HEIC photo.
    Heic,
}

impl Backend {
    /// The CPU, unless the GPU has won its [trial](super::trial) or is asked for.
    pub async fn best() -> Self {
        let is_wanted = Self::requested().or_else(Self::remembered) == Some(Self::WebGpu);
        if is_wanted && adapter().await.is_some() { Self::WebGpu } else { Self::Cpu }
    }

    /// Whether there is real hardware to try. A software adapter is far slower than the CPU worker.
    pub async fn is_untried() -> bool {
        Self::requested().or_else(Self::remembered).is_none()
            && adapter().await.is_some_and(|adapter| !is_software(&adapter))
    }

    pub fn remember(self) {
        if let Some(storage) = storage() {
            let _ = storage.set_item(STORAGE_KEY, self.name());
        }
    }

    fn remembered() -> Option<Self> {
        Self::named(&storage()?.get_item(STORAGE_KEY).ok()??)
    }

    fn named(name: &str) -> Option<Self> {
        [Self::Cpu, Self::WebGpu].into_iter().find(|backend| backend.name() == name)
    }

    /// By `?backend=` in the address.
    pub fn requested() -> Option<Self> {
        Self::named(&UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?.get("backend")?)
    }

    pub fn name(self) -> &'static str {
        if self == Self::WebGpu { "webgpu" } else { "cpu" }
    }

    pub fn bundle(self) -> &'static Bundle {
        let workers = &site().manifest.workers;
        match self {
            Self::Words => &workers.words,
            Self::Cpu => &workers.cpu,
            Self::WebGpu => &workers.webgpu,
            Self::Heic => &workers.heic,
        }
    }
}

async fn adapter() -> Option<JsValue> {
    let gpu = property(&window().navigator(), "gpu")?;
    let promise: Promise =
        property(&gpu, "requestAdapter")?.dyn_into::<Function>().ok()?.call0(&gpu).ok()?.dyn_into().ok()?;
    match select(JsFuture::from(promise), TimeoutFuture::new(ADAPTER_MILLISECONDS)).await {
        Either::Left((adapter, _)) => adapter.ok().filter(|adapter| !adapter.is_null_or_undefined()),
        Either::Right(_) => None,
    }
}

/// Browsers have said so in three ways.
fn is_software(adapter: &JsValue) -> bool {
    let info = |name: &str| property(&property(adapter, "info")?, name);
    info("isFallbackAdapter").or(property(adapter, "isFallbackAdapter")).is_some_and(|flag| flag.is_truthy())
        || info("architecture").is_some_and(|name| name == "swiftshader")
}
