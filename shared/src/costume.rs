//! The costume graph as a site stores it, and the one query that is run on it.

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::ontology::Class;
use crate::record::RecordId;

const PREFIX: &str = "costume:";
/// The source of what is commonly held, but stands in no text that we have.
pub const COMMON_KNOWLEDGE: &str = "通行说法";
/// Where a query is posted, under the relay's address.
pub const ROUTE: &str = "v1/graph";
pub const QUALIFIERS: [&str; 4] = ["dynasty", "rank", "sex", "occasion"];
pub const MAX_STEPS: usize = 3;
pub const MAX_ROWS: usize = 600;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Costume {
    /// Dynasties stand in the order of time.
    pub entities: Vec<Entity>,
    pub facts: Vec<Fact>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entity {
    /// One of several meanings of a word has its sense in full-width brackets: 唐装（唐代服装）.
    pub name: String,
    pub class: Class,
    pub aliases: Vec<String>,
    /// How visitors describe it when they don't know its name. These are matched, and never shown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub asked_as: Vec<String>,
    pub pinyin: String,
    pub english: String,
    pub description: String,
    pub description_en: String,
    /// SVG, from Docent's own files alone. Each named part is a group with `data-part`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub drawing: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub photos: Vec<Photograph>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Photograph {
    /// A JPEG.
    /// Its file in the site.
    #[serde(default)]
    pub path: String,
    pub credit: String,
    pub alt: String,
}

/// In a qualifier, `|` parts alternatives; in `rank`, a space parts conditions that all hold: `武官 三品|四品`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    pub head: String,
    pub relation: String,
    pub tail: String,
    /// The tail is a phrase, and no entity's name.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub text: bool,
    /// Of a phrase.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub english: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub dynasty: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub rank: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub sex: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub occasion: String,
    pub source: String,
    /// A classic's own words for it, with spaces between them.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub wording: String,
    /// Its terms were not looked for in its source.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unchecked: bool,
}

/// The paths of facts that lead from an entity. No fact is twice in one path.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Query {
    pub from: String,
    pub steps: Vec<Step>,
    /// Each leaves out the facts that are qualified otherwise, and keeps those that are not qualified so.
    pub dynasty: Option<String>,
    pub rank: Option<String>,
    pub sex: Option<String>,
    pub occasion: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    /// `None` is any.
    pub relation: Option<String>,
    /// From tail to head.
    pub backwards: bool,
}

/// At most [`MAX_ROWS`] paths, in the order in which their facts are stated.
pub type Rows = Vec<Vec<Fact>>;

/// A copy of the graph that is kept elsewhere.
#[async_trait(?Send)]
pub trait RemoteGraph {
    /// `None` if it can't be had, and the site's own copy has to serve.
    async fn run(&self, query: &Query) -> Option<Rows>;
}

pub fn id(name: &str) -> RecordId {
    RecordId(format!("{PREFIX}{name}"))
}

/// The entity's name, if the id is an entity's.
pub fn name_of(id: &RecordId) -> Option<&str> {
    id.0.strip_prefix(PREFIX)
}

/// The names in a qualifier.
pub fn names(qualifier: &str) -> impl Iterator<Item = &str> {
    qualifier.split(['|', ' ']).filter(|name| !name.is_empty())
}

/// How Neo4j keeps a name of one of the [`QUALIFIERS`], in a fact's `scope`.
pub fn scope_entry(qualifier: &str, name: &str) -> String {
    format!("|{qualifier}={name}|")
}

/// A name without its sense.
pub fn word(name: &str) -> &str {
    name.split_once('（').map(|(word, _)| word).filter(|word| !word.is_empty()).unwrap_or(name)
}

impl Entity {
    /// The parts that its drawing names.
    pub fn parts(&self) -> impl Iterator<Item = &str> {
        self.drawing.split("data-part=\"").skip(1).filter_map(|rest| Some(rest.split_once('"')?.0))
    }
}

impl Fact {
    pub fn qualifiers(&self) -> [&str; 4] {
        [&self.dynasty, &self.rank, &self.sex, &self.occasion]
    }

    pub fn tail_entity(&self) -> Option<&str> {
        (!self.text).then_some(&self.tail)
    }
}

impl Query {
    /// Every fact that is `hops` facts away from an entity.
    pub fn around(from: &str, hops: usize, backwards: bool) -> Self {
        Self { from: from.into(), steps: vec![Step { relation: None, backwards }; hops], ..Self::default() }
    }

    /// In the order of [`Fact::qualifiers`].
    pub fn qualifiers(&self) -> [Option<&str>; 4] {
        [&self.dynasty, &self.rank, &self.sex, &self.occasion].map(Option::as_deref)
    }

    pub fn is_within_limits(&self) -> bool {
        (1..=MAX_STEPS).contains(&self.steps.len())
    }
}
