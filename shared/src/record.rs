//! The records of an exhibition: inheritors, projects and articles.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Inheritor,
    Project,
    Article,
}

impl Kind {
    pub const ALL: [Kind; 3] = [Kind::Inheritor, Kind::Project, Kind::Article];

    pub fn prefix(self) -> &'static str {
        match self {
            Kind::Inheritor => "inheritor",
            Kind::Project => "project",
            Kind::Article => "article",
        }
    }

    /// The key of the field that holds this kind's prose.
    pub fn prose_key(self) -> &'static str {
        match self {
            Kind::Inheritor => "biography",
            Kind::Project | Kind::Article => "description",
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
}

/// The fields that browsing, linking and counting need, which a site keeps together for all its records.
const SUMMARY_KEYS: [&str; 15] = [
    "name",
    "name_en",
    "category",
    "project_number",
    "project_name",
    "project_id",
    "applicant",
    "applicant_en",
    "region",
    "gender",
    "birth_date",
    "ethnicity",
    "batch",
    "batch_year",
    "protection_unit",
];

/// Each known key with its caption in Chinese and English, in the order of a record's page.
pub const CAPTIONS: [(&str, &str, &str); 15] = [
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
    ("description", "简介", "Description"),
];

impl Record {
    pub fn new<'a>(id: RecordId, fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let fields = fields.into_iter().map(|(key, value)| (key.to_owned(), value.to_owned())).collect();
        Self { id, fields }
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

    /// The project that an inheritor carries on.
    pub fn project(&self) -> Option<RecordId> {
        self.get("project_id").map(|id| RecordId::new(Kind::Project, id))
    }

    /// This record without its long and rarely used fields.
    pub fn summary(&self) -> Record {
        let kept = SUMMARY_KEYS.into_iter().filter_map(|key| Some((key, self.get(key)?)));
        Record::new(self.id.clone(), kept)
    }
}
