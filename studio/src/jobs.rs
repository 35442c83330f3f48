//! Slow work: publishing in its three ways, and translating. It goes on if the page is closed.

use std::path::Path;
use std::sync::Arc;

use docent_kb::cache::Cache;
use docent_kb::exhibition::Exhibition;
use docent_kb::t;
use docent_publish::Keys;
use docent_shared::studio::{Job, Work};

use crate::failure::caught;
use crate::session::{Session, busy, locked};
use crate::{Failure, Llm, Note, hall};

/// Runs `task` on a thread of its own, unless another job is running. The task says what it did.
pub fn start(
    session: &Arc<Session>,
    work: Work,
    task: impl FnOnce(&Session, Note<'_>) -> Result<String, Failure> + Send + 'static,
) -> Result<(), Failure> {
    let folder_stamp = session.folder_stamp();
    let mut job = locked(&session.job);
    if job.as_ref().is_some_and(|job| job.outcome.is_none()) {
        return Err(busy());
    }
    *job = Some(Job { work, folder_stamp: folder_stamp.clone(), progress: String::new(), outcome: None });
    let session = Arc::clone(session);
    std::thread::spawn(move || {
        let note = |line: &str| {
            if let Some(job) = locked(&session.job).as_mut() {
                job.progress = line.into();
            }
        };
        let outcome = caught(|| task(&session, &note).map_err(|failure| failure.to_string()));
        *locked(&session.job) = Some(Job { work, folder_stamp, progress: String::new(), outcome: Some(outcome) });
    });
    Ok(())
}

/// What is published is always built anew, and so is never an old preview.
fn build(session: &Session, site: &Path, note: Note<'_>) -> Result<(), Failure> {
    note(&t!("正在生成网站……", "Building the site…"));
    (session.tools.build)(&session.folder(), site).map_err(Failure::Refused)
}

/// Keys that the curator has typed are saved for the next time, outside the exhibition.
pub fn upload(session: &Session, typed: Option<Keys>, note: Note<'_>) -> Result<String, Failure> {
    let exhibition = Exhibition::open(Some(&session.folder()), &Cache::of_user())?;
    let no_bucket = || Failure::Refused(t!("请先填写存储桶的信息", "fill in the bucket first"));
    let bucket = exhibition.bucket.as_ref().ok_or_else(no_bucket)?;
    if let Some(keys) = &typed {
        keys.save(bucket)?;
    }
    let no_keys = || Failure::Refused(t!("请填写密钥 ID 和密钥", "fill in the key's ID and its secret"));
    let keys = typed.or_else(|| Keys::find(bucket)).ok_or_else(no_keys)?;
    let site = session.workspace.outgoing();
    build(session, &site, note)?;
    let report = docent_publish::upload(&site, bucket, &keys, exhibition.about.address.as_deref(), note);
    Ok(report.map_err(Failure::of)?.to_string())
}

pub fn zip(session: &Session, note: Note<'_>) -> Result<String, Failure> {
    let site = session.workspace.outgoing();
    build(session, &site, note)?;
    let file = session.workspace.zip();
    if file.exists() {
        std::fs::remove_file(&file)?;
    }
    docent_publish::zip(&site, &file).map_err(Failure::of)?;
    Ok(t!("压缩包已做好。", "The zip is ready."))
}

pub fn open_hall(session: &Session, note: Note<'_>) -> Result<String, Failure> {
    let folder_stamp = session.folder_stamp();
    build(session, &session.workspace.hall(), note)?;
    hall::open(session, folder_stamp)?;
    Ok(t!("展厅里看到的已是现在的内容。", "The hall now has the exhibition as it stands."))
}

pub fn translate(session: &Session, llm: &Llm, note: Note<'_>) -> Result<String, Failure> {
    (session.tools.translate)(&session.folder(), llm, note).map_err(Failure::Refused)
}
