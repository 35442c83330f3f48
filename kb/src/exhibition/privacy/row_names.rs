//! The names by which the curator holds a row back.
//!
//! A denial must stay with its row when the sheet is sorted. So namesakes are told apart by a cell, as in
//! `inheritors/王丽/蜡染`, and a bare name holds back every row that has it.

use std::collections::HashMap;

use docent_catalogue::text::fold;

use super::Scope;
use crate::exhibition::approvals::Subject;
use crate::exhibition::sheet::Row;
use crate::exhibition::survey::Survey;
use crate::exhibition::switches::shortened;
use crate::language::listed;

/// The fields that may tell namesakes apart, the best first.
const TELLING: [&str; 4] = ["accession_number", "project_name", "applicant", "birth_date"];

/// The row's cell under `key`, without white space.
pub fn title(row: &Row, key: &str) -> String {
    row.cells.get(key).map(|title| title.replace(char::is_whitespace, "")).unwrap_or_default()
}

/// The bare name, and then the name with each telling cell.
fn names(row: &Row, kind: &str, title_key: &str) -> Vec<String> {
    let bare = format!("{kind}/{}", title(row, title_key));
    let mut names = vec![bare.clone()];
    names.extend(TELLING.into_iter().filter_map(|key| row.cells.get(key)).map(|cell| format!("{bare}/{cell}")));
    names
}

/// For each row, the first of its names that no other row has, or else its bare name.
pub fn lasting(rows: &[Row], scope: &Scope) -> Vec<String> {
    let all: Vec<Vec<String>> = rows.iter().map(|row| names(row, scope.name, scope.title)).collect();
    let mut counts: HashMap<String, usize> = HashMap::new();
    for name in all.iter().flatten() {
        *counts.entry(fold(name)).or_default() += 1;
    }
    all.iter().map(|own| own.iter().find(|name| counts[&fold(name)] == 1).unwrap_or(&own[0]).clone()).collect()
}

/// The name under which the row is denied, if it is.
pub fn denial(row: &Row, kind: &str, title_key: &str, survey: &Survey) -> Option<String> {
    if !survey.settings.approve.has_denials(Subject::Row) {
        return None;
    }
    let mut denied = names(row, kind, title_key);
    // An approval of a namesake has the row's number, and may have been turned to `false`.
    denied.push(format!("{kind}/{}/{}", title(row, title_key), row.number));
    denied.retain(|name| survey.denies(Subject::Row, name));
    denied.pop()
}

/// A few cells by which the curator knows the row.
pub fn sample(row: &Row) -> String {
    let keys = TELLING.into_iter().chain(["level", "period", "answer", "tail"]);
    listed(keys.filter_map(|key| row.cells.get(key)).take(3).map(|cell| shortened(cell)), 3)
}
