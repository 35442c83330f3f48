use std::io::{BufWriter, Write};
use std::path::PathBuf;

use docent_kb::cache::Cache;
use docent_kb::exhibition::Exhibition;
use docent_kb::{costume, export};

#[derive(clap::Subcommand)]
pub enum What {
    /// The published inheritors, projects, objects and articles
    Records {
        /// The exhibition folder; without it, the demo
        dir: Option<PathBuf>,
        #[arg(long)]
        format: RecordFormat,
    },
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

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum RecordFormat {
    Jsonl,
    Csv,
    Jsonld,
}

pub fn run(what: &What) -> anyhow::Result<()> {
    let (What::Records { dir, .. } | What::Graph { dir, .. }) = what;
    let exhibition = Exhibition::open(dir.as_deref(), &Cache::of_user())?;
    crate::check::warn(&exhibition);
    let Exhibition { about, records, costume: tables, .. } = exhibition;
    let mut out = BufWriter::new(std::io::stdout().lock());
    match what {
        What::Records { format: RecordFormat::Jsonl, .. } => export::json_lines(&records, &mut out),
        What::Records { format: RecordFormat::Csv, .. } => export::csv(&records, &mut out),
        What::Records { format: RecordFormat::Jsonld, .. } => export::json_ld(&records, &about, &mut out),
        What::Graph { format: GraphFormat::Csv, .. } => costume::export::csv(&tables.graph, &mut out),
        What::Graph { format: GraphFormat::Cypher, .. } => costume::export::cypher(&tables.graph, &mut out),
        What::Graph { format: GraphFormat::Jsonld, .. } => costume::export::json_ld(&tables.graph, &mut out),
    }?;
    Ok(out.flush()?)
}
