//! The costume graph's tables: Docent's own in `kb/costume/`, and a curator's in `costume/`.
//!
//! A row with a `head` is a fact, one with a `file` a photograph, and any other an entity.

pub mod export;
mod hiding;
pub mod review;
mod rows;

use docent_catalogue::text::fold;
use docent_shared::costume::Costume;

use self::rows::Builder;
use crate::exhibition::columns::Meaning;
use crate::exhibition::files::{self, Files};
use crate::exhibition::privacy::{self, Scope};
use crate::exhibition::sheet::{self, Row};
use crate::exhibition::survey::Survey;
use crate::exhibition::{Problem, header, tables};
use crate::office::grid;
use crate::t;

const HEADERS: [(&str, &str); 21] = [
    ("name", "名称"),
    ("type", "类型"),
    ("aliases", "别名"),
    ("asked_as", "观众的说法"),
    ("pinyin", "拼音"),
    ("english", "英文"),
    ("description", "简介"),
    ("description_en", "英文简介"),
    ("head", "主体"),
    ("relation", "关系"),
    ("tail", "客体"),
    ("dynasty", "朝代"),
    ("rank", "身份"),
    ("sex", "性别"),
    ("occasion", "场合"),
    ("source", "出处"),
    ("terms", "核对词"),
    ("file", "文件"),
    ("credit", "署名"),
    ("alt", "图片说明"),
    ("accept", "采用"),
];
const YES: [&str; 7] = ["yes", "y", "1", "true", "是", "√", "✓"];

#[derive(Debug, Default)]
pub struct Tables {
    pub graph: Costume,
    /// For each fact.
    pub stated: Vec<Stated>,
    pub photos: Vec<Photo>,
}

/// Where a fact stands, and the words to look for in its source.
#[derive(Debug)]
pub struct Stated {
    pub file: String,
    pub row: u64,
    pub terms: String,
}

#[derive(Debug)]
pub struct Photo {
    /// The entity's place.
    pub entity: usize,
    pub jpeg: Vec<u8>,
    pub credit: String,
    pub alt: String,
}

struct Sheet {
    file: String,
    rows: Vec<Row>,
    is_own: bool,
}

fn meaning(path: &[String]) -> Meaning {
    let folded = path.last().map(|header| fold(header)).unwrap_or_default();
    let known = HEADERS.iter().find(|(key, chinese)| [key, chinese].contains(&&folded.as_str()));
    known.map_or(Meaning::Unknown, |&(key, _)| Meaning::Field(key.into()))
}

/// The sheets of one file that have facts or entities.
fn sheets_of(path: &str, survey: &mut Survey) -> Vec<sheet::Sheet> {
    survey.claim(path);
    let grids = survey.take(survey.files.bytes(path).and_then(|bytes| grid::read(path, &bytes)));
    let mut sheets = Vec::new();
    let mut unknown = Vec::new();
    for grid in tables::visible(&grids, survey) {
        match header::find(grid, &meaning, &["head", "name"]) {
            Some(header) => sheets.push(sheet::Sheet::under(grid, &header, &meaning)),
            None => unknown.push(grid.place()),
        }
    }
    for place in unknown {
        let cause = t!(
            "没有表头为“主体”（事实）或“名称”（实体）的列",
            "no column is headed \"head\", for facts, or \"name\", for entities"
        );
        survey.disclosure.hold(&place, None, cause.clone(), None);
        survey.problems.extend(sheets.is_empty().then(|| Problem::new(&place, None, cause)));
    }
    sheets
}

/// `is_own` says that the survey is of Docent's own tables.
fn sheets(survey: &mut Survey, is_own: bool) -> Vec<Sheet> {
    let root = if is_own { "" } else { "costume/" };
    let folders = [format!("{root}entities/"), format!("{root}facts/"), root.into()];
    let paths: Vec<String> =
        folders.iter().flat_map(|folder| survey.files.with_extension(folder, false, &grid::EXTENSIONS)).collect();
    let mut sheets = Vec::new();
    for path in paths {
        for mut sheet in sheets_of(&path, survey) {
            // Of a file that is under review, only the rows that are accepted.
            if sheet.column("accept").is_some() {
                sheet.rows.retain(|row| row.cells.get("accept").is_some_and(|cell| YES.contains(&fold(cell).as_str())));
            }
            if !is_own {
                let scope = Scope { name: "costume", title: "head", resolve: &meaning };
                if !survey.admits_sheet(&sheet, scope.name, scope.title, None) {
                    continue;
                }
                privacy::keep_rows(&mut sheet, &scope, survey);
                privacy::keep_columns(&mut sheet, &scope, survey);
            }
            let file = if is_own { format!("kb/costume/{}", sheet.place) } else { sheet.place };
            sheets.push(Sheet { file, rows: sheet.rows, is_own });
        }
    }
    sheets
}

/// What is sound of both sets of tables.
pub(crate) fn read(survey: &mut Survey) -> Tables {
    let own_files = Files::built_in(&files::COSTUME);
    let mut own = Survey::of(&own_files);
    let mut all = sheets(&mut own, true);
    survey.problems.append(&mut own.problems);
    all.extend(sheets(survey, false));
    let mut builder = Builder::default();
    let is_entity = |row: &Row| !["head", "relation", "file"].iter().any(|key| row.cells.contains_key(*key));
    for entities in [true, false] {
        for (sheet, row) in all.iter().flat_map(|sheet| sheet.rows.iter().map(move |row| (sheet, row))) {
            let taken = match () {
                () if is_entity(row) != entities => continue,
                () if entities => builder.entity(sheet, row),
                () if row.cells.contains_key("file") => builder.photo(survey, row),
                () => builder.fact(sheet, row),
            };
            survey.problems.extend(taken.err().map(|cause| Problem::new(&sheet.file, Some(row.number), cause)));
        }
    }
    for entity in &mut builder.tables.graph.entities {
        let drawing = own_files.bytes(&format!("pictures/{}.svg", entity.name)).unwrap_or_default();
        entity.drawing = String::from_utf8_lossy(&drawing).into();
    }
    hiding::hide(&mut builder.tables, survey);
    builder.tables
}

#[cfg(test)]
mod tests;
