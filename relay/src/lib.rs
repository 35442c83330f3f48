//! Docent's servers. [`server`] runs any of them, [`files`] serves a site, and [`inbox`] keeps visitors' questions.
//!
//! A [`Relay`] passes the page's questions to an LLM. It is no open proxy: it takes a task, a question and passage
//! ids, builds the prompt from its own copy of the site, and passes on only sentences that their passages support.
//! Likewise it takes a typed graph query, and never Cypher. It keeps nothing but its counters, and logs no question.

mod budget;
mod error;
mod extracting;
pub mod files;
pub mod inbox;
mod incoming;
mod llm;
mod measuring;
mod neo4j;
mod outgoing;
mod prompt;
mod rate;
mod routes;
pub mod server;
mod support;
mod translating;

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, PoisonError, RwLock};
use std::time::Duration;

use docent_answer::costume::graph::Graph;
use docent_shared::record::{Record, RecordId};
use tokio::sync::Semaphore;

use self::budget::Budget;
use self::error::RelayError;
pub use self::error::{FetchError, SetupError};
use self::llm::Llm;
pub use self::llm::LlmError;
pub use self::neo4j::Neo4j;
use self::prompt::Prompt;
use self::rate::{MINUTE, Rate};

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
    /// The most of those that one address may spend.
    pub tokens_per_address: u64,
    /// Leave room for thinking from the first request on.
    pub thinks: bool,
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
            tokens_per_address: 0,
            thinks: false,
            streams: 0,
            timeout: Duration::from_secs(120),
            behind_proxy: false,
        }
    }
}

/// The relay's copy of a site.
struct Site {
    records: HashMap<RecordId, Record>,
    graph: Option<Graph>,
}

impl Site {
    fn new(records: impl IntoIterator<Item = Record>, graph: Option<Graph>) -> Arc<Self> {
        Arc::new(Self { records: records.into_iter().map(|record| (record.id.clone(), record)).collect(), graph })
    }
}

pub struct Relay {
    settings: Settings,
    site: RwLock<Arc<Site>>,
    rate: Rate,
    budget: Budget,
    streams: Arc<Semaphore>,
    llm: Option<Llm>,
    neo4j: Option<Neo4j>,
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
        let llm = (!settings.llm.is_empty()).then(|| Llm::new(&settings)).transpose()?;
        Ok(Self {
            site: RwLock::new(Site::new(records, None)),
            rate: Rate::new(settings.requests_per_minute, MINUTE),
            budget: Budget::new(settings.tokens_per_day, settings.tokens_per_address),
            streams: Arc::new(Semaphore::new(settings.streams.min(Semaphore::MAX_PERMITS))),
            llm,
            neo4j: None,
            settings,
        })
    }

    /// Graph queries then go to Neo4j, and not to the site's own graph.
    pub fn with_neo4j(self, neo4j: Option<Neo4j>) -> Self {
        Self { neo4j, ..self }
    }

    /// Answers from these whole records and this graph from now on.
    pub fn replace_site(&self, records: Vec<Record>, graph: Option<Graph>) {
        let site = Site::new(records, graph);
        *self.site.write().unwrap_or_else(PoisonError::into_inner) = site;
    }

    /// Keeps the day's spending in `file`, and goes on from what an earlier relay left there.
    pub fn keep_ledger(&self, file: &Path) -> std::io::Result<()> {
        self.budget.keep_in(file)
    }

    fn site(&self) -> Arc<Site> {
        self.site.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn llm(&self) -> Result<&Llm, RelayError> {
        self.llm.as_ref().ok_or(RelayError::Lacking("LLM"))
    }

    /// The LLM's whole reply. Its cost in tokens is added to `spent`.
    async fn charged_text(&self, prompt: &Prompt, spent: &mut u64) -> Result<String, LlmError> {
        self.llm()?.reply(prompt, spent).await
    }

    /// The same, for a command that has no budget.
    async fn text(&self, prompt: &Prompt) -> Result<String, LlmError> {
        self.charged_text(prompt, &mut 0).await
    }
}
