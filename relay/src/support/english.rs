//! Checks an English sentence against passages in either language, word by word. A Chinese passage bears out the
//! English that the glossary and `words/renderings.tsv` give for its words, and the pinyin of its characters.

use std::collections::HashSet;

use docent_catalogue::indexes::terms::{runs, stem};
use docent_catalogue::text::{fold_words, is_han};
use docent_catalogue::{glossary, sound};

use super::numbers;

/// Words that say nothing by themselves.
const PLAIN: &str = include_str!("../../words/plain.txt");
/// On each line English words, a tab, and the Chinese that they can render. The glossary has nouns, and these are
/// the rest. A third cell marks words that change a sentence's facts, such as kin and denials.
const RENDERINGS: &str = include_str!("../../words/renderings.tsv");
/// The share of a sentence's words, besides names and numbers, that its passages must bear out.
const SUPPORTED: f32 = 0.7;
/// The most characters of a term in the glossary, and of a word in pinyin.
const LONGEST_TERM: usize = 16;
const LONGEST_SPELLING: usize = 4;

struct Rendering {
    english: &'static str,
    chinese: &'static str,
    is_decisive: bool,
}

fn renderings() -> impl Iterator<Item = Rendering> {
    RENDERINGS.lines().skip(1).filter_map(|line| {
        let mut cells = line.split('\t');
        Some(Rendering { english: cells.next()?, chinese: cells.next()?, is_decisive: cells.next().is_some() })
    })
}

/// The runs of letters that aren't Chinese. "Didn't" gives "did" and "not".
fn words(text: &str) -> Vec<String> {
    let text = text.replace('’', "'").replace("n't", " not");
    runs(&text).into_iter().filter(|run| !is_han(run[0]) && run[0].is_alphabetic()).map(String::from_iter).collect()
}

/// The form in which two words are compared.
fn term(word: &str) -> String {
    stem(&fold_words(word)).to_owned()
}

pub fn terms(text: &str) -> HashSet<String> {
    words(text).iter().map(|word| term(word)).collect()
}

/// The English terms that a text bears out.
pub fn vocabulary(text: &str) -> HashSet<String> {
    let folded = fold_words(text);
    let mut known = terms(&folded);
    for rendering in renderings().filter(|own| own.chinese.split('|').any(|chinese| folded.contains(chinese))) {
        known.extend(terms(rendering.english));
    }
    for run in runs(&folded).into_iter().filter(|run| is_han(run[0])) {
        for length in 1..=LONGEST_TERM {
            for window in run.windows(length) {
                let chinese = String::from_iter(window);
                for english in [glossary::word(&chinese), glossary::english(&chinese)].into_iter().flatten() {
                    known.extend(terms(english));
                }
                if (2..=LONGEST_SPELLING).contains(&length) {
                    known.extend(terms(&sound::place(&chinese)));
                }
            }
        }
    }
    known
}

/// Whether `source` bears out every name and decisive word of the sentence, and most of its other words. Its numbers
/// are checked elsewhere.
pub fn is_supported(sentence: &str, source: &str) -> bool {
    let known = vocabulary(source);
    let folded_source = fold_words(source);
    let folded = fold_words(sentence);
    // A single syllable is often an English word too, so it bears out only a name.
    let syllables: HashSet<&str> = folded_source.chars().filter_map(sound::syllable).collect();
    let decisive: HashSet<String> =
        renderings().filter(|own| own.is_decisive).flat_map(|own| terms(own.english)).collect();

    let quotes: Vec<String> = runs(&folded).into_iter().filter(|run| is_han(run[0])).map(String::from_iter).collect();
    if !quotes.iter().all(|quote| folded_source.contains(quote.as_str())) {
        return false;
    }

    let words = words(sentence);
    let is_capitalised = |at: usize| words.get(at).is_some_and(|word| word.starts_with(char::is_uppercase));
    let mut names = 0;
    let mut ordinary = 0;
    let mut borne_out = 0;
    for (at, word) in words.iter().enumerate() {
        let lower = word.to_lowercase();
        if PLAIN.split_whitespace().any(|plain| plain == lower) || numbers::word_value(&lower).is_some() {
            continue;
        }
        let own_term = term(word);
        let is_known = known.contains(&own_term);
        // The first word has a capital anyway.
        let is_name = is_capitalised(at) && (at > 0 || is_capitalised(1) || syllables.contains(lower.as_str()));
        if is_name {
            if !is_known && !syllables.contains(lower.as_str()) {
                return false;
            }
            names += 1;
        } else if is_known {
            ordinary += 1;
            borne_out += 1;
        } else if decisive.contains(&own_term) {
            return false;
        } else {
            ordinary += 1;
        }
    }
    let says_something = names + ordinary > 0 || !quotes.is_empty() || !numbers::stated(&folded).is_empty();
    says_something && borne_out as f32 >= SUPPORTED * ordinary as f32
}
