//! Which rows of a table are published.

use std::collections::HashMap;

use docent_catalogue::text::fold;
use docent_shared::inventory::{Item, Switch};

use super::{Scope, row_names};
use crate::exhibition::approvals::Subject;
use crate::exhibition::columns::Meaning;
use crate::exhibition::consent::{Gate, Verdict};
use crate::exhibition::marks;
use crate::exhibition::notes::{self, Note, Notes};
use crate::exhibition::sheet::{Column, Row, Sheet};
use crate::exhibition::survey::Survey;
use crate::exhibition::switches::denied;
use crate::exhibition::vocabulary::split_brackets;
use crate::t;

/// Beyond so many hidden rows, one line approves them all.
const FEW_HIDDEN_ROWS: usize = 20;

/// Why a row is held back.
#[derive(Clone, Copy)]
enum Hold<'a> {
    /// This column says no, which no approval overrules.
    Refused(&'a Column, &'static str),
    /// This column gives no clear yes. It wants the word.
    Unclear(&'a Column, &'static str),
    /// A note in this column speaks against publishing.
    Remark(&'a Column),
    /// It stands under the heading in this row.
    Section(u64),
    Hidden,
    StruckOut,
}

/// Takes the rows that are not published out of the sheet, and gives those that are records.
pub fn keep_rows(sheet: &mut Sheet, scope: &Scope, survey: &mut Survey) -> Vec<Row> {
    let rows = std::mem::take(&mut sheet.rows);
    survey.problems.append(&mut sheet.problems);
    let (rows, sections) = without_notes(rows, sheet, scope, survey);
    let gates = gates(&rows, sheet, scope, survey);
    let holds: Vec<Vec<Hold>> = rows.iter().map(|row| holds(row, sheet, scope, &gates, &sections)).collect();

    let title = |row: &Row| row_names::title(row, scope.title);
    let mut namesakes: HashMap<String, usize> = HashMap::new();
    for (row, _) in rows.iter().zip(&holds).filter(|(_, holds)| !holds.is_empty()) {
        *namesakes.entry(title(row)).or_default() += 1;
    }
    let hidden = holds.iter().filter(|holds| matches!(holds.last(), Some(Hold::Hidden))).count();
    let shows_hidden = hidden > 0 && survey.approves(Subject::HiddenRows, &sheet.name);

    let denies_hidden = survey.denies(Subject::HiddenRows, &sheet.name);
    let lasting_names = row_names::lasting(&rows, scope);

    let mut published = Vec::new();
    let mut held = Vec::new();
    let mut items = Vec::new();
    for ((mut row, holds), lasting_name) in rows.into_iter().zip(holds).zip(lasting_names) {
        let label = title(&row);
        let is_unique = namesakes.get(&label) == Some(&1) && !label.is_empty();
        let name =
            format!("{}/{label}{}", scope.name, if is_unique { String::new() } else { format!("/{}", row.number) });
        let hold = holds.into_iter().find(|hold| !(shows_hidden && matches!(hold, Hold::Hidden)));
        let denial = row_names::denial(&row, scope.name, scope.title, survey);
        let is_barred = row.is_hidden && denies_hidden;
        let is_denied = denial.is_some() || is_barred;
        let is_refused = matches!(hold, Some(Hold::Refused(..)));
        let is_approved = hold.is_some() && !is_refused && survey.approves(Subject::Row, &name);
        let doubt = hold.map(Hold::cause);
        let cause = if is_denied { Some(denied(doubt)) } else { doubt.filter(|_| !is_approved) };
        if cause.is_none() || (!is_denied && (!row.is_hidden || shows_hidden)) {
            survey.problems.append(&mut row.problems);
        }

        let approved_as = hold.map(|_| name.clone());
        let switch = Switch { approved_as, ..Subject::Row.switch(&denial.unwrap_or(lasting_name), false) };
        items.push(Item {
            label: label.clone(),
            spot: t!("第 {} 行", "row {}", row.number),
            sample: row_names::sample(&row),
            cause: cause.clone(),
            switch: (!is_refused && !is_barred && !label.is_empty()).then_some(switch),
        });
        let Some(cause) = cause else {
            published.push(row);
            continue;
        };
        let approval = match hold {
            _ if is_denied || is_refused => None,
            Some(Hold::Hidden) if hidden > FEW_HIDDEN_ROWS => Some(Subject::HiddenRows.line(&sheet.name)),
            _ => Some(Subject::Row.line(&name)),
        };
        survey.disclosure.hold_item(
            &sheet.place,
            Some(t!("第 {} 行 {label}", "row {} {label}", row.number)),
            cause,
            approval,
        );
        held.push(row);
    }
    if let Some(entry) = survey.disclosure.listed_sheet(&sheet.place) {
        entry.rows = items;
    }
    let gate_keys: Vec<String> = gates.iter().map(|(column, _)| column.key.clone()).collect();
    sheet.columns.iter_mut().for_each(|column| column.is_gate = gate_keys.contains(&column.key));
    sheet.rows = published;
    held
}

