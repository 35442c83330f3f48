//! The photos that wait to be read, and the rows that have come of the others.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use docent_browser::messages::{Failure, Reply};
use docent_shared::field::Field;
use docent_shared::scan::{Person, Scan};
use docent_shared::sheet::Sheet;
use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use web_sys::{File, Url};

use crate::engine;
use crate::language::wording;
use crate::scanning::{Source, blob_address};

/// A small copy of each stays in memory.
pub const MOST_PHOTOS: usize = 500;

/// One card, or a photo that gave none.
#[derive(Clone)]
pub struct Row {
    pub number: usize,
    pub file: String,
    /// The address of a small copy of the photo.
    pub preview: Option<String>,
    pub scan: Result<Arc<Scan>, Failure>,
    pub person: ArcRwSignal<Person>,
}

#[derive(Clone, Copy)]
pub struct Batch {
    pub rows: RwSignal<Vec<Row>>,
    pub waiting: RwSignal<usize>,
    pub is_reading: RwSignal<bool>,
    pub is_unsaved: RwSignal<bool>,
    /// How many of the last photos that were chosen found no room.
    pub refused: RwSignal<usize>,
    /// Why the reading stopped, if no photo is to blame.
    pub failure: RwSignal<Option<Failure>>,
    queue: StoredValue<VecDeque<File>, LocalStorage>,
    reading: StoredValue<Option<AbortHandle>>,
    rows_made: StoredValue<usize>,
}

impl Batch {
    pub fn new() -> Self {
        Self {
            rows: RwSignal::default(),
            waiting: RwSignal::default(),
            is_reading: RwSignal::default(),
            is_unsaved: RwSignal::default(),
            refused: RwSignal::default(),
            failure: RwSignal::default(),
            queue: StoredValue::new_local(VecDeque::new()),
            reading: StoredValue::default(),
            rows_made: StoredValue::default(),
        }
    }

    pub fn cards(self) -> usize {
        self.rows.read().iter().filter(|row| !row.person.read().fields.is_empty()).count()
    }

    pub fn doubts(self) -> usize {
        self.rows.read().iter().map(|row| row.person.read().to_check().len()).sum()
    }

    pub fn add(self, mut files: Vec<File>) {
        let room = MOST_PHOTOS.saturating_sub(self.rows.read_untracked().len() + self.waiting.get_untracked());
        self.refused.set(files.len().saturating_sub(room));
        files.truncate(room);
        *self.waiting.write() += files.len();
        self.queue.write_value().extend(files);
        self.resume();
    }

    pub fn remove(self, number: usize) {
        let removed = self.rows.write().extract_if(.., |row| row.number == number).next();
        let is_unused = |address: &String| self.rows.read().iter().all(|row| row.preview.as_ref() != Some(address));
        if let Some(address) = removed.and_then(|row| row.preview).filter(is_unused) {
            let _ = Url::revoke_object_url(&address);
        }
    }

    pub fn stop(self) {
        self.reading.write_value().take().inspect(AbortHandle::abort);
        self.is_reading.set(false);
    }

    pub fn resume(self) {
        if self.is_reading.get_untracked() {
            return;
        }
        let has_failed = self.failure.read_untracked().is_some();
        let (work, handle) = abortable(async move {
            self.failure.set(self.read_all(has_failed).await.err());
            self.is_reading.set(false);
            engine::release();
        });
        self.reading.set_value(Some(handle));
        self.failure.set(None);
        self.is_reading.set(true);
        spawn_local(async { work.await.unwrap_or_default() });
    }

    /// A photo leaves the queue only once it has its rows, so a pause or a failed download loses none. One that stops
    /// the reading a second time gets a row with the cause, and the rest go on.
    async fn read_all(self, mut has_failed: bool) -> Result<(), Failure> {
        while let Some(file) = self.queue.with_value(|queue| queue.front().cloned()) {
            let preview = Rc::new(RefCell::new(Vec::new()));
            let kept = preview.clone();
            let listener = Rc::new(move |reply: Reply, bytes: &[u8]| {
                if matches!(reply, Reply::Preview) {
                    kept.replace(bytes.to_vec());
                }
            });
            let scan =
                match async { engine::scan(&Source::File(file.clone()).bytes().await?, false, listener).await }.await {
                    Err(failure @ (Failure::Download(_) | Failure::Engine(_))) if !has_failed => return Err(failure),
                    Err(failure @ (Failure::Silent | Failure::NoSimd)) => return Err(failure),
                    scan => scan.map(Arc::new),
                };
            has_failed = false;
            let preview = scan.as_ref().ok().and_then(|_| blob_address(&preview.borrow()));
            let people = scan.as_ref().map_or(vec![Person::default()], |scan| scan.people().cloned().collect());
            for person in people {
                *self.rows_made.write_value() += 1;
                self.rows.write().push(Row {
                    number: self.rows_made.get_value(),
                    file: file.name(),
                    preview: preview.clone(),
                    scan: scan.clone(),
                    person: ArcRwSignal::new(person),
                });
            }
            self.queue.write_value().pop_front();
            *self.waiting.write() -= 1;
            self.is_unsaved.set(true);
        }
        Ok(())
    }

    /// Under the name and the headers that `docent build` knows.
    pub fn save(self) {
        let Some(address) = self.csv().ok().and_then(|file| blob_address(&file)) else { return };
        view! { <a href=address.clone() download="inheritors.csv" /> }
            .build()
            .unchecked_ref::<web_sys::HtmlElement>()
            .click();
        set_timeout(move || Url::revoke_object_url(&address).unwrap_or_default(), std::time::Duration::from_secs(60));
        self.is_unsaved.set(false);
    }

    fn csv(self) -> std::io::Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut sheet = Sheet::new(&mut file)?;
        sheet.row(Field::SHOWN.map(|field| wording().caption(field.key())))?;
        for row in self.rows.read_untracked().iter() {
            let fields = &row.person.read_untracked().fields;
            if !fields.is_empty() {
                sheet.row(Field::SHOWN.map(|field| fields.get(&field).map_or("", |value| &value.text)))?;
            }
        }
        drop(sheet);
        Ok(file)
    }
}
