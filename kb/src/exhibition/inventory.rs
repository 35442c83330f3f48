//! One reading of a folder as data, for the Studio to show.

use std::collections::HashMap;
use std::path::Path;

use docent_shared::inventory::{Excerpt, File, Finding, Inventory, Item, Role};
use docent_shared::record::{MediumKind, Record};

use super::files::{Files, extension, is_hidden};
use super::sheet::letter;
use super::switches::shortened;
use super::{Disclosure, Exhibition, Problem, articles, intake, media, renditions};
use crate::language::listed;
use crate::office::document;
use crate::office::grid::{self, Grid};
use crate::t;

/// So many rows above and below a problem's cell are shown, and so many columns in all.
const NEAR_ROWS: u64 = 2;
const NEAR_COLUMNS: usize = 7;
const TEXT_CHARACTERS: usize = 2000;
/// So many people who are held back are looked for in the published texts of one sheet.
const SOUGHT: usize = 200;

/// `exhibition` and `problems` are what [`Exhibition::survey`] gave for the folder.
pub fn take(folder: &Path, exhibition: &Exhibition, problems: &[Problem]) -> Result<Inventory, Problem> {
    let files = Files::of_folder(folder)?;
    let disclosure = &exhibition.disclosure;
    let mut inventory = disclosure.inventory.clone();
    inventory.files =
        files.paths.iter().filter(|path| !is_hidden(path)).map(|path| file(path, &files, disclosure)).collect();
    // The pictures in rows' cells.
    inventory.files.extend(disclosure.inventory.files.iter().cloned());
    for held in disclosure.held.iter().filter(|held| !held.is_itemised) {
        let parts = [held.place.clone(), listed(&held.things, 8), held.cause.clone()];
        let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        inventory.omissions.push(parts.join(&t!("：", ": ")));
    }
    for sheet in inventory.sheets.iter_mut().filter(|sheet| sheet.kind == "inheritors") {
        for row in sheet.rows.iter_mut().filter(|row| !row.is_public()).take(SOUGHT) {
            add_mentions(row, &exhibition.records);
        }
    }
    let mut grids = HashMap::new();
    for (list, stops_build) in [(problems, true), (exhibition.warnings.as_slice(), false)] {
        for problem in list {
            let path = files.paths.iter().rfind(|path| problem.file.starts_with(path.as_str()));
            let excerpt = path.and_then(|path| excerpt(problem, path, &files, &mut grids));
            inventory.findings.push(Finding {
                stops_build,
                message: problem.to_string(),
                file: path.cloned(),
                excerpt,
            });
        }
    }
    Ok(inventory)
}

/// A picture in `media/` as the site would have it.
pub fn picture(folder: &Path, name: &str) -> Result<Vec<u8>, String> {
    let files = Files::of_folder(folder).map_err(|problem| problem.cause)?;
    let bytes = files.bytes(&files.within("media", name)?).map_err(|problem| problem.cause)?;
    renditions::scaled(&bytes)
}

/// What a file is by its extension alone.
pub fn role(path: &str) -> Role {
    let extension = extension(path);
    match media::kind_of(&extension) {
        Some(MediumKind::Picture) => Role::Picture,
        Some(MediumKind::Sound) => Role::Sound,
        Some(MediumKind::Video) => Role::Video,
        None if grid::EXTENSIONS.contains(&extension.as_str()) => Role::Table,
        None if document::EXTENSIONS.contains(&extension.as_str()) => Role::Article,
        None => Role::Other,
    }
}

fn file(path: &str, files: &Files, disclosure: &Disclosure) -> File {
    let role = role(path);
    let mut item = disclosure.whole_files.get(path).cloned().unwrap_or_else(|| by_its_parts(path, disclosure));
    if role == Role::Article && item.sample.is_empty() && item.switch.is_some() {
        let document = files.bytes(path).and_then(|bytes| document::read(path, &bytes)).unwrap_or_default();
        item.sample = document.blocks.iter().filter_map(articles::text_of).collect::<Vec<_>>().join("\n");
    }
    if let Some((end, _)) = item.sample.char_indices().nth(TEXT_CHARACTERS) {
        item.sample.replace_range(end.., "…");
    }
    File { role, item, is_private: intake::is_private_file(path) }
}

/// A table or the settings. It is published if any part of it is.
fn by_its_parts(path: &str, disclosure: &Disclosure) -> Item {
    let public = disclosure.public.iter().filter(|public| public.place.starts_with(path));
    let sample = public.map(|public| public.what.as_str()).collect::<Vec<_>>().join(&t!("；", "; "));
    let held = disclosure.held.iter().find(|held| held.place.starts_with(path));
    let cause = held.map_or_else(|| t!("未予采用", "not used"), |held| held.cause.clone());
    Item { label: path.into(), cause: sample.is_empty().then_some(cause), sample, ..Item::default() }
}

/// Holding a person's row back leaves their name in other records' texts, which the curator should know.
fn add_mentions(row: &mut Item, records: &[Record]) {
    let name = row.label.as_str();
    if name.chars().count() < 2 || records.iter().any(|record| record.name() == name) {
        return;
    }
    let mentioning = records.iter().filter(|record| record.fields.values().any(|text| text.contains(name)));
    let mentioning = listed(mentioning.map(Record::name), 5);
    if let Some(cause) = row.cause.as_mut().filter(|_| !mentioning.is_empty()) {
        cause.push_str(&t!(
            "。请留意，这些公开的内容里仍有这个名字：{mentioning}",
            ". Note that the name still stands in these published records: {mentioning}"
        ));
    }
}

/// `grids` keeps the files that have been read, by their paths.
fn excerpt(problem: &Problem, path: &str, files: &Files, grids: &mut HashMap<String, Vec<Grid>>) -> Option<Excerpt> {
    let row = *problem.rows.first().filter(|_| role(path) == Role::Table)?;
    let read = || files.bytes(path).and_then(|bytes| grid::read(path, &bytes)).unwrap_or_default();
    let grid = grids.entry(path.into()).or_insert_with(read).iter().find(|grid| grid.place() == problem.file)?;
    let width = grid.lines.values().filter_map(|line| line.cells.keys().next_back()).max()? + 1;
    // A column's label starts with its letter, but in JSON Lines it is the header in row 0.
    let is_at_fault = |index: &usize| {
        problem.column.as_ref().is_some_and(|label| match grid.lines.get(&0) {
            Some(header) => header.text(*index) == label.as_str(),
            None => label.split([' ', '（']).next() == Some(letter(*index).as_str()),
        })
    };
    let at_fault = (0..width).find(is_at_fault);
    let first = at_fault.unwrap_or(0).saturating_sub(NEAR_COLUMNS / 2);
    let columns = first..width.min(first + NEAR_COLUMNS);
    let mut rows = Vec::new();
    for (&number, line) in grid.lines.range(row.saturating_sub(NEAR_ROWS)..=row + NEAR_ROWS) {
        rows.push((number, columns.clone().map(|index| shortened(line.text(index))).collect()));
    }
    Some(Excerpt { letters: columns.map(letter).collect(), rows, row, column: at_fault.map(|index| index - first) })
}
