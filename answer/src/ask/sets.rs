//! What is said of several records: which and how many they are, the oldest, and the years between two.

use docent_shared::answer::Citation;
use docent_shared::record::{Kind, Record};

use super::plan::Pick;
use crate::language::{CitedText, Language};

const LISTED: usize = 12;

impl Pick {
    /// The field that it goes by.
    pub fn key(self) -> Option<&'static str> {
        match self {
            Self::All => None,
            Self::Oldest | Self::Youngest => Some("birth_date"),
            Self::Earliest | Self::Latest => Some("batch_year"),
        }
    }

    /// Those that share the first or the last date.
    pub fn among<'a>(self, records: &[&'a Record]) -> Vec<&'a Record> {
        let Some(key) = self.key() else { return records.to_vec() };
        let dates = records
            .iter()
            .filter_map(|record| record.get(key))
            .filter(|date| date.starts_with(|c: char| c.is_ascii_digit()));
        let best = if matches!(self, Self::Oldest | Self::Earliest) { dates.min() } else { dates.max() };
        records.iter().copied().filter(|record| best.is_some() && record.get(key) == best).collect()
    }
}

/// The difference between the years in which two were born or listed.
pub fn gap(records: &[&Record], key: &str, language: Language) -> Option<CitedText> {
    let dated = |record: &&Record| {
        Some((record.get(key)?.get(..4)?.parse::<u32>().ok()?, language.name(record), cite(record, key, language)?))
    };
    let mut pair: [_; 2] = records.iter().map(dated).collect::<Option<Vec<_>>>()?.try_into().ok()?;
    pair.sort_by_key(|&(year, ..)| year);
    let [(early, elder, first), (late, younger, second)] = pair;
    let years = late - early;
    let text = match (language, key) {
        (Language::Chinese, "birth_date") => {
            format!("按出生年份相差{years}岁（{years}年）：{elder}生于{early}年，{younger}生于{late}年。")
        }
        (Language::Chinese, _) => format!("相差{years}年：{elder}于{early}年列入名录，{younger}于{late}年。"),
        (Language::English, "birth_date") => {
            format!("{years} years, by year of birth: {elder} in {early}, {younger} in {late}.")
        }
        (Language::English, _) => {
            format!("{years} years, by year of listing: {elder} in {early}, {younger} in {late}.")
        }
    };
    Some(CitedText { text, citations: vec![first, second] })
}

/// Their names or, if they are one project in several places, those.
pub fn names(records: &[&Record], most: usize, language: Language) -> CitedText {
    let shown = &records[..records.len().min(most)];
    let name = |record: &&Record| {
        let namesakes = shown.iter().filter(|other| other.name() == record.name()).count();
        match record.get("applicant").filter(|_| namesakes > 1) {
            Some(place) if namesakes == shown.len() => language.place(place),
            Some(place) => format!("{}{}", language.name(record), language.bracketed(&language.place(place))),
            None => language.name(record),
        }
    };
    let more = if shown.len() < records.len() { language.either("等", " and others") } else { "" };
    CitedText {
        text: language.list(shown.iter().map(name)) + more,
        citations: shown.iter().filter_map(|record| cite(record, "name", language)).collect(),
    }
}

/// How many there are and, if they are few or were asked for, which. `label` is what they have in common.
pub fn tell(records: &[&Record], label: &str, counted: bool, language: Language) -> Option<CitedText> {
    let count = records.len();
    let (unit, noun) = match (records.first()?.is(Kind::Inheritor), count) {
        (true, 1) => ("位传承人", "inheritor"),
        (true, _) => ("位传承人", "inheritors"),
        (false, 1) => ("项", "project"),
        (false, _) => ("项", "projects"),
    };
    let CitedText { text: names, citations } =
        names(records, if counted && count > LISTED { 3 } else { LISTED }, language);
    let label = language.bracketed(label);
    let text = match language {
        Language::Chinese if counted || count > 3 => format!("展览里有{count}{unit}{label}：{names}。"),
        Language::Chinese => format!("{names}。展览里共{count}{unit}{label}。"),
        Language::English => format!("The exhibition has {count} {noun}{label}: {names}."),
    };
    Some(CitedText { text, citations })
}

fn cite(record: &Record, key: &str, language: Language) -> Option<Citation> {
    Some(Citation::new(record.id.clone(), language.field(record, key)?))
}
