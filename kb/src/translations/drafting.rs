//! Has an LLM draft the English that is missing, and saves it as it comes.

use std::fmt;
use std::path::Path;

use docent_shared::record::Record;

use super::check::{Fault, MAX_CHARACTERS, check};
use super::file::{self, FILE};
use super::prompt::{self, Messages};
use super::sources::{self, Role, Source};
use super::terms::Terms;
use super::{Line, index, key};
use crate::problem::{Problem, one_line, quoted};
use crate::t;

const ATTEMPTS: usize = 2;
/// Saving writes the whole file. So it waits for one more draft for each so many lines that the file has, up to a limit.
const LINES_PER_UNSAVED: usize = 500;
const MOST_UNSAVED: usize = 20;
/// The report names so many of the lines that were left out.
const NAMED: usize = 50;

/// Gives an LLM's whole reply, or why there is none.
pub type Llm<'a> = dyn Fn(Messages) -> Result<String, String> + 'a;

#[derive(Debug, thiserror::Error)]
pub enum DraftError {
    #[error(transparent)]
    Read(#[from] Problem),
    #[error("{}", not_saved(.0))]
    Write(std::io::Error),
    /// With the server's cause.
    #[error("{}", stopped(.0))]
    Server(String),
}

fn not_saved(cause: &std::io::Error) -> String {
    t!(
        "无法保存 {FILE}（{cause}）；如果它正被别的程序打开，请先关闭",
        "{FILE} can't be saved ({cause}); if another program has it open, close it"
    )
}

fn stopped(cause: &str) -> String {
    t!(
        "翻译中断：{cause}。已译的部分已经保存，再次运行即可继续",
        "translating stopped: {cause}. What was drafted is saved; run it again to go on"
    )
}

#[derive(Debug, Default)]
pub struct Report {
    drafted: usize,
    /// Each with its Chinese.
    left_out: Vec<(String, Fault)>,
}

/// `records` are an exhibition's, so only what is published is sent. `note` is told of the progress.
pub fn draft(dir: &Path, records: &[Record], llm: &Llm<'_>, note: &dyn Fn(&str)) -> Result<Report, DraftError> {
    let lines = file::read(dir)?;
    let places = index(&lines);
    let mut missing = sources::of(records);
    missing.retain(|source| !places.get(&key(&source.chinese)).is_some_and(|&at| source.is_served_by(&lines[at])));

    let mut terms = Terms::of(records);
    let mut report = Report::default();
    let mut unsaved: Vec<(&Source, String)> = Vec::new();
    for (done, source) in missing.iter().enumerate() {
        note(&one_line(&format!("{}/{} {}", done + 1, missing.len(), quoted(&source.chinese))));
        let english = match translate(source, &terms, llm) {
            Ok(Ok(english)) => english,
            Ok(Err(fault)) => {
                report.left_out.push((source.chinese.clone(), fault));
                unsaved.push((source, String::new()));
                continue;
            }
            Err(cause) => {
                save(dir, &mut unsaved)?;
                return Err(DraftError::Server(cause));
            }
        };
        if source.role == Role::Name {
            terms.add(&source.chinese, &english, false);
        }
        unsaved.push((source, english));
        report.drafted += 1;
        if unsaved.len() >= MOST_UNSAVED.min((lines.len() + done) / LINES_PER_UNSAVED) {
            save(dir, &mut unsaved)?;
        }
    }
    save(dir, &mut unsaved)?;
    Ok(report)
}

/// The English, or what was wrong with the last attempt. It fails only if the server answers nothing at all.
fn translate(source: &Source, terms: &Terms, llm: &Llm<'_>) -> Result<Result<String, Fault>, String> {
    if source.chinese.chars().count() > MAX_CHARACTERS {
        return Ok(Err(Fault::LongSource));
    }
    let terms = terms.in_text(&source.chinese);
    let mut outcome: Result<String, Fault> = Err(Fault::NotEnglish);
    for attempt in 0..ATTEMPTS {
        let before = outcome.as_ref().err().filter(|_| attempt > 0);
        outcome = match llm(prompt::messages(source, &terms, before)) {
            Ok(reply) => check(source, &terms, reply.trim()).map(|()| reply.trim().to_owned()),
            Err(cause) => {
                // A server may refuse just this sentence, which must not keep the others from being translated.
                llm(prompt::greeting())?;
                Err(Fault::NoReply(cause))
            }
        };
        if outcome.is_ok() {
            break;
        }
    }
    Ok(outcome)
}

/// Adds drafts to the file as it is now, since the curator may have changed it meanwhile. One that was left out gets a
/// line without English, for the curator to fill in.
fn save(dir: &Path, unsaved: &mut Vec<(&Source, String)>) -> Result<(), DraftError> {
    if unsaved.is_empty() {
        return Ok(());
    }
    let mut lines = file::read(dir)?;
    let places = index(&lines);
    for (source, english) in unsaved.drain(..) {
        let line = Line { chinese: source.chinese.clone(), english, is_reviewed: false };
        match places.get(&key(&source.chinese)) {
            None => lines.push(line),
            Some(&at) if line.english.is_empty() || source.is_served_by(&lines[at]) => {}
            Some(&at) => lines[at] = line,
        }
    }
    file::write(dir, &lines).map_err(DraftError::Write)
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (drafted, left_out) = (self.drafted, self.left_out.len());
        if drafted + left_out == 0 {
            return f.write_str(&t!("没有需要翻译的内容。", "There is nothing to translate."));
        }
        f.write_str(&t!(
            "{FILE}：新译 {drafted} 行，{left_out} 行未能译出。读过一行，请在工作台点“已审阅”，或在文件的“已审阅”下写“是”",
            "{FILE}: {drafted} drafted, {left_out} left out. Write yes under \"reviewed\" for each line that you have read, or mark it as read in the Studio"
        ))?;
        for (chinese, fault) in self.left_out.iter().take(NAMED) {
            write!(f, "\n  {}", one_line(&t!("{}：{fault}", "{}: {fault}", quoted(chinese))))?;
        }
        if left_out > 0 {
            let advice = t!(
                "未能译出的行在文件里没有英文。请自己填上，或再运行一次；一段文字要每句都有英文，才会显示英文。",
                "Lines that were left out have no English in the file. Fill them in, or run this again: a text is shown in English only once it is whole."
            );
            write!(f, "\n{advice}")?;
        }
        Ok(())
    }
}
