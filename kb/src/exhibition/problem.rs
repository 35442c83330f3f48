//! What is wrong with an exhibition's files, and where.

use std::fmt;

#[derive(Debug, PartialEq, thiserror::Error)]
pub struct Problem {
    /// With its sheet, in a workbook.
    pub file: String,
    /// Counted from 1, as a spreadsheet or an editor shows it.
    pub row: Option<u64>,
    /// Its letter and its header.
    pub column: Option<String>,
    pub cause: String,
}

impl Problem {
    pub(crate) fn new(file: &str, row: Option<u64>, cause: impl ToString) -> Self {
        Self { file: file.to_owned(), row, column: None, cause: cause.to_string() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = self.row.map(|row| format!(", row {row}")).unwrap_or_default();
        let column = self.column.as_ref().map(|column| format!(", column {column}")).unwrap_or_default();
        // One line, and nothing that a terminal would obey.
        f.write_str(&format!("{}{row}{column}: {}", self.file, self.cause).replace(char::is_control, " "))
    }
}

/// All that keeps an exhibition from being built.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct Problems(pub Vec<Problem>);

/// Reading goes on past a problem, so that all are found at once.
#[derive(Debug, Default)]
pub struct Findings {
    pub problems: Vec<Problem>,
    /// What was read all the same, but deserves a look.
    pub warnings: Vec<Problem>,
}

impl Findings {
    /// The value, or else its default and one more problem.
    pub(crate) fn take<T: Default>(&mut self, result: Result<T, Problem>) -> T {
        result.map_err(|problem| self.problems.push(problem)).unwrap_or_default()
    }
}

/// The start of a cell, for a message.
pub(crate) fn quoted(text: &str) -> String {
    format!(
        "\"{}{}\"",
        text.chars().take(40).collect::<String>(),
        if text.chars().nth(40).is_some() { "…" } else { "" }
    )
}
