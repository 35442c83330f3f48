//! `translations.csv`, which the curator may open, change and save in any encoding that a sheet may have.

use std::collections::{BTreeSet, HashMap};
use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::Path;

use docent_catalogue::text::fold;
use docent_shared::sheet::Sheet;

use super::{Line, key};
use crate::exhibition::files::{read_file, stem};
use crate::office::grid::{self, MAX_ROWS};
use crate::problem::Problem;
use crate::t;

pub const FILE: &str = "translations.csv";

/// The headers that each column may have, folded.
const CHINESE: [&str; 2] = ["中文", "chinese"];
const ENGLISH: [&str; 2] = ["英文", "english"];
const REVIEWED: [&str; 2] = ["已审阅", "reviewed"];
/// What says that a line has been read, folded.
const YES: [&str; 10] = ["是", "已审", "已审阅", "yes", "y", "true", "1", "√", "✓", "✔"];

#[derive(Default)]
pub struct Table {
    pub lines: Vec<Line>,
    /// The columns that the curator has added. They are never published, and are kept when the file is written.
    own_headers: Vec<String>,
    /// Their cells, by the key of their line.
    own_cells: HashMap<String, Vec<String>>,
}

/// Whether a table is this file, or a copy of it in another format.
pub fn is_named_so(path: &str) -> bool {
    stem(path).eq_ignore_ascii_case(stem(FILE))
}

pub fn parse(bytes: &[u8]) -> Result<Table, Problem> {
    let grids = grid::read(FILE, bytes)?;
    let rows: Vec<&grid::Line> = grids.iter().take(1).flat_map(|grid| grid.lines.values()).collect();
    let Some((header, body)) = rows.split_first() else { return Ok(Table::default()) };
    let column = |names: [&str; 2]| {
        header.cells.iter().find(|(_, cell)| names.contains(&fold(&cell.text).as_str())).map(|(column, _)| *column)
    };
    let (Some(chinese), Some(english)) = (column(CHINESE), column(ENGLISH)) else {
        let cause = t!(
            "第一行须有“中文”和“英文”两个表头；请补上",
            "its first row needs the headers \"chinese\" and \"english\"; put them back"
        );
        return Err(Problem::new(FILE, None, cause));
    };
    let reviewed = column(REVIEWED);
    let mut own_columns: BTreeSet<usize> = rows.iter().flat_map(|row| row.cells.keys().copied()).collect();
    own_columns.retain(|&column| column != chinese && column != english && Some(column) != reviewed);
    let own = |row: &grid::Line| -> Vec<String> { own_columns.iter().map(|&at| row.text(at).to_owned()).collect() };

    let mut table = Table { own_headers: own(header), ..Table::default() };
    for row in body {
        let is_reviewed = reviewed.is_some_and(|column| YES.contains(&fold(row.text(column)).as_str()));
        table.lines.push(Line { chinese: row.text(chinese).into(), english: row.text(english).into(), is_reviewed });
        if row.cells.keys().any(|column| own_columns.contains(column)) {
            table.own_cells.insert(key(row.text(chinese)), own(row));
        }
    }
    Ok(table)
}

fn open(dir: &Path) -> Result<Table, Problem> {
    let path = dir.join(FILE);
    if path.exists() { parse(&read_file(&path, FILE)?) } else { Ok(Table::default()) }
}

/// Every line of a folder's file, those whose Chinese is no longer published too. None if there is no file.
pub fn read(dir: &Path) -> Result<Vec<Line>, Problem> {
    Ok(open(dir)?.lines)
}

/// Replaces the file in one step. A file that can't be read is left as it is, since it may hold the curator's work.
pub fn write(dir: &Path, lines: &[Line]) -> io::Result<()> {
    if lines.len() > MAX_ROWS {
        return Err(io::Error::other(t!("超过了 {MAX_ROWS} 行的上限", "it is over the limit of {MAX_ROWS} rows")));
    }
    let before = open(dir).map_err(io::Error::other)?;
    let bytes = sheet(lines, &before)?;
    // Made this way, it has the permissions of any new file, and not those of a secret.
    let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    let mut file = tempfile::Builder::new().make_in(dir, create)?;
    file.write_all(&bytes)?;
    file.as_file().sync_all()?;
    file.persist(dir.join(FILE))?;
    Ok(())
}

fn sheet(lines: &[Line], before: &Table) -> io::Result<Vec<u8>> {
    let headers = [t!("中文", "chinese"), t!("英文", "english"), t!("已审阅", "reviewed")];
    let yes = t!("是", "yes");
    let blanks = vec![String::new(); before.own_headers.len()];
    let mut bytes = Vec::new();
    let mut sheet = Sheet::new(&mut bytes)?;
    sheet.row(headers.iter().chain(&before.own_headers))?;
    for line in lines {
        let mut cells = vec![line.chinese.as_str(), line.english.as_str()];
        cells.push(if line.is_reviewed { yes.as_str() } else { "" });
        cells.extend(before.own_cells.get(&key(&line.chinese)).unwrap_or(&blanks).iter().map(String::as_str));
        sheet.row(cells)?;
    }
    drop(sheet);
    Ok(bytes)
}
