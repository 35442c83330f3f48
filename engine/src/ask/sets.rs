//! Questions about several records: lists, counts, the oldest, and comparisons. They are answered from
//! the catalogue's fields, exactly.

use docent_shared::answer::Citation;
use docent_shared::record::{Kind, Record};

use super::facts::{self, LISTING, worded};
use super::filter::Filter;
use super::phrases::{has, topical, without};
use super::query::{CRAFT, Query};
use super::replies::Language;
use crate::catalogue::Catalogue;

const PEOPLE: &str = "传承人|传承者|传人|谁在传|谁在讲|谁在唱|谁在做|谁会|谁传承|谁来传|由谁传|谁继承|谁接着|艺人|师傅们|师傅是谁|师傅有|些师傅|老师傅|大夫|几个人|多少人|另一人|那位|两位|几位|多少位|哪位|哪些人|哪几位|都有谁|还有谁|inheritors|inheritor|bearers|carries on|carry on|people";
const PROJECTS: &str = "项目|非遗|几项|多少项|哪几项|projects|crafts|items";
const PLACES: &str = "几个地方|多少个地方|多少地方|几个地区|多少个地区|个申报地区|几家|多少家|几处|哪些地方报|哪些地区报|哪些地方申报|哪些地区申报|哪些地区入选|子项目|子项|how many places";
const FELLOWS: &str = "同一个项目|同一项|同一门|同项目|同一|同属|一块儿|同一门手艺|同门|同行|一起传承|一块|一道|一样|同样|同为|同是|除了|之外|以外|其他|其它|别的|别人|另外|另一位师傅|另一位|另一个|另一人|还有谁|还有哪|other|others|else|besides|fellow|same";
const COUNT: &str = "几位|几个|几名|几人|几项|几种|几条|几家|几处|多少|人数|数量|how many";
const OLDEST: &str = "年纪最大|年龄最大|岁数最大|最年长|最老|最早出生|出生最早|生得最早|出生得最早|年纪大|年纪较长|年纪较大|年龄大|岁数大|年纪更大|年龄更大|岁数更大|更年长|年长|更老|谁大|谁更大|先出生|出生得早|出生早|出生更早|生得早|oldest|older";
const YOUNGEST: &str = "年纪最小|年纪最轻|年龄最小|岁数最小|最年轻|最晚出生|出生最晚|生得最晚|出生得最晚|年纪小|年龄小|岁数小|年纪更小|年龄更小|岁数更小|更年轻|年轻一|年轻些|谁年轻|谁小|谁更小|出生得晚|出生晚|生得晚|youngest|younger";
pub const APART: &str = "大几岁|小几岁|差几岁|大多少|小多少|差多少|相差|早出生|晚出生|早几年|years older|years younger";
const LATEST: &str = "最新|最晚|更晚|得晚|最近才|后来又|latest|later";
const EARLIEST: &str = "首位|第一位|先入选|先列入|先评上|先进|最早|更早|最先|谁先|哪个先|早一|earliest|earlier|first";
const FILLER: &str = "名录|名单|国家|全国|展览|目前|现在|如今|加起来|一起|全部|所有|列出|列一下|列举|数数|数一数|统计|名字|姓名|唯一|申报|报的|传承|属于|来自|籍贯|老家|收了|登记|地区|地方|范围|这一|类别|新增|其中|当地|本地|登记|包含|包括|下设|代表性|手艺|比较|相比|俩|两位|两个|两人|\
叫|人|位|名|项|批|类|年|省|市|县|中|上|下|到|为|共|总|做|唱|搞|传|报|来|从|说|比|更|点|一|所|之|籍|评|新|占|出|进|跳|添|去|玩|看|样|可|list|name|names|all|total|altogether|from|exhibition|only|two|heritage|nominated";
const LISTED: usize = 12;

/// Records that a question picks out.
pub struct Set<'a> {
    pub records: Vec<&'a Record>,
    pub kind: Kind,
    /// What they have in common, in words.
    label: String,
    /// The question without what picked them.
    pub rest: String,
    /// The field that singled one out.
    pub by: Option<&'static str>,
}

pub fn is_counted(query: &Query) -> bool {
    has(&without(&query.rest, "哪几"), COUNT)
}

