//! Finds the record that a file in `media/` is named after.
//!
//! 王丽.jpg is a portrait, but 王丽身份证.jpg is not. So a name may have beside it only words that are known to be harmless.

use std::collections::{HashMap, HashSet};

use docent_catalogue::text::{fold, fold_words};
use docent_shared::record::{Record, RecordId};

use super::approvals::Subject;
use super::files::stem;
use super::marks;
use super::records::Listed;
use super::survey::Survey;
use super::vocabulary::{MARKS, ROWS, Words, consists_of, letters};
use crate::t;

pub struct Owners<'a> {
    /// By the letters of each name and accession number.
    by_mark: HashMap<String, Vec<&'a Record>>,
    project_names: HashMap<&'a RecordId, &'a str>,
    withheld: &'a HashSet<String>,
}

/// A record that a file may be of.
struct Candidate<'a> {
    record: &'a Record,
    fit: Fit,
}

/// A greater one fits better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    /// The rest of the file's name is known to say nothing private.
    is_harmless: bool,
    has_number: bool,
    has_project: bool,
    mark_length: usize,
}

impl<'a> Owners<'a> {
    pub fn of(records: &'a [Listed], withheld: &'a HashSet<String>) -> Self {
        let mut by_mark: HashMap<String, Vec<&Record>> = HashMap::new();
        for Listed { record, .. } in records {
            for mark in ["name", "accession_number"].into_iter().filter_map(|key| record.get(key)) {
                by_mark.entry(letters(mark)).or_default().push(record);
            }
        }
        let project_names = records.iter().map(|listed| (&listed.record.id, listed.record.name())).collect();
        Self { by_mark, project_names, withheld }
    }

    /// The names and accession numbers in a text, those that are held back too. QL-1 is not in QL-12.
    fn marks(&self, text: &str) -> Vec<String> {
        let characters: Vec<char> = fold_words(text).chars().collect();
        let is_one_word = |a: &char, b: &char| {
            (a.is_ascii_digit() && b.is_ascii_digit()) || (a.is_ascii_alphabetic() && b.is_ascii_alphabetic())
        };
        let words = characters.chunk_by(is_one_word).filter(|word| word[0].is_alphanumeric());
        let words: Vec<String> = words.map(String::from_iter).collect();
        let mut marks = Vec::new();
        for start in 0..words.len() {
            marks.extend((start..words.len()).map(|end| words[start..=end].concat()));
        }
        marks.retain(|mark| self.by_mark.contains_key(mark) || self.withheld.contains(mark));
        marks
    }

    fn fit(&self, record: &Record, mark: &str, name: &str) -> Fit {
        let project = record.project().and_then(|project| self.project_names.get(&project).copied());
        let project = letters(project.or(record.get("project_name")).unwrap_or_default());
        let rest = letters(name).replacen(mark, "", 1);
        // 古歌 is a part of 苗族古歌, and 百鸟衣 of 乌寨式百鸟衣.
        let project_parts = parts(&project.replace("技艺", ""));
        let own = ["name", "accession_number", "maker"].map(|key| letters(record.get(key).unwrap_or_default()));
        let own = Words::from([parts(&own[0]), own.join(" "), project_parts.clone(), project].join(" "));
        // A bare 12 is in too many names to stand for an object alone.
        let is_by_name = mark == letters(record.name());
        let has_number =
            !is_by_name && (mark.parse::<u16>().is_err() || rest.is_empty() || rest.contains(&letters(record.name())));
        let is_harmless = (is_by_name || has_number) && consists_of(&rest, &[&ROWS.shots, &own]);
        Fit {
            is_harmless,
            has_number,
            has_project: Words::from(project_parts).occur_in(&rest),
            mark_length: mark.len(),
        }
    }

    /// `None` if it is not published, which the survey is then told.
    pub fn of_file(&self, path: &str, survey: &mut Survey) -> Option<&'a Record> {
        // A person's folder may hold anything of theirs, so each of its files needs approval.
        let is_by_folder = self.marks(stem(path)).is_empty();
        let name = if is_by_folder { path.rsplit('/').nth(1).unwrap_or_default() } else { stem(path) };
        let marks = self.marks(name);
        let mut candidates = Vec::new();
        for mark in &marks {
            let records = self.by_mark.get(mark).into_iter().flatten();
            candidates.extend(records.map(|&record| Candidate { record, fit: self.fit(record, mark, name) }));
        }
        let Some(best) = candidates.iter().max_by_key(|candidate| candidate.fit) else {
            let cause = match marks.is_empty() {
                true => t!(
                    "文件名不是某条记录的名称或藏品编号；如要公开，请改名，或把文件名填进那一行的图片、音频或视频列",
                    "named after no record; to publish, give it a record's name or accession number, or name it in that row's picture, sound or video column"
                ),
                false => t!("属于不予公开的记录", "its record is held back"),
            };
            survey.disclosure.hold_file(path, cause, None);
            return None;
        };
        let is_withheld = |mark: &String| self.withheld.contains(mark) && mark.len() >= best.fit.mark_length;
        let has_rival = candidates.iter().any(|other| other.fit == best.fit && other.record.id != best.record.id);
        if has_rival || (marks.iter().any(is_withheld) && !best.fit.has_number && !best.fit.has_project) {
            let cause = t!(
                "可能属于不止一条记录；请在文件名里加上项目名称，或把文件名填进那一行的图片、音频或视频列",
                "it may be of several records; add the project to the file's name, or name the file in its row's picture, sound or video column"
            );
            survey.disclosure.hold_file(path, cause, None);
            return None;
        }
        let (folder, _) = path.rsplit_once('/').unwrap_or_default();
        // 王秀英's own folder is not that of 王秀.
        let others = self.marks(&folder.replace(best.record.name(), " "));
        let is_of_withheld = others.iter().any(|mark| survey.withheld_people.contains(mark));
        if (is_of_withheld || !is_album(folder, best.record))
            && !survey.approves(Subject::File, &format!("{folder}/"))
            && !survey.approves(Subject::File, path)
        {
            let cause = t!("从名称看，这个文件夹未必是给观众看的", "by its name, this folder may not be for visitors");
            survey.disclosure.hold_file(path, cause, Some(Subject::File.line(&format!("{folder}/"))));
            return None;
        }
        let is_clear = best.fit.is_harmless && !is_by_folder;
        let cause = t!(
            "文件名不只是记录的名称，未必是给观众看的",
            "its name is not just its record's, so it may not be for visitors"
        );
        (is_clear || survey.approves_file(path, cause)).then_some(best.record)
    }
}

/// Each run of two to eight characters of a name, between spaces.
fn parts(name: &str) -> String {
    let characters: Vec<char> = name.chars().collect();
    (2..=8).flat_map(|length| characters.windows(length).map(String::from_iter)).collect::<Vec<_>>().join(" ")
}

/// Whether each folder under `media/` is named as one of pictures or after the record, and none for paperwork.
pub fn is_album(folders: &str, record: &Record) -> bool {
    folders.split('/').skip(1).all(|folder| {
        let folded = fold(folder).replace("证件照", "");
        let own = ["name", "project_name", "category", "room", "region"].into_iter().filter_map(|key| record.get(key));
        let rest = own.fold(folded.clone(), |rest, own| rest.replace(&fold(own), ""));
        let is_known = rest.len() < folded.len() || ROWS.albums.occur_in(&rest) || !rest.contains(char::is_alphabetic);
        is_known && !marks::is_doubtful(&rest) && !MARKS.paperwork.occur_in(&rest)
    })
}
