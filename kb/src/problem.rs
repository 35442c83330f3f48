//! What is wrong with an exhibition's files, and where.

use std::collections::HashMap;
use std::fmt;

use crate::language::listed;
use crate::t;

/// So many rows and values of one cause are named.
const NAMED: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, thiserror::Error)]
pub struct Problem {
    /// With its sheet, in a workbook.
    pub file: String,
    /// Counted from 1, as a spreadsheet or an editor shows them.
    pub rows: Vec<u64>,
    /// Its letter and its header.
    pub column: Option<String>,
    /// What differs from row to row, such as the cell's text.
    pub values: Vec<String>,
    /// What is wrong and what to do, in words that hold for all its rows.
    pub cause: String,
}

impl Problem {
    pub(crate) fn new(file: &str, row: Option<u64>, cause: impl ToString) -> Self {
        Self { file: file.to_owned(), rows: Vec::from_iter(row), cause: cause.to_string(), ..Self::default() }
    }

    pub(crate) fn with(self, value: impl ToString) -> Self {
        Self { values: vec![value.to_string()], ..self }
    }

    /// The file, and the rows and column if it has any.
    pub(crate) fn place(&self) -> String {
        let rows = match self.rows[..] {
            [] => String::new(),
            [row] => t!("，第 {row} 行", ", row {row}"),
            _ => t!("，行号 {}", ", rows {}", listed(&self.rows, NAMED)),
        };
        let column = self.column.as_ref().map(|column| t!("，列 {column}", ", column {column}"));
        format!("{}{rows}{}", self.file, column.unwrap_or_default())
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values = (!self.values.is_empty()).then(|| listed(&self.values, NAMED));
        let parts: Vec<String> = [Some(self.place()), values, Some(self.cause.clone())].into_iter().flatten().collect();
        f.write_str(&one_line(&parts.join(&t!("：", ": "))))
    }
}

/// All that keeps an exhibition from being built.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Problems(pub Vec<Problem>);

/// One problem for each cause in each column, however many rows it touches.
pub(crate) fn by_cause(problems: Vec<Problem>) -> Vec<Problem> {
    let mut merged: Vec<Problem> = Vec::new();
    let mut places: HashMap<(String, Option<String>, String), usize> = HashMap::new();
    for problem in problems {
        let cause = (problem.file.clone(), problem.column.clone(), problem.cause.clone());
        let place = *places.entry(cause).or_insert(merged.len());
        let Some(first) = merged.get_mut(place) else {
            merged.push(problem);
            continue;
        };
        for row in problem.rows {
            if first.rows.last() != Some(&row) {
                first.rows.push(row);
            }
        }
        for value in problem.values {
            if !first.values.iter().take(NAMED).any(|named| *named == value) {
                first.values.push(value);
            }
        }
    }
    merged
}

/// The start of a cell, for a message.
pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    let rest = if start.len() < text.len() { "…" } else { "" };
    t!("“{start}{rest}”", "\"{start}{rest}\"")
}

/// Without anything that a terminal would obey.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
