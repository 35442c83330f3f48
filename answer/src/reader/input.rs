//! A question and an excerpt as the reader's network takes them. Shipped weights depend on every step.
//!
//! A few layers are slow to learn which words the two share, so each token is marked with that.

use std::collections::HashSet;
use std::ops::Range;

use docent_catalogue::sound::sound;
use docent_catalogue::text::fold_character;
use docent_catalogue::tokens::Tokenizer;
use docent_shared::reading::{MARKS, MAX_TOKENS, Marked};

const QUESTION_TOKENS: usize = 64;
const HEADING_TOKENS: usize = 32;

/// How a character is found in the other text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    None,
    Alone,
    /// In a pair that only sounds the same.
    BySound,
    /// In a pair of the heading.
    InHeading,
    InPair,
}

#[derive(Clone, Copy)]
enum Part {
    Question,
    Heading,
    Excerpt,
}

pub struct Input {
    pub marked: Marked,
    /// Where the excerpt's tokens start, and the bytes of the excerpt that each stands for.
    pub first: usize,
    pub bytes: Vec<Range<usize>>,
}

/// A folded text, with what is looked up in it.
struct Side {
    characters: Vec<char>,
    singles: HashSet<char>,
    pairs: HashSet<[char; 2]>,
    sounds: HashSet<String>,
}

impl Side {
    fn of(text: &str) -> Self {
        let characters: Vec<char> = text.chars().map(fold_character).collect();
        let pairs = characters.windows(2).map(|pair| [pair[0], pair[1]]);
        let pairs: HashSet<[char; 2]> = pairs.filter(|pair| pair.iter().all(|c| c.is_alphanumeric())).collect();
        Self {
            singles: characters.iter().copied().filter(|c| c.is_alphanumeric()).collect(),
            sounds: pairs.iter().map(|pair| sound(pair)).collect(),
            characters,
            pairs,
        }
    }

    fn matches(&self, other: &Self, heading: Option<&Self>) -> Vec<Match> {
        let alone = |c: &char| if other.singles.contains(c) { Match::Alone } else { Match::None };
        let mut matches: Vec<Match> = self.characters.iter().map(alone).collect();
        for (at, pair) in self.characters.windows(2).enumerate() {
            let found = match [pair[0], pair[1]] {
                pair if heading.is_some_and(|heading| heading.pairs.contains(&pair)) => Match::InHeading,
                pair if other.pairs.contains(&pair) => Match::InPair,
                pair if other.sounds.contains(&sound(&pair)) => Match::BySound,
                _ => continue,
            };
            matches[at..at + 2].iter_mut().for_each(|own| *own = found.max(*own));
        }
        matches
    }
}

impl Input {
    /// An excerpt that is too long loses its end.
    pub fn new(tokenizer: &Tokenizer, question: &str, heading: &str, excerpt: &str) -> Self {
        let mut marked = Marked { tokens: vec![tokenizer.start], marks: vec![0] };
        let mut push = |part: Part, text: &str, matches: Vec<Match>, most: usize| {
            let base = part as usize * (MARKS / 3);
            let mut tokens = tokenizer.tokens(text);
            tokens.truncate(most.min(MAX_TOKENS - 1 - marked.tokens.len()));
            let first = marked.tokens.len();
            for token in &tokens {
                let found = matches[token.characters.clone()].iter().max().unwrap_or(&Match::None);
                marked.tokens.push(token.id);
                marked.marks.push(base + *found as usize);
            }
            marked.tokens.push(tokenizer.separator);
            marked.marks.push(base);
            (first, tokens)
        };
        let [asked, head, told] = [question, heading, excerpt].map(Side::of);
        push(Part::Question, question, asked.matches(&told, Some(&head)), QUESTION_TOKENS);
        push(Part::Heading, heading, head.matches(&asked, None), HEADING_TOKENS);
        let mut matches = told.matches(&asked, None);
        // The subject's name recurs all through its record, and tells no sentence from another.
        for (own, named) in matches.iter_mut().zip(told.matches(&head, None)) {
            if (*own, named) == (Match::InPair, Match::InPair) {
                *own = Match::InHeading;
            }
        }
        let (first, tokens) = push(Part::Excerpt, excerpt, matches, MAX_TOKENS);
        let offsets: Vec<usize> = excerpt.char_indices().map(|(at, _)| at).chain([excerpt.len()]).collect();
        let bytes = tokens.iter().map(|token| offsets[token.characters.start]..offsets[token.characters.end]);
        Self { marked, first, bytes: bytes.collect() }
    }
}

#[cfg(test)]
mod tests {
    use docent_shared::reading::Vocabulary;

    use super::*;

    fn tokenizer() -> Tokenizer {
        Tokenizer::new(&Vocabulary { pieces: vec!["?".into()], ..Vocabulary::default() }).unwrap()
    }

    #[test]
    fn marks_are_frozen() {
        let input = Input::new(&tokenizer(), "苏绣用啥真法线", "苏绣", "蘇繡用针法，丝线");
        assert_eq!(input.marked.marks, [0, 3, 4, 4, 0, 2, 2, 1, 0, 9, 9, 5, 13, 13, 14, 12, 12, 10, 10, 11, 10]);
        assert_eq!((input.first, input.bytes[2].clone()), (12, 6..9));
    }

    #[test]
    fn no_input_is_longer_than_the_network_takes() {
        let long = "绣".repeat(1000);
        assert_eq!(Input::new(&tokenizer(), &long, &long, &long).marked.tokens.len(), MAX_TOKENS);
    }
}
