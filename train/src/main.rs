//! `docent-train`: generates cards, trains the models and scores scans and answers.

mod answers;
mod card;
mod checkpoint;
mod compare;
mod device;
mod host;
mod pace;
mod perceptron;
mod pictures;
mod planner;
mod pretrained;
mod question;
mod reading;
mod remembering;
mod scorer;
mod scoring;
mod topics;
mod verify;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use clap::{Parser, Subcommand};
use docent_kb::exhibition::Exhibition;
use docent_shared::model::ReaderFiles;
use docent_shared::record::Record;

/// The system's allocator gives each large tensor's pages back, and a training step then spends a quarter of its time on faults.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// mimalloc's `mi_option_purge_delay`.
const PURGE_DELAY: libmimalloc_sys::mi_option_t = 15;

#[derive(Parser)]
#[command(name = "docent-train", version, about = "Trains and measures Docent's models")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Train the card model. Run it again to go on from the last checkpoint
    Card(card::Options),
    /// Label a folder of card photos by machine, for review in Label Studio
    Label(card::labelling::Options),
    /// Fine-tune the card model on labelled photos, and score it before and after
    Tune(card::tuning::Options),
    /// Run one of the paper's experiments on the card model, and write its table and plot
    Experiment(card::experiments::Options),
    /// Train and score the card network on FUNSD, SROIE, CORD-r and RVL-CDIP's invoices
    Benchmarks(card::benchmarks::Options),
    /// Train the reader. Run it again to go on from the last checkpoint
    Reader(reading::Options),
    /// Distil the embedder from a sentence encoder, and tune it
    Embedder(reading::Options),
    /// Train the planner, which decides what a question wants
    Planner(planner::Options),
    /// Train the classifiers of what a question asks about and a sentence tells of
    Topics(topics::Options),
    /// Train the question model, for questions on dress
    Question(question::Options),
    /// Train the weigher, which chooses among the costume graph's facts
    Weigher(question::weigher::Options),
    /// Train the scorer, which chooses among candidate answers or abstains
    Scorer(scorer::Options),
    /// Train and score the entity tagger beside the paper's simpler variants, and on KgCLUE
    Entities(question::EntityOptions),
    /// Compare the paper's pipelines for answering from a graph, and score several hops on NLPCC-MH
    Pipelines(question::pipelines::Options),
    /// Time a training step of the reader and of the card model, as JSON
    Pace(pace::Options),
    /// Look for each costume fact's terms in its source
    Verify(verify::Options),
    /// Draw labelled cards, with their truth.jsonl
    Generate(pictures::Options),
    /// Score the output of `docent scan --json` on labelled cards
    Score(scoring::CardOptions),
    /// Score the lines of `docent scan --json` on pictures with ICDAR-style transcriptions
    ScoreText(scoring::TextOptions),
    /// Score a site, or the output of `docent ask --batch`, on questions with known answers
    ScoreAnswers(answers::Options),
    /// Compare keywords, vectors, the two loops and an LLM on questions with known answers
    Compare(compare::Options),
}

fn main() -> ExitCode {
    // SAFETY: no other thread runs yet. A delay of -1 keeps freed pages for the next step.
    unsafe { libmimalloc_sys::mi_option_set(PURGE_DELAY, -1) };
    let result = match Arguments::parse().command {
        Command::Card(options) => card::run(&options),
        Command::Label(options) => with_network(card::labelling::run(&options)),
        Command::Tune(options) => pollster::block_on(card::tuning::run(&options)),
        Command::Experiment(options) => card::experiments::run(&options),
        Command::Benchmarks(options) => card::benchmarks::run(&options),
        Command::Reader(options) => reading::reader(&options),
        Command::Embedder(options) => reading::embedder(&options),
        Command::Planner(options) => planner::run(&options),
        Command::Topics(options) => topics::run(&options),
        Command::Question(options) => question::train(&options),
        Command::Weigher(options) => question::weigher::run(&options),
        Command::Scorer(options) => scorer::run(&options),
        Command::Entities(options) => question::entities(&options),
        Command::Pipelines(options) => pollster::block_on(question::pipelines::run(&options)),
        Command::Pace(options) => pace::run(&options),
        Command::Verify(options) => verify::run(&options),
        Command::Compare(options) => compare::run(&options),
        Command::Generate(options) => pictures::run(&options),
        Command::Score(options) => scoring::cards(&options),
        Command::ScoreText(options) => scoring::text(&options),
        Command::ScoreAnswers(options) => answers::run(&options),
    };
    result.map_or_else(
        |error| {
            eprintln!("docent-train: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn with_network(command: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(command)
}

/// `--data` may name the folder that is wanted, or one that holds it under its usual name.
fn data_folder(data: &Path, usual: &str) -> PathBuf {
    Some(data.join(usual)).filter(|inner| inner.is_dir()).unwrap_or_else(|| data.to_owned())
}

/// The reader and the question model in a folder, or else those that this program was built with.
fn reader_files(models: Option<&Path>) -> anyhow::Result<ReaderFiles> {
    let Some(folder) = models else { return Ok(docent_models::reader_files()?) };
    let read = |name: &str| {
        std::fs::read(folder.join(name)).with_context(|| format!("could not read {name} in {}", folder.display()))
    };
    Ok(ReaderFiles { reader: read("reader.bin")?, question: read("question.bin")? })
}

fn catalogue(data: &Path) -> anyhow::Result<Vec<Record>> {
    Ok(Exhibition::read(&data_folder(data, "heritage"))?.records)
}
