//! What a site makes public of its folder, and what it holds back. Every file is in one list or the other.
//!
//! It names private things, so it is for the curator's eyes, and no part of a site or an export.

use std::collections::{HashMap, HashSet};
use std::fmt;

use docent_shared::inventory::{Inventory, Item, Sheet, Switch};

use super::approvals::Subject;
use crate::language::listed;
use crate::problem::one_line;
use crate::t;

/// So many of the things that are held back for one cause are named, unless each has a line that approves it.
const NAMED: usize = 200;

#[derive(Debug, Default)]
pub struct Disclosure {
    pub public: Vec<Public>,
    pub held: Vec<Held>,
    /// The place in `held` of each cause in each file.
    causes: HashMap<(String, String), usize>,
    /// The files that have been accounted for.
    pub(super) files: HashSet<String>,
    /// The same decisions, item by item. [`super::inventory::take`] adds the files and the problems.
    pub(crate) inventory: Inventory,
    /// The files that are published or held back whole, by their paths.
    pub(super) whole_files: HashMap<String, Item>,
    /// The paths of pictures that are held back, each with the switch of a row whose cells have its twin.
    pub(super) twins: Vec<(String, Switch)>,
}

#[derive(Debug)]
pub struct Public {
    /// A file, a sheet or a folder.
    pub place: String,
    pub what: String,
}

/// The things in one place that are held back for one cause.
#[derive(Debug)]
pub struct Held {
    pub place: String,
    /// Rows, columns or files. There are none if the whole place is held back.
    pub things: Vec<String>,
    /// With what to do, where no line can approve it.
    pub cause: String,
    /// Lines for `exhibition.toml`.
    pub approvals: Vec<String>,
    /// Each of its things has an item in the inventory.
    pub(super) is_itemised: bool,
}

impl Disclosure {
    pub(crate) fn publish(&mut self, place: &str, what: String) {
        self.public.push(Public { place: place.into(), what });
    }

    pub(crate) fn hold(&mut self, place: &str, thing: Option<String>, cause: String, approval: Option<String>) {
        self.add_held(place, thing, cause, approval, false);
    }

    /// For a thing that the caller also puts into the inventory.
    pub(crate) fn hold_item(&mut self, place: &str, thing: Option<String>, cause: String, approval: Option<String>) {
        self.add_held(place, thing, cause, approval, true);
    }

    fn add_held(
        &mut self,
        place: &str,
        thing: Option<String>,
        cause: String,
        approval: Option<String>,
        is_itemised: bool,
    ) {
        let next = self.held.len();
        let at = *self.causes.entry((place.into(), cause.clone())).or_insert(next);
        if at == next {
            self.held.push(Held { place: place.into(), things: Vec::new(), cause, approvals: Vec::new(), is_itemised });
        }
        let held = &mut self.held[at];
        held.things.extend(thing);
        if held.approvals.last() != approval.as_ref() {
            held.approvals.extend(approval);
        }
    }

    /// A whole file, listed under its folder.
    pub(crate) fn hold_file(&mut self, path: &str, cause: String, approval: Option<String>) {
        self.files.insert(path.into());
        let switch = approval.is_some().then(|| Subject::File.switch(path, true));
        let item = Item { label: path.into(), cause: Some(cause.clone()), switch, ..Item::default() };
        self.whole_files.insert(path.into(), item);
        match path.trim_end_matches('/').rsplit_once('/') {
            Some((folder, _)) => {
                self.hold_item(&format!("{folder}/"), Some(path[folder.len() + 1..].into()), cause, approval)
            }
            None => self.hold_item(path, None, cause, approval),
        }
    }

    /// Puts a published file into the inventory.
    pub(crate) fn list_file(&mut self, path: &str, sample: String) {
        let switch = Some(Subject::File.switch(path, false));
        self.whole_files.insert(path.into(), Item { label: path.into(), sample, switch, ..Item::default() });
    }

    /// The inventory's entry for the sheet at this place.
    pub(crate) fn listed_sheet(&mut self, place: &str) -> Option<&mut Sheet> {
        self.inventory.sheets.iter_mut().rfind(|sheet| sheet.item.label == place)
    }
}

impl fmt::Display for Disclosure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = t!("：", ": ");
        writeln!(f, "{}", t!("将会公开：", "Will be public:"))?;
        for group in self.public.chunk_by(|a, b| a.place == b.place) {
            let what: Vec<&str> = group.iter().map(|public| public.what.as_str()).collect();
            writeln!(f, "  {}", one_line(&format!("{}{colon}{}", group[0].place, what.join(&t!("；", "; ")))))?;
        }
        if self.held.is_empty() {
            return write!(f, "{}", t!("没有不予公开的内容。", "Nothing is held back."));
        }
        let heading = t!(
            "不予公开。如要公开某一项，请把它下面以 approve 开头的那一行，复制到 exhibition.toml 的最前面：",
            "Held back. To publish one of these, copy its line that starts with approve to the top of exhibition.toml:"
        );
        write!(f, "\n{heading}")?;
        let mut places: Vec<&str> = Vec::new();
        let mut by_place: HashMap<&str, Vec<&Held>> = HashMap::new();
        for held in &self.held {
            places.extend((!by_place.contains_key(held.place.as_str())).then_some(held.place.as_str()));
            by_place.entry(&held.place).or_default().push(held);
        }
        for place in places {
            write!(f, "\n  {}", one_line(place))?;
            for Held { things, cause, approvals, .. } in &by_place[place] {
                let things = if things.is_empty() { String::new() } else { listed(things, NAMED) + &colon };
                write!(f, "\n    {}", one_line(&(things + cause)))?;
                approvals.iter().try_for_each(|line| write!(f, "\n      {}", one_line(line)))?;
            }
        }
        Ok(())
    }
}
