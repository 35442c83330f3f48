//! The costume graph in Neo4j, through the exhibition's relay.

use std::cell::Cell;

use async_trait::async_trait;
use docent_shared::costume::{Query, ROUTE, RemoteGraph, Rows};
use js_sys::JsString;
use web_sys::{AbortSignal, Headers, RequestInit, Response};

use crate::download::fetch;
use crate::store::wait;

const PATIENCE_MILLISECONDS: u32 = 3000;

/// It lasts for one question, which after a failure doesn't wait for it again.
pub struct RelayedGraph {
    address: String,
    has_failed: Cell<bool>,
}

impl RelayedGraph {
    pub fn new(relay: &str) -> Self {
        Self { address: format!("{}/{ROUTE}", relay.trim_end_matches('/')), has_failed: Cell::new(false) }
    }

    async fn rows(&self, query: &Query) -> Option<Rows> {
        let (init, headers) = (RequestInit::new(), Headers::new().ok()?);
        headers.set("Content-Type", "application/json").ok()?;
        init.set_method("POST");
        init.set_headers(&headers);
        init.set_body(&serde_json::to_string(query).ok()?.into());
        // An old browser can't set a limit, and so keeps to its own copy.
        crate::property(&crate::property(&js_sys::global(), "AbortSignal")?, "timeout")?;
        init.set_signal(Some(&AbortSignal::timeout_with_u32(PATIENCE_MILLISECONDS)));
        let response = wait::<Response>(fetch(&self.address, &init)).await.ok().filter(Response::ok)?;
        serde_json::from_str(&String::from(wait::<JsString>(response.text().ok()?).await.ok()?)).ok()
    }
}

#[async_trait(?Send)]
impl RemoteGraph for RelayedGraph {
    async fn run(&self, query: &Query) -> Option<Rows> {
        let rows = if self.has_failed.get() { None } else { self.rows(query).await };
        self.has_failed.set(rows.is_none());
        rows
    }
}
