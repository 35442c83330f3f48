//! The question's language, and what is said in it when there is no answer.

use docent_shared::record::{Kind, Record};

use super::MAX_QUESTION_CHARACTERS;
use crate::catalogue::places;
use crate::sound;
use crate::text::is_han;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Chinese,
    English,
}

impl Language {
    /// An English question may hold a Chinese name, so the larger share decides.
    pub fn of(text: &str) -> Self {
        let (han, latin) =
            (text.chars().filter(|&c| is_han(c)).count(), text.chars().filter(char::is_ascii_alphabetic).count());
        if latin > han && text.split_whitespace().count() > usize::from(han > 0) * 2 {
            Self::English
        } else {
            Self::Chinese
        }
    }

    pub fn either<T>(self, chinese: T, english: T) -> T {
        if self == Self::Chinese { chinese } else { english }
    }

    /// The field in this language, if the record has it so.
    pub fn field<'a>(self, record: &'a Record, key: &str) -> Option<&'a str> {
        self.either(None, record.english(key)).or(record.get(key))
    }

    /// In English, the curator's name for it or else pinyin.
    pub fn name(self, record: &Record) -> String {
        match (self, record.english("name")) {
            (Self::Chinese, _) => record.name().to_owned(),
            (Self::English, Some(name)) => name.to_owned(),
            (Self::English, None) if record.is(Kind::Inheritor) => sound::person(record.name()),
            (Self::English, None) => glossed(record.name()),
        }
    }

    pub fn place(self, place: &str) -> String {
        let units = places::units(place);
        match self {
            Self::English if !units.is_empty() => {
                units.iter().rev().map(|unit| sound::place(unit)).collect::<Vec<_>>().join(", ")
            }
            Self::English => glossed(place),
            Self::Chinese => place.to_owned(),
        }
    }

    pub fn list(self, items: impl IntoIterator<Item = String>) -> String {
        items.into_iter().collect::<Vec<_>>().join(self.either("、", "; "))
    }

    pub fn empty(self) -> String {
        self.either("请输入一个问题。", "Please type a question.").into()
    }

    pub fn too_long(self) -> String {
        self.either(
            format!("问题太长了，请缩短到{MAX_QUESTION_CHARACTERS}字以内。"),
            format!("Please shorten the question to {MAX_QUESTION_CHARACTERS} characters."),
        )
    }

    pub fn unknown(self) -> String {
        self.either("展览资料里没有找到答案。", "The exhibition doesn't say.").into()
    }

    pub fn which_one(self, namesakes: &[&Record]) -> String {
        let describe = |person: &&Record| {
            let place = person.get("applicant").map(|place| self.place(place));
            place
                .into_iter()
                .chain(person.get("project_name").map(|name| self.either(name.to_owned(), glossed(name))))
                .collect::<Vec<_>>()
                .join(" ")
        };
        let choices = self.list(namesakes.iter().map(describe));
        let name = namesakes.first().map(|person| self.name(person)).unwrap_or_default();
        self.either(
            format!("叫{name}的传承人不止一位（{choices}）。您问的是哪一位？"),
            format!("More than one inheritor is called {name} ({choices}). Which one do you mean?"),
        )
    }

    pub fn which_place(self, name: &str, count: usize) -> String {
        self.either(
            format!("{name}在{count}个地方各有一条记录。您问的是哪里的？"),
            format!("{name} is listed for {count} places. Which one do you mean?"),
        )
    }
}

/// `Suxiu (苏绣)`: something to say, and something to match against a sign.
pub fn glossed(text: &str) -> String {
    if !text.chars().any(is_han) {
        return text.to_owned();
    }
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let spelt = |word: &str| {
        if word.chars().count() <= 3 {
            sound::word(word)
        } else {
            sound::sound(&word.chars().collect::<Vec<_>>()).trim().to_owned()
        }
    };
    format!("{} ({text})", words.map(spelt).collect::<Vec<_>>().join(", "))
}
