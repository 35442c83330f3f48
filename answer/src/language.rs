//! What is said, in the question's language.

use docent_catalogue::catalogue::places;
use docent_catalogue::text::is_han;
use docent_catalogue::{glossary, sound};
use docent_shared::answer::{Citation, MAX_QUESTION_CHARACTERS};
use docent_shared::record::{Kind, Record};

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Chinese,
    English,
}

/// An answer or a part of one, and what it rests on.
pub struct CitedText {
    pub text: String,
    pub citations: Vec<Citation>,
}

impl CitedText {
    pub fn plain(text: &str) -> Self {
        Self { text: text.into(), citations: Vec::new() }
    }

    /// `None` unless one of the parts cites something.
    pub fn joined(parts: Vec<Self>, language: Language) -> Option<Self> {
        let text = parts.iter().map(|part| part.text.as_str()).collect::<Vec<_>>().join(language.either("", " "));
        let said = parts.into_iter().flat_map(|part| part.citations).fold(Self::plain(&text), Self::resting_on);
        (!said.citations.is_empty()).then_some(said)
    }

    pub fn resting_on(mut self, citation: Citation) -> Self {
        self.citations.extend((!self.citations.contains(&citation)).then_some(citation));
        self
    }

    /// After its record's name, unless it opens with that.
    pub fn labelled(self, record: &Record, language: Language) -> Self {
        self.after_label(&language.name(record), language)
    }

    pub fn after_label(self, label: &str, language: Language) -> Self {
        if self.text.chars().take(label.chars().count() + 12).collect::<String>().contains(label) {
            return self;
        }
        Self { text: format!("{label}{}{}", language.either("：", ": "), self.text), ..self }
    }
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

    /// In English, the curator's name for it. Failing that, people and projects are spelt or translated.
    pub fn name(self, record: &Record) -> String {
        match (self, record.english("name")) {
            (Self::Chinese, _) => record.name().to_owned(),
            (Self::English, Some(name)) => name.to_owned(),
            (Self::English, None) if record.is(Kind::Inheritor) => sound::person(record.name()),
            (Self::English, None) if record.is(Kind::Project) => glossed(record.name()),
            (Self::English, None) => record.name().to_owned(),
        }
    }

    /// The name, with the place if another of `among` has it too.
    pub fn distinct(self, record: &Record, among: &[&Record]) -> String {
        let is_shared = among.iter().any(|other| other.id != record.id && other.name() == record.name());
        let place = record.get("applicant").filter(|_| is_shared).map(|place| self.place(place));
        self.name(record) + &self.bracketed(&place.unwrap_or_default())
    }

    pub fn bracketed(self, text: &str) -> String {
        if text.is_empty() { String::new() } else { self.either(format!("（{text}）"), format!(" ({text})")) }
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

    pub fn unsure(self) -> String {
        self.either("展览资料里没有找到有把握的答案。", "I'm not sure that the exhibition answers this.").into()
    }

    pub fn withheld(self) -> String {
        self.either(
            "这个问题展览不作回答，请咨询工作人员。",
            "The exhibition doesn't answer this question. Please ask the staff.",
        )
        .into()
    }

    pub fn nothing_else(self) -> String {
        self.either("展览资料里没有别的答案。", "The exhibition has no other answer.").into()
    }

    pub fn unrecorded(self, condition: &str) -> String {
        self.either(
            format!("展览资料没有这方面的记录，无法按“{condition}”筛选。"),
            format!("The exhibition doesn't record that, so it can't pick by “{condition}”."),
        )
    }

    pub fn none_fits(self, conditions: &str) -> String {
        self.either(
            format!("展览里没有找到符合条件的记录（{conditions}）。"),
            format!("No record of the exhibition fits ({conditions})."),
        )
    }

    pub fn unapplied(self, words: &str) -> String {
        self.either(format!("（未能按“{words}”筛选。）"), format!("(This was not narrowed by “{words}”.)"))
    }

    pub fn alike(self, alike: bool) -> &'static str {
        if alike {
            self.either("是，相同。", "Yes, the same.")
        } else {
            self.either("不是，不同。", "No, they differ.")
        }
    }

    pub fn too_many(self, count: usize) -> String {
        self.either(
            format!("符合条件的传承人有{count}位。您问的是哪一位？"),
            format!("That fits {count} inheritors. Which one do you mean?"),
        )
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

/// The longest word that is spelt in pinyin.
const SPELT_CHARACTERS: usize = 4;

/// `Peking opera (京剧)`, or pinyin where the glossary has no name: something to say, and something to match against a sign.
pub fn glossed(text: &str) -> String {
    if !text.chars().any(is_han) {
        return text.to_owned();
    }
    if let Some(english) = glossary::english(text) {
        return format!("{english} ({text})");
    }
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    // Without the breaks between its words, a long name in pinyin is of no use to anyone.
    if words.iter().any(|word| word.chars().count() > SPELT_CHARACTERS) {
        return text.to_owned();
    }
    format!("{} ({text})", words.into_iter().map(sound::word).collect::<Vec<_>>().join(", "))
}
