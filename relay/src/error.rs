//! The one place where errors become responses. No message holds a question, a key or the LLM's own words.

use axum::Json;
use axum::http::StatusCode;
use axum::http::header::RETRY_AFTER;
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

impl From<reqwest::Error> for RelayError {
    fn from(error: reqwest::Error) -> Self {
        match () {
            () if error.is_timeout() => Self::Timeout,
            () if error.is_connect() => Self::Unreachable,
            () => Self::Broken,
        }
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
            Self::Budget | Self::Full | Self::Lacking(_) => (StatusCode::SERVICE_UNAVAILABLE, body).into_response(),
            _ => (StatusCode::BAD_GATEWAY, body).into_response(),
        }
    }
}
