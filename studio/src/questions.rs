//! The questions that visitors have sent in, grouped by their words.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use docent_catalogue::text::fold;
use docent_kb::exhibition::Exhibition;
use docent_shared::record::Record;
use docent_shared::relay::{Feedback, Reason};
use docent_shared::studio::Asked;

const SHOWN: usize = 200;

/// The hall's questions. The file is hidden, so no build takes it for a table.
pub fn inbox(folder: &Path) -> PathBuf {
    folder.join(".visitors-questions.jsonl")
}

fn words(question: &str) -> String {
    fold(question).replace(|c: char| !c.is_alphanumeric(), "")
}

/// The words of the questions that the curator has dismissed, one to a line. It is hidden too, and so in no site.
pub fn dismissed(folder: &Path) -> PathBuf {
    folder.join(".dismissed-questions.txt")
}

/// It is remembered, since a relay gives the same question again.
pub fn dismiss(folder: &Path, question: &str) -> io::Result<()> {
    let mut file = File::options().create(true).append(true).open(dismissed(folder))?;
    // A kill may have left half a line, so each starts with its line break.
    file.write_all(format!("\n{}", words(question)).as_bytes())
}

/// Without those that the curator has dealt with.
pub fn open(feedback: &[Feedback], exhibition: &Exhibition, folder: &Path) -> Vec<Asked> {
    let fixed = exhibition.rulings.iter().flat_map(|ruling| &ruling.wordings).map(|wording| words(&wording.text));
    let mut settled: HashSet<String> =
        fixed.chain(exhibition.known.iter().map(|known| words(&known.question))).collect();
    let lines = fs::read(dismissed(folder)).unwrap_or_default();
    settled.extend(String::from_utf8_lossy(&lines).lines().map(str::to_owned));
    grouped(feedback, &exhibition.records, &settled)
}

fn grouped(feedback: &[Feedback], records: &[Record], settled: &HashSet<String>) -> Vec<Asked> {
    let mut groups: BTreeMap<String, Asked> = BTreeMap::new();
    for sent in feedback {
        // A fixed answer to a bare 她几岁 would be given on everyone's page.
        let subject = sent.about.as_ref().and_then(|id| records.iter().find(|record| record.id == *id));
        let question = match subject.map(Record::name).filter(|name| !sent.question.contains(*name)) {
            Some(name) => format!("{name} {}", sent.question),
            None => sent.question.clone(),
        };
        let group = groups.entry(words(&question)).or_insert(Asked { question, ..Asked::default() });
        match sent.reason {
            Reason::Unanswered => group.unanswered += 1,
            Reason::Wrong => group.wrong += 1,
        }
    }
    groups.retain(|words, _| !words.is_empty() && !settled.contains(words));
    let mut groups: Vec<Asked> = groups.into_values().collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.unanswered + group.wrong));
    groups.truncate(SHOWN);
    groups
}

#[cfg(test)]
mod tests {
    use docent_shared::record::RecordId;

    use super::*;

    #[test]
    fn wordings_are_grouped_and_a_question_on_a_record_names_it() {
        let person = Record::new(RecordId("inheritor:1".into()), [("name", "王丽")]);
        let sent = |question: &str, about: Option<RecordId>, reason: Reason| Feedback {
            question: question.into(),
            about,
            reason,
        };
        let feedback = [
            sent("她几岁", Some(person.id.clone()), Reason::Wrong),
            sent("有停车场吗？", None, Reason::Unanswered),
            sent("有停車場嗎", None, Reason::Wrong),
            sent("门票多少", None, Reason::Unanswered),
        ];
        let groups = grouped(&feedback, &[person], &HashSet::from([words("门票多少？")]));
        let found: Vec<_> =
            groups.iter().map(|group| (group.question.as_str(), group.unanswered, group.wrong)).collect();
        assert_eq!(found, [("有停车场吗？", 1, 1), ("王丽 她几岁", 0, 1)]);
    }
}