/// The words that do more than ask which or how many.
pub fn aside(rest: &str) -> String {
    topical(&without(&topical(&without(rest, &format!("{COUNT}|{LISTING}|{CRAFT}|{PROJECTS}"))), FILLER))
}

fn is_bare(rest: &str) -> bool {
    aside(rest).is_empty()
}

/// Whether it asks which they are or how many, rather than something about them.
pub fn asks_which(query: &Query) -> bool {
    let rest = query.rest.trim_end_matches(|c: char| !c.is_alphanumeric() || "呢啊呀了".contains(c));
    let people = "几位|多少位|几名|多少名|几个人|多少人|几项|多少项|哪几|哪些|有啥|有什么|些什么|哪位|哪两位|有谁|是谁|谁在|名字|名单|念一|列一|列出|who|which";
    has(rest, people) || ["多少", "多少个", "几个", "叫什么", "叫啥"].iter().any(|ending| rest.ends_with(ending))
}

/// `pool` is what an earlier question picked, if this one may go on from there.
pub fn pick<'a>(catalogue: &'a Catalogue, query: &Query<'a>, pool: &[&'a Record]) -> Option<Set<'a>> {
    let (language, rest) = (query.language, &query.rest);
    let aged = has(rest, OLDEST) || has(rest, YOUNGEST);
    let of_people = aged || has(rest, PEOPLE) || (has(rest, "谁|who") && is_bare(rest) && !query.filters.is_empty());
    let mut labels = Vec::new();
    let (kind, mut records): (Kind, Vec<&Record>) = match (&query.people[..], &query.works[..]) {
        ([_, _, ..], _) => (Kind::Inheritor, query.people.iter().flat_map(|named| named.records.clone()).collect()),
        ([], [_, _, ..]) if has(rest, EARLIEST) || has(rest, LATEST) => {
            (Kind::Project, query.works.iter().flat_map(|named| named.records.clone()).collect())
        }
        ([named], _)
            if (of_people || has(rest, "谁"))
                && (has(rest, FELLOWS) || aged || (query.points_at_craft() && of_people)) =>
        {
            let person = named.records[0];
            labels.extend(person.get("project_name").map(|name| worded("project_name", name, language)));
            let others =
                has(rest, "除了|之外|以外|其他|其它|别的|别人|另|还有|和|跟|与|other|others|else|besides|fellow")
                    && !has(rest, "一共|总共|算上|包括");
            (
                Kind::Inheritor,
                catalogue
                    .inheritors_of(&person.project()?)
                    .into_iter()
                    .filter(|fellow| !others || fellow.id != person.id)
                    .collect(),
            )
        }
        ([_], _) => return None,
        ([], [work, ..]) if of_people => {
            labels.push(super::called(work, language));
            let ids: std::collections::HashSet<_> = work.records.iter().map(|project| &project.id).collect();
            (
                Kind::Inheritor,
                catalogue
                    .of_kind(Kind::Inheritor)
                    .filter(|person| person.project().is_some_and(|id| ids.contains(&id)))
                    .collect(),
            )
        }
        ([], [work, ..])
            if has(rest, PLACES)
                || (is_bare(rest)
                    && (has(rest, "哪些|哪几|些什么") || is_counted(query))
                    && (has(rest, PROJECTS) || work.records.len() > 1)) =>
        {
            labels.push(super::called(work, language));
            (Kind::Project, work.records.clone())
        }
        ([], []) if pool.len() > 1 => (pool[0].id.kind()?, pool.to_vec()),
        ([], []) if of_people => (Kind::Inheritor, catalogue.of_kind(Kind::Inheritor).collect()),
        ([], []) if has(rest, PROJECTS) || (!query.filters.is_empty() && is_bare(rest)) => {
            (Kind::Project, catalogue.of_kind(Kind::Project).collect())
        }
        _ => return None,
    };
    for filter in
        query.filters.iter().filter(|filter| query.people.len() < 2 || matches!(filter, Filter::Is("gender", _)))
    {
        // A place has already picked among a project's rows, perhaps by the project's own name.
        let spent = matches!(filter, Filter::Place(_))
            && query.works.first().is_some_and(|work| filter.hints_at(work.records[0]));
        records.retain(|record| spent || filter.admits(record));
        labels.push(filter.describe(language));
    }

    let by = if aged && !has(rest, APART) {
        Some("birth_date")
    } else {
        ((has(rest, EARLIEST) || has(rest, LATEST)) && (has(rest, LISTING) || has(rest, "名录|非遗|首位|添")))
            .then_some("batch_year")
    };
    if let Some(key) = by {
        records.retain(|record| record.get(key).is_some_and(|date| date.starts_with(|c: char| c.is_ascii_digit())));
        records.sort_by_key(|record| record.get(key));
        records = if has(rest, if aged { YOUNGEST } else { LATEST }) { records.last() } else { records.first() }
            .copied()
            .into_iter()
            .collect();
    }
    let rest = without(
        rest,
        &format!(
            "{PEOPLE}|{PLACES}|{FELLOWS}|{OLDEST}|{YOUNGEST}{}",
            if by == Some("batch_year") { format!("|{EARLIEST}|{LATEST}") } else { String::new() }
        ),
    );
    Some(Set { records, kind, label: labels.join(language.either("、", ", ")), rest, by })
}

