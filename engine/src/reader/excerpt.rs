//! The part of a record that the reader is given in one pass: its likeliest sentences, in their order.

use docent_shared::record::{Kind, Record};

use super::input::Side;
use crate::text::sentences;

/// The most characters in an excerpt.
pub const CHARACTERS: usize = 230;
/// A longer sentence is cut at its commas.
const PIECE_CHARACTERS: usize = 110;

/// Whose excerpt it is. `via` is the person who led to their project.
pub fn heading(record: &Record, via: Option<&Record>) -> String {
    let beside = if record.is(Kind::Inheritor) { record.get("project_name") } else { via.map(Record::name) };
    [Some(record.name()), beside].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// The sentences of `prose`, and the parts of long ones; each is a slice of it.
pub fn pieces(prose: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    for sentence in sentences(prose) {
        let (mut start, mut end) = (0, 0);
        for clause in sentence.split_inclusive(['，', '；', ',', ';']) {
            if end > start && sentence[start..end + clause.len()].chars().count() > PIECE_CHARACTERS {
                pieces.push(&sentence[start..end]);
                start = end;
            }
            end += clause.len();
        }
        pieces.push(&sentence[start..]);
    }
    pieces
}

/// How much of the question each piece holds. What many pieces hold counts for less.
pub fn overlaps(question: &str, pieces: &[&str]) -> Vec<f32> {
    let (asked, sides) = (Side::of(question), pieces.iter().map(|piece| Side::of(piece)).collect::<Vec<_>>());
    let mut overlaps = vec![0.0; pieces.len()];
    let mut share = |holds: &dyn Fn(&Side) -> bool| {
        let holders: Vec<usize> = (0..sides.len()).filter(|&piece| holds(&sides[piece])).collect();
        holders.iter().for_each(|&piece| overlaps[piece] += 1.0 / holders.len() as f32);
    };
    for (at, character) in asked.characters.iter().enumerate() {
        share(&|side| side.singles.contains(character));
        if let Some(pair) = asked.characters[at..].first_chunk() {
            share(&|side| side.pairs.contains(pair));
        }
    }
    overlaps
}

/// The best-scored pieces that fit into `characters`, in their order. The very best is always taken.
pub fn choose(pieces: &[&str], scores: &[f32], characters: usize) -> Vec<usize> {
    let mut chosen: Vec<usize> = (0..pieces.len()).filter(|&piece| scores[piece].is_finite()).collect();
    chosen.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    let mut taken = 0;
    chosen.retain(|&piece| {
        let length = pieces[piece].chars().count();
        let fits = taken == 0 || taken + length <= characters;
        taken += if fits { length } else { 0 };
        fits
    });
    chosen.sort_unstable();
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_likeliest_sentences_keep_their_order() {
        let pieces = pieces("蜡染用铜刀。流传在贵州。蜡染的染料是蓝草。");
        assert_eq!(choose(&pieces, &overlaps("蜡染用什么染料", &pieces), 16), [0, 2]);
    }

    #[test]
    fn a_long_sentence_is_cut_at_commas_and_loses_nothing() {
        let sentence = "先用铜刀蘸蜡画花，".repeat(30);
        let pieces = pieces(&sentence);
        assert_eq!((pieces.len(), pieces.concat()), (3, sentence.clone()));
    }
}
