//! What the index is keyed by: the sounds of pairs of characters, and the stems of other words. Stored
//! sites depend on every step, so a change here is a new site format.

use crate::sound::sound;
use crate::text::is_han;

/// FNV-1a of a term. Two terms that collide only add a candidate, which reading then rejects.
pub type Term = u32;

pub fn hash(text: &str) -> Term {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

pub fn stem(word: &str) -> &str {
    ["ing", "ed", "es", "s", "e"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending).filter(|stem| stem.len() > 2))
        .unwrap_or(word)
}

/// The runs of Chinese characters, of digits and of other letters in a text.
pub fn runs(text: &str) -> Vec<Vec<char>> {
    let class = |c: char| (is_han(c), c.is_numeric() && !is_han(c), c.is_alphanumeric());
    let characters: Vec<char> = text.chars().collect();
    characters
        .chunk_by(|&a, &b| class(a) == class(b))
        .filter(|run| run[0].is_alphanumeric())
        .map(<[char]>::to_vec)
        .collect()
}

/// Of a folded text; sorted, and each once.
pub fn of(text: &str) -> Vec<Term> {
    let mut terms = Vec::new();
    for run in runs(text) {
        if is_han(run[0]) {
            terms.extend(run.windows(2).map(|pair| hash(&sound(pair))));
        } else {
            terms.push(hash(stem(&String::from_iter(run))));
        }
    }
    terms.sort_unstable();
    terms.dedup();
    terms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terms_are_frozen() {
        assert_eq!([of("苏绣"), of("dyeing"), of("a")], [[hash("su xiu ")], [hash("dye")], [0xe40c_292c]]);
    }
}
