//! Streams a chat completion from any OpenAI-compatible server.

use std::time::Duration;

use reqwest::header::RETRY_AFTER;
use reqwest::{Client, Response, StatusCode, Url};
use serde_json::{Value, json};

use crate::Settings;
use crate::error::{RelayError, SetupError};
use crate::prompt::Prompt;

/// A visitor won't wait longer for a retry.
const MAX_RETRY_SECONDS: u64 = 3;
/// Of one reply, thinking included.
const MAX_REPLY_BYTES: usize = 4 << 20;
const MAX_ERROR_BYTES: usize = 4 << 10;
/// How servers say, in a 429, that no retry will help. 1113 is GLM's code.
const NO_BALANCE: [&str; 4] = ["insufficient", "1113", "余额", "balance"];

pub struct Llm {
    client: Client,
    address: Url,
    model: String,
    key: Option<String>,
}

/// A reply as it comes.
pub struct Completion {
    response: Response,
    /// Bytes after the last whole line, which may end inside a character.
    pending: Vec<u8>,
    /// The lines that were no events: all of a reply that is plain JSON.
    plain: Vec<u8>,
    read: usize,
    /// The server has said that the text is whole.
    finished: bool,
    ended: bool,
}

impl Llm {
    pub fn new(settings: &Settings) -> Result<Self, SetupError> {
        let address = Url::parse(&format!("{}/chat/completions", settings.llm.trim_end_matches('/'))).ok();
        let address = address
            .filter(|address| ["http", "https"].contains(&address.scheme()))
            .ok_or_else(|| SetupError::Address(settings.llm.clone()))?;
        let client = Client::builder()
            .read_timeout(settings.timeout)
            .timeout(settings.timeout * 4)
            .redirect(reqwest::redirect::Policy::none());
        Ok(Self { client: client.build()?, address, model: settings.model.clone(), key: settings.key.clone() })
    }

    /// Tries once more after a 429 that asks for a short wait.
    pub async fn complete(&self, prompt: &Prompt) -> Result<Completion, RelayError> {
        let mut response = self.send(prompt).await?;
        if response.status() == StatusCode::TOO_MANY_REQUESTS {
            let wait =
                response.headers().get(RETRY_AFTER).map_or(Some(1), |wait| wait.to_str().ok()?.parse::<u64>().ok());
            let mut body = Vec::new();
            while body.len() < MAX_ERROR_BYTES
                && let Some(chunk) = response.chunk().await?
            {
                body.extend(chunk);
            }
            let body = String::from_utf8_lossy(&body).to_lowercase();
            if NO_BALANCE.iter().any(|sign| body.contains(sign)) {
                return Err(RelayError::Balance);
            }
            if let Some(seconds @ ..=MAX_RETRY_SECONDS) = wait {
                tokio::time::sleep(Duration::from_secs(seconds)).await;
                response = self.send(prompt).await?;
            }
        }
        match response.status() {
            StatusCode::OK => Ok(Completion {
                response,
                pending: Vec::new(),
                plain: Vec::new(),
                read: 0,
                finished: false,
                ended: false,
            }),
            StatusCode::PAYMENT_REQUIRED => Err(RelayError::Balance),
            status => Err(RelayError::Status(status.as_u16())),
        }
    }

    async fn send(&self, prompt: &Prompt) -> Result<Response, RelayError> {
        let messages: Vec<Value> =
            prompt.messages.iter().map(|(role, content)| json!({"role": role, "content": content})).collect();
        let body = json!({"model": self.model, "messages": messages, "stream": true, "temperature": 0, "max_tokens": prompt.reply_tokens});
        let request = self.client.post(self.address.clone()).json(&body);
        Ok(self.key.iter().fold(request, |request, key| request.bearer_auth(key)).send().await?)
    }
}

impl Completion {
    /// The next piece of text, which may be empty, or `None` at a proper end.
    pub async fn next(&mut self) -> Result<Option<String>, RelayError> {
        loop {
            if let Some(end) = self.pending.iter().position(|&byte| byte == b'\n') {
                let line: Vec<u8> = self.pending.drain(..=end).collect();
                match line.strip_prefix(b"data:").map(<[u8]>::trim_ascii) {
                    Some(b"[DONE]") => return Ok(None),
                    Some([]) => {}
                    Some(data) => return self.text(data, "delta").map(Some),
                    None if line.starts_with(b":") || line.starts_with(b"event:") => {}
                    None => self.plain.extend(line.trim_ascii()),
                }
            } else if self.ended {
                return match std::mem::take(&mut self.plain) {
                    _ if self.finished => Ok(None),
                    plain => self.text(&plain, "message").map(Some),
                };
            } else {
                let chunk = self.response.chunk().await?;
                self.ended = chunk.is_none();
                self.pending.extend(chunk.as_deref().unwrap_or(b"\n"));
                self.read += chunk.map_or(0, |chunk| chunk.len());
                if self.read > MAX_REPLY_BYTES {
                    return Err(RelayError::Broken);
                }
            }
        }
    }

    /// Thinking comes under other keys than `content`, and is passed over.
    fn text(&mut self, json: &[u8], key: &str) -> Result<String, RelayError> {
        let value: Value = serde_json::from_slice(json).map_err(|_| RelayError::Broken)?;
        if !value["error"].is_null() {
            return Err(RelayError::Reported);
        }
        let choice = &value["choices"][0];
        self.finished |= choice["finish_reason"].is_string() || choice["message"].is_object();
        Ok(choice[key]["content"].as_str().unwrap_or_default().to_owned())
    }
}
