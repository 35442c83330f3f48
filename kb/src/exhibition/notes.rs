//! The rows of a table that are no records: totals, signatures, headings, and the header of a further table.

use docent_engine::card::normal;
use docent_engine::text::fold;

use super::columns::Meaning;
use super::privacy::Scope;
use super::sheet::{Row, Sheet};
use super::vocabulary::ROWS;

pub enum Note {
    /// A form that was numbered in advance.
    Blank,
    Footer,
    Heading,
    Header,
}

/// 合计, 共25人 or 填表人：张三, but not 共和县.
fn is_footer(text: &str) -> bool {
    let start = fold(&text.chars().take(20).collect::<String>());
    let ends_word = |rest: &str| rest.is_empty() || rest.starts_with(|c: char| c.is_ascii_digit() || ":(".contains(c));
    ROWS.footers.iter().any(|word| {
        start.trim_start_matches('(').strip_prefix(word).is_some_and(|rest| ends_word(rest.trim_end_matches(')')))
    })
}

/// 一、传统技艺, 省级（5人） or a whole sentence, where a name should be.
fn is_heading(text: &str) -> bool {
    let folded = fold(text);
    let is_numbered = folded.trim_start_matches(|c: char| "(一二三四五六七八九十".contains(c)).starts_with(['、', ')']);
    let before_unit = ["人)", "名)", "项)"].iter().find_map(|unit| folded.strip_suffix(unit));
    is_numbered
        || before_unit.is_some_and(|rest| rest.ends_with(|c: char| c.is_ascii_digit()))
        || folded.contains([':', '。'])
}

/// `None` for a record.
pub fn kind(row: &Row, sheet: &Sheet, scope: &Scope) -> Option<Note> {
    let filled = || sheet.columns.iter().filter(|column| !column.is_empty && row.cells.contains_key(&column.key));
    let mut content =
        filled().filter(|column| column.meaning != Meaning::Serial || row.cells[&column.key].parse::<f64>().is_err());
    let Some(first) = content.next().map(|column| &row.cells[&column.key]) else { return Some(Note::Blank) };
    let is_alone = content.next().is_none();
    let title = row.cells.get(scope.title);
    // A question may be anything, even 联系电话.
    if scope.title != "name" {
        return (row.is_banner || (title.is_none() && is_footer(first))).then_some(Note::Footer);
    }
    let meaning = |text: &String| (scope.resolve)(std::slice::from_ref(text));
    let is_short = |text: &&String| text.len() < 30;
    if row.cells.values().filter(is_short).any(|text| {
        matches!(text.as_str(), "姓名" | "名称" | "序号")
            || Some(text) == title && meaning(text) == Meaning::Field("name".into())
    }) && row.cells.values().filter(|text| meaning(text).is_known()).count() > usize::from(row.cells.len() > 3)
        && !is_alone
    {
        return Some(Note::Header);
    }
    let is_signed = title.is_none() && row.cells.values().any(|text| is_footer(text) && text.contains([':', '：']));
    if is_footer(first) || title.is_some_and(|title| is_footer(title)) || is_signed {
        return Some(Note::Footer);
    }
    let is_wide = sheet.columns.len() > 2;
    let is_heading = match title {
        Some(title) => is_alone && (row.is_banner || (sheet.columns.len() > 1 && is_heading(title))),
        None if is_alone => {
            row.is_banner || is_heading(first) || (is_wide && !(row.cells.contains_key("id") && first.is_ascii()))
        }
        None => row.cells.values().all(|text| is_heading(text) || text.contains('年') && normal::date(text).is_some()),
    };
    is_heading.then_some(Note::Heading)
}
