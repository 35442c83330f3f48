//! What a card says: a listed person's facts, or an invented person's, in printed forms.

use std::collections::BTreeMap;

use docent_catalogue::text::{is_han, sentences};
use docent_shared::field::Field;
use docent_shared::record::{Kind, Record, RecordId};

use crate::layout::Family;
use crate::{Dice, wording};

#[derive(Debug, thiserror::Error)]
#[error(
    "cards need a catalogue with inheritors whose id % 5 >= 2, and projects with numbers, applicants and descriptions"
)]
pub struct SourceError;

/// The part of a catalogue that cards may be made from.
#[derive(Clone)]
pub struct Source {
    people: Vec<Record>,
    projects: Vec<Record>,
    surnames: Vec<char>,
    /// The characters of given names, as often as they occur.
    given: Vec<char>,
    /// The characters of project descriptions, as often as they occur.
    characters: Vec<char>,
    /// Nothing is made up about a listed person, and an invented one is said to be. For cards that are published.
    pub faithful: bool,
    /// The layouts that cards may have. There is at least one.
    pub families: Vec<Family>,
}

#[derive(Clone, Debug)]
pub struct Content {
    /// All that the card could show. The layout leaves some out.
    pub fields: BTreeMap<Field, String>,
    /// Ethnicity, category and batch.
    pub details: BTreeMap<&'static str, String>,
    /// `None` for an invented person.
    pub record: Option<RecordId>,
    pub latin_name: String,
    pub place: String,
    pub craft: String,
}

impl Source {
    /// People with `id % 5 < 2` are kept for tests, and never appear.
    pub fn new(records: &[Record]) -> Result<Self, SourceError> {
        Self::of(records, |_| true)
    }

    /// Sources for training and for validation, which share no listed person.
    pub fn split(records: &[Record]) -> Result<(Self, Self), SourceError> {
        let held_out = |id: u64| (id / 5).is_multiple_of(8);
        Ok((Self::of(records, |id| !held_out(id))?, Self::of(records, held_out)?))
    }

    fn of(records: &[Record], keep: impl Fn(u64) -> bool) -> Result<Self, SourceError> {
        let usable = |record: &&Record| {
            let id = record.id.0.split_once(':').and_then(|(_, id)| id.parse::<u64>().ok());
            record.is(Kind::Inheritor) && id.is_some_and(|id| id % 5 >= 2 && keep(id))
        };
        let complete = |record: &&Record| {
            record.is(Kind::Project)
                && ["project_number", "applicant", "description"].iter().all(|key| record.get(key).is_some())
        };
        let people: Vec<Record> = records.iter().filter(usable).cloned().collect();
        let projects: Vec<Record> = records.iter().filter(complete).cloned().collect();
        let given: Vec<char> =
            people.iter().flat_map(|person| person.name().chars().skip(1)).filter(|&c| is_han(c)).collect();
        let prose = projects.iter().filter_map(|project| project.get("description"));
        let characters: Vec<char> = prose.flat_map(|text| text.chars().take(200)).filter(|&c| is_han(c)).collect();
        if given.is_empty() || characters.is_empty() {
            return Err(SourceError);
        }
        let (surnames, families) = (wording::SURNAMES.chars().collect(), Family::all().collect());
        Ok(Self { people, projects, surnames, given, characters, faithful: false, families })
    }

