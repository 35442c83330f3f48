//! Numbers in English words. A whole phrase, such as "two hundred and five", is one number.

use super::{Number, Reading};

/// On each line a value, and then its words of each kind. One that ends in `?` often is no number when it stands alone.
const WORDS: &str = include_str!("../../glossary/numbers.tsv");
/// In the order of the table's columns.
const KINDS: [Kind; 5] = [Kind::Count, Kind::Ordinal, Kind::Single, Kind::Scale, Kind::Period];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Count,
    /// It ends its phrase.
    Ordinal,
    /// It is never a part of a phrase, as a month is not.
    Single,
    /// It multiplies what stands before it.
    Scale,
    /// It multiplies a count or "a", and is no number in "the last century".
    Period,
}

#[derive(Clone, Copy)]
struct Word {
    value: f64,
    kind: Kind,
    is_doubtful: bool,
}

fn look_up(text: &str) -> Option<Word> {
    let is_it = |own: &&str| !own.is_empty() && own.trim_end_matches('?').eq_ignore_ascii_case(text);
    for (value, cells) in WORDS.lines().skip(1).filter_map(|line| line.split_once('\t')) {
        for (cell, kind) in cells.split('\t').zip(KINDS) {
            if let Some(own) = cell.split(' ').find(is_it) {
                return Some(Word { value: value.parse().ok()?, kind, is_doubtful: own.ends_with('?') });
            }
        }
    }
    None
}

/// Whether an English word can be a number by itself. A month counts as its number.
pub fn is_word(word: &str) -> bool {
    look_up(word).is_some_and(|word| word.kind != Kind::Period)
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count())
}

/// `text` starts with a letter.
pub fn in_words<'a>(before: &str, text: &'a str) -> Reading<'a> {
    let (written, rest) = first_word(text);
    let Some(word) = look_up(written) else { return (None, rest) };
    let mut earlier = before.split_whitespace().rev();
    let follows_a = earlier.next().is_some_and(|own| own.eq_ignore_ascii_case("a"));
    let is_half = follows_a && earlier.next().is_some_and(|own| own.eq_ignore_ascii_case("half"));
    if word.kind == Kind::Period && !follows_a {
        return (None, rest);
    }
    let (value, after) = continued(word, rest);
    let value = if is_half && matches!(word.kind, Kind::Scale | Kind::Period) { value / 2.0 } else { value };

    let has_capital = |text: &str| text.starts_with(|c: char| c.is_ascii_uppercase());
    let opens_sentence = before.trim_end().is_empty() || before.trim_end().ends_with(['.', '!', '?']);
    let is_required = if word.kind == Kind::Single {
        // With a capital inside a sentence, May and March are months.
        !word.is_doubtful || (has_capital(written) && !opens_sentence && word.value > 2.0)
    } else {
        // The number of "the Hundred Birds" is a part of a name, as that of 百鸟图 is.
        let is_name = has_capital(written)
            && after.strip_prefix([' ', '-']).is_some_and(has_capital)
            && !(opens_sentence && after.contains('.'));
        let is_lone = after.len() == rest.len();
        !(is_name || (word.is_doubtful && is_lone))
    };
    (Some(Number { values: vec![value], is_required }), after)
}

/// The value of figures with the words in `text` that multiply them, as in "3 million", and the text after those.
pub fn scaled(value: f64, text: &str) -> (f64, &str) {
    let next = text.strip_prefix([' ', '-']).and_then(|next| look_up(first_word(next).0));
    if next.is_some_and(|word| matches!(word.kind, Kind::Scale | Kind::Period)) {
        continued(Word { value, kind: Kind::Count, is_doubtful: false }, text)
    } else {
        (value, text)
    }
}

/// The value of the phrase that starts with `first` and goes on in `rest`, and the text after it.
fn continued(first: Word, mut rest: &str) -> (f64, &str) {
    // While "two thousand three hundred" is read, these are 2,000 and 300.
    let (mut thousands, mut group) =
        if first.kind == Kind::Scale && first.value >= 1e3 { (first.value, 0.0) } else { (0.0, first.value) };
    let mut last = first;
    while matches!(last.kind, Kind::Count | Kind::Scale) {
        let Some(next) = rest.strip_prefix([' ', '-']) else { break };
        let after_and = next.strip_prefix("and ").filter(|_| last.kind == Kind::Scale);
        let (written, after) = first_word(after_and.unwrap_or(next));
        let Some(word) = look_up(written) else { break };
        let may_be_added = match last.kind {
            Kind::Scale => last.value >= 100.0,
            _ => last.value >= 20.0 && word.value < 10.0,
        };
        match word.kind {
            Kind::Count | Kind::Ordinal if may_be_added => group += word.value,
            Kind::Scale | Kind::Period if after_and.is_none() => {
                if group == 0.0 {
                    thousands *= word.value;
                } else if word.value >= 1e3 {
                    thousands += group * word.value;
                    group = 0.0;
                } else {
                    group *= word.value;
                }
            }
            _ => break,
        }
        last = word;
        rest = after;
    }
    (thousands + group, rest)
}
