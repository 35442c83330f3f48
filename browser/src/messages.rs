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
use js_sys::{Array, Uint8Array};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: &Array);
}

/// From a worker to its page.
pub fn post(reply: &Reply, bytes: &[u8]) {
    post_message(&Array::of2(&serde_json::to_string(reply).unwrap_or_default().into(), &Uint8Array::from(bytes)));
}

/// A panic leaves its promise unsettled, so the page has to be told.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| post(&Reply::Done(Err(Failure::Engine(panic.to_string()))), &[])));
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Comes with the photo's file.
    Scan {
        /// Sends a [`Reply::Found`] if it can, which costs a little time.
        early: bool,
    },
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
        matches!(self, Self::Scan { .. } | Self::Ask { closely: true, .. })
    }
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    /// `worker.js` has fetched its scripts.
    Started,
    /// So many more bytes have come, from the network or the cache.
    Fetched(u64),
    /// Comes with a small JPEG of the photo.
    Preview,
    Progress(Progress),
    /// Whose card it is, before all of it has been read.
    Found(RecordId),
    Done(Result<Outcome, Failure>),
}

#[derive(Serialize, Deserialize)]
pub enum Outcome {
    Scanned(Scan),
    /// A HEIC photo as a JPEG, which travels beside the JSON.
    Converted(#[serde(skip)] Vec<u8>),
    Linked(Person),
    Answered(Answer),
    Reported(Option<Report>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    Photo(PhotoError),
    /// Part of the site could not be had.
    Download(String),
    /// A download has gone silent.
    Silent,
    /// The browser can't run the models.
    NoSimd,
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
        if matches!(error, SiteError::Silent(_)) { Self::Silent } else { Self::Download(error.to_string()) }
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
