use std::path::PathBuf;

use anyhow::Context;
use docent_kb::t;

#[derive(clap::Args)]
pub struct Options {
    /// A new or empty folder
    dir: PathBuf,
}

pub fn run(Options { dir }: &Options) -> anyhow::Result<()> {
    let name = dir.display();
    docent_kb::starter::write(dir)
        .with_context(|| t!("无法在 {name} 新建展览", "could not start an exhibition in {name}"))?;
    let advice = t!(
        "请把你的表格放进 {name}，删去示例 inheritors.csv 和 projects.csv，然后运行：",
        "Put your spreadsheets into {name}, and delete the examples inheritors.csv and projects.csv. Then run:"
    );
    eprintln!("{advice}");
    eprintln!("  {} serve --site site --watch \"{name}\"", std::env::args().next().unwrap_or("docent".into()));
    Ok(())
}
