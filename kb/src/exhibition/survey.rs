//! The state of one reading of a folder. It goes on past a problem, so that all are found at once.

use std::collections::BTreeSet;

use docent_shared::inventory::Item;

use super::approvals::Subject;
use super::disclosure::Disclosure;
use super::files::Files;
use super::numbers;
use super::settings::Settings;
use crate::problem::Problem;
use crate::t;

pub struct Survey<'a> {
    pub files: &'a Files,
    pub settings: Settings,
    pub problems: Vec<Problem>,
    /// What was read all the same, but deserves a look. They quote nothing that is held back.
    pub warnings: Vec<Problem>,
    pub disclosure: Disclosure,
    /// The letters of the names of the people who are held back, and have no published namesake.
    pub withheld_people: BTreeSet<String>,
}

impl<'a> Survey<'a> {
    pub fn of(files: &'a Files) -> Self {
        let settings = Settings::default();
        Self {
            files,
            settings,
            problems: Vec::new(),
            warnings: Vec::new(),
            disclosure: Disclosure::default(),
            withheld_people: BTreeSet::new(),
        }
    }

    /// The value, or else its default and one more problem.
    pub fn take<T: Default>(&mut self, result: Result<T, Problem>) -> T {
        result.map_err(|problem| self.problems.push(problem)).unwrap_or_default()
    }

    /// Whoever reads a file then says what became of it.
    pub fn claim(&mut self, path: &str) {
        self.disclosure.files.insert(path.into());
    }

    pub fn approves(&self, subject: Subject, name: &str) -> bool {
        self.settings.approve.grant(subject, name)
    }

    /// Whether a file that is in doubt for `cause` is approved. If not, it is held back.
    pub fn approves_file(&mut self, path: &str, cause: String) -> bool {
        let is_approved = self.approves(Subject::File, path);
        if !is_approved {
            self.disclosure.hold_file(path, cause, Some(Subject::File.line(path)));
        }
        is_approved
    }

    /// Takes the personal numbers that are not approved out of a text. `spot` names its cell, if it has one.
    pub fn redact(&mut self, text: &mut String, place: &str, spot: impl Fn() -> Option<String>) {
        let mut found = numbers::find(text);
        found.retain(|number| {
            let is_approved = self.approves(Subject::Number, &number.digits);
            let cause = t!(
                "文字中的手机号、身份证号或银行卡号已隐去",
                "a mobile, identity or bank number is taken out of the text"
            );
            if !is_approved {
                self.disclosure.hold_item(place, spot(), cause.clone(), Some(Subject::Number.line(&number.digits)));
            }
            self.disclosure.inventory.numbers.push(Item {
                label: number.digits.clone(),
                spot: place.into(),
                sample: spot().unwrap_or_default(),
                cause: (!is_approved).then_some(cause),
                switch: Some(Subject::Number.switch(&number.digits, true)),
            });
            !is_approved
        });
        if !found.is_empty() {
            *text = numbers::without(text, &found);
        }
    }
}
