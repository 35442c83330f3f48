//! Answers that come straight from a record's fields.

use docent_shared::answer::Citation;
use docent_shared::record::{Kind, Record};

use super::filter::{CATEGORIES, ORDINALS};
use super::phrases::{has, topical, without};
use super::query::CRAFT;
use super::replies::{Language, glossed};
use crate::catalogue::Catalogue;
use crate::sound;

/// A field, the phrases that ask for it, and its sentence in each language, of the `{name}` and the `{value}`.
pub struct Fact {
    pub key: &'static str,
    cues: &'static str,
    chinese: &'static str,
    english: &'static str,
}

const fn fact(key: &'static str, cues: &'static str, chinese: &'static str, english: &'static str) -> Fact {
    Fact { key, cues, chinese, english }
}

/// Words for getting onto the list.
pub const LISTING: &str = "列入|列为|入选|入列|公布|认定|评上|评为|评的|评定|当选|当上|成为|获批|批下来|申遗|收录|收进|上榜|进入|进的|入名录|入的|成了|成的|进了|进名录|进国家|上的|上名录|上国家|listed|inscribed|recognised|recognized";
const OTHER_HONOURS: &str = "奖|称号|大师|模范|荣誉|劳模|先进";

/// Of two that are asked for, the earlier is meant.
pub const FACTS: [Fact; 14] = [
    fact(
        "batch",
        "第几批|哪一批|哪批|批次|几批|那一批|第几拨|哪一拨|哪拨|几拨|一批还是|一批吗|batch",
        "{name}列入第{value}批名录。",
        "{name} was listed in batch {value}.",
    ),
    fact(
        "project_number",
        "项目编号|编号|编码|代码|代号|序号|多少号|号是多少|号码|什么号|几号项目|project number|number|code",
        "{name}的项目编号是{value}。",
        "The project number of {name} is {value}.",
    ),
    fact(
        "protection_unit",
        "保护单位|保护机构|保护工作|负责保护|来保护|在保护|谁保护|单位保护|机构保护|归谁管|归哪|谁在管|谁管|谁负责|谁来管|单位负责|机构负责|单位管|单位在管|部门管|部门负责|保护责任|照管|护着|看管|主管|牵头|safeguards|protects|safeguarded|protection",
        "{name}的保护单位是{value}。",
        "{name} is safeguarded by {value}.",
    ),
    fact(
        "applicant",
        "申报地区|申报单位|申报地|申报|报上去|报上来|上报|报送|报的|推荐|申请|申的|applicant|nominated",
        "{name}由{value}申报。",
        "{name} was nominated by {value}.",
    ),
    fact(
        "region",
        "哪里人|哪儿人|哪的人|哪里的人|哪儿的人|哪人|那里人|地方人|地方的人|何方人|省的人|省人|县的人|县人|籍贯|祖籍|老家|家乡|故乡|家在|家是|来自|出生地|哪里出生|哪儿出生|出生在哪里|出生在哪儿|生在哪里|生在哪儿|生在什么地方|哪儿来的|哪里来的|hometown|come from|from",
        "{name}是{value}人。",
        "{name} is from {value}.",
    ),
    fact(
        "birth_date",
        "出生日期|出生年月|出生年份|出生|生在|年出身|生于|生日|生辰|生年|年生人|年生|年的人|月生|时候生|多大年纪|多大岁数|多大了|年纪多大|岁数|高寿|年龄|多少岁了|几岁了|date of birth|birthday|born|how old",
        "{name}生于{value}。",
        "{name} was born in {value}.",
    ),
    fact(
        "gender",
        "性别|是男是女|男的还是|女的还是|男还是女|女还是男|男性还是|女性还是|先生还是|女士还是|爷爷还是|奶奶还是|男的吗|女的吗|男性吗|女性吗|gender|man or a woman|male or female",
        "{name}是{value}性。",
        "{name} is {value}.",
    ),
    fact(
        "ethnicity",
        "哪个民族|什么民族|啥民族|少数民族|什么族|啥族|哪个族|哪族|哪一族|族别|族吗|族人吗|族的吗|族还是|民族|ethnic group|ethnicity",
        "{name}是{value}。",
        "{name}'s ethnic group is {value}.",
    ),
    fact("occupation", "职业|occupation|job", "{name}的职业是{value}。", "{name}'s occupation is {value}."),
    fact(
        "work_unit",
        "工作单位|哪里工作|哪工作|employer|work unit",
        "{name}的工作单位是{value}。",
        "{name} works at {value}.",
    ),
    fact(
        "category",
        "类别|哪一类|哪类|门类|大类|什么类|啥类|哪个类|分类|归类|类还是|类吗|算美术|算技艺|算音乐|算舞蹈|算戏剧|算曲艺|算民俗|category",
        "{name}属于{value}类。",
        "{name} is listed under {value}.",
    ),
    fact(
        "batch_year",
        "哪一年|哪年|什么时候|啥时候|何时|年份|几几年|when|year",
        "{name}于{value}年列入名录。",
        "{name} was listed in {value}.",
    ),
    fact(
        "project_name",
        "什么项目|啥项目|哪个项目|哪一项|哪项|哪门|什么技艺|什么手艺|啥手艺|什么非遗|啥非遗|哪个非遗|哪种非遗|传承什么|传承啥|传承的是|传的是|传的什么|传的啥|是做什么|是干什么|是干啥|是做啥|是干嘛|搞什么|搞啥|的是什么戏|的是啥戏|的是什么舞|是唱什么|是唱啥|哪个剧种|什么剧种|哪个曲种|哪一行|项目叫|项目名|项目是什么|项目是啥|什么的传承人|哪方面|哪样|会什么|会啥|看家本事|本行是|what craft|which craft|which project|what project|practise|practice|known as",
        "{name}传承的是{value}。",
        "{name} carries on {value}.",
    ),
    fact(
        "applicant",
        "是哪里的|是哪儿的|是哪的|哪个省|哪个地方的|哪个地区|什么地方的|哪个县|哪个市|哪个城市|哪个区|哪儿的|哪里的|哪两个县|哪几个县|哪些地方的|where is",
        "{name}由{value}申报。",
        "{name} was nominated by {value}.",
    ),
];

