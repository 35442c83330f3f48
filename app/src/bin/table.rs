//! The page that reads many photos into a table, as a bundle of its own. `pages/table.rs` fetches it.

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

fn main() {}

#[wasm_bindgen]
pub fn mount(parent: &web_sys::Element, english: bool) -> Result<(), JsError> {
    Ok(docent_app::table::mount(parent, english)?)
}
