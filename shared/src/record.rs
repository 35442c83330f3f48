//! The records of an exhibition: inheritors, projects, objects and articles.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::site::Bilingual;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Inheritor,
    Project,
    Object,
    Article,
}

impl Kind {
    pub const ALL: [Kind; 4] = [Kind::Inheritor, Kind::Project, Kind::Object, Kind::Article];

    pub fn prefix(self) -> &'static str {
        match self {
            Kind::Inheritor => "inheritor",
            Kind::Project => "project",
            Kind::Object => "object",
            Kind::Article => "article",
        }
    }

    /// The key of the field that holds this kind's prose.
    pub fn prose_key(self) -> &'static str {
        match self {
            Kind::Inheritor => "biography",
            Kind::Project | Kind::Object | Kind::Article => "description",
        }
    }
}

/// A name such as `inheritor:765`, which survives a rebuild.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RecordId(pub String);

impl RecordId {
    pub fn new(kind: Kind, id: &str) -> Self {
        Self(format!("{}:{id}", kind.prefix()))
    }

    pub fn kind(&self) -> Option<Kind> {
        let (prefix, _) = self.0.split_once(':')?;
        Kind::ALL.into_iter().find(|kind| kind.prefix() == prefix)
    }

    /// Without its kind.
    pub fn own(&self) -> &str {
        self.0.split_once(':').map_or(&self.0, |(_, own)| own)
    }

    /// FNV-1a, with its bits mixed. Sites and printed labels rest on it, so it must never change.
    pub fn spread(&self) -> u32 {
        let hash =
            self.0.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        let mixed = (hash ^ (hash >> 16)).wrapping_mul(0x85eb_ca6b);
        mixed ^ (mixed >> 13)
    }

    /// What a label shows for a visitor to type: the id if that is a short number, and else six digits made of it.
    /// Two records may share one.
    pub fn number(&self) -> u32 {
        self.own()
            .parse()
            .ok()
            .filter(|&number| number < 1_000_000)
            .unwrap_or_else(|| 100_000 + self.spread() % 900_000)
    }

    /// The path of its plain page, which is safe on any host and any file system.
    pub fn page(&self) -> String {
        let plain = self.0.replacen(':', "-", 1);
        if plain.len() <= 60 && plain.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')) {
            return format!("records/{plain}.html");
        }
        format!(
            "records/{}_{}.html",
            self.kind().map_or("", Kind::prefix),
            crate::site::content_hash(self.0.as_bytes())
        )
    }
}

impl fmt::Display for RecordId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// One row of a sheet, or one article. Empty cells are left out; a key ending in `_en` holds the
/// English for the key before it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub id: RecordId,
    pub fields: BTreeMap<String, String>,
    /// The keys of its fields, in the order of the curator's columns. A summary has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub order: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub media: Vec<Medium>,
    /// In a summary, the start of each short field that was left out, for searching.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub more: String,
    /// In a summary, that of its first picture.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub thumbnail: String,
    /// Some of its English is a draft that the curator has not reviewed. A summary doesn't say.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_machine_translated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MediumKind {
    Picture,
    Sound,
    Video,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Medium {
    pub kind: MediumKind,
    /// Its file in the site.
    pub path: String,
    /// A picture's smaller file for lists, and its larger one for zooming if the original had more to show.
    #[serde(default)]
    pub thumbnail: String,
    #[serde(default)]
    pub large: String,
    /// A picture's width and height.
    #[serde(default)]
    pub size: [u32; 2],
    /// It is among the files that a browser stores for offline use.
    #[serde(default)]
    pub is_stored: bool,
    pub alt: Bilingual,
    pub credit: String,
    /// The line of the record's prose that it stands before.
    #[serde(default)]
    pub line: usize,
}

/// A field that names people, who may have records of their own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    Teacher,
    Maker,
}

impl Link {
    /// Stands between the ids.
    pub const SEPARATOR: &str = "|";

    /// The field with the names, as the curator wrote them.
    pub fn key(self) -> &'static str {
        match self {
            Link::Teacher => "teacher",
            Link::Maker => "maker",
        }
    }

    /// The field with the ids of those who are listed.
    pub fn ids_key(self) -> &'static str {
        match self {
            Link::Teacher => "teacher_ids",
            Link::Maker => "maker_ids",
        }
    }
}

/// So many characters of a field are kept in [`Record::more`].
const SEARCHED: usize = 200;

/// The fields that browsing, linking and counting need, which a site keeps together for all its records.
const SUMMARY_KEYS: [&str; 24] = [
    "name",
    "name_en",
    "category",
    "project_number",
    "project_name",
    "project_id",
    "applicant",
    "applicant_en",
    "region",
    "region_en",
    "gender",
    "birth_date",
    "ethnicity",
    "batch",
    "batch_year",
    "protection_unit",
    "level",
    "living",
    "death_date",
    "teacher_ids",
    "maker_ids",
    "period",
    "room",
    "case",
];

/// The known fields that a search finds beside those that name and place a record.
const SEARCHED_KEYS: [&str; 10] =
    ["occupation", "work_unit", "level", "teacher", "accession_number", "period", "material", "maker", "room", "case"];

