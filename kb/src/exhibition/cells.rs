//! The one form of a cell, however an office wrote it.

use std::collections::BTreeMap;

use docent_catalogue::text::{fold, is_han};
use docent_scan::card::normal;
use docent_shared::field::Field;

use super::vocabulary::{ROWS, consists_of, split_brackets};
use crate::office::shown;
use crate::t;

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const FORMULA_ERRORS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!"];

/// With a doubt about it, if there is one.
pub fn tidy(key: &str, text: &str) -> (String, Option<String>) {
    if FORMULA_ERRORS.contains(&text) {
        return (
            String::new(),
            Some(t!(
                "是公式的错误值，未予采用；请改正公式",
                "it is a formula's error, and is left out; mend the formula"
            )),
        );
    }
    let tidied = match key {
        "id" | "accession_number" | "death_date" if is_placeholder(text) => String::new(),
        "birth_date" | "death_date" => return date(text),
        "level" => level(text),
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

fn is_placeholder(text: &str) -> bool {
    ROWS.placeholders.has(&fold(text)) || !text.contains(char::is_alphanumeric)
}

/// Parts the cells that hold two fields, such as `2006(第一批)` and 已故（2018）. `living_header` heads the latter.
pub fn separate(fields: &mut BTreeMap<String, String>, living_header: &str) {
    for key in ["batch_year", "batch"] {
        let Some(text) = fields.get(key).map(|text| fold(text)) else { continue };
        let year = years(&text).filter(|years| years.len() == 1).map(|years| years[0].to_owned());
        let batch = text.split_once('第').and_then(|(_, rest)| whole_number("batch", rest.split_once('批')?.0));
        let batch = batch.or_else(|| whole_number("batch", &text).filter(|_| key == "batch" && year.is_none()));
        let own = if key == "batch" { &batch } else { &year };
        if let Some(own) = own.clone().filter(|_| text.matches('批').count() <= 1) {
            fields.insert(key.into(), own);
            for (other, value) in [("batch_year", year), ("batch", batch)] {
                if let Some(value) = value {
                    fields.entry(other.into()).or_insert(value);
                }
            }
        }
    }
    if let Some(name) = fields.get_mut("project_name").filter(|name| name.ends_with("级）") || name.ends_with("级)"))
    {
        name.truncate(name.rfind(['（', '(']).filter(|&at| at > 0).unwrap_or(name.len()));
    }
    if let Some(title) =
        fields.get("称号").map(|title| level(title)).filter(|level| level.ends_with('级') && level.chars().count() <= 4)
    {
        fields.entry("level".into()).or_insert(title);
    }
    // Only whether and when is taken from it, since such a cell may go on to tell of an illness.
    if let Some(text) = fields.remove("living").map(|text| fold(text.as_str())) {
        let is_asked = ROWS.alive.occur_in(&fold(living_header));
        if ROWS.dead.occur_in(&text) || (is_asked && matches!(split_brackets(&text).0.as_str(), "否" | "no")) {
            let start = years(&text).filter(|years| years.len() == 1).and_then(|years| text.find(years[0]));
            let is_of_date = |c: char| c.is_ascii_digit() || "年月日.-/".contains(c);
            match start.and_then(|start| text[start..].split(|c| !is_of_date(c)).next()) {
                Some(date) => drop(fields.entry("death_date".into()).or_insert(date.into())),
                None if fields.contains_key("death_date") => {}
                None => drop(fields.insert("living".into(), "已故".into())),
            }
        } else if ROWS.alive.iter().any(|word| text.starts_with(word))
            || (is_asked && matches!(text.as_str(), "是" | "yes"))
        {
            let has_died = fields.get("death_date").is_some_and(|date| date.contains(char::is_numeric));
            fields.extend((!has_died).then(|| ("living".into(), "在世".into())));
        }
    }
    fields.retain(|key, text| {
        key != "death_date" || !consists_of(&fold(text), &[&ROWS.alive]) || text.contains(|c: char| c.is_ascii_digit())
    });
}

/// The runs of four digits in a folded text, if it has any.
fn years(text: &str) -> Option<Vec<&str>> {
    let years: Vec<&str> = text.split(|c: char| !c.is_ascii_digit()).filter(|digits| digits.len() == 4).collect();
    (!years.is_empty()).then_some(years)
}

/// 省 and 省级代表性传承人 are 省级.
fn level(text: &str) -> String {
    let folded = fold(text);
    let bare =
        ["传承人", "项目", "代表性", "非遗", "级"].iter().fold(folded.as_str(), |text, end| text.trim_end_matches(end));
    match bare {
        "国" | "国家" => "国家级".into(),
        "省" | "自治区" | "市" | "州" | "盟" | "县" | "区" | "旗" => format!("{bare}级"),
        _ => text.into(),
    }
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
pub fn unspaced(text: &str, is_gap: fn(char) -> bool) -> String {
    let join = |text: String, piece: &str| {
        let is_chinese = text.ends_with(|c: char| is_han(c) || "、，".contains(c))
            && piece.starts_with(|c: char| is_han(c) || c == '（');
        if text.is_empty() || is_chinese { text + piece } else { text + " " + piece }
    };
    text.split(is_gap).map(str::trim).filter(|piece| !piece.is_empty()).fold(String::new(), join)
}

/// The day that Excel counts so, from 1906 to 2064. Smaller numbers are years, and one with a fraction is a slip.
fn serial_date(serial: f64) -> Option<String> {
    ((2200.0..60_000.0).contains(&serial) && serial.fract() == 0.0).then(|| shown::day(serial, false))
}

fn date(text: &str) -> (String, Option<String>) {
    let folded = fold(text.trim_end_matches("00:00:00").trim_end_matches("0:00").trim_end_matches('T'));
    let folded = folded.strip_suffix(".0").unwrap_or(&folded);
    let numbers: Vec<u32> =
        folded.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect();
    let month = (1..).zip(MONTHS).find(|(_, name)| folded.contains(name)).map(|(month, _): (u32, _)| month);
    let ordered = match (&numbers[..], month) {
        (&[year @ 1800..=2100, 1], None) if folded == format!("{year}.1") => {
            let doubt = t!(
                "可能是 1 月，也可能是少了 0 的 10 月，所以只采用年份；请写成“1953年1月”这样",
                "it may be January, or October without its zero, so only its year is used; write it as 1953-01"
            );
            return (year.to_string(), Some(doubt));
        }
        (&[first @ 1..=12, second @ 1..=12, year @ 1800..=2100], None) if first != second => {
            let doubt = t!(
                "分不清哪个是月、哪个是日，所以只采用年份；请写成“1953年7月3日”这样",
                "the day or the month may come first, so only its year is used; write it as 1953-07-03"
            );
            return (year.to_string(), Some(doubt));
        }
        (&[first, second, year @ 1800..=2100], None) => format!("{year}-{}-{}", first.min(second), first.max(second)),
        (&[month, year @ 1800..=2100], None) | (&[year], Some(month)) => format!("{year}-{month}"),
        (&[day, year @ 1800..=2100] | &[year, day], Some(month)) => format!("{year}-{month}-{day}"),
        _ => folded.to_owned(),
    };
    match docent_catalogue::normal::date(&ordered).or_else(|| serial_date(folded.parse().ok()?)) {
        Some(date) => (date, None),
        None => (
            text.to_owned(),
            Some(t!(
                "不是日期，照原样显示；请写成“1953年7月”这样",
                "it is no date, and is shown as written; write it as 1953-07"
            )),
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
    fn a_serial_with_a_fraction_is_kept_as_written() {
        for key in ["birth_date", "death_date"] {
            assert!(matches!(tidy(key, "19944.08"), (date, Some(_)) if date == "19944.08"), "{key}");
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
