//! Normal forms of values, and the few misreadings that can be undone without a catalogue.

use docent_shared::field::Field;

use crate::ocr::{Glyph, spell};
use crate::text::{fold, fold_character, is_han};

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
const DIGITS: &str = "〇一二三四五六七八九";

/// The normal form of `text`, or the text itself where it has none.
pub fn value(field: Field, text: &str) -> String {
    let normal = match field {
        Field::ProjectNumber => ProjectNumber::parse(text).and_then(|number| number.normal()),
        Field::BirthDate => date(text),
        Field::Gender => gender(text).map(str::to_owned),
        Field::Description => None,
        _ => Some(text.chars().map(|c| if is_han(c) { fold_character(c) } else { c }).collect()),
    };
    normal.unwrap_or_else(|| text.to_owned())
}

/// Drops separators and stray brackets at the ends of a value, and restores characters that its form leaves no doubt about.
pub fn tidy(field: Field, mut glyphs: Vec<Glyph>) -> Vec<Glyph> {
    let is_stray = |glyph: &Glyph, brackets: &str| {
        [":|丨·,;/、", brackets].iter().any(|marks| marks.contains(fold_character(glyph.character)))
    };
    glyphs.drain(..glyphs.iter().take_while(|glyph| is_stray(glyph, ")]】》")).count());
    while field != Field::Description && glyphs.last().is_some_and(|glyph| is_stray(glyph, "([【《")) {
        glyphs.pop();
    }
    // One wide bracket may be read as two.
    glyphs.dedup_by(|second, first| [first, second].iter().all(|glyph| fold_character(glyph.character) == '('));
    match field {
        Field::ProjectNumber => {
            let text = spell(&glyphs);
            match ProjectNumber::parse(&text).and_then(|number| number.normal()) {
                Some(normal) if fold(&normal) != fold(&text) => respell(&glyphs, &normal),
                _ => glyphs,
            }
        }
        Field::BirthDate => tidy_date(glyphs),
        Field::Description => glyphs,
        _ => {
            // The dot in a transliterated name comes in many shapes.
            glyphs
                .iter_mut()
                .filter(|glyph| fold_character(glyph.character) == '·')
                .for_each(|glyph| glyph.character = '·');
            glyphs
        }
    }
}

/// `text` in the place of `glyphs`, as sure as the least sure of them.
pub fn respell(glyphs: &[Glyph], text: &str) -> Vec<Glyph> {
    let confidence = glyphs.iter().map(|glyph| glyph.confidence).fold(1.0, f32::min);
    text.chars().map(|character| Glyph { character, at: 0.0, confidence, after_space: false }).collect()
}

/// A date is written in one kind of digit, so look-alikes from the other kinds are misreadings.
fn tidy_date(mut glyphs: Vec<Glyph>) -> Vec<Glyph> {
    let count = |test: fn(char) -> bool| glyphs.iter().filter(|glyph| test(glyph.character)).count();
    let chinese = count(|c| DIGITS.contains(c)) > count(|c| c.is_ascii_digit());
    let worded = count(|c| c.is_ascii_alphabetic()) > 2;
    for glyph in &mut glyphs {
        glyph.character = match (chinese, fold_character(glyph.character)) {
            (true, 'o' | '0' | '○') => '〇',
            (true, '-') => '一',
            (false, 'o') if !worded => '0',
            (false, 'l' | 'i') if !worded => '1',
            (false, '一') => '-',
            (false, ',' | '·') if !worded => '.',
            _ => glyph.character,
        };
    }
    // The recogniser passes over 〇 as an ornament, and leaves a hole in the year.
    if let [a, b, c, unit, ..] = glyphs[..]
        && chinese
        && unit.character == '年'
        && let Some(hole) = [c.at - b.at, unit.at - c.at].iter().position(|gap| *gap > 1.5 * (b.at - a.at))
    {
        glyphs.insert(2 + hole, Glyph { character: '〇', confidence: 0.7, ..c });
    }
    glyphs
}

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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::glyphs;

    #[test]
    fn a_numeral_is_restored_only_where_there_is_one_reading() {
        for (read, normal) in
            [("VIII-26", "Ⅷ-26"), ("Vll-26", "Ⅶ-26"), ("ⅥI—9", "Ⅶ-9"), ("1V一71", "Ⅳ-71"), ("X 5", "Ⅹ-5")]
        {
            assert_eq!(value(Field::ProjectNumber, read), normal);
        }
        for unclear in ["VIIII-26", "W-26", "26", "苏-12"] {
            assert_eq!(value(Field::ProjectNumber, unclear), unclear);
        }
    }

    #[test]
    fn dates_come_in_many_forms() {
        let cases = [
            ("1953.07", "1953-07"),
            ("1953年7月", "1953-07"),
            ("一九五〇年十二月廿一日", "1950-12-21"),
            ("195307", "1953-07"),
            ("1948年", "1948"),
        ];
        for (printed, normal) in cases {
            assert_eq!(date(printed).as_deref(), Some(normal));
        }
        assert_eq!([date("1953.13"), date("电话"), date("12十3")], [None, None, None]);
    }

    #[test]
    fn tidying_keeps_what_was_printed_and_mends_look_alikes() {
        let tidied = |field: Field, text: &str| spell(&tidy(field, glyphs(text)));
        assert_eq!(tidied(Field::ProjectNumber, "：VIII-26"), "VIII-26");
        assert_eq!(tidied(Field::ProjectNumber, "Vll-26"), "Ⅶ-26");
        assert_eq!(tidied(Field::BirthDate, "一九六O年"), "一九六〇年");
        assert_eq!(tidied(Field::BirthDate, "196O.1l"), "1960.11");
        assert_eq!(tidied(Field::BirthDate, "1941·03"), "1941.03");
        let holed = glyphs("一九五〇年").into_iter().filter(|glyph| glyph.character != '〇').collect();
        assert_eq!(
            [spell(&tidy(Field::BirthDate, holed)), tidied(Field::BirthDate, "一九五年")],
            ["一九五〇年", "一九五年"]
        );
        assert_eq!(tidied(Field::Name, "林秀芳|"), "林秀芳");
        assert_eq!(tidied(Field::Name, "）林秀芳（"), "林秀芳");
        assert_eq!(tidied(Field::ProjectName, "剪纸（(蔚县剪纸）"), "剪纸（蔚县剪纸）");
    }
}
