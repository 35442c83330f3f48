//! Cuts a reply into cited sentences, and checks each against its passages.
//!
//! A sentence must be in the visitor's language, and what it cites must hold all its numbers and most of its wording.
//! That catches invented facts and wrong citations, but not a passage's words turned around.

mod english;
mod renderings;

use std::collections::HashSet;

use docent_catalogue::indexes::terms::{runs, stem};
use docent_catalogue::numbers;
use docent_catalogue::text::{fold_words, is_han, sentences};
use docent_shared::answer::{Citation, MAX_QUESTION_CHARACTERS};
use docent_shared::relay::{Event, Request, Sentence, Task};

use crate::prompt::Passage;

/// The share of a Chinese sentence's pairs of characters that its passages must hold.
const SUPPORTED: f32 = 0.6;

/// A sentence, and the numbers of the passages that it cites.
type Claim = (String, Vec<usize>);

/// What a visitor gets of the LLM's whole reply.
pub fn events(request: &Request, passages: &[Passage], reply: &str) -> Vec<Event> {
    if request.task == Task::Rewrite {
        let rewritten = reply.lines().next().unwrap_or_default();
        // The page would answer a question in Chinese with Chinese.
        let is_usable = !request.english || rewritten.contains(|c: char| c.is_ascii_alphabetic());
        let query = if is_usable { rewritten } else { request.question.as_str() };
        return vec![
            Event::Query { text: query.chars().take(MAX_QUESTION_CHARACTERS).collect() },
            Event::Done { dropped: 0 },
        ];
    }
    let claims = claims(reply);
    let count = claims.len();
    let mut events: Vec<Event> =
        claims.into_iter().filter_map(|claim| checked(claim, passages, request.english)).map(Event::Sentence).collect();
    let dropped = count - events.len();
    events.push(Event::Done { dropped });
    events
}

