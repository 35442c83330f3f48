//! The ids of records. Printed labels point at them, so how one is derived must never change.
//!
//! That is why this file has its own list of headers. As the vocabulary learns more, ids stay as they are.

use std::collections::{BTreeMap, HashMap};

use docent_catalogue::text::fold;
use docent_shared::record::{Kind, RecordId};
use docent_shared::site::content_hash;

use super::records::{Listed, Register};
use super::sheet::{Column, Row, Sheet};
use super::survey::Survey;
use super::vocabulary::plain;
use super::{cells, privacy};
use crate::t;

/// What a row without an id is known by: the first of these in which it differs from every other row.
const LEVELS: [&[&str]; 3] = [
    &["name", "project_name", "applicant"],
    &["name", "project_name", "applicant", "project_number", "region", "birth_date", "protection_unit", "batch", "url"],
    &["name", "project_name", "applicant", "序号"],
];
const OBJECT_LEVELS: [&[&str]; 3] = [&["name"], &["name", "maker", "period", "material", "size"], &["name", "序号"]];

/// The headers under which each field counts towards the id of a person or a project, beside the field's own key.
const HEADERS: [(&str, &[&str]); 8] = [
    ("project_name", &["项目名称", "项目", "所属项目", "传承项目", "非遗项目", "project", "craft"]),
    (
        "applicant",
        &[
            "申报地区或单位",
            "申报地区",
            "申报单位",
            "申报地",
            "申报地区/单位",
            "申报地区(单位)",
            "regionraw",
            "nominatedby",
        ],
    ),
    (
        "project_number",
        &["项目编号", "项目编码", "项目代码", "名录编号", "projectcode", "projectno", "projectno.", "编号"],
    ),
    ("region", &["地区", "籍贯", "所在地区", "所在地", "所属地区", "区域", "hometown", "location", "place"]),
    (
        "birth_date",
        &[
            "出生日期",
            "出生年月",
            "出生年月日",
            "出生时间",
            "出生年份",
            "出生",
            "生日",
            "生年",
            "dateofbirth",
            "born",
            "birthday",
            "birth",
            "dob",
            "birthyear",
            "yearofbirth",
        ],
    ),
    ("protection_unit", &["保护单位", "项目保护单位", "safeguardedby"]),
    ("batch", &["批次", "公布批次", "认定批次", "入选批次", "batchno", "inheritorbatchno"]),
    ("url", &["链接", "详情链接", "网址", "来源链接", "link", "sourceurl"]),
];
/// A row that says no under one of these has never been published, and so is no other row's twin.
const FLAGS: [&str; 7] = ["公开", "是否公开", "发布", "是否发布", "published", "publish", "public"];
const STATES: [&str; 7] = ["不公开", "未公开", "不发布", "未发布", "草稿", "待审核", "未审核"];

/// The cells that an id is derived from, by key.
pub type Identity = BTreeMap<&'static str, String>;

/// The kind that format 1 read from a file or a sheet of this plain name.
pub fn kind_of_format_1(name: &str) -> Option<Kind> {
    match name {
        "inheritors" | "传承人" => Some(Kind::Inheritor),
        "projects" | "项目" | "非遗项目" => Some(Kind::Project),
        _ => None,
    }
}

/// Takes the identities of a sheet's rows.
pub struct Reader {
    /// Each field, and the key of its column.
    columns: Vec<(&'static str, String)>,
    flags: Vec<String>,
}

impl Reader {
    pub fn of(sheet: &Sheet, kind: Kind, survey: &Survey) -> Self {
        let header = |column: &Column| column.path.last().map(|header| plain(header)).unwrap_or_default();
        let column = |key: &'static str| {
            let headers = HEADERS.iter().find(|(own, _)| *own == key).filter(|_| kind != Kind::Object);
            let column = match headers {
                Some(_) if key == "project_name" && kind == Kind::Project => None,
                Some((_, headers)) => {
                    let counts = |column: &&Column| match header(column) {
                        own if own == "编号" => column.key == key,
                        own => own == key.replace('_', "") || headers.contains(&own.as_str()),
                    };
                    sheet.columns.iter().filter(counts).min_by_key(|column| column.header != key)
                }
                None => sheet.column(key),
            };
            let is_kept = |column: &&Column| {
                !privacy::is_unpublished(sheet, column, &super::tables::plural(kind), survey)
                    && !column.header.starts_with('_')
            };
            Some((key, column.filter(is_kept)?.key.clone()))
        };
        let keys = levels(kind).into_iter().flatten().copied();
        let flags = sheet.columns.iter().filter(|column| FLAGS.contains(&header(column).as_str()));
        Self { columns: keys.filter_map(column).collect(), flags: flags.map(|column| column.key.clone()).collect() }
    }

    pub fn of_row(&self, row: &Row) -> Identity {
        let entry =
            |(key, column): &(&'static str, String)| Some((*key, fold(&cells::tidy(key, row.cells.get(column)?).0)));
        self.columns.iter().filter_map(entry).collect()
    }

    /// The identity of a row that is held back, if a published twin's id depends on it. So hiding a row changes no id.
    pub fn twin(&self, row: &Row) -> Option<Identity> {
        let mut flags = self.flags.iter().filter_map(|key| row.cells.get(key));
        let is_refused = flags.any(|flag| ["否", "no", "n", "false", "0", "×"].contains(&fold(flag).as_str()))
            || row.cells.values().any(|text| STATES.contains(&text.as_str()));
        (!is_refused && !row.cells.contains_key("id")).then(|| self.of_row(row))
    }
}

fn levels(kind: Kind) -> [&'static [&'static str]; 3] {
    if kind == Kind::Object { OBJECT_LEVELS } else { LEVELS }
}

