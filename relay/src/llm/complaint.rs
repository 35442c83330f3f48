//! What an LLM server says is wrong, and the error that carries it to the log. A visitor never gets its words.

use std::fmt;

use serde_json::Value;

use crate::error::RelayError;
use crate::outgoing::root_cause;

const MAX_CAUSE_CHARACTERS: usize = 300;
/// A message that shares a run of so many bytes with the visitor's text quotes it: four Chinese characters.
const QUOTED_BYTES: usize = 12;
/// GLM's code for an empty account, and the words of others. DashScope's `insufficient_quota` only means "wait".
const NO_BALANCE_CODE: &str = "1113";
const NO_BALANCE_WORDS: [&str; 2] = ["balance", "余额"];

#[derive(Debug, Default)]
pub struct Complaint {
    /// The server's code for the fault, or else its type.
    pub code: String,
    /// The field of the request that it objects to, if it names one.
    pub param: String,
    pub message: String,
}

impl Complaint {
    /// The fields may stand under `error` or at the top, and `error` may be the message itself.
    pub fn of(body: &Value) -> Self {
        let body = body.get(0).unwrap_or(body);
        let error = if body["error"].is_object() { &body["error"] } else { body };
        let first = |keys: &[&str]| match keys.iter().map(|key| &error[*key]).find(|value| !value.is_null()) {
            Some(Value::String(text)) => text.clone(),
            Some(other) => other.to_string(),
            None => String::new(),
        };
        Self {
            code: first(&["code", "type"]),
            param: first(&["param"]),
            message: first(&["message", "error", "detail"]),
        }
    }

    pub fn is_about(&self, field: &str) -> bool {
        if self.param.is_empty() { self.message.contains(field) } else { self.param.starts_with(field) }
    }

    pub fn is_no_balance(&self) -> bool {
        let message = self.message.to_lowercase();
        self.code == NO_BALANCE_CODE || NO_BALANCE_WORDS.iter().any(|word| message.contains(*word))
    }
}

/// A failed call. It displays with the server's own cause, which is for the operator.
#[derive(Debug)]
pub struct LlmError {
    pub(crate) error: RelayError,
    complaint: Box<Complaint>,
}

impl LlmError {
    pub(crate) fn new(error: RelayError, complaint: Complaint) -> Self {
        Self { error, complaint: Box::new(complaint) }
    }

    pub(crate) fn with_code(error: RelayError, code: String) -> Self {
        Self::new(error, Complaint { code, ..Complaint::default() })
    }

    pub fn is_unreachable(&self) -> bool {
        matches!(self.error, RelayError::Unreachable | RelayError::Timeout)
    }

    pub fn is_key_refused(&self) -> bool {
        matches!(self.error, RelayError::Status(401 | 403))
    }

    pub(crate) fn is_refused_or_unsent(&self) -> bool {
        matches!(
            self.error,
            RelayError::Unreachable | RelayError::Status(_) | RelayError::Balance | RelayError::Reported
        )
    }

    /// Some servers repeat the key or the prompt in their message.
    pub(crate) fn without_secrets(mut self, key: Option<&str>, asked: &str) -> Self {
        let message = self.complaint.message.as_bytes();
        let is_quoted = |run: &[u8]| message.windows(QUOTED_BYTES).any(|own| own == run);
        if asked.as_bytes().windows(QUOTED_BYTES).any(is_quoted) {
            self.complaint.message = "its message is left out, since it quotes the prompt".into();
        }
        if let Some(key) = key.filter(|key| !key.is_empty()) {
            self.complaint.message = self.complaint.message.replace(key, "[the key]");
        }
        self
    }
}

impl fmt::Display for LlmError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.error)?;
        for part in [&self.complaint.code, &self.complaint.param, &self.complaint.message] {
            let line: String = part.chars().filter(|c| !c.is_control()).take(MAX_CAUSE_CHARACTERS).collect();
            if !line.is_empty() {
                write!(formatter, ": {line}")?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for LlmError {}

impl From<RelayError> for LlmError {
    fn from(error: RelayError) -> Self {
        Self::new(error, Complaint::default())
    }
}

impl From<reqwest::Error> for LlmError {
    fn from(error: reqwest::Error) -> Self {
        // Only an unreachable server is known to have got nothing.
        let kind = if error.is_connect() || error.is_builder() {
            RelayError::Unreachable
        } else if error.is_timeout() {
            RelayError::Timeout
        } else {
            RelayError::Broken
        };
        Self::with_code(kind, root_cause(error))
    }
}
