//! Requests to the Studio's server. An error is a message for the curator.

use docent_shared::studio::{Command, Reply};
use gloo_net::http::{Request, Response};
use serde::de::DeserializeOwned;

use crate::language::t;

/// A different file of that name is there already.
const CONFLICT: u16 = 409;

fn closed(_: gloo_net::Error) -> String {
    t(
        "工作台已关闭。你做的修改都已保存；要继续，请再双击 Docent。",
        "The Studio is closed. Your changes are saved; to go on, start Docent again.",
    )
    .into()
}

async fn accepted(response: Response) -> Result<Response, String> {
    if response.ok() {
        return Ok(response);
    }
    let message = response.text().await.map_err(closed)?;
    Err(if message.is_empty() { response.status_text() } else { message })
}

pub async fn get<T: DeserializeOwned>(path: &str) -> Result<T, String> {
    let response = Request::get(path).send().await.map_err(closed)?;
    accepted(response).await?.json().await.map_err(closed)
}

pub async fn send(command: &Command) -> Result<Reply, String> {
    let response = Request::post("command").json(command).map_err(closed)?.send().await.map_err(closed)?;
    accepted(response).await?.json().await.map_err(closed)
}

/// Whether it was stored. It is not if a different file is in its place, and may not be replaced.
pub async fn store(path: &str, file: &web_sys::File, may_replace: bool) -> Result<bool, String> {
    let request =
        Request::post("file").query([("name", path), ("replace", if may_replace { "true" } else { "false" })]);
    let unread = |_: gloo_net::Error| {
        t("无法读取；如果它正被别的程序打开，请先关闭", "it can't be read; if another program has it open, close it")
            .to_owned()
    };
    let response = request.body(file.clone()).map_err(unread)?.send().await.map_err(unread)?;
    if response.status() == CONFLICT {
        return Ok(false);
    }
    accepted(response).await.map(|_| true)
}

/// The address of a route that takes a name.
pub fn address(route: &str, name: &str) -> String {
    format!("{route}?name={}", String::from(js_sys::encode_uri_component(name)))
}
