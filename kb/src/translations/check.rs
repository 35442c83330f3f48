//! What can be told to be wrong with a draft without understanding it.

use std::fmt;

use docent_catalogue::numbers;
use docent_catalogue::text::{fold, is_han};

use super::sources::Source;
use super::terms::Term;
use crate::language::is_chinese;

/// A longer sentence is not sent, since a small model would lose a part of it.
pub const MAX_CHARACTERS: usize = 600;
/// English has about four characters for each Chinese one. With far more, it explains.
const MAX_GROWTH: usize = 12;
/// What the English of a short name may have beyond that.
const SPARE_CHARACTERS: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    LongSource,
    /// With the server's cause.
    NoReply(String),
    NotEnglish,
    Length,
    MissingNumber(f64),
    AddedNumber(f64),
    MissingName(String),
    Gender,
}

impl Fault {
    /// In Chinese and in English. The LLM is told the English.
    pub fn causes(&self) -> (String, String) {
        match self {
            Self::LongSource => (
                format!("这一句超过了 {MAX_CHARACTERS} 字，请分成几句"),
                format!("the sentence has over {MAX_CHARACTERS} characters; split it"),
            ),
            Self::NoReply(cause) => (format!("没有得到译文（{cause}）"), format!("no reply came ({cause})")),
            Self::NotEnglish => ("译文不是一行纯英文".into(), "it is not one line of English alone".into()),
            Self::Length => ("译文过长或过短".into(), "it is far too long or too short".into()),
            Self::MissingNumber(number) => (format!("译文漏了数字 {number}"), format!("it lacks the number {number}")),
            Self::AddedNumber(number) => (format!("译文多了数字 {number}"), format!("it adds the number {number}")),
            Self::MissingName(name) => (format!("译文漏了人名 {name}"), format!("it lacks the name {name}")),
            Self::Gender => (
                "译文里的 he 或 she 在原文和性别一栏里都没有依据".into(),
                "it says he, she, his or her, which neither the Chinese nor the person's gender bears out".into(),
            ),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (chinese, english) = self.causes();
        f.write_str(if is_chinese() { &chinese } else { &english })
    }
}

/// So that Lin Xiu-fang is Lin Xiufang, and Lü and Lv are Lu.
fn spelling(text: &str) -> String {
    fold(text).replace(['ü', 'v'], "u").replace(|c: char| !c.is_alphabetic(), "")
}

/// `terms` are those of the source.
pub fn check(source: &Source, terms: &[Term], english: &str) -> Result<(), Fault> {
    let is_foreign = |c: char| is_han(c) || c.is_control();
    if english.contains(is_foreign) || !english.contains(|c: char| c.is_ascii_alphanumeric()) {
        return Err(Fault::NotEnglish);
    }
    let (before, after) = (source.chinese.chars().count(), english.chars().count());
    if 2 * after < before || after > MAX_GROWTH * before + SPARE_CHARACTERS {
        return Err(Fault::Length);
    }
    let (given, written) = (numbers::read(&source.chinese), numbers::read(english));
    if let Some(number) = numbers::unmatched(&given, &written) {
        return Err(Fault::MissingNumber(number));
    }
    if let Some(number) = numbers::unmatched(&written, &given) {
        return Err(Fault::AddedNumber(number));
    }
    let spelt = spelling(english);
    if let Some(term) = terms.iter().find(|term| term.is_required && !spelt.contains(&spelling(&term.english))) {
        return Err(Fault::MissingName(term.english.clone()));
    }
    if source.is_gendered_by(english) { Err(Fault::Gender) } else { Ok(()) }
}
