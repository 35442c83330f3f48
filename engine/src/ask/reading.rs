//! Reading one record: the stretch of a sentence that answers, by the question's words and, where the
//! trained reader is at hand, by that.

use std::ops::Range;

use docent_shared::answer::Citation;
use docent_shared::model::ModelError;
use docent_shared::record::Record;

use super::replies::Language;
use super::words::{Stretch, Words};
use crate::reader::Reader;
use crate::reader::excerpt::{self, CHARACTERS};

/// How much the words count beside the reader, in choosing among a record's stretches.
const WORDS: f32 = 1.5;

/// A question, as reading needs it.
pub struct Asking {
    pub question: String,
    pub words: Words,
    pub language: Language,
    /// Sentences that the visitor has turned down.
    pub rejected: Vec<Citation>,
}

#[derive(Clone)]
pub struct Reading<'a> {
    pub record: &'a Record,
    pub sentence: &'a str,
    pub stretch: &'a str,
    /// The share of the question's words that the stretch holds.
    pub words: f32,
    /// The reader's log-odds that it answers.
    pub odds: Option<f32>,
}

/// Where `part`, a slice of `whole`, stands in it.
fn place(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr() as usize - whole.as_ptr() as usize;
    start..start + part.len()
}

fn is_rejected(rejected: &[Citation], record: &Record, text: &str) -> bool {
    rejected.iter().any(|citation| citation.record == record.id && citation.quote.contains(text))
}

impl<'a> Reading<'a> {
    pub fn whole(record: &'a Record, sentence: &'a str) -> Self {
        Self { record, sentence, stretch: sentence, words: 1.0, odds: None }
    }

    fn of(record: &'a Record, stretch: &Stretch<'a>, odds: Option<f32>) -> Self {
        Self { record, sentence: stretch.sentence, stretch: stretch.text, words: stretch.score, odds }
    }

    /// Of equals, the first.
    pub fn by_words(words: &Words, record: &'a Record, rejected: &[Citation]) -> Option<Self> {
        let stretches = words.stretches(record, 0);
        let open = stretches.iter().rev().filter(|stretch| !is_rejected(rejected, record, stretch.sentence));
        open.max_by(|a, b| a.rank.total_cmp(&b.rank)).map(|stretch| Self::of(record, stretch, None))
    }

    /// From the stretch's start to the end of its sentence.
    pub fn onwards(&self) -> &'a str {
        &self.sentence[place(self.sentence, self.stretch).start..]
    }

    pub fn citation(&self) -> Citation {
        Citation::new(self.record.id.clone(), self.sentence)
    }
}

/// A record that is read an excerpt at a time, likeliest first.
pub struct Unread<'a> {
    pub record: &'a Record,
    heading: String,
    prose: &'a str,
    pieces: Vec<&'a str>,
    /// How likely each piece is to answer; not finite once it is read.
    promise: Vec<f32>,
    stretches: Vec<Stretch<'a>>,
}

impl<'a> Unread<'a> {
    /// `label` is how many characters of the answer the record's name will take. `near` says how close a
    /// text is to the question in meaning.
    pub fn new(
        record: &'a Record,
        via: Option<&Record>,
        label: usize,
        asking: &Asking,
        near: &dyn Fn(&str) -> f32,
    ) -> Self {
        let prose = record.get(record.prose_key()).unwrap_or_default();
        let (pieces, stretches) = (excerpt::pieces(prose), asking.words.stretches(record, label));
        let overlaps = excerpt::overlaps(&asking.question, &pieces);
        let most = overlaps.iter().copied().fold(1.0, f32::max);
        let promise = |(piece, overlap): (&&str, f32)| {
            let own = place(prose, piece);
            let within = stretches.iter().filter(|stretch| own.contains(&(place(prose, stretch.text).end - 1)));
            match within.map(|stretch| stretch.rank).reduce(f32::max) {
                Some(rank) if !is_rejected(&asking.rejected, record, piece) => {
                    rank + 0.3 * overlap / most + near(piece)
                }
                _ => f32::NEG_INFINITY,
            }
        };
        let promise = pieces.iter().zip(overlaps).map(promise).collect();
        Self { record, heading: excerpt::heading(record, via), prose, pieces, promise, stretches }
    }

    pub fn is_finished(&self) -> bool {
        !self.promise.iter().any(|promise| promise.is_finite())
    }

    /// `locating` means that the question describes the record, so that no span in it is the answer.
    pub async fn read_on(
        &mut self,
        reader: &Reader,
        question: &str,
        locating: bool,
    ) -> Result<Option<Reading<'a>>, ModelError> {
        let chosen = excerpt::choose(&self.pieces, &self.promise, CHARACTERS);
        if chosen.is_empty() {
            return Ok(None);
        }
        chosen.iter().for_each(|&piece| self.promise[piece] = f32::NEG_INFINITY);
        let pieces: Vec<&str> = chosen.into_iter().map(|piece| self.pieces[piece]).collect();
        let verdict = reader.read(question, &self.heading, &pieces.concat()).await?;
        // From a byte of the excerpt to that of the prose.
        let in_prose = |mut byte: usize| {
            pieces.iter().find_map(|piece| match byte.checked_sub(piece.len()) {
                Some(rest) => {
                    byte = rest;
                    None
                }
                None => Some(place(self.prose, piece).start + byte),
            })
        };
        let placed = |(bytes, probability): &(Range<usize>, f32)| {
            Some((in_prose(bytes.start)?..in_prose(bytes.end.checked_sub(1)?)? + 1, *probability))
        };
        let spans: Vec<(Range<usize>, f32)> = verdict.spans.iter().filter_map(placed).collect();
        let weigh = |stretch: &Stretch| {
            let own = place(self.prose, stretch.text);
            let held = |(span, probability): &(Range<usize>, f32)| {
                let share =
                    span.end.min(own.end).saturating_sub(span.start.max(own.start)) as f32 / span.len().max(1) as f32;
                probability * share * share
            };
            if locating { 0.0 } else { (spans.iter().map(held).sum::<f32>() + 0.02).ln() }
        };
        let was_read = |stretch: &&Stretch| {
            pieces.iter().any(|piece| {
                let (piece, own) = (place(self.prose, piece), place(self.prose, stretch.text));
                piece.start < own.end && own.start < piece.end
            })
        };
        let weighed = self.stretches.iter().rev().filter(was_read).map(|stretch| (stretch, weigh(stretch)));
        let best = weighed.max_by(|a, b| (a.1 + WORDS * a.0.rank).total_cmp(&(b.1 + WORDS * b.0.rank)));
        Ok(best.map(|(stretch, held)| Reading::of(self.record, stretch, Some(verdict.answers + held))))
    }
}
