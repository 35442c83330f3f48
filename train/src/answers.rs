//! `docent-train score-answers`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Context;
use docent_answer::ask::Guide;
use docent_models::backend::cpu_reader;
use docent_questions::score::{Curve, Mark, Question, Reply, Tally};
use docent_shared::policy::Policy;

use crate::scoring::json_lines;

#[derive(clap::Args)]
pub struct Options {
    /// JSON Lines with "id", "kind", "question" and "answer"
    #[arg(long, value_name = "FILE")]
    data: PathBuf,
    /// List every reply that isn't right on standard error
    #[arg(long)]
    errors: bool,
    /// Ask this site, and also print what other thresholds would give
    #[arg(long, value_name = "DIR", conflicts_with = "replies")]
    site: Option<PathBuf>,
    /// What `docent ask --batch` printed
    #[arg(required_unless_present = "site")]
    replies: Option<PathBuf>,
}

async fn ask(site: &Path, questions: &[Question]) -> anyhow::Result<(Vec<Reply>, Curve)> {
    let site = docent_kb::folder::open(site)?;
    let guide =
        Guide::new(&site, docent_kb::classifiers::shipped()?, site.reader(async |files| cpu_reader(files)).await?);
    let daring = Guide { policy: Policy { least_confidence: 0.0, ..guide.policy }, ..guide };
    let (mut replies, mut curve) = (Vec::new(), Curve::default());
    for question in questions {
        let mut asked = question.asked();
        if let Some(name) = &question.about_name {
            let open = site.catalogue().await?.records().iter().find(|record| record.name() == name);
            asked.about =
                Some(open.with_context(|| format!("{}: no record is called {name}", question.id))?.id.clone());
        }
        replies.push(Reply { id: question.id.clone(), ..Reply::from(&guide.ask(&asked).await?) });
        curve.add(question, &Reply::from(&daring.ask(&asked).await?));
    }
    Ok((replies, curve))
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let questions = json_lines::<Question>(&options.data)?;
    let (replies, curve) = match &options.site {
        Some(site) => pollster::block_on(ask(site, &questions)).map(|(replies, curve)| (replies, Some(curve)))?,
        None => (json_lines(options.replies.as_ref().context("name a file of replies, or --site")?)?, None),
    };
    let replies: HashMap<&str, &Reply> = replies.iter().map(|reply| (reply.id.as_str(), reply)).collect();
    let mut tally = Tally::default();
    for question in &questions {
        let reply = replies.get(question.id.as_str()).copied();
        let mark = tally.add(question, reply);
        if mark != Mark::Right && options.errors {
            let given = reply.map_or("", |reply| &reply.answer);
            eprintln!("{} {mark:?} {} {:?} -> {given}", question.id, question.question, question.answer);
        }
    }
    println!("{tally}");
    if let Some(curve) = curve {
        println!("\n{curve}");
    }
    Ok(())
}
