//! Checks an English sentence against passages in either language, word by word. A Chinese passage bears out the
//! English that the glossary and `words/renderings.tsv` give for its words, and the pinyin of its characters.

use std::collections::HashSet;

use docent_catalogue::indexes::terms::{runs, stem};
use docent_catalogue::text::{fold_words, is_han, spelt};
use docent_catalogue::{glossary, numbers, sound};

use super::renderings;

/// Words that say nothing by themselves.
const PLAIN: &str = include_str!("../../words/plain.txt");
/// The share of a sentence's words, besides names and numbers, that its passages must bear out.
const SUPPORTED: f32 = 0.7;
/// The most characters of a term in the glossary, and of a word in pinyin.
const LONGEST_TERM: usize = 16;
const LONGEST_SPELLING: usize = 4;
/// The most characters of a name of several words.
const LONGEST_NAME: usize = 10;

/// The runs of letters that aren't Chinese. "Didn't" gives "did" and "not", and "not only" denies nothing.
fn words(text: &str) -> Vec<String> {
    let text = text.replace('’', "'").replace("n't", " not").replace("not only", "").replace("Not only", "");
    runs(&text).into_iter().filter(|run| !is_han(run[0]) && run[0].is_alphabetic()).map(String::from_iter).collect()
}

/// The form in which two words are compared.
fn term(word: &str) -> String {
    stem(&fold_words(word)).to_owned()
}

pub fn terms(text: &str) -> HashSet<String> {
    words(text).iter().map(|word| term(word)).collect()
}

fn decisive_terms() -> HashSet<String> {
    renderings::all().filter(|own| own.is_decisive).flat_map(|own| terms(own.english)).collect()
}

/// The English terms that a text bears out.
pub fn vocabulary(text: &str) -> HashSet<String> {
    let folded = fold_words(text);
    let decisive = decisive_terms();
    let mut known = terms(&folded);
    for rendering in renderings::held_by(&folded) {
        known.extend(terms(rendering.english));
    }
    for run in runs(&folded).into_iter().filter(|run| is_han(run[0])) {
        for length in 1..=LONGEST_TERM {
            for window in run.windows(length) {
                let chinese = String::from_iter(window);
                for english in [glossary::word(&chinese), glossary::english(&chinese)].into_iter().flatten() {
                    // The glossary may word 不久 as "not long after".
                    let seems_to_deny = renderings::without_false_denials(&chinese) != chinese;
                    known.extend(terms(english).into_iter().filter(|own| !(seems_to_deny && decisive.contains(own))));
                }
                if (2..=LONGEST_SPELLING).contains(&length) {
                    known.extend(terms(&sound::place(&chinese)));
                }
            }
        }
    }
    known
}

/// Whether each run of capitalised words in pinyin spells consecutive characters of the source, or stands in its English.
fn are_names_whole(sentence: &str, folded_source: &str) -> bool {
    let mut spellings: HashSet<String> = HashSet::new();
    for run in runs(folded_source).into_iter().filter(|run| is_han(run[0])) {
        for length in 1..=LONGEST_NAME {
            spellings.extend(run.windows(length).map(|window| spelt(&sound::word(&String::from_iter(window)))));
        }
    }
    let letters = spelt(folded_source);
    for clause in sentence.split(|c: char| !c.is_alphabetic() && c != ' ' && c != '-') {
        let words = words(clause);
        for name in words.split(|word| !word.starts_with(char::is_uppercase) || !spellings.contains(&spelt(word))) {
            let spelling = spelt(&name.concat());
            if name.len() > 1 && !spellings.contains(&spelling) && !letters.contains(spelling.as_str()) {
                return false;
            }
        }
    }
    true
}

/// Whether `source` bears out every name and decisive word of the sentence, and most of its other words. Its required
/// numbers are checked elsewhere.
pub fn is_supported(sentence: &str, source: &str) -> bool {
    let known = vocabulary(source);
    let folded_source = fold_words(source);
    let folded = fold_words(sentence);
    // A single syllable is often an English word too, so it bears out only a name.
    let syllables: HashSet<&str> = folded_source.chars().filter_map(sound::syllable).collect();
    let decisive = decisive_terms();
    let (stated, held) = (numbers::read(sentence), numbers::read(source));

    let quotes: Vec<String> = runs(&folded).into_iter().filter(|run| is_han(run[0])).map(String::from_iter).collect();
    if !quotes.iter().all(|quote| folded_source.contains(quote.as_str())) || !are_names_whole(sentence, &folded_source)
    {
        return false;
    }

    let words = words(sentence);
    let is_capitalised = |at: usize| words.get(at).is_some_and(|word| word.starts_with(char::is_uppercase));
    let mut names = 0;
    let mut ordinary = 0;
    let mut borne_out = 0;
    for (at, word) in words.iter().enumerate() {
        let lower = word.to_lowercase();
        if PLAIN.split_whitespace().any(|plain| plain == lower) {
            continue;
        }
        let own_term = term(word);
        let is_known = known.contains(&own_term);
        if numbers::is_word(&lower) {
            // A lone "one" or "first" is no required number, yet "one work" states a fact, as "one of them" does not.
            let own = numbers::read(&lower);
            let is_lone = stated.iter().any(|number| !number.is_required && number.is_among(&own));
            let is_held = own.iter().any(|number| number.is_among(&held));
            let is_idiom = words.get(at + 1).is_some_and(|next| next == "of");
            if is_lone && !is_known && (decisive.contains(&own_term) || !(is_held || is_idiom)) {
                return false;
            }
            continue;
        }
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
    let says_something = names + ordinary > 0 || !quotes.is_empty() || stated.iter().any(|number| number.is_required);
    says_something && borne_out as f32 >= SUPPORTED * ordinary as f32
}
