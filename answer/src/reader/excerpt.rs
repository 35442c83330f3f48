//! A record as the reader is given it: a sentence for each field and then the prose, in excerpts that each fit one pass.

use std::ops::Range;

use docent_catalogue::text::{self, is_han};
use docent_shared::record::{CAPTIONS, Record};

/// The most Chinese characters in an excerpt. With a question, that is about as many tokens as the network takes.
pub const CHARACTERS: usize = 300;
/// A Chinese character takes as many tokens as about this many letters.
const LETTERS_PER_CHARACTER: usize = 3;
/// A longer sentence may be cut at a comma, and a clause twice as long anywhere.
const PIECE_CHARACTERS: usize = 110;
/// The heading has the name, the prose follows the fields, and the planner answers for the other two.
const UNREAD_KEYS: [&str; 4] = ["name", "description", "project_number", "batch"];

/// A sentence of a record's prose, or the value of one of its fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sentence<'a> {
    pub key: &'a str,
    /// What the field is called. Prose has none.
    pub caption: Option<&'a str>,
    pub text: &'a str,
}

/// Sentences in a row, as one text.
#[derive(Default)]
pub struct Excerpt<'a> {
    pub text: String,
    pub parts: Vec<Part<'a>>,
}

/// A sentence in an excerpt, or a piece of a long one.
pub struct Part<'a> {
    pub sentence: Sentence<'a>,
    /// A slice of the sentence's text.
    pub piece: &'a str,
    /// The bytes of the excerpt that hold the piece.
    pub bytes: Range<usize>,
}

/// The fields of a whole record, and then the sentences of `prose`, which is its own in one language or the other.
pub fn sentences<'a>(record: &'a Record, prose: &'a str) -> Vec<Sentence<'a>> {
    let known = CAPTIONS.iter().filter(|(key, ..)| !UNREAD_KEYS.contains(key));
    let known =
        known.filter_map(|&(key, caption, _)| Some(Sentence { key, caption: Some(caption), text: record.get(key)? }));
    let own = record.own_columns().map(|(key, text)| Sentence { key, caption: Some(key), text });
    let told = text::sentences(prose).into_iter().map(|text| Sentence { key: record.prose_key(), caption: None, text });
    known.chain(own).chain(told).collect()
}

/// In letters, of which a Chinese character counts as several.
fn size(text: &str) -> usize {
    text.chars()
        .map(|c| if is_han(c) { LETTERS_PER_CHARACTER } else { 1 + usize::from(!c.is_ascii_alphabetic()) })
        .sum()
}

/// Slices that together are the sentence.
fn pieces(sentence: &str) -> Vec<&str> {
    let room = PIECE_CHARACTERS * LETTERS_PER_CHARACTER;
    let (mut pieces, mut start, mut taken) = (Vec::new(), 0, 0);
    for (at, c) in sentence.char_indices() {
        let end = at + c.len_utf8();
        taken += size(&sentence[at..end]);
        if end == sentence.len() || taken >= 2 * room || (taken >= room && "，；、,;".contains(c)) {
            pieces.push(&sentence[start..end]);
            (start, taken) = (end, 0);
        }
    }
    pieces
}

/// All of `sentences` in their order, in as few excerpts of at most `characters` as will do, and of about one length.
pub fn excerpts<'a>(sentences: &[Sentence<'a>], characters: usize) -> Vec<Excerpt<'a>> {
    let room = characters * LETTERS_PER_CHARACTER;
    let total: usize = sentences.iter().map(|sentence| size(sentence.text) + sentence.caption.map_or(0, size)).sum();
    let aim = total / total.div_ceil(room).max(1);
    let (mut excerpts, mut taken): (Vec<Excerpt>, usize) = (Vec::new(), 0);
    for &sentence in sentences {
        for piece in pieces(sentence.text) {
            let needed = size(piece) + sentence.caption.map_or(0, size);
            if excerpts.is_empty() || taken >= aim || taken + needed > room {
                excerpts.push(Excerpt::default());
                taken = 0;
            }
            taken += needed;
            excerpts.last_mut().into_iter().for_each(|excerpt| excerpt.push(sentence, piece));
        }
    }
    excerpts
}

impl<'a> Excerpt<'a> {
    fn push(&mut self, sentence: Sentence<'a>, piece: &'a str) {
        self.text.extend(sentence.caption.into_iter().flat_map(|caption| [caption, "："]));
        let start = self.text.len();
        self.text += piece;
        self.parts.push(Part { sentence, piece, bytes: start..self.text.len() });
        // The tokenizer drops line breaks, so a heading or a field would run into what follows it.
        match piece.chars().next_back() {
            Some(last) if last.is_alphanumeric() || sentence.caption.is_some() => self.text.push('。'),
            Some(last) if last.is_ascii() => self.text.push(' '),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use docent_shared::record::{Kind, RecordId};

    use super::*;

    #[test]
    fn fields_come_before_the_prose_and_each_part_points_at_its_text() {
        let fields = [("name", "银冠"), ("material", "银"), ("重量", "3斤"), ("description", "# 来历\n节日佩戴。")];
        let record = Record::new(RecordId::new(Kind::Object, "1"), fields);
        let excerpts = excerpts(&sentences(&record, fields[3].1), CHARACTERS);
        let [excerpt] = &excerpts[..] else { panic!("{} excerpts", excerpts.len()) };
        assert_eq!(excerpt.text, "质地：银。重量：3斤。# 来历。节日佩戴。");
        assert!(excerpt.parts.iter().all(|part| excerpt.text[part.bytes.clone()] == *part.piece));
    }

    #[test]
    fn long_sentences_are_cut_to_fit_and_lose_nothing() {
        for prose in ["先用铜刀蘸蜡画花，".repeat(90), "绣".repeat(1000)] {
            let record = Record::default();
            let excerpts = excerpts(&sentences(&record, &prose), CHARACTERS);
            assert!(excerpts.iter().all(|excerpt| excerpt.text.chars().filter(|&c| is_han(c)).count() <= CHARACTERS));
            assert_eq!(
                excerpts.iter().flat_map(|excerpt| &excerpt.parts).map(|part| part.piece).collect::<String>(),
                prose
            );
        }
    }
}
