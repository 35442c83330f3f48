//! Conditions on records: a place, a category, a batch, a level, a gender, an ethnic group, a year.

use std::ops::{Range, RangeInclusive};

use docent_catalogue::catalogue::{Catalogue, places};
use docent_catalogue::sound;
use docent_catalogue::text::fold;
use docent_shared::record::{Kind, Record};

use super::naming::is_meant;
use super::operators::{self, Operators, Order};
use crate::language::Language;
use crate::phrases::{Mark, found, has, longest, replaced, without};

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
/// Each level as it is stored, its rank from the top, and what else it is called.
const LEVELS: [(&str, u8, &str); 7] = [
    ("国家级", 0, "national level|national-level"),
    ("省级", 1, "provincial level|provincial-level|provincial"),
    ("自治区级", 1, "regional level"),
    ("市级", 2, "city level|city-level|municipal"),
    ("州级", 2, "prefecture level|prefectural"),
    ("县级", 3, "county level|county-level"),
    ("区级", 3, "district level|district-level"),
];
const JOINERS: &str = "和|、|与|跟|或|或者|及|以及|and|or";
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
    /// A field that starts with a number under this one, or over it.
    Before(&'static str, u32),
    After(&'static str, u32),
    /// A record that has the field, and doesn't meet the condition.
    Not(Box<Filter>),
    /// A field that equals one of these.
    AnyOf(&'static str, Vec<&'static str>),
    /// Any of several conditions on one field, as in 江苏或浙江.
    Either(Vec<Filter>),
    /// A person whom the records call dead or, on a list that records deaths, one whom they don't.
    Dead(bool),
}

/// The number that a value starts with, such as the year of a date.
fn leading_number(value: &str) -> Option<u32> {
    value.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

impl Filter {
    /// The field that it is on.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Place(_) => "applicant",
            Self::Home(_) => "region",
            Self::Is(key, _) | Self::Before(key, _) | Self::After(key, _) | Self::AnyOf(key, _) => key,
            Self::Born(_) => "birth_date",
            Self::Not(filter) => filter.key(),
            Self::Either(filters) => filters[0].key(),
            Self::Dead(_) => "death_date",
        }
    }

    /// The first and the last year or batch that it admits.
    fn bounds(&self) -> Option<(u32, u32)> {
        match self {
            Self::Born(decade) if decade.len() == 3 => leading_number(decade).map(|tens| (10 * tens, 10 * tens + 9)),
            Self::Born(value) | Self::Is("batch" | "batch_year", value) => {
                leading_number(value).map(|only| (only, only))
            }
            _ => None,
        }
    }

    fn under(self, operators: &Operators) -> Self {
        let ordered = match (operators.order, self.bounds()) {
            (Some(Order::Before), Some((first, _))) => Self::Before(self.key(), first),
            (Some(Order::After), Some((_, last))) => Self::After(self.key(), last),
            (Some(Order::Until), Some((_, last))) => Self::Before(self.key(), last + 1),
            (Some(Order::Since), Some((first, _))) => Self::After(self.key(), first.saturating_sub(1)),
            _ => self,
        };
        if operators.is_denied { ordered.denied() } else { ordered }
    }

    fn denied(self) -> Self {
        match self {
            Self::Dead(is_dead) => Self::Dead(!is_dead),
            Self::Not(_) => self,
            _ => Self::Not(Box::new(self)),
        }
    }

    fn mark(&self) -> Mark {
        match self.key() {
            "applicant" | "region" => Mark::Place,
            "category" | "level" | "living" | "death_date" => Mark::Category,
            "batch" => Mark::Batch,
            "gender" => Mark::Gender,
            "ethnicity" => Mark::Ethnicity,
            _ => Mark::Year,
        }
    }

    pub fn admits(&self, record: &Record) -> bool {
        let holds = |key: &str, place: &str| record.get(key).is_some_and(|text| places::is_in(text, place));
        let number = |key: &str| record.get(key).and_then(leading_number);
        match self {
            Self::Place(place) => {
                holds("applicant", place) || (record.get("applicant").is_none() && holds("region", place))
            }
            Self::Home(place) => holds("region", place),
            // A project has no ethnic group but in its name.
            Self::Is("ethnicity", people) if record.is(Kind::Project) => record.name().contains(people),
            Self::Is(key, value) => record.get(key) == Some(value),
            Self::Born(start) => record.get("birth_date").is_some_and(|date| date.starts_with(start)),
            Self::Before(key, first) => number(key).is_some_and(|own| own < *first),
            Self::After(key, last) => number(key).is_some_and(|own| own > *last),
            Self::AnyOf(key, values) => record.get(key).is_some_and(|own| values.contains(&own)),
            Self::Not(filter) => record.get(filter.key()).is_some() && !filter.admits(record),
            Self::Either(filters) => filters.iter().any(|filter| filter.admits(record)),
            Self::Dead(is_dead) => {
                let has_died = record.get("death_date").is_some() || record.get("living") == Some("已故");
                record.is(Kind::Inheritor) && has_died == *is_dead
            }
        }
    }

    /// Whether the record has a field that the condition is on.
    pub fn can_judge(&self, record: &Record) -> bool {
        match self.key() {
            "death_date" | "living" => record.get("death_date").or(record.get("living")).is_some(),
            "applicant" => record.get("applicant").or(record.get("region")).is_some(),
            key => record.get(key).is_some(),
        }
    }

    /// For picking among namesakes, where any tie to a place will do.
    pub fn hints_at(&self, record: &Record) -> bool {
        match self {
            Self::Place(place) | Self::Home(place) => ["applicant", "region", "name", "project_name"]
                .iter()
                .filter_map(|key| record.get(key))
                .any(|text| fold(text).contains(place)),
            Self::Either(filters) => filters.iter().any(|filter| filter.hints_at(record)),
            _ => self.admits(record),
        }
    }

    /// Whether a later question's `other` takes this one's place.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_place = |filter: &Self| matches!(filter.key(), "applicant" | "region");
        self.key() == other.key() || (is_place(self) && is_place(other))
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
            Self::Before(key, bound) | Self::After(key, bound) => {
                let side = match self {
                    Self::Before(..) => language.either("之前", "before"),
                    _ => language.either("之后", "after"),
                };
                match *key {
                    "batch" => language.either(format!("第{bound}批{side}"), format!("listed {side} batch {bound}")),
                    "batch_year" => language.either(format!("{bound}年{side}列入"), format!("listed {side} {bound}")),
                    _ => language.either(
                        format!("{bound}年{side}生，只计写明日期的"),
                        format!("born {side} {bound}, where a date is given"),
                    ),
                }
            }
            Self::AnyOf(_, values) => values.join(language.either("或", " or ")),
            Self::Either(filters) => filters
                .iter()
                .map(|filter| filter.describe(language))
                .collect::<Vec<_>>()
                .join(language.either("或", " or ")),
            Self::Dead(true) => language.either("已故", "deceased").into(),
            Self::Dead(false) => language.either("未记载去世", "with no death on record").into(),
            Self::Not(filter) => format!("{}{}", language.either("非", "not "), filter.describe(language)),
        }
    }
}

