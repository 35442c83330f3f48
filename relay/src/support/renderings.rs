//! The English for common Chinese words, and the words that decide a sentence's facts.

/// On each line English words, a tab, and the Chinese that they can render. The glossary has nouns, and these are
/// the rest. A third cell marks words that change a sentence's facts, such as kin and denials.
const RENDERINGS: &str = include_str!("../../words/renderings.tsv");
/// Words that hold a denial's character and deny nothing, such as 不仅.
const NO_DENIALS: &str = include_str!("../../words/no-denials.txt");

pub struct Rendering {
    pub english: &'static str,
    chinese: &'static str,
    pub is_decisive: bool,
}

pub fn all() -> impl Iterator<Item = Rendering> {
    RENDERINGS.lines().skip(1).filter_map(|line| {
        let mut cells = line.split('\t');
        Some(Rendering { english: cells.next()?, chinese: cells.next()?, is_decisive: cells.next().is_some() })
    })
}

/// A folded text without the words that only look like denials.
pub fn without_false_denials(folded: &str) -> String {
    NO_DENIALS.split_whitespace().fold(folded.to_owned(), |text, word| text.replace(word, " "))
}

/// The rows whose Chinese a folded text holds.
pub fn held_by(folded: &str) -> Vec<Rendering> {
    let stripped = without_false_denials(folded);
    let is_held = |row: &Rendering| {
        let text = if row.is_decisive { stripped.as_str() } else { folded };
        row.chinese.split('|').any(|chinese| text.contains(chinese))
    };
    all().filter(is_held).collect()
}

/// Whether a Chinese sentence has a decisive word of a row of which its source has none. Both are folded.
pub fn adds_decisive_word(sentence: &str, source: &str) -> bool {
    let known = held_by(source);
    held_by(sentence).iter().any(|row| row.is_decisive && known.iter().all(|own| own.english != row.english))
}
