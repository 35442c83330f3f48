//! Carries out what the page asks for. Each command may block.

use std::path::Path;
use std::sync::Arc;

use docent_kb::cache::Cache;
use docent_kb::exhibition::{editing, embedded, intake, inventory};
use docent_kb::{t, translations};
use docent_publish::Keys;
use docent_shared::inventory::Role;
use docent_shared::studio::{Command, Draft, MAX_DROPPED, Reply, Work};

use crate::session::{Session, locked};
use crate::{Failure, Llm, hall, jobs, preview, questions};

pub fn carry_out(session: &Arc<Session>, command: Command) -> Result<Reply, Failure> {
    match command {
        Command::Sort(paths) if paths.len() > MAX_DROPPED => {
            return Err(Failure::Refused(t!(
                "一次最多放入 {MAX_DROPPED} 个文件；请分几次放入",
                "at most {MAX_DROPPED} files can be added at once; add them in parts"
            )));
        }
        Command::Sort(paths) => return Ok(Reply::Places(intake::places(&paths))),
        Command::Ask(question) => return Ok(Reply::Answer(Box::new(preview::ask(session, &question)?))),
        Command::Edit(changes) => session.write(|folder| Ok(editing::apply(folder, &changes)?))?,
        Command::Flip { switch, is_public } => {
            session.write(|folder| Ok(embedded::flip_with_twins(folder, &switch, is_public, &Cache::of_user())?))?
        }
        Command::Upload { key_id, secret } => {
            let keys = Keys { id: key_id.trim().into(), secret: secret.trim().into() };
            let typed = (!keys.id.is_empty() && !keys.secret.is_empty()).then_some(keys);
            jobs::start(session, Work::Upload, move |session, note| jobs::upload(session, typed, note))?;
        }
        Command::Zip => jobs::start(session, Work::Zip, jobs::zip)?,
        Command::OpenHall => jobs::start(session, Work::Hall, jobs::open_hall)?,
        Command::CloseHall => hall::close(session),
        Command::Translate { llm, model, key } => {
            let key = Some(key.trim().to_owned()).filter(|key| !key.is_empty());
            let llm = Llm { address: llm.trim().into(), model: model.trim().into(), key };
            jobs::start(session, Work::Translation, move |session, note| jobs::translate(session, &llm, note))?;
        }
        Command::Review(draft) => {
            session.ensure_idle()?;
            session.write(|folder| review(folder, draft))?;
        }
        Command::FetchQuestions { token } => fetch_questions(session, token.trim())?,
        Command::Dismiss(question) => questions::dismiss(&session.folder(), &question)?,
        Command::Show(path) => show(&session.folder(), &path)?,
        Command::Open(name) => session.turn_to(&name)?,
        Command::Language { is_chinese } => docent_kb::language::set_chinese(is_chinese),
        Command::Quit => {
            session.ensure_idle()?;
            session.quit.notify_one();
        }
    }
    Ok(Reply::Done)
}

fn review(folder: &Path, draft: Draft) -> Result<(), Failure> {
    if draft.english.trim().is_empty() {
        return Err(Failure::Refused(t!("英文是空的", "the English is empty")));
    }
    let mut lines = translations::read(folder)?;
    let gone = || Failure::Refused(t!("这一句已不在译文里", "this sentence is no longer among the translations"));
    let line = lines.iter_mut().find(|line| line.chinese == draft.chinese).ok_or_else(gone)?;
    line.english = draft.english.trim().into();
    line.is_reviewed = draft.is_reviewed;
    Ok(translations::write(folder, &lines)?)
}

fn fetch_questions(session: &Session, token: &str) -> Result<(), Failure> {
    let settings = editing::current(&session.folder());
    let no_relay = || Failure::Refused(t!("这个展览没有设置中继", "this exhibition has no relay"));
    let relay = settings["relay"].as_str().ok_or_else(no_relay)?;
    let fetched = docent_relay::inbox::fetch(relay, token).map_err(Failure::of)?;
    *locked(&session.fetched) = fetched;
    Ok(())
}

/// Only the folder itself, and its tables and texts: any other file may be a program.
fn show(folder: &Path, path: &str) -> Result<(), Failure> {
    let target = folder.join(path);
    let real = target.canonicalize()?;
    let is_document = real.is_file() && matches!(inventory::role(&real.to_string_lossy()), Role::Table | Role::Article);
    if !real.starts_with(folder.canonicalize()?) || !(path.is_empty() || is_document) {
        return Err(Failure::Refused(t!(
            "只能打开展览里的表格和文章",
            "only the exhibition's tables and texts can be opened"
        )));
    }
    Ok(open::that_detached(target)?)
}
