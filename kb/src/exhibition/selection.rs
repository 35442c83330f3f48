//! Chooses the sheets that are published. An office keeps payments, candidates and old copies beside its register.
//!
//! Each kind has one main sheet. Others join it only if they have the same headers, or are approved.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use docent_catalogue::text::fold;

use super::columns::Meaning;
use super::marks;
use super::sheet::Sheet;
use super::survey::Survey;
use super::tables::{KINDS, Naming, Table, plural};
use super::vocabulary::{MARKS, letters, plain, split_brackets};
use crate::t;

/// Whatever their order or their wording.
fn headers(sheet: &Sheet) -> BTreeSet<String> {
    let headed = sheet.columns.iter().filter(|column| !column.path.is_empty() && column.meaning != Meaning::Serial);
    headed.map(|column| plain(&column.key)).collect()
}

fn names(sheet: &Sheet) -> HashSet<String> {
    sheet.rows.iter().filter_map(|row| row.cells.get("name")).map(|name| letters(name)).collect()
}

/// With so many of its kind's own fields, a sheet is a register even if its name speaks of payments too.
const SURE_SIGNS: usize = 3;

impl Table {
    /// Its name, or its title outside any brackets, says that its rows are not on the list.
    fn is_closed(&self) -> bool {
        let title = self.titles.iter().find(|title| title.chars().count() > 3 && !title.contains(':'));
        marks::is_closed(&self.sheet.name) || title.is_some_and(|title| marks::is_unlisted(&split_brackets(title).0))
    }

    fn is_administrative(&self) -> bool {
        let titles = self.titles.iter().filter(|title| !title.contains(':'));
        MARKS.administration.occur_in(&fold(&self.sheet.name))
            || titles.take(1).any(|title| MARKS.administration.occur_in(title))
    }

    /// A title such as 内部资料 counts against a sheet, but an office may put it on its only register too.
    fn is_in_doubt(&self) -> bool {
        self.is_administrative() || self.titles.iter().chain([&self.sheet.name]).any(|title| marks::is_doubtful(title))
    }

    /// Whether it is a list for the exhibition by itself, whatever else the folder has.
    pub fn is_register(&self) -> bool {
        self.has_evidence && !self.sheet.rows.is_empty() && (self.signs >= SURE_SIGNS || !self.is_administrative())
    }

    fn merit(&self) -> impl Ord {
        let known = self.sheet.columns.iter().filter(|column| column.meaning.is_known() && !column.is_empty).count();
        (self.has_own_name, self.is_register(), !self.is_in_doubt(), self.naming, Reverse(self.position), known)
    }

    /// Whether nothing tells which of the two is the register: they are versions of one list, or neither has a name.
    fn rivals(&self, other: &Table) -> bool {
        let standing = |table: &Table| (table.has_own_name, table.is_register(), table.is_in_doubt());
        if self.file == other.file || standing(self) != standing(other) {
            return false;
        }
        if headers(&self.sheet) != headers(&other.sheet) {
            return self.naming == Naming::None && other.naming == Naming::None;
        }
        let (ours, theirs) = (names(&self.sheet), names(&other.sheet));
        2 * ours.intersection(&theirs).count() > ours.len().min(theirs.len())
    }
}

/// Why a sheet needs approval, if it does. `own` are the open sheets of its kind, the main one first.
fn doubt(table: &Table, own: &[&Table], is_only_file: bool) -> Option<String> {
    let Some(&main) = own.first().filter(|_| !table.is_closed()) else {
        return Some(t!("它的名称或标题表明不供公开", "its name or its title says that it is not for visitors"));
    };
    let is_sole = is_only_file || main.sheet.rows.is_empty();
    if !(main.is_register() || (is_sole && !main.is_administrative())) {
        return Some(t!(
            "看不出是传承人、项目或展品的名单",
            "nothing shows it to be a list of inheritors, projects or objects"
        ));
    }
    if !std::ptr::eq(table, main) {
        let place = &main.sheet.place;
        if headers(&table.sheet) != headers(&main.sheet) {
            return Some(t!("表头与主表（{place}）不同", "its headers differ from those of {place}"));
        }
        if table.is_in_doubt() || (main.has_own_name && table.file != main.file) {
            return Some(t!("可能是主表（{place}）的副本或内部用表", "it may be a copy of {place}, or for the staff"));
        }
    }
    let rival = own.iter().find(|other| table.rivals(other))?;
    Some(t!(
        "分不清它和 {} 哪个是正式的名单；请只留下或只批准其中一个",
        "it can't be told whether this or {} is the list in force; keep or approve only one",
        rival.file
    ))
}

/// The tables that are published, and those that are held back.
pub fn select(tables: Vec<Table>, survey: &mut Survey) -> (Vec<Table>, Vec<Table>) {
    let is_only_file = tables.iter().all(|table| table.kind == tables[0].kind && table.file == tables[0].file);
    let mut doubts = vec![None; tables.len()];
    for kind in KINDS {
        let mut own: Vec<&Table> = tables.iter().filter(|table| table.kind == kind && !table.is_closed()).collect();
        own.sort_by_key(|table| Reverse(table.merit()));
        for (place, table) in tables.iter().enumerate().filter(|(_, table)| table.kind == kind) {
            doubts[place] = doubt(table, &own, is_only_file);
        }
    }
    let mut published = Vec::new();
    let mut held = Vec::new();
    for (table, doubt) in tables.into_iter().zip(doubts) {
        if survey.admits_sheet(&table.sheet, &plural(table.kind), "name", doubt) {
            published.push(table);
        } else {
            held.push(table);
        }
    }
    (published, held)
}
