//! Gives the published records the English of `translations.csv`.

use std::collections::{HashMap, HashSet};

use docent_catalogue::text::sentences;
use docent_shared::prose;
use docent_shared::record::Record;

use super::file::{self, FILE};
use super::{Line, index, key, sources};
use crate::exhibition::survey::Survey;
use crate::office::grid;
use crate::problem::{Problem, quoted};
use crate::t;

/// The lines whose Chinese is published, by their keys.
type Usable<'a> = HashMap<String, &'a Line>;

/// `records` are as they will be published: nothing more is held back or taken out of them.
pub fn apply(records: &mut [Record], survey: &mut Survey) {
    let Some(lines) = read(survey) else { return };
    let places = index(&lines);
    let mut usable = Usable::new();
    for source in sources::of(records) {
        let line = places.get(&key(&source.chinese)).map(|&place| &lines[place]);
        usable.extend(line.filter(|line| source.is_served_by(line)).map(|line| (key(&line.chinese), line)));
    }

    let mut used: HashSet<String> = HashSet::new();
    for record in records {
        let name = sources::name(record).map(str::to_owned);
        let text = sources::text(record).map(str::to_owned);
        if let Some(name) = name
            && let Some(line) = usable.get(&key(&name))
        {
            set_english(record, "name", vec![plain(&line.english)], survey);
            record.is_machine_translated |= !line.is_reviewed;
            used.insert(key(&name));
        }
        let Some(text) = text else { continue };
        let keys: Vec<String> = sources::chinese_sentences(&text).into_iter().map(key).collect();
        if keys.iter().all(|own| usable.contains_key(own)) {
            let field = record.prose_key();
            set_english(record, field, text.lines().map(|line| in_english(line, &usable)).collect(), survey);
            record.is_machine_translated |= keys.iter().any(|own| !usable[own].is_reviewed);
            used.extend(keys);
        }
    }
    let unread = used.iter().filter(|own| !usable[*own].is_reviewed).count();
    disclose(lines.len(), used.len(), unread, survey);
}

/// `None` if there is no file that can be read. The site is right without it, so that is only a warning.
fn read(survey: &mut Survey) -> Option<Vec<Line>> {
    let mut lines = None;
    for path in survey.files.with_extension("", false, &grid::EXTENSIONS) {
        if !file::is_named_so(&path) {
            continue;
        }
        let table = if path.eq_ignore_ascii_case(FILE) {
            survey.files.bytes(&path).and_then(|bytes| file::parse(&bytes))
        } else {
            let cause = t!(
                "译文只从 {FILE} 读取；如要使用，请另存为 CSV",
                "translations are read only from {FILE}; to use it, save it as CSV"
            );
            Err(Problem::new(&path, None, cause))
        };
        survey.claim(&path);
        match table {
            Ok(table) => lines = Some(table.lines),
            Err(problem) => {
                survey.disclosure.hold(&path, None, problem.cause.clone(), None);
                survey.warnings.push(problem);
            }
        }
    }
    lines
}

/// A cell's English on one line, and with nothing that would make it a heading, an item or a row.
fn plain(english: &str) -> String {
    prose::spoken(&prose::row(&[english.to_owned()]))
}

/// One line of prose, with its mark and its cells where they were.
fn in_english(line: &str, usable: &Usable) -> String {
    let (mark, cells) = prose::parts(line);
    let mut translated: Vec<String> = Vec::new();
    for cell in cells {
        let english = |own: &str| usable.get(&key(own)).map_or_else(|| own.to_owned(), |line| plain(&line.english));
        translated.push(sentences(cell).into_iter().map(english).collect::<Vec<_>>().join(" "));
    }
    format!("{mark}{}", prose::row(&translated))
}

/// Personal numbers are taken out of each line, as they were of the Chinese.
fn set_english(record: &mut Record, field: &str, mut lines: Vec<String>, survey: &mut Survey) {
    for line in &mut lines {
        survey.redact(line, FILE, || Some(quoted(record.name())));
    }
    let english = lines.join("\n");
    if !english.trim().is_empty() {
        record.fields.insert(format!("{field}_en"), english);
        record.order.push(format!("{field}_en"));
    }
}

fn disclose(all: usize, used: usize, unread: usize, survey: &mut Survey) {
    let what = t!(
        "{used} 行英文，其中 {unread} 行尚未审阅，会标明是机器翻译",
        "{used} lines of English, of which {unread} are not reviewed, and are marked as machine translation"
    );
    survey.disclosure.publish(FILE, what);
    if all > used {
        let cause = t!(
            "对应的中文已改动或不予公开，或已另有英文，或所在的文字还没有译全",
            "their Chinese has changed, is not published or has other English, or their text is not wholly translated"
        );
        survey.disclosure.hold(FILE, Some(t!("{} 行", "{} lines", all - used)), cause, None);
    }
}
