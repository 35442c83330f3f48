//! The trained reader: whether an excerpt answers a question, and with which words.

pub mod excerpt;
pub mod input;

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use docent_catalogue::tokens::Tokenizer;
use docent_shared::model::{ModelError, ReaderModel};
use docent_shared::reading::Scores;

use self::input::Input;
use crate::costume::parser::{self, Parser};
use crate::probability::{sigmoid, softmax};

const LONGEST_ANSWER_TOKENS: usize = 30;
/// The most verdicts that are kept, at about 6 kB each.
const REMEMBERED: usize = 1024;

pub struct Reader {
    tokenizer: Tokenizer,
    pub model: Box<dyn ReaderModel>,
    /// Several routes may read one excerpt, and the outer loop asks each question many times.
    remembered: RefCell<HashMap<[String; 3], Verdict>>,
    parses: parser::Memory,
}

#[derive(Clone)]
pub struct Verdict {
    /// The log-odds that the excerpt answers the question.
    pub answers: f32,
    tokens: Vec<Token>,
}

/// A token's bytes in the excerpt and, if that answers, the probabilities that the answer starts and ends with it.
#[derive(Clone)]
struct Token {
    bytes: Range<usize>,
    start: f32,
    end: f32,
}

impl Reader {
    pub fn new(model: Box<dyn ReaderModel>) -> Result<Self, ModelError> {
        Ok(Self {
            tokenizer: Tokenizer::new(model.vocabulary())?,
            model,
            remembered: RefCell::default(),
            parses: RefCell::default(),
        })
    }

    pub fn parser(&self) -> Option<Parser<'_>> {
        Some(Parser { tokenizer: &self.tokenizer, model: self.model.question_model()?, memory: &self.parses })
    }

    /// `heading` says whose `excerpt` it is.
    pub async fn read(&self, question: &str, heading: &str, excerpt: &str) -> Result<Verdict, ModelError> {
        let key = [question, heading, excerpt].map(str::to_owned);
        if let Some(verdict) = self.remembered.borrow().get(&key) {
            return Ok(verdict.clone());
        }
        let input = Input::new(&self.tokenizer, question, heading, excerpt);
        let scores = self.model.read(std::slice::from_ref(&input.marked)).await?.pop();
        let fitting = |scores: &Scores| [&scores.starts, &scores.ends].map(Vec::len) == [input.marked.tokens.len(); 2];
        let scores = scores.filter(fitting).ok_or_else(|| ModelError("the reader lost tokens".into()))?;
        let verdict = Verdict::of(input, &scores);
        let mut remembered = self.remembered.borrow_mut();
        if remembered.len() == REMEMBERED {
            remembered.clear();
        }
        remembered.insert(key, verdict.clone());
        Ok(verdict)
    }
}

impl Verdict {
    fn of(input: Input, scores: &Scores) -> Self {
        let [starts, ends] =
            [&scores.starts, &scores.ends].map(|logits| softmax(&logits[input.first..][..input.bytes.len()]));
        let token = |(bytes, (start, end))| Token { bytes, start, end };
        Self {
            answers: scores.answers,
            tokens: input.bytes.into_iter().zip(starts.into_iter().zip(ends)).map(token).collect(),
        }
    }

    fn within(&self, bytes: &Range<usize>) -> &[Token] {
        let first = self.tokens.partition_point(|token| token.bytes.start < bytes.start);
        &self.tokens[first..self.tokens.partition_point(|token| token.bytes.end <= bytes.end).max(first)]
    }

    /// The probability that these bytes of the excerpt, such as a sentence, hold the start of an answer.
    pub fn probability_of(&self, bytes: &Range<usize>) -> f32 {
        sigmoid(self.answers) * self.within(bytes).iter().map(|token| token.start).sum::<f32>()
    }

    /// The likeliest short answer within these bytes, and its probability if they hold one.
    pub fn span_within(&self, bytes: &Range<usize>) -> (Range<usize>, f32) {
        let tokens = self.within(bytes);
        let (mut best, mut sum) = ((bytes.start..bytes.start, 0.0), f32::MIN_POSITIVE);
        for (number, first) in tokens.iter().enumerate() {
            for last in tokens[number..].iter().take(LONGEST_ANSWER_TOKENS) {
                sum += first.start * last.end;
                if first.start * last.end > best.1 {
                    best = (first.bytes.start..last.bytes.end, first.start * last.end);
                }
            }
        }
        (best.0, best.1 / sum)
    }
}
