use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use docent_engine::catalogue::Catalogue;
use docent_engine::photo::Photo;
use docent_engine::scan::Scanner;
use docent_shared::record::RecordId;
use docent_shared::scan::{PhotoError, Scan};
use indicatif::ProgressBar;
use serde::Serialize;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long)]
    site: PathBuf,
    /// Print one line of JSON for each image
    #[arg(long)]
    json: bool,
    /// JPEG, PNG or WebP
    #[arg(required = true, value_name = "IMAGE")]
    images: Vec<PathBuf>,
}

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    #[serde(flatten)]
    scan: Option<&'a Scan>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub async fn run(options: &Options) -> anyhow::Result<()> {
    let site = docent_kb::folder::open(&options.site)?;
    let catalogue = site.catalogue().await?;
    let (ocr, card) = docent_models::backend::cpu(site.store.as_ref(), &site.manifest.models).await?;
    let scanner = Scanner { ocr, card };

    let bar = ProgressBar::new(options.images.len() as u64);
    let mut failed = 0;
    for image in &options.images {
        let file = image.to_string_lossy();
        let result = async { Ok::<Scan, anyhow::Error>(scanner.scan(&open(image)?, catalogue, &|_| ()).await?) }.await;
        failed += usize::from(result.is_err());
        let text = match &result {
            _ if options.json => serde_json::to_string(&Line {
                file: &file,
                scan: result.as_ref().ok(),
                error: result.as_ref().err().map(ToString::to_string),
            })?,
            Ok(scan) => describe(&file, scan, catalogue),
            Err(error) => {
                bar.suspend(|| eprintln!("{file}: {error}"));
                continue;
            }
        };
        bar.suspend(|| writeln!(std::io::stdout(), "{text}"))?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    ensure!(failed == 0, "{failed} of {} files could not be read", options.images.len());
    Ok(())
}

fn open(image: &Path) -> anyhow::Result<Photo> {
    PhotoError::check_length(image.metadata()?.len())?;
    Ok(Photo::open(&std::fs::read(image)?)?)
}

fn describe(file: &str, scan: &Scan, catalogue: &Catalogue) -> String {
    let record = |id: &RecordId| format!("{id} {}", catalogue.get(id).map_or("", |record| record.name()));
    let mut rows: Vec<(&str, String)> = scan
        .fields
        .iter()
        .map(|(field, value)| {
            (field.key(), format!("{}{}", value.text, if value.repaired { " (repaired)" } else { "" }))
        })
        .collect();
    if scan.fields.is_empty() {
        rows.push(("card", "none found".into()));
        rows.extend(scan.lines.iter().map(|line| ("text", line.text.clone())));
        rows.extend(scan.projects.iter().map(|project| ("names", record(project))));
    } else {
        rows.push(("match", scan.link.as_ref().map_or("none".into(), |link| record(&link.record))));
    }
    rows.iter().fold(file.to_owned(), |text, (key, value)| format!("{text}\n  {key:<15} {value}"))
}
