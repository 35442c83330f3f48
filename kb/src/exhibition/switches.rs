//! The curator's denials of sheets and files, and the account of denials that no longer fit anything.

use docent_shared::inventory::{self, Item};

use super::approvals::Subject;
use super::embedded;
use super::privacy::row_names;
use super::settings;
use super::sheet::{Row, Sheet};
use super::survey::Survey;
use super::vocabulary::letters;
use crate::language::listed;
use crate::problem::Problem;
use crate::t;

/// So many of the media that a deleted denial would publish are named.
const EXPOSED: usize = 20;
const SAMPLES: usize = 3;
const SAMPLE_CHARACTERS: usize = 40;

/// The cause for a thing that the curator holds back. `doubt` is what would hold it back anyway.
pub fn denied(doubt: Option<String>) -> String {
    match doubt {
        Some(doubt) => t!("你已设为不公开；另外：{doubt}", "you hold it back; also: {doubt}"),
        None => t!("你已设为不公开", "you hold it back"),
    }
}

/// The name by which the pictures in a column of names are held back, since that column itself can't be.
pub fn pictures_in(column: &str) -> String {
    format!("{column}/pictures")
}

pub fn shortened(text: &str) -> String {
    let start: String = text.chars().take(SAMPLE_CHARACTERS).collect();
    if start.len() < text.len() { start + "…" } else { start }
}

/// The first few different cells of a column.
pub fn samples(rows: &[Row], key: &str) -> String {
    let mut cells: Vec<&String> = Vec::new();
    for cell in rows.iter().filter_map(|row| row.cells.get(key)) {
        if cells.len() < SAMPLES && !cells.contains(&cell) {
            cells.push(cell);
        }
    }
    listed(cells.into_iter().map(|cell| shortened(cell)), SAMPLES)
}

impl Survey<'_> {
    pub fn denies(&self, subject: Subject, name: &str) -> bool {
        self.settings.approve.deny(subject, name)
    }

    /// The names that deny a path: its own, and those of the folders or the workbook that it lies in.
    fn denials_of(&self, path: &str) -> Vec<String> {
        let mut names = vec![path.to_owned()];
        for (at, _) in path.match_indices('/') {
            names.extend([path[..at].to_owned(), path[..=at].to_owned()]);
        }
        names.retain(|name| self.denies(Subject::File, name));
        names
    }

    pub fn denies_file(&self, path: &str) -> bool {
        !self.denials_of(path).is_empty()
    }

    /// Whether the curator holds back a file that would be published. If so, it is listed as held back.
    pub fn withholds_file(&mut self, path: &str) -> bool {
        let denials = self.denials_of(path);
        if denials.is_empty() {
            return false;
        }
        self.disclosure.hold_file(path, denied(None), None);
        // One file's switch must not publish a whole folder.
        if let Some(item) = self.disclosure.whole_files.get_mut(path).filter(|_| denials == [path]) {
            item.switch = Some(Subject::File.switch(path, false));
        }
        true
    }

    pub fn denies_sheet(&self, sheet: &Sheet) -> bool {
        self.denies(Subject::Sheet, &sheet.name) || self.denies_file(&sheet.name)
    }

    /// Whether a sheet is published. `kind` and `title_key` are those of its scope, and `doubt` is why it needs
    /// approval, if it does.
    pub fn admits_sheet(&mut self, sheet: &Sheet, kind: &str, title_key: &str, doubt: Option<String>) -> bool {
        let is_approved = self.approves(Subject::Sheet, &sheet.name);
        let is_denied = self.denies_sheet(sheet);
        // Its own denials still fit something while the curator holds the whole sheet back. An old copy or a list of
        // payments doesn't count, or it would hide that a name has changed in the register.
        if is_denied || is_approved || doubt.is_none() {
            for column in &sheet.columns {
                let name = format!("{kind}/{}", column.header);
                self.denies(Subject::Column, &name);
                self.denies(Subject::Column, &pictures_in(&name));
            }
            for row in &sheet.rows {
                row_names::denial(row, kind, title_key, self);
                self.denies(Subject::File, &embedded::switch_name(kind, &row_names::title(row, title_key)));
            }
        }
        let switch =
            self.denials_of(&sheet.name).is_empty().then(|| Subject::Sheet.switch(&sheet.name, doubt.is_some()));
        let cause = if is_denied { Some(denied(doubt)) } else { doubt.filter(|_| !is_approved) };
        if let Some(cause) = &cause {
            let approval = (!is_denied).then(|| Subject::Sheet.line(&sheet.name));
            self.disclosure.hold_item(&sheet.place, None, cause.clone(), approval);
        }
        let is_admitted = cause.is_none();
        let headers = listed(sheet.columns.iter().filter(|column| !column.is_empty).map(|column| &column.header), 12);
        let names = samples(&sheet.rows, title_key);
        let sample = t!("{names}……表头：{headers}", "{names}… Headers: {headers}");
        let item = Item { label: sheet.place.clone(), spot: String::new(), sample, cause, switch };
        self.disclosure.inventory.sheets.push(inventory::Sheet { item, kind: kind.into(), ..Default::default() });
        is_admitted
    }

    /// What deleting a denial that fits nothing would publish. It names the media of any record that `name` names.
    fn exposure(&self, name: &str) -> String {
        let name = letters(name);
        let in_cells = self.disclosure.inventory.files.iter().map(|file| &file.item);
        let mut labels: Vec<&str> = Vec::new();
        for item in self.disclosure.whole_files.values().chain(in_cells).filter(|item| item.is_public()) {
            // A medium's sample is its record's name.
            let owner = letters(&item.sample);
            if !owner.is_empty() && name.contains(&owner) {
                labels.push(&item.label);
            }
        }
        labels.sort_unstable();
        if labels.is_empty() {
            return t!(
                "删去这条设置后，改过名的或另存的同一内容就会公开",
                "once the line is deleted, the same thing under another name will be public"
            );
        }
        let labels = listed(labels, EXPOSED);
        t!(
            "删去这条设置后，这些都会公开：{labels}；不想公开的，请先设为不公开",
            "once the line is deleted, these will be public: {labels}; first hold back any that must not be"
        )
    }

    /// A denial that fits nothing stops the build, since its thing may have been renamed, and so be published.
    pub fn account_for_denials(&mut self) {
        for path in &self.files.paths {
            self.denials_of(path);
        }
        for (subject, name, is_used) in self.settings.approve.denials() {
            let switch = Some(subject.switch(&name, false));
            let item = Item { label: name.clone(), cause: Some(denied(None)), switch, ..Item::default() };
            let line = subject.setting(&name, false);
            match subject {
                Subject::Costume => {
                    if !is_used && self.settings.costume != Some(false) {
                        let cause = t!(
                            "服饰知识里没有这一条；请核对写法",
                            "the costume graph has no such entity or fact; check its spelling"
                        );
                        self.warnings.push(Problem::new(settings::FILE, None, cause).with(line));
                    }
                    self.disclosure.inventory.hidden_costume.push(item);
                }
                Subject::Column | Subject::Row | Subject::Sheet | Subject::File if !is_used => {
                    let exposure = self.exposure(&name);
                    let cause = t!(
                        "设为不公开的这一项找不到了；如果改过名，请把新的名称设为不公开，再删去这条设置。请注意：{exposure}",
                        "what this holds back is no longer there; if it was renamed, hold back the new name, and then delete the line. Note that {exposure}"
                    );
                    self.problems.push(Problem::new(settings::FILE, None, cause).with(line));
                    self.disclosure.inventory.stale.push(Item { sample: exposure, ..item });
                }
                _ => {}
            }
        }
    }
}
