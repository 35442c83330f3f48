use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use docent_kb::cache::Cache;
use docent_kb::exhibition::Exhibition;
use docent_kb::t;

#[derive(clap::Args)]
pub struct Options {
    /// The exhibition folder
    dir: PathBuf,
    /// Such as inheritor:765; without any, every inheritor, project and object
    #[arg(value_name = "RECORD")]
    records: Vec<String>,
    /// An HTML file to open and print; without it, standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let sheet = docent_kb::labels::sheet(&Exhibition::open(Some(&options.dir), &Cache::of_user())?, &options.records)?;
    let Some(out) = &options.out else { return Ok(std::io::stdout().write_all(sheet.as_bytes())?) };
    let is_page = out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("html"));
    anyhow::ensure!(
        is_page,
        t!(
            "{} 必须以 .html 结尾；请用浏览器打开它，再打印到纸上或存为 PDF",
            "{} must end in .html; print it from a browser, on paper or as PDF",
            out.display()
        )
    );
    std::fs::write(out, sheet).with_context(|| t!("无法写入 {}", "could not write {}", out.display()))
}
