//! The one form of a cell, however an office wrote it.

use docent_engine::card::normal;
use docent_engine::text::{fold, is_han};
use docent_shared::field::Field;

use super::problem::quoted;

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const FORMULA_ERRORS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"];

/// With a doubt about it, if there is one.
pub fn tidy(key: &str, text: &str) -> (String, Option<String>) {
    if FORMULA_ERRORS.contains(&text) {
        return (String::new(), Some(format!("{text} is a formula's error, and is left out")));
    }
    let tidied = match key {
        "birth_date" => return date(text),
        "project_number" => normal::value(Field::ProjectNumber, text),
        "gender" if text.chars().count() <= "female".len() => normal::value(Field::Gender, text),
        // Data tools save a column of whole numbers as 12.0 once it has a gap.
        "id" | "project_id" | "batch" | "batch_year" => whole_number(key, text).unwrap_or_else(|| text.to_owned()),
        "name" => unspaced(text, char::is_whitespace),
        "project_name" | "category" | "applicant" | "region" | "protection_unit" => unspaced(text, char::is_control),
        _ => text.to_owned(),
    };
    (tidied, None)
}

fn whole_number(key: &str, text: &str) -> Option<String> {
    let bare = match key {
        "batch" => text.trim_start_matches('第').trim_end_matches('批'),
        "batch_year" => text.trim_end_matches('年'),
        _ => text,
    };
    let ordinal = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十"]
        .iter()
        .position(|digit| *digit == bare)
        .filter(|_| key == "batch");
    let digits = bare
        .split_once('.')
        .map_or(Some(bare), |(whole, fraction)| fraction.bytes().all(|byte| byte == b'0').then_some(whole));
    ordinal
        .map(|index| (index + 1).to_string())
        .or(digits.filter(|digits| digits.parse::<u64>().is_ok()).map(str::to_owned))
}

/// Without the gaps that only lay a cell out: 王　丽, or a line that is broken by hand.
fn unspaced(text: &str, is_gap: fn(char) -> bool) -> String {
    let join = |text: String, piece: &str| {
        let is_chinese = text.ends_with(|c: char| is_han(c) || "、，".contains(c))
            && piece.starts_with(|c: char| is_han(c) || c == '（');
        if text.is_empty() || is_chinese { text + piece } else { text + " " + piece }
    };
    text.split(is_gap).map(str::trim).filter(|piece| !piece.is_empty()).fold(String::new(), join)
}

/// The day that Excel counts so, from 1906 to 2064. Smaller numbers are years.
pub fn serial_date(serial: f64) -> Option<String> {
    let time = (2200.0..60_000.0)
        .contains(&serial)
        .then(|| calamine::ExcelDateTime::new(serial, calamine::ExcelDateTimeType::DateTime, false))?;
    let (year, month, day, ..) = time.to_ymd_hms_milli();
    Some(format!("{year}-{month:02}-{day:02}"))
}

fn date(text: &str) -> (String, Option<String>) {
    let folded = fold(text.trim_end_matches("00:00:00").trim_end_matches("0:00").trim_end_matches('T'));
    let folded = folded.strip_suffix(".0").unwrap_or(&folded);
    let numbers: Vec<u32> =
        folded.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect();
    let month = (1..).zip(MONTHS).find(|(_, name)| folded.contains(name)).map(|(month, _): (u32, _)| month);
    let either = |year: u32, one: &str, other: &str| {
        (
            year.to_string(),
            Some(format!(
                "{} may be {one} or {other}, so only its year is used; write it as {year}-01 or {year}年1月",
                quoted(text)
            )),
        )
    };
    let ordered = match (&numbers[..], month) {
        (&[year @ 1800..=2100, 1], None) if folded == format!("{year}.1") => {
            return either(year, "January", "October without its zero");
        }
        (&[first @ 1..=12, second @ 1..=12, year @ 1800..=2100], None) if first != second => {
            return either(year, "day first", "month first");
        }
        (&[first, second, year @ 1800..=2100], None) => format!("{year}-{}-{}", first.min(second), first.max(second)),
        (&[month, year @ 1800..=2100], None) | (&[year], Some(month)) => format!("{year}-{month}"),
        (&[day, year @ 1800..=2100] | &[year, day], Some(month)) => format!("{year}-{month}-{day}"),
        _ => folded.to_owned(),
    };
    match normal::date(&ordered).or_else(|| serial_date(folded.parse().ok()?)) {
        Some(date) => (date, None),
        None => (
            text.to_owned(),
            Some(format!("{} is shown as written, but can't help to link a card; write it as 1953-07", quoted(text))),
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_has_one_form_or_a_doubt() {
        for text in ["1953年7月", "1953.07", "1953.7", "195307", "7/1953", "July 1953", "一九五三年七月"] {
            assert_eq!(date(text), ("1953-07".into(), None), "{text}");
        }
        for text in
            ["19555", "19555.0", "15/7/1953", "7/15/1953", "1953/7/15 0:00", "1953-07-15T00:00:00", "15 Jul 1953"]
        {
            assert_eq!(date(text), ("1953-07-15".into(), None), "{text}");
        }
        for (text, kept) in [("1953.1", "1953"), ("3/7/1953", "1953"), ("Jul-53", "Jul-53"), ("不详", "不详")] {
            assert!(matches!(date(text), (date, Some(_)) if date == kept), "{text}");
        }
    }

    #[test]
    fn layout_goes_and_words_stay_apart() {
        let tidied = [
            ("name", "王　丽"),
            ("name", "Lin  Xiufang"),
            ("category", "传统体育、\n游艺与杂技"),
            ("batch", "第三批"),
            ("id", "007"),
        ];
        assert_eq!(
            tidied.map(|(key, text)| tidy(key, text).0),
            ["王丽", "Lin Xiufang", "传统体育、游艺与杂技", "3", "007"]
        );
    }
}
