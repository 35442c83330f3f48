//! What the page knows, and how it keeps that fresh.

use docent_shared::studio::{Change, Command, Overview, Status};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;

use crate::screens::Screen;
use crate::server;

const POLL_MILLISECONDS: u32 = 1000;

#[derive(Clone, Copy)]
pub struct Studio {
    pub screen: RwSignal<Screen>,
    pub status: RwSignal<Status>,
    pub overview: RwSignal<Overview>,
    /// The server has been asked once, so the language is known.
    pub is_ready: RwSignal<bool>,
    /// Why the server can't be reached, or the folder can't be read.
    pub outage: RwSignal<Option<String>>,
    /// Why the last command was refused.
    pub refusal: RwSignal<Option<String>>,
    /// How many commands are under way.
    pub pending: RwSignal<usize>,
    /// What is being copied into the folder.
    pub copying: RwSignal<Option<String>>,
    /// The files of the last drop that were not taken, each with its cause.
    pub left_out: RwSignal<Vec<String>>,
    /// The address in the translation form, which is kept while the page is open.
    pub llm: RwSignal<String>,
    /// Likewise its model.
    pub model: RwSignal<String>,
    /// How many overviews have been asked for. Only the last one is shown.
    requests: StoredValue<u64>,
}

impl Studio {
    pub fn new() -> Self {
        Self {
            screen: RwSignal::new(Screen::Files),
            status: RwSignal::new(Status::default()),
            overview: RwSignal::new(Overview::default()),
            is_ready: RwSignal::new(false),
            outage: RwSignal::new(None),
            refusal: RwSignal::new(None),
            pending: RwSignal::new(0),
            copying: RwSignal::new(None),
            left_out: RwSignal::new(Vec::new()),
            llm: RwSignal::new(String::new()),
            model: RwSignal::new(String::new()),
            requests: StoredValue::new(0),
        }
    }

    /// Follows the folder for as long as the page is open.
    pub async fn follow(self) {
        self.refresh(true).await;
        self.is_ready.set(true);
        loop {
            TimeoutFuture::new(POLL_MILLISECONDS).await;
            if self.pending.get_untracked() == 0 && self.copying.with_untracked(Option::is_none) {
                self.refresh(false).await;
            }
        }
    }

    /// Without `is_forced`, the overview is fetched only if its stamp has changed.
    pub async fn refresh(self, is_forced: bool) {
        let outage = self.fetch(is_forced).await.err();
        if outage != self.outage.get_untracked() {
            self.outage.set(outage);
        }
    }

    async fn fetch(self, is_forced: bool) -> Result<(), String> {
        let status: Status = server::get("status").await?;
        let is_stale = self.overview.with_untracked(|overview| overview.stamp != status.stamp);
        if self.status.with_untracked(|old| *old != status) {
            self.status.set(status);
        }
        if is_forced || is_stale {
            let request = self.next_request();
            let overview: Overview = server::get("overview").await?;
            if request == self.requests.get_value() {
                self.overview.set(overview);
            }
        }
        Ok(())
    }

    fn next_request(self) -> u64 {
        self.requests.update_value(|count| *count += 1);
        self.requests.get_value()
    }

    /// Whether it was carried out. If not, the curator is told why.
    pub async fn carry_out(self, command: Command) -> bool {
        // An overview that is on its way is from before this command.
        self.next_request();
        self.pending.update(|count| *count += 1);
        let refusal = server::send(&command).await.err();
        let is_done = refusal.is_none();
        self.refusal.set(refusal);
        self.refresh(true).await;
        self.pending.update(|count| *count -= 1);
        is_done
    }

    pub fn send(self, command: Command) {
        spawn_local(async move {
            self.carry_out(command).await;
        });
    }

    pub fn set(self, path: &[&str], value: Value) {
        // A list is sent whole, so a quick second click must start from this one.
        if let [key] = path {
            self.overview.update(|overview| {
                if let Some(settings) = overview.settings.as_object_mut() {
                    settings.insert((*key).to_owned(), value.clone());
                }
            });
        }
        self.send(Command::Edit(vec![Change::new(path, value)]));
    }

    /// Null if it is not set.
    pub fn setting(self, path: &[&str]) -> Value {
        self.overview.with(|overview| path.iter().fold(&overview.settings, |value, key| &value[*key]).clone())
    }

    pub fn text(self, path: &[&str]) -> String {
        self.setting(path).as_str().unwrap_or_default().to_owned()
    }

    pub fn list(self, path: &[&str]) -> Vec<Value> {
        self.setting(path).as_array().cloned().unwrap_or_default()
    }

    /// How many problems keep the site from being built.
    pub fn problems(self) -> usize {
        self.overview.with(|overview| overview.inventory.findings.iter().filter(|finding| finding.stops_build).count())
    }

    pub fn is_working(self) -> bool {
        self.status.with(|status| status.job.as_ref().is_some_and(|job| job.outcome.is_none()))
    }
}

/// An empty text takes a setting away.
pub fn text_or_null(text: &str) -> Value {
    if text.trim().is_empty() { Value::Null } else { Value::from(text.trim()) }
}
