//! The one tokenizer of the builder, the trainer and the browser.
//!
//! It uses the models of the `tokenizers` crate without its pipeline, whose regular expressions and
//! Unicode tables would double the worker. Docent's own folding stands in for a normaliser.

use std::ops::Range;

use docent_shared::model::ModelError;
use docent_shared::reading::Vocabulary;
use tokenizers::Model;
use tokenizers::models::bpe::Vocab;
use tokenizers::models::unigram::Unigram;
use tokenizers::models::wordpiece::WordPiece;

use crate::text::{fold_character, is_han};

/// SentencePiece's mark for the start of a word.
const SPACE: char = '▁';

pub struct Token {
    pub id: usize,
    /// The characters that it stands for, counted from the start of the text.
    pub characters: Range<usize>,
}

pub struct Tokenizer {
    model: Box<dyn Pieces>,
    spaced: bool,
    pub start: usize,
    pub separator: usize,
}

/// The part of [`Model`] that can be boxed.
trait Pieces: Send + Sync {
    fn pieces(&self, word: &str) -> Vec<tokenizers::Token>;
}

impl<M: Model + Send + Sync> Pieces for M {
    fn pieces(&self, word: &str) -> Vec<tokenizers::Token> {
        // Both models fail only for want of an unknown token, which `Tokenizer::new` has checked.
        self.tokenize(word).unwrap_or_default()
    }
}

impl Tokenizer {
    pub fn new(vocabulary: &Vocabulary) -> Result<Self, ModelError> {
        let Vocabulary { pieces, scores, start, separator, unknown } = vocabulary;
        let failed = |cause: tokenizers::Error| ModelError(format!("bad vocabulary: {cause}"));
        if [start, separator, unknown].into_iter().any(|&id| id >= pieces.len()) {
            return Err(failed("a special token is missing".into()));
        }
        let model: Box<dyn Pieces> = if scores.is_empty() {
            let ids: Vocab = pieces.iter().cloned().zip(0..).collect();
            Box::new(WordPiece::builder().vocab(ids).unk_token(pieces[*unknown].clone()).build().map_err(failed)?)
        } else {
            let scored = pieces.iter().cloned().zip(scores.iter().map(|&score| f64::from(score))).collect();
            let mut model = Unigram::from(scored, Some(*unknown), false).map_err(failed)?;
            model.resize_cache(0);
            Box::new(model)
        };
        Ok(Self { model, spaced: !scores.is_empty(), start: *start, separator: *separator })
    }

    pub fn tokens(&self, text: &str) -> Vec<Token> {
        let characters: Vec<char> = text.chars().map(fold_character).collect();
        let alone = |c: char| c.is_whitespace() || (!self.spaced && (is_han(c) || !c.is_alphanumeric()));
        let (mut tokens, mut next) = (Vec::new(), 0);
        for word in characters.chunk_by(|&a, &b| !alone(a) && !alone(b)) {
            let first = next;
            next += word.len();
            if word[0].is_whitespace() {
                continue;
            }
            let mark = (self.spaced && word[0].is_ascii_alphanumeric()).then_some(SPACE);
            let word: String = mark.iter().chain(word).collect();
            let place = |byte: usize| {
                let before = word.get(..byte).map_or(0, |before| before.chars().count());
                first + before.saturating_sub(usize::from(mark.is_some()))
            };
            let token = |piece: tokenizers::Token| Token {
                id: piece.id as usize,
                characters: place(piece.offsets.0)..place(piece.offsets.1),
            };
            tokens.extend(self.model.pieces(&word).into_iter().map(token));
        }
        tokens
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cut(pieces: &str, scored: bool, text: &str) -> Vec<(usize, String)> {
        let pieces: Vec<String> = pieces.split(' ').map(Into::into).collect();
        let scores = vec![-1.0; if scored { pieces.len() } else { 0 }];
        let tokenizer = Tokenizer::new(&Vocabulary { pieces, scores, ..Vocabulary::default() }).unwrap();
        let covered = |token: &Token| text.chars().take(token.characters.end).skip(token.characters.start).collect();
        tokenizer.tokens(text).iter().map(|token| (token.id, covered(token))).collect()
    }

    #[test]
    fn tokens_are_of_the_folded_text_and_point_into_the_original() {
        let expected =
            |tokens: &[(usize, &str)]| tokens.iter().map(|&(id, text)| (id, text.into())).collect::<Vec<_>>();
        assert_eq!(
            cut("? 苏绣 苏 绣 ▁dye s", true, "蘇繡褙 Dyes"),
            expected(&[(1, "蘇繡"), (0, "褙"), (4, "Dye"), (5, "s")])
        );
        assert_eq!(
            cut("? 苏 绣 dye ##s", false, "蘇繡褙 Dyes"),
            expected(&[(1, "蘇"), (2, "繡"), (0, "褙"), (3, "Dye"), (4, "s")])
        );
    }

    #[test]
    fn a_vocabulary_without_its_special_tokens_is_refused() {
        assert!(Tokenizer::new(&Vocabulary::default()).is_err());
    }
}
