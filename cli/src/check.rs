use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use docent_kb::exhibition::Exhibition;

#[derive(clap::Args)]
pub struct Options {
    /// The exhibition folder; without it, the demo
    dir: Option<PathBuf>,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let (Exhibition { about, costume, warnings, .. }, problems) = Exhibition::survey(options.dir.as_deref())?;
    warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    let mut out = std::io::stdout();
    problems.iter().try_for_each(|problem| writeln!(out, "{problem}"))?;
    ensure!(problems.is_empty(), "problems found: {}", problems.len());
    let (entities, facts) = (costume.graph.entities.len(), costume.graph.facts.len());
    Ok(writeln!(
        out,
        "ok: {} inheritors, {} projects, {entities} costume entities, {facts} facts",
        about.inheritors, about.projects
    )?)
}
