//! Rows from CSV and JSON Lines.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Problem;

/// A header may have this many rows of title above it.
const TITLE_ROWS: usize = 10;

pub struct Row {
    pub number: u64,
    /// Trimmed, and without the empty ones.
    pub cells: BTreeMap<String, String>,
}

impl Row {
    fn new(file: &str, number: u64, cells: impl Iterator<Item = (String, String)>) -> Result<Self, Problem> {
        let mut row = Row { number, cells: BTreeMap::new() };
        for (key, text) in cells.filter(|(_, text)| !text.trim().is_empty()) {
            if key.is_empty() {
                return Err(Problem::new(
                    file,
                    Some(number),
                    format!("the cell \"{text}\" has no header; if a comma split a value, put the value in quotes"),
                ));
            }
            if row.cells.insert(key.clone(), text.trim().to_owned()).is_some_and(|other| other != text.trim()) {
                return Err(Problem::new(file, Some(number), format!("two columns give different values for {key}")));
            }
        }
        Ok(row)
    }
}

/// What a sheet's headers mean.
pub struct Columns<'a> {
    /// The key that a header names.
    pub key: &'a dyn Fn(&str) -> String,
    /// The key of the column that every such sheet has, and its Chinese header.
    pub required: [&'a str; 2],
}

fn reader(text: &str, delimiter: u8) -> csv::StringRecordsIntoIter<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
        .into_records()
}

/// The delimiter, the header's place among the rows, and its keys.
pub fn header(text: &str, columns: &Columns) -> Option<(u8, usize, Vec<String>)> {
    let header = |delimiter: u8| {
        let rows = reader(text, delimiter)
            .take(TITLE_ROWS + 1)
            .flatten()
            .map(|row| row.iter().map(columns.key).collect::<Vec<_>>());
        // A title may itself be a column's name, so the fullest row that has one is the header.
        let headers = rows.enumerate().filter(|(_, keys)| keys.iter().any(|key| key == columns.required[0]));
        headers
            .min_by_key(|(_, keys)| keys.iter().filter(|key| !key.is_empty()).count() == 1)
            .map(|(at, keys)| (delimiter, at, keys))
    };
    [b',', b';', b'\t'].into_iter().filter_map(header).min_by_key(|(_, _, keys)| std::cmp::Reverse(keys.len()))
}

pub fn csv(file: &str, text: &str, columns: &Columns) -> Result<Vec<Row>, Problem> {
    let [required, chinese] = columns.required;
    let Some((delimiter, at, keys)) = header(text, columns) else {
        return if text.trim().is_empty() {
            Ok(Vec::new())
        } else {
            Err(Problem::new(file, None, format!("no column is headed \"{required}\" or \"{chinese}\"")))
        };
    };
    let (mut rows, mut number) = (Vec::new(), 0);
    for (index, record) in reader(text, delimiter).enumerate() {
        let record = record.map_err(|cause| Problem::new(file, Some(number + 1), cause))?;
        let rest = record.position().and_then(|position| text.get(position.byte() as usize..)).unwrap_or_default();
        // The reader passes over empty lines, which a spreadsheet counts.
        number += 1 + rest.bytes().take_while(|&byte| byte == b'\n').count() as u64;
        if record.iter().next_back().is_some_and(|cell| swallows_the_rest(cell, rest, delimiter)) {
            return Err(Problem::new(file, Some(number), "a quotation mark is never closed"));
        }
        if index > at {
            let cell = |(column, cell): (usize, &str)| (keys.get(column).cloned().unwrap_or_default(), cell.to_owned());
            rows.push(Row::new(file, number, record.iter().enumerate().map(cell))?);
        }
    }
    Ok(rows)
}

/// Whether a row's last cell opens a quotation and runs to the end of the file, rows and all.
fn swallows_the_rest(cell: &str, rest: &str, delimiter: u8) -> bool {
    let before = rest.strip_suffix(&cell.replace('"', "\"\"")).and_then(|before| before.strip_suffix('"'));
    cell.contains('\n')
        && before.is_some_and(|before| before.bytes().last().is_none_or(|last| last == delimiter || last == b'\n'))
}

pub fn json_lines(file: &str, text: &str, columns: &Columns) -> Result<Vec<Row>, Problem> {
    let row = |(number, line): (u64, &str)| {
        let object: serde_json::Map<String, Value> = serde_json::from_str(line).map_err(|cause| {
            Problem::new(file, Some(number), format!("it is not one JSON object (column {})", cause.column()))
        })?;
        let text = |value: Value| match value {
            Value::Null => String::new(),
            Value::String(text) => text,
            other => other.to_string(),
        };
        Row::new(file, number, object.into_iter().map(|(header, value)| ((columns.key)(&header), text(value))))
    };
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).map(row).collect()
}
