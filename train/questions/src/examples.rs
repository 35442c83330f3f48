//! The reader's examples: for each case an excerpt that answers it, and often another of the same record that doesn't.

use std::ops::Range;

use docent_answer::reader::excerpt::{self, CHARACTERS, Excerpt, Part};
use docent_answer::reader::input::Input;
use docent_cards::Dice;
use docent_catalogue::passages::heading;
use docent_catalogue::tokens::Tokenizer;
use docent_shared::reading::Marked;
use rayon::prelude::*;

pub use crate::cases::Shares;
use crate::cases::{self, Case, Cases, Place};
use crate::corpus::{Corpus, prose};
use crate::typos::Typos;

/// Batches are padded to a multiple of this many tokens, so that a GPU meets few shapes.
pub const LENGTH_STEP: usize = 16;
/// How often a question loses a character to one of the same sound.
const TYPOS: f32 = 0.05;
/// How often a sentence is left out, so that no text is learnt by heart, and a field.
const DROPPED_SENTENCES: f32 = 0.12;
const DROPPED_FIELDS: f32 = 0.4;
/// How often a case that has an answer also gives an excerpt without it.
const NEGATIVES: f32 = 0.3;
const VALIDATION_CASES: usize = 600;

pub struct Example {
    pub marked: Marked,
    /// The tokens of each sentence that answers. With none, the excerpt doesn't.
    pub sentences: Vec<Range<usize>>,
    /// The first and last token of each short answer.
    pub spans: Vec<[usize; 2]>,
}

impl Case<'_> {
    /// The bytes of the excerpt at which `place` starts and ends, if it starts in this part.
    fn in_part(&self, place: &Place, part: &Part) -> Option<Range<usize>> {
        let field = self.record.get(place.key).filter(|_| place.key == part.sentence.key)?;
        let offset = part.piece.as_ptr() as usize - field.as_ptr() as usize;
        let start = place.bytes.start.checked_sub(offset).filter(|&start| start < part.piece.len())?;
        Some(part.bytes.start + start..part.bytes.end.min(part.bytes.start + start + place.bytes.len()))
    }

    fn is_answered_by(&self, excerpt: &Excerpt) -> bool {
        self.answers.iter().any(|place| excerpt.parts.iter().any(|part| self.in_part(place, part).is_some()))
    }

    /// Whether it repeats an answer's words, and so may answer without being labelled.
    fn is_echoed_by(&self, excerpt: &Excerpt) -> bool {
        let mut spans = self.answers.iter().filter_map(|place| self.record.get(place.key)?.get(place.bytes.clone()));
        spans.any(|span| excerpt.text.contains(span))
    }

    fn example(&self, tokenizer: &Tokenizer, question: &str, excerpt: &Excerpt) -> Example {
        let heading = heading(self.record, self.via);
        let Input { marked, first, bytes } = Input::new(tokenizer, question, &heading, &excerpt.text);
        let tokens = |held: &Range<usize>| {
            let start = bytes.partition_point(|token| token.end <= held.start);
            let end = bytes.partition_point(|token| token.start < held.end);
            (start < end).then_some(first + start..first + end)
        };
        let mut example = Example { marked, sentences: Vec::new(), spans: Vec::new() };
        for (place, part) in self.answers.iter().flat_map(|place| excerpt.parts.iter().map(move |part| (place, part))) {
            if let Some(span) = self.in_part(place, part).as_ref().and_then(tokens) {
                example.sentences.extend(tokens(&part.bytes));
                example.spans.extend(place.is_span.then_some([span.start, span.end - 1]));
            }
        }
        example
    }

    fn drawn(&self, tokenizer: &Tokenizer, typos: &Typos, dice: &mut Dice) -> Vec<Example> {
        let mut question = typos.in_some(&self.question, TYPOS, dice);
        if dice.chance(0.3) {
            question.truncate(question.trim_end_matches(['？', '?']).len());
        } else if question.ends_with(char::is_alphanumeric) && dice.chance(0.3) {
            question.push('?');
        }
        let mut sentences = excerpt::sentences(self.record, prose(self.record));
        sentences.retain(|sentence| {
            let holds = |place: &Place| {
                let answer = self.record.get(place.key).and_then(|field| field.get(place.bytes.clone()));
                place.key == sentence.key && answer.is_some_and(|answer| sentence.text.contains(answer))
            };
            let chance = if sentence.caption.is_some() { DROPPED_FIELDS } else { DROPPED_SENTENCES };
            self.answers.iter().any(holds) || !dice.chance(chance)
        });
        let mut excerpts = excerpt::excerpts(&sentences, dice.count(CHARACTERS / 2, CHARACTERS + 20));
        dice.shuffle(&mut excerpts);
        let answering = excerpts.iter().find(|excerpt| self.is_answered_by(excerpt));
        let other = excerpts.iter().find(|excerpt| !self.is_answered_by(excerpt) && !self.is_echoed_by(excerpt));
        let other = other.filter(|_| self.answers.is_empty() || dice.chance(NEGATIVES));
        answering.into_iter().chain(other).map(|excerpt| self.example(tokenizer, &question, excerpt)).collect()
    }
}

