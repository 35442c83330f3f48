//! The cells of a table, in any of the formats, before its header is known.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::package::{MAX_BYTES, Package, too_large};
use super::text::decode;
use super::{COMPOUND, Failure, Picture, ZIP, json_lines, ods, separated, xls, xlsx};
use crate::problem::Problem;
use crate::t;

pub const EXTENSIONS: [&str; 8] = ["csv", "tsv", "jsonl", "xlsx", "xlsm", "xls", "et", "ods"];
pub const MAX_ROWS: usize = 200_000;
/// A header may have this many rows of title above it.
pub const TITLE_ROWS: usize = 10;
/// Excel's own limit, empty columns included.
pub(super) const SHEET_WIDTH: usize = 16_384;

#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// As the sheet shows it, trimmed.
    pub text: String,
    /// Without its format's dress: `1234` for 1,234, and `1953-07-15` for a date, or as much of that as the sheet shows.
    pub bare: Option<String>,
    pub pictures: Vec<Picture>,
    /// It is a formula, and the file holds no result for it.
    pub is_uncomputed: bool,
    pub is_struck_out: bool,
}

#[derive(Debug, Default)]
pub struct Line {
    /// The cells that hold anything, by their column from 0.
    pub cells: BTreeMap<usize, Cell>,
    /// In a CSV file, how many cells it has, the empty ones included.
    pub width: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Merge {
    pub rows: RangeInclusive<u64>,
    pub columns: RangeInclusive<usize>,
}

#[derive(Debug, Default)]
pub struct Grid {
    pub file: String,
    /// Its name, in a workbook.
    pub sheet: Option<String>,
    /// The rows that hold anything, by their number from 1. The header of JSON Lines is row 0.
    pub lines: BTreeMap<u64, Line>,
    pub merges: Vec<Merge>,
    /// A hidden sheet's cells are not read.
    pub is_hidden: bool,
    /// Hidden by hand or by a filter.
    pub hidden_rows: BTreeSet<u64>,
    pub hidden_columns: BTreeSet<usize>,
    /// It may have pictures whose cells can't be told.
    pub has_loose_pictures: bool,
}

/// The bytes of text that a file may still give. A shared string or a merged cell counts each time that it is used.
pub(super) struct Room(u64);

impl Default for Room {
    fn default() -> Self {
        Self(MAX_BYTES)
    }
}

impl Cell {
    pub(super) fn of(text: &str) -> Self {
        let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'));
        // An apostrophe keeps a spreadsheet from taking a cell for a formula.
        let text = text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text);
        Self { text: text.replace("\r\n", "\n"), ..Self::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.text.is_empty() && self.pictures.is_empty() && !self.is_uncomputed
    }
}

impl Line {
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(&column).map_or("", |cell| &cell.text)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.values().map(|cell| cell.text.as_str()).filter(|text| !text.is_empty())
    }
}

impl Grid {
    pub(super) fn new(file: &str, sheet: Option<&str>) -> Self {
        Self { file: file.into(), sheet: sheet.map(Into::into), ..Self::default() }
    }

    /// The file and its sheet, as a message names them.
    pub fn place(&self) -> String {
        match &self.sheet {
            Some(sheet) => t!("{}，工作表“{sheet}”", "{}, sheet {sheet}", self.file),
            None => self.file.clone(),
        }
    }

    pub(super) fn put(&mut self, row: u64, column: usize, cell: Cell, room: &mut Room) -> Result<(), Failure> {
        if cell.is_empty() {
            return Ok(());
        }
        room.0 = room.0.checked_sub((cell.text.len() + size_of::<Cell>() / 2) as u64).ok_or_else(too_large)?;
        self.lines.entry(row).or_default().cells.insert(column, cell);
        if self.lines.len() > MAX_ROWS + 1 {
            return Err(t!("超过了 {MAX_ROWS} 行的上限", "it is over the limit of {MAX_ROWS} rows").into());
        }
        Ok(())
    }

    pub(super) fn put_picture(&mut self, row: u64, column: usize, picture: Picture) {
        self.lines.entry(row).or_default().cells.entry(column).or_default().pictures.push(picture);
    }

    /// A cell that is merged downwards belongs to each of its rows. What a merge covers can't be seen, and is dropped.
    pub(super) fn apply_merges(&mut self, room: &mut Room) -> Result<(), Failure> {
        self.merges.retain(|merge| !merge.rows.is_empty() && !merge.columns.is_empty());
        for Merge { rows, columns } in self.merges.clone() {
            let mut shown = self.lines.get(rows.start()).and_then(|line| line.cells.get(columns.start())).cloned();
            let mut numbers = Vec::new();
            let mut pictures = Vec::new();
            for (&number, line) in self.lines.range_mut(rows) {
                numbers.push(number);
                pictures
                    .extend(line.cells.extract_if(columns.clone(), |_, _| true).flat_map(|(_, cell)| cell.pictures));
            }
            shown.get_or_insert_default().pictures = pictures;
            for number in numbers {
                room.0 = room.0.checked_sub(1).ok_or_else(too_large)?;
                self.put(number, *columns.start(), shown.clone().unwrap_or_default(), room)?;
            }
        }
        self.lines.retain(|_, line| !line.cells.is_empty());
        Ok(())
    }
}

/// One grid for each sheet. A workbook is known by its content, whatever its name.
pub fn read(path: &str, bytes: &[u8]) -> Result<Vec<Grid>, Problem> {
    if bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND) {
        return workbook(path, bytes).map_err(|cause| {
            let cause = t!(
                "无法读取这个工作簿（{cause}）；请另存为不带密码的 .xlsx",
                "the workbook can't be read ({cause}); save it as .xlsx, without a password"
            );
            Problem::new(path, None, cause)
        });
    }
    let name = path.to_lowercase();
    let is_markup = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).trim_ascii_start().starts_with(b"<");
    if name.ends_with(".xlsx") || name.ends_with(".ods") || (name.ends_with(".xls") && is_markup) {
        let cause = t!(
            "它并不是工作簿；请用 WPS 或 Excel 打开，另存为 .xlsx",
            "it is no workbook; open it in WPS or Excel, and save it as .xlsx"
        );
        return Err(Problem::new(path, None, cause));
    }
    let text = decode(path, bytes)?;
    Ok(vec![if name.ends_with(".jsonl") { json_lines::read(path, &text)? } else { separated::read(path, &text)? }])
}

fn workbook(path: &str, bytes: &[u8]) -> Result<Vec<Grid>, Failure> {
    let room = &mut Room::default();
    let mut grids = if bytes.starts_with(COMPOUND) {
        xls::read(path, bytes, room)?
    } else {
        let package = &mut Package::open(bytes)?;
        match package.text("content.xml")? {
            Some(content) => ods::read(path, &content, package, room)?,
            None => xlsx::read(path, bytes, package, room)?,
        }
    };
    for grid in &mut grids {
        grid.apply_merges(room)?;
    }
    Ok(grids)
}
