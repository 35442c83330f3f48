//! A record in a visitor's language, as the app, the plain pages and the labels all show it.

use docent_shared::record::{self, Kind, Record};

use crate::catalogue::Catalogue;
use crate::phrasebook::Phrasebook;
use crate::text::is_han;

const MONTHS: &str = "January February March April May June July August September October November December";

/// For each kind of record, the field that a question is on, and the question in Chinese and in English.
const QUESTIONS: [(Kind, &str, &str, &str); 8] = [
    (Kind::Inheritor, "project_name", "{}传承什么项目？", "Which craft does {} carry on?"),
    (Kind::Inheritor, "teacher", "{}的师傅是谁？", "Who was the teacher of {}?"),
    (Kind::Inheritor, "batch_year", "{}哪年列入名录？", "When was {} listed?"),
    (Kind::Project, "description", "介绍一下{}", "Tell me about {}"),
    (Kind::Project, "protection_unit", "{}由谁保护？", "Who safeguards {}?"),
    (Kind::Object, "period", "{}是什么年代的？", "What period is it from?"),
    (Kind::Object, "material", "{}是什么材质？", "What material is it made of?"),
    (Kind::Object, "maker", "{}是谁做的？", "Who made it?"),
];

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub is_english: bool,
    pub phrasebook: &'a Phrasebook,
}

/// Whether a text is mostly in Chinese characters.
pub fn is_chinese(text: &str) -> bool {
    4 * text.chars().filter(|&c| is_han(c)).count() > text.chars().count()
}

/// The key of the field that says where a record is from. Menus and lists go by the same.
pub fn place_key(record: &Record) -> &'static str {
    if record.get("region").is_some() { "region" } else { "applicant" }
}

impl<'a> Wording<'a> {
    pub fn either<T>(self, chinese: T, english: T) -> T {
        if self.is_english { english } else { chinese }
    }

