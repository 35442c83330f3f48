//! A table under its header: rows of cells by key.

use std::collections::BTreeMap;

use super::files::Files;
use super::grid::{self, Grid, TITLE_ROWS};
use super::problem::quoted;
use super::{Findings, Problem};

const MAX_CELL_CHARACTERS: usize = 100_000;

/// The key that a header names, if it is a known one.
pub type Key<'a> = &'a dyn Fn(&str) -> Option<String>;

pub struct Sheet {
    pub file: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

pub struct Column {
    /// An unknown header is its own key.
    pub key: String,
    pub header: String,
    /// As a message names it.
    label: String,
}

pub struct Row {
    pub number: u64,
    /// Trimmed, and without the empty ones.
    pub cells: BTreeMap<String, String>,
}

fn letter(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    (column / 26).checked_sub(1).map_or(last.into(), |before| format!("{}{last}", letter(before)))
}

/// Of the first rows that have a `required` key, the one with the most known keys. A title may be a column's name too.
pub fn header(grid: &Grid, key: Key, required: &[&str]) -> Option<usize> {
    let known = |(at, (_, cells)): (usize, &(u64, Vec<String>))| {
        let keys: Vec<String> = cells.iter().filter_map(|cell| key(cell)).collect();
        keys.iter().any(|own| required.contains(&own.as_str())).then_some((
            keys.len(),
            cells.len().min(2),
            std::cmp::Reverse(at),
        ))
    };
    grid.rows.iter().take(TITLE_ROWS + 1).enumerate().filter_map(known).max().map(|(.., at)| at.0)
}

/// Without the apostrophe that keeps a spreadsheet from taking it for a formula.
fn plain(cell: &str) -> &str {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
}

impl Sheet {
    /// `at` is the place of the header among the rows.
    pub fn under(grid: Grid, at: usize, key: Key, findings: &mut Findings) -> Self {
        let mut rows = grid.rows.into_iter().skip(at);
        let (number, headers) = rows.next().unwrap_or_default();
        let mut sheet = Self { file: grid.name, columns: Vec::new(), rows: Vec::new() };
        for (column, header) in headers.iter().map(|header| plain(header)).enumerate() {
            // Where two headers mean one field, the field's own name or else the first has it, and the other stays itself.
            let is_free = |own: &String| {
                header == own
                    || !(headers.contains(own)
                        || sheet.columns.iter().any(|other| other.key == *own && other.header != header))
            };
            let unnamed = || if header.is_empty() { format!("({})", letter(column)) } else { header.to_owned() };
            let label = if number == 0 { header.to_owned() } else { format!("{} ({header})", letter(column)) };
            sheet.columns.push(Column {
                key: key(header).filter(is_free).unwrap_or_else(unnamed),
                header: header.into(),
                label,
            });
        }
        // A header may be repeated on every printed page.
        for (number, cells) in rows.filter(|(_, cells)| *cells != headers) {
            let row = sheet.row(number, &cells).map(Some);
            sheet.rows.extend(findings.take(row));
        }
        sheet
    }

    fn row(&self, number: u64, texts: &[String]) -> Result<Row, Problem> {
        let mut cells = BTreeMap::new();
        for (at, text) in texts.iter().map(|text| plain(text)).enumerate().filter(|(_, text)| !text.is_empty()) {
            let Some(column) = self.columns.get(at) else {
                let cause = format!(
                    "the cell {} has no header; give its column one or, if a comma split a value, put the value in quotes",
                    quoted(text)
                );
                return Err(Problem { column: Some(letter(at)), ..Problem::new(&self.file, Some(number), cause) });
            };
            let problem = |cause: String| Problem {
                column: Some(column.label.clone()),
                ..Problem::new(&self.file, Some(number), cause)
            };
            if text.len() > MAX_CELL_CHARACTERS && text.chars().count() > MAX_CELL_CHARACTERS {
                return Err(problem(format!("the cell is over the limit of {MAX_CELL_CHARACTERS} characters")));
            }
            if cells.insert(column.key.clone(), text.to_owned()).is_some_and(|other| other != text) {
                return Err(problem("another column has the same header and another value".into()));
            }
        }
        Ok(Row { number, cells })
    }

    /// At the column that has `key`, and in one row or all.
    pub fn problem(&self, row: Option<u64>, key: &str, cause: impl ToString) -> Problem {
        let column = self.columns.iter().find(|column| column.key == key).map(|column| column.label.clone());
        Problem { column, ..Problem::new(&self.file, row, cause) }
    }
}

/// The sheets of one file that have a `required` column. `wanted` says in words which that is.
pub fn read(
    files: &Files,
    path: &str,
    key: Key,
    (required, wanted): (&[&str], &str),
    findings: &mut Findings,
) -> Vec<Sheet> {
    let grids = findings.take(grid::read(files, path));
    let headed = grids.into_iter().map(|grid| (header(&grid, key, required).map(|at| (at, ())), grid)).collect();
    usable(headed, wanted, findings).into_iter().map(|(grid, at, ())| Sheet::under(grid, at, key, findings)).collect()
}

/// The grids of one file that have a header. Beside those, a sheet of notes is only worth a warning.
pub fn usable<T>(
    grids: Vec<(Option<(usize, T)>, Grid)>,
    wanted: &str,
    findings: &mut Findings,
) -> Vec<(Grid, usize, T)> {
    let (has_any, mut usable) = (grids.iter().any(|(header, _)| header.is_some()), Vec::new());
    if let Some((_, first)) = grids.first().filter(|_| grids.iter().all(|(_, grid)| grid.rows.is_empty())) {
        findings.warnings.push(Problem::new(&first.name, None, "it is empty; if it should have rows, export it again"));
    }
    for (header, grid) in grids {
        let problem = |cause: String| Problem::new(&grid.name, None, cause);
        match header {
            Some((at, more)) => usable.push((grid, at, more)),
            None if grid.is_hidden => findings.warnings.push(problem("it is hidden, and is left out".into())),
            None if grid.rows.is_empty() => {}
            None if has_any => {
                findings.warnings.push(problem(format!("it is left out, since no column is headed {wanted}")))
            }
            None => findings.problems.push(problem(format!("no column is headed {wanted}"))),
        }
    }
    usable
}