impl Set<'_> {
    /// The difference between two people's years of birth.
    pub fn years_apart(&self, language: Language) -> Option<(String, Vec<Citation>)> {
        let born = |record: &&Record| {
            Some((
                record.get("birth_date")?.get(..4)?.parse::<u32>().ok()?,
                language.name(record),
                cite(record, "birth_date", language)?,
            ))
        };
        let mut pair: [_; 2] = self.records.iter().map(born).collect::<Option<Vec<_>>>()?.try_into().ok()?;
        pair.sort_by_key(|&(year, ..)| year);
        let [(early, elder, first), (late, younger, second)] = pair;
        let years = late - early;
        let chinese = format!("按出生年份相差{years}岁：{elder}生于{early}年，{younger}生于{late}年。");
        Some((
            language
                .either(chinese, format!("{years} years, by year of birth: {elder} in {early}, {younger} in {late}.")),
            vec![first, second],
        ))
    }

    /// How many there are and, if they are few or were asked for, which.
    pub fn tell(&self, counted: bool, language: Language) -> Option<(String, Vec<Citation>)> {
        if let (Some(key), [record]) = (self.by, &self.records[..]) {
            let fact = facts::FACTS.iter().find(|fact| fact.key == key)?;
            let name = language.name(record);
            let (sentence, citations) =
                facts::state(&Catalogue::new(Vec::new()), fact, &self.records, &name, language)?;
            let caveat = language.either("（只比较了写明日期的记录）", " (Only records with a date were compared.)");
            return Some((
                language.either(format!("是{name}。{sentence}{caveat}"), format!("{name}. {sentence}{caveat}")),
                citations,
            ));
        }
        let count = self.records.len();
        let shown = &self.records[..count.min(if counted && count > LISTED { 3 } else { LISTED })];
        let alike = shown.len() > 1 && shown.iter().all(|record| record.name() == shown[0].name());
        let name = |record: &&Record| match record.get("applicant").filter(|_| alike) {
            Some(place) => language.place(place),
            None => language.name(record),
        };
        let names = language.list(shown.iter().map(name))
            + if shown.len() < count { language.either("等", " and others") } else { "" };
        let (unit, noun) = match (self.kind, count) {
            (Kind::Inheritor, 1) => ("位传承人", "inheritor"),
            (Kind::Inheritor, _) => ("位传承人", "inheritors"),
            (_, 1) => ("项", "project"),
            _ => ("项", "projects"),
        };
        let label = if self.label.is_empty() {
            String::new()
        } else {
            language.either(format!("（{}）", self.label), format!(" ({})", self.label))
        };
        let sentence = language.either(
            format!("展览里有{count}{unit}{label}：{names}。"),
            format!("The exhibition has {count} {noun}{label}: {names}."),
        );
        (count > 0).then(|| (sentence, shown.iter().filter_map(|record| cite(record, "name", language)).collect()))
    }
}

fn cite(record: &Record, key: &str, language: Language) -> Option<Citation> {
    Some(Citation { record: record.id.clone(), quote: language.field(record, key)?.to_owned() })
}
