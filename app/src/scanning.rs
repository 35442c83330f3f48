//! The latest scan. It outlives the result page, so that a visitor can look around and come back.

use std::rc::Rc;
use std::sync::Arc;

use docent_browser::describe;
use docent_browser::messages::{Failure, Outcome, Reply, Request};
use docent_shared::field::Field;
use docent_shared::progress::{Progress, Stage};
use docent_shared::record::RecordId;
use docent_shared::scan::{FieldValue, Link, PhotoError, Scan};
use docent_shared::site::Sample;
use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File, Url};

use crate::engine;
use crate::offline::Offline;
use crate::route::Route;
use crate::site::site;

#[derive(Clone, PartialEq)]
pub enum Phase {
    Idle,
    Working,
    Done(Arc<Scan>),
    Failed(Failure),
}

#[derive(Clone)]
pub enum Source {
    File(File),
    Sample(&'static Sample),
}

#[derive(Clone, Copy)]
pub struct Scanning {
    pub phase: RwSignal<Phase>,
    pub progress: RwSignal<Progress>,
    /// The address of a small copy of the photo.
    pub preview: RwSignal<Option<String>>,
    source: StoredValue<Option<Source>, LocalStorage>,
    /// Counts scans, so that one that was overtaken says no more.
    number: StoredValue<u32>,
    /// Bytes of code and models that the worker has read.
    fetched: StoredValue<u64>,
    offline: Offline,
}

impl Source {
    async fn bytes(&self) -> Result<Uint8Array, Failure> {
        match self {
            Source::Sample(sample) => Ok(site().store.read(&sample.photo).await?[..].into()),
            Source::File(file) => {
                PhotoError::check_length(file.size() as u64)?;
                let buffer = JsFuture::from(file.array_buffer()).await;
                Ok(Uint8Array::new(&buffer.map_err(|cause| PhotoError::Damaged(describe(cause)))?))
            }
        }
    }
}

impl Scanning {
    pub fn new(offline: Offline) -> Self {
        Self {
            phase: RwSignal::new(Phase::Idle),
            progress: RwSignal::new(Progress::start(Stage::Download)),
            preview: RwSignal::new(None),
            source: StoredValue::new_local(None),
            number: StoredValue::new(0),
            fetched: StoredValue::new(0),
            offline,
        }
    }

    pub fn is_sample(self) -> bool {
        matches!(self.source.get_value(), Some(Source::Sample(_)))
    }

    pub fn retry(self) {
        if let Some(source) = self.source.get_value() {
            self.start(source);
        }
    }

    pub fn start(self, source: Source) {
        let number = self.number.get_value() + 1;
        self.number.set_value(number);
        self.source.set_value(Some(source.clone()));
        self.show_preview(None);
        self.progress.set(Progress::start(Stage::Download));
        self.phase.set(Phase::Working);
        Route::Scan.go();

        let latest = move || self.number.get_value() == number;
        let listener = Rc::new(move |reply: Reply, bytes: &[u8]| match reply {
            Reply::Fetched(bytes) => self.count(bytes),
            Reply::Preview if latest() => self.show_preview(Some(bytes)),
            Reply::Progress(progress) if latest() => self.progress.set(progress),
            _ => {}
        });
        spawn_local(async move {
            let outcome = async { engine::request(&Request::Scan, &source.bytes().await?, listener).await }.await;
            match outcome {
                Ok(Outcome::Scanned(scan)) if latest() => {
                    let took_models = scan.code.is_none();
                    self.phase.set(Phase::Done(Arc::new(scan)));
                    if took_models {
                        self.offline.after_scan().await;
                    }
                }
                Err(failure) if latest() => {
                    self.fetched.set_value(0);
                    self.phase.set(Phase::Failed(failure));
                }
                _ => {}
            }
        });
    }

    /// Shows the result again after a change, with the keyboard at `focused`.
    fn change(self, focused: String, change: impl FnOnce(&mut Scan)) {
        if let Phase::Done(scan) = &mut *self.phase.write() {
            change(Arc::make_mut(scan));
        }
        request_animation_frame(move || crate::parts::frame::focus(&focused));
    }

    /// The visitor says whose card it is.
    pub fn choose(self, record: RecordId) {
        self.change("main".into(), |scan| scan.person.link = Some(Link { record }));
    }

    /// To another card of the same photo.
    pub fn turn_to(self, other: usize) {
        self.change("main".into(), |scan| std::mem::swap(&mut scan.person, &mut scan.others[other]));
    }

    /// An empty `text` takes the field away. The card is then linked anew.
    pub fn correct(self, field: Field, text: String) {
        let Phase::Done(scan) = self.phase.get_untracked() else { return };
        let (mut person, number) = (scan.person.clone(), self.number.get_value());
        let value = person.fields.entry(field).or_default();
        *value = FieldValue {
            text: text.trim().into(),
            confidence: 1.0,
            sure: true,
            repaired: false,
            ..std::mem::take(value)
        };
        spawn_local(async move {
            if let Ok(Outcome::Linked(linked)) =
                engine::plain_request(&Request::Link { fields: person.fields.clone() }).await
            {
                person = linked;
            }
            if self.number.get_value() == number {
                self.change(format!("[data-correct={}]", field.key()), |scan| scan.person = person);
            }
        });
    }

    fn count(self, bytes: u64) {
        self.fetched.update_value(|fetched| *fetched += bytes);
        let total = engine::scan_bytes();
        self.progress.set(Progress { stage: Stage::Download, done: self.fetched.get_value().min(total), total });
    }

    fn show_preview(self, jpeg: Option<&[u8]>) {
        if let Some(old) = std::mem::replace(&mut *self.preview.write(), jpeg.and_then(picture_address)) {
            let _ = Url::revoke_object_url(&old);
        }
    }
}

/// It lasts until it is revoked.
pub fn picture_address(jpeg: &[u8]) -> Option<String> {
    Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(jpeg))).ok()?).ok()
}
