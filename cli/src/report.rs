use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use docent_answer::ask::report::report;
use docent_answer::language::Language;
use docent_shared::record::RecordId;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long)]
    site: PathBuf,
    /// Use the English columns, where the records have them
    #[arg(long)]
    english: bool,
    /// Such as inheritor:765 or project:13978
    record: String,
}

pub async fn run(options: &Options) -> anyhow::Result<()> {
    let (site, id) = (docent_kb::folder::open(&options.site)?, RecordId(options.record.clone()));
    let language = if options.english { Language::English } else { Language::Chinese };
    let report = report(&site, &docent_kb::classifiers::shipped()?.topics, &id, language)
        .await?
        .with_context(|| format!("the site has no inheritor or project {id}"))?;
    Ok(write!(std::io::stdout(), "{}", report.markdown())?)
}
