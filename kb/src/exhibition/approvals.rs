//! The curator's approvals: lines of `exhibition.toml` such as `approve.column."inheritors/备注" = true`.
//!
//! Each is a line of its own, so that any number of them can be pasted in. With `false` it is a denial, which holds
//! the thing back whatever else says.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};

use docent_catalogue::text::fold;
use docent_shared::inventory::Switch;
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
    /// An entity as `马面裙`, or a fact as `马面裙/TAIL`. These are only ever denied.
    Costume,
}

#[derive(Default, Deserialize)]
#[serde(from = "BTreeMap<Subject, BTreeMap<String, bool>>")]
pub struct Approvals {
    /// Each as it was written, by its subject and its folded name.
    granted: BTreeMap<(Subject, String), String>,
    denied: BTreeMap<(Subject, String), String>,
    used: RefCell<HashSet<(Subject, String)>>,
}

impl From<BTreeMap<Subject, BTreeMap<String, bool>>> for Approvals {
    fn from(table: BTreeMap<Subject, BTreeMap<String, bool>>) -> Self {
        let mut approvals = Self::default();
        for (subject, names) in table {
            for (name, is_granted) in names {
                let lines = if is_granted { &mut approvals.granted } else { &mut approvals.denied };
                lines.insert((subject, fold(&name)), name);
            }
        }
        approvals
    }
}

impl Approvals {
    pub fn grant(&self, subject: Subject, name: &str) -> bool {
        let key = (subject, fold(name));
        let is_granted = self.granted.contains_key(&key);
        let is_denied = self.denied.contains_key(&key);
        self.used.borrow_mut().extend(is_granted.then_some(key));
        is_granted && !is_denied
    }

    pub fn has_denials(&self, subject: Subject) -> bool {
        self.denied.keys().any(|(own, _)| *own == subject)
    }

    pub fn deny(&self, subject: Subject, name: &str) -> bool {
        let key = (subject, fold(name));
        let is_denied = self.denied.contains_key(&key);
        self.used.borrow_mut().extend(is_denied.then_some(key));
        is_denied
    }

    /// Each denial's subject and name, and whether it has held anything back.
    pub fn denials(&self) -> Vec<(Subject, String, bool)> {
        let used = self.used.borrow();
        self.denied.iter().map(|(key, name)| (key.0, name.clone(), used.contains(key))).collect()
    }

    /// The lines that approve nothing in the folder as it is.
    pub fn unused(&self) -> Vec<String> {
        let unused = self.granted.iter().filter(|(key, _)| !self.used.borrow().contains(key));
        unused.map(|((subject, _), name)| subject.line(name)).collect()
    }
}

impl Subject {
    fn key(self) -> &'static str {
        match self {
            Self::Column => "column",
            Self::Row => "row",
            Self::HiddenRows => "hidden_rows",
            Self::NotConsent => "not_consent",
            Self::Sheet => "sheet",
            Self::File => "file",
            Self::Number => "number",
            Self::Costume => "costume",
        }
    }

    /// The line that approves the one of this name.
    pub fn line(self, name: &str) -> String {
        self.setting(name, true)
    }

    pub fn setting(self, name: &str, is_approved: bool) -> String {
        // A JSON string is a TOML string too.
        format!("approve.{}.{} = {is_approved}", self.key(), serde_json::Value::from(name))
    }

    /// `is_in_doubt` says that the one of this name is published only if it is approved.
    pub fn switch(self, name: &str, is_in_doubt: bool) -> Switch {
        Switch { subject: self.key().into(), held_as: name.into(), approved_as: is_in_doubt.then(|| name.into()) }
    }
}
