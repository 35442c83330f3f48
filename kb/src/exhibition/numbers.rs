//! Finds mobile, identity and bank numbers in a text, however they are spaced.

use std::ops::Range;

use docent_catalogue::text::{fold_character, is_han};

/// No personal number is written in more groups of digits.
const MAX_GROUPS: usize = 11;

/// A run of digits, and where it stands.
struct Group {
    span: Range<usize>,
    digits: String,
}

pub struct Number {
    pub span: Range<usize>,
    /// In ASCII, and without gaps.
    pub digits: String,
}

fn digit(c: char) -> Option<char> {
    let chinese = "〇一二三四五六七八九".chars().position(|own| own == c).or("零幺".chars().position(|own| own == c));
    chinese
        .and_then(|value| char::from_digit(value as u32, 10))
        .or(Some(fold_character(c)).filter(char::is_ascii_digit))
}

fn groups(text: &str) -> Vec<Group> {
    let mut groups: Vec<Group> = Vec::new();
    for (at, c) in text.char_indices() {
        let Some(digit) = digit(c) else { continue };
        let end = at + c.len_utf8();
        // 13800138000一般 is a number and then a word.
        match groups.last_mut().filter(|last| last.span.end == at && text[..at].ends_with(is_han) == is_han(c)) {
            Some(last) => {
                last.span.end = end;
                last.digits.push(digit);
            }
            None => groups.push(Group { span: at..end, digits: digit.into() }),
        }
    }
    groups
}

fn is_gap(text: &str) -> bool {
    let is_mark = |c: char| c.is_whitespace() || "-.·_/()\u{200b}".contains(fold_character(c));
    (1..=3).contains(&text.chars().count()) && text.chars().all(is_mark)
}

fn is_mobile(digits: &str) -> bool {
    matches!(digits.as_bytes(), [b'1', b'3'..=b'9', ..]) && digits.len() == 11
}

fn is_personal(groups: &[Group], digits: &str) -> bool {
    let sizes: Vec<usize> = groups.iter().map(|group| group.digits.len()).collect();
    let is_year = |group: &Group| group.digits.len() == 4 && ("1000"..="2099").contains(&group.digits.as_str());
    let is_dialled = ["", "0", "86", "086", "0086"].iter().any(|code| digits.strip_prefix(code).is_some_and(is_mobile));
    let is_phone_shaped = sizes[1..].iter().all(|&size| size >= 3) || sizes.iter().all(|&size| size == 1);
    // An identity number has the birth date from its seventh digit, and its last character may be an X.
    let is_identity = (17..=18).contains(&digits.len())
        && matches!(&digits[6..8], "19" | "20")
        && ("01"..="12").contains(&&digits[10..12])
        && ("01"..="31").contains(&&digits[12..14]);
    // Those from before 1999 have two digits for the year, and no check digit.
    let is_old_identity =
        digits.len() == 15 && ("01"..="12").contains(&&digits[8..10]) && ("01"..="31").contains(&&digits[10..12]);
    let is_card = (16..=19).contains(&digits.len()) && digits.starts_with(['3', '4', '5', '6', '9']);
    match sizes[..] {
        // Numbers that were typed with nothing between them are one long run.
        [size] => {
            is_dialled
                || is_card
                || is_old_identity
                || (17..=18).contains(&size)
                || (size > 19 && size % 11 == 0 && is_mobile(&digits[..11]))
        }
        _ if groups.iter().all(is_year) => false,
        _ => (is_dialled && is_phone_shaped) || (sizes[0] >= 3 && is_identity) || (sizes[0] >= 4 && is_card),
    }
}

/// Whether what ends `before` is a web address, whose long numbers name pages.
fn is_in_address(before: &str) -> bool {
    let mut word = before.chars().rev().take(300).take_while(|c| c.is_ascii_graphic()).collect::<Vec<_>>();
    word.reverse();
    String::from_iter(word).contains("://")
}

pub fn find(text: &str) -> Vec<Number> {
    let groups = groups(text);
    let mut found = Vec::new();
    let mut first = 0;
    while first < groups.len() {
        let pairs = groups[first..].windows(2).take(MAX_GROUPS - 1);
        let reach = 1 + pairs.take_while(|pair| is_gap(&text[pair[0].span.end..pair[1].span.start])).count();
        let candidate = |count: usize| {
            let own = &groups[first..first + count];
            let digits: String = own.iter().map(|group| group.digits.as_str()).collect();
            let span = own[0].span.start..own[count - 1].span.end;
            let is_personal = is_personal(own, &digits) && (is_mobile(&digits) || !is_in_address(&text[..span.start]));
            is_personal.then_some((count, Number { span, digits }))
        };
        let Some((count, mut number)) = (1..=reach).rev().find_map(candidate) else {
            first += 1;
            continue;
        };
        if let Some(check) = text[number.span.end..].chars().next().filter(|&c| fold_character(c) == 'x') {
            number.span.end += check.len_utf8();
            number.digits.push('X');
        }
        found.push(number);
        first += count;
    }
    found
}

/// `text` with a mark in the place of each of `numbers`. It is empty if it was nothing else.
pub fn without(text: &str, numbers: &[Number]) -> String {
    let mark = if text.contains(is_han) { "〔号码已隐去〕" } else { "[number withheld]" };
    let mut pieces = Vec::new();
    let mut start = 0;
    for number in numbers {
        pieces.push(&text[start..number.span.start]);
        start = number.span.end;
    }
    pieces.push(&text[start..]);
    let has_words = numbers.is_empty() || pieces.iter().any(|piece| piece.contains(char::is_alphanumeric));
    if has_words { pieces.join(mark) } else { String::new() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn personal_numbers_go_however_they_are_written() {
        let numbers = [
            "13800138000",
            "138 0013 8000",
            "138-0013-8000",
            "138/0013/8000",
            "１３８００１３８０００",
            "86 13800138000",
            "一三八〇〇一三八〇〇〇",
            "1380013800013900139000",
            "11010119530701001X",
            "110101 19530701 0012",
            "110101530701001",
            "6222 0212 3456 7890 123",
            "6222021234567890",
        ];
        for number in numbers {
            let text = format!("生于1953年，找{number}即可");
            assert_eq!(without(&text, &find(&text)), "生于1953年，找〔号码已隐去〕即可", "{number}");
        }
        let two = "Call 13800138000 13900139000 or 2020 13700137000一般";
        assert_eq!(find(two).iter().map(|number| &number.digits[..3]).collect::<Vec<_>>(), ["138", "139", "137"]);
        assert_eq!(without("13800138000", &find("13800138000")), "");
    }

    #[test]
    fn dates_codes_and_the_museums_own_line_stay() {
        let texts = [
            "2026-08-06T10:35:17+00:00",
            "I-001_01_522630",
            "1368-1644",
            "1956 1957 1958 1959",
            "1953.07.15-2021.11.03",
            "0512-65551234",
            "ISBN 978-7-5010-1234-5",
            "https://example.org/4123456789012345",
            "9:00-11:30 13:30-17:00",
            "150 160 170 180",
            "522630202400001",
        ];
        for text in texts {
            assert!(find(text).is_empty(), "{text}");
        }
    }
}
