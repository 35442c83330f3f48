//! What the curator says an unknown column is: `meaning."inheritors/拜谁学艺" = "teacher"`.

use docent_catalogue::text::fold;
use docent_shared::record::{CAPTIONS, Kind};

use super::columns::{self, Meaning};
use super::settings;
use super::sheet::Sheet;
use super::survey::Survey;
use super::tables::plural;
use crate::problem::Problem;
use crate::t;

/// A sheet's unknown columns, by their names in the settings, and the fields that they may be.
pub struct Unknown {
    names: Vec<String>,
    /// Each key with its caption.
    fields: Vec<(String, String)>,
}

/// The fields of its kind that the sheet has no column for.
fn free_fields(sheet: &Sheet, kind: Kind) -> Vec<(String, String)> {
    let mut fields = Vec::new();
    for (key, chinese, english) in
        [("biography", "简介", "Biography"), ("picture", "照片", "Picture")].into_iter().chain(CAPTIONS)
    {
        let is_of_kind = columns::vocabularies(kind).any(|table| table.fields.contains_key(key));
        if is_of_kind && sheet.column(key).is_none_or(|column| column.is_empty) {
            fields.push((key.to_owned(), if crate::language::is_chinese() { chinese } else { english }.to_owned()));
        }
    }
    fields
}

/// Gives each unknown column the field that the settings name for it. A column that asks for consent stays one.
pub fn apply(sheet: &mut Sheet, kind: Kind, survey: &mut Survey) -> Unknown {
    let fields = free_fields(sheet, kind);
    let unknown = sheet.columns.iter().filter(|column| column.meaning == Meaning::Unknown && !column.is_gate);
    let unknown: Vec<(String, String)> =
        unknown.map(|column| (format!("{}/{}", plural(kind), column.header), column.key.clone())).collect();
    for (name, old) in &unknown {
        let Some((_, key)) = survey.settings.meaning.iter().find(|(own, _)| fold(own) == fold(name)) else { continue };
        if free_fields(sheet, kind).iter().any(|(free, _)| free == key) {
            sheet.columns.retain(|column| column.key != *key);
            sheet.rekey(old, key);
        } else {
            let cause = t!(
                "这类记录没有这一项，或表里已有一列是它；这条设置未予采用",
                "records of this kind have no such field, or another column is that field already; the line is passed over"
            );
            survey.warnings.push(Problem::new(settings::FILE, None, cause).with(format!("meaning: {name} = {key}")));
        }
    }
    Unknown { names: unknown.into_iter().map(|(name, _)| name).collect(), fields }
}

/// Puts into the inventory what each unknown column may be said to be.
pub fn offer(sheet: &Sheet, unknown: Unknown, survey: &mut Survey) {
    let Some(listed) = survey.disclosure.listed_sheet(&sheet.place) else { return };
    for column in listed.columns.iter_mut().filter(|column| unknown.names.contains(&column.name)) {
        column.meanings = unknown.fields.clone();
    }
}
