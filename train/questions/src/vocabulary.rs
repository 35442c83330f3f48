//! The part of a pretrained vocabulary that Chinese and English need.

use std::collections::{BTreeSet, HashMap};

use docent_catalogue::glossary;
use docent_catalogue::text::{fold_words, is_han};
use docent_catalogue::tokens::Tokenizer;
use docent_shared::reading::Vocabulary;

/// Words of costume and of English that the catalogue lacks.
const WORDS: &str = include_str!("../words.txt");
/// What those words, and the glossary's, count for: more than any text does.
const LISTED: usize = 48;
/// A character that the pretrained vocabulary lacks is added if its count reaches this.
const OFTEN: usize = 12;
/// The score of a character that the pretrained vocabulary lacks.
const RARE: f32 = -18.0;

pub struct Kept {
    pub vocabulary: Vocabulary,
    /// For each piece, its id in the pretrained vocabulary; for a new character, that of the unknown token.
    pub sources: Vec<usize>,
}

/// Keeps the single characters of `texts`, and their commonest longer pieces, up to `size` in all. Each text comes with
/// how much it counts.
pub fn cut_down<'a>(
    whole: &Vocabulary,
    texts: impl Iterator<Item = (&'a str, usize)>,
    size: usize,
) -> anyhow::Result<Kept> {
    let tokenizer = Tokenizer::new(whole)?;
    let mut counts = vec![0; whole.pieces.len()];
    let mut lacking: HashMap<char, usize> = HashMap::new();
    let listed = glossary::entries()
        .map(|entry| (entry.english, LISTED / 4))
        .chain([(WORDS, LISTED), (glossary::WORDS, LISTED)]);
    for (text, weight) in texts.chain(listed.map(|(text, weight)| -> (&'a str, usize) { (text, weight) })) {
        for token in tokenizer.tokens(text) {
            counts[token.id] += weight;
            if token.id == whole.unknown {
                let unknown: String = text.chars().take(token.characters.end).skip(token.characters.start).collect();
                fold_words(&unknown)
                    .chars()
                    .filter(|&c| is_han(c))
                    .for_each(|c| *lacking.entry(c).or_default() += weight);
            }
        }
    }
    let is_needed = |&id: &usize| {
        let piece = whole.pieces[id].trim_start_matches("##").trim_start_matches('▁');
        // Any text can be spelt with single characters.
        let single = piece.chars().count() <= 1 && (counts[id] > 2 || piece.is_ascii() && fold_words(piece) == piece);
        single || [whole.start, whole.separator, whole.unknown].contains(&id)
    };
    let (mut sources, mut others): (Vec<usize>, Vec<usize>) = (0..whole.pieces.len()).partition(is_needed);
    others.retain(|&id| counts[id] > 0);
    others.sort_by_key(|&id| std::cmp::Reverse(counts[id]));
    others.truncate(size.saturating_sub(sources.len()));
    sources.extend(others);
    sources.sort_unstable();
    let place = |id: usize| sources.partition_point(|&source| source < id);
    let mut vocabulary = Vocabulary {
        pieces: sources.iter().map(|&id| whole.pieces[id].clone()).collect(),
        scores: sources
            .iter()
            .filter_map(|&id| whole.scores.get(id))
            .map(|score| (score * 16.0).round() / 16.0)
            .collect(),
        start: place(whole.start),
        separator: place(whole.separator),
        unknown: place(whole.unknown),
    };
    for character in lacking.into_iter().filter(|&(_, count)| count >= OFTEN).map(|(c, _)| c).collect::<BTreeSet<_>>() {
        vocabulary.pieces.push(character.into());
        vocabulary.scores.extend((!whole.scores.is_empty()).then_some(RARE));
        sources.push(whole.unknown);
    }
    Ok(Kept { vocabulary, sources })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unused_pieces_go_and_frequent_new_characters_come() {
        let pieces: Vec<String> = "ж <s> </s> <unk> 龘 龘龘 齉 q".split(' ').map(Into::into).collect();
        let whole = Vocabulary { scores: vec![-1.0; pieces.len()], pieces, start: 1, separator: 2, unknown: 3 };
        let Kept { vocabulary, sources } = cut_down(&whole, [("龘 鱻 鱻 鱻 爩", 4)].into_iter(), 100).unwrap();
        let source = |piece: &str| vocabulary.pieces.iter().position(|own| own == piece).map(|id| sources[id]);
        assert_eq!(
            ["ж", "龘龘", "齉", "爩", "龘", "q", "鱻"].map(source),
            [None, None, None, None, Some(4), Some(7), Some(3)]
        );
        assert_eq!(vocabulary.pieces[vocabulary.unknown], "<unk>");
    }
}
