use std::path::PathBuf;

use anyhow::Context;

#[derive(clap::Args)]
pub struct Options {
    /// A new or empty folder
    dir: PathBuf,
}

pub fn run(Options { dir }: &Options) -> anyhow::Result<()> {
    let name = dir.display();
    docent_kb::starter::write(dir).with_context(|| format!("could not start an exhibition in {name}"))?;
    eprintln!("Put your spreadsheets into {name} in the place of inheritors.csv and projects.csv. Then run:");
    eprintln!("  {} serve --site site --watch \"{name}\"", std::env::args().next().unwrap_or("docent".into()));
    Ok(())
}
