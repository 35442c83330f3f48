//! The costume graph's tables: Docent's own in `kb/costume/`, and a curator's in `costume/`.
//!
//! A row with a `head` is a fact, one with a `file` a photograph, and any other an entity.

pub mod export;
pub mod review;
mod rows;

use docent_engine::text::fold;
use docent_shared::costume::Costume;

use self::rows::Builder;
use crate::exhibition::Problem;
use crate::exhibition::files::Files;
use crate::exhibition::sheet::{self, Columns, Row};

const MAX_ROWS: usize = 200_000;
const HEADERS: [(&str, &str); 20] = [
    ("name", "名称"),
    ("type", "类型"),
    ("aliases", "别名"),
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

fn key(header: &str) -> String {
    let folded = fold(header);
    HEADERS
        .iter()
        .find(|(key, chinese)| [key, chinese].contains(&&folded.as_str()))
        .map_or(header.trim(), |(key, _)| key)
        .into()
}

/// In a file that is under review, only the rows that are accepted.
fn rows(file: &str, text: &str) -> Result<Vec<Row>, Problem> {
    let has_column = |required| sheet::csv(file, text, &Columns { key: &key, required });
    let by_header = |required| sheet::header(text, &Columns { key: &key, required }).is_some();
    let required =
        [["accept", "采用"], ["head", "主体"], ["name", "名称"]].into_iter().find(|&required| by_header(required));
    if required.is_none() && !text.trim().is_empty() {
        return Err(Problem::new(file, Some(1), "no column is headed \"head\", for facts, or \"name\", for entities"));
    }
    let mut rows = required.map_or(Ok(Vec::new()), has_column)?;
    let is_accepted = |row: &Row| row.cells.get("accept").is_some_and(|cell| YES.contains(&fold(cell).as_str()));
    rows.retain(|row| !row.cells.is_empty() && (required != Some(["accept", "采用"]) || is_accepted(row)));
    if rows.len() > MAX_ROWS {
        return Err(Problem::new(file, None, format!("it has {} rows, over the limit of {MAX_ROWS}", rows.len())));
    }
    Ok(rows)
}

fn sheets(files: &Files, root: &str, problems: &mut Vec<Problem>) -> Vec<Sheet> {
    let (mut sheets, is_own) = (Vec::new(), matches!(files, Files::Costume));
    for folder in [format!("{root}entities"), format!("{root}facts"), root.trim_end_matches('/').to_owned()] {
        for name in files
            .list(&folder, &["csv", "tsv", "xlsx", "xls"])
            .map_err(|problem| problems.push(problem))
            .unwrap_or_default()
        {
            let path = format!("{folder}/{name}");
            let file = if is_own { format!("kb/costume/{path}") } else { path.clone() };
            let read = match name.to_lowercase().ends_with("sv") {
                true => files.text(&path).and_then(|text| rows(&file, &text.unwrap_or_default())),
                false => Err(Problem::new(&file, None, "save this workbook as CSV")),
            };
            sheets.extend(read.map_err(|problem| problems.push(problem)).map(|rows| Sheet { file, rows, is_own }));
        }
    }
    sheets
}

/// What is sound of both sets of tables, and every problem with the rest.
pub(crate) fn read(curators: &Files) -> (Tables, Vec<Problem>) {
    let mut problems = Vec::new();
    let mut all = sheets(&Files::Costume, "", &mut problems);
    all.extend(sheets(curators, "costume/", &mut problems));
    let mut builder = Builder::default();
    let is_entity = |row: &Row| !["head", "relation", "file"].iter().any(|key| row.cells.contains_key(*key));
    for entities in [true, false] {
        for (sheet, row) in all.iter().flat_map(|sheet| sheet.rows.iter().map(move |row| (sheet, row))) {
            let taken = match () {
                () if is_entity(row) != entities => continue,
                () if entities => builder.entity(sheet, row),
                () if row.cells.contains_key("file") => builder.photo(curators, row),
                () => builder.fact(sheet, row),
            };
            problems.extend(taken.err().map(|cause| Problem::new(&sheet.file, Some(row.number), cause)));
        }
    }
    for entity in &mut builder.tables.graph.entities {
        entity.drawing =
            Files::Costume.text(&format!("pictures/{}.svg", entity.name)).ok().flatten().unwrap_or_default();
    }
    (builder.tables, problems)
}

#[cfg(test)]
mod tests;