    /// Every text of the people and the projects, for the lexicon.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.people.iter().chain(&self.projects).flat_map(|record| record.fields.values()).map(String::as_str)
    }

    pub fn content(&self, dice: &mut Dice) -> Content {
        let listed = dice.chance(0.4);
        let record = dice.pick(if listed { &self.people } else { &self.projects });
        let own = |key: &str| record.get(key).map(str::to_owned);
        let project = own(if listed { "project_name" } else { "name" }).unwrap_or_default();
        let place = place(record.get("applicant").unwrap_or_default(), dice);
        let mut content = Content {
            fields: BTreeMap::new(),
            details: BTreeMap::new(),
            record: listed.then(|| record.id.clone()),
            latin_name: own("name_en").filter(|_| listed).unwrap_or_else(|| latin_name(dice)),
            craft: craft(&project),
            place,
        };
        let invent = !(listed && self.faithful);
        let name = if listed { record.name().to_owned() } else { self.name(dice) };
        let birth = own("birth_date").or_else(|| {
            invent.then(|| format!("{}-{:02}-{:02}", dice.count(1915, 1995), dice.count(1, 12), dice.count(1, 28)))
        });
        let fields = [
            (Field::ProjectNumber, own("project_number").map(|number| printed_number(&number, dice))),
            (
                Field::ProjectName,
                Some(match dice.count(0, 19) {
                    0..=4 if !self.faithful => self.other_project(&content, dice),
                    // Signs often give only the local name, which the list has in brackets.
                    5..=7 if !self.faithful => project.rsplit('（').next().unwrap_or_default().replace('）', ""),
                    _ => project,
                }),
            ),
            (
                Field::Region,
                own("region")
                    .filter(|_| !invent || dice.chance(0.8))
                    .or_else(|| invent.then(|| self.region(record, dice))),
            ),
            (Field::Gender, own("gender").or_else(|| invent.then(|| dice.word("男|女").to_owned()))),
            (Field::Occupation, invent.then(|| self.occupation(&content, dice))),
            (Field::BirthDate, birth.map(|date| printed_date(&date, dice))),
            (Field::WorkUnit, invent.then(|| self.work_unit(&content, &name, dice))),
            (Field::Applicant, own("applicant")),
            (
                Field::Description,
                if invent {
                    Some(self.description(record, &content, &name, dice))
                } else {
                    own("biography").map(|text| excerpt(&text, 0, 70))
                },
            ),
            (Field::Name, Some(name)),
        ];
        content.fields = fields
            .into_iter()
            .filter_map(|(field, text)| Some((field, text.filter(|text| !text.is_empty())?)))
            .collect();

        let ethnicity =
            if listed { own("ethnicity") } else { dice.pick(&self.people).get("ethnicity").map(str::to_owned) };
        let batch = own("batch").and_then(|batch| Some(format!("第{}批", chinese_number(batch.parse().ok()?))));
        let details = [("ethnicity", ethnicity), ("category", own("category")), ("batch", batch)];
        content.details = details.into_iter().filter_map(|(key, text)| Some((key, text?))).collect();
        content
    }

    /// Fills the blanks of one of `phrases`.
    pub(crate) fn phrase(&self, phrases: &str, content: &Content, dice: &mut Dice) -> String {
        let mut phrase = dice.word(phrases).replace("{place}", &content.place).replace("{craft}", &content.craft);
        for key in ["ethnicity", "category", "batch"] {
            phrase = phrase.replace(&format!("{{{key}}}"), content.details.get(key).map_or("", String::as_str));
        }
        for (blank, words) in wording::BLANKS {
            if phrase.contains(blank) {
                phrase = phrase.replace(blank, &self.phrase(words, content, dice));
            }
        }
        if phrase.contains("{body}") {
            let body = dice.pick(&self.projects).get("protection_unit").filter(|_| dice.chance(0.3)).map(str::to_owned);
            phrase = phrase.replace("{body}", &body.unwrap_or_else(|| self.phrase(wording::BODIES, content, dice)));
        }
        if phrase.contains("{words}") {
            let prose = self.prose(60, dice);
            let clauses: Vec<&str> = prose.split(|c: char| !is_han(c)).collect();
            phrase =
                phrase.replace("{words}", &dice.pick(&clauses).chars().take(dice.count(3, 10)).collect::<String>());
        }
        while phrase.contains("{person}") {
            phrase = phrase.replacen("{person}", &self.name(dice), 1);
        }
        let phrase = phrase.replace("{year}", &dice.count(2005, 2026).to_string());
        phrase.chars().map(|c| if c == '#' { (b'0' + dice.count(0, 9) as u8) as char } else { c }).collect()
    }

    /// A character as a misreading might give it.
    pub fn character(&self, dice: &mut Dice) -> char {
        if dice.chance(0.25) {
            char::from_u32(dice.count(0x4e00, 0x9fa5) as u32).unwrap_or('口')
        } else {
            *dice.pick(&self.characters)
        }
    }

    /// A few sentences about some project.
    pub(crate) fn prose(&self, length: usize, dice: &mut Dice) -> String {
        let skip = if dice.chance(0.6) { 0 } else { dice.count(1, 5) };
        excerpt(dice.pick(&self.projects).get("description").unwrap_or_default(), skip, length)
    }

    fn name(&self, dice: &mut Dice) -> String {
        if dice.chance(0.08) {
            // The shape of a listed name, which may be long or hold a dot, with other characters.
            let shape = dice.pick(&self.people).name();
            return shape
                .chars()
                .map(|c| if is_han(c) && dice.chance(0.3) { *dice.pick(&self.given) } else { c })
                .collect();
        }
        let surname = self.surnames[(dice.between(0.0, 1.0).powi(2) * self.surnames.len() as f32) as usize];
        let mut name =
            if dice.chance(0.03) { dice.word(wording::DOUBLE_SURNAMES).to_owned() } else { surname.to_string() };
        for _ in 0..dice.weighted(&[(1, 0.22), (2, 0.78)]) {
            name.push(if dice.chance(0.12) { self.character(dice) } else { *dice.pick(&self.given) });
        }
        name
    }

    /// A project that no list has, so that the model can't get by on memory.
    fn other_project(&self, content: &Content, dice: &mut Dice) -> String {
        let craft = craft(dice.pick(&self.projects).name());
        let origin: String =
            if dice.chance(0.5) { bare(&content.place) } else { (0..2).map(|_| self.character(dice)).collect() };
        let (kind, craft) = (dice.word("|||||传统|手工|古法|民间|氏"), craft.trim_start_matches(&origin));
        let craft: String = craft.chars().skip(dice.count(0, craft.chars().count().saturating_sub(2))).collect();
        format!("{origin}{kind}{craft}{}", dice.word("||||制作技艺|技艺|技艺|工艺|艺术"))
    }

    fn region(&self, record: &Record, dice: &mut Dice) -> String {
        let applicant = record.get("applicant").filter(|text| text.ends_with(['省', '市', '县', '区', '州', '旗']));
        let other = dice.pick(&self.people).get("region").unwrap_or("北京");
        match (applicant, dice.count(0, 11)) {
            // A county's own cards go down to the village.
            (_, 10 | 11) => {
                let units = dice.word("乡 村|镇 村|镇 村|县 镇|县 乡 村|街道 社区|镇|乡|村|寨|苗族乡 寨").split(' ');
                units.map(|unit| format!("{}{}{unit}", self.character(dice), self.character(dice))).collect()
            }
            (Some(applicant), 0..=3) => bare(applicant),
            (Some(applicant), 4 | 5) => applicant.to_owned(),
            (Some(applicant), 6) => applicant
                .split_inclusive(['省', '区', '市'])
                .next()
                .map(|province| if dice.chance(0.5) { bare(province) } else { province.to_owned() })
                .unwrap_or_default(),
            _ => other.to_owned(),
        }
    }

    fn occupation(&self, content: &Content, dice: &mut Dice) -> String {
        match dice.count(0, 19) {
            0..=2 => format!("{}{}", dice.word(wording::OCCUPATION_HEADS), dice.word(wording::OCCUPATION_TAILS)),
            3 | 4 => format!("{}{}", content.craft, dice.word(wording::OCCUPATION_TAILS)),
            5 => format!(
                "{}、{}",
                self.phrase(wording::OCCUPATIONS, content, dice),
                self.phrase(wording::OCCUPATIONS, content, dice)
            ),
            _ => self.phrase(wording::OCCUPATIONS, content, dice),
        }
    }

    fn work_unit(&self, content: &Content, name: &str, dice: &mut Dice) -> String {
        let Content { place, craft, .. } = content;
        match (dice.count(0, 9), dice.pick(&self.projects).get("protection_unit")) {
            (0 | 1, Some(unit)) if unit.chars().count() < 26 => unit.to_owned(),
            (2..=4, _) => format!("{place}{craft}{}", dice.word(wording::WORKSHOPS)),
            (5, _) => format!("{}{craft}{}", if dice.chance(0.5) { name } else { "" }, dice.word(wording::WORKSHOPS)),
            _ => format!("{place}{}", dice.word(wording::INSTITUTIONS)),
        }
    }

    fn description(&self, record: &Record, content: &Content, name: &str, dice: &mut Dice) -> String {
        let length = dice.weighted(&[(25, 3.0), (50, 4.0), (80, 2.5), (130, 1.0), (200, 0.2)]);
        let teller = if record.get("biography").is_some() { record } else { dice.pick(&self.people) };
        let text = match (dice.count(0, 9), teller.get("biography")) {
            _ if self.faithful => format!("{name}是虚构的人物，这张样卡上的个人信息只用来演示全部十项内容。"),
            (0..=5, Some(life)) => excerpt(
                &life.replace(teller.name(), name),
                dice.weighted(&[(0, 3.0), (1, 2.0), (2, 3.0), (3, 1.5), (4, 1.0)]),
                length,
            ),
            (6 | 7, _) => {
                let clauses: String = (0..length / 14 + 1).map(|_| self.phrase(wording::LIFE, content, dice)).collect();
                format!("{}{}。", if dice.chance(0.3) { name } else { "" }, clauses.trim_end_matches(['，', '。']))
            }
            _ => self.prose(length, dice),
        };
        if dice.chance(0.15) {
            text.chars().take(length).chain(dice.word("|…|……|。").chars()).collect()
        } else {
            text
        }
    }
}

