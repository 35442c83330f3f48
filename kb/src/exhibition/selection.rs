//! Chooses the sheets that are published. An office keeps payments, candidates and old copies beside its register.
//!
//! Each kind has one main sheet. Others join it only if they have the same headers, or are approved.

use std::collections::{BTreeSet, HashSet};

use docent_engine::text::fold;

use super::approvals::Subject;
use super::columns::Meaning;
use super::consent;
use super::sheet::Sheet;
use super::survey::Survey;
use super::tables::{KINDS, Table};
use super::vocabulary::{CONSENT, letters, plain};
use crate::t;

/// Whatever their order or their wording.
fn headers(sheet: &Sheet) -> BTreeSet<String> {
    let headed = sheet.columns.iter().filter(|column| !column.path.is_empty() && column.meaning != Meaning::Serial);
    headed.map(|column| plain(&column.key)).collect()
}

fn names(sheet: &Sheet) -> HashSet<String> {
    sheet.rows.iter().filter_map(|row| row.cells.get("name")).map(|name| letters(name)).collect()
}

/// Whether a file's or a sheet's name says that its rows are not for visitors.
pub fn is_closed(name: &str) -> bool {
    name.split('/').any(|part| part.starts_with('_') || consent::refuses(part))
        || CONSENT.unlisted.occur_in(&fold(name))
}

pub fn is_working_copy(name: &str) -> bool {
    CONSENT.working.occur_in(&fold(name))
}

impl Table {
    /// A title such as 内部资料 counts against a sheet, but an office may put it on its only register too.
    fn is_in_doubt(&self) -> bool {
        is_working_copy(&self.sheet.name) || self.titles.iter().any(|title| is_closed(title) || is_working_copy(title))
    }

    fn merit(&self) -> impl Ord {
        let known = self.sheet.columns.iter().filter(|column| column.meaning.is_known() && !column.is_empty).count();
        (self.has_own_name, !self.is_in_doubt(), self.has_evidence, !self.sheet.rows.is_empty(), known)
    }
}

/// Why a sheet needs approval, if it does. `own` are the open sheets of its kind, the main one first.
fn doubt(table: &Table, own: &[&Table], is_only_table: bool) -> Option<String> {
    let Some(&main) = own.first().filter(|_| !is_closed(&table.sheet.name)) else {
        return Some(t!("它的名称表明不供公开", "its name says that it is not for visitors"));
    };
    let is_version = |other: &&&Table| {
        let is_rival = other.file != table.file && !other.is_in_doubt() && other.has_own_name == table.has_own_name;
        is_rival && headers(&other.sheet) == headers(&table.sheet) && {
            let (ours, theirs) = (names(&table.sheet), names(&other.sheet));
            2 * ours.intersection(&theirs).count() > ours.len().min(theirs.len())
        }
    };
    let main_place = &main.sheet.place;
    let is_main = std::ptr::eq(table, main);
    match () {
        () if !table.has_evidence && !is_only_table && is_main => Some(t!(
            "看不出是传承人、项目或展品的名单",
            "nothing shows it to be a list of inheritors, projects or objects"
        )),
        () if !is_main && headers(&table.sheet) != headers(&main.sheet) => {
            Some(t!("表头与主表（{main_place}）不同", "its headers differ from those of {main_place}"))
        }
        () if !is_main
            && (table.is_in_doubt()
                || (main.has_own_name && table.file != main.file)
                || !(main.has_evidence || is_only_table)) =>
        {
            Some(t!("可能是主表（{main_place}）的副本或内部用表", "it may be a copy of {main_place}, or for the staff"))
        }
        () => own.iter().find(is_version).map(|other| {
            t!(
                "与 {} 看来是同一张表的两个版本；请只留下或只批准一个",
                "it and {} seem to be two versions of one list; keep or approve only one",
                other.file
            )
        }),
    }
}

/// The tables that are published, and those that are held back.
pub fn select(tables: Vec<Table>, survey: &mut Survey) -> (Vec<Table>, Vec<Table>) {
    let is_only_table = tables.iter().all(|table| table.kind == tables[0].kind && table.file == tables[0].file);
    let mut doubts = vec![None; tables.len()];
    for kind in KINDS {
        let mut own: Vec<&Table> =
            tables.iter().filter(|table| table.kind == kind && !is_closed(&table.sheet.name)).collect();
        own.sort_by_key(|table| std::cmp::Reverse(table.merit()));
        for (place, table) in tables.iter().enumerate().filter(|(_, table)| table.kind == kind) {
            doubts[place] = doubt(table, &own, is_only_table);
        }
    }
    let mut published = Vec::new();
    let mut held = Vec::new();
    for (table, doubt) in tables.into_iter().zip(doubts) {
        let is_approved = survey.approves(Subject::Sheet, &table.sheet.name);
        match doubt.filter(|_| !is_approved) {
            Some(cause) => {
                survey.disclosure.hold(&table.sheet.place, None, cause, Some(Subject::Sheet.line(&table.sheet.name)));
                held.push(table);
            }
            None => published.push(table),
        }
    }
    (published, held)
}
