//! Why the Studio did not do what it was asked. The page shows the message as it is.

use std::panic::{AssertUnwindSafe, catch_unwind};

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use docent_kb::exhibition::intake::IntakeError;
use docent_kb::exhibition::{Problem, Problems};
use docent_kb::t;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Problems(#[from] Problems),
    #[error(transparent)]
    Intake(#[from] IntakeError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Failure {
    pub(crate) fn of(cause: impl ToString) -> Self {
        Self::Refused(cause.to_string())
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Problems(Problems(vec![problem]))
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let is_conflict = matches!(self, Self::Intake(IntakeError::Differs));
        (if is_conflict { StatusCode::CONFLICT } else { StatusCode::BAD_REQUEST }, self.to_string()).into_response()
    }
}

/// Turns a panic into a message, so that the thread which does the work lives on.
pub fn caught<T>(work: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(t!("Docent 内部出错，没有完成", "a fault in Docent kept it from finishing")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_message() {
        assert!(caught::<()>(|| panic!("in a build")).unwrap_err().contains("Docent"));
        assert_eq!(caught(|| Ok(1)), Ok(1));
    }
}
