//! `docent-train planner`.

use std::path::PathBuf;

use docent_questions::corpus::Corpus;
use docent_questions::{planner, plans};

#[derive(clap::Args)]
pub struct Options {
    /// An exhibition folder, or a folder with one under `heritage/`
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// Holds the templates under `plans/` and the labelled questions under `reading/`
    #[arg(long, value_name = "DIR", default_value = "train/questions")]
    questions: PathBuf,
    /// Gets planner.bin
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let corpus = Corpus::read(crate::catalogue(&options.data)?, &options.questions, &options.data)?;
    let examples = plans::examples(&corpus, &options.questions, options.seed)?;
    let (planner, [step, pick, asks]) = planner::validated(&examples, options.seed);
    crate::checkpoint::replace(&options.out, "planner.bin", &planner.into_bytes()?)?;
    println!(
        "{} examples; on a held-out tenth, {step:.3} of steps, {pick:.3} of picks and {asks:.3} of asks are right",
        examples.len()
    );
    Ok(())
}
