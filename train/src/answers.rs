//! `docent-train score-answers`.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use docent_cards::score::fold;
use serde::Deserialize;

use crate::scoring::json_lines;

/// How much of a reply counts, in characters: of a single answer, and of a list or one of several parts.
const START: usize = 60;
const LONG_START: usize = 160;

#[derive(clap::Args)]
pub struct Options {
    /// JSON Lines with "id", "kind", "question" and "answer"
    #[arg(long, value_name = "FILE")]
    data: PathBuf,
    /// List every wrong reply on standard error
    #[arg(long)]
    errors: bool,
    /// What `docent ask --batch` printed
    replies: PathBuf,
}

#[derive(Deserialize)]
struct Question {
    id: String,
    kind: String,
    question: String,
    /// The required parts, each as its accepted spellings. With none, the right reply is to abstain.
    answer: Vec<Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Reply {
    id: String,
    answer: String,
    abstained: bool,
}

impl Question {
    fn is_answered_by(&self, reply: &Reply) -> bool {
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

pub fn run(options: &Options) -> anyhow::Result<()> {
    let replies: HashMap<String, Reply> =
        json_lines::<Reply>(&options.replies)?.into_iter().map(|reply| (reply.id.clone(), reply)).collect();
    let mut kinds: BTreeMap<String, [usize; 3]> = BTreeMap::new();
    for question in json_lines::<Question>(&options.data)? {
        let reply = replies.get(&question.id);
        let right = reply.is_some_and(|reply| question.is_answered_by(reply));
        if options.errors && !right {
            eprintln!(
                "{} {} {:?} -> {}",
                question.id,
                question.question,
                question.answer,
                reply.map_or("", |reply| &reply.answer)
            );
        }
        let misled = !right && reply.is_some_and(|reply| !reply.abstained);
        for kind in [question.kind, "~all".into()] {
            let counts = kinds.entry(kind).or_default();
            *counts = [counts[0] + 1, counts[1] + usize::from(right), counts[2] + usize::from(misled)];
        }
    }
    println!("kind           asked  right  wrong  accuracy");
    for (kind, [asked, right, wrong]) in kinds {
        println!(
            "{:<13}{asked:>7}{right:>7}{wrong:>7}{:>10.3}",
            kind.trim_start_matches('~'),
            right as f64 / asked as f64
        );
    }
    Ok(())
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
            answer: vec![vec!["4位".into()]],
        };
        let right = |answer: &str, abstained: bool| {
            question.is_answered_by(&Reply { answer: answer.into(), abstained, ..Reply::default() })
        };
        assert!(right("共有 ４ 位。", false));
        assert!(!right("共有14位。", false) && !right("4位", true) && !right(&("很".repeat(59) + "4位"), false));
    }
}
