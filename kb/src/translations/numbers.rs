//! The numbers of a Chinese sentence and of its English, whether they are in figures or in words.

use docent_catalogue::numerals;
use docent_catalogue::text::fold_words;

/// On each line a value, a tab, and the English words that have it. A value after × multiplies what stands before it.
const ENGLISH_WORDS: &str = include_str!("../../vocabulary/numbers.tsv");
const CHINESE_NUMERALS: &str = "零〇一二两三四五六七八九十百千万";
/// What multiplies the figures before it.
const CHINESE_SCALES: [(&str, f64); 6] =
    [("千万", 1e7), ("百万", 1e6), ("亿", 1e8), ("万", 1e4), ("千", 1e3), ("百", 1e2)];

pub struct Number {
    /// What it may stand for, the plainest first. "The 1950s" is also the 50s of the 20th century.
    values: Vec<f64>,
    /// The other language must have it too. The 一 of 一种 and the 百 of 百姓 need not.
    is_required: bool,
}

/// The first number that is required in `own` and is not among `others`.
pub fn unmatched(own: &[Number], others: &[Number]) -> Option<f64> {
    let known: Vec<f64> = others.iter().flat_map(|other| other.values.iter().copied()).collect();
    let is_known = |value: &f64| known.iter().any(|other| (other - value).abs() < 1e-4);
    let lost = own.iter().find(|number| number.is_required && !number.values.iter().any(is_known))?;
    lost.values.first().copied()
}

/// Each number in figures, and the text after it.
fn figures(text: &str) -> Vec<(f64, &str)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut found: Vec<(f64, &str)> = Vec::new();
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let follows_dot = !found.is_empty() && &rest[..start] == ".";
        rest = &rest[start..];
        let mut end = digits(rest);
        // The dots of 1953.7.15 are no decimal points.
        let is_date = end == 4 || follows_dot;
        while !is_date && rest[end..].starts_with(',') && digits(&rest[end + 1..]) == 3 {
            end += 4;
        }
        if !is_date && rest[end..].starts_with('.') && digits(&rest[end + 1..]) > 0 {
            end += 1 + digits(&rest[end + 1..]);
        }
        let value: f64 = rest[..end].replace(',', "").parse().unwrap_or_default();
        rest = &rest[end..];
        found.push((value, rest));
    }
    found
}

pub fn in_chinese(text: &str) -> Vec<Number> {
    // Folded, a Chinese comma would seem to stand between thousands.
    let text = fold_words(&text.replace('，', "、"));
    let mut numbers = Vec::new();
    for (value, after) in figures(&text) {
        let after = after.trim_start_matches([' ', '多', '余']);
        let scale = CHINESE_SCALES.iter().find(|(word, _)| after.starts_with(*word)).map_or(1.0, |(_, scale)| *scale);
        // 千 may belong to the unit, as in 5千克. The zeros of 9:00 may go unsaid.
        let values = if scale < 1e4 { vec![value * scale, value] } else { vec![value * scale] };
        numbers.push(Number { values, is_required: value > 0.0 });
    }

    let is_numeral = |c: char| CHINESE_NUMERALS.contains(c);
    for (start, first) in text.char_indices() {
        let (before, rest) = text.split_at(start);
        if !is_numeral(first) || before.ends_with(is_numeral) {
            continue;
        }
        let run = &rest[..rest.find(|c: char| !is_numeral(c)).unwrap_or(rest.len())];
        let Some(value) = numerals::value(run) else {
            // 七八岁 is "7 or 8".
            let values = run.chars().filter_map(|c| numerals::value(&c.to_string())).map(|value| value as f64);
            numbers.push(Number { values: values.collect(), is_required: false });
            continue;
        };
        // 数十年 and 千百年 are no exact counts.
        let is_vague = before.ends_with(numerals::is_numeral) || run.chars().all(|c| "百千万".contains(c));
        let is_required = value > 1 && !is_vague && numerals::quantity(rest).is_some();
        numbers.push(Number { values: vec![value as f64], is_required });
    }
    numbers
}

/// A word's value, and whether it multiplies.
fn english_word(word: &str) -> Option<(f64, bool)> {
    let mut lines = ENGLISH_WORDS.lines().filter_map(|line| line.split_once('\t'));
    let (value, _) = lines.find(|(_, words)| words.split(' ').any(|own| own == word))?;
    Some((value.trim_start_matches('×').parse().ok()?, value.starts_with('×')))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty())
}

pub fn in_english(text: &str) -> Vec<Number> {
    let text = fold_words(text);
    let mut numbers = Vec::new();
    for (value, after) in figures(&text) {
        let mut values = vec![value];
        let next = words(after).next().unwrap_or_default();
        if let Some((scale, true)) = english_word(next) {
            values.push(value * scale);
        }
        if next == "s" && value >= 1000.0 {
            values.extend([value % 100.0, (value / 100.0).floor() + 1.0]);
        }
        numbers.push(Number { values, is_required: value > 0.0 });
    }

    // While "two thousand three hundred" is read, these are 2,000 and 300.
    let mut thousands = 0.0_f64;
    let mut rest = 0.0_f64;
    for word in words(&text).filter(|word| *word != "and") {
        let Some((value, multiplies)) = english_word(word) else {
            (thousands, rest) = (0.0, 0.0);
            continue;
        };
        rest = if multiplies { rest.max(1.0) * value } else { rest + value };
        if value >= 1000.0 {
            thousands += rest;
            rest = 0.0;
        }
        numbers.push(Number { values: vec![thousands + rest, value], is_required: false });
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agree(chinese: &str, english: &str) -> bool {
        let (given, written) = (in_chinese(chinese), in_english(english));
        unmatched(&given, &written).is_none() && unmatched(&written, &given).is_none()
    }

    #[test]
    fn a_number_may_be_said_in_other_ways() {
        for (chinese, english) in [
            ("八岁学艺。", "She began at eight."),
            ("1953年7月生。", "Born in July 1953."),
            ("生于1953.7.15", "Born on 15 July 1953"),
            ("20世纪50年代", "in the 1950s"),
            ("收徒百余人", "over 100 pupils"),
            ("两千三百多年", "over two thousand three hundred years"),
            ("三百年", "three centuries"),
            ("第二十一代", "the twenty-first generation"),
            ("3.5万元，120万件", "35,000 yuan and 1.2 million pieces"),
            ("长１.５米，重5千克", "1.5 m long, and 5 kg"),
            ("七八岁", "at 7 or 8"),
            ("千百年来，它是一种百姓的手艺", "For ages it has been a people's craft"),
            ("9:00开馆", "It opens at 9"),
        ] {
            assert!(agree(chinese, english), "{chinese}");
        }
    }

    #[test]
    fn a_number_that_is_changed_lost_or_added_is_found() {
        for (chinese, english) in [
            ("八岁学艺。", "She began at nine."),
            ("1953年7月生。", "Born in June 1953."),
            ("1953年生。", "Born in 1935."),
            ("3.5万元", "3.5 yuan"),
            ("长1.5米", "15 m long"),
            ("收徒百余人", "over 500 pupils"),
            ("始于清代", "It began in the Qing (1644)"),
        ] {
            assert!(!agree(chinese, english), "{chinese}");
        }
    }
}