/// The rows that are records, and for each heading whether the rows under it are held back.
fn without_notes(rows: Vec<Row>, sheet: &Sheet, scope: &Scope, survey: &mut Survey) -> (Vec<Row>, Vec<(u64, bool)>) {
    let mut records = Vec::new();
    let mut sections = Vec::new();
    let mut is_other_table = false;
    // If the rows are under a closed heading, whether that is numbered.
    let mut closed: Option<bool> = None;
    let notes = Notes::of(&rows, sheet, scope);
    for mut row in rows {
        let cause = match notes.kind(&row) {
            None => {
                records.push(row);
                continue;
            }
            // A formula may be all that the row has.
            Some(Note::Blank) => {
                survey
                    .problems
                    .extend(row.problems.drain(..).filter(|problem| problem.column.is_some() && !row.is_hidden));
                continue;
            }
            Some(Note::Footer) => t!("是合计或落款，不是记录", "a total or a footer, and no record"),
            Some(Note::Heading) => {
                let heading: String = row.cells.values().map(String::as_str).collect();
                // A heading of another shape may be a part of the closed one.
                closed.take_if(|was_numbered| *was_numbered && notes::is_numbered(&heading));
                if marks::is_doubtful(&heading) {
                    closed.get_or_insert(notes::is_numbered(&heading));
                }
                sections.push((row.number, is_other_table || closed.is_some()));
                t!("是小标题或说明，不是记录", "a heading or a note, and no record")
            }
            Some(Note::Header) => {
                is_other_table = true;
                sections.push((row.number, true));
                t!(
                    "是另一张表的表头；请把那张表移到单独的工作表",
                    "the header of another table; move that table to a sheet of its own"
                )
            }
        };
        survey.disclosure.hold(&sheet.place, Some(t!("第 {} 行", "row {}", row.number)), cause, None);
    }
    (records, sections)
}

fn gates<'a>(rows: &[Row], sheet: &'a Sheet, scope: &Scope, survey: &mut Survey) -> Vec<(&'a Column, Gate)> {
    let mut gates = Vec::new();
    for column in sheet.columns.iter().filter(|column| !column.meaning.is_known()) {
        let filled = if column.is_empty { &[] } else { rows };
        let cells: Vec<&str> = filled.iter().filter_map(|row| row.cells.get(&column.key)).map(String::as_str).collect();
        // A group such as 基本情况 must not hide a plain 公开.
        let gate =
            column.path.last().and_then(|header| Gate::of(header, &cells)).or_else(|| Gate::of(&column.header, &cells));
        let name = format!("{}/{}", scope.name, column.header);
        let Some(gate) = gate.filter(|_| !survey.approves(Subject::NotConsent, &name)) else { continue };
        // Docent may be wrong about a header, but not about a plain 公开.
        let (cause, approval) = match gate.is_plain() {
            true => (t!("用来决定各行是否公开", "it decides which rows are published"), None),
            false => (
                t!(
                    "用来决定各行是否公开；只有当它其实与公开无关时，才用下面这一行",
                    "it decides which rows are published; use this line only if it is really about something else"
                ),
                Some(Subject::NotConsent.line(&name)),
            ),
        };
        survey.disclosure.hold_item(&sheet.place, Some(column.named()), cause, approval);
        gates.push((column, gate));
    }
    gates
}