/// Words that may stand around a cue without making the question one about something else.
const FILLER: &str = "名录|名单|国家|传承|项目|单位|机构|部门|公司|最近|地区|地方|属于|归到|归在|归入|划在|划到|分在|分到|算在|正式|官方|登记|资料|信息|名字|名称|负责|保护|工作|现在|目前|如今|今年|手艺|技艺|第一次|最早|首次|\
哪年|哪一年|年份|日期|十大|年|月|日|号|批|第|省|市|县|人|叫|由|从|来|去|上|中|下|到|为|说|做|搞|干|唱|类|归|管|男|女|性|族|多|大|list|year|belong|carry on|carry|craft|project|heritage";
/// Someone else's birthday is not the inheritor's.
pub const OTHER_PEOPLE: &str = "的师父|的师傅|的老师|师父|师祖|叔叔|伯父|舅舅|哥哥|弟弟|姐姐|妹妹|父亲|母亲|爸|妈|祖父|的爷爷|外婆|外公|儿子|女儿|孩子|徒弟|弟子|学生|妻子|丈夫|老伴|爱人|夫人|创始人|祖师|teacher|father|mother|wife|husband|son|daughter";
const LISTED: usize = 8;

/// The field that a folded question asks for, and the topical words that it has besides.
pub fn asked(rest: &str) -> Option<(&'static Fact, String)> {
    let is_asked = |fact: &&Fact| match fact.key {
        "batch_year" => has(rest, fact.cues) && has(rest, LISTING) && !has(rest, OTHER_HONOURS),
        "protection_unit" => {
            has(rest, fact.cues) || (has(rest, "保护|保户") && has(rest, "单位|机构|公司|部门|哪家|谁"))
        }
        "category" => has(rest, fact.cues) && !has(rest, "分为|分成|几大类|哪几"),
        _ => has(rest, fact.cues),
    };
    let fact = FACTS.iter().find(is_asked).filter(|_| !has(rest, OTHER_PEOPLE))?;
    Some((fact, topical(&without(&topical(&without(rest, &format!("{}|{LISTING}|{CRAFT}", fact.cues))), FILLER))))
}

