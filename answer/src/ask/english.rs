//! An English reply from Chinese prose: the short answer, where numbers, names and known terms give it, and then the quote.

use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::text::{fold, is_han};
use docent_catalogue::{glossary, numerals, sound};

use crate::language::CitedText;
use crate::phrases::{has, without};

/// The most characters in a term, and the most terms in a short answer.
const LONGEST_TERM: usize = 10;
const MOST_TERMS: usize = 8;
/// Characters that only join terms, and those that deny what follows.
const JOINING: &str = "的和与及或等为是以用于在有由从了其之达共自起即时中年间";
const DENYING: &str = "不无没未非勿忌禁免";
const NOT_DENIALS: &str = "非遗|非物质|非常|不同|不断|不少|不仅";
const CLAUSE_ENDS: [char; 4] = ['，', '；', '：', '。'];
/// Words that ask for a name.
const WHO: &str = "who|whom|whose|teacher|master|founder";

/// The English for the longest term that `text` starts with, and its bytes. A single character is too often part of an
/// unknown word.
fn term(catalogue: &Catalogue, text: &str) -> Option<(String, usize)> {
    let ends: Vec<usize> = text.char_indices().map(|(at, c)| at + c.len_utf8()).take(LONGEST_TERM).collect();
    let known = ends.into_iter().skip(1).rev().find_map(|end| {
        let word = &text[..end];
        let place = || catalogue.place_named(word).map(sound::place);
        let person = || catalogue.is_person(word).then(|| sound::person(word));
        let english = glossary::word(word).or(glossary::english(word)).map(str::to_owned);
        Some((english.or_else(place).or_else(person)?, end))
    });
    // 三弦 is an instrument, and 三代人 a count.
    [numerals::quantity(text), known].into_iter().flatten().max_by_key(|(_, bytes)| *bytes)
}

/// The English for characters that no term covered.
fn leftover(run: &str, wants_name: bool) -> Option<String> {
    let count = run.chars().count();
    let is_name = wants_name && (2..=3).contains(&count) && run.starts_with(sound::is_surname);
    is_name.then(|| sound::person(run)).or_else(|| glossary::word(run).map(str::to_owned))
}

/// Whether the clause that holds `span`, a slice of `sentence`, denies something. The span alone would then mislead.
pub fn is_denied(sentence: &str, span: &str) -> bool {
    let start = span.as_ptr() as usize - sentence.as_ptr() as usize;
    let before = sentence[..start].rsplit(CLAUSE_ENDS).next().unwrap_or_default();
    let after = sentence[start + span.len()..].split(CLAUSE_ENDS).next().unwrap_or_default();
    without(&format!("{before} {after}"), NOT_DENIALS).contains(|c| DENYING.contains(c))
}

/// The terms of `span`, a slice of `sentence`, in English. `None` if most of it is unknown, or if a list of terms would
/// hide a denial or a part of a number.
pub fn short_answer(catalogue: &Catalogue, question: &str, sentence: &str, span: &str) -> Option<String> {
    let before = &sentence[..span.as_ptr() as usize - sentence.as_ptr() as usize];
    let (folded, wants_name) = (fold(span), has(question, WHO));
    if is_denied(sentence, span) || (before.ends_with(numerals::is_numeral) && span.starts_with(numerals::is_numeral)) {
        return None;
    }
    let (mut rest, mut run) = (folded.as_str(), String::new());
    let (mut terms, mut unknown): (Vec<String>, usize) = (Vec::new(), 0);
    loop {
        let next = rest.chars().next();
        let name = rest.get(..9).filter(|name| {
            wants_name
                && run.is_empty()
                && rest[9..].chars().next().is_none_or(|c| !is_han(c))
                && name.starts_with(sound::is_surname)
                && !name.ends_with('等')
                && glossary::word(name).is_none()
        });
        let found = name.map(|name| (sound::person(name), name.len())).or_else(|| term(catalogue, rest));
        if let Some(c) = next.filter(|&c| {
            found.is_none() && is_han(c) && (wants_name && !run.is_empty() && c != '等' || !JOINING.contains(c))
        }) {
            run.push(c);
            rest = &rest[c.len_utf8()..];
            continue;
        }
        // 十七八岁 is not 八岁, and 康熙二十年 is no length of time.
        let follows_reign = terms.last().is_some_and(|last| last.contains("reign"));
        if numerals::quantity(rest).is_some() && run.ends_with(numerals::is_numeral) {
            return None;
        }
        let found = found.map(|(english, bytes)| match english.strip_suffix(" years") {
            Some(number) if follows_reign => (format!("year {number}"), bytes),
            _ => (english, bytes),
        });
        match leftover(&run, wants_name) {
            Some(english) => terms.push(english),
            None if run.contains(|c| DENYING.contains(c)) => return None,
            None => unknown += run.chars().count(),
        }
        run.clear();
        let Some(c) = next else { break };
        rest = &rest[found.as_ref().map_or(c.len_utf8(), |(_, bytes)| *bytes)..];
        terms.extend(found.map(|(english, _)| english).filter(|english| !terms.contains(english)));
    }
    let is_known = !terms.is_empty() && 3 * unknown <= 2 * span.chars().count();
    terms.truncate(MOST_TERMS);
    let list = terms.join(", ").replace(", to, ", " to ").replace("about, ", "about ").replace(", or ", " or ");
    is_known.then(|| if unknown > 0 { format!("Key words: {list}") } else { sound::capitalised(&list) })
}

/// `label` says whose record the quote is from.
pub fn quoting(quote: CitedText, short_answer: Option<String>, label: &str) -> CitedText {
    let short = short_answer.map(|short| format!("{short}. ")).unwrap_or_default();
    let record = if label.is_empty() { "The record".to_owned() } else { format!("The record of {label}") };
    CitedText { text: format!("{short}{record} says, in Chinese: “{}”", quote.text), ..quote }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_names_places_and_known_terms_are_given_in_english_and_a_denial_is_not() {
        let catalogue = Catalogue::new(docent_catalogue::fixtures::records());
        let short = |question: &str, sentence: &str, span: &str| {
            short_answer(&catalogue, question, sentence, &sentence[sentence.find(span).unwrap()..][..span.len()])
        };
        for (question, sentence, span, expected) in [
            ("what", "以皮革、竹和银为原料。", "皮革、竹和银", Some("Leather, bamboo, silver")),
            ("who taught her", "师从王淑兰。", "王淑兰", Some("Wang Shulan")),
            ("where", "流传于贵州省丹寨县。", "贵州省丹寨县", Some("Guizhou, Danzhai")),
            ("when", "她八岁学艺。", "八岁", Some("Age 8")),
            ("what", "不用皮革、竹。", "竹", None),
            ("what", "皮革已不再使用。", "皮革", None),
            ("when", "十七八岁学艺。", "十七八岁", None),
            ("how long", "已有数百年。", "数百年", None),
            ("how tall", "高1.2米以上。", "1.2米以上", Some("1.2 m or more")),
            ("who", "师从王芳等。", "王芳等", Some("Wang Fang")),
            ("what", "讲究起承转合。", "起承转合", None),
        ] {
            assert_eq!(short(question, sentence, span).as_deref(), expected, "{span}");
        }
    }
}
