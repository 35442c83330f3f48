//! Whole replies, for `docent translate`. No route leads here.

use crate::prompt::Prompt;
use crate::{LlmError, Relay};

/// Enough for the English of the longest sentence that is sent.
const REPLY_TOKENS: usize = 1200;

impl Relay {
    /// `messages` are each a role and its text.
    pub async fn translation(&self, messages: Vec<(&'static str, String)>) -> Result<String, LlmError> {
        self.text(&Prompt { messages, reply_tokens: REPLY_TOKENS, passages: Vec::new() }).await
    }
}
