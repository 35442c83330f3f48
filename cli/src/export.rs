use std::io::{BufWriter, Write};
use std::path::PathBuf;

use docent_kb::costume::export;
use docent_kb::exhibition::Exhibition;

#[derive(clap::Subcommand)]
pub enum What {
    /// The costume graph's stated facts
    Graph {
        /// The exhibition folder; without it, the demo
        dir: Option<PathBuf>,
        #[arg(long)]
        format: GraphFormat,
    },
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum GraphFormat {
    Csv,
    Cypher,
    Jsonld,
}

pub fn run(What::Graph { dir, format }: &What) -> anyhow::Result<()> {
    let graph = dir.as_deref().map_or_else(Exhibition::demo, Exhibition::read)?.costume.graph;
    let mut out = BufWriter::new(std::io::stdout().lock());
    match format {
        GraphFormat::Csv => export::csv(&graph, &mut out),
        GraphFormat::Cypher => export::cypher(&graph, &mut out),
        GraphFormat::Jsonld => export::json_ld(&graph, &mut out),
    }?;
    Ok(out.flush()?)
}
