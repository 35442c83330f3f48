//! `docent-train score-answers`.

use std::collections::HashMap;
use std::path::PathBuf;

use docent_questions::score::{Question, Reply, Tally};

use crate::scoring::json_lines;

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

pub fn run(options: &Options) -> anyhow::Result<()> {
    let replies: HashMap<String, Reply> =
        json_lines::<Reply>(&options.replies)?.into_iter().map(|reply| (reply.id.clone(), reply)).collect();
    let mut tally = Tally::default();
    for question in json_lines::<Question>(&options.data)? {
        let reply = replies.get(&question.id);
        if !tally.add(&question, reply) && options.errors {
            let given = reply.map_or("", |reply| &reply.answer);
            eprintln!("{} {} {:?} -> {given}", question.id, question.question, question.answer);
        }
    }
    println!("{tally}");
    Ok(())
}
