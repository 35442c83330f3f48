use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use anyhow::ensure;
use docent_catalogue::catalogue::Catalogue;
use docent_scan::photo::Photo;
use docent_scan::scan::{Scanner, code};
use docent_shared::record::RecordId;
use docent_shared::scan::{Advice, FieldValue, Person, PhotoError, Scan};
use indicatif::ProgressBar;
use serde::Serialize;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long)]
    site: PathBuf,
    /// Print one line of JSON for each image
    #[arg(long)]
    json: bool,
    #[arg(long, value_enum, default_value_t = Backend::Cpu)]
    backend: Backend,
    /// JPEG, PNG or WebP
    #[arg(required = true, value_name = "IMAGE")]
    images: Vec<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Backend {
    Cpu,
    /// Needs a build with `--features wgpu`
    Wgpu,
}

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    #[serde(flatten)]
    scan: Option<&'a Scan>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// Each has models of its own, of about 150 MB with their work.
const MOST_THREADS: usize = 8;

/// Takes the next image until none is left, and sends each scan with its image's number.
async fn work(
    options: &Options,
    next: &AtomicUsize,
    done: mpsc::Sender<(usize, anyhow::Result<Scan>)>,
) -> anyhow::Result<()> {
    let site = docent_kb::folder::open(&options.site)?;
    let load = match options.backend {
        Backend::Cpu => docent_models::backend::cpu,
        #[cfg(feature = "wgpu")]
        Backend::Wgpu => docent_models::backend::wgpu,
        #[cfg(not(feature = "wgpu"))]
        Backend::Wgpu => anyhow::bail!(
            "this build has no wgpu backend; build it with `cargo build --release --features docent/wgpu`"
        ),
    };
    let (ocr, card) = load(site.store.as_ref(), &site.manifest.models).await?;
    let (scanner, catalogue) = (Scanner { ocr, card }, site.catalogue().await?);
    loop {
        let number = next.fetch_add(1, Ordering::Relaxed);
        let Some(image) = options.images.get(number) else { return Ok(()) };
        let scan = async {
            let photo = open(image)?;
            match code::scan(&photo, &site.manifest.exhibition, catalogue) {
                Some(scan) => Ok(scan),
                None => Ok(scanner.scan(&photo, catalogue, &|_| ()).await?),
            }
        };
        // Nobody listens once the output is closed.
        if done.send((number, scan.await)).is_err() {
            return Ok(());
        }
    }
}

pub async fn run(options: &Options) -> anyhow::Result<()> {
    let (site, next, (sender, receiver)) =
        (docent_kb::folder::open(&options.site)?, AtomicUsize::new(0), mpsc::channel());
    let catalogue = site.catalogue().await?;
    let threads =
        std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS).min(options.images.len());
    std::thread::scope(|scope| {
        let start = |done: mpsc::Sender<_>| scope.spawn(|| pollster::block_on(work(options, &next, done)));
        let workers: Vec<_> = std::iter::repeat_n(sender, threads).map(start).collect();
        let printed = print(options, catalogue, receiver);
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .and(printed)
    })
}

/// In the order of the images.
fn print(
    options: &Options,
    catalogue: &Catalogue,
    scans: mpsc::Receiver<(usize, anyhow::Result<Scan>)>,
) -> anyhow::Result<()> {
    let (bar, mut early, mut failed) = (ProgressBar::new(options.images.len() as u64), BTreeMap::new(), 0);
    for (number, image) in options.images.iter().enumerate() {
        let result = loop {
            match early.remove(&number) {
                Some(result) => break result,
                None => early.extend([scans.recv()?]),
            }
        };
        let file = image.to_string_lossy();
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
    let marked = |FieldValue { text, repaired, sure, .. }: &FieldValue| {
        format!("{text}{}{}", if *repaired { " (repaired)" } else { "" }, if *sure { "" } else { " (doubtful)" })
    };
    let mut rows: Vec<(&str, String)> = scan.code.iter().map(|address| ("code", address.clone())).collect();
    if scan.person == Person::default() {
        rows.push(("card", "none found".into()));
        rows.extend(scan.lines.iter().map(|line| ("text", line.text.clone())));
        rows.extend(scan.projects.iter().map(|project| ("names", record(project))));
    }
    for (number, person) in
        (1..).zip([&scan.person].into_iter().chain(&scan.others)).filter(|(_, person)| **person != Person::default())
    {
        rows.extend((!scan.others.is_empty()).then(|| ("card", format!("{number} of {}", scan.others.len() + 1))));
        rows.extend(person.fields.iter().map(|(field, value)| (field.key(), marked(value))));
        rows.push(("match", person.link.as_ref().map_or("none".into(), |link| record(&link.record))));
        rows.extend(person.candidates.iter().map(|id| ("perhaps", record(id))));
    }
    let advice = |advice: &Advice| match advice {
        Advice::Blurred => "the text is hard to make out; take it again, steady, closer and without glare",
        Advice::CutOff => "the text runs off the picture; take it again from further back",
        Advice::SeveralCards => "the picture shows several cards; take one at a time",
    };
    rows.extend(scan.advice.iter().map(|own| ("advice", advice(own).to_owned())));
    rows.iter().fold(file.to_owned(), |text, (key, value)| format!("{text}\n  {key:<15} {value}"))
}
