//! Has the LLM find facts in a sentence, for `docent grow`, and fields on a card, for `docent-train label`. No route
//! leads here.

use std::collections::BTreeMap;

use docent_answer::costume::grow::Statement;
use docent_shared::field::Field;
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
        self.objects(task, format!("Context: {before}\nSentence: {sentence}")).await
    }

    /// `lines` are what OCR read on an inheritor's card.
    pub async fn fields(&self, lines: &str) -> Result<BTreeMap<Field, String>, LlmError> {
        let task = format!(
            "These lines were read from the card of a Chinese intangible-heritage inheritor. Reply with one JSON object and \
            nothing else. Its keys are those of {} that the card shows; applicant is 申报地区或单位. Copy each value letter for \
            letter, without its caption, and join its lines.",
            Field::ALL.map(Field::key).join(", ")
        );
        let objects: Vec<serde_json::Map<String, serde_json::Value>> = self.objects(task, lines.to_owned()).await?;
        let value = |field: Field| {
            Some((field, objects.iter().find_map(|object| object.get(field.key())?.as_str())?.to_owned()))
        };
        Ok(Field::ALL.into_iter().filter_map(value).collect())
    }

    async fn objects<T: serde::de::DeserializeOwned>(&self, task: String, text: String) -> Result<Vec<T>, LlmError> {
        let messages = vec![("system", task), ("user", text)];
        let text = self.text(&Prompt { messages, reply_tokens: REPLY_TOKENS, passages: Vec::new() }).await?;
        let objects =
            text.match_indices('{').map(|(at, _)| serde_json::Deserializer::from_str(&text[at..]).into_iter().next());
        Ok(objects.flatten().flatten().collect())
    }
}
