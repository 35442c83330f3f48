//! The one place where errors become responses. No message holds a question, a key or the LLM's own words.

use axum::Json;
use axum::http::StatusCode;
use axum::http::header::{RETRY_AFTER, WWW_AUTHENTICATE};
use axum::response::{IntoResponse, Response};
use docent_shared::relay::Event;

#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error("{0} is no origin; write scheme, host and port alone, as in https://guide.example.org")]
    Origin(String),
    #[error("{0} is no http or https address")]
    Address(String),
    #[error("could not set up HTTP: {0}")]
    Client(#[from] reqwest::Error),
}

/// Why a remote inbox could not be read.
#[derive(Debug, thiserror::Error)]
pub enum FetchError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Runtime(#[from] std::io::Error),
    #[error("the server could not be reached: {0}")]
    Unreachable(String),
    #[error("the server refused the token; it must be that in the server's DOCENT_QUESTIONS_TOKEN")]
    Token,
    #[error("the server collects no questions; start it with --questions")]
    NoInbox,
    #[error("the server answered with HTTP {0}")]
    Status(u16),
    #[error("the server's reply was not understood")]
    Reply,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum RelayError {
    #[error("this origin is not on the relay's list")]
    Origin,
    #[error("{1}")]
    Request(StatusCode, String),
    #[error("too many requests; try again in {0} seconds")]
    Rate(u64),
    #[error("today's tokens are used up")]
    Budget,
    #[error("this address has used its share of today's tokens")]
    Share,
    #[error("the token is missing or wrong")]
    Token,
    #[error("the inbox is full or out of order")]
    Inbox,
    #[error("the relay is full")]
    Full,
    #[error("the LLM server could not be reached")]
    Unreachable,
    #[error("the LLM server took too long")]
    Timeout,
    #[error("the LLM server answered with HTTP {0}")]
    Status(u16),
    #[error("the LLM account has no balance left")]
    Balance,
    #[error("the LLM server reported an error")]
    Reported,
    #[error("the LLM server's reply was broken off or not understood")]
    Broken,
    #[error("the LLM's reply was cut off at its limit of tokens")]
    CutOff,
    #[error("the LLM server stopped the reply")]
    Stopped,
    #[error("the LLM's reply was empty")]
    Empty,
    #[error("this relay has no {0}")]
    Lacking(&'static str),
    #[error("Neo4j {0}")]
    Graph(String),
}

impl RelayError {
    pub fn bad(cause: impl ToString) -> Self {
        Self::Request(StatusCode::BAD_REQUEST, cause.to_string())
    }

    pub fn event(&self) -> Event {
        Event::Error { message: self.to_string() }
    }
}

impl IntoResponse for RelayError {
    fn into_response(self) -> Response {
        let body = Json(self.event());
        match self {
            Self::Origin => (StatusCode::FORBIDDEN, body).into_response(),
            Self::Request(status, _) => (status, body).into_response(),
            Self::Rate(seconds) => {
                (StatusCode::TOO_MANY_REQUESTS, [(RETRY_AFTER, seconds.to_string())], body).into_response()
            }
            Self::Share => (StatusCode::TOO_MANY_REQUESTS, body).into_response(),
            Self::Token => (StatusCode::UNAUTHORIZED, [(WWW_AUTHENTICATE, "Bearer")], body).into_response(),
            Self::Budget | Self::Full | Self::Inbox | Self::Lacking(_) => {
                (StatusCode::SERVICE_UNAVAILABLE, body).into_response()
            }
            _ => (StatusCode::BAD_GATEWAY, body).into_response(),
        }
    }
}