/// The known fields that a page doesn't show as a caption and a value.
const UNCAPTIONED_KEYS: [&str; 7] =
    ["name", "biography", "description", "project_id", "teacher_ids", "maker_ids", "url"];

/// Each known key with its caption in Chinese and English.
pub const CAPTIONS: [(&str, &str, &str); 26] = [
    ("name", "姓名", "Name"),
    ("gender", "性别", "Gender"),
    ("ethnicity", "民族", "Ethnic group"),
    ("birth_date", "出生日期", "Born"),
    ("region", "地区", "Region"),
    ("occupation", "职业", "Occupation"),
    ("work_unit", "工作单位", "Work unit"),
    ("project_name", "项目名称", "Project"),
    ("project_number", "项目编号", "Project no."),
    ("category", "类别", "Category"),
    ("applicant", "申报地区或单位", "Nominated by"),
    ("protection_unit", "保护单位", "Safeguarded by"),
    ("batch", "批次", "Batch"),
    ("batch_year", "公布年份", "Listed in"),
    ("level", "级别", "Level"),
    ("teacher", "师承", "Teacher"),
    ("living", "健在情况", "Status"),
    ("death_date", "去世时间", "Died"),
    ("accession_number", "藏品编号", "Accession no."),
    ("period", "年代", "Period"),
    ("material", "质地", "Material"),
    ("size", "尺寸", "Size"),
    ("maker", "制作者", "Maker"),
    ("room", "展厅", "Room"),
    ("case", "展柜", "Case"),
    ("description", "简介", "Description"),
];

/// In Chinese and in English, if the key is a known one.
pub fn caption(key: &str) -> Option<(&'static str, &'static str)> {
    CAPTIONS.iter().find(|(known, ..)| *known == key).map(|&(_, chinese, english)| (chinese, english))
}

impl Record {
    pub fn new<'a>(id: RecordId, fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let fields = fields.into_iter().map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
        Self { id, fields, ..Self::default() }
    }

    /// One that keeps the order of `fields` too.
    pub fn in_order<'a>(id: RecordId, fields: impl IntoIterator<Item = (&'a str, &'a str)> + Clone) -> Self {
        let mut order: Vec<String> = fields.clone().into_iter().map(|(key, _)| key.to_owned()).collect();
        order.dedup();
        Self { order, ..Self::new(id, fields) }
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.fields.get(key).map(String::as_str)
    }

    /// The English for `key`, where the curator gave one.
    pub fn english(&self, key: &str) -> Option<&str> {
        self.get(&format!("{key}_en"))
    }

    pub fn name(&self) -> &str {
        self.get("name").unwrap_or_default()
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.id.kind() == Some(kind)
    }

    pub fn prose_key(&self) -> &'static str {
        self.id.kind().map_or("description", Kind::prose_key)
    }

    /// The project that an inheritor carries on, or that an object belongs to.
    pub fn project(&self) -> Option<RecordId> {
        self.get("project_id").map(|id| RecordId::new(Kind::Project, id))
    }

    /// The listed people whom the field names.
    pub fn linked(&self, link: Link) -> impl Iterator<Item = RecordId> {
        let ids = self.get(link.ids_key()).into_iter().flat_map(|ids| ids.split(Link::SEPARATOR));
        ids.map(|id| RecordId::new(Kind::Inheritor, id))
    }

    /// Whether a field is shown as a caption and a value, and is not the English of another.
    fn is_particular(&self, key: &str) -> bool {
        let is_known = |key: &str| UNCAPTIONED_KEYS.contains(&key) || caption(key).is_some();
        let is_translation = key.strip_suffix("_en").is_some_and(|stem| is_known(stem) || self.get(stem).is_some());
        !UNCAPTIONED_KEYS.contains(&key) && !is_translation
    }

    /// The keys of the fields that its page lists, in the curator's order.
    pub fn particulars(&self) -> impl Iterator<Item = &str> {
        self.order.iter().map(String::as_str).filter(|key| self.is_particular(key))
    }

    /// The columns that are no field of Docent's, by their headers.
    pub fn own_columns(&self) -> impl Iterator<Item = (&str, &str)> {
        let own = self.fields.iter().filter(|(key, _)| self.is_particular(key) && caption(key).is_none());
        own.map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// This record without its long and rarely used fields.
    pub fn summary(&self) -> Record {
        let kept = SUMMARY_KEYS.into_iter().filter_map(|key| Some((key, self.get(key)?)));
        let own = self.own_columns().flat_map(|(key, value)| [Some(value), self.english(key)]);
        let more = SEARCHED_KEYS.map(|key| self.get(key)).into_iter().chain(own).flatten();
        let more = more.flat_map(|text| text.chars().take(SEARCHED).chain(['|'])).collect();
        let thumbnail = self.media.iter().map(|medium| &medium.thumbnail).find(|path| !path.is_empty());
        Record { more, thumbnail: thumbnail.cloned().unwrap_or_default(), ..Record::new(self.id.clone(), kept) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_pages_are_frozen() {
        let made = |id: &str| (RecordId(id.into()).number(), RecordId(id.into()).page());
        assert_eq!(made("inheritor:765"), (765, "records/inheritor-765.html".into()));
        assert_eq!(made("article:../蜡染"), (253_631, "records/article_617db3980842618bec4c.html".into()));
    }
}
