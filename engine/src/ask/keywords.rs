//! Keyword search: which records, and which of their sentences, hold most of a question's words.

use std::fmt;

use docent_shared::record::Record;

use super::replies::Language;
use crate::text::{fold_words, is_han, sentences};

const PERSON: &str = "他|她|这位|这个人|此人|he|she|his|her|him";
const CRAFT: &str =
    "这门手艺|这门技艺|这项技艺|这个项目|这项非遗|这种技艺|该项目|的项目|它|this craft|the craft|this project|it|its";
/// Words that shape a question and say nothing of its topic.
const SHAPING: &str = "为什么|什么时候|怎么样|是不是|有没有|介绍一下|告诉我|请问|介绍|讲讲|说说|一下|什么|哪些|哪个|哪一|哪里|哪儿|哪位|几位|怎么|怎样|如何|多少|时候|知道|一般|主要|这个|那个|可以|\
谁|哪|啥|几|吗|呢|吧|啊|呀|的|了|是|有|在|和|与|都|又|还|被|把|这|那|我|你|请|tell me|what|which|who|whom|when|where|why|how|is|are|was|were|do|does|did|a|an|the|of|in|on|at|to|for|with|and|about|has|have|this|that|s|be|can|i|me|please|there|by";
/// The share of the keywords' weight that a sentence needs, in the subject's records and anywhere else.
const NEEDED_WITHIN: f32 = 0.3;
const NEEDED_ELSEWHERE: f32 = 0.5;
const CANDIDATES: usize = 10;

/// `text` with spaces for punctuation and at both ends.
fn spaced(text: &str) -> String {
    format!(" {} ", text.replace(|c: char| !c.is_alphanumeric(), " "))
}

/// Longest first. A Latin phrase is spaced, so that it matches whole words only.
fn patterns(phrases: &str) -> Vec<String> {
    let mut patterns: Vec<String> =
        phrases.split('|').map(|phrase| if phrase.is_ascii() { spaced(phrase) } else { phrase.to_owned() }).collect();
    patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.len()));
    patterns
}

pub fn without_phrases(text: &str, phrases: &str) -> String {
    patterns(phrases).iter().fold(spaced(text), |text, pattern| text.replace(pattern, " "))
}

pub fn has_phrase(text: &str, phrases: &str) -> bool {
    let text = spaced(text);
    patterns(phrases).iter().any(|pattern| text.contains(pattern))
}

pub fn points_at_person(text: &str) -> bool {
    has_phrase(&text.replace("其他", " ").replace("吉他", " "), PERSON)
}

pub fn points_at_craft(text: &str) -> bool {
    has_phrase(text, CRAFT)
}

pub fn points_back(text: &str) -> bool {
    points_at_person(text) || points_at_craft(text)
}

fn prose(record: &Record, language: Language) -> &str {
    language.field(record, record.prose_key()).unwrap_or_default()
}

/// The first sentences of a record's prose, to about two lines.
pub fn opening(record: &Record, language: Language) -> Option<&str> {
    let text = prose(record, language).lines().next()?;
    let end = |sentence: &str| sentence.as_ptr() as usize - text.as_ptr() as usize + sentence.len();
    sentences(text).into_iter().map(end).find(|&end| end >= 120).map_or(Some(text), |end| text.get(..end))
}

/// Chinese characters and their pairs, and the stems of other words.
pub struct Keywords {
    words: Vec<String>,
    terms: Vec<String>,
}

/// Records to quote from, and how much each term tells.
pub struct Candidates<'a> {
    pub records: Vec<&'a Record>,
    terms: Vec<(String, f32)>,
    needed: f32,
    language: Language,
}

