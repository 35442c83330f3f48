//! Whole replies, for `docent-train compare`. No route leads here, and no limit applies.

use docent_shared::relay::{Event, Request};

use crate::error::RelayError;
use crate::prompt::Prompt;
use crate::{LlmError, Relay, support};

impl Relay {
    /// What a visitor would be shown: the rewritten question, or the sentences that their passages support.
    pub async fn written(&self, request: &Request) -> Result<String, LlmError> {
        let prompt = Prompt::of(request, &self.site().records, self.settings.examples)?;
        let text = self.text_or_nothing(&prompt).await?;
        let shown = |event: Event| match event {
            Event::Query { text } => Some(text),
            Event::Sentence(sentence) => Some(sentence.text),
            Event::Done { .. } | Event::Error { .. } => None,
        };
        Ok(support::events(request, &prompt.passages, &text).into_iter().filter_map(shown).collect())
    }

    /// What the LLM says without passages; nothing if it doesn't know.
    pub async fn unaided(&self, request: &Request) -> Result<String, LlmError> {
        let text = self.text_or_nothing(&Prompt::unaided(request)).await?;
        Ok(if text.starts_with("NONE") { String::new() } else { text })
    }

    /// A reply that the model didn't finish counts as no answer, and the measuring goes on.
    async fn text_or_nothing(&self, prompt: &Prompt) -> Result<String, LlmError> {
        match self.text(prompt).await {
            Err(failure) if matches!(failure.error, RelayError::CutOff | RelayError::Stopped | RelayError::Empty) => {
                Ok(String::new())
            }
            other => other,
        }
    }
}
