//! Keeps the preview site in step with the folder, and asks it questions.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use docent_kb::t;
use docent_shared::answer::{Answer, MAX_QUESTION_CHARACTERS};
use docent_shared::studio::Preview;

use crate::Failure;
use crate::failure::caught;
use crate::session::{Session, locked};

const PAUSE: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct Builds {
    /// It is held while the site is built or asked.
    site: Mutex<()>,
    last: Mutex<Last>,
}

#[derive(Default)]
struct Last {
    folder_stamp: String,
    successes: u64,
    failure: Option<String>,
}

impl Builds {
    pub fn status(&self, folder_stamp: &str) -> Preview {
        let last = locked(&self.last);
        Preview { builds: last.successes, is_current: last.folder_stamp == folder_stamp, failure: last.failure.clone() }
    }
}

/// Builds the site if the folder has changed. It stays as it is until the guard is dropped.
fn bring_up_to_date(session: &Session) -> MutexGuard<'_, ()> {
    let site = locked(&session.preview.site);
    let folder_stamp = session.folder_stamp();
    if !session.preview.status(&folder_stamp).is_current {
        let failure = caught(|| (session.tools.build)(&session.folder(), &session.workspace.preview())).err();
        let mut last = locked(&session.preview.last);
        let successes = last.successes + u64::from(failure.is_none());
        *last = Last { folder_stamp, successes, failure };
    }
    site
}

/// Never returns. It leaves alone a folder whose files are still being saved.
pub fn follow(session: &Session) {
    let mut seen = session.folder_stamp();
    loop {
        std::thread::sleep(PAUSE);
        let before = std::mem::replace(&mut seen, session.folder_stamp());
        if before == seen {
            drop(bring_up_to_date(session));
        }
    }
}

/// The answer of the folder as it is now.
pub fn ask(session: &Session, question: &str) -> Result<Answer, Failure> {
    if question.chars().count() > MAX_QUESTION_CHARACTERS {
        return Err(Failure::Refused(t!(
            "问题超过了 {MAX_QUESTION_CHARACTERS} 字",
            "the question has over {MAX_QUESTION_CHARACTERS} characters"
        )));
    }
    let _site = bring_up_to_date(session);
    let failure = locked(&session.preview.last).failure.clone();
    match failure {
        Some(failure) => Err(Failure::Refused(failure)),
        None => (session.tools.ask)(&session.workspace.preview(), question).map_err(Failure::Refused),
    }
}
