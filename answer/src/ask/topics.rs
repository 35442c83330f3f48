//! What a question asks about, and what a sentence tells of: teachers, materials, opening hours and some 160 more.
//!
//! Two linear classifiers decide, from runs of characters and words. They need no reader, and they join a question to
//! a sentence that shares no word with it, in either language.

use std::collections::HashMap;

use docent_catalogue::text::{fold_words, is_han};
use docent_shared::record::Kind;
use docent_shared::weights::{Array, Weights, WeightsError};
use serde::{Deserialize, Serialize};

use crate::phrases::units;
use crate::probability::{sigmoid, softmax};
use crate::reader::excerpt::Sentence;

/// In Chinese characters.
const SHORT_SENTENCE: usize = 20;
/// A smaller share of a kind is taken for chance, and is not raised in full by its twin's.
const LEAST_TWIN: f32 = 0.1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Topic {
    pub key: String,
    /// The prefix of the kind of record that it is asked of. Visiting notes are articles.
    pub kind: String,
    /// The keys of the fields that answer it.
    pub fields: Vec<String>,
    /// The section of a report that it belongs in.
    pub section: Option<usize>,
    /// A question on it to suggest, in Chinese and in English, with `{}` for the name.
    pub suggestion: Option<[String; 2]>,
}

/// For each class, its cues and their weights. The empty cue is its bias.
pub type Cues = Vec<Vec<(String, f32)>>;

/// A weights file's header. Each classifier's tensor has the weights of its cues, class after class.
#[derive(Serialize, Deserialize)]
struct Header {
    topics: Vec<Topic>,
    /// For each class, its cues between tabs.
    cues: [Vec<String>; 2],
}

struct Classifier {
    classes: usize,
    weights: HashMap<String, Vec<(usize, f32)>>,
}

pub struct Topics {
    pub all: Vec<Topic>,
    /// It has one class more, for a question on none of them.
    asked: Classifier,
    told: Classifier,
}

/// The probability of each topic, in the order of [`Topics::all`].
#[derive(Clone, Default)]
pub struct Shares(pub Vec<f32>);

/// The cues of a text: every run of up to three units, each once, and the empty one.
pub fn cues(text: &str) -> Vec<String> {
    let units = units(&fold_words(text));
    let spaced = |run: &[String]| run.join(if run.iter().all(|unit| unit.is_ascii()) { " " } else { "" });
    let mut cues: Vec<String> = (1..=3).flat_map(|length| units.windows(length)).map(spaced).collect();
    cues.push(String::new());
    cues.sort_unstable();
    cues.dedup();
    cues
}

impl Classifier {
    fn new(cues: &[String], values: &[f32]) -> Option<Self> {
        let (mut weights, mut values) = (HashMap::<String, Vec<(usize, f32)>>::new(), values.iter());
        for (class, own) in cues.iter().enumerate() {
            for cue in own.split('\t') {
                weights.entry(cue.into()).or_default().push((class, *values.next()?));
            }
        }
        Some(Self { classes: cues.len(), weights })
    }

    fn logits(&self, text: &str) -> Vec<f32> {
        let mut logits = vec![0.0; self.classes];
        for &(class, weight) in cues(text).iter().filter_map(|cue| self.weights.get(cue)).flatten() {
            logits[class] += weight;
        }
        logits
    }
}

impl Topics {
    pub fn file(topics: Vec<Topic>, classifiers: [Cues; 2]) -> Result<Vec<u8>, WeightsError> {
        let joined = |own: &Vec<(String, f32)>| own.iter().map(|(cue, _)| &cue[..]).collect::<Vec<_>>().join("\t");
        let tensor = |cues: &Cues| {
            let values: Vec<f32> = cues.iter().flatten().map(|(_, weight)| *weight).collect();
            Array { shape: vec![values.len()], values, ..Array::default() }
        };
        let cues = classifiers.each_ref().map(|cues| cues.iter().map(joined).collect());
        Weights { model: Header { topics, cues }, tensors: classifiers.iter().map(tensor).collect() }.to_bytes()
    }

