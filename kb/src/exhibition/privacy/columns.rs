//! Which columns of a table are published.

use std::collections::HashSet;

use docent_catalogue::text::fold;
use docent_shared::inventory::{self, Item, Switch};

use super::Scope;
use crate::exhibition::approvals::Subject;
use crate::exhibition::columns::Meaning;
use crate::exhibition::sheet::{Column, Row, Sheet};
use crate::exhibition::survey::Survey;
use crate::exhibition::switches::{denied, pictures_in, samples};
use crate::exhibition::vocabulary::{MARKS, plain};
use crate::exhibition::{marks, numbers};
use crate::language::listed;
use crate::t;

/// Whether a name in `unpublished_columns` or `allowed_columns` means this column.
pub fn names(name: &str, column: &Column) -> bool {
    let is_header = |header: &String| plain(header) == plain(name);
    is_header(&column.header) || column.path.last().is_some_and(is_header) || name == column.key
}

/// Takes out of the sheet's rows the columns that are not published, and personal numbers out of the rest.
pub fn keep_columns(sheet: &mut Sheet, scope: &Scope, survey: &mut Survey) {
    let mut rows = std::mem::take(&mut sheet.rows);
    let mut published: Vec<&Column> = Vec::new();
    let mut entries = Vec::new();
    for column in sheet.columns.iter().filter(|column| !column.is_empty) {
        let name = format!("{}/{}", scope.name, column.header);
        if column.is_gate {
            let cause = t!("用来决定各行是否公开", "it decides which rows are published");
            entries.push(entry(column, &name, &rows, Some(cause), None));
            continue;
        }
        let is_allowed = survey.settings.allowed_columns.iter().any(|name| names(name, column));
        let is_approved = survey.approves(Subject::Column, &name) || (is_allowed && !is_marked(column));
        let cells = || rows.iter().filter_map(|row| row.cells.get(&column.key));
        let of_numbers = cells().filter(|text| numbers::without(text, &numbers::find(text)).is_empty()).count();
        let is_of_numbers = 2 * of_numbers > cells().count()
            || (column.key == "id" && cells().any(|text| !numbers::find(text).is_empty()));
        // A small number tells nothing, and printed labels rest on it.
        let is_harmless_id = column.key == "id" && cells().all(|text| text.parse::<u32>().is_ok());
        let doubt = match column.meaning {
            _ if column.is_hidden && !is_harmless_id => Some(t!("是隐藏的列", "hidden")),
            _ if is_of_numbers => Some(t!("是手机号、身份证号或银行卡号", "mobile, identity or bank numbers")),
            Meaning::Serial => Some(t!("只是行的序号", "it only counts the rows")),
            Meaning::Unknown => Some(t!("无法确定是给观众看的", "not known to be for visitors")),
            _ if is_marked(column) => Some(t!("表头标明不公开", "marked as private")),
            _ => None,
        };
        let switch = Subject::Column.switch(&name, doubt.is_some());
        if is_unpublished(sheet, column, scope.name, survey) {
            let is_denied = survey.denies(Subject::Column, &name);
            let is_named = is_in_unpublished_columns(column, survey);
            let cause = if is_named {
                t!("列在 unpublished_columns 中", "named in unpublished_columns")
            } else if is_denied {
                denied(doubt)
            } else {
                t!("它的中文列不予公开", "it is the English of a column that is held back")
            };
            survey.disclosure.hold_item(&sheet.place, Some(column.named()), cause.clone(), None);
            entries.push(entry(column, &name, &rows, Some(cause), (is_denied && !is_named).then_some(switch)));
            continue;
        }
        if let Some(cause) = doubt.filter(|_| !is_approved) {
            entries.push(entry(column, &name, &rows, Some(cause.clone()), Some(switch)));
            survey.disclosure.hold_item(&sheet.place, Some(column.named()), cause, Some(Subject::Column.line(&name)));
            // Mobile and identity numbers have never been ids, but other long numbers may be on printed labels.
            let may_be_printed = column.key == "id"
                && !cells().any(|text| numbers::find(text).iter().any(|number| matches!(number.digits.len(), 11 | 18)));
            if column.key == scope.title || may_be_printed {
                let cause = t!(
                    "记录的名称或网址要用到这一列，但它不予公开；请取消隐藏，列入 unpublished_columns，或在 exhibition.toml 中加上 {}",
                    "records take their names or addresses from this column, but it is held back; unhide it, name it in unpublished_columns, or add {} to exhibition.toml",
                    Subject::Column.line(&name)
                );
                survey.problems.push(sheet.problem_at(None, column, cause));
            }
            continue;
        }
        published.push(column);
        // Whoever approves a column of phone numbers means the numbers.
        for row in rows.iter_mut().filter(|_| !(is_approved && is_of_numbers)) {
            let spot = || Some(t!("第 {} 行{}", "row {} of {}", row.number, column.named()));
            row.cells.get_mut(&column.key).into_iter().for_each(|text| survey.redact(text, &sheet.place, spot));
        }
        // A record can't do without its name.
        entries.push(entry(column, &name, &rows, None, (column.key != scope.title).then_some(switch)));
        if column.key == scope.title {
            entries.extend(keep_pictures(column, &name, &mut rows, &sheet.place, survey));
        }
    }
    if let Some(listed) = survey.disclosure.listed_sheet(&sheet.place) {
        listed.columns = entries;
    }
    let keys: HashSet<&str> = published.iter().map(|column| column.key.as_str()).collect();
    for row in &mut rows {
        for key in row.struck_out.iter().filter(|key| keys.contains(key.as_str()) && *key != scope.title) {
            let spot = sheet.column(key).map(|column| t!("第 {} 行{}", "row {} of {}", row.number, column.named()));
            survey.disclosure.hold(
                &sheet.place,
                spot,
                t!("划有删除线；如要公开，请去掉删除线", "struck out; to publish, remove the line"),
                None,
            );
            row.cells.remove(key);
        }
        row.cells.retain(|key, text| keys.contains(key.as_str()) && !text.is_empty());
        row.pictures.retain(|(key, _)| keys.contains(key.as_str()));
    }
    let headers = listed(published.iter().map(|column| &column.header), usize::MAX);
    survey
        .disclosure
        .publish(&sheet.place, t!("{} 行，各列为 {headers}", "{} rows, with the columns {headers}", rows.len()));
    sheet.rows = rows;
}

