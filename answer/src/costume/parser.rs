//! The question model, as answering uses it: names, the kind of question, and the relation that is asked for.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use docent_catalogue::text::is_han;
use docent_catalogue::tokens::Tokenizer;
use docent_shared::model::{ModelError, QuestionModel};
use docent_shared::parsing::{Candidate, HOPS, MAX_UNITS, Parsed, Ranking, Recalled, Units};

use super::crf;
use super::lexicon::Lexicon;
use crate::probability::softmax;

/// How many of the recalled candidates the cross-encoder ranks.
pub const RERANKED: usize = 4;
/// The most parses that are kept, at about 10 kB each.
const REMEMBERED: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Not on dress.
    Other,
    OneEntity,
    TwoEntities,
    /// It asks which thing it describes.
    Reverse,
}

#[derive(Clone)]
pub struct Parse {
    pub units: Units,
    pub parsed: Parsed,
}

/// Probabilities.
pub struct Ranked {
    /// Of each [`Kind`].
    pub kinds: Vec<f32>,
    pub paths: Vec<f32>,
}

/// Earlier questions are parsed again with each new one.
pub type Memory = RefCell<HashMap<String, Parse>>;

#[derive(Clone, Copy)]
pub struct Parser<'a> {
    pub tokenizer: &'a Tokenizer,
    pub model: &'a dyn QuestionModel,
    pub memory: &'a Memory,
}

/// The bytes of each unit of a folded text.
pub fn units(text: &str) -> Vec<Range<usize>> {
    let joins = |c: char| c.is_alphanumeric() && !is_han(c);
    let mut units: Vec<Range<usize>> = Vec::new();
    for (at, c) in text.char_indices().filter(|(_, c)| !c.is_whitespace()) {
        match units.last_mut() {
            Some(last) if last.end == at && joins(c) && text[..at].ends_with(joins) => last.end += c.len_utf8(),
            _ => units.push(at..at + c.len_utf8()),
        }
    }
    units
}

fn id(tokenizer: &Tokenizer, unit: &str) -> usize {
    tokenizer
        .tokens(unit)
        .iter()
        .max_by_key(|token| token.characters.len())
        .map_or(tokenizer.separator, |token| token.id)
}

/// A text that is too long loses its end, and a unit beyond `hints` has none.
pub fn input(tokenizer: &Tokenizer, text: &str, hints: &[usize]) -> Units {
    let mut units = units(text);
    units.truncate(MAX_UNITS);
    let mut tokens = tokenizer.tokens(&text[..units.last().map_or(0, |last| last.end)]);
    tokens.truncate(2 * MAX_UNITS);
    let place = |unit: &Range<usize>| {
        let character = text[..unit.start].chars().count();
        1 + tokens.partition_point(|token| token.characters.end <= character)
    };
    Units {
        hints: (0..units.len()).map(|at| hints.get(at).copied().unwrap_or(0)).collect(),
        places: units.iter().map(place).collect(),
        ids: units.iter().map(|unit| id(tokenizer, &text[unit.clone()])).collect(),
        tokens: [vec![tokenizer.start], tokens.iter().map(|token| token.id).collect(), vec![tokenizer.separator]]
            .concat(),
    }
}

pub fn candidate(tokenizer: &Tokenizer, path: &[String]) -> Candidate {
    let mut candidate = Candidate::default();
    for (hops, relation) in path.iter().rev().enumerate().take(HOPS).rev() {
        let ids: Vec<usize> = units(relation).into_iter().take(12).map(|unit| id(tokenizer, &relation[unit])).collect();
        candidate.ids.extend(if ids.is_empty() { vec![tokenizer.separator] } else { ids });
        candidate.hops.resize(candidate.ids.len(), hops);
    }
    candidate
}

/// The places of the `count` largest, largest first.
pub fn best(scores: &[f32], count: usize) -> Vec<usize> {
    let mut places: Vec<usize> = (0..scores.len()).collect();
    places.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    places.truncate(count);
    places
}

impl Parse {
    /// In units.
    pub fn names(&self) -> Vec<Range<usize>> {
        crf::spans(&self.parsed.emissions, &self.parsed.transitions)
    }
}

impl Parser<'_> {
    /// `text` is folded, and has a unit.
    pub async fn parse(&self, text: &str, lexicon: &Lexicon) -> Result<Parse, ModelError> {
        if let Some(parse) = self.memory.borrow().get(text) {
            return Ok(parse.clone());
        }
        let units = input(self.tokenizer, text, &lexicon.hints(text));
        let parse = Parse { parsed: self.model.parse(&units).await?, units };
        let mut memory = self.memory.borrow_mut();
        if memory.len() == REMEMBERED {
            memory.clear();
        }
        memory.insert(text.to_owned(), parse.clone());
        Ok(parse)
    }

    /// The cross-encoder shares out anew what the best `reranked` have.
    pub async fn rank(
        &self,
        parse: &Parse,
        marks: &[usize],
        paths: &[Vec<String>],
        reranked: usize,
    ) -> Result<Ranked, ModelError> {
        let candidates: Vec<Candidate> = paths.iter().map(|path| candidate(self.tokenizer, path)).collect();
        let ranking = Ranking { units: &parse.units, marks: &marks[..parse.units.ids.len()], candidates: &candidates };
        let Recalled { kinds, candidates: logits } = self.model.recall(&parse.parsed.states, &ranking).await?;
        let (mut probabilities, top) = (softmax(&logits), best(&logits, reranked));
        if top.len() > 1 {
            let candidates: Vec<Candidate> = top.iter().map(|&place| candidates[place].clone()).collect();
            let crossed =
                self.model.rerank(&parse.parsed.states, &Ranking { candidates: &candidates, ..ranking }).await?;
            let together: Vec<f32> =
                top.iter().zip(crossed).map(|(&place, own)| (2.0 * logits[place] + own) / 3.0).collect();
            let held: f32 = top.iter().map(|&place| probabilities[place]).sum();
            top.iter().zip(softmax(&together)).for_each(|(&place, share)| probabilities[place] = held * share);
        }
        Ok(Ranked { kinds: softmax(&kinds), paths: probabilities })
    }
}

#[cfg(test)]
mod tests {
    use docent_shared::reading::Vocabulary;

    use super::*;

    #[test]
    fn each_unit_knows_its_token_and_what_it_would_be_alone() {
        let pieces: Vec<String> = "? 什么 什 么 ▁hat s".split(' ').map(Into::into).collect();
        let tokenizer = Tokenizer::new(&Vocabulary { scores: vec![-1.0; 6], pieces, ..Vocabulary::default() }).unwrap();
        let expected =
            Units { tokens: vec![0, 1, 4, 5, 0], places: vec![1, 1, 2], ids: vec![2, 3, 4], hints: vec![1, 0, 0] };
        assert_eq!(input(&tokenizer, "什么 hats", &[1]), expected);
    }
}