/// Every reason to hold a row back, the firmest first.
fn holds<'a>(
    row: &Row,
    sheet: &'a Sheet,
    scope: &Scope,
    gates: &[(&'a Column, Gate)],
    sections: &[(u64, bool)],
) -> Vec<Hold<'a>> {
    let mut holds = Vec::new();
    for (column, gate) in gates {
        match gate.verdict(row.cells.get(&column.key).map(String::as_str)) {
            Verdict::Publish => {}
            Verdict::Refuse => holds.insert(0, Hold::Refused(column, gate.publishing_word())),
            Verdict::Unclear => holds.push(Hold::Unclear(column, gate.publishing_word())),
        }
    }
    let is_remark =
        |column: &&Column| row.cells.get(&column.key).is_some_and(|text| speaks_against(text, column, scope));
    holds.extend(sheet.columns.iter().filter(|column| !column.is_empty).find(is_remark).map(Hold::Remark));
    let section = sections[..sections.partition_point(|&(heading, _)| heading < row.number)].last();
    holds.extend(section.filter(|(_, is_closed)| *is_closed).map(|&(heading, _)| Hold::Section(heading)));
    holds.extend(row.struck_out.iter().any(|key| key == scope.title).then_some(Hold::StruckOut));
    holds.extend(row.is_hidden.then_some(Hold::Hidden));
    holds
}

/// Whether a cell says that its row is not to be published, or is not on the list.
fn speaks_against(text: &str, column: &Column, scope: &Scope) -> bool {
    let is_status = matches!(column.key.as_str(), "level" | "living")
        || ["状态", "状况", "资格", "status"].iter().any(|word| column.header.to_lowercase().ends_with(word));
    if is_status {
        return marks::refuses_row(text) || marks::is_unlisted(text);
    }
    match column.meaning {
        Meaning::Unknown => {
            marks::refuses_row(text) || (column.header.ends_with("备注") && marks::is_only_unlisted(text))
        }
        // In a name or in prose, 草稿 may be a craft's own word.
        _ if column.key == "name" => text.contains(['(', '（']) && marks::is_closed(&split_brackets(&fold(text)).1),
        Meaning::Public => false,
        _ => {
            scope.title == "name"
                && text.starts_with(['不', '保', '内'])
                && text.chars().count() <= 4
                && marks::refuses(text)
        }
    }
}

impl Hold<'_> {
    fn cause(self) -> String {
        match self {
            Self::Refused(column, word) => {
                t!(
                    "{}表示不公开；如要公开，请在那一格写“{word}”",
                    "{} says no; to publish, write \"{word}\" there",
                    column.named()
                )
            }
            Self::Unclear(column, word) => {
                t!(
                    "{}没有明确同意；如要公开，请在那一格写“{word}”",
                    "{} gives no clear yes; to publish, write \"{word}\" there",
                    column.named()
                )
            }
            Self::Remark(column) => {
                t!("{}的文字表示不宜公开", "the note in {} speaks against publishing", column.named())
            }
            Self::Section(row) => t!(
                "位于第 {row} 行之下，那一部分看来不供公开",
                "under row {row}, whose part seems not to be for visitors"
            ),
            Self::Hidden => t!("被隐藏或被筛选掉了", "hidden, or filtered out"),
            Self::StruckOut => t!("划有删除线", "struck out"),
        }
    }
}