impl Keywords {
    /// `question` is folded.
    pub fn of(question: &str) -> Self {
        let topical = without_phrases(question, &format!("{PERSON}|{CRAFT}|{SHAPING}"));
        let words: Vec<String> = topical.split_whitespace().map(str::to_owned).collect();
        let mut terms = Vec::new();
        for word in &words {
            for run in word.chars().collect::<Vec<char>>().chunk_by(|&a, &b| is_han(a) == is_han(b)) {
                if is_han(run[0]) {
                    terms.extend(run.windows(1).chain(run.windows(2)).map(String::from_iter));
                } else {
                    let word = String::from_iter(run);
                    terms.push(
                        ["ing", "ed", "es", "s", "e"]
                            .iter()
                            .find_map(|ending| word.strip_suffix(ending).filter(|stem| stem.len() > 2))
                            .unwrap_or(&word)
                            .to_owned(),
                    );
                }
            }
        }
        terms.sort();
        terms.dedup();
        Self { words, terms }
    }

    pub fn is_empty(&self) -> bool {
        self.terms.is_empty()
    }

    /// Each term's inverse frequency among `texts`, and which terms each text holds.
    fn weigh(&self, texts: impl Iterator<Item = String>) -> (Vec<(String, f32)>, Vec<Vec<bool>>) {
        let held: Vec<Vec<bool>> =
            texts.map(|text| self.terms.iter().map(|term| text.contains(term)).collect()).collect();
        let weight = |(index, term): (usize, &String)| {
            let count = held.iter().filter(|held| held[index]).count();
            // A term that no text has is often a pair across two words, so it weighs no more than a rare one.
            let rarity = (1.0 + held.len() as f32 / count.max(1) as f32).ln();
            (term.clone(), rarity * if term.chars().count() == 1 { 0.5 } else { 1.0 })
        };
        (self.terms.iter().enumerate().map(weight).collect(), held)
    }

    pub fn within<'a>(&self, records: Vec<&'a Record>, language: Language) -> Candidates<'a> {
        let (terms, _) =
            self.weigh(records.iter().flat_map(|record| sentences(prose(record, language))).map(fold_words));
        Candidates { records, terms, needed: NEEDED_WITHIN, language }
    }

    pub fn likeliest<'a>(&self, records: impl Iterator<Item = &'a Record>, language: Language) -> Candidates<'a> {
        // Lone characters occur in any text.
        let telling = self.terms.iter().any(|term| term.chars().count() > 1);
        let records: Vec<&Record> = records.filter(|_| telling).collect();
        let (terms, held) =
            self.weigh(records.iter().map(|record| fold_words(record.name()) + &fold_words(prose(record, language))));
        let score = |held: &[bool]| {
            terms.iter().zip(held).filter(|(_, held)| **held).map(|((_, weight), _)| weight).sum::<f32>()
        };
        let mut ranked: Vec<(f32, &Record)> =
            held.iter().map(|held| score(held)).zip(records).filter(|(score, _)| *score > 0.0).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.id.cmp(&b.1.id)));
        Candidates {
            records: ranked.into_iter().take(CANDIDATES).map(|(_, record)| record).collect(),
            terms,
            needed: NEEDED_ELSEWHERE,
            language,
        }
    }
}

impl fmt::Display for Keywords {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words.join(" "))
    }
}

impl<'a> Candidates<'a> {
    /// Of equals, the first.
    pub fn best_sentence(&self) -> Option<(&'a Record, &'a str)> {
        let total: f32 = self.terms.iter().map(|(_, weight)| weight).sum();
        let share = |sentence: &str| {
            let folded = fold_words(sentence);
            self.terms.iter().filter(|(term, _)| folded.contains(term)).map(|(_, weight)| weight).sum::<f32>() / total
        };
        let all = self.records.iter().flat_map(|&record| {
            sentences(prose(record, self.language)).into_iter().map(move |sentence| (record, sentence))
        });
        let enough = all
            .map(|(record, sentence)| (share(sentence), record, sentence))
            .filter(|(share, _, _)| *share >= self.needed);
        enough.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, record, sentence)| (record, sentence))
    }
}
