//! The numbers of a Chinese or English text by their value, so that 百余, 100 and "a hundred" are the same.

mod chinese;
mod english;

pub use self::english::is_word;
use crate::text::fold_words;

/// The century of a decade that names none, as in 50年代.
const USUAL_CENTURY: f64 = 20.0;

#[derive(Debug)]
pub struct Number {
    /// What it may stand for, the plainest first. 七八岁 is 7 or 8.
    values: Vec<f64>,
    /// A text that says the same must have it too. The 一 of 一种 and the "one" of "one of them" need not.
    pub is_required: bool,
}

/// The number that a text starts with, if it is one, and the text after what was read.
type Reading<'a> = (Option<Number>, &'a str);

impl Number {
    pub fn is_among(&self, others: &[Number]) -> bool {
        let mut known = others.iter().flat_map(|other| &other.values);
        known.any(|known| self.values.iter().any(|own| (own - known).abs() < 1e-4))
    }
}

/// The first number that is required in `own` and is not among `others`.
pub fn unmatched(own: &[Number], others: &[Number]) -> Option<f64> {
    own.iter().find(|number| number.is_required && !number.is_among(others))?.values.first().copied()
}

/// Every number of a text as it was written, in figures, Chinese numerals or English words.
pub fn read(text: &str) -> Vec<Number> {
    // Folded, a Chinese comma would seem to stand between thousands. Capitals are kept, to tell May from may.
    let fold = |c: char| if c.is_ascii() { c.to_string() } else { fold_words(&c.to_string()) };
    let text: String = text.replace('，', "、").chars().map(fold).collect();
    let text = text.replace("半个世纪", "五十年");

    let mut numbers: Vec<Number> = Vec::new();
    // The last century that was named, and its place among the numbers.
    let mut century: Option<(f64, usize)> = None;
    let mut rest = text.as_str();
    while let Some(first) = rest.chars().next() {
        let before = &text[..text.len() - rest.len()];
        let (number, after) = if first.is_ascii_digit() {
            in_figures(before, rest)
        } else if first.is_ascii_alphabetic() {
            english::in_words(before, rest)
        } else if chinese::is_numeral(first) {
            chinese::in_numerals(before, rest)
        } else {
            (None, &rest[first.len_utf8()..])
        };
        rest = after;
        let Some(mut number) = number else { continue };
        match number.values.first().copied() {
            Some(value) if after.trim_start().starts_with("世纪") => century = Some((value, numbers.len())),
            // Both numbers of 20世纪50年代 are said by "the 1950s".
            Some(value) if after.trim_start().starts_with("年代") && value < 100.0 => {
                let year = (century.map_or(USUAL_CENTURY, |(century, _)| century) - 1.0) * 100.0 + value;
                number.values.push(year);
                if let Some((_, place)) = century {
                    numbers[place].values.push(year);
                }
            }
            _ => {}
        }
        numbers.push(number);
    }
    numbers
}

/// As in 2,000, 1.5, 3万 and "3 million".
fn in_figures<'a>(before: &str, text: &'a str) -> Reading<'a> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(text);
    // The dots of 1953.7.15 are no decimal points, and in 1953,100 the comma parts two numbers.
    let follows_dot = before.strip_suffix('.').is_some_and(|before| before.ends_with(|c: char| c.is_ascii_digit()));
    let is_date = end == 4 || follows_dot;
    while !is_date && text[end..].starts_with(',') && digits(&text[end + 1..]) == 3 {
        end += 4;
    }
    if !is_date && text[end..].starts_with('.') && digits(&text[end + 1..]) > 0 {
        end += 1 + digits(&text[end + 1..]);
    }
    let value: f64 = text[..end].replace(',', "").parse().unwrap_or_default();
    let (values, after) = chinese::scaled(value, &text[end..]).unwrap_or_else(|| {
        let (value, after) = english::scaled(value, &text[end..]);
        (vec![value], after)
    });
    // The zeros of 9:00 may go unsaid.
    (Some(Number { values, is_required: value > 0.0 }), after)
}

#[cfg(test)]
mod tests;
