//! A table under its header: rows of cells by key.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::columns::{Meaning, is_neutral_group};
use super::header::{Header, Resolve};
use crate::office::Picture;
use crate::office::grid::{Cell, Grid, Line};
use crate::problem::{Problem, quoted};
use crate::t;

/// Of those that hold anything.
pub const MAX_COLUMNS: usize = 200;
const MAX_CELL_CHARACTERS: usize = 100_000;
/// The fields that take a number or a date as it is stored.
const BARE_KEYS: [&str; 5] = ["birth_date", "death_date", "id", "project_id", "编号"];

pub struct Sheet {
    /// The file and, in a workbook, the sheet, as a message names them.
    pub place: String,
    /// The same, as an approval names them.
    pub name: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// What is wrong with its cells, which matters only if the sheet is used.
    pub problems: Vec<Problem>,
    pub has_loose_pictures: bool,
}

pub struct Column {
    /// A field's key, or else a form of the header that no other column has.
    pub key: String,
    /// Under those of its groups, as in `联系方式/手机`.
    pub header: String,
    pub path: Vec<String>,
    pub meaning: Meaning,
    pub is_hidden: bool,
    pub is_empty: bool,
    /// It decides which rows are published.
    pub is_gate: bool,
    /// From 0.
    index: usize,
    /// As a message names it.
    pub label: String,
}

#[derive(Default)]
pub struct Row {
    pub number: u64,
    /// Without the empty ones.
    pub cells: BTreeMap<String, String>,
    /// With their columns' keys.
    pub pictures: Vec<(String, Picture)>,
    pub is_hidden: bool,
    /// The keys of the cells that are struck out.
    pub struck_out: Vec<String>,
    /// Its one cell is merged across several columns.
    pub is_banner: bool,
    /// What is wrong with it, which matters only if it is a record.
    pub problems: Vec<Problem>,
}

pub fn letter(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    (column / 26).checked_sub(1).map_or(last.into(), |before| format!("{}{last}", letter(before)))
}

fn columns(grid: &Grid, header: &Header, resolve: Resolve) -> Vec<Column> {
    let below = grid.lines.range(header.last_row + 1..);
    let filled: BTreeSet<usize> = below.flat_map(|(_, line)| line.cells.keys().copied()).collect();
    let indexes: BTreeSet<usize> = header.paths.keys().chain(&filled).copied().collect();
    let column = |index: usize| {
        let path = header.paths.get(&index).cloned().unwrap_or_default();
        let text = if path.is_empty() { format!("({})", letter(index)) } else { path.join("/") };
        let label = match () {
            () if header.last_row == 0 => text.clone(),
            () if path.is_empty() => letter(index),
            () => t!("{}（{text}）", "{} ({text})", letter(index)),
        };
        let (is_hidden, is_empty) = (grid.hidden_columns.contains(&index), !filled.contains(&index));
        Column {
            key: String::new(),
            header: text,
            meaning: resolve(&path),
            path,
            is_hidden,
            is_empty,
            is_gate: false,
            index,
            label,
        }
    };
    let mut columns: Vec<Column> = indexes.into_iter().map(column).collect();
    assign_keys(&mut columns, resolve);
    columns
}

/// Where several headers mean one field, the best has it, and the others stand under their own headers.
fn assign_keys(columns: &mut [Column], resolve: Resolve) {
    let mut ranked: Vec<&mut Column> = columns.iter_mut().collect();
    ranked.sort_by_key(|column| {
        let is_inferred = matches!(column.meaning, Meaning::Inferred(_));
        let is_key = column.meaning.key() == Some(&column.header);
        (column.is_empty, column.is_hidden, column.meaning.key().is_none(), is_inferred, !is_key)
    });
    // For each key, what further columns must have in common with its first to share it.
    let mut owners: HashMap<String, (Vec<String>, bool)> = HashMap::new();
    for column in ranked {
        let is_part = matches!(column.meaning, Meaning::Part(_));
        let claim = (column.path[..column.path.len() - usize::from(is_part)].to_vec(), column.is_hidden);
        if let Some(key) = column.meaning.key() {
            if *owners.entry(key.into()).or_insert(claim.clone()) == claim {
                column.key = key.into();
                continue;
            }
            // A second name or id may well be someone else's.
            column.meaning = if ["name", "id", "living"].contains(&key) { Meaning::Unknown } else { Meaning::Public };
        }
        let is_clear_alone = column.path.first().is_some_and(|group| is_neutral_group(group));
        let short =
            column.path.last().filter(|&last| is_clear_alone && resolve(std::slice::from_ref(last)) == column.meaning);
        let mut names = short.cloned().into_iter().chain([column.header.clone(), column.label.clone()]);
        column.key = names.find(|name| !owners.contains_key(name)).unwrap_or_else(|| letter(column.index));
        owners.insert(column.key.clone(), claim);
    }
}

impl Column {
    /// For the middle of a sentence.
    pub fn named(&self) -> String {
        t!("列 {}", "column {}", self.label)
    }
}