/// Whole sentences or, of a long one, whole clauses, to about `length` characters.
fn excerpt(text: &str, skip: usize, length: usize) -> String {
    let all = sentences(text);
    let mut excerpt = String::new();
    for clause in
        all[skip.min(all.len().saturating_sub(1))..].iter().flat_map(|sentence| sentence.split_inclusive('，'))
    {
        excerpt.extend(clause.chars().filter(|c| !c.is_whitespace()).take(80));
        let count = excerpt.chars().count();
        if count >= length + 20 || (count * 3 >= length * 2 && !clause.ends_with('，')) {
            break;
        }
    }
    excerpt.strip_suffix('，').map_or(excerpt.clone(), |open| format!("{open}。"))
}

/// The applicant, or its last part.
fn place(applicant: &str, dice: &mut Dice) -> String {
    let first = applicant.split(['、', '，']).next().unwrap_or_default();
    match first.split_inclusive(['省', '区', '市']).next_back() {
        Some(last) if dice.chance(0.6) => {
            if dice.chance(0.2) {
                bare(last)
            } else {
                last.to_owned()
            }
        }
        _ => first.to_owned(),
    }
}

/// `贵州台江` for `贵州省台江县`.
fn bare(place: &str) -> String {
    let words = ["壮族自治区", "回族自治区", "维吾尔自治区", "自治区", "自治县", "自治州", "省", "市", "县", "区"];
    words.iter().fold(place.to_owned(), |place, word| place.replace(word, ""))
}

