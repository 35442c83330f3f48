//! What a page keeps for the visitor's return by Back. `public/place.js` stores it, with the scroll position.

use leptos::prelude::*;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = place)]
extern "C" {
    fn get(name: &str) -> String;
    fn set(name: &str, value: &str);
    /// Goes Back, or to `hash` if this is the first page of the visit.
    #[wasm_bindgen(js_name = backOr)]
    pub fn back_or(hash: &str);
}

/// A text that is empty on a new visit to a page, and as the visitor left it when they come back.
pub fn kept(name: &'static str) -> RwSignal<String> {
    let text = RwSignal::new(get(name));
    Effect::new(move |before: Option<()>| {
        let text = text.read();
        before.inspect(|()| set(name, &text));
    });
    text
}
