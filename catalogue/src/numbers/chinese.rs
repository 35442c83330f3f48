//! Numbers in Chinese numerals, and the characters that multiply a number.

use super::{Number, Reading};
use crate::numerals;

/// A longer run of numerals is no quantity.
const MAX_NUMERALS: usize = 12;
const NUMERALS: &str = "零〇一二两三四五六七八九十百千万";
const SCALES: [(&str, f64); 7] =
    [("千万", 1e7), ("百万", 1e6), ("亿", 1e8), ("万", 1e4), ("千", 1e3), ("百", 1e2), ("个世纪", 1e2)];
/// After these units' 千, a number may be in kilograms or in grams, in kilometres or in metres.
const METRIC_UNITS: [char; 2] = ['克', '米'];
const OVER: [char; 2] = ['多', '余'];

pub fn is_numeral(c: char) -> bool {
    NUMERALS.contains(c)
}

/// The values of a number that `text` multiplies, as 万 does, and the text after that.
pub fn scaled(value: f64, text: &str) -> Option<(Vec<f64>, &str)> {
    let text = text.trim_start_matches(' ').trim_start_matches(OVER);
    let (word, scale) = SCALES.into_iter().find(|(word, _)| text.starts_with(*word))?;
    let after = &text[word.len()..];
    let is_metric = word == "千" && after.starts_with(METRIC_UNITS);
    Some((if is_metric { vec![value, value * scale] } else { vec![value * scale] }, after))
}

fn value_of(run: &str) -> Option<f64> {
    numerals::value(run).map(|value| value as f64)
}

/// `text` starts with a numeral.
pub fn in_numerals<'a>(before: &str, text: &'a str) -> Reading<'a> {
    let after = text.trim_start_matches(is_numeral);
    let run = &text[..text.len() - after.len()];
    let length = run.chars().count();
    if length > MAX_NUMERALS {
        return (None, after);
    }
    let Some(value) = value_of(run) else {
        return (Some(Number { values: range(run), is_required: false }), after);
    };
    // 数十年 is no exact count.
    let is_exact = !before.ends_with(['数', '几']);
    if let Some((values, after)) = scaled(value, after) {
        return (Some(Number { values, is_required: is_exact }), after);
    }

    let is_over = after.starts_with(OVER);
    let is_counted = is_over || before.ends_with('第') || numerals::quantity(text).is_some();
    // A single numeral with no unit is a part of a word, as in 三弦.
    if length == 1 && !is_counted && !before.ends_with('初') {
        return (None, after);
    }
    let mut values = vec![value];
    if length > 1 && run.ends_with('千') && after.starts_with(METRIC_UNITS) {
        values.insert(0, value / 1e3);
    }
    // 千百年 only means "long", but 百余件 is a count. The 五 of 三点五 is a fraction.
    let is_vague = !is_exact || before.ends_with('点') || (!is_over && run.chars().all(|c| "百千万".contains(c)));
    (Some(Number { values, is_required: is_counted && !is_vague && value > 1.0 }), after)
}

/// The ends of a range such as 七八 or 两三百, and its first numeral, as in "two or three hundred".
fn range(run: &str) -> Vec<f64> {
    let digits = run.char_indices().filter(|(_, c)| !"十百千万".contains(*c));
    let mut ends: Vec<String> = digits.map(|(at, c)| format!("{}{}", &run[..at], &run[at + c.len_utf8()..])).collect();
    ends.push(run.chars().take(1).collect());
    ends.iter().filter_map(|end| value_of(end)).collect()
}