/// The shortest question for the same field.
pub fn cue(rest: &str) -> Option<String> {
    let (fact, _) = asked(rest)?;
    Some(format!("{}{}", fact.cues.split('|').next()?, if fact.key == "batch_year" { "列入" } else { "" }))
}

/// A stored value as a sentence has it.
pub fn worded(key: &str, value: &str, language: Language) -> String {
    match (key, language) {
        ("birth_date", Language::Chinese) => {
            let parts: Option<Vec<u32>> = value.split('-').map(|part| part.parse().ok()).collect();
            parts.map_or(value.to_owned(), |parts| {
                parts.iter().zip(['年', '月', '日']).map(|(part, unit)| format!("{part}{unit}")).collect()
            })
        }
        ("batch", Language::Chinese) => value
            .parse::<usize>()
            .ok()
            .and_then(|batch| ORDINALS.get(batch.checked_sub(1)?).copied())
            .unwrap_or(value)
            .to_owned(),
        (_, Language::Chinese) => value.to_owned(),
        ("gender", _) if matches!(value, "男" | "女") => if value == "男" { "male" } else { "female" }.to_owned(),
        ("ethnicity", _) => sound::word(value.trim_end_matches('族')),
        ("category", _) => CATEGORIES
            .iter()
            .find(|(stored, ..)| *stored == value)
            .map_or_else(|| glossed(value), |(_, english, _)| (*english).to_owned()),
        ("region" | "applicant", _) => language.place(value),
        _ => glossed(value),
    }
}

/// Records of one name may differ, as a project's do from place to place. Then each value is given.
pub fn state(
    catalogue: &Catalogue,
    fact: &Fact,
    records: &[&Record],
    name: &str,
    language: Language,
) -> Option<(String, Vec<Citation>)> {
    let mut citations: Vec<Citation> = Vec::new();
    for record in records {
        // A project's own name answers "which project is that".
        let key = if fact.key == "project_name" && record.is(Kind::Project) { "name" } else { fact.key };
        if let Some(value) =
            language.field(record, key).filter(|value| citations.iter().all(|cited| cited.quote != *value))
        {
            citations.push(Citation { record: record.id.clone(), quote: value.to_owned() });
        }
    }
    if fact.key.starts_with("batch") {
        citations.sort_by(|a, b| a.quote.cmp(&b.quote));
    }
    let more = if citations.len() > LISTED { language.either("等", " and others") } else { "" };
    citations.truncate(LISTED);
    let translated = |citation: &Citation| catalogue.get(&catalogue.get(&citation.record)?.project()?)?.english("name");
    let words = citations.iter().map(|citation| match (fact.key, language, translated(citation)) {
        ("project_name", Language::English, Some(name)) => name.to_owned(),
        _ => worded(fact.key, &citation.quote, language),
    });
    let value = match fact.key {
        "batch" => words.collect::<Vec<_>>().join(language.either("批、第", ", ")),
        _ => language.list(words) + more,
    };
    if fact.key == "project_name" && records.first()?.is(Kind::Project) {
        return Some((language.either(format!("是{value}。"), format!("It is {value}.")), citations));
    }
    let (before, after) = language.either(fact.chinese, fact.english).split_once("{value}")?;
    (!citations.is_empty()).then(|| (before.replace("{name}", name) + &value + after, citations))
}
