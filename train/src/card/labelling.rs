//! `docent-train label`: reads a folder of photos, and writes machine labels for review in Label Studio.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use docent_cards::review::{self, Region, studio};
use docent_catalogue::site::Site;
use docent_relay::{Relay, Settings};
use docent_scan::card::{Card, decode};
use docent_scan::ocr::geometry::Point;
use docent_scan::ocr::{self, TextLine};
use docent_scan::photo::Photo;
use docent_scan::scan::{Scanner, label};
use docent_shared::field::Field;
use indicatif::ProgressBar;

use crate::checkpoint;

#[derive(clap::Args)]
pub struct Options {
    /// Its OCR and card models are used
    #[arg(long)]
    site: PathBuf,
    /// A folder of JPEG, PNG and WebP photos
    #[arg(long, value_name = "DIR")]
    photos: PathBuf,
    /// Gets tasks.json, and the labelling interface as interface.xml
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// An OpenAI-compatible server, which is sent the text and labels it in the model's place. Its key goes in DOCENT_LLM_KEY
    #[arg(long, value_name = "URL", requires = "model")]
    llm: Option<String>,
    #[arg(long, env = "DOCENT_LLM_MODEL")]
    model: Option<String>,
}

pub async fn scanner(site: &Site) -> anyhow::Result<Scanner> {
    let (ocr, card) = docent_models::backend::cpu(&site.scan_files().await?)?;
    Ok(Scanner { ocr, card })
}

/// A photo's text, and its size.
pub async fn read(scanner: &Scanner, path: &Path) -> anyhow::Result<(ocr::Reading, Point)> {
    let open = || anyhow::Ok(Photo::open(&std::fs::read(path)?)?);
    let photo = open().with_context(|| path.display().to_string())?;
    let size = Point::new(photo.pixels.width() as f32, photo.pixels.height() as f32);
    Ok((ocr::read(scanner.ocr.as_ref(), &photo.pixels, &|_| ()).await?, size))
}

async fn values(scanner: &Scanner, llm: Option<&Relay>, lines: &[TextLine]) -> anyhow::Result<BTreeMap<Field, String>> {
    let card = Card::new(lines);
    if let Some(llm) = llm {
        let texts: Vec<String> = card.nodes.iter().map(|node| ocr::spell(node.glyphs)).collect();
        return Ok(llm.fields(&texts.join("\n")).await?);
    }
    let values = decode::values(&card, &label(scanner.card.as_ref(), &card).await?);
    Ok(values.into_iter().map(|(field, value)| (field, value.text())).collect())
}

pub async fn run(Options { site, photos, out, llm, model }: &Options) -> anyhow::Result<()> {
    let entries = photos.read_dir().with_context(|| format!("could not read {}", photos.display()))?;
    let mut names: Vec<String> =
        entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.retain(|name| {
        !name.starts_with('.')
            && [".jpg", ".jpeg", ".png", ".webp"].iter().any(|end| name.to_lowercase().ends_with(end))
    });
    names.sort();
    ensure!(!names.is_empty(), "{} holds no JPEG, PNG or WebP photo", photos.display());
    let folder = std::path::absolute(photos)?.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let llm = llm.as_ref().zip(model.as_ref());
    let machine = llm.map_or("machine: Docent's card model".into(), |(_, model)| format!("machine: {model}"));
    let llm = llm.map(|(address, model)| Relay::new(Settings::direct(address, model), [])).transpose()?;
    let site = docent_kb::folder::open(site)?;
    let scanner = scanner(&site).await?;

    let (bar, mut tasks) = (ProgressBar::new(names.len() as u64), Vec::new());
    for name in bar.wrap_iter(names.iter()) {
        let task = async {
            let (reading, size) = read(&scanner, &photos.join(name)).await?;
            let fields = values(&scanner, llm.as_ref(), &reading.lines).await.context(name.clone())?;
            let mut regions = review::regions(&reading.lines, &review::by_text(&reading.lines, &fields));
            regions.iter_mut().for_each(|Region { quad, .. }| *quad = quad.map(|point| reading.unturned(point)));
            anyhow::Ok(studio::task(&folder, name, size, &machine, &regions))
        };
        tasks.extend(task.await.inspect_err(|error| bar.suspend(|| eprintln!("{error:#}"))));
    }
    bar.finish_and_clear();
    checkpoint::replace(out, "tasks.json", &serde_json::to_vec_pretty(&tasks)?)?;
    checkpoint::replace(out, "interface.xml", studio::interface().as_bytes())?;
    println!(
        "{} photos are machine-labelled in {}; review them before tuning",
        tasks.len(),
        out.join("tasks.json").display()
    );
    ensure!(tasks.len() == names.len(), "{} photos could not be labelled", names.len() - tasks.len());
    Ok(())
}
