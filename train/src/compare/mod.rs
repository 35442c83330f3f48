//! `docent-train compare`: the paper's comparisons, for Docent.

mod llm;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::ensure;
use docent_answer::ask::Guide;
use docent_answer::library::Library;
use docent_answer::reader::Reader;
use docent_models::backend::cpu_reader;
use docent_questions::cmrc;
use docent_questions::score::{Question, Reply, Tally};
use docent_shared::answer::{self, Answer};
use docent_shared::model::ReaderFiles;
use docent_shared::policy::Policy;

use crate::scoring::json_lines;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long)]
    site: PathBuf,
    /// JSON Lines with "id", "kind", "question" and "answer", and optional "history" and "evidence"
    #[arg(long, value_name = "FILE")]
    data: PathBuf,
    /// cmrc2018.tar.gz, to score the reader on its dev set
    #[arg(long, value_name = "FILE")]
    cmrc: Option<PathBuf>,
    /// An OpenAI-compatible server. Its key goes in DOCENT_LLM_KEY
    #[arg(long, env = "DOCENT_LLM_URL", value_name = "URL", requires = "model")]
    llm: Option<String>,
    #[arg(long, env = "DOCENT_LLM_MODEL")]
    model: Option<String>,
    /// How many of the questions' records get a report
    #[arg(long, value_name = "N", default_value_t = 20)]
    reports: usize,
}

/// One method's replies to all questions.
struct Row {
    tally: Tally,
    seconds: f32,
    rounds: usize,
}

impl Row {
    async fn of(
        questions: &[Question],
        mut ask: impl AsyncFnMut(usize, answer::Question) -> anyhow::Result<Answer>,
    ) -> anyhow::Result<(Self, Vec<Answer>)> {
        let (started, mut tally, mut answers) = (Instant::now(), Tally::default(), Vec::new());
        for (number, question) in questions.iter().enumerate() {
            let answer = ask(number, question.asked()).await?;
            tally.add(question, Some(&Reply::from(&answer)));
            answers.push(answer);
        }
        let rounds = answers.iter().map(|answer| answer.trace.len()).sum();
        Ok((Self { tally, seconds: started.elapsed().as_secs_f32(), rounds }, answers))
    }

    fn right(&self) -> usize {
        self.tally.all.right
    }

    fn print(&self, method: &str) {
        let [asked, right, wrong] =
            [self.tally.all.asked, self.tally.all.right, self.tally.all.wrong].map(|count| count as f32);
        let (time, rounds) = (1000.0 * self.seconds / asked, self.rounds as f32 / asked);
        println!("{method:<32}{:>9.3}{:>7.3}{time:>9.0}{rounds:>8.2}", right / asked, wrong / asked);
    }
}

/// A new one for each method, so that none profits from what another has read.
async fn reader(site: &Library) -> anyhow::Result<Reader> {
    let (reader, question) =
        (site.store.read(&site.manifest.models.reader).await?, site.store.read(&site.manifest.models.question).await?);
    ensure!(!reader.is_empty(), "the site has no reader; build it again");
    Ok(Reader::new(cpu_reader(ReaderFiles { reader, question })?)?)
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    crate::with_network(compare(options))
}

async fn compare(options: &Options) -> anyhow::Result<()> {
    let (site, questions) = (docent_kb::folder::open(&options.site)?, json_lines::<Question>(&options.data)?);
    ensure!(!questions.is_empty(), "{} has no questions", options.data.display());
    site.vectors().await?;
    let (usual, tuned) = (Policy::default(), site.manifest.search.policy);
    let once = Policy { rounds: 1, ..usual };
    let methods = [
        ("no model, inner loop", false, Policy { vector_share: 0.0, ..usual }),
        ("keywords, one round", true, Policy { vector_share: 0.0, ..once }),
        ("vectors, one round", true, Policy { vector_share: 1.0, ..once }),
        ("both, one round", true, once),
        ("both, inner loop", true, usual),
        ("both, both loops", true, tuned),
    ];
    println!("{:<32} accuracy  wrong  mean ms  rounds", format!("{} questions", questions.len()));
    let (mut rights, mut offline) = (Vec::new(), Vec::new());
    for (method, reads, policy) in methods {
        let reader = reader(&site).await?;
        let guide = Guide { policy, ..Guide::new(&site, docent_kb::classifiers::shipped()?, reads.then_some(&reader)) };
        let row;
        (row, offline) = Row::of(&questions, async |_, question| Ok(guide.ask(&question).await?)).await?;
        row.print(method);
        rights.push(row.right());
    }
    if let (Some(address), Some(model)) = (&options.llm, &options.model) {
        let reader = reader(&site).await?;
        llm::compare(
            &Guide::new(&site, docent_kb::classifiers::shipped()?, Some(&reader)),
            address,
            model,
            &questions,
            &offline,
            options.reports,
        )
        .await?;
    }

    println!();
    for (name, pair) in ["inner", "outer"].into_iter().zip(rights[3..].windows(2)) {
        match pair[1].checked_sub(pair[0]) {
            Some(0) => println!("The {name} loop gains nothing."),
            Some(gain) => println!("The {name} loop gains {gain} of {} questions.", questions.len()),
            None => println!("The {name} loop loses {} of {} questions.", pair[0] - pair[1], questions.len()),
        }
    }
    if let Some(path) = &options.cmrc {
        let dev = docent_questions::public::cmrc(path, "dev")?;
        let scores = cmrc::score(&reader(&site).await?, &dev).await?;
        let [exact, f1] =
            [0, 1].map(|measure| 100.0 * scores.iter().map(|own| own[measure]).sum::<f32>() / scores.len() as f32);
        println!("The reader on the {} questions of CMRC 2018's dev: EM {exact:.1}, F1 {f1:.1}.", scores.len());
    }
    Ok(())
}
