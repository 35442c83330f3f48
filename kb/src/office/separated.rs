//! CSV and TSV, with commas, semicolons or tabs.

use csv::StringRecord;

use super::grid::{Cell, Grid, Room, TITLE_ROWS};
use crate::problem::Problem;
use crate::t;

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes())
}

/// The delimiter that cuts the most of the first rows into equally many cells, and of equals the one that gives most.
fn delimiter(text: &str) -> u8 {
    let merit = |&delimiter: &u8| {
        let rows = reader(text, delimiter).into_records().take(3 * TITLE_ROWS);
        let widths: Vec<usize> = rows.flatten().map(|row| row.len()).collect();
        // A header is among the first rows, and is cut too.
        let cut = || widths.iter().take(TITLE_ROWS + 1).filter(|&&width| width > 1);
        let shared = |&width: &usize| (widths.iter().filter(|&&other| other == width).count(), width);
        let is_plausible = widths.first().is_some_and(|&width| width > 1) || widths.len() > 2;
        (cut().map(shared).max().filter(|_| is_plausible), cut().next().is_some())
    };
    [b';', b'\t', b','].into_iter().max_by_key(merit).unwrap_or(b',')
}

pub fn read(file: &str, text: &str) -> Result<Grid, Problem> {
    let delimiter = delimiter(text);
    let mut rows = reader(text, delimiter);
    let mut grid = Grid::new(file, None);
    let mut record = StringRecord::new();
    let room = &mut Room::default();
    let mut number = 0;
    loop {
        let start = rows.position().byte() as usize;
        if !rows.read_record(&mut record).map_err(|cause| Problem::new(file, Some(number + 1), cause))? {
            return Ok(grid);
        }
        let written = text.get(start..rows.position().byte() as usize).unwrap_or_default();
        // The reader passes over empty lines, which a spreadsheet counts.
        number += 1 + written.bytes().take_while(|&byte| byte == b'\n').count() as u64;
        if has_open_quote(&record, written.trim_start_matches('\n'), delimiter) {
            let cause = t!(
                "有一个引号没有配对，把后面的行并了进来；请补上或删去引号，或另存为 .xlsx",
                "a quotation mark is never closed, and takes in the rows below; close or remove it, or save as .xlsx"
            );
            return Err(Problem::new(file, Some(number), cause));
        }
        for (column, text) in record.iter().enumerate() {
            grid.put(number, column, Cell::of(text), room).map_err(|cause| Problem::new(file, None, cause))?;
        }
        grid.lines.entry(number).and_modify(|line| line.width = Some(record.len()));
    }
}

/// Whether a quotation mark has made one cell of what were meant as several rows, or runs to the end of the file.
fn has_open_quote(record: &StringRecord, written: &str, delimiter: u8) -> bool {
    let escaped = |cell: &str| format!("\"{}", cell.replace('"', "\"\""));
    let is_closed = |cell: &str| written.contains(&(escaped(cell) + "\""));
    let is_cut_off = |cell: &str| {
        let before = written.strip_suffix(&escaped(cell));
        !cell.is_empty() && before.is_some_and(|before| before.bytes().last().is_none_or(|last| last == delimiter))
    };
    let Some(long) = record.iter().position(|cell| cell.contains('\n')) else {
        return record.iter().next_back().is_some_and(is_cut_off);
    };
    // A stray mark further down may close it neatly. Each of its lines then has the width of a row.
    let is_row = |line: &str| line.split(char::from(delimiter)).count() == record.len();
    let is_telling = record.len() > 2 && (long + 1 < record.len() || written.lines().count() > 2);
    record.iter().any(|cell| cell.contains('\n') && !is_closed(cell)) || (is_telling && written.lines().all(is_row))
}
