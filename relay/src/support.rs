//! Cuts a streamed reply into cited sentences, and checks each against its passages.
//!
//! The check is of wording: every number of the sentence, and most of its pairs of characters, must be
//! in what it cites. It catches invented facts and wrong citations, not a passage's words turned around.

use std::collections::HashSet;

use docent_catalogue::indexes::terms::{runs, stem};
use docent_catalogue::text::{fold_words, is_han, sentences};
use docent_shared::answer::Citation;
use docent_shared::relay::Sentence;

use crate::prompt::Passage;

/// The share of a sentence's pairs and words that its passages must hold.
const SUPPORTED: f32 = 0.6;

/// A sentence, and the numbers of the passages that it cites.
pub type Claim = (String, Vec<usize>);

/// Without `<think>…</think>`, which some servers leave in the text. An open one hides the rest.
pub fn spoken(text: &str) -> &str {
    match text.trim_start().strip_prefix("<think>") {
        Some(thinking) => thinking.split_once("</think>").map_or("", |(_, rest)| rest),
        None => text,
    }
}

/// The sentences of `text`. Marks such as `[2]` or `[1, 3]` may stand before the full stop or after it.
/// While the text still grows, the last sentence may yet change.
pub fn claims(text: &str) -> Vec<Claim> {
    let (mut plain, mut marks) = (String::new(), Vec::new());
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let inside = rest.strip_prefix(['[', '【']).and_then(|open| open.split_once([']', '】']));
        let numbers = |inside: &str| {
            inside.split([',', '，', '、']).map(|number| number.trim().parse().ok()).collect::<Option<Vec<usize>>>()
        };
        match inside.and_then(|(inside, after)| Some((numbers(inside)?, after))) {
            Some((numbers, after)) => {
                plain.truncate(plain.trim_end_matches(' ').len());
                marks.push((plain.trim_end().len(), numbers));
                rest = after;
            }
            // A mark that is still being written is no new sentence.
            None if matches!(first, '[' | '【') && inside.is_none() => break,
            None => {
                plain.push(first);
                rest = &rest[first.len_utf8()..];
            }
        }
    }
    let claim = |sentence: &str| {
        let start = sentence.as_ptr() as usize - plain.as_ptr() as usize;
        let own = marks.iter().filter(|(at, _)| (start + 1..=start + sentence.len()).contains(at));
        (sentence.to_owned(), own.flat_map(|(_, numbers)| numbers.clone()).collect())
    };
    sentences(&plain).into_iter().map(claim).collect()
}

fn pieces(text: &str) -> HashSet<String> {
    let of_run = |run: Vec<char>| match run[0] {
        first if is_han(first) => run.windows(2).map(String::from_iter).collect(),
        first if first.is_numeric() => vec![String::from_iter(run).trim_start_matches('0').to_owned()],
        _ => vec![stem(&String::from_iter(run)).to_owned()],
    };
    runs(&fold_words(text)).into_iter().flat_map(of_run).collect()
}

/// `None` unless the cited passages support it.
pub fn checked((text, numbers): Claim, passages: &[Passage]) -> Option<Sentence> {
    let cited: Vec<&Passage> =
        numbers.iter().map(|number| passages.get(number.checked_sub(1)?)).collect::<Option<_>>()?;
    let source: String = cited.iter().map(|passage| format!("{} {} ", passage.name, passage.text)).collect();
    let (said, known) = (pieces(&text), pieces(&source));
    // A number in Chinese is checked with its unit, as in 八岁.
    let numeric = |piece: &&String| {
        piece.starts_with(|c: char| c.is_ascii_digit())
            || (piece.starts_with(|c| "二两三四五六七八九十百千万".contains(c))
                && piece.ends_with(|c| "岁年月日代位名个种道次十百千万".contains(c)))
    };
    let is_chinese = |text: &str| {
        text.chars().filter(|&c| is_han(c)).count() * 3 > text.chars().filter(char::is_ascii_alphabetic).count()
    };
    let translated = is_chinese(&source) && !is_chinese(&text);
    let share = said.intersection(&known).count() as f32 / said.len().max(1) as f32;
    if cited.is_empty()
        || said.is_empty()
        || said.iter().filter(numeric).any(|number| !known.contains(number))
        || (!translated && share < SUPPORTED)
    {
        return None;
    }
    let cite = |passage: &&Passage| {
        // Each line of a record's fields is a caption, a tab and the value.
        let quotes =
            sentences(&passage.text).into_iter().map(|line| line.split_once('\t').map_or(line, |(_, value)| value));
        let closest = quotes.min_by_key(|quote| std::cmp::Reverse(pieces(quote).intersection(&said).count()))?;
        Some(Citation::new(passage.record.clone(), closest))
    };
    let mut citations: Vec<Citation> = cited.iter().filter_map(cite).collect();
    citations.dedup();
    Some(Sentence { text, citations, checked: !translated })
}

#[cfg(test)]
mod tests {
    use docent_shared::record::RecordId;

    use super::*;

    #[test]
    fn marks_belong_to_the_sentence_before_them_wherever_its_stop_is() {
        let expected = [("甲。", vec![1]), ("乙。", vec![2, 3, 4]), ("It is [sic] so.", vec![5]), ("丙", vec![])];
        assert_eq!(
            claims("甲。[1]\n乙[2, 3]。【4】It is [sic] so. [5] 丙[6"),
            expected.map(|(text, numbers)| (text.to_owned(), numbers))
        );
    }

    #[test]
    fn only_what_the_cited_passage_says_gets_through() {
        let passages = [Passage {
            record: RecordId("inheritor:1".into()),
            name: "林秀芳".into(),
            text: "她生于1953年。八岁随外婆学画蜡。".into(),
        }];
        let check = |text: &str, numbers: &[usize]| checked((text.into(), numbers.into()), &passages);
        assert_eq!(check("林秀芳八岁随外婆学画蜡。", &[1]).unwrap().citations[0].quote, "八岁随外婆学画蜡。");
        assert!(!check("She was born in 1953.", &[1]).unwrap().checked);
        for (text, numbers) in [
            ("她生于1954年。", &[1][..]),
            ("林秀芳九岁随外婆学画蜡。", &[1]),
            ("她得过全国金奖。", &[1]),
            ("She was born in 1960.", &[1]),
            ("她生于1953年。", &[]),
            ("她生于1953年。", &[2]),
        ] {
            assert_eq!(check(text, numbers), None, "{text} {numbers:?}");
        }
    }
}