/// The pictures in the column of names have a switch of their own. This gives its entry, if there are any.
fn keep_pictures(
    column: &Column,
    name: &str,
    rows: &mut [Row],
    place: &str,
    survey: &mut Survey,
) -> Option<inventory::Column> {
    if !rows.iter().flat_map(|row| &row.pictures).any(|(key, _)| *key == column.key) {
        // Its denial still fits while the rows that have the pictures are held back.
        survey.denies(Subject::Column, &pictures_in(name));
        return None;
    }
    let name = pictures_in(name);
    let label = t!("“{}”里的图片", "Pictures in {}", column.header);
    let cause = survey.denies(Subject::Column, &name).then(|| denied(None));
    if let Some(cause) = &cause {
        survey.disclosure.hold_item(place, Some(label.clone()), cause.clone(), None);
        for row in rows {
            row.pictures.retain(|(key, _)| *key != column.key);
        }
    }
    let item = Item { label, cause, switch: Some(Subject::Column.switch(&name, false)), ..Item::default() };
    Some(inventory::Column { item, name, ..Default::default() })
}

fn entry(
    column: &Column,
    name: &str,
    rows: &[Row],
    cause: Option<String>,
    switch: Option<Switch>,
) -> inventory::Column {
    let item =
        Item { label: column.header.clone(), spot: String::new(), sample: samples(rows, &column.key), cause, switch };
    inventory::Column { item, name: name.into(), ..Default::default() }
}

fn is_marked(column: &Column) -> bool {
    column
        .path
        .iter()
        .any(|header| header.starts_with(['_', '#']) || marks::refuses(header) || MARKS.working.occur_in(&fold(header)))
}

fn is_in_unpublished_columns(column: &Column, survey: &Survey) -> bool {
    let means_it = |name: &String| names(name, column) || column.path.iter().any(|group| plain(group) == plain(name));
    survey.settings.unpublished_columns.iter().any(means_it)
}

/// Whether the curator holds a column back, in a table of this kind. A column takes its English with it.
pub fn is_unpublished(sheet: &Sheet, column: &Column, kind: &str, survey: &Survey) -> bool {
    let original = column.key.strip_suffix("_en").and_then(|key| sheet.column(key));
    let is_named = |column: &Column| {
        is_in_unpublished_columns(column, survey)
            || survey.denies(Subject::Column, &format!("{kind}/{}", column.header))
    };
    is_named(column) || original.is_some_and(|original| is_named(original) || is_marked(original))
}
