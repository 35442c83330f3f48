//! The costume graph's tables: Docent's own in `kb/costume/`, and a curator's in `costume/`.
//!
//! A row with a `head` is a fact, one with a `file` a photograph, and any other an entity.

pub mod export;
pub mod review;
mod rows;

use docent_engine::text::fold;
use docent_shared::costume::Costume;

use self::rows::Builder;
use crate::exhibition::files::Files;
use crate::exhibition::grid;
use crate::exhibition::sheet::{self, Row};
use crate::exhibition::{Findings, Problem};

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

fn key(header: &str) -> Option<String> {
    let folded = fold(header);
    HEADERS.iter().find(|(key, chinese)| [key, chinese].contains(&&folded.as_str())).map(|&(key, _)| key.into())
}

fn sheets(files: &Files, root: &str, findings: &mut Findings) -> Vec<Sheet> {
    let (mut sheets, is_own) = (Vec::new(), matches!(files, Files::Costume));
    let required = (&["head", "name"][..], "\"head\", for facts, or \"name\", for entities");
    for folder in [format!("{root}entities"), format!("{root}facts"), root.trim_end_matches('/').to_owned()] {
        for name in findings.take(files.list(&folder, &grid::EXTENSIONS)) {
            for sheet::Sheet { file, columns, mut rows } in
                sheet::read(files, &format!("{folder}/{name}"), &key, required, findings)
            {
                // Of a file that is under review, only the rows that are accepted.
                if columns.iter().any(|column| column.key == "accept") {
                    rows.retain(|row| row.cells.get("accept").is_some_and(|cell| YES.contains(&fold(cell).as_str())));
                }
                sheets.push(Sheet { file: if is_own { format!("kb/costume/{file}") } else { file }, rows, is_own });
            }
        }
    }
    sheets
}

/// What is sound of both sets of tables.
pub(crate) fn read(curators: &Files, findings: &mut Findings) -> Tables {
    let mut all = sheets(&Files::Costume, "", findings);
    all.extend(sheets(curators, "costume/", findings));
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
            findings.problems.extend(taken.err().map(|cause| Problem::new(&sheet.file, Some(row.number), cause)));
        }
    }
    for entity in &mut builder.tables.graph.entities {
        entity.drawing =
            Files::Costume.text(&format!("pictures/{}.svg", entity.name)).ok().flatten().unwrap_or_default();
    }
    builder.tables
}

#[cfg(test)]
mod tests;
