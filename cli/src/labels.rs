use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use docent_kb::cache::Cache;
use docent_kb::exhibition::Exhibition;
use docent_kb::labels::{self, Size};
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
    /// What stands under the name, such as period,material or level,dates
    #[arg(long, value_name = "FIELDS", value_delimiter = ',')]
    fields: Vec<String>,
    /// 18, 8 or 2 to a page of A4
    #[arg(long, value_parser = ["small", "medium", "large"])]
    size: Option<String>,
    /// A folder for the codes alone, as SVG files, in place of labels
    #[arg(long, value_name = "DIR", conflicts_with_all = ["out", "fields", "size"])]
    codes: Option<PathBuf>,
}

fn write(path: &Path, content: &str) -> anyhow::Result<()> {
    std::fs::write(path, content).with_context(|| t!("无法写入 {}", "could not write {}", path.display()))
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let exhibition = Exhibition::open(Some(&options.dir), &Cache::of_user())?;
    if let Some(folder) = &options.codes {
        let codes = labels::codes(&exhibition, &options.records)?;
        std::fs::create_dir_all(folder).with_context(|| t!("无法写入 {}", "could not write {}", folder.display()))?;
        return codes.iter().try_for_each(|(name, code)| write(&folder.join(name), code));
    }
    let mut settings = exhibition.labels.clone();
    if !options.fields.is_empty() {
        settings.fields = options
            .fields
            .iter()
            .flat_map(|fields| fields.split(['，', '、']))
            .map(|field| field.trim().to_owned())
            .collect();
    }
    settings.size = match options.size.as_deref() {
        Some("small") => Size::Small,
        Some("large") => Size::Large,
        Some(_) => Size::Medium,
        None => settings.size,
    };
    let sheet = labels::sheet(&exhibition, &options.records, &settings)?;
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
    write(out, &sheet)
}