    pub fn from_bytes(file: &[u8]) -> Result<Self, WeightsError> {
        let Weights { model: Header { topics, cues }, tensors } = Weights::from_bytes(file)?;
        let classifier = |number: usize, classes: usize| {
            let read = tensors.get(number).and_then(|tensor| Classifier::new(&cues[number], &tensor.values));
            read.filter(|classifier| classifier.classes == classes).ok_or(WeightsError::Damaged)
        };
        Ok(Self { asked: classifier(0, topics.len() + 1)?, told: classifier(1, topics.len())?, all: topics })
    }

    /// `question` has marks for the names in it. The shares sum to less than 1 if it may be on no topic.
    pub fn asked(&self, question: &str) -> Shares {
        let mut shares = softmax(&self.asked.logits(question));
        shares.pop();
        Shares(shares)
    }

    /// A text may tell of several. Only Chinese ones were labelled, but English tells in the words that it asks with.
    pub fn told(&self, text: &str) -> Shares {
        let chinese = text.chars().filter(|&c| is_han(c)).count();
        if 4 * chinese < text.chars().filter(char::is_ascii_alphabetic).count() {
            return self.asked(text);
        }
        let told = self.told.logits(text).into_iter().map(sigmoid);
        if chinese > SHORT_SENTENCE {
            return Shares(told.collect());
        }
        // Few sentences were labelled with the rarer topics, and a short one says its topic much as a question would.
        Shares(told.zip(self.asked(text).0).map(|(told, asked)| told.max(asked * asked)).collect())
    }

    /// A known field tells of the topics that list it. The curator's own column tells of what its header would ask.
    pub fn told_by(&self, sentence: &Sentence) -> Shares {
        match sentence.caption {
            None => self.told(sentence.text),
            Some(header) if header == sentence.key => self.asked(header),
            Some(_) => {
                Shares(self.all.iter().map(|topic| topic.fields.iter().any(|key| key == sentence.key).into()).collect())
            }
        }
    }

    /// The share of the topics that are asked of one kind of record.
    pub fn of_kind(&self, shares: &Shares, kind: Kind) -> f32 {
        self.all.iter().zip(&shares.0).filter(|(topic, _)| topic.kind == kind.prefix()).map(|(_, share)| share).sum()
    }

    /// A thing's material and its craft's are asked for in the same words. For a record of one of the two kinds, the
    /// share of the other goes to its own.
    pub fn asked_of(&self, shares: &Shares, kind: Kind) -> Shares {
        let (own, other) = match kind {
            Kind::Object => (Kind::Object, Kind::Project),
            Kind::Inheritor | Kind::Project => (Kind::Project, Kind::Object),
            Kind::Article => return shares.clone(),
        };
        let gain = 1.0 + self.of_kind(shares, other) / self.of_kind(shares, own).max(LEAST_TWIN);
        let moved = |(topic, share): (&Topic, &f32)| match &topic.kind {
            kind if kind == own.prefix() => share * gain,
            kind if kind == other.prefix() => share / 2.0,
            _ => *share,
        };
        Shares(self.all.iter().zip(&shares.0).map(moved).collect())
    }

    pub fn share_of(&self, shares: &Shares, key: &str) -> f32 {
        self.all.iter().zip(&shares.0).find(|(topic, _)| topic.key == key).map_or(0.0, |(_, share)| *share)
    }
}

impl Shares {
    /// The chance that what one asks about is what the other tells of, or asks about.
    pub fn agreement(&self, other: &Self) -> f32 {
        self.0.iter().zip(&other.0).map(|(a, b)| a * b).sum()
    }

    /// The likeliest topic's number, and its share.
    pub fn likeliest(&self) -> (usize, f32) {
        self.0.iter().copied().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_question_meets_a_sentence_that_shares_no_word_with_it() {
        let topics = &crate::classifiers::tests::SHIPPED.topics;
        let agreement = |question: &str, sentence: &str| topics.asked(question).agreement(&topics.told(sentence));
        for question in ["他跟谁学的", "Who taught her?"] {
            assert!(agreement(question, "早年师从林秀芳。") > 0.4, "{question}");
            assert!(agreement(question, "作品曾获全国金奖。") < 0.1, "{question}");
        }
    }
}
