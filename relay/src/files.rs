//! A site's files, without what is hidden in its folder or linked from outside it.

use std::path::{Component, Path, PathBuf};

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::CACHE_CONTROL;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::map_request_with_state;
use percent_encoding::percent_decode_str;
use tower_http::services::ServeDir;
use tower_http::set_header::SetResponseHeaderLayer;

/// Each request looks the folder up anew, so the site may be built again in its place. The files are the router's
/// fallback, so other routes can be merged with it.
pub fn router(site: &Path) -> Router {
    let revalidate = SetResponseHeaderLayer::overriding(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    let guard = map_request_with_state(site.to_owned(), only_public);
    Router::new().fallback_service(ServeDir::new(site)).layer(guard).layer(revalidate)
}

async fn only_public(State(site): State<PathBuf>, request: Request) -> Result<Request, StatusCode> {
    if public_file(&site, request.uri().path()).is_some() { Ok(request) } else { Err(StatusCode::NOT_FOUND) }
}

/// The file that an address leads to once links are followed, if it is within the site and isn't hidden.
fn public_file(site: &Path, address: &str) -> Option<PathBuf> {
    let asked = PathBuf::from(percent_decode_str(address.trim_start_matches('/')).decode_utf8().ok()?.into_owned());
    if !is_plain(&asked) {
        return None;
    }
    let named = site.join(asked);
    let file = if named.is_dir() { named.join("index.html") } else { named };
    let file = file.canonicalize().ok()?;
    let is_public = is_plain(file.strip_prefix(site.canonicalize().ok()?).ok()?) && file.is_file();
    is_public.then_some(file)
}

/// Whether a path only leads downwards, and through no hidden name such as `.git` or `.env`.
fn is_plain(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b".")))
}
