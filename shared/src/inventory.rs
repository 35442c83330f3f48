//! What an exhibition folder holds, and which of it is published. It names private things, so it is for the Studio's
//! page alone, and no part of a site.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Inventory {
    pub files: Vec<File>,
    pub sheets: Vec<Sheet>,
    /// The mobile, identity and bank numbers in published texts.
    pub numbers: Vec<Item>,
    /// The costume entities and facts that the curator has hidden.
    pub hidden_costume: Vec<Item>,
    /// The curator's switches that are off, and whose row, column, sheet or file is no longer there.
    pub stale: Vec<Item>,
    /// What else is left out, such as hidden sheets and notes for the staff.
    pub omissions: Vec<String>,
    pub findings: Vec<Finding>,
}

/// A sheet, a column, a row, a file or a number.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub label: String,
    /// Where it stands, such as its row.
    pub spot: String,
    pub sample: String,
    /// Why it is held back. With `None`, it is published.
    pub cause: Option<String>,
    /// With `None`, only a change to the file itself can change its standing.
    pub switch: Option<Switch>,
}

/// The lines of `exhibition.toml`, under `approve`, that hold an item back or publish it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Switch {
    /// Such as `row`.
    pub subject: String,
    /// The name that is set to `false` to hold it back.
    pub held_as: String,
    /// The name that is set to `true` to publish it, if Docent would otherwise hold it back.
    pub approved_as: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Table,
    Article,
    Picture,
    Sound,
    Video,
    /// The settings, and files that are not read.
    Other,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct File {
    pub role: Role,
    /// Its label is its path.
    pub item: Item,
    /// Its name or its folder's marks it as private or as paperwork, so no form offers it.
    pub is_private: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub item: Item,
    /// `inheritors`, `projects`, `objects`, `answers` or `costume`.
    pub kind: String,
    /// A sheet that is held back has no columns and no rows here.
    pub columns: Vec<Column>,
    pub rows: Vec<Item>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub item: Item,
    /// Its name under `meaning` in `exhibition.toml`.
    pub name: String,
    /// The key and the caption of each field that it may be said to be. A known column has none.
    pub meanings: Vec<(String, String)>,
    /// Records' ids are made from it, and change if it is held back.
    pub makes_ids: bool,
}

/// A problem or a warning.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub stops_build: bool,
    pub message: String,
    /// The path of the file that it is in, if it is in one.
    pub file: Option<String>,
    pub excerpt: Option<Excerpt>,
}

/// The cells around a problem's first cell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub letters: Vec<String>,
    /// Each with its number, and a cell for each letter.
    pub rows: Vec<(u64, Vec<String>)>,
    pub row: u64,
    /// The place among `letters`. With `None`, the whole row is at fault.
    pub column: Option<usize>,
}

impl Item {
    pub fn is_public(&self) -> bool {
        self.cause.is_none()
    }
}