impl Sheet {
    pub fn under(grid: &Grid, header: &Header, resolve: Resolve) -> Self {
        let mut sheet = Self {
            place: grid.place(),
            name: grid.sheet.as_ref().map_or(grid.file.clone(), |sheet| format!("{}/{sheet}", grid.file)),
            columns: columns(grid, header, resolve),
            rows: Vec::new(),
            problems: Vec::new(),
            has_loose_pictures: grid.has_loose_pictures,
        };
        if sheet.columns.iter().filter(|column| !column.is_empty).count() > MAX_COLUMNS {
            let cause = t!("超过了 {MAX_COLUMNS} 列的上限", "it is over the limit of {MAX_COLUMNS} columns");
            sheet.problems.push(Problem::new(&sheet.place, None, cause));
            return sheet;
        }
        let headers: Vec<&Line> = grid.lines.range(header.first_row..=header.last_row).map(|(_, line)| line).collect();
        let width = headers.iter().filter_map(|line| line.width).max();
        let across = grid.merges.iter().filter(|merge| merge.columns.start() < merge.columns.end());
        let merged_rows: BTreeSet<u64> = across.map(|merge| *merge.rows.start()).collect();
        for (&number, line) in grid.lines.range(header.last_row + 1..) {
            // A header may be repeated on every printed page.
            if headers.iter().any(|header| header.texts().eq(line.texts())) {
                continue;
            }
            let mut row = Row { number, is_hidden: grid.hidden_rows.contains(&number), ..Row::default() };
            row.is_banner = line.cells.len() == 1 && merged_rows.contains(&number);
            for (&index, cell) in &line.cells {
                sheet.fill(&mut row, index, cell, width);
            }
            let last_header = header.paths.keys().next_back();
            if line.width.zip(last_header).is_some_and(|(width, &last)| width <= last) {
                let cause = t!(
                    "这一行比表头短，文件可能不完整；请重新导出，或补上缺少的逗号",
                    "the row is shorter than the header, so the file may be cut off; export it again, or add the missing commas"
                );
                row.problems.push(Problem::new(&sheet.place, Some(number), cause));
            }
            sheet.rows.push(row);
        }
        sheet
    }

    /// `width` is that of a CSV file's header.
    fn fill(&self, row: &mut Row, index: usize, cell: &Cell, width: Option<usize>) {
        let column = &self.columns[self.columns.partition_point(|column| column.index < index)];
        let problem = |cause: String| self.problem_at(Some(row.number), column, cause);
        let text = cell.bare.as_ref().filter(|_| BARE_KEYS.contains(&column.key.as_str())).unwrap_or(&cell.text);
        row.pictures.extend(cell.pictures.iter().map(|picture| (column.key.clone(), picture.clone())));
        row.struck_out.extend(cell.is_struck_out.then(|| column.key.clone()));
        if cell.is_uncomputed {
            row.problems.push(problem(t!(
                "公式没有保存计算结果；请用 WPS 或 Excel 打开并重新保存",
                "the formula has no stored result; open the file in WPS or Excel, and save it again"
            )));
        } else if width.is_some_and(|width| index >= width) {
            let cause = t!(
                "这一格没有表头；请给这一列加上表头，若是逗号把一格分开了，请给它加上引号",
                "the cell has no header; give its column one or, if a comma split a value, put the value in quotes"
            );
            row.problems.push(problem(cause).with(quoted(text)));
        } else if text.len() > MAX_CELL_CHARACTERS && text.chars().count() > MAX_CELL_CHARACTERS {
            row.problems.push(problem(t!(
                "这一格超过了 {MAX_CELL_CHARACTERS} 字的上限",
                "the cell is over the limit of {MAX_CELL_CHARACTERS} characters"
            )));
        }
        if text.is_empty() {
            return;
        }
        if let (Meaning::Part(key), Some(part)) = (&column.meaning, column.path.last()) {
            let whole = row.cells.entry(key.clone()).or_default();
            *whole += &match key.as_str() {
                "size" => format!("{}{part}{text}", if whole.is_empty() { "" } else { "，" }),
                "birth_date" | "death_date" => format!("{}{part}", text.trim_end_matches(part.as_str())),
                _ => text.clone(),
            };
        } else if row.cells.insert(column.key.clone(), text.clone()).is_some_and(|other| other != *text) {
            row.problems.push(problem(t!(
                "另一列有相同的表头和不同的内容；请给其中一列改名",
                "another column has the same header and another value; rename one of them"
            )));
        }
    }

    pub fn column(&self, key: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.key == key)
    }

    /// At the column that has `key`, and in one row or all.
    pub fn problem(&self, row: Option<u64>, key: &str, cause: impl ToString) -> Problem {
        Problem { column: self.column(key).map(|column| column.label.clone()), ..Problem::new(&self.place, row, cause) }
    }

    pub fn problem_at(&self, row: Option<u64>, column: &Column, cause: impl ToString) -> Problem {
        Problem { column: Some(column.label.clone()), ..Problem::new(&self.place, row, cause) }
    }

    /// Gives a column another key, in every row.
    pub fn rekey(&mut self, old: &str, key: &str) {
        for column in self.columns.iter_mut().filter(|column| column.key == old) {
            column.key = key.into();
            column.meaning = Meaning::Field(key.into());
        }
        for row in &mut self.rows {
            let text = row.cells.remove(old);
            row.cells.extend(text.map(|text| (key.to_owned(), text)));
            let others = row.pictures.iter_mut().map(|(own, _)| own).chain(&mut row.struck_out);
            others.filter(|own| own.as_str() == old).for_each(|own| *own = key.into());
        }
    }
}