/// The conditions in a folded question, and the question with marks for them.
pub fn take(catalogue: &Catalogue, question: &str) -> (Vec<Filter>, String) {
    let (mut filters, mut rest) = (Vec::new(), question.to_owned());
    let mut take_any = |phrases: &str, filter: Option<Filter>| {
        let Some(place) = found(&rest, phrases).into_iter().max_by_key(|place| place.len()) else { return };
        let mark = filter.as_ref().map_or(' ', |filter| filter.mark().into());
        if let Some(filter) = filter {
            let operators = operators::beside(&rest, place, filter.bounds().is_some());
            let typed = found(question, phrases).into_iter().max_by_key(|place| place.len()).unwrap_or_default();
            filters.push((typed, filter.under(&operators)));
            rest.replace_range(operators.whole, &mark.to_string());
        }
        rest = replaced(&rest, phrases, mark);
    };
    for people in catalogue.ethnic_groups().iter().map(String::as_str).filter(|people| question.contains(people)) {
        // In 循化撒拉族自治县, it is a part of a place's name.
        let in_place = question
            .split_once(people)
            .is_some_and(|(_, after)| after.chars().take(8).collect::<String>().contains("自治"));
        take_any(people, (!in_place).then(|| Filter::Is("ethnicity", people.into())));
    }
    let mut take = |phrases: &str, filter: Filter| take_any(phrases, Some(filter));
    // On a list without levels, such as the national one, 国家级 is only a part of everybody's title.
    let levels = LEVELS.into_iter().skip(usize::from(!catalogue.has_levels()));
    // Of one person, a level is what is asked, and picks nobody.
    let is_of_person =
        question.contains(char::from(Mark::Person)) || has(&without(question, "其他|他们|她们"), "他|她|he|she");
    for (stored, rank, others) in levels.filter(|_| !is_of_person) {
        let ranked = |ranks: RangeInclusive<u8>| {
            Filter::AnyOf(
                "level",
                LEVELS.iter().filter(|level| ranks.contains(&level.1)).map(|level| level.0).collect(),
            )
        };
        take(&format!("{stored}以上|{stored}及以上"), ranked(0..=rank));
        take(&format!("{stored}以下|{stored}及以下"), ranked(rank..=u8::MAX));
        take(&format!("{stored}|{others}"), Filter::Is("level", stored.into()));
    }
    if !is_of_person {
        // On a list that records no deaths, nobody is known to be alive. The condition then admits nobody, and is said.
        let records_deaths = catalogue.of_kind(Kind::Inheritor).any(|person| Filter::Dead(true).can_judge(person));
        let living = if records_deaths { Filter::Dead(false) } else { Filter::Is("living", "在世".into()) };
        take("不在世|不健在", Filter::Dead(true));
        take("还在世|在世|健在|还活着|活着|没去世|未去世|没有去世|not dead|living|still alive|alive", living);
        take("已故|已经去世|已去世|去世的|过世的|deceased|dead|have died", Filter::Dead(true));
    }
    for (name, place) in catalogue.places_in(question).into_iter().filter(|(name, _)| is_meant(name, question)) {
        let home = place.ends_with(places::VILLAGE_RANKS) && place.chars().count() > 2
            || has(
                question,
                &format!("{name}人|{name}籍|籍贯是{name}|籍贯在{name}|籍贯{name}|老家在{name}|老家是{name}"),
            );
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
    for year in docent_catalogue::indexes::terms::runs(question)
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
    (joined(question, filters), without(&rest, "自治区|自治州|自治县|自治旗"))
}

/// Conditions on one field that only "and" or "or" parts belong together. Nothing is in both 江苏 and 浙江, so either will
/// do; and in 江苏和浙江以外, the denial is of both. Each comes with its bytes in the question.
fn joined(question: &str, placed: Vec<(Range<usize>, Filter)>) -> Vec<Filter> {
    let touches = |(a, own): &(Range<usize>, Filter), (b, other): &(Range<usize>, Filter)| {
        let between = question.get(a.end..b.start).or(question.get(b.end..a.start));
        own.key() == other.key() && between.is_some_and(|between| JOINERS.split('|').any(|word| word == between.trim()))
    };
    let mut runs: Vec<Vec<(Range<usize>, Filter)>> = Vec::new();
    for own in placed {
        let touched = runs.extract_if(.., |run| run.iter().any(|other| touches(&own, other))).flatten().collect();
        runs.push([touched, vec![own]].concat());
    }
    let mut filters = Vec::new();
    for run in runs {
        let run: Vec<Filter> = run.into_iter().map(|(_, filter)| filter).collect();
        if run.len() > 1 && run.iter().any(|filter| matches!(filter, Filter::Not(_))) {
            filters.extend(run.into_iter().map(Filter::denied));
        } else if run.len() > 1 {
            filters.push(Filter::Either(run));
        } else {
            filters.extend(run);
        }
    }
    filters
}
