//! Normal forms of values, and the few misreadings that can be undone without a catalogue.

use docent_catalogue::normal::{DIGITS, ProjectNumber, date, gender};
use docent_catalogue::text::{fold, fold_character, is_han};
use docent_shared::field::Field;

use crate::ocr::{Glyph, spell};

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
    if field != Field::Description {
        glyphs = unbracketed(glyphs);
    }
    if matches!(field, Field::Name | Field::ProjectName) {
        glyphs = without_title(field, glyphs);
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

/// A lone character is a value only of the gender, and a description has a few words.
pub fn is_scrap(field: Field, glyphs: &[Glyph]) -> bool {
    let letters = glyphs.iter().filter(|glyph| glyph.character.is_alphanumeric()).count();
    letters
        < match field {
            Field::Gender => 1,
            Field::Description => 5,
            _ => 2,
        }
}

/// Without the brackets and quotes around it, and those at its ends that have no partner. 剪纸（蔚县剪纸） keeps its own.
fn unbracketed(mut glyphs: Vec<Glyph>) -> Vec<Glyph> {
    const OPENING: &str = "([【《「『〔“‘\"";
    const CLOSING: &str = ")]】》」』〕”’\"";
    let is_in = |marks: &str, glyph: &Glyph| marks.contains(fold_character(glyph.character));
    while glyphs.first().is_some_and(|glyph| is_in(OPENING, glyph)) {
        let closing = glyphs.iter().skip(1).position(|glyph| is_in(CLOSING, glyph) || is_in(OPENING, glyph));
        if let Some(at) = closing.filter(|&at| at + 2 < glyphs.len() && is_in(CLOSING, &glyphs[at + 1])) {
            // The quotes of “二十四节气”鞭春 are a part of its name, and the brackets of 【泥塑】技艺 are not.
            if is_in("“‘\"《", &glyphs[0]) {
                break;
            }
            glyphs.remove(at + 1);
        }
        glyphs.remove(0);
    }
    let count = |glyphs: &[Glyph], marks: &str| glyphs.iter().filter(|glyph| is_in(marks, glyph)).count();
    while glyphs.last().is_some_and(|last| {
        last.character == '"' || (is_in(CLOSING, last) && count(&glyphs, CLOSING) > count(&glyphs, OPENING))
    }) {
        glyphs.pop();
    }
    glyphs
}

/// A name or a project without the title that follows it.
fn without_title(field: Field, mut glyphs: Vec<Glyph>) -> Vec<Glyph> {
    let text: Vec<char> = glyphs.iter().map(|glyph| fold_character(glyph.character)).collect();
    let starts_title = |&at: &usize| {
        let rest = String::from_iter(&text[at..]);
        let is_ordinal = rest.strip_prefix('第').is_some_and(|rest| {
            let after = rest.trim_start_matches(|c: char| DIGITS.contains(c) || c == '十' || c.is_ascii_digit());
            after.len() < rest.len() && (after.is_empty() || after.starts_with(['代', '批']))
        });
        let is_honorific = field == Field::Name && ["先生", "女士", "老师", "同志", "大师"].contains(&rest.as_str());
        is_ordinal || is_honorific || ["代表性", "传承人"].iter().any(|title| rest.starts_with(title))
    };
    if let Some(end) = (2..text.len()).find(starts_title) {
        glyphs.truncate(end);
        return unbracketed(glyphs);
    }
    glyphs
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
    fn a_value_keeps_no_bracket_of_its_sentence_and_no_title() {
        let cases = [
            ("[泥塑技艺]", "泥塑技艺"),
            ("泥塑]", "泥塑"),
            ("【泥塑】技艺", "泥塑技艺"),
            ("“剪纸（蔚县剪纸）”", "剪纸（蔚县剪纸）"),
            ("“二十四节气”鞭春", "“二十四节气”鞭春"),
            ("【泥塑】第十二代", "泥塑"),
            ("泥塑代表性", "泥塑"),
            ("第一楼灌汤包", "第一楼灌汤包"),
        ];
        for (read, value) in cases {
            assert_eq!(spell(&tidy(Field::ProjectName, glyphs(read))), value);
        }
        assert_eq!(["林秀芳先生", "王先生"].map(|name| spell(&tidy(Field::Name, glyphs(name)))), ["林秀芳", "王先生"]);
        assert_eq!(spell(&tidy(Field::Region, glyphs("（云岭县）"))), "云岭县");
        assert!(is_scrap(Field::Occupation, &glyphs("匠，")) && !is_scrap(Field::Gender, &glyphs("女")));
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
