//! The trained reader: whether an excerpt answers a question, and with which words.

pub mod excerpt;
pub mod input;

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use docent_shared::model::{ModelError, ReaderModel};
use docent_shared::reading::Scores;

use self::input::Input;
use crate::costume::parser::{self, Parser};
use crate::tokens::Tokenizer;

const LONGEST_ANSWER_TOKENS: usize = 30;
/// How many of the likeliest spans are kept.
const SPANS: usize = 24;
/// The most verdicts that are kept, at about 2 kB each.
const REMEMBERED: usize = 4096;

pub struct Reader {
    tokenizer: Tokenizer,
    pub model: Box<dyn ReaderModel>,
    /// Earlier questions are answered again with each new one, and the outer loop asks each many times.
    remembered: RefCell<HashMap<[String; 3], Verdict>>,
    parses: parser::Memory,
}

#[derive(Clone)]
pub struct Verdict {
    /// The log-odds that the excerpt answers the question.
    pub answers: f32,
    /// If it does, the answer's bytes in it and their probability, likeliest first.
    pub spans: Vec<(Range<usize>, f32)>,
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
        let verdict = Verdict { answers: scores.answers, spans: spans(&input, &scores) };
        let mut remembered = self.remembered.borrow_mut();
        if remembered.len() == REMEMBERED {
            remembered.clear();
        }
        remembered.insert(key, verdict.clone());
        Ok(verdict)
    }
}

fn spans(input: &Input, scores: &Scores) -> Vec<(Range<usize>, f32)> {
    let mut spans = Vec::new();
    for (start, first) in input.bytes.iter().enumerate() {
        for (end, last) in input.bytes.iter().enumerate().skip(start).take(LONGEST_ANSWER_TOKENS) {
            spans.push((first.start..last.end, scores.starts[input.first + start] + scores.ends[input.first + end]));
        }
    }
    spans.sort_by(|a, b| b.1.total_cmp(&a.1));
    let best = spans.first().map_or(0.0, |span| span.1);
    let sum: f32 = spans.iter().map(|span| (span.1 - best).exp()).sum();
    spans.into_iter().take(SPANS).map(|(bytes, logit)| (bytes, (logit - best).exp() / sum)).collect()
}
