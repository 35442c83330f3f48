//! Conditions on records: a place, a category, a batch, a gender, an ethnic group, a year.

use docent_shared::record::{Kind, Record};

use super::naming::is_meant;
use super::phrases::{Mark, has, longest, replaced, without};
use super::replies::Language;
use crate::catalogue::{Catalogue, places};
use crate::sound;
use crate::text::fold;

/// Each category as it is stored, and what else it is called.
pub const CATEGORIES: [(&str, &str, &str); 10] = [
    ("民间文学", "folk literature", "文学类"),
    ("传统音乐", "traditional music", "民间音乐|音乐类|music"),
    ("传统舞蹈", "traditional dance", "民间舞蹈|舞蹈类|dance|dances"),
    ("传统戏剧", "traditional opera", "戏剧类|戏曲类|传统戏曲|opera|operas|drama"),
    ("曲艺", "storytelling and ballads", "曲艺类|quyi"),
    (
        "传统体育、游艺与杂技",
        "sports, games and acrobatics",
        "传统体育游艺与杂技|传统体育|体育游艺|体育杂技|体育类|杂技类|sports",
    ),
    ("传统美术", "traditional fine arts", "民间美术|美术类|fine arts"),
    ("传统技艺", "traditional crafts", "技艺类"),
    ("传统医药", "traditional medicine", "医药类|medicine"),
    ("民俗", "folk customs", "民俗类|customs"),
];
const GENDERS: [(&str, &str); 2] = [
    ("女", "女性|女传承人|女的|女艺人|女演员|女师傅|位女|女士|名女|个女|women|woman|female"),
    ("男", "男性|男传承人|男的|男艺人|男演员|男师傅|位男|名男|个男|men|man|male"),
];
pub const ORDINALS: [&str; 10] = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十"];
const ENGLISH_ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

#[derive(Clone, Debug, PartialEq)]
pub enum Filter {
    /// Where it was nominated from.
    Place(String),
    /// Where a person comes from.
    Home(String),
    /// A field that equals a value.
    Is(&'static str, String),
    /// The start of the year of birth: `1953`, or `195` for the fifties.
    Born(String),
}

impl Filter {
    /// The field that it is on.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Place(_) => "applicant",
            Self::Home(_) => "region",
            Self::Is(key, _) => key,
            Self::Born(_) => "birth_date",
        }
    }

    fn mark(&self) -> Mark {
        match self.key() {
            "applicant" | "region" => Mark::Place,
            "category" => Mark::Category,
            "batch" => Mark::Batch,
            "gender" => Mark::Gender,
            "ethnicity" => Mark::Ethnicity,
            _ => Mark::Year,
        }
    }

    pub fn admits(&self, record: &Record) -> bool {
        let holds = |key: &str, place: &str| {
            record.get(key).is_some_and(|text| text.contains(place) || fold(text).contains(place))
        };
        match self {
            Self::Place(place) => {
                holds("applicant", place) || (record.get("applicant").is_none() && holds("region", place))
            }
            Self::Home(place) => holds("region", place),
            // A project has no ethnic group but in its name.
            Self::Is("ethnicity", people) if record.is(Kind::Project) => record.name().contains(people),
            Self::Is(key, value) => record.get(key) == Some(value),
            Self::Born(start) => record.get("birth_date").is_some_and(|date| date.starts_with(start)),
        }
    }

    /// For picking among namesakes, where any tie to a place will do.
    pub fn hints_at(&self, record: &Record) -> bool {
        match self {
            Self::Place(place) | Self::Home(place) => ["applicant", "region", "name", "project_name"]
                .iter()
                .filter_map(|key| record.get(key))
                .any(|text| fold(text).contains(place)),
            _ => self.admits(record),
        }
    }

    /// Whether a later question's `other` takes this one's place.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Is(own, _), Self::Is(other, _)) => own == other,
            (Self::Place(_) | Self::Home(_), Self::Place(_) | Self::Home(_)) | (Self::Born(_), Self::Born(_)) => true,
            _ => false,
        }
    }

    pub fn describe(&self, language: Language) -> String {
        match self {
            Self::Place(place) => {
                language.either(format!("{place}申报"), format!("nominated from {}", sound::place(place)))
            }
            Self::Home(place) => language.either(format!("籍贯{place}"), format!("from {}", sound::place(place))),
            Self::Born(start) if start.len() == 3 => {
                language.either(format!("{start}0年代生"), format!("born in the {start}0s"))
            }
            Self::Born(year) => language.either(format!("{year}年生"), format!("born in {year}")),
            Self::Is(key @ ("batch" | "batch_year"), value) => {
                let value = super::facts::worded(key, value, language);
                if *key == "batch" {
                    language.either(format!("第{value}批"), format!("batch {value}"))
                } else {
                    language.either(format!("{value}年列入"), format!("listed in {value}"))
                }
            }
            Self::Is(key, value) => super::facts::worded(key, value, language),
        }
    }
}

