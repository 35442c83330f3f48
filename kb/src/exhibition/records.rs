//! From the sheets of inheritors and projects to records.

use std::collections::HashSet;
use std::rc::Rc;

use docent_engine::card::normal::ProjectNumber;
use docent_shared::record::{Kind, Record, RecordId};

use super::columns::{self, is_one_of, plain};
use super::files::Files;
use super::grid::{self, EXTENSIONS, Grid};
use super::settings::Settings;
use super::sheet::{self, Row, Sheet};
use super::{Findings, Problem, cells, ids, join, privacy};

/// The names that each kind's file, or a sheet of it, may have.
pub const STEMS: [(Kind, &str); 2] =
    [(Kind::Project, "projects|项目|非遗项目"), (Kind::Inheritor, "inheritors|传承人")];
const MAX_NAME: usize = 200;

/// A record, and where it stands.
pub struct Listed {
    pub record: Record,
    sheet: Rc<Sheet>,
    row: u64,
}

impl Listed {
    pub fn problem(&self, key: &str, cause: impl ToString) -> Problem {
        self.sheet.problem(Some(self.row), key, cause)
    }

    /// In words, for a message about `other`.
    pub fn place(&self, other: &Listed) -> String {
        if Rc::ptr_eq(&self.sheet, &other.sheet) {
            format!("row {}", self.row)
        } else {
            format!("{}, row {}", self.sheet.file, self.row)
        }
    }
}

/// Its header's place, and its kind. One workbook may hold both kinds, which their sheets' names or headers tell.
fn header(grid: &Grid, usual: Kind) -> Option<(usize, Kind)> {
    let of = |kind: Kind| Some((sheet::header(grid, &|header| columns::key(header, kind), &["name"])?, kind));
    let Some(name) = &grid.sheet else { return of(usual) };
    let named = STEMS.into_iter().find(|(_, stems)| is_one_of(&plain(name), stems)).and_then(|(kind, _)| of(kind));
    let of_people =
        of(Kind::Inheritor).filter(|&(at, _)| grid.rows[at].1.iter().any(|header| plain(header).ends_with("姓名")));
    named.or(of_people).or(of(usual)).or(of(Kind::Project))
}

/// 编号 is a project's number or a row's id, as its cells show.
fn settle_numbers(sheet: &mut Sheet) {
    let Some(at) = sheet.columns.iter().position(|column| plain(&column.key) == "编号") else { return };
    let old = sheet.columns[at].key.clone();
    let texts: Vec<&String> = sheet.rows.iter().filter_map(|row| row.cells.get(&old)).collect();
    let numbered =
        texts.iter().filter(|text| ProjectNumber::parse(text).is_some_and(|number| number.numeral.is_some()));
    let key = if 2 * numbered.count() > texts.len() { "project_number" } else { "id" };
    if sheet.columns.iter().all(|column| column.key != key) {
        sheet.columns[at].key = key.into();
        for row in &mut sheet.rows {
            let text = row.cells.remove(&old);
            row.cells.extend(text.map(|text| (key.to_owned(), text)));
        }
    }
}

fn sheets(files: &Files, names: &[String], findings: &mut Findings) -> Vec<(Kind, Sheet)> {
    let mut sheets = Vec::new();
    for (usual, stems) in STEMS {
        let own: Vec<&String> = names.iter().filter(|name| super::is_called(name, stems, &EXTENSIONS)).collect();
        if let [file, other, ..] = own[..] {
            findings.problems.push(Problem::new(file, None, format!("{other} is here too; keep one of them")));
        }
        let grids = own.first().map(|file| findings.take(grid::read(files, file))).unwrap_or_default();
        let wanted = if usual == Kind::Inheritor { "\"name\" or \"姓名\"" } else { "\"name\" or \"名称\"" };
        for (grid, at, kind) in
            sheet::usable(grids.into_iter().map(|grid| (header(&grid, usual), grid)).collect(), wanted, findings)
        {
            sheets.push((kind, Sheet::under(grid, at, &|header| columns::key(header, kind), findings)));
        }
    }
    sheets
}

fn listed(sheet: &Rc<Sheet>, Row { number, mut cells }: Row, findings: &mut Findings) -> Option<Listed> {
    for (key, text) in &mut cells {
        let doubt;
        (*text, doubt) = cells::tidy(key, text);
        findings.warnings.extend(doubt.map(|doubt| sheet.problem(Some(number), key, doubt)));
    }
    cells.retain(|_, text| !text.is_empty());
    let problem = |cause: &str| sheet.problem(Some(number), "name", cause);
    match cells.get("name") {
        // A form that was numbered in advance.
        None if cells.keys().all(|key| key == "序号") => {}
        // A heading between the rows, or a signature under them.
        None if cells.len() == 1 && sheet.columns.len() > 2 && !cells.contains_key("id") => {
            findings.warnings.push(problem("the row has one cell and no name, so it is taken for a note and left out"))
        }
        _ if ["name", "序号"]
            .iter()
            .filter_map(|key| cells.get(*key))
            .any(|text| is_one_of(&plain(text), "合计|总计|小计|total")) =>
        {
            findings.warnings.push(problem("the row is a total, and is left out"))
        }
        None => findings.problems.push(problem("the name is empty")),
        Some(name) if name.chars().count() > MAX_NAME => {
            findings.problems.push(problem(&format!("the name is over the limit of {MAX_NAME} characters")))
        }
        Some(_) => {
            return Some(Listed {
                record: Record { fields: cells, ..Record::default() },
                sheet: sheet.clone(),
                row: number,
            });
        }
    }
    None
}

/// Projects and inheritors. `names` are those of the folder's files.
pub fn read(files: &Files, names: &[String], settings: &Settings, findings: &mut Findings) -> [Vec<Listed>; 2] {
    let (mut projects, mut inheritors, mut unpublished) = (Vec::new(), Vec::new(), HashSet::new());
    let sheets = sheets(files, names, findings);
    // A misspelt name would publish the column that it was meant to keep back.
    let is_known =
        |name: &&String| sheets.iter().flat_map(|(_, sheet)| &sheet.columns).any(|column| privacy::names(name, column));
    for name in settings.unpublished_columns.iter().filter(|name| !is_known(name)) {
        findings.problems.push(Problem::new(
            "exhibition.toml",
            None,
            format!("unpublished_columns names \"{name}\", which no sheet has"),
        ));
    }
    for (kind, mut sheet) in sheets {
        settle_numbers(&mut sheet);
        // An export has every kind in one table.
        let is_other = |id: &String| RecordId(id.clone()).kind().is_some_and(|own| own != kind);
        let others = sheet.rows.extract_if(.., |row| row.cells.get("record").is_some_and(is_other)).count();
        findings
            .warnings
            .extend((others > 0).then(|| {
                sheet.problem(None, "record", format!("{others} rows are of another kind, and are left out"))
            }));
        for mut row in privacy::withhold(&mut sheet, settings, findings).into_iter().filter(|_| kind == Kind::Project) {
            unpublished.extend(["id", "name"].into_iter().filter_map(|key| row.cells.remove(key)));
        }
        let (rows, sheet) = (std::mem::take(&mut sheet.rows), Rc::new(sheet));
        if kind == Kind::Project { &mut projects } else { &mut inheritors }
            .extend(rows.into_iter().filter_map(|row| listed(&sheet, row, findings)));
    }
    ids::assign(&mut projects, Kind::Project, findings);
    ids::assign(&mut inheritors, Kind::Inheritor, findings);
    join::join(&mut inheritors, &projects, &unpublished, findings);
    [projects, inheritors]
}
