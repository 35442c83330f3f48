//! Whether an answer is right.

use std::collections::BTreeMap;
use std::fmt;

use docent_cards::score::fold;
use docent_shared::record::RecordId;
use serde::Deserialize;

/// How much of a reply counts, in characters: of a single answer, and of a list or one of several parts.
const START: usize = 60;
const LONG_START: usize = 160;

#[derive(Deserialize)]
pub struct Question {
    pub id: String,
    pub kind: String,
    pub question: String,
    #[serde(default)]
    pub history: Vec<String>,
    /// The records that hold the answer.
    #[serde(default)]
    pub evidence: Vec<RecordId>,
    /// The required parts, each as its accepted spellings. With none, the right reply is to abstain.
    pub answer: Vec<Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Reply {
    pub id: String,
    pub answer: String,
    pub abstained: bool,
}

impl Question {
    pub(crate) fn is_answered_by(&self, reply: &Reply) -> bool {
        if self.answer.is_empty() || reply.abstained {
            return self.answer.is_empty() && reply.abstained;
        }
        let mut start = fold(&reply.answer);
        start.truncate(if self.answer.len() > 1 || ["list", "relation"].contains(&self.kind.as_str()) {
            LONG_START
        } else {
            START
        });
        // `4位` is not found in `14位`.
        let holds = |spelling: Vec<char>| {
            let joined = |at: usize| at > 0 && start[at].is_ascii_digit() && start[at - 1].is_ascii_digit();
            (0..start.len()).any(|at| start[at..].starts_with(&spelling) && !joined(at))
        };
        self.answer.iter().all(|part| part.iter().map(|spelling| fold(spelling)).any(holds))
    }
}

/// For each kind of question, how many were asked, answered rightly, and answered wrongly.
#[derive(Default)]
pub struct Tally(BTreeMap<String, [usize; 3]>);

impl Tally {
    /// Gives whether it is right.
    pub fn add(&mut self, question: &Question, reply: Option<&Reply>) -> bool {
        let right = reply.is_some_and(|reply| question.is_answered_by(reply));
        let misled = !right && reply.is_some_and(|reply| !reply.abstained);
        let counts = self.0.entry(question.kind.clone()).or_default();
        *counts = [counts[0] + 1, counts[1] + usize::from(right), counts[2] + usize::from(misled)];
        right
    }

    pub fn of(&self, kind: &str) -> [usize; 3] {
        self.0.get(kind).copied().unwrap_or_default()
    }

    pub fn total(&self) -> [usize; 3] {
        [0, 1, 2].map(|column| self.0.values().map(|counts| counts[column]).sum())
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "kind           asked  right  wrong  accuracy")?;
        for (kind, [asked, right, wrong]) in
            self.0.iter().map(|(kind, counts)| (kind.as_str(), *counts)).chain([("all", self.total())])
        {
            write!(f, "\n{kind:<13}{asked:>7}{right:>7}{wrong:>7}{:>10.3}", right as f64 / asked.max(1) as f64)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spelling_must_stand_early_and_not_inside_a_number() {
        let question = Question {
            id: "q".into(),
            kind: "passage".into(),
            question: String::new(),
            history: Vec::new(),
            evidence: Vec::new(),
            answer: vec![vec!["4位".into()]],
        };
        let right = |answer: &str, abstained: bool| {
            question.is_answered_by(&Reply { answer: answer.into(), abstained, ..Reply::default() })
        };
        assert!(right("共有 ４ 位。", false));
        assert!(!right("共有14位。", false) && !right("4位", true) && !right(&("很".repeat(59) + "4位"), false));
    }
}
