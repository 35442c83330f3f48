//! How much of a question's words a text holds. Rare characters weigh more, and an English word is also found by its Chinese.

use docent_catalogue::glossary;
use docent_catalogue::indexes::index::Frequencies;
use docent_catalogue::indexes::terms::{runs, stem};
use docent_catalogue::sound::sound;
use docent_catalogue::text::{fold_words, is_han};
use docent_shared::record::Record;

use crate::phrases::topical;

/// What a character earns when it is found in a pair that only sounds right, and when found alone.
const BY_SOUND: f32 = 0.6;
const ALONE: f32 = 0.45;
/// The weight of a word or number, beside a character's, which is 1 for a rare one.
const WORD: f32 = 2.0;
/// What is left of the weight of a part that only repeats the record's heading.
const IN_HEADING: f32 = 0.3;
/// A small catalogue says little about what is rare, so it is taken to be part of one with this many passages.
const LEAST_PASSAGES: u32 = 200;

/// A part of the question.
#[derive(Clone)]
enum Part {
    /// With the pairs that it is in, and their sounds.
    Character(char, Vec<(String, String)>),
    /// A stem, and the Chinese words that the glossary has for it.
    Word(String, &'static [&'static str]),
}

#[derive(Clone)]
pub struct Words(Vec<(Part, f32)>);

fn heading(record: &Record) -> String {
    ["name", "name_en", "project_name", "applicant"].map(|key| record.get(key).unwrap_or_default()).join("|")
}

impl Words {
    /// `question` is folded, and lacks its subject's name. `passages` is the number that `frequencies` counted.
    pub fn new(question: &str, frequencies: &Frequencies, passages: u32) -> Self {
        let passages = passages.max(LEAST_PASSAGES);
        let rarity = |c: char| {
            let holders = (1 + frequencies.0.get(&c).unwrap_or(&0)).max(passages / 400);
            (passages as f32 / holders as f32).ln().max(0.5) / 5.0
        };
        let mut parts = Vec::new();
        for run in runs(&topical(question)) {
            if !is_han(run[0]) {
                let word = stem(&String::from_iter(run)).to_owned();
                parts.push((Part::Word(word.clone(), glossary::chinese(&word)), WORD));
                continue;
            }
            for (at, &character) in run.iter().enumerate() {
                let around = &run[at.saturating_sub(1)..run.len().min(at + 2)];
                let pairs = around.windows(2).map(|pair| (String::from_iter(pair), sound(pair))).collect();
                parts.push((Part::Character(character, pairs), rarity(character)));
            }
        }
        Self(parts)
    }

    /// The question has nothing to look for, as in "他是谁".
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How much of each part `text` holds, from 0 to 1.
    fn held(&self, text: &str) -> Vec<f32> {
        let folded = fold_words(text);
        let heard = format!(" {}", sound(&folded.chars().collect::<Vec<_>>()));
        let sounds_like = |(pair, sound): &(String, String)| {
            pair.chars().any(|c| folded.contains(c)) && heard.contains(&format!(" {sound}"))
        };
        let held = |(part, _): &(Part, f32)| match part {
            Part::Word(word, chinese) => {
                f32::from(folded.contains(word) || chinese.iter().any(|own| folded.contains(own)))
            }
            Part::Character(_, pairs) if pairs.iter().any(|(pair, _)| folded.contains(pair)) => 1.0,
            Part::Character(_, pairs) if pairs.iter().any(sounds_like) => BY_SOUND,
            Part::Character(character, _) if !folded.contains(*character) => 0.0,
            Part::Character(_, pairs) if pairs.is_empty() => 1.0,
            Part::Character(..) => ALONE,
        };
        self.0.iter().map(held).collect()
    }

    /// For the sentences of `record`. Its name and place are known already, so they tell none from another.
    pub fn within(&self, record: &Record) -> Self {
        let weighed = |((part, weight), held): (&(Part, f32), f32)| {
            (part.clone(), if held > ALONE { weight * IN_HEADING } else { *weight })
        };
        Self(self.0.iter().zip(self.held(&heading(record))).map(weighed).collect())
    }

    /// The share of the question that `text` holds, and the weight of the parts that it lacks.
    pub fn match_with(&self, text: &str) -> (f32, f32) {
        let weights = || self.0.iter().map(|(_, weight)| weight);
        let held: f32 = weights().zip(self.held(text)).map(|(weight, held)| weight * held).sum();
        let all: f32 = weights().sum();
        (held / all.max(1e-6), (all - held).max(0.0))
    }

    /// How much of the question a record holds, in its heading or anywhere in its prose.
    pub fn coverage(&self, record: &Record) -> f32 {
        let prose = [record.get(record.prose_key()), record.english(record.prose_key())];
        self.match_with(&prose.into_iter().flatten().fold(heading(record), |text, prose| text + prose)).0
    }

    /// The question's pairs of characters and words that a record doesn't hold.
    pub fn lacking(&self, record: &Record) -> String {
        let held = self.held(record.get(record.prose_key()).unwrap_or_default());
        let words = |((part, _), _): (&(Part, f32), f32)| match part {
            Part::Character(_, pairs) => pairs.last().map(|(pair, _)| pair.clone()),
            Part::Word(word, _) => Some(word.clone()),
        };
        let mut lacking: Vec<String> =
            self.0.iter().zip(held).filter(|(_, held)| *held < 1.0).filter_map(words).collect();
        lacking.dedup();
        lacking.join(" ")
    }

    /// The Chinese for its English words, with spaces between, for searching Chinese prose.
    pub fn translated(&self) -> String {
        let chinese = |(part, _): &(Part, f32)| if let Part::Word(_, chinese) = part { *chinese } else { &[] };
        self.0.iter().flat_map(chinese).copied().collect::<Vec<_>>().join(" ")
    }
}
