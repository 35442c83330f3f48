//! The normal forms of project numbers, genders and dates, on a card or in a sheet.

use crate::text::fold;

const NUMERALS: [(&str, char); 10] = [
    ("i", 'Ⅰ'),
    ("ii", 'Ⅱ'),
    ("iii", 'Ⅲ'),
    ("iv", 'Ⅳ'),
    ("v", 'Ⅴ'),
    ("vi", 'Ⅵ'),
    ("vii", 'Ⅶ'),
    ("viii", 'Ⅷ'),
    ("ix", 'Ⅸ'),
    ("x", 'Ⅹ'),
];
pub const DIGITS: &str = "〇一二三四五六七八九";

/// A number such as `Ⅷ-26`, whose numeral may be past reading.
#[derive(Clone, Debug, PartialEq)]
pub struct ProjectNumber {
    pub numeral: Option<char>,
    pub serial: String,
}

impl ProjectNumber {
    pub fn parse(text: &str) -> Option<Self> {
        let folded = fold(text);
        let (head, serial) = match folded.rsplit_once(['-', '一', '_', '~']) {
            Some(parts) => parts,
            None => folded.split_at(folded.find(|c: char| c.is_ascii_digit())?),
        };
        if serial.is_empty() || !serial.chars().all(|c| c.is_ascii_digit()) {
            return None;
        }
        let strokes = head.trim_end_matches(['-', '一']).replace(['l', '1', '|', '丨', '!'], "i").replace('×', "x");
        let numeral = NUMERALS.iter().find(|(letters, _)| *letters == strokes).map(|&(_, numeral)| numeral);
        Some(Self { numeral, serial: serial.to_owned() })
    }

    pub fn normal(&self) -> Option<String> {
        Some(format!("{}-{}", self.numeral?, self.serial))
    }
}

pub fn gender(text: &str) -> Option<&'static str> {
    match fold(text).as_str() {
        "m" | "male" => Some("男"),
        "f" | "female" => Some("女"),
        folded => ["男", "女"].into_iter().find(|gender| folded.starts_with(gender)),
    }
}

/// `YYYY`, `YYYY-MM` or `YYYY-MM-DD`, from Arabic or Chinese digits.
pub fn date(text: &str) -> Option<String> {
    let folded = fold(text).replace('零', "〇").replace('廿', "二十").replace('卅', "三十").replace("元月", "一月");
    let arabic: String = folded
        .chars()
        .map(|c| DIGITS.chars().position(|digit| digit == c).map_or(c, |digit| (b'0' + digit as u8) as char))
        .collect();
    let groups: Vec<&str> =
        arabic.split(|c: char| !c.is_ascii_digit() && c != '十').filter(|group| !group.is_empty()).collect();
    let parts: Vec<u32> = match groups[..] {
        [run] if run.is_ascii() && matches!(run.len(), 6 | 8) => {
            [&run[..4], &run[4..6], &run[6..]].iter().filter_map(|part| part.parse().ok()).collect()
        }
        _ => groups.iter().map(|group| number(group)).collect::<Option<_>>()?,
    };
    match parts[..] {
        [year @ 1800..=2100] => Some(format!("{year}")),
        [year @ 1800..=2100, month @ 1..=12] => Some(format!("{year}-{month:02}")),
        [year @ 1800..=2100, month @ 1..=12, day @ 1..=31] => Some(format!("{year}-{month:02}-{day:02}")),
        _ => None,
    }
}

/// Digits, which may hold a 十.
fn number(group: &str) -> Option<u32> {
    let Some((tens, ones)) = group.split_once('十') else { return group.parse().ok() };
    let digit =
        |text: &str, absent: u8| if text.is_empty() { Some(absent) } else { text.parse::<u8>().ok() }.map(u32::from);
    Some(digit(tens, 1)? * 10 + digit(ones, 0)?)
}