/// The conditions in a folded question, and the question with marks for them.
pub fn take(catalogue: &Catalogue, question: &str) -> (Vec<Filter>, String) {
    let (mut filters, mut rest) = (Vec::new(), question.to_owned());
    let mut take_any = |phrases: &str, filter: Option<Filter>| {
        if has(&rest, phrases) {
            rest = replaced(&rest, phrases, filter.as_ref().map_or(' ', |filter| filter.mark().into()));
            filters.extend(filter);
        }
    };
    for people in catalogue.ethnic_groups().iter().map(String::as_str).filter(|people| question.contains(people)) {
        // In 循化撒拉族自治县, it is a part of a place's name.
        let in_place = question
            .split_once(people)
            .is_some_and(|(_, after)| after.chars().take(8).collect::<String>().contains("自治"));
        take_any(people, (!in_place).then(|| Filter::Is("ethnicity", people.into())));
    }
    let mut take = |phrases: &str, filter: Filter| take_any(phrases, Some(filter));
    for (name, place) in catalogue.places_in(question).into_iter().filter(|(name, _)| is_meant(name, question)) {
        let home =
            has(question, &format!("{name}人|{name}籍|籍贯是{name}|籍贯在{name}|籍贯{name}|老家在{name}|老家是{name}"));
        let ranked: String = places::RANKS.iter().map(|rank| format!("{name}{rank}|")).collect();
        take(
            &format!("{ranked}from {name}|{name}"),
            if home { Filter::Home(place.into()) } else { Filter::Place(place.into()) },
        );
    }
    for (stored, english, others) in CATEGORIES {
        take(&format!("{stored}类|{stored}|{english}|{others}"), Filter::Is("category", stored.into()));
    }
    for (number, (chinese, english)) in (1..).zip(ORDINALS.iter().zip(ENGLISH_ORDINALS)) {
        let first = if number == 1 { "首批|头一批|" } else { "" };
        take(
            &format!("{first}第{chinese}批|第{number}批|{english} batch|batch {number}"),
            Filter::Is("batch", number.to_string()),
        );
    }
    if !GENDERS.iter().all(|(gender, phrases)| question.contains(gender) || has(question, phrases)) {
        for (gender, phrases) in GENDERS {
            // Only the gender itself is taken, since "位女" also holds a measure word.
            if let Some(phrase) = longest(question, phrases) {
                take(
                    if phrase.is_ascii() || phrase.ends_with(['性', '士']) { phrase } else { gender },
                    Filter::Is("gender", gender.into()),
                );
            }
        }
    }
    let born = has(question, "出生|生的|生人|生于|born");
    for year in crate::search::terms::runs(question)
        .into_iter()
        .filter(|run| run.len() == 4 && run.iter().all(char::is_ascii_digit))
        .map(String::from_iter)
    {
        match (born, has(question, &format!("{year}年代|{year}s"))) {
            (true, true) => take(&format!("{year}年代|{year}s"), Filter::Born(year[..3].into())),
            (true, false) => take(&format!("{year}年|{year}"), Filter::Born(year.clone())),
            _ if has(question, super::facts::LISTING) || has(question, "批|新评|新增") => {
                take(&format!("{year}年|{year}"), Filter::Is("batch_year", year.clone()))
            }
            _ => {}
        }
    }
    rest = without(&rest, "自治区|自治州|自治县|自治旗");
    (filters, rest)
}
