//! Changes `exhibition.toml`. A change is written whole or not at all, and no comment is lost.

use std::io::Write;
use std::path::{Path, PathBuf};

use docent_catalogue::text::fold;
use docent_shared::inventory::Switch;
use docent_shared::studio::Change;
use serde_json::Value as Json;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike, Value};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::settings::{self, FILE};
use super::{Problem, read_text};
use crate::t;

/// These are written as dotted lines at the top, where `check` tells the curator to paste approvals.
const DOTTED: [&str; 3] = ["approve", "meaning", "colours"];
/// No setting lies deeper.
const MAX_DEPTH: usize = 3;

/// The settings' file, in whatever case its name is written.
fn file_in(folder: &Path) -> PathBuf {
    let entry =
        folder.read_dir().into_iter().flatten().flatten().find(|entry| entry.file_name().eq_ignore_ascii_case(FILE));
    entry.map_or_else(|| folder.join(FILE), |entry| entry.path())
}

/// The settings as they are written. Those of a missing or broken file are empty.
pub fn current(folder: &Path) -> Json {
    let mut table: toml::Table = read_text(&file_in(folder)).unwrap_or_default().parse().unwrap_or_default();
    if let Some(colours) = table.remove("colors") {
        table.insert("colours".into(), colours);
    }
    serde_json::to_value(table).unwrap_or_default()
}

/// Publishing approves a thing only if it needs that, so that a later remark in its row can still hold it back.
pub fn flip(folder: &Path, switch: &Switch, is_public: bool) -> Result<(), Problem> {
    let line = |name: &str, value: Json| Change::new(&["approve", switch.subject.as_str(), name], value);
    let mut changes = Vec::new();
    if switch.approved_as.as_ref() != Some(&switch.held_as) {
        changes.push(line(&switch.held_as, if is_public { Json::Null } else { Json::Bool(false) }));
    }
    match &switch.approved_as {
        Some(name) if is_public || *name == switch.held_as => changes.push(line(name, Json::Bool(is_public))),
        Some(name) => changes.push(line(name, Json::Null)),
        None => {}
    }
    apply(folder, &changes)
}

/// Refuses changes after which the settings could not be read.
pub fn apply(folder: &Path, changes: &[Change]) -> Result<(), Problem> {
    let file = file_in(folder);
    let old = if file.exists() { read_text(&file)? } else { String::new() };
    let mut document: DocumentMut =
        old.parse().map_err(|error| settings::parse(&old).err().unwrap_or_else(|| Problem::new(FILE, None, error)))?;
    for change in changes {
        let cause = || t!("这项设置不能这样填写", "this setting can't be given such a value");
        make(&mut document, change).ok_or_else(|| Problem::new(FILE, None, cause()).with(change.path.join(".")))?;
    }
    let new = with_comments_of(&old, document.to_string());
    settings::parse(&new)?;
    replace(folder, &file, &new).map_err(|cause| {
        let cause = t!(
            "无法保存（{cause}）；如果它正被别的程序打开，请先关闭",
            "it can't be saved ({cause}); if another program has it open, close it"
        );
        Problem::new(FILE, None, cause)
    })
}

fn replace(folder: &Path, file: &Path, text: &str) -> std::io::Result<()> {
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    if let Ok(old) = file.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(file)?;
    Ok(())
}

/// `None` if the value doesn't fit where it is to go.
fn make(document: &mut DocumentMut, change: &Change) -> Option<()> {
    let (key, sections) = change.path.split_last().filter(|_| change.path.len() <= MAX_DEPTH)?;
    let mut table: &mut dyn TableLike = document.as_table_mut();
    if let Some(rows) = change.value.as_array().filter(|rows| sections.is_empty() && rows.iter().any(Json::is_object)) {
        return put_rows(table, key, rows);
    }
    for section in sections {
        let name = if section == "colours" && table.contains_key("colors") { "colors" } else { section.as_str() };
        if !table.contains_key(name) {
            let mut inner = Table::new();
            inner.set_dotted(DOTTED.contains(&sections[0].as_str()));
            inner.set_implicit(true);
            table.insert(name, Item::Table(inner));
        }
        table = table.get_mut(name)?.as_table_like_mut()?;
    }
    put(table, key, &change.value)
}

/// Other spellings of the key go, since the reader takes them for the same one.
fn put(table: &mut dyn TableLike, key: &str, json: &Json) -> Option<()> {
    let mut leaving: Vec<String> = table.iter().map(|(own, _)| own.to_owned()).collect();
    leaving.retain(|own| fold(own) == fold(key) && (own != key || json.is_null()));
    for own in leaving {
        table.remove(&own);
    }
    if json.is_null() {
        return Some(());
    }
    let mut value = plain_value(json)?;
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(key, Item::Value(value))),
    }
    Some(())
}

/// A list of sections such as `[[tour]]`. Each takes the place, and so the comments, of the one that stood there.
fn put_rows(table: &mut dyn TableLike, key: &str, rows: &[Json]) -> Option<()> {
    let old = table.get(key).and_then(Item::as_array_of_tables).cloned().unwrap_or_default();
    let mut sections = ArrayOfTables::new();
    for (place, row) in rows.iter().enumerate() {
        let fields = row.as_object()?;
        let mut section = old.get(place).cloned().unwrap_or_default();
        section.retain(|key, _| fields.contains_key(key));
        for (key, value) in fields {
            put(&mut section, key, value)?;
        }
        sections.push(section);
    }
    table.insert(key, Item::ArrayOfTables(sections));
    Some(())
}

fn plain_value(json: &Json) -> Option<Value> {
    match json {
        Json::Bool(flag) => Some(Value::from(*flag)),
        Json::String(text) => Some(Value::from(text)),
        Json::Number(number) => number.as_i64().map(Value::from).or_else(|| number.as_f64().map(Value::from)),
        Json::Array(items) => items.iter().map(plain_value).collect::<Option<toml_edit::Array>>().map(Value::from),
        Json::Null | Json::Object(_) => None,
    }
}

fn comments(text: &str) -> Vec<&str> {
    let tokens = Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
    tokens.filter_map(|token| text.get(token.span().start()..token.span().end())).collect()
}

/// A line that is taken away takes its comments with it, so those are put back at the end.
fn with_comments_of(old: &str, mut new: String) -> String {
    let mut lost = comments(old);
    for kept in comments(&new) {
        if let Some(place) = lost.iter().position(|comment| *comment == kept) {
            lost.remove(place);
        }
    }
    for comment in lost {
        new.extend([if new.is_empty() || new.ends_with('\n') { "" } else { "\n" }, comment, "\n"]);
    }
    new
}
