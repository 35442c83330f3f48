//! Fetches the bundle of `crate::table`, and gives it a place on the page.

use docent_browser::describe;
use docent_browser::messages::Failure;
use leptos::prelude::*;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::engine;
use crate::language::t;
use crate::parts::loading::loaded;
use crate::site::{base, site};

#[wasm_bindgen]
extern "C" {
    /// In `start.js`.
    #[wasm_bindgen(catch, js_name = mountBundle)]
    async fn mount_bundle(script: &str, wasm: &[u8], english: bool) -> Result<(), JsValue>;
}

#[component]
pub fn TablePage() -> impl IntoView {
    let load = || async {
        let bundle = &site().manifest.table;
        let wasm = site().store.read(&bundle.wasm).await?;
        // The table starts a worker of its own, and a phone has room for one.
        engine::release();
        let mounted = mount_bundle(&(base() + &bundle.script), &wasm, t(false, true)).await;
        mounted.map_err(|cause| Failure::Download(describe(cause)))
    };
    view! { <div class="page" id="bundle">{loaded(load, |()| ().into_any())}</div> }
}
