use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use docent_answer::costume::graph::Graph;
use docent_answer::costume::grow::{Review, tagged};
use docent_answer::reader::Reader;
use docent_catalogue::text::sentences;
use docent_kb::exhibition::{self, Exhibition};
use docent_models::backend::cpu_reader;
use docent_relay::{Relay, Settings};

const MAX_CHARACTERS: usize = 200_000;

#[derive(clap::Args)]
pub struct Options {
    /// The exhibition folder whose graph it is held against; without it, Docent's own graph
    dir: Option<PathBuf>,
    /// Plain text or Markdown, in Chinese
    #[arg(long, value_name = "FILE")]
    text: PathBuf,
    /// A new CSV file, to review
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// What the facts cite; without it, the text's file name
    #[arg(long)]
    source: Option<String>,
    /// An OpenAI-compatible server that reads in place of the tagger, and so is sent the text. Its key goes in DOCENT_LLM_KEY
    #[arg(long, value_name = "URL", requires = "model")]
    llm: Option<String>,
    #[arg(long, env = "DOCENT_LLM_MODEL")]
    model: Option<String>,
}

pub async fn run(options: &Options) -> anyhow::Result<()> {
    let (out, text) = (options.out.display(), exhibition::read_text(&options.text)?);
    ensure!(!options.out.exists(), "{out} exists, and may hold a review; choose a new name");
    ensure!(
        text.chars().count() <= MAX_CHARACTERS,
        "{} has over {MAX_CHARACTERS} characters; split it",
        options.text.display()
    );
    let graph = Graph::new(options.dir.as_deref().map_or_else(Exhibition::demo, Exhibition::read)?.costume.graph);
    let reader = Reader::new(cpu_reader(docent_models::reader_files()?)?)?;
    let parser = reader.parser().context("this build has no question model")?;
    let llm = options.llm.as_ref().zip(options.model.as_ref());
    let llm = llm.map(|(address, model)| Relay::new(Settings::direct(address, model), [])).transpose()?;

    let (mut review, mut subject, mut before) = (Review::new(&graph), None, "");
    for sentence in sentences(&text).into_iter().filter(|sentence| !sentence.starts_with('#')) {
        let statements = match &llm {
            Some(llm) => llm.statements(before, sentence).await?,
            None => tagged(&graph, parser, sentence, &mut subject).await?,
        };
        review.take(sentence, &statements);
        before = sentence;
    }
    let source =
        options.source.clone().unwrap_or_else(|| options.text.file_stem().unwrap_or_default().to_string_lossy().into());
    let sheet = docent_kb::costume::review::sheet(&review.proposals, &source)?;
    std::fs::File::create_new(&options.out)
        .and_then(|mut file| file.write_all(&sheet))
        .with_context(|| format!("could not write {out}"))?;
    let (count, conflicts) =
        (review.proposals.len(), review.proposals.iter().filter(|own| own.note.starts_with("conflict")).count());
    Ok(writeln!(
        std::io::stdout(),
        "{out}: {count} proposals, {conflicts} in conflict. Write yes under \"accept\" for each that is right, and put the file into costume/"
    )?)
}
