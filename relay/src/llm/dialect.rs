//! The fields of a request that a server accepts. "OpenAI-compatible" servers differ, so the first request has
//! every field that helps on any of them, and a server's refusals take fields away.

use serde_json::{Value, json};

use super::complaint::Complaint;
use crate::prompt::Prompt;

const USUAL_LIMIT: &str = "max_tokens";
/// OpenAI's reasoning models take the limit only under this name.
const NEWER_LIMIT: &str = "max_completion_tokens";

#[derive(Clone)]
pub struct Dialect {
    /// The fields that a request can do without. A name stands before any that is a part of it.
    optional: Vec<(&'static str, Value)>,
    limit_field: &'static str,
}

impl Default for Dialect {
    fn default() -> Self {
        let optional = vec![
            // Four ways to switch thinking off: vLLM and llama.cpp; DashScope; Ollama and OpenAI; DeepSeek and GLM.
            ("chat_template_kwargs", json!({"enable_thinking": false})),
            ("enable_thinking", json!(false)),
            ("reasoning_effort", json!("none")),
            ("thinking", json!({"type": "disabled"})),
            ("stream_options", json!({"include_usage": true})),
            ("temperature", json!(0)),
        ];
        Self { optional, limit_field: USUAL_LIMIT }
    }
}

impl Dialect {
    /// `limit` is the most tokens of the reply, thinking included.
    pub fn body(&self, model: &str, prompt: &Prompt, limit: usize) -> Value {
        let messages: Vec<Value> =
            prompt.messages.iter().map(|(role, content)| json!({"role": role, "content": content})).collect();
        let mut body = json!({"model": model, "messages": messages, "stream": true});
        body[self.limit_field] = json!(limit);
        for (field, value) in &self.optional {
            body[*field] = value.clone();
        }
        body
    }

    /// Gives up something that a refusal may be about. False if nothing is left to try.
    pub fn adapt(&mut self, complaint: &Complaint) -> bool {
        if let Some(at) = self.optional.iter().position(|(field, _)| complaint.is_about(field)) {
            // A model that must think can often think less.
            if self.optional[at].1 == "none" {
                self.optional[at].1 = json!("low");
            } else {
                self.optional.remove(at);
            }
            return true;
        }
        if self.limit_field == USUAL_LIMIT && complaint.is_about(USUAL_LIMIT) {
            self.limit_field = NEWER_LIMIT;
            return true;
        }
        // The server names no field, so only the standard ones stay.
        let before = self.optional.len();
        self.optional.retain(|(field, _)| *field == "temperature");
        self.optional.len() < before
    }
}
