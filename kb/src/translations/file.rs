//! `translations.csv`, which the curator may open, change and save in any encoding that a sheet may have.

use std::collections::{BTreeSet, HashMap, VecDeque};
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

pub struct Table {
    pub lines: Vec<Line>,
    /// The cells of the header and of each line. Whatever else the curator has written in them is never published, and
    /// is kept when the file is written.
    header: grid::Line,
    rows: Vec<grid::Line>,
    /// The columns. A file that lacks the last gets it when it is written.
    chinese: usize,
    english: usize,
    reviewed: usize,
}

impl Default for Table {
    fn default() -> Self {
        Self { lines: Vec::new(), header: grid::Line::default(), rows: Vec::new(), chinese: 0, english: 1, reviewed: 2 }
    }
}

/// Whether a table is this file, or a copy of it in another format.
pub fn is_named_so(path: &str) -> bool {
    stem(path).eq_ignore_ascii_case(stem(FILE))
}

pub fn parse(bytes: &[u8]) -> Result<Table, Problem> {
    let mut rows = grid::read(FILE, bytes)?.into_iter().take(1).flat_map(|grid| grid.lines.into_values());
    let Some(header) = rows.next() else { return Ok(Table::default()) };
    let rows: Vec<grid::Line> = rows.collect();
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
    let last_column = rows.iter().chain([&header]).flat_map(|row| row.cells.keys().copied()).max().unwrap_or_default();
    let reviewed = column(REVIEWED).unwrap_or(last_column + 1);
    let line = |row: &grid::Line| Line {
        chinese: row.text(chinese).into(),
        english: row.text(english).into(),
        is_reviewed: YES.contains(&fold(row.text(reviewed)).as_str()),
    };
    let lines: Vec<Line> = rows.iter().map(line).collect();
    Ok(Table { lines, header, rows, chinese, english, reviewed })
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

/// A line takes the cells of the row that had its Chinese, and changes only those that differ. Where several have the
/// same Chinese, they are paired in their order.
fn sheet(lines: &[Line], before: &Table) -> io::Result<Vec<u8>> {
    let mut columns = BTreeSet::from([before.chinese, before.english, before.reviewed]);
    columns.extend(before.rows.iter().chain([&before.header]).flat_map(|row| row.cells.keys().copied()));
    let mut places: HashMap<String, VecDeque<usize>> = HashMap::new();
    for (place, line) in before.lines.iter().enumerate() {
        places.entry(key(&line.chinese)).or_default().push_back(place);
    }
    let usual_headers = HashMap::from([
        (before.chinese, t!("中文", "chinese")),
        (before.english, t!("英文", "english")),
        (before.reviewed, t!("已审阅", "reviewed")),
    ]);
    let yes = t!("是", "yes");
    let empty = grid::Line::default();

    let mut bytes = Vec::new();
    let mut sheet = Sheet::new(&mut bytes)?;
    sheet.row(columns.iter().map(|column| match (before.header.text(*column), usual_headers.get(column)) {
        ("", Some(usual)) => usual.as_str(),
        (own, _) => own,
    }))?;
    for line in lines {
        let place = places.get_mut(&key(&line.chinese)).and_then(VecDeque::pop_front);
        let row = place.map_or(&empty, |place| &before.rows[place]);
        let was_reviewed = place.is_some_and(|place| before.lines[place].is_reviewed);
        let mark = if line.is_reviewed { yes.as_str() } else { "" };
        sheet.row(columns.iter().map(|&column| match column {
            _ if column == before.chinese => line.chinese.as_str(),
            _ if column == before.english => line.english.as_str(),
            _ if column == before.reviewed && line.is_reviewed != was_reviewed => mark,
            _ => row.text(column),
        }))?;
    }
    drop(sheet);
    Ok(bytes)
}