    /// A name or a short value. It stays Chinese if the phrasebook lacks it.
    pub fn text(self, chinese: &'a str) -> &'a str {
        if self.is_english { self.phrasebook.english(chinese).unwrap_or(chinese) } else { chinese }
    }

    /// The curator's own English comes before the phrasebook's.
    pub fn field(self, record: &'a Record, key: &str) -> Option<&'a str> {
        self.either(None, record.english(key)).or_else(|| record.get(key).map(|value| self.text(value)))
    }

    pub fn name(self, record: &'a Record) -> &'a str {
        self.field(record, "name").unwrap_or_default()
    }

    /// What stands under the name: the curator's English, or the Chinese that is on the wall.
    pub fn other_name(self, record: &'a Record) -> Option<&'a str> {
        self.either(record.english("name"), record.get("name")).filter(|other| *other != self.name(record))
    }

    /// A curator's own column is captioned by its header.
    pub fn caption(self, key: &'a str) -> &'a str {
        record::caption(key).map_or_else(|| self.text(key), |(chinese, english)| self.either(chinese, english))
    }

    pub fn kind(self, kind: Kind) -> &'static str {
        match kind {
            Kind::Inheritor => self.either("传承人", "Inheritor"),
            Kind::Project => self.either("项目", "Project"),
            Kind::Object => self.either("展品", "Object"),
            Kind::Article => self.either("文章", "Article"),
        }
    }

    /// What stands above the name.
    pub fn eyebrow(self, record: &'a Record) -> String {
        let kind = record.id.kind().map(|kind| self.kind(kind));
        joined(&[kind, self.field(record, "level"), self.field(record, "category")])
    }

    /// A field as a page shows it beside its caption.
    pub fn value(self, record: &'a Record, key: &str, catalogue: &'a Catalogue) -> Option<String> {
        let value = if key == "project_name" { self.craft(record, catalogue) } else { self.field(record, key) }?;
        let date = ["birth_date", "death_date"].contains(&key).then(|| self.date(value)).flatten();
        Some(date.unwrap_or_else(|| value.to_owned()))
    }

    /// Of a date as it is stored: 1953, 1953-07 or 1953-07-15.
    fn date(self, stored: &str) -> Option<String> {
        let numbers: Vec<usize> = stored.split('-').map(|part| part.parse().ok()).collect::<Option<_>>()?;
        let name = |month: usize| MONTHS.split(' ').nth(month.checked_sub(1)?);
        Some(match numbers[..] {
            [year] => self.either(format!("{year}年"), year.to_string()),
            [year, month] => self.either(format!("{year}年{month}月"), format!("{} {year}", name(month)?)),
            [year, month, day] => {
                self.either(format!("{year}年{month}月{day}日"), format!("{day} {} {year}", name(month)?))
            }
            _ => return None,
        })
    }

    /// The years of a person's life, as far as they are known. It never says that someone is alive.
    pub fn years(self, record: &Record) -> Option<String> {
        let year = |key: &str| record.get(key)?.split('-').next().filter(|year| year.parse::<u16>().is_ok());
        match (year("birth_date"), year("death_date")) {
            (Some(born), Some(died)) => Some(format!("{born}–{died}")),
            (Some(born), None) => Some(self.either(format!("{born}年生"), format!("Born {born}"))),
            (None, Some(died)) => Some(self.either(format!("{died}年去世"), format!("Died {died}"))),
            (None, None) => None,
        }
    }

    /// The name of the project that a record belongs to.
    pub fn craft(self, record: &'a Record, catalogue: &'a Catalogue) -> Option<&'a str> {
        let translated = record.project().and_then(|project| catalogue.get(&project)?.english("name"));
        self.either(None, translated).or(self.field(record, "project_name"))
    }

    /// What stands under a name in a list.
    pub fn details(self, record: &'a Record, catalogue: &'a Catalogue) -> String {
        let field = |key: &str| self.field(record, key);
        let craft = self.craft(record, catalogue).or(field("category"));
        joined(&[craft, field(place_key(record)).or(field("level")), field("period"), field("room"), field("case")])
    }

    pub fn prose(self, record: &'a Record) -> &'a str {
        let key = record.prose_key();
        self.either(None, record.english(key)).or(record.get(key)).unwrap_or_default()
    }

    /// What a reader should know of a text before reading it.
    pub fn caveat(self, record: &'a Record) -> Option<&'static str> {
        match self.is_english {
            true if is_chinese(self.prose(record)) => Some("This text exists only in Chinese."),
            true if record.is_machine_translated => Some("Machine translation, which the museum has not checked."),
            _ => None,
        }
    }

    /// Questions that the record's own fields answer, each with its field's key.
    pub fn questions(self, record: &'a Record) -> Vec<(&'static str, String)> {
        let own = QUESTIONS.iter().filter(|(kind, key, ..)| record.is(*kind) && record.get(key).is_some());
        own.map(|&(_, key, chinese, english)| (key, self.either(chinese, english).replace("{}", self.name(record))))
            .collect()
    }
}

pub fn joined(parts: &[Option<&str>]) -> String {
    parts.iter().flatten().copied().collect::<Vec<_>>().join(" · ")
}

#[cfg(test)]
mod tests {
    use docent_shared::record::RecordId;

    use super::*;

    #[test]
    fn dates_read_as_dates_and_what_is_no_date_stays() {
        let (phrasebook, catalogue) = (Phrasebook::default(), Catalogue::new(Vec::new()));
        for (stored, chinese, english, years) in [
            ("1953-07-05", "1953年7月5日", "5 July 1953", Some("1953–2021")),
            ("1953-12", "1953年12月", "December 1953", Some("1953–2021")),
            ("1953", "1953年", "1953", Some("1953–2021")),
            ("不详", "不详", "不详", Some("Died 2021")),
        ] {
            let record =
                Record::new(RecordId("inheritor:1".into()), [("birth_date", stored), ("death_date", "2021-11")]);
            let wordings = [false, true].map(|is_english| Wording { is_english, phrasebook: &phrasebook });
            assert_eq!(wordings.map(|own| own.value(&record, "birth_date", &catalogue).unwrap()), [chinese, english]);
            assert_eq!(wordings[1].years(&record).as_deref(), years);
        }
    }
}
