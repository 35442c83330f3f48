//! Copies the files that the curator chooses or drops into the exhibition. `start.js` turns a drop into a choice.

use docent_shared::studio::{Command, MAX_UPLOAD_MEGABYTES, Reply};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{File, HtmlElement, HtmlInputElement};

use crate::language::t;
use crate::screens::Screen;
use crate::server;
use crate::studio::Studio;

/// Opens the system's dialog of one of the inputs in `index.html`.
pub fn choose(input: &str) {
    if let Some(input) = document().get_element_by_id(input) {
        input.unchecked_into::<HtmlElement>().click();
    }
}

pub fn listen(studio: Studio) {
    let _ = window_event_listener(leptos::ev::change, move |event| {
        let Some(input) = event.target().and_then(|target| target.dyn_into::<HtmlInputElement>().ok()) else { return };
        let Some(list) = input.files() else { return };
        let files: Vec<File> = (0..list.length()).filter_map(|place| list.get(place)).collect();
        // So that choosing the same file again is a change too.
        input.set_value("");
        spawn_local(async move {
            studio.screen.set(Screen::Files);
            studio.left_out.set(Vec::new());
            studio.refusal.set(copy(studio, files).await.err());
            studio.refresh(true).await;
            studio.copying.set(None);
        });
    });
}

/// With the folders that it was chosen in.
fn path_of(file: &File) -> String {
    let path =
        js_sys::Reflect::get(file, &JsValue::from_str("webkitRelativePath")).ok().and_then(|path| path.as_string());
    path.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name())
}

async fn copy(studio: Studio, files: Vec<File>) -> Result<(), String> {
    let paths: Vec<String> = files.iter().map(path_of).collect();
    let Reply::Places(places) = server::send(&Command::Sort(paths)).await? else { return Ok(()) };
    let count = files.len();
    for (done, (file, place)) in files.iter().zip(places).enumerate() {
        let number = done + 1;
        studio
            .copying
            .set(Some(t(format!("正在复制第 {number} 个，共 {count} 个……"), format!("Copying {number} of {count}…"))));
        if let Err(cause) = store(file, place).await {
            studio.left_out.update(|all| all.push(format!("{}{}{cause}", path_of(file), t("：", ": "))));
        }
    }
    Ok(())
}

async fn store(file: &File, place: Result<String, String>) -> Result<(), String> {
    let path = place?;
    if file.size() > MAX_UPLOAD_MEGABYTES as f64 * 1e6 {
        return Err(t(
            format!("超过了 {MAX_UPLOAD_MEGABYTES} MB 的上限"),
            format!("it is over the limit of {MAX_UPLOAD_MEGABYTES} MB"),
        ));
    }
    if server::store(&path, file, false).await? {
        return Ok(());
    }
    let question = t(
        format!("展览里已有一个“{path}”，内容不同。要换成新的吗？\n旧的会留在展览文件夹的 .replaced 里。"),
        format!(
            "The exhibition has a different \"{path}\". Replace it?\nThe old one is kept in the folder's .replaced."
        ),
    );
    if window().confirm_with_message(&question) != Ok(true) {
        return Err(t("保留了原来的文件", "the file that was there is kept").into());
    }
    server::store(&path, file, true).await.map(drop)
}
