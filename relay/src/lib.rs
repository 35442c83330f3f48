//! Relays the page's questions to an LLM. It is no open proxy: it takes a task, a question and passage
//! ids, builds the prompt from its own copy of the site, and passes on only sentences that their
//! passages support. Likewise it takes a typed graph query, and never Cypher. It keeps nothing but its counters, and logs no question.

mod error;
mod extracting;
mod limits;
mod llm;
mod measuring;
mod neo4j;
mod prompt;
mod routes;
mod support;
mod translating;

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use docent_answer::costume::graph::Graph;
use docent_shared::record::{Record, RecordId};
use tokio::net::TcpListener;

use self::error::RelayError;
pub use self::error::SetupError;
use self::limits::Limits;
use self::llm::Llm;
pub use self::measuring::LlmError;
pub use self::neo4j::Neo4j;

#[derive(Clone)]
pub struct Settings {
    /// The server's address, up to and without `/chat/completions`. Empty for a relay that only serves the graph.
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

impl Settings {
    /// For a command that calls the LLM itself and serves nobody. The key is that in `DOCENT_LLM_KEY`.
    pub fn direct(llm: &str, model: &str) -> Self {
        Self {
            llm: llm.into(),
            model: model.into(),
            key: std::env::var("DOCENT_LLM_KEY").ok().filter(|key| !key.is_empty()),
            origins: Vec::new(),
            examples: 0,
            requests_per_minute: 0,
            tokens_per_day: 0,
            streams: 0,
            timeout: Duration::from_secs(120),
            behind_proxy: false,
        }
    }
}

/// Where graph queries are run.
pub enum GraphStore {
    Own(Box<Graph>),
    Neo4j(Neo4j),
}

pub struct Relay {
    settings: Settings,
    records: HashMap<RecordId, Record>,
    limits: Limits,
    llm: Option<Llm>,
    graph: Option<GraphStore>,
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
        let llm = (!settings.llm.is_empty()).then(|| Llm::new(&settings)).transpose()?;
        Ok(Self { limits: Limits::new(&settings), llm, settings, records, graph: None })
    }

    pub fn with_graph(self, graph: Option<GraphStore>) -> Self {
        Self { graph, ..self }
    }

    fn llm(&self) -> Result<&Llm, RelayError> {
        self.llm.as_ref().ok_or(RelayError::Lacking("LLM"))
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
