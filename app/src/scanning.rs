//! The latest scan. It outlives the result page, so that a visitor can look around and come back.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use docent_browser::describe;
use docent_browser::messages::{Failure, Outcome, Reply, Request};
use docent_shared::field::Field;
use docent_shared::progress::{Progress, Stage};
use docent_shared::record::{Kind, RecordId};
use docent_shared::scan::{Link, Person, PhotoError, Scan};
use docent_shared::site::Sample;
use futures::future::{AbortHandle, abortable};
use js_sys::{Array, Date, Uint8Array};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File, Url};

use crate::offline::Offline;
use crate::route::Route;
use crate::site::site;
use crate::{engine, renewal};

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
    /// The record to show, which may be known before the scan is done.
    pub linked: RwSignal<Option<RecordId>>,
    /// The field that is being corrected, and what has been typed for it.
    pub editing: RwSignal<Option<Field>>,
    pub typed: RwSignal<String>,
    /// The records that the visitor has chosen for this photo's cards.
    chosen: StoredValue<Vec<RecordId>>,
    source: StoredValue<Option<Source>, LocalStorage>,
    running: StoredValue<Option<AbortHandle>>,
    /// Bytes of code and models that the worker has read.
    fetched: StoredValue<u64>,
    offline: Offline,
}

impl Source {
    pub async fn bytes(&self) -> Result<Uint8Array, Failure> {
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
            linked: RwSignal::new(None),
            editing: RwSignal::new(None),
            typed: RwSignal::new(String::new()),
            chosen: StoredValue::new(Vec::new()),
            running: StoredValue::new(None),
            fetched: StoredValue::new(0),
            offline,
        }
    }

    pub fn is_sample(self) -> bool {
        matches!(self.source.get_value(), Some(Source::Sample(_)))
    }

    /// Scans the photo or the sample that the page before this one could not finish.
    pub fn take_up(self) {
        let Some(task) = renewal::unfinished() else { return };
        let sample = site().manifest.samples.iter().find(|sample| task == sample.name).map(Source::Sample);
        if let Some(source) = sample.or(task.dyn_into().ok().map(Source::File)) {
            self.start(source);
        }
    }

    pub fn retry(self) {
        if let Some(source) = self.source.get_value() {
            self.start(source);
        }
    }

    /// Stops the scan that is running, if any, and forgets the last.
    fn reset(self, phase: Phase) {
        self.running.write_value().take().inspect(AbortHandle::abort);
        self.show_preview(None);
        self.progress.set(Progress::start(Stage::Download));
        self.editing.set(None);
        self.chosen.set_value(Vec::new());
        self.show(phase);
    }

    pub fn cancel(self) {
        self.fetched.set_value(0);
        self.reset(Phase::Idle);
        Route::Home.go();
    }

    pub fn start(self, source: Source) {
        self.reset(Phase::Working);
        self.source.set_value(Some(source.clone()));
        Route::Scan.go();
        let (work, handle) = abortable(async move {
            let task = match &source {
                Source::File(file) => JsValue::from(file),
                Source::Sample(sample) => JsValue::from(&sample.name),
            };
            if let Err(failure) = self.run(source).await {
                renewal::after(&failure, &task).await;
                self.fetched.set_value(0);
                self.show(Phase::Failed(failure));
            }
        });
        self.running.set_value(Some(handle));
        spawn_local(async { work.await.unwrap_or_default() });
    }

    async fn run(self, source: Source) -> Result<(), Failure> {
        // When the networks began, which leaves out the downloads.
        let began = Rc::new(Cell::new(f64::MAX));
        let noted = began.clone();
        let listener = Rc::new(move |reply: Reply, bytes: &[u8]| match reply {
            Reply::Fetched(bytes) => self.count(bytes),
            Reply::Preview => self.show_preview(Some(bytes)),
            Reply::Progress(progress) => {
                noted.set(noted.get().min(Date::now()));
                self.progress.set(progress);
            }
            Reply::Found(record) => self.linked.set(Some(record)),
            Reply::Started | Reply::Done(_) => {}
        });
        let file = source.bytes().await?;
        let scan = Arc::new(engine::scan(&file, true, listener).await?);
        let milliseconds = Date::now() - began.get();
        self.show(Phase::Done(scan.clone()));
        if scan.code.is_none() {
            spawn_local(self.offline.after_scan());
            engine::trial::hold(&file, &scan, milliseconds).await;
        }
        Ok(())
    }

    fn show(self, phase: Phase) {
        let linked = match &phase {
            Phase::Done(scan) => scan.person.link.as_ref().map(|link| link.record.clone()),
            _ => None,
        };
        if self.linked.get_untracked() != linked {
            self.linked.set(linked);
        }
        self.phase.set(phase);
    }

    fn scan(self) -> Option<Scan> {
        match self.phase.get_untracked() {
            Phase::Done(scan) => Some(Scan::clone(&scan)),
            _ => None,
        }
    }

    /// Shows a changed result. The keyboard goes to `focused`, unless a correction is being typed.
    fn change(self, scan: Scan, focused: String) {
        self.show(Phase::Done(Arc::new(scan)));
        self.focus(focused);
    }

    fn focus(self, selector: String) {
        let is_typing = move || self.editing.get_untracked().is_some();
        request_animation_frame(move || {
            crate::parts::frame::focus(if is_typing() { "[name=correction]" } else { &selector })
        });
    }

    /// The visitor says whose card it is.
    pub fn choose(self, record: RecordId) {
        let Some(mut scan) = self.scan() else { return };
        self.chosen.write_value().push(record.clone());
        scan.person.link = Some(Link { record });
        self.change(scan, "main".into());
    }

    /// To another card of the same photo.
    pub fn turn_to(self, other: usize) {
        let Some(mut scan) = self.scan() else { return };
        std::mem::swap(&mut scan.person, &mut scan.others[other]);
        self.editing.set(None);
        self.change(scan, "main".into());
    }

    pub fn edit(self, field: Field, text: &str) {
        self.typed.set(text.to_owned());
        self.editing.set(Some(field));
        self.focus(String::new());
    }

    pub fn stop_editing(self, field: Field) {
        self.editing.set(None);
        self.focus(button_of(field));
    }

    /// Takes what was typed at once, and then links the card anew.
    pub fn correct(self, field: Field) {
        let Some(mut scan) = self.scan() else { return };
        scan.person.correct(field, &self.typed.get_untracked());
        let fields = scan.person.fields.clone();
        self.editing.set(None);
        self.change(scan, button_of(field));
        spawn_local(async move {
            let asked = Request::Link { fields: fields.clone() };
            // A card that can't be checked again loses its link.
            let anew = match engine::plain_request(&asked).await {
                Ok(Outcome::Linked(anew)) => anew,
                _ => Person::default(),
            };
            let Some(mut scan) = self.scan() else { return };
            // If the card has changed since, its own request follows this one.
            let mut people = std::iter::once(&mut scan.person).chain(&mut scan.others);
            let Some(person) = people.find(|person| person.fields == fields) else { return };
            if !self.stands(person.link.as_ref(), anew.link.as_ref(), &person.candidates) {
                (person.link, person.candidates) = (anew.link, anew.candidates);
                self.change(scan, button_of(field));
            }
        });
    }

    /// Whether a link outlasts a correction. An object's does. So does the visitor's choice, unless the card is now
    /// certain to be someone's who was not among those on offer.
    fn stands(self, link: Option<&Link>, anew: Option<&Link>, offered: &[RecordId]) -> bool {
        link.is_some_and(|Link { record }| {
            let is_chosen = self.chosen.read_value().contains(record);
            record.kind() == Some(Kind::Object) || (is_chosen && anew.is_none_or(|anew| offered.contains(&anew.record)))
        })
    }

    fn count(self, bytes: u64) {
        self.fetched.update_value(|fetched| *fetched += bytes);
        let total = engine::scan_bytes();
        self.progress.set(Progress { stage: Stage::Download, done: self.fetched.get_value().min(total), total });
    }

    fn show_preview(self, jpeg: Option<&[u8]>) {
        if let Some(old) = std::mem::replace(&mut *self.preview.write(), jpeg.and_then(blob_address)) {
            let _ = Url::revoke_object_url(&old);
        }
    }
}

fn button_of(field: Field) -> String {
    format!("[data-correct={}]", field.key())
}

/// An address for bytes in memory. It lasts until it is revoked.
pub fn blob_address(bytes: &[u8]) -> Option<String> {
    Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).ok()?)
        .ok()
}