/// An export may write 716 as `inheritor_716` or `inheritor:716`.
pub fn given(kind: Kind, text: &str) -> RecordId {
    let bare = text.strip_prefix(kind.prefix()).and_then(|rest| rest.strip_prefix([':', '_']));
    RecordId::new(kind, bare.filter(|bare| !bare.is_empty()).unwrap_or(text))
}

pub fn derived(identity: &Identity, kind: Kind, level: usize) -> RecordId {
    let cells: Vec<&str> = levels(kind)[level].iter().map(|key| identity.get(key).map_or("", String::as_str)).collect();
    RecordId::new(kind, &content_hash(cells.join("|").as_bytes())[..10])
}

/// Gives each record an id of its own, and reports those that are listed twice.
pub fn assign(register: &mut Register, kind: Kind, survey: &mut Survey) {
    let all = &mut register.listed;
    let mut accessions: HashMap<String, usize> = HashMap::new();
    for number in all.iter().filter_map(|listed| listed.record.get("accession_number")) {
        *accessions.entry(number.into()).or_default() += 1;
    }
    let mut open: Vec<usize> = Vec::new();
    for (index, Listed { record, .. }) in all.iter_mut().enumerate() {
        let accession = record.get("accession_number").filter(|number| accessions[*number] == 1).map(str::to_owned);
        match ["id", "record"].map(|key| record.fields.remove(key)).into_iter().flatten().chain(accession).next() {
            Some(id) => record.id = given(kind, &id),
            None => open.push(index),
        }
    }
    // The fields that some id is made from.
    let mut used: Vec<&str> = Vec::new();
    for level in 0..LEVELS.len() {
        if !open.is_empty() {
            used.extend_from_slice(levels(kind)[level]);
        }
        let mut counts: HashMap<RecordId, usize> = HashMap::new();
        for twin in &register.withheld.twins {
            *counts.entry(derived(twin, kind, level)).or_default() += 1;
        }
        for &index in &open {
            all[index].record.id = derived(&all[index].identity, kind, level);
            *counts.entry(all[index].record.id.clone()).or_default() += 1;
        }
        open.retain(|&index| counts[&all[index].record.id] > 1);
        if level == 0 {
            let cause = t!(
                "可能重复；两行都保留，打印展签前请给它们各填一个唯一编号",
                "it may be a duplicate; both rows are kept, but give each an id before printing labels"
            );
            let twins = repeated(open.iter().map(|&index| &all[index]));
            let differs = |key: &&str, twin: &Listed, first: &Listed| twin.record.get(key) != first.record.get(key);
            for (twin, first) in
                twins.into_iter().filter(|(twin, first)| !LEVELS[0].iter().any(|key| differs(key, twin, first)))
            {
                survey.warnings.push(twin.problem("name", &cause).with(t!(
                    "{}也是{}",
                    "{} is {} too",
                    first.place(twin),
                    twin.record.name()
                )));
            }
        }
    }
    mark_columns(all, kind, &used, survey);
    // Rows that are alike in all of those are numbered in the order of their other cells.
    open.sort_by_cached_key(|&index| (all[index].record.id.clone(), all[index].record.fields.clone()));
    let mut counts: HashMap<RecordId, usize> = HashMap::new();
    for index in open {
        let id = &mut all[index].record.id;
        let count = counts.entry(id.clone()).or_default();
        *count += 1;
        id.0 += &format!("-{count}");
    }
    for (twin, first) in repeated(all.iter()) {
        let cause = t!("编号重复；请给每一行各自的编号", "duplicate id; give each row an id of its own");
        survey.problems.push(twin.problem("id", cause).with(t!(
            "{}也是 {}",
            "{} is {} too",
            first.place(twin),
            twin.record.id
        )));
    }
}

/// Tells the inventory which columns the ids rest on: those that give ids, and those of the `used` fields.
fn mark_columns(all: &[Listed], kind: Kind, used: &[&str], survey: &mut Survey) {
    for rows in all.chunk_by(|a, b| a.sheet.place == b.sheet.place) {
        let sheet: &Sheet = &rows[0].sheet;
        let reader = Reader::of(sheet, kind, survey);
        let mut keys = vec!["id", "record"];
        let is_by_accession = |listed: &Listed| {
            listed.record.get("accession_number").is_some_and(|number| given(kind, number) == listed.record.id)
        };
        if rows.iter().any(is_by_accession) {
            keys.push("accession_number");
        }
        keys.extend(reader.columns.iter().filter(|(field, _)| used.contains(field)).map(|(_, key)| key.as_str()));
        let Some(entry) = survey.disclosure.listed_sheet(&sheet.place) else { continue };
        for column in &mut entry.columns {
            column.makes_ids =
                keys.iter().filter_map(|key| sheet.column(key)).any(|own| own.header == column.item.label);
        }
    }
}

/// Each row whose id an earlier one has, with that one.
fn repeated<'a>(rows: impl Iterator<Item = &'a Listed>) -> Vec<(&'a Listed, &'a Listed)> {
    let mut firsts: HashMap<&RecordId, &Listed> = HashMap::new();
    let pairs = rows.map(|listed| (listed, *firsts.entry(&listed.record.id).or_insert(listed)));
    pairs.filter(|(listed, first)| !std::ptr::eq(*listed, *first)).collect()
}
