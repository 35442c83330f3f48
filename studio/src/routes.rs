//! The Studio's addresses, which all lie under its secret.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Query, State};
use axum::http::header::CONTENT_TYPE;
use axum::middleware::from_fn_with_state;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use docent_kb::cache::Cache;
use docent_kb::exhibition::{Exhibition, intake, inventory};
use docent_kb::t;
use docent_shared::studio::{Command, MAX_UPLOAD_MEGABYTES, Overview, Reply, Status};
use serde::Deserialize;

use crate::session::Session;
use crate::{Failure, commands, guard, overview};

type Shared = State<Arc<Session>>;

#[derive(Deserialize)]
struct Chosen {
    /// A file's path, a record's id, or a kind of record.
    #[serde(default)]
    name: String,
    /// A different file of that name may be replaced.
    #[serde(default)]
    replace: bool,
}

pub fn router(session: &Arc<Session>, port: u16, secret: &str) -> Router {
    let at = |path: &str| format!("/{secret}/{path}");
    let files: [(&str, &'static str, &'static [u8]); 5] = [
        ("", "text/html; charset=utf-8", include_bytes!("../web/index.html")),
        ("studio.css", "text/css; charset=utf-8", include_bytes!("../web/studio.css")),
        ("start.js", "text/javascript; charset=utf-8", include_bytes!("../web/start.js")),
        ("studio.js", "text/javascript; charset=utf-8", session.tools.script),
        ("studio_bg.wasm", "application/wasm", session.tools.wasm),
    ];
    let mut router: Router<Arc<Session>> = Router::new();
    for (path, content_type, bytes) in files {
        router = router.route(&at(path), get(move || async move { ([(CONTENT_TYPE, content_type)], bytes) }));
    }
    router
        .route(&at("status"), get(status))
        .route(&at("overview"), get(read_overview))
        .route(&at("command"), post(command))
        .route(&at("file"), post(store).layer(DefaultBodyLimit::max(MAX_UPLOAD_MEGABYTES * 1_000_000)))
        .route(&at("picture"), get(picture))
        .route(&at("labels"), get(labels))
        .route(&at("site.zip"), get(zip))
        .nest_service(&at("preview"), docent_relay::files::router(&session.workspace.preview()))
        .layer(from_fn_with_state(port, guard::only_own_page))
        .with_state(Arc::clone(session))
}

/// Runs work that reads or writes files, without holding up other requests.
async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T, Failure> + Send + 'static) -> Result<T, Failure> {
    tokio::task::spawn_blocking(work).await.map_err(Failure::of)?
}

async fn status(State(session): Shared) -> Result<Json<Status>, Failure> {
    blocking(move || Ok(session.status())).await.map(Json)
}

async fn read_overview(State(session): Shared) -> Result<Json<Overview>, Failure> {
    blocking(move || overview::read(&session)).await.map(Json)
}

async fn command(State(session): Shared, Json(command): Json<Command>) -> Result<Json<Reply>, Failure> {
    blocking(move || commands::carry_out(&session, command)).await.map(Json)
}

async fn store(State(session): Shared, Query(chosen): Query<Chosen>, bytes: Bytes) -> Result<(), Failure> {
    blocking(move || session.write(|folder| Ok(intake::store(folder, &chosen.name, &bytes, chosen.replace)?))).await
}

async fn picture(State(session): Shared, Query(chosen): Query<Chosen>) -> Result<Response, Failure> {
    let jpeg = blocking(move || inventory::picture(&session.folder(), &chosen.name).map_err(Failure::Refused)).await?;
    Ok(([(CONTENT_TYPE, "image/jpeg")], jpeg).into_response())
}

async fn labels(State(session): Shared, Query(chosen): Query<Chosen>) -> Result<Html<String>, Failure> {
    blocking(move || sheet_of_labels(&session, &chosen.name)).await.map(Html)
}

/// `only` is a record's id, a kind such as `object`, or empty for all.
fn sheet_of_labels(session: &Session, only: &str) -> Result<String, Failure> {
    let exhibition = Exhibition::open(Some(&session.folder()), &Cache::of_user())?;
    let ids = exhibition.records.iter().map(|record| &record.id);
    let wanted = ids.filter(|id| id.0 == only || id.kind().is_some_and(|kind| kind.prefix() == only));
    let wanted: Vec<String> = wanted.map(|id| id.0.clone()).collect();
    if wanted.is_empty() && !only.is_empty() {
        return Err(Failure::Refused(t!("没有这样的记录", "there are no such records")));
    }
    docent_kb::labels::sheet(&exhibition, &wanted, &exhibition.labels).map_err(Failure::of)
}

async fn zip(State(session): Shared) -> Result<Response, Failure> {
    let bytes = blocking(move || current_zip(&session)).await?;
    Ok(([(CONTENT_TYPE, "application/zip")], bytes).into_response())
}

/// An older zip may hold what has since been withdrawn.
fn current_zip(session: &Session) -> Result<Vec<u8>, Failure> {
    if !session.status().has_zip() {
        return Err(Failure::Refused(t!(
            "还没有按现在的内容做压缩包；请点“做成压缩包”",
            "there is no zip of the exhibition as it stands; make one"
        )));
    }
    Ok(std::fs::read(session.workspace.zip())?)
}
