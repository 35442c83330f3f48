//! Whole replies, for `docent-train compare`. No route leads here, and no limit applies.

use docent_shared::relay::{Request, Task};

use crate::Relay;
use crate::error::RelayError;
use crate::prompt::Prompt;
use crate::support::{checked, claims, spoken};

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct LlmError(#[from] RelayError);

impl Relay {
    pub(crate) async fn text(&self, prompt: &Prompt) -> Result<String, RelayError> {
        let (mut completion, mut text) = (self.llm()?.complete(prompt).await?, String::new());
        while let Some(piece) = completion.next().await? {
            text += &piece;
        }
        Ok(spoken(&text).trim().to_owned())
    }

    /// What a visitor would be shown: the rewritten question, or the sentences that their passages support.
    pub async fn written(&self, request: &Request) -> Result<String, LlmError> {
        let prompt = Prompt::of(request, &self.records, self.settings.examples)?;
        let text = self.text(&prompt).await?;
        if request.task == Task::Rewrite {
            return Ok(text.lines().next().unwrap_or_default().to_owned());
        }
        Ok(claims(&text).into_iter().filter_map(|claim| Some(checked(claim, &prompt.passages)?.text)).collect())
    }

    /// What the LLM says without passages; nothing if it doesn't know.
    pub async fn unaided(&self, request: &Request) -> Result<String, LlmError> {
        let text = self.text(&Prompt::unaided(request)).await?;
        Ok(if text.starts_with("NONE") { String::new() } else { text })
    }
}
