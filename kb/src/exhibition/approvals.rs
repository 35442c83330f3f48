//! The curator's approvals: lines of `exhibition.toml` such as `approve.column."inheritors/备注" = true`.
//!
//! Each is a line of its own, so that any number of them can be pasted in.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};

use docent_catalogue::text::fold;
use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    /// As `inheritors/备注`.
    Column,
    /// As `inheritors/王丽`.
    Row,
    /// All of a sheet's, as `台账.xlsx/总表`.
    HiddenRows,
    /// A column that only seems to speak of publishing, as `inheritors/授权产品`.
    NotConsent,
    /// As `台账.xlsx/第二批`, or the name of a file that has no sheets.
    Sheet,
    /// An article, a picture or a recording, by its path.
    File,
    /// Its digits.
    Number,
}

#[derive(Default, Deserialize)]
#[serde(from = "BTreeMap<Subject, BTreeMap<String, bool>>")]
pub struct Approvals {
    /// Each as it was written, by its subject and its folded name.
    granted: BTreeMap<(Subject, String), String>,
    used: RefCell<HashSet<(Subject, String)>>,
}

impl From<BTreeMap<Subject, BTreeMap<String, bool>>> for Approvals {
    fn from(table: BTreeMap<Subject, BTreeMap<String, bool>>) -> Self {
        let mut approvals = Self::default();
        for (subject, names) in table {
            let granted = names.into_iter().filter(|&(_, is_granted)| is_granted);
            approvals.granted.extend(granted.map(|(name, _)| ((subject, fold(&name)), name)));
        }
        approvals
    }
}

impl Approvals {
    pub fn grant(&self, subject: Subject, name: &str) -> bool {
        let key = (subject, fold(name));
        let is_granted = self.granted.contains_key(&key);
        self.used.borrow_mut().extend(is_granted.then_some(key));
        is_granted
    }

    /// The lines that approve nothing in the folder as it is.
    pub fn unused(&self) -> Vec<String> {
        let unused = self.granted.iter().filter(|(key, _)| !self.used.borrow().contains(key));
        unused.map(|((subject, _), name)| subject.line(name)).collect()
    }
}

impl Subject {
    /// The line that approves the one of this name.
    pub fn line(self, name: &str) -> String {
        let key = match self {
            Self::Column => "column",
            Self::Row => "row",
            Self::HiddenRows => "hidden_rows",
            Self::NotConsent => "not_consent",
            Self::Sheet => "sheet",
            Self::File => "file",
            Self::Number => "number",
        };
        // A JSON string is a TOML string too.
        format!("approve.{key}.{} = true", serde_json::Value::from(name))
    }
}
