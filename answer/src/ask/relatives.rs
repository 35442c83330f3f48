//! Questions about a person's teacher, pupil, parent or child, who may have a record too.

use docent_catalogue::site::Site;
use docent_catalogue::text::{fold, sentences};
use docent_shared::answer::Citation;
use docent_shared::record::{Kind, Record};
use docent_shared::site::SiteError;

use super::plan::Step;
use super::query::Query;
use super::steps::{inheritors_of, projects_of, sharing};
use crate::phrases::{has, length, longest, topical, without};

/// How a question names a relative, how the person's biography does, and how the relative's names the person.
pub struct Tie([&'static str; 3]);

/// How a biography tells of a pupil, and of a teacher.
const TAUGHT: &str = "徒弟|弟子|学生|带徒|收徒|授徒|学员|学徒|艺徒|培养|传授给|传给|培训";
const LEARNT: &str = "师从|师承|为师|拜|随|受教|从师|真传|亲授|指点|指导|传授|学艺|学戏|学习|启蒙";
const TIES: [Tie; 5] = [
    Tie(["的父亲|的爸爸|他爸|她爸|的爹|father", "父", "子|女"]),
    Tie(["的母亲|的妈妈|他妈|她妈|mother", "母", "子|女"]),
    Tie(["的儿子|的女儿|的闺女|son|daughter", "子|女儿", "父|母"]),
    Tie(["的徒弟|的弟子|的学生|的高徒|个徒弟|位徒弟|pupil|student|apprentice", TAUGHT, LEARNT]),
    Tie(["的师父|的师傅|的老师|的恩师|位老师|个老师|位师父|位师傅|个师父|个师傅|teacher", LEARNT, TAUGHT]),
];
const ANY: &str =
    "师|教|拜|带|徒|弟子|学生|父|母|爸|妈|儿子|女儿|teacher|taught|pupil|student|father|mother|son|daughter";
/// Words that only ask who the relative is, which the person's own biography tells.
const WHO: &str =
    "是谁|叫什么名字|叫什么|叫啥|姓什么|哪位|何人|名字|有哪些|哪些人|有多少|多少人|有几个|几个|几位|有谁|name|who";
/// The most relatives that are tried.
const TRIED: usize = 2;

impl Tie {
    /// Whether a sentence of the person's own biography speaks of such a relative.
    pub fn is_told_in(&self, sentence: &str) -> bool {
        has(sentence, self.0[1])
    }
}

/// The tie, and what is asked of the relative, if that is more than who they are.
pub fn asked<'q>(query: &'q Query) -> Option<(&'static Tie, &'q str)> {
    let [person] = &query.people[..] else { return None };
    let is_planned = (query.plan.step == Step::Relative && has(&query.rest, ANY))
        || has(&query.text, &format!("教{0}|教过{0}", person.name));
    let named = TIES.iter().find_map(|tie| {
        let word = longest(&query.text, tie.0[0])?;
        let (before, after) = query.text.split_once(word)?;
        // "他是谁的徒弟" and "他跟哪位老师学" ask who.
        let is_theirs = (before.contains(&person.name) || query.is_adopted) && !has(before, "谁|哪|几|什么|多少");
        (is_planned || is_theirs).then_some((tie, if word.is_ascii() { &query.text[..] } else { after }))
    });
    let unnamed = || {
        let after = ["那位", "老师", "师父"].iter().find_map(|word| Some(query.text.rsplit_once(word)?.1));
        (&TIES[4], query.halves().map(|(_, last)| last).or(after).unwrap_or(&query.text))
    };
    let (tie, asked) = named.or_else(|| is_planned.then(unnamed))?;
    let is_further = (is_planned || !has(asked, WHO))
        && length(&topical(&without(asked, WHO))) + usize::from(has(asked, "哪|几")) > 0;
    (is_further && matches!(query.plan.step, Step::Own | Step::Relative))
        .then_some((tie, asked.trim_start_matches(|c: char| !c.is_alphanumeric())))
}

/// The listed inheritors who may be that relative, likeliest first, each with the sentence that says so.
pub async fn listed<'a>(
    site: &'a Site,
    query: &Query<'_>,
    person: &'a Record,
    tie: &Tie,
) -> Result<Vec<(&'a Record, Citation)>, SiteError> {
    let catalogue = site.catalogue().await?;
    // A namesake in another craft is someone else.
    let mut colleagues =
        inheritors_of(catalogue, &sharing(catalogue, &projects_of(catalogue, &[person]), "project_number"));
    colleagues.retain(|other| other.id != person.id && other.is(Kind::Inheritor));
    let shown = |record: &Record, other: &Record, told: &str| {
        let sentences = sentences(record.get("biography")?);
        let sentence = sentences
            .into_iter()
            .find(|sentence| sentence.contains(other.name()) && has(&sentence.replace(other.name(), ""), told))?;
        Some(Citation::new(record.id.clone(), sentence))
    };
    let own = site.record(&person.id).await?.unwrap_or(person);
    let mut found: Vec<(&Record, Citation)> =
        colleagues.iter().filter_map(|&other| Some((other, shown(own, other, tie.0[1])?))).collect();
    found.sort_by_key(|(other, citation)| citation.quote.find(other.name()));
    if found.is_empty() {
        // Only those of the same row, since each is another download.
        colleagues.retain(|other| other.project() == person.project());
        let whole = site.whole(&colleagues).await?;
        found.extend(
            colleagues.iter().zip(whole).filter_map(|(&other, whole)| Some((other, shown(whole, person, tie.0[2])?))),
        );
    }
    let surname =
        query.text.split_once('姓').and_then(|(_, after)| after.chars().next()).filter(|c| !"什啥名".contains(*c));
    found.retain(|(other, _)| surname.is_none_or(|surname| fold(other.name()).starts_with(surname)));
    found.truncate(TRIED);
    Ok(found)
}
