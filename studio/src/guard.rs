//! Lets in only the Studio's own page. Another site may send requests to loopback, or point its own name at it.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// The address holds the secret, and the replies hold private rows.
const HEADERS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "SAMEORIGIN"),
];

fn is_own(headers: &HeaderMap, port: u16) -> bool {
    let header = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = header("host").unwrap_or_default();
    let is_own_host = ["127.0.0.1", "localhost"].iter().any(|name| host == format!("{name}:{port}"));
    let is_own_origin = header("origin").is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
    let is_own_site = matches!(header("sec-fetch-site"), None | Some("same-origin" | "none"));
    is_own_host && is_own_origin && is_own_site
}

pub async fn only_own_page(State(port): State<u16>, request: Request, next: Next) -> Response {
    if !is_own(request.headers(), port) {
        return StatusCode::FORBIDDEN.into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
