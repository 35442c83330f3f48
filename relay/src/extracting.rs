//! Has the LLM say what a sentence states about dress, for `docent grow`. No route leads here.

use docent_engine::costume::grow::Statement;
use docent_shared::ontology::{CLASSES, RELATIONS};

use crate::prompt::Prompt;
use crate::{LlmError, Relay};

const REPLY_TOKENS: usize = 600;

impl Relay {
    /// `before` is the sentence before it, which says what "它" is. Whatever is no statement in the reply is passed over.
    pub async fn statements(&self, before: &str, sentence: &str) -> Result<Vec<Statement>, LlmError> {
        let relations = RELATIONS
            .iter()
            .map(|relation| format!("{} ({})", relation.name, relation.english))
            .collect::<Vec<_>>()
            .join(", ");
        let task = format!(
            "List what the sentence states about historical Chinese dress, as one JSON object a line, and nothing else:\n\
            {{\"head\": \"深衣\", \"type\": \"服装\", \"relation\": \"材料\", \"tail\": \"麻布\", \"dynasty\": \"周朝\", \"rank\": \"\"}}\n\
            The head is the garment or other thing. Copy head and tail from the text, and add nothing that it doesn't say.\n\
            Types: {}.\nRelations: {relations}.",
            CLASSES.map(|(_, name, _)| name).join(", ")
        );
        let messages = vec![("system", task), ("user", format!("Context: {before}\nSentence: {sentence}"))];
        let text = self.text(&Prompt { messages, reply_tokens: REPLY_TOKENS, passages: Vec::new() }).await?;
        let objects =
            text.match_indices('{').map(|(at, _)| serde_json::Deserializer::from_str(&text[at..]).into_iter().next());
        Ok(objects.flatten().flatten().collect())
    }
}
