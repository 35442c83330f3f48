//! The switch for the pictures in one row's cells, as `approve.file."inheritors/王丽/pictures" = false`.
//!
//! It is named after the row, so it outlasts the workbook's name. Namesakes share it.

use std::path::Path;

use docent_shared::inventory::{File, Item, Role, Switch};
use docent_shared::record::{Kind, RecordId};

use super::approvals::Subject;
use super::survey::Survey;
use super::switches::{denied, pictures_in};
use super::{Exhibition, Problem, editing, inventory, tables};
use crate::cache::Cache;
use crate::t;

/// `kind` is the sheet's, such as `inheritors`.
pub(super) fn switch_name(kind: &str, title: &str) -> String {
    pictures_in(&format!("{kind}/{}", title.replace(char::is_whitespace, "")))
}

/// An article's pictures go with its file, and have none.
fn switch_of(record: &RecordId, title: &str) -> Option<Switch> {
    let kind = record.kind().filter(|kind| *kind != Kind::Article)?;
    Some(Subject::File.switch(&switch_name(&tables::plural(kind), title), false))
}

/// Whether a record's embedded picture may be published. Those of one row are listed as one item.
pub(super) fn admits(record: &RecordId, title: &str, place: &Problem, survey: &mut Survey) -> bool {
    let Some(switch) = switch_of(record, title) else { return true };
    let is_denied = survey.denies(Subject::File, &switch.held_as);
    let item = Item {
        label: t!("表格里{title}的图片", "Pictures of {title} in the sheet"),
        spot: Problem { column: None, ..place.clone() }.place(),
        sample: title.into(),
        cause: is_denied.then(|| denied(None)),
        switch: Some(switch),
    };
    if survey.disclosure.inventory.files.last().is_none_or(|last| last.item != item) {
        if is_denied {
            survey.disclosure.hold_item(&place.file, Some(item.label.clone()), denied(None), None);
        }
        survey.disclosure.inventory.files.push(File { role: Role::Picture, item, is_private: false });
    }
    !is_denied
}

/// Notes that a record's embedded picture looks like the file at `path`, which is held back.
pub(super) fn note_twin(record: &RecordId, title: &str, path: &str, survey: &mut Survey) {
    if let Some(switch) = switch_of(record, title) {
        survey.disclosure.twins.push((path.to_owned(), switch));
    }
}

/// As [`editing::flip`]. Holding a picture's file back also turns off the switch of its twin in a sheet, so that the
/// twin stays held back when the file is deleted.
pub fn flip_with_twins(folder: &Path, switch: &Switch, is_public: bool, cache: &Cache) -> Result<(), Problem> {
    editing::flip(folder, switch, is_public)?;
    if is_public || inventory::role(&switch.held_as) != Role::Picture {
        return Ok(());
    }
    let (exhibition, _) = Exhibition::survey(Some(folder), cache)?;
    for (path, twin) in &exhibition.disclosure.twins {
        if *path == switch.held_as {
            editing::flip(folder, twin, false)?;
        }
    }
    Ok(())
}
