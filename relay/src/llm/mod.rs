//! Gets one whole reply from any OpenAI-compatible server.
//!
//! Nothing is handed on before the reply has ended. Only then is it known that the text was not cut off, and that it
//! was no thinking, which some servers mark with a closing tag alone.

mod complaint;
mod dialect;
mod reply;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use reqwest::header::RETRY_AFTER;
use reqwest::{Client, Response, Url};
use serde_json::Value;

use self::complaint::Complaint;
pub use self::complaint::LlmError;
use self::dialect::Dialect;
use self::reply::Reply;
use crate::error::{RelayError, SetupError};
use crate::prompt::Prompt;
use crate::{Settings, outgoing};

/// A visitor won't wait longer for a retry.
const MAX_RETRY_SECONDS: u64 = 3;
/// Shorter than the usual timeout, so that a server that is never reached is told from one that is slow.
const CONNECT_TIME: Duration = Duration::from_secs(10);
const MAX_ERROR_BYTES: usize = 16 << 10;
/// Added to a reply's limit for a model whose thinking can't be switched off.
const THINKING_TOKENS: usize = 4000;

pub struct Llm {
    client: Client,
    address: Url,
    model: String,
    key: Option<String>,
    /// That of the last request that the server accepted.
    dialect: Mutex<Dialect>,
    /// The model thinks although it is asked not to.
    thinks: AtomicBool,
}

impl Llm {
    pub fn new(settings: &Settings) -> Result<Self, SetupError> {
        let address = outgoing::address(&settings.llm, &["chat", "completions"])?;
        let client = outgoing::client(&address)
            .connect_timeout(CONNECT_TIME)
            .read_timeout(settings.timeout)
            .timeout(settings.timeout * 4)
            .build()?;
        Ok(Self {
            client,
            address,
            model: settings.model.clone(),
            key: settings.key.clone(),
            dialect: Mutex::default(),
            thinks: AtomicBool::new(settings.thinks),
        })
    }

    fn thinking_tokens(&self) -> usize {
        if self.thinks.load(Ordering::Relaxed) { THINKING_TOKENS } else { 0 }
    }

    /// What a call should cost at most. The one call that finds out that the model thinks can cost more.
    pub fn most_tokens(&self, prompt: &Prompt) -> u64 {
        (prompt.most_tokens() + self.thinking_tokens()) as u64
    }

    /// The reply's text, whole and without thinking. Its cost is added to `spent`, whether it fails or not.
    /// A call that was sent and not refused may be billed in full, so if it breaks off, it costs the most that it should.
    pub async fn reply(&self, prompt: &Prompt, spent: &mut u64) -> Result<String, LlmError> {
        let asked = prompt.messages.last().map_or("", |(_, text)| text.as_str());
        self.reply_with_room(prompt, spent).await.map_err(|error| error.without_secrets(self.key.as_deref(), asked))
    }

    /// Asks once more if thinking left no room for the answer, and leaves that room from then on.
    async fn reply_with_room(&self, prompt: &Prompt, spent: &mut u64) -> Result<String, LlmError> {
        let mut thinking_tokens = self.thinking_tokens();
        loop {
            let most = (prompt.most_tokens() + thinking_tokens) as u64;
            let mut reply = Reply::default();
            let outcome = match self.accepted(prompt, prompt.reply_tokens + thinking_tokens).await {
                Ok(response) => reply.read(response).await,
                Err(failure) => Err(failure),
            };
            let counted = reply.cost(prompt.most_tokens() - prompt.reply_tokens);
            let cost = match &outcome {
                Ok(()) if counted > 0 => counted,
                Err(failure) if counted == 0 && failure.is_refused_or_unsent() => 0,
                _ => counted.max(most),
            };
            *spent = spent.saturating_add(cost);
            outcome?;
            if thinking_tokens > 0 || !reply.lacked_room_to_think() {
                return reply.answer();
            }
            self.thinks.store(true, Ordering::Relaxed);
            thinking_tokens = THINKING_TOKENS;
        }
    }

    /// Sends the prompt until the server accepts its fields, and once more after a 429 that asks for a short wait.
    async fn accepted(&self, prompt: &Prompt, limit: usize) -> Result<Response, LlmError> {
        let mut dialect = self.dialect.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let mut has_waited = false;
        loop {
            let mut request = self.client.post(self.address.clone()).json(&dialect.body(&self.model, prompt, limit));
            if let Some(key) = &self.key {
                request = request.bearer_auth(key);
            }
            let response = request.send().await?;
            let status = response.status().as_u16();
            if status == 200 {
                *self.dialect.lock().unwrap_or_else(PoisonError::into_inner) = dialect;
                return Ok(response);
            }
            let wait = short_wait(&response).filter(|_| status == 429 && !has_waited);
            let complaint = complaint_in(response).await;
            if status == 402 || (status == 429 && complaint.is_no_balance()) {
                return Err(LlmError::new(RelayError::Balance, complaint));
            }
            if let Some(wait) = wait {
                has_waited = true;
                tokio::time::sleep(wait).await;
                continue;
            }
            let may_succeed = matches!(status, 400 | 422) && dialect.adapt(&complaint);
            if !may_succeed {
                return Err(LlmError::new(RelayError::Status(status), complaint));
            }
        }
    }
}

/// `None` if the server asks for longer than a visitor would wait.
fn short_wait(response: &Response) -> Option<Duration> {
    let seconds: u64 = match response.headers().get(RETRY_AFTER) {
        Some(wait) => wait.to_str().ok()?.parse().ok()?,
        None => 1,
    };
    (seconds <= MAX_RETRY_SECONDS).then_some(Duration::from_secs(seconds))
}

async fn complaint_in(mut response: Response) -> Complaint {
    let mut body: Vec<u8> = Vec::new();
    while body.len() < MAX_ERROR_BYTES
        && let Ok(Some(chunk)) = response.chunk().await
    {
        body.extend(chunk);
    }
    match serde_json::from_slice::<Value>(&body) {
        Ok(json) => Complaint::of(&json),
        Err(_) => Complaint { message: String::from_utf8_lossy(&body).into_owned(), ..Complaint::default() },
    }
}
