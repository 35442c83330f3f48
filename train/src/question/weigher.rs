//! `docent-train weigher`.

use std::path::{Path, PathBuf};

use docent_answer::costume::graph::Graph;
use docent_answer::costume::{Answerer, Pipeline, Weigher};
use docent_answer::reader::Reader;
use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::indexes::embedder::Embedder;
use docent_models::backend::cpu_reader;
use docent_questions::corpus::files;
use docent_questions::costume::weigher::{Example, score};
use docent_questions::score::Question;
use rayon::prelude::*;

use crate::scoring::json_lines;

#[derive(clap::Args)]
pub struct Options {
    /// Holds questions with known answers under `weighing/`
    #[arg(long, value_name = "DIR", default_value = "train/questions")]
    questions: PathBuf,
    /// Gets weigher.bin
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Holds a reader.bin and a question.bin, to use in place of the shipped ones
    #[arg(long, value_name = "DIR")]
    models: Option<PathBuf>,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

/// Each question with the shipped models, and every other one also without, as before their download.
async fn examples(
    graph: &Graph,
    models: Option<&Path>,
    questions: &[Question],
) -> anyhow::Result<Vec<(Example, Option<Example>)>> {
    let (reader, embedder) = (
        Reader::new(cpu_reader(crate::reader_files(models)?)?)?,
        Embedder::from_bytes(docent_models::EMBEDDER_WEIGHTS)?,
    );
    let catalogue = &Catalogue::new(Vec::new());
    let plain = Answerer {
        graph,
        // Candidates are gathered here, and not weighed.
        weigher: &Weigher::default(),
        catalogue,
        parser: None,
        embedder: None,
        remote: None,
        pipeline: Pipeline::Ranked,
        rejected: &[],
    };
    let (whole, mut examples) = (Answerer { parser: reader.parser(), embedder: Some(&embedder), ..plain }, Vec::new());
    for (number, question) in questions.iter().enumerate() {
        let without = if number % 2 == 0 { Some(Example::of(&plain, question).await?) } else { None };
        examples.push((Example::of(&whole, question).await?, without));
    }
    Ok(examples)
}

fn train(examples: &[&Example], seed: u64) -> Weigher {
    crate::perceptron::train(&examples.iter().map(|example| &example.choice).collect::<Vec<_>>(), seed)
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let (graph, folder, mut questions) = (super::graph()?, options.questions.join("weighing"), Vec::new());
    for file in files(&folder, "jsonl")? {
        questions.extend(json_lines::<Question>(&file)?);
    }
    let parts = questions.par_chunks(questions.len().div_ceil(rayon::current_num_threads()).max(1));
    let parts = parts
        .map(|part| pollster::block_on(examples(&graph, options.models.as_deref(), part)))
        .collect::<anyhow::Result<Vec<_>>>()?;
    let all = || parts.iter().flatten().enumerate();
    let both = |wanted: fn(usize) -> bool| {
        all()
            .filter(|(number, _)| wanted(*number))
            .flat_map(|(_, (with, without))| [with].into_iter().chain(without))
            .collect::<Vec<_>>()
    };
    let (trial, weigher) =
        rayon::join(|| train(&both(|number| number % 5 > 0), options.seed), || train(&both(|_| true), options.seed));
    crate::checkpoint::replace(&options.out, "weigher.bin", &weigher.to_bytes()?)?;
    let [offered, right] = score(&trial, &all().step_by(5).map(|(_, (with, _))| with).collect::<Vec<_>>());
    println!(
        "{} questions; on a held-out fifth, {offered:.3} have a right candidate, and for {right:.3} it is the best",
        questions.len()
    );
    Ok(())
}
