//! All that the page shows of an exhibition, from the reading that `docent check` does.

use std::path::Path;

use docent_kb::cache::Cache;
use docent_kb::exhibition::{Exhibition, editing, inventory};
use docent_kb::translations;
use docent_publish::Keys;
use docent_shared::hall::{PLAN, POSTER};
use docent_shared::ruling::is_fixed_answers;
use docent_shared::studio::{Draft, Named, Overview};

use crate::session::{Session, locked};
use crate::{Failure, questions};

const SHOWN_DRAFTS: usize = 100;

pub fn read(session: &Session) -> Result<Overview, Failure> {
    // Before the reading, so that a file saved meanwhile makes the page ask again.
    let stamp = session.overview_stamp(&session.folder_stamp());
    let folder = session.folder();
    let (exhibition, problems) = Exhibition::survey(Some(&folder), &Cache::of_user())?;

    let records = exhibition.records.iter().filter(|record| !is_fixed_answers(&record.id));
    let records = records.map(|record| Named { id: record.id.clone(), name: record.name().into() }).collect();

    // A file of translations that can't be read is among the problems.
    let mut lines = translations::read(&folder).unwrap_or_default();
    lines.sort_by_key(|line| line.is_reviewed);
    let unread_drafts = lines.iter().filter(|line| !line.is_reviewed && !line.english.is_empty()).count();
    let drafts = lines.into_iter().take(SHOWN_DRAFTS);
    let drafts =
        drafts.map(|line| Draft { chinese: line.chinese, english: line.english, is_reviewed: line.is_reviewed });

    let mut feedback = docent_relay::inbox::read(&questions::inbox(&folder))?;
    feedback.extend(locked(&session.fetched).iter().cloned());
    Ok(Overview {
        stamp,
        folder: folder.display().to_string(),
        others: exhibitions_in(&session.home),
        inventory: inventory::take(&folder, &exhibition, &problems)?,
        settings: editing::current(&folder),
        records,
        hall: exhibition.hall.clone(),
        poster: picture(&exhibition, POSTER),
        plan: picture(&exhibition, PLAN),
        has_keys: exhibition.bucket.as_ref().and_then(Keys::find).is_some(),
        drafts: drafts.collect(),
        unread_drafts,
        questions: questions::open(&feedback, &exhibition, &folder),
    })
}

/// The poster or the plan, by its path in `media/`.
fn picture(exhibition: &Exhibition, id: &str) -> Option<String> {
    let path = exhibition.media.iter().find(|medium| medium.record.0 == id)?.path()?;
    path.split_once('/').map(|(_, name)| name.to_owned())
}

fn exhibitions_in(home: &Path) -> Vec<String> {
    let folders = home.read_dir().into_iter().flatten().flatten().filter(|entry| entry.path().is_dir());
    let mut names: Vec<String> = folders.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    names
}
