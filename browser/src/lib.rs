//! What the page and its worker share: the chunk store, and their messages.

mod download;
pub mod memory;
pub mod messages;
pub mod remote;
pub mod store;

use js_sys::Reflect;
use wasm_bindgen::{JsCast, JsValue};

/// A property that may be missing, as many are on old phones and over plain HTTP.
pub fn property(object: &JsValue, name: &str) -> Option<JsValue> {
    Reflect::get(object, &name.into()).ok().filter(|value| !value.is_null_or_undefined())
}

/// What a thrown value says.
pub fn describe(error: JsValue) -> String {
    error
        .dyn_ref::<js_sys::Error>()
        .map(|error| error.message().into())
        .or(error.as_string())
        .unwrap_or_else(|| format!("{error:?}"))
}
