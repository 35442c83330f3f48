//! Relays the page's questions to an LLM. It is no open proxy: it takes a task, a question and passage
//! ids, builds the prompt from its own copy of the site, and passes on only sentences that their
//! passages support. It keeps nothing but its counters, and logs no question.

mod error;
mod limits;
mod llm;
mod measuring;
mod prompt;
mod routes;
mod support;

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use docent_shared::record::{Record, RecordId};
use tokio::net::TcpListener;

pub use self::error::SetupError;
use self::limits::Limits;
use self::llm::Llm;
pub use self::measuring::LlmError;

#[derive(Clone)]
pub struct Settings {
    /// The server's address, up to and without `/chat/completions`.
    pub llm: String,
    pub model: String,
    pub key: Option<String>,
    /// The origins of the pages that may call, such as `https://guide.example.org`.
    pub origins: Vec<String>,
    /// Worked examples in the prompt, from 0 to 3.
    pub examples: usize,
    pub requests_per_minute: u32,
    pub tokens_per_day: u64,
    pub streams: usize,
    /// The longest that the LLM may be silent. A whole reply may take four times as long.
    pub timeout: Duration,
    /// Take the client's address from the last entry of `X-Forwarded-For`.
    pub behind_proxy: bool,
}

pub struct Relay {
    settings: Settings,
    records: HashMap<RecordId, Record>,
    limits: Limits,
    llm: Llm,
}

impl Relay {
    /// `records` are whole.
    pub fn new(settings: Settings, records: impl IntoIterator<Item = Record>) -> Result<Self, SetupError> {
        let is_origin = |origin: &&String| {
            reqwest::Url::parse(origin).is_ok_and(|url| url.origin().ascii_serialization() == **origin)
        };
        if let Some(bad) = settings.origins.iter().find(|origin| !is_origin(origin)) {
            return Err(SetupError::Origin(bad.clone()));
        }
        let records = records.into_iter().map(|record| (record.id.clone(), record)).collect();
        Ok(Self { limits: Limits::new(&settings), llm: Llm::new(&settings)?, settings, records })
    }

    /// After `shutdown` it takes no new request, and returns when the open streams have ended.
    pub async fn serve(
        self,
        listener: TcpListener,
        shutdown: impl Future<Output = ()> + Send + 'static,
    ) -> std::io::Result<()> {
        let service = routes::router(Arc::new(self)).into_make_service_with_connect_info::<SocketAddr>();
        axum::serve(listener, service).with_graceful_shutdown(shutdown).await
    }
}
