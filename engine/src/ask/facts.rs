//! Answers that come straight from a record's fields.

use docent_shared::answer::Citation;
use docent_shared::record::{Kind, Record};

use super::Found;
use super::keywords::{Keywords, has_phrase, without_phrases};
use super::replies::Language;
use crate::catalogue::Catalogue;

/// A field, the phrases that ask for it, and its sentence in each language, of the `{name}` and the `{value}`.
struct Fact {
    key: &'static str,
    cues: &'static str,
    chinese: &'static str,
    english: &'static str,
}

const fn fact(key: &'static str, cues: &'static str, chinese: &'static str, english: &'static str) -> Fact {
    Fact { key, cues, chinese, english }
}

const FACTS: [Fact; 13] = [
    fact(
        "region",
        "哪里人|哪儿人|哪的人|籍贯|老家|家乡|来自|出生地|哪里出生|hometown|come from|from",
        "{name}是{value}人。",
        "{name} is from {value}.",
    ),
    fact(
        "birth_date",
        "出生日期|出生年月|出生|生于|生日|年生|时候生|date of birth|birthday|born",
        "{name}生于{value}。",
        "{name} was born in {value}.",
    ),
    fact(
        "gender",
        "性别|是男是女|男的|女的|gender|man or a woman",
        "{name}的性别是{value}。",
        "{name}'s gender is {value}.",
    ),
    fact(
        "ethnicity",
        "哪个民族|什么民族|什么族|民族|ethnic group|ethnicity",
        "{name}是{value}。",
        "{name}'s ethnic group is {value}.",
    ),
    fact("occupation", "职业|职务|occupation|job", "{name}的职业是{value}。", "{name}'s occupation is {value}."),
    fact(
        "project_number",
        "项目编号|编号|project number|number",
        "{name}的项目编号是{value}。",
        "The project number of {name} is {value}.",
    ),
    fact(
        "protection_unit",
        "保护单位|负责保护|由谁保护|谁保护|safeguards|protects",
        "{name}的保护单位是{value}。",
        "{name} is safeguarded by {value}.",
    ),
    fact(
        "applicant",
        "申报地区|申报单位|申报|applicant|nominated",
        "{name}由{value}申报。",
        "{name} was nominated by {value}.",
    ),
    fact(
        "work_unit",
        "工作单位|哪里工作|哪工作|employer|work unit",
        "{name}的工作单位是{value}。",
        "{name} works at {value}.",
    ),
    fact("category", "类别|哪一类|哪类|门类|category", "{name}属于{value}类。", "{name} is listed under {value}."),
    fact(
        "batch",
        "第几批|哪一批|哪批|批次|batch",
        "{name}列入第{value}批名录。",
        "{name} was listed in batch {value}.",
    ),
    fact(
        "batch_year",
        "列入|入选|公布|认定|listed|inscribed",
        "{name}于{value}年列入名录。",
        "{name} was listed in {value}.",
    ),
    fact(
        "project_name",
        "什么项目|哪个项目|哪项|什么技艺|什么手艺|什么非遗|传承什么|传承的是什么|what craft|which craft|which project|what project",
        "{name}传承的是{value}。",
        "{name} carries on {value}.",
    ),
];

const INHERITOR_CUES: &str = "代表性传承人|传承人|谁在传承|inheritors|inheritor|carries on";
/// Words that may stand around a cue without making the question one about something else.
const FILLER: &str = "列入|入选|listed|国家级|非物质文化遗产|非遗|名录|名单|代表性|传承人|传承|单位|地区|属于|年份|年|月|national|list|year|belong|practise|practice|carry on|carry";
const LISTED: usize = 8;

/// `rest` is the folded question without its subject's name.
pub fn answer(
    catalogue: &Catalogue,
    rest: &str,
    records: &[&Record],
    projects: &[&Record],
    language: Language,
) -> Option<Found> {
    // "他哪年出生" asks for a field, and "他的师父哪年出生" doesn't.
    let asks_only = |cues: &str| {
        has_phrase(rest, cues) && Keywords::of(&without_phrases(rest, &format!("{cues}|{FILLER}"))).is_empty()
    };
    let asked = FACTS.iter().filter(|fact| asks_only(fact.cues));
    let mut subjects = [records, projects];
    if super::keywords::points_at_craft(rest) {
        subjects.reverse();
    }
    let stated =
        asked.flat_map(|fact| subjects.map(|records| state(catalogue, fact, records, language))).flatten().next();
    stated.or_else(|| asks_only(INHERITOR_CUES).then(|| inheritors(catalogue, records, language)).flatten())
}

/// Records of one name may differ, as a project's do from place to place. Then each value is given.
fn state(catalogue: &Catalogue, fact: &Fact, records: &[&Record], language: Language) -> Option<Found> {
    let mut citations: Vec<Citation> = Vec::new();
    for record in records {
        if let Some(value) =
            language.field(record, fact.key).filter(|value| citations.iter().all(|cited| cited.quote != *value))
        {
            citations.push(Citation { record: record.id.clone(), quote: value.to_owned() });
        }
    }
    let first = records.first().filter(|_| !citations.is_empty())?;
    let worded = |citation: &Citation| match (fact.key, language) {
        ("birth_date", Language::Chinese) => chinese_date(&citation.quote),
        ("project_name", Language::English) => {
            first.project().and_then(|id| catalogue.get(&id)?.english("name")).unwrap_or(&citation.quote).to_owned()
        }
        _ => citation.quote.clone(),
    };
    let value = citations.iter().map(worded).collect::<Vec<_>>().join(language.either("、", ", "));
    let (before, after) = language.either(fact.chinese, fact.english).split_once("{value}")?;
    Some((before.replace("{name}", language.field(first, "name")?) + &value + after, citations))
}

fn inheritors(catalogue: &Catalogue, projects: &[&Record], language: Language) -> Option<Found> {
    let name = language.field(projects.first().filter(|record| record.is(Kind::Project))?, "name")?;
    let people: Vec<&Record> = projects.iter().flat_map(|project| catalogue.inheritors_of(&project.id)).collect();
    let cite = |person: &&Record| {
        Some(Citation { record: person.id.clone(), quote: language.field(person, "name")?.to_owned() })
    };
    let citations: Vec<Citation> = people.iter().take(LISTED).filter_map(cite).collect();
    let names =
        citations.iter().map(|citation| citation.quote.as_str()).collect::<Vec<_>>().join(language.either("、", ", "));
    let more = if people.len() > LISTED { language.either("等", " and others") } else { "" };
    let sentence = language.either(
        format!("展览里{name}的传承人有{names}{more}。"),
        format!("In this exhibition, {name} is carried on by {names}{more}."),
    );
    (!people.is_empty()).then_some((sentence, citations))
}

fn chinese_date(stored: &str) -> String {
    let parts: Option<Vec<u32>> = stored.split('-').map(|part| part.parse().ok()).collect();
    parts.map_or(stored.to_owned(), |parts| {
        parts.iter().zip(['年', '月', '日']).map(|(part, unit)| format!("{part}{unit}")).collect()
    })
}
