//! Moves the page to the site's new version, when a rebuild has taken away the files of its own.

use docent_browser::messages::Failure;
use docent_browser::property;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen]
extern "C" {
    /// In `public/early.js`. It never ends if there is another version, and `task` is then that page's `unfinished`.
    #[wasm_bindgen(catch)]
    async fn renew(task: &JsValue) -> Result<(), JsValue>;
}

/// Returns only if the failure is not a rebuild's doing. The new page takes up `task`: a photo, or a question.
pub async fn after(failure: &Failure, task: &JsValue) {
    if matches!(failure, Failure::Download(_)) {
        let _ = renew(task).await;
    }
}

/// What the page before this one was doing when it moved.
pub fn unfinished() -> Option<JsValue> {
    property(&js_sys::global(), "unfinished")
}
