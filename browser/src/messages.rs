//! Each message is JSON, with bytes beside it where it says so. The worker does one request at a time.

use std::collections::BTreeMap;

use docent_answer::library::AskError;
use docent_shared::answer::{Answer, Question};
use docent_shared::field::Field;
use docent_shared::model::ModelError;
use docent_shared::progress::Progress;
use docent_shared::record::RecordId;
use docent_shared::report::Report;
use docent_shared::scan::{FieldValue, Person, PhotoError, Scan};
use docent_shared::site::SiteError;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Comes with the photo's file.
    Scan,
    Ask {
        question: Question,
        /// With the reader and the vectors, which are fetched if need be.
        closely: bool,
        /// The visitor has agreed to send questions out.
        online: bool,
    },
    /// A card's fields, as the visitor has corrected them.
    Link {
        fields: BTreeMap<Field, FieldValue>,
    },
    Report {
        record: RecordId,
        english: bool,
    },
}

impl Request {
    pub fn needs_networks(&self) -> bool {
        matches!(self, Self::Scan | Self::Ask { closely: true, .. })
    }
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// So many more bytes have come, from the network or the cache.
    Fetched(u64),
    /// Comes with a small JPEG of the photo.
    Preview,
    Progress(Progress),
    Done(Result<Outcome, Failure>),
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Scanned(Scan),
    Linked(Person),
    Answered(Answer),
    Reported(Option<Report>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    Photo(PhotoError),
    /// Part of the site could not be had.
    Download(String),
    /// The worker is of no more use.
    Engine(String),
}

impl From<PhotoError> for Failure {
    fn from(error: PhotoError) -> Self {
        Self::Photo(error)
    }
}

impl From<SiteError> for Failure {
    fn from(error: SiteError) -> Self {
        Self::Download(error.to_string())
    }
}

impl From<ModelError> for Failure {
    fn from(error: ModelError) -> Self {
        Self::Engine(error.to_string())
    }
}

impl From<AskError> for Failure {
    fn from(error: AskError) -> Self {
        match error {
            AskError::Site(error) => error.into(),
            AskError::Model(error) => error.into(),
        }
    }
}
