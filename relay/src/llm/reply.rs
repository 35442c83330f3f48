//! Reads a reply, as server-sent events or as plain JSON, and parts the answer from the thinking.

use reqwest::Response;
use serde_json::Value;

use super::complaint::{Complaint, LlmError};
use crate::error::RelayError;
use crate::prompt::tokens;

/// Of a reply as it is sent, and of its text, for a server that ignores the limit on tokens.
const MAX_REPLY_BYTES: usize = 4 << 20;
const MAX_TEXT_BYTES: usize = 128 << 10;
/// The values of `finish_reason` that mean a whole reply.
const WHOLE: [&str; 4] = ["stop", "eos", "end_turn", "stop_sequence"];
/// The tags of thinking that a server has left in the text. The opening one may have been in the prompt's template.
const THINKING_TAGS: [(&str, &str); 2] = [("<think>", "</think>"), ("<thought>", "</thought>")];

#[derive(Default)]
pub struct Reply {
    content: String,
    /// What came under keys of its own.
    thinking: String,
    finish_reason: Option<String>,
    /// The tokens of prompt and reply, if the server counted them.
    usage: Option<u64>,
}

impl Reply {
    /// After an error, it holds what had come until then.
    pub async fn read(&mut self, mut response: Response) -> Result<(), LlmError> {
        // The bytes after the last whole line, which may end inside a character.
        let mut pending: Vec<u8> = Vec::new();
        // The lines that were no events: all of a reply that is plain JSON.
        let mut plain: Vec<u8> = Vec::new();
        let mut bytes = 0;
        loop {
            let chunk = response.chunk().await?;
            let piece: &[u8] = chunk.as_deref().unwrap_or(b"\n");
            bytes += piece.len();
            pending.extend(piece);
            while let Some(end) = pending.iter().position(|&byte| byte == b'\n') {
                let line: Vec<u8> = pending.drain(..=end).collect();
                match line.strip_prefix(b"data:").map(<[u8]>::trim_ascii) {
                    Some(b"[DONE]") => return Ok(()),
                    Some([]) => {}
                    Some(data) => self.take(data, "delta")?,
                    None if line.starts_with(b":") || line.starts_with(b"event:") => {}
                    None => plain.extend(line.trim_ascii()),
                }
            }
            if bytes > MAX_REPLY_BYTES {
                return Err(RelayError::Broken.into());
            }
            if chunk.is_none() {
                return if self.finish_reason.is_some() { Ok(()) } else { self.take(&plain, "message") };
            }
        }
    }

    /// `key` is where a choice has its text.
    fn take(&mut self, json: &[u8], key: &str) -> Result<(), LlmError> {
        let value: Value = serde_json::from_slice(json).map_err(|_| RelayError::Broken)?;
        if !value["error"].is_null() || (value["choices"].is_null() && value["message"].is_string()) {
            return Err(LlmError::new(RelayError::Reported, Complaint::of(&value)));
        }
        let choice = &value["choices"][0];
        let text = |field: &str| choice[key][field].as_str().unwrap_or_default().to_owned();
        self.content += &text("content");
        self.thinking += &text("reasoning_content");
        self.thinking += &text("reasoning");
        if let Some(reason) = choice["finish_reason"].as_str().filter(|reason| !reason.is_empty()) {
            self.finish_reason = Some(reason.to_owned());
        }
        self.usage = value["usage"]["total_tokens"].as_u64().or(self.usage);
        if self.content.len() > MAX_TEXT_BYTES { Err(RelayError::Broken.into()) } else { Ok(()) }
    }

    /// The server's own count, or else an estimate. It is 0 if the server neither counted nor wrote anything.
    pub fn cost(&self, prompt_tokens: usize) -> u64 {
        let has_worked = !self.content.is_empty() || !self.thinking.is_empty() || self.is_cut_off();
        let estimate = if has_worked { prompt_tokens + tokens(&self.content) + tokens(&self.thinking) } else { 0 };
        self.usage.unwrap_or(estimate as u64)
    }

    fn is_cut_off(&self) -> bool {
        self.finish_reason.as_deref() == Some("length")
    }

    /// Whether thinking used up the reply's tokens. Some servers send none of it, and then no text at all.
    pub fn lacked_room_to_think(&self) -> bool {
        let spoken = spoken(&self.content);
        self.is_cut_off()
            && (!self.thinking.is_empty() || spoken.len() < self.content.len() || spoken.trim().is_empty())
    }

    /// The text without thinking, if it is whole and not empty.
    pub fn answer(self) -> Result<String, LlmError> {
        if let Some(reason) = self.finish_reason.as_deref().filter(|reason| !WHOLE.contains(reason)) {
            let error = if self.is_cut_off() { RelayError::CutOff } else { RelayError::Stopped };
            return Err(LlmError::with_code(error, format!("finish_reason {reason}")));
        }
        match spoken(&self.content).trim() {
            "" => Err(RelayError::Empty.into()),
            text => Ok(text.to_owned()),
        }
    }
}

/// What follows the last closing tag of thinking, up to any tag that opens more.
fn spoken(mut text: &str) -> &str {
    for (opening, closing) in THINKING_TAGS {
        text = text.rsplit_once(closing).map_or(text, |(_, after)| after);
        text = text.split_once(opening).map_or(text, |(before, _)| before);
    }
    text
}
