//! `docent-train verify`: looks for each fact's terms in its source.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use docent_answer::costume::graph::Graph;
use docent_kb::exhibition::Exhibition;
use docent_questions::costume::sources::Sources;

#[derive(clap::Args)]
pub struct Options {
    /// A folder with `costume/classics.tar.gz`, `costume/dictionaries.tar.gz` and an exhibition under `heritage/`
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// The costume paper, as plain text
    #[arg(long, value_name = "FILE")]
    paper: PathBuf,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let paper = std::fs::read_to_string(&options.paper)
        .with_context(|| format!("could not read {}", options.paper.display()))?;
    let sources = Sources::read(&options.data.join("costume"), &crate::catalogue(&options.data)?, &paper)?;
    let tables = Exhibition::demo()?.costume;
    let (graph, mut failed) = (Graph::new(tables.graph), 0);
    let facts = &graph.costume.facts;
    for (fact, stated) in facts.iter().zip(&tables.stated).filter(|(fact, _)| !fact.unchecked) {
        if let Err(cause) = sources.check(&graph, fact, &stated.terms) {
            println!("{}, line {}: {cause}", stated.file, stated.row);
            failed += 1;
        }
    }
    let unchecked = facts.iter().filter(|fact| fact.unchecked).count();
    let (entities, found) = (graph.costume.entities.len(), facts.len() - unchecked - failed);
    println!(
        "{} facts on {entities} entities: {found} found in their source, {failed} not, {unchecked} unchecked",
        facts.len()
    );
    ensure!(failed == 0, "{failed} facts failed");
    Ok(())
}
