//! The cells of a table, from CSV, TSV or JSON Lines, before its header is known.

use serde_json::Value;

use super::Problem;
use super::files::{Files, decode};
use super::workbook;

pub const EXTENSIONS: [&str; 5] = ["csv", "tsv", "xlsx", "jsonl", "xls"];
pub const MAX_ROWS: usize = 200_000;
pub const MAX_COLUMNS: usize = 200;
/// A header may have this many rows of title above it.
pub const TITLE_ROWS: usize = 10;

#[derive(Default)]
pub struct Grid {
    /// The file and, in a workbook, the sheet.
    pub name: String,
    pub sheet: Option<String>,
    /// Those that hold anything, with their numbers. The header of JSON Lines is row 0.
    pub rows: Vec<(u64, Vec<String>)>,
    pub is_hidden: bool,
}

impl Grid {
    pub fn push(&mut self, number: u64, mut cells: Vec<String>) -> Result<(), Problem> {
        while cells.pop_if(|cell| cell.trim().is_empty()).is_some() {}
        if cells.len() > MAX_COLUMNS {
            return Err(Problem::new(
                &self.name,
                Some(number),
                format!("it is over the limit of {MAX_COLUMNS} columns"),
            ));
        }
        self.rows.extend((!cells.is_empty()).then_some((number, cells)));
        if self.rows.len() > MAX_ROWS + 1 {
            return Err(Problem::new(&self.name, None, format!("it is over the limit of {MAX_ROWS} rows")));
        }
        Ok(())
    }
}

/// One for each sheet, and none if there is no such file. A workbook is known by its content, whatever its name.
pub fn read(files: &Files, path: &str) -> Result<Vec<Grid>, Problem> {
    let Some(bytes) = files.bytes(path)? else { return Ok(Vec::new()) };
    match bytes[..] {
        [b'P', b'K', 3, 4, ..] => workbook::read(path, &bytes),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            Err(Problem::new(path, None, "it is an old .xls workbook, or has a password; save it as .xlsx without one"))
        }
        _ if path.to_lowercase().ends_with(".jsonl") => Ok(vec![json_lines(path, &decode(path, &bytes)?)?]),
        _ if path.to_lowercase().ends_with(".xlsx") => {
            Err(Problem::new(path, None, "it is no workbook; save it again as .xlsx, or name it .csv"))
        }
        _ => Ok(vec![separated(path, &decode(path, &bytes)?)?]),
    }
}

fn reader(text: &str, delimiter: u8) -> csv::StringRecordsIntoIter<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
        .into_records()
}

/// The delimiter that cuts the most of the first rows into equally many cells, and of equals the one that gives most.
fn delimiter(text: &str) -> u8 {
    let merit = |&delimiter: &u8| {
        let widths: Vec<usize> = reader(text, delimiter).take(3 * TITLE_ROWS).flatten().map(|row| row.len()).collect();
        // A header is among the first rows, and is cut too.
        let shared = |&width: &usize| (widths.iter().filter(|&&other| other == width).count(), width);
        let is_plausible = widths.iter().position(|&width| width > 1) == Some(0) || widths.len() > 2;
        widths.iter().take(TITLE_ROWS + 1).filter(|&&width| width > 1 && is_plausible).map(shared).max()
    };
    let cuts = |delimiter: &u8| reader(text, *delimiter).take(TITLE_ROWS + 1).flatten().any(|row| row.len() > 1);
    [b';', b'\t', b','].into_iter().max_by_key(|delimiter| (merit(delimiter), cuts(delimiter))).unwrap_or(b',')
}

fn separated(file: &str, text: &str) -> Result<Grid, Problem> {
    let (delimiter, mut grid, mut number) = (delimiter(text), Grid { name: file.into(), ..Grid::default() }, 0);
    for record in reader(text, delimiter) {
        let record = record.map_err(|cause| Problem::new(file, Some(number + 1), cause))?;
        let rest = record.position().and_then(|position| text.get(position.byte() as usize..)).unwrap_or_default();
        // The reader passes over empty lines, which a spreadsheet counts.
        number += 1 + rest.bytes().take_while(|&byte| byte == b'\n').count() as u64;
        if record.iter().next_back().is_some_and(|cell| swallows_the_rest(cell, rest, delimiter)) {
            return Err(Problem::new(file, Some(number), "a quotation mark is never closed"));
        }
        grid.push(number, record.iter().map(str::to_owned).collect())?;
    }
    Ok(grid)
}

/// Whether a row's last cell opens a quotation and runs to the end of the file, rows and all.
fn swallows_the_rest(cell: &str, rest: &str, delimiter: u8) -> bool {
    let before = rest.strip_suffix(&cell.replace('"', "\"\"")).and_then(|before| before.strip_suffix('"'));
    cell.contains('\n')
        && before.is_some_and(|before| before.bytes().last().is_none_or(|last| last == delimiter || last == b'\n'))
}

fn json_lines(file: &str, text: &str) -> Result<Grid, Problem> {
    let (mut grid, mut headers) = (Grid { name: file.into(), ..Grid::default() }, Vec::<String>::new());
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let object: serde_json::Map<String, Value> = serde_json::from_str(line).map_err(|cause| {
            Problem::new(file, Some(number), format!("it is not one JSON object (character {})", cause.column()))
        })?;
        let mut cells = Vec::new();
        for (header, value) in object.into_iter().filter(|(_, value)| !value.is_null()).take(MAX_COLUMNS + 1) {
            let column = headers.iter().position(|known| *known == header).unwrap_or(headers.len());
            headers.extend((column == headers.len()).then_some(header));
            cells.resize(headers.len(), String::new());
            cells[column] = if let Value::String(text) = value { text } else { value.to_string() };
        }
        grid.push(number, cells)?;
    }
    grid.rows.splice(..0, (!headers.is_empty()).then_some((0, headers)));
    Ok(grid)
}