/// In batches of about one length, so that little is padding.
fn batched(mut examples: Vec<Example>, size: usize) -> Vec<Vec<Example>> {
    examples.sort_by_key(|example| example.marked.tokens.len().div_ceil(LENGTH_STEP));
    let mut batches = Vec::new();
    while !examples.is_empty() {
        batches.push(examples.split_off(examples.len().saturating_sub(size)));
    }
    batches
}

/// Every step's examples.
pub fn batches(
    corpus: &Corpus,
    tokenizer: &Tokenizer,
    seed: u64,
    shares: &Shares,
    epochs: usize,
    size: usize,
) -> anyhow::Result<Vec<Vec<Example>>> {
    let (rivals, typos) = (cases::rivals(corpus)?, Typos::of(corpus));
    let mut batches = Vec::new();
    for epoch in 0..epochs as u64 {
        let Cases { all, mut dice } = Cases::of(corpus, &rivals, shares, Dice::new(seed, epoch));
        let draw = |(number, case): (usize, &Case)| {
            case.drawn(tokenizer, &typos, &mut Dice::new(seed, ((epoch + 1) << 32) + number as u64))
        };
        let mut examples: Vec<Example> = all.par_iter().enumerate().flat_map_iter(draw).collect();
        dice.shuffle(&mut examples);
        let mut own = batched(examples, size);
        dice.shuffle(&mut own);
        batches.extend(own);
    }
    Ok(batches)
}

/// Every excerpt, as the engine cuts them, of the cases of questions that the reader doesn't learn from.
pub fn validation(corpus: &Corpus, tokenizer: &Tokenizer, size: usize) -> Vec<Vec<Example>> {
    let mut cases = Cases { all: Vec::new(), dice: Dice::new(0, 0) };
    cases.visitors(&corpus.catalogue, &corpus.unseen);
    let whole = |case: &Case| {
        let excerpts = excerpt::excerpts(&excerpt::sentences(case.record, prose(case.record)), CHARACTERS);
        excerpts.iter().map(|excerpt| case.example(tokenizer, &case.question, excerpt)).collect::<Vec<_>>()
    };
    batched(cases.all.par_iter().take(VALIDATION_CASES).flat_map_iter(whole).collect(), size)
}

#[cfg(test)]
mod tests {
    use docent_shared::reading::Vocabulary;
    use docent_shared::record::{Kind, Record, RecordId};

    use super::*;

    #[test]
    fn a_label_becomes_the_tokens_of_its_span_and_of_its_sentence() {
        let tokenizer = Tokenizer::new(&Vocabulary { pieces: vec!["?".into()], ..Vocabulary::default() }).unwrap();
        let fields = [("name", "冠"), ("material", "银"), ("description", "很重。嵌有红宝石。")];
        let record = Record::new(RecordId::new(Kind::Object, "1"), fields);
        let answers = vec![Place { key: "description", bytes: 15..24, is_span: true }];
        let case = Case { question: "嵌啥".into(), record: &record, via: None, answers };
        let excerpts = excerpt::excerpts(&excerpt::sentences(&record, prose(&record)), CHARACTERS);
        // Six tokens hold the question and the heading, and eight 质地：银。很重。
        let Example { sentences, spans, .. } = case.example(&tokenizer, &case.question, &excerpts[0]);
        assert_eq!((sentences.first(), spans), (Some(&(14..20)), vec![[16, 18]]));
    }
}
