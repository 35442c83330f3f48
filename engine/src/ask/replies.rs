//! What is said when there is no answer, in the question's language.

use docent_shared::record::Record;

use super::MAX_QUESTION_CHARACTERS;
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
            ["applicant", "project_name"].iter().filter_map(|key| person.get(key)).collect::<Vec<_>>().join(" ")
        };
        let choices = namesakes.iter().map(describe).collect::<Vec<_>>().join(self.either("；", "; "));
        let name = namesakes.first().and_then(|person| self.field(person, "name")).unwrap_or_default();
        self.either(
            format!("叫{name}的传承人不止一位（{choices}）。请在问题里加上项目或地区。"),
            format!("More than one inheritor is called {name} ({choices}). Please add the project or the place."),
        )
    }
}
