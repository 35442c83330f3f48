//! The numbers of a text by their value, so that 百余, 100 and "a hundred" are the same.

use std::collections::HashSet;

use docent_catalogue::numerals;

/// On each line a number's words, a tab and its value. A month counts as its number.
const WORDS: &str = include_str!("../../words/numbers.tsv");
/// A longer run of numerals is no quantity.
const MAX_NUMERALS: usize = 12;
const CHINESE_NUMERALS: &str = "零〇一二两三四五六七八九十百千万";

/// Equal for equal values, to three decimal places.
fn key(value: f64) -> String {
    format!("{value:.3}")
}

/// The value of the digits that `text` starts with, as in 2,000 or 1.5, and what follows them.
fn digits(text: &str) -> Option<(f64, &str)> {
    let count = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut end = count(text);
    if end == 0 {
        return None;
    }
    // In 1953,100 the comma parts two numbers.
    let may_be_grouped = end <= 3;
    while may_be_grouped && starts_with_group(&text[end..]) {
        end += 4;
    }
    let decimals = text[end..].strip_prefix('.').map_or(0, count);
    if decimals > 0 {
        end += 1 + decimals;
    }
    Some((text[..end].replace(',', "").parse().ok()?, &text[end..]))
}

/// Whether `text` starts with a comma and exactly three digits.
fn starts_with_group(text: &str) -> bool {
    text.strip_prefix(',').is_some_and(|rest| rest.bytes().take_while(u8::is_ascii_digit).count() == 3)
}

/// The value of an English word for a number, in lower case.
pub fn word_value(word: &str) -> Option<f64> {
    let mut lines = WORDS.lines().filter_map(|line| line.split_once('\t'));
    lines.find(|(words, _)| words.split(' ').any(|own| own == word))?.1.parse().ok()
}

/// The numbers that a folded text gives in digits or in English words. "One" alone is seldom a count, and is left out.
pub fn stated(text: &str) -> HashSet<String> {
    let mut found = HashSet::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        if let Some((value, after)) = digits(rest) {
            let scale = [("万", 1e4), ("亿", 1e8)]
                .into_iter()
                .find(|(unit, _)| after.trim_start_matches(['多', '余']).starts_with(*unit))
                .map_or(1.0, |(_, scale)| scale);
            let (value, after) = continued(value * scale, after);
            found.insert(key(value));
            rest = after;
        } else if first.is_ascii_alphabetic() {
            let (word, after) = first_word(rest);
            rest = after;
            if let Some(value) = word_value(word) {
                let (value, after) = continued(value, after);
                if word != "one" || value > 1.0 {
                    found.insert(key(value));
                }
                rest = after;
            }
        } else {
            rest = &rest[first.len_utf8()..];
        }
    }
    found
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count())
}

/// Takes in the words that go on with a number, as in "twenty-five" and "3 million".
fn continued(mut value: f64, mut rest: &str) -> (f64, &str) {
    while let Some((word, after)) = rest.strip_prefix([' ', '-']).map(first_word) {
        match word_value(word) {
            Some(scale) if scale >= 100.0 => value *= scale,
            Some(unit) if unit < 10.0 && rest.starts_with('-') && value >= 20.0 => value += unit,
            _ => break,
        }
        rest = after;
    }
    (value, rest)
}

/// Every number that a folded passage may be said to hold: the stated ones, those in Chinese numerals, and decades.
pub fn held(text: &str) -> HashSet<String> {
    let mut found = stated(text);
    let mut century = 20.0;
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let before = &text[..text.len() - rest.len()];
        let (value, after) = if let Some((value, after)) = digits(rest) {
            // A date such as 1953.07 is two numbers.
            let parts = rest[..rest.len() - after.len()].split_once('.').filter(|(year, _)| year.len() == 4);
            let parts = parts.into_iter().flat_map(|(year, month)| [year, month]);
            found.extend(parts.filter_map(|part| part.parse::<f64>().ok()).map(key));
            (Some(value), after)
        } else if CHINESE_NUMERALS.contains(first) {
            let after = rest.trim_start_matches(|c: char| CHINESE_NUMERALS.contains(c));
            let value = chinese_value(before, rest, after);
            found.extend(value.map(key));
            (value, after)
        } else {
            (None, &rest[first.len_utf8()..])
        };
        match value {
            Some(value) if after.starts_with("世纪") => century = value,
            Some(value) if after.starts_with("年代") && value < 100.0 => {
                found.insert(key((century - 1.0) * 100.0 + value));
            }
            _ => {}
        }
        rest = after;
    }
    found
}

/// Of the numerals that `rest` starts with, up to `after`. A single one with no unit is a part of a word, as in 三弦.
fn chinese_value(before: &str, rest: &str, after: &str) -> Option<f64> {
    let run = &rest[..rest.len() - after.len()];
    let length = run.chars().count();
    if length > MAX_NUMERALS {
        return None;
    }
    let value = numerals::value(run)?;
    let is_number = length > 1
        || before.ends_with(['第', '初'])
        || after.starts_with(['多', '余'])
        || numerals::quantity(rest).is_some();
    // In 3万 it only scales the digits.
    (is_number && !before.ends_with(|c: char| c.is_ascii_digit())).then_some(value as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_the_same_in_either_language() {
        for (chinese, english, is_held) in [
            ("作品百余件", "over 100 works", true),
            ("作品百余件", "over a hundred works", true),
            ("作品百余件", "over two hundred works", false),
            ("两千多年", "2,000 years", true),
            ("二十五岁", "at twenty-five", true),
            ("二十岁", "at twenty-five", false),
            ("3.5万元", "35,000 yuan", true),
            ("1953-07", "july 1953", true),
            ("1953.07", "june 1953", false),
            ("20世纪50年代", "the 1950s", true),
            ("第三批", "the third batch", true),
            ("弹三弦", "three pupils", false),
        ] {
            let said = stated(english);
            assert!(!said.is_empty(), "{english}");
            assert_eq!(said.is_subset(&held(chinese)), is_held, "{chinese} {english}");
        }
    }
}