/// The sentences of `text`. Marks such as `[2]` or `[1, 3]` may stand before the full stop or after it.
fn claims(text: &str) -> Vec<Claim> {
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
            // A mark that is never closed is no new sentence.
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

fn is_chinese(text: &str) -> bool {
    text.chars().filter(|&c| is_han(c)).count() * 3 > text.chars().filter(char::is_ascii_alphabetic).count()
}

fn is_supported_in_chinese(sentence: &str, source: &str) -> bool {
    let said = pieces(sentence);
    let known = pieces(source);
    // A number in Chinese numerals is checked with its unit, as in 八岁.
    let is_quantity = |piece: &str| {
        piece.starts_with(|c: char| "二两三四五六七八九十百千万".contains(c))
            && piece.ends_with(|c: char| "岁年月日代位名个种道次十百千万".contains(c))
    };
    let share = said.intersection(&known).count() as f32 / said.len().max(1) as f32;
    let adds_fact = renderings::adds_decisive_word(&fold_words(sentence), &fold_words(source));
    share >= SUPPORTED && !adds_fact && !said.difference(&known).any(|piece| is_quantity(piece))
}

/// The sentence or field of a passage that shares most with `sentence`.
fn citation(passage: &Passage, sentence: &str, is_translated: bool) -> Option<Citation> {
    let said = if is_translated { english::terms(sentence) } else { pieces(sentence) };
    let stated = numbers::read(sentence);
    let shared = |line: &str| {
        let known = if is_translated { english::vocabulary(line) } else { pieces(line) };
        let held = numbers::read(line);
        known.intersection(&said).count() + stated.iter().filter(|number| number.is_among(&held)).count()
    };
    // Each line of a record's fields is a caption, a tab and the value.
    let quotes =
        sentences(&passage.text).into_iter().map(|line| line.split_once('\t').map_or(line, |(_, value)| value));
    let closest = quotes.min_by_key(|quote| std::cmp::Reverse(shared(quote)))?;
    Some(Citation::new(passage.record.clone(), closest))
}

/// `None` unless it is in the visitor's language and the cited passages support it.
fn checked((text, marks): Claim, passages: &[Passage], in_english: bool) -> Option<Sentence> {
    let cited: Vec<&Passage> = marks.iter().map(|mark| passages.get(mark.checked_sub(1)?)).collect::<Option<_>>()?;
    if cited.is_empty() || is_chinese(&text) == in_english {
        return None;
    }
    let source: String =
        cited.iter().map(|passage| format!("{}; {}; {}; ", passage.name, passage.english_name, passage.text)).collect();
    if numbers::unmatched(&numbers::read(&text), &numbers::read(&source)).is_some() {
        return None;
    }
    let is_supported =
        if in_english { english::is_supported(&text, &source) } else { is_supported_in_chinese(&text, &source) };
    if !is_supported {
        return None;
    }
    let is_translated = in_english && cited.iter().any(|passage| is_chinese(&passage.text));
    let mut citations: Vec<Citation> =
        cited.iter().filter_map(|passage| citation(passage, &text, is_translated)).collect();
    citations.dedup();
    let cites_draft = cited.iter().any(|passage| passage.is_draft);
    Some(Sentence { text, citations, checked: !is_translated && !cites_draft })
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

    fn check(text: &str, marks: &[usize], in_english: bool) -> Option<Sentence> {
        let passage = |text: &str| Passage {
            record: RecordId("inheritor:1".into()),
            name: "林秀芳".into(),
            english_name: "Lin Xiufang".into(),
            text: text.into(),
            is_draft: false,
        };
        let passages = [
            passage("她生于1953年。八岁随外婆学画蜡。有作品百余件，代表作是《百鸟图》。"),
            passage("She dyes cloth with indigo."),
            passage("她不仅随外婆学画蜡，还不断改进蜡染的纹样。"),
            Passage { is_draft: true, ..passage("She dyes cloth with indigo.") },
        ];
        checked((text.into(), marks.into()), &passages, in_english)
    }

    #[test]
    fn only_what_the_cited_passage_says_gets_through_in_chinese() {
        assert_eq!(check("林秀芳八岁随外婆学画蜡。", &[1], false).unwrap().citations[0].quote, "八岁随外婆学画蜡。");
        for (text, marks) in [
            ("她生于1954年。", &[1][..]),
            ("林秀芳九岁随外婆学画蜡。", &[1]),
            ("她得过全国金奖。", &[1]),
            ("She was born in 1953.", &[1]),
            ("她生于1953年。", &[]),
            ("她生于1953年。", &[2]),
            ("她生于1953年。", &[9]),
            ("林秀芳八岁随父亲学画蜡。", &[1]),
            ("她的代表作不是《百鸟图》。", &[1]),
            ("有作品千余件，代表作是《百鸟图》。", &[1]),
            ("她不随外婆学画蜡，还不断改进蜡染的纹样。", &[3]),
        ] {
            assert_eq!(check(text, marks, false), None, "{text} {marks:?}");
        }
    }

    #[test]
    fn a_close_translation_gets_through_with_its_own_sentence_as_the_source() {
        for (text, quote) in [
            ("She was born in 1953.", "她生于1953年。"),
            ("Lin Xiufang learnt wax painting from her grandmother at the age of eight.", "八岁随外婆学画蜡。"),
            ("She has made over 100 works.", "有作品百余件，代表作是《百鸟图》。"),
            ("Her representative work is 《百鸟图》.", "有作品百余件，代表作是《百鸟图》。"),
        ] {
            let sentence = check(text, &[1], true).expect(text);
            assert_eq!((sentence.checked, sentence.citations[0].quote.as_str()), (false, quote));
        }
        assert!(check("Lin Xiufang dyes cloth with indigo.", &[2], true).unwrap().checked);
    }

    #[test]
    fn english_that_the_passage_does_not_bear_out_is_dropped() {
        for text in [
            "She was born in 1960.",
            "She is a famous astronaut.",
            "She won a national gold award.",
            "Lin Xiufang learnt wax painting from her father at the age of eight.",
            "Lin Xiufang learnt wax painting from her grandmother at the age of nine.",
            "Wang Xiufang learnt wax painting from her grandmother.",
            "She learnt wax painting from her grandmother in Paris.",
            "She didn't learn wax painting from her grandmother.",
            "Her representative work is 《百花图》.",
            "She learnt wax painting from Dai Hua.",
            "Lin Hua learnt wax painting from her grandmother.",
            "She was born before 1953.",
            "She was born after 1953.",
            "She has made under 100 works.",
            "She has made one work.",
            "She was the first to learn wax painting from her grandmother.",
            "It is so.",
            "八岁随外婆学画蜡。",
        ] {
            assert_eq!(check(text, &[1], true), None, "{text}");
        }
    }

    #[test]
    fn a_word_that_only_looks_like_a_denial_bears_out_none() {
        assert!(check("She learnt wax painting from her grandmother.", &[3], true).is_some());
        assert!(check("She not only learnt wax painting, but also improved the patterns.", &[3], true).is_some());
        assert_eq!(check("She did not learn wax painting from her grandmother.", &[3], true), None);
    }

    #[test]
    fn a_sentence_that_cites_an_unreviewed_draft_is_not_called_checked() {
        for marks in [&[4][..], &[2, 4]] {
            assert!(!check("Lin Xiufang dyes cloth with indigo.", marks, true).unwrap().checked);
        }
    }
}
