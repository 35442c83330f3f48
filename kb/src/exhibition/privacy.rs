//! Takes out of a sheet what must reach no file of the site.

use docent_engine::text::fold;

use super::Findings;
use super::columns::{is_one_of, plain};
use super::problem::quoted;
use super::settings::Settings;
use super::sheet::{Column, Row, Sheet};

const YES: &str = "是|yes|y|true|1|√|✓|x|公开|已公开|发布|已发布|published|public";
const NO: &str = "否|no|n|false|0|×";
/// In any of these columns, one of these words keeps a row back.
const STATES: (&str, &str) = (
    "状态|发布状态|公开状态|审核状态|status",
    "不公开|未公开|不发布|未发布|草稿|内部|待审核|未审核|unpublished|private|draft|hidden",
);
const MARKS: [&str; 7] = ["不公开", "不发布", "(内部)", "内部备注", "unpublished", "(private)", "(internal)"];
const PERSONAL: &str = "电话|手机|联系方式|身份证|证件号|护照|银行|住址|邮箱|phone|mobile|idcard|idnumber|identity|passport|email|homeaddress";

/// Whether it holds a mobile, landline or identity number.
fn has_personal_number(text: &str) -> bool {
    let folded = fold(text).replace("+86", "");
    let is_one = |run: &str| {
        let digits = run.replace(['-', '(', ')'], "");
        match digits.as_bytes() {
            [b'1', b'3'..=b'9', ..] if digits.len() == 11 => true,
            [b'0', b'1'..=b'9', ..] => (11..=12).contains(&digits.len()),
            // With a birth date from its seventh digit. An identity number's check digit may be an X.
            [_, _, _, _, _, _, b'1', b'9', ..] | [_, _, _, _, _, _, b'2', b'0', ..] => {
                (17..=18).contains(&digits.len()) && !run.contains('-')
            }
            _ => false,
        }
    };
    // Excel shows eighteen digits as 1.10101E+17.
    folded.ends_with("e+17") || folded.split(|c: char| !c.is_ascii_digit() && !"-()".contains(c)).any(is_one)
}

/// For a column that says whether a row is published, the answer that publishes it.
fn publishing_answer(header: &str) -> Option<bool> {
    let (header, has) = (plain(header), |header: &str, words: &str| words.split('|').any(|word| header.contains(word)));
    let is_question = header.starts_with("是否") && has(&header, "公开|发布");
    if is_one_of(&header, "不公开|不发布|未发布|unpublished|private|draft")
        || (is_question && has(&header, "不公开|不发布"))
    {
        return Some(false);
    }
    (is_question || is_one_of(&header, "公开|发布|published|publish|public")).then_some(true)
}

/// Whether a row is published. One that can't be told is not.
fn is_published(sheet: &Sheet, flags: &[&Column], row: &Row, findings: &mut Findings) -> bool {
    let mut allows = |column: &Column| {
        let Some(text) = row.cells.get(&column.key) else { return true };
        let (wanted, says) = (publishing_answer(&column.header), |words: &str| is_one_of(&fold(text), words));
        match wanted {
            _ if (wanted.is_some() || is_one_of(&plain(&column.header), STATES.0)) && says(STATES.1) => false,
            Some(wanted) if says(YES) || says(NO) => says(YES) == wanted,
            Some(_) => {
                let cause = format!("{} is neither yes nor no; write 是 or 否", quoted(text));
                findings.problems.push(sheet.problem(Some(row.number), &column.key, cause));
                false
            }
            None => true,
        }
    };
    flags.iter().all(|column| allows(column))
}

/// Whether a setting's name for a column means this one.
pub fn names(name: &str, column: &Column) -> bool {
    plain(name) == plain(&column.header) || name == column.key
}

/// Gives the rows that are unpublished.
pub fn withhold(sheet: &mut Sheet, settings: &Settings, findings: &mut Findings) -> Vec<Row> {
    let rows = std::mem::take(&mut sheet.rows);
    let is_flag =
        |column: &&Column| publishing_answer(&column.header).is_some() || is_one_of(&plain(&column.header), STATES.0);
    let flags: Vec<&Column> = sheet.columns.iter().filter(is_flag).collect();
    let (published, unpublished) = rows.into_iter().partition(|row| is_published(sheet, &flags, row, findings));
    sheet.rows = published;

    let mut withheld = Vec::new();
    for column in &sheet.columns {
        let (key, header) = (&column.key, plain(&column.header));
        let is_in = |list: &[String]| list.iter().any(|name| names(name, column));
        let is_marked = column.header.starts_with(['_', '#'])
            || publishing_answer(&column.header).is_some()
            || MARKS.iter().any(|mark| header.contains(mark));
        if is_marked
            || is_in(&settings.unpublished_columns)
            || (is_one_of(&header, STATES.0) && !Vec::is_empty(&unpublished))
        {
            withheld.extend([key.clone(), format!("{key}_en")]);
            continue;
        }
        let is_checked =
            !is_in(&settings.allowed_columns) && !["url", "picture", "sound", "video"].contains(&key.as_str());
        let personal = |row: &&Row| {
            is_checked && row.cells.get(key).is_some_and(|text| !text.starts_with("http") && has_personal_number(text))
        };
        let (found, allow) = (
            sheet.rows.iter().find(personal).map(|row| row.number),
            format!("add {} to allowed_columns in exhibition.toml", quoted(&column.header)),
        );
        if key.starts_with("biography") || key.starts_with("description") || key == "name" {
            let cause = format!(
                "it seems to hold a phone or identity number, which will be published; take it out, or {allow}"
            );
            findings.warnings.extend(found.map(|row| sheet.problem(Some(row), key, cause)));
        } else if is_checked
            && (found.is_some() || header == "tel" || PERSONAL.split('|').any(|word| header.contains(word)))
        {
            let cause =
                format!("it looks like phone or identity numbers, so the column is held back; to publish it, {allow}");
            findings.warnings.push(sheet.problem(found, key, cause));
            withheld.push(key.clone());
        }
    }
    sheet.rows.iter_mut().for_each(|row| row.cells.retain(|key, _| !withheld.contains(key)));
    unpublished
}

#[cfg(test)]
mod tests {
    #[test]
    fn phone_and_identity_numbers_are_told_from_dates_and_codes() {
        for text in [
            "138 0013 8000",
            "+86-13800138000",
            "联系(0512)65551234",
            "0512-65551234",
            "11010119530701001X",
            "1.10101E+17",
        ] {
            assert!(super::has_personal_number(text), "{text}");
        }
        for text in ["2026-08-06T10:35:17+00:00", "I-001_01_522630", "1953-07", "20080607", "1368-1644"] {
            assert!(!super::has_personal_number(text), "{text}");
        }
    }
}