/// The everyday name of a project.
fn craft(project: &str) -> String {
    let last = project.split(['（', '）', '、']).rfind(|part| !part.is_empty()).unwrap_or(project);
    last.trim_end_matches("技艺").trim_end_matches("制作").chars().take(8).collect()
}

/// It looks like pinyin, which is all that the model can tell.
fn latin_name(dice: &mut Dice) -> String {
    let surname = dice.word("Wang|Li|Zhang|Liu|Chen|Yang|Huang|Zhao|Wu|Zhou|Xu|Sun|Ma|Zhu|Guo|Lin");
    let name = format!(
        "{surname} {}{}",
        dice.word("Xiu|Jian|Gui|De|Yu|Wen|Guo|Shu|Xiao|Zhi|Chun"),
        dice.word("ying|hua|lan|ming|fang|sheng|zhen|ping|qing|")
    );
    if dice.chance(0.4) { name.to_uppercase() } else { name }
}

fn printed_number(number: &str, dice: &mut Dice) -> String {
    let number = if dice.chance(0.2) {
        unicode_normalization::UnicodeNormalization::nfkc(number).collect()
    } else {
        number.to_owned()
    };
    number.replace('-', dice.weighted(&[("-", 20.0), ("—", 1.0), ("－", 1.0), (" - ", 1.0)]))
}

pub(crate) fn chinese_number(number: usize) -> String {
    let digit = |digit: usize| "〇一二三四五六七八九".chars().nth(digit).map(String::from).unwrap_or_default();
    match number {
        0..=9 => digit(number),
        10..=99 => format!("{}十{}", digit(number / 10).replace('一', ""), digit(number % 10).replace('〇', "")),
        _ => number.to_string().bytes().map(|byte| digit(usize::from(byte - b'0'))).collect(),
    }
}

fn printed_date(date: &str, dice: &mut Dice) -> String {
    let parts: Vec<usize> = date
        .split('-')
        .filter_map(|part| part.parse().ok())
        .take(dice.weighted(&[(1, 0.15), (2, 0.6), (3, 0.25)]))
        .collect();
    let with_units = |spell: &dyn Fn(usize) -> String| {
        parts.iter().zip(['年', '月', '日']).map(|(&part, unit)| format!("{}{unit}", spell(part))).collect()
    };
    let joined =
        |width: usize, mark: &str| parts.iter().map(|part| format!("{part:0width$}")).collect::<Vec<_>>().join(mark);
    match dice.count(0, 19) {
        0..=6 => with_units(&|part| part.to_string()),
        7 | 8 => with_units(&|part| format!("{part:02}")),
        9..=11 => with_units(&chinese_number),
        12 => joined(1, dice.word(".|/|-")),
        _ => joined(2, dice.word(".|.|-|-|/")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printed_date_has_the_normal_form_that_it_came_from() {
        for card in 0..200 {
            let printed = printed_date("1950-12-20", &mut Dice::new(1, card));
            let normal = docent_catalogue::normal::date(&printed).unwrap_or_else(|| panic!("{printed}"));
            assert!("1950-12-20".starts_with(&normal), "{printed}");
        }
    }
}
