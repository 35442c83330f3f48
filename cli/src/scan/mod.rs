//! `docent scan`: reads photos on several threads, and prints them in their order.

mod output;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use anyhow::ensure;
use docent_catalogue::catalogue::Catalogue;
use docent_kb::cache::Cache;
use docent_kb::ocr::Hub;
use docent_kb::t;
use docent_scan::photo::Photo;
use docent_scan::scan::{Scanner, code};
use docent_shared::model::ScanFiles;
use docent_shared::scan::{PhotoError, Scan};
use docent_shared::site::Exhibition;
use indicatif::{ProgressBar, ProgressStyle};
use walkdir::{DirEntry, WalkDir};

use self::output::{Format, Output};

/// Each has models of its own, of about 150 MB with their work.
const MOST_THREADS: usize = 8;
/// What a photo in a folder is known by.
const EXTENSIONS: [&str; 8] = ["jpg", "jpeg", "jfif", "png", "webp", "heic", "heif", "avif"];

#[derive(clap::Args)]
pub struct Options {
    /// A built site, whose records the cards are linked to
    #[arg(long)]
    site: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// The same as `--format json`
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[arg(long, value_enum, default_value_t = Backend::Cpu)]
    backend: Backend,
    /// JPEG, PNG, WebP or HEIC files, or folders of them
    #[arg(required = true, value_name = "IMAGE")]
    images: Vec<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Backend {
    Cpu,
    /// Needs a build with `--features wgpu`
    Wgpu,
}

/// What the threads share.
struct Job<'a> {
    backend: Backend,
    files: ScanFiles,
    exhibition: &'a Exhibition,
    catalogue: &'a Catalogue,
    images: Vec<PathBuf>,
    next: AtomicUsize,
}

/// An image's number, and what came of it.
type Scanned = (usize, anyhow::Result<Scan>);

pub async fn run(options: &Options) -> anyhow::Result<()> {
    let images = images(&options.images)?;
    let site = options.site.as_deref().map(docent_kb::folder::open).transpose()?;
    let (no_exhibition, no_catalogue) = (Exhibition::default(), Catalogue::new(Vec::new()));
    let (files, exhibition, catalogue) = match &site {
        Some(site) => (site.scan_files().await?, &site.manifest.exhibition, site.catalogue().await?),
        None => (own_files()?, &no_exhibition, &no_catalogue),
    };
    let job = Job { backend: options.backend, files, exhibition, catalogue, images, next: AtomicUsize::new(0) };
    let output = Output::new(if options.json { Format::Json } else { options.format }, catalogue)?;
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS).min(job.images.len());
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        let start = |done: mpsc::Sender<Scanned>| scope.spawn(|| pollster::block_on(job.work(done)));
        let workers: Vec<_> = std::iter::repeat_n(sender, threads).map(start).collect();
        let printed = print(&job.images, output, receiver);
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .and(printed)
    })
}

/// The models that a site would get.
fn own_files() -> anyhow::Result<ScanFiles> {
    let note = |note: &str| eprintln!("{note}");
    Ok(docent_kb::site::scan_files(docent_models::CARD_WEIGHTS, &Hub::default(), &Cache::of_user(), &note)?)
}

/// The files that were named, with each folder's photos in the order of their names.
fn images(named: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let is_photo = |path: &Path| {
        path.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
    };
    let mut images = Vec::new();
    for path in named {
        if !path.is_dir() {
            images.push(path.clone());
            continue;
        }
        let mut files = Vec::new();
        for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_visible) {
            files.extend(Some(entry?.into_path()).filter(|path| !path.is_dir()));
        }
        let (photos, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| is_photo(file));
        for other in others {
            eprintln!("{}", t!("{}：不是照片，已跳过", "{}: passed over, since it is not a photo", other.display()));
        }
        ensure!(
            !photos.is_empty(),
            t!("{} 里没有 JPEG、PNG、WebP 或 HEIC 照片", "{} holds no JPEG, PNG, WebP or HEIC photo", path.display())
        );
        images.extend(photos);
    }
    Ok(images)
}

impl Job<'_> {
    /// Takes the next image until none is left.
    async fn work(&self, done: mpsc::Sender<Scanned>) -> anyhow::Result<()> {
        let (ocr, card) = match self.backend {
            Backend::Cpu => docent_models::backend::cpu(&self.files)?,
            #[cfg(feature = "wgpu")]
            Backend::Wgpu => docent_models::backend::wgpu(&self.files)?,
            #[cfg(not(feature = "wgpu"))]
            Backend::Wgpu => anyhow::bail!(
                "this build has no wgpu backend; build it with `cargo build --release --features docent/wgpu`"
            ),
        };
        let scanner = Scanner { ocr, card };
        loop {
            let number = self.next.fetch_add(1, Ordering::Relaxed);
            let Some(image) = self.images.get(number) else { return Ok(()) };
            // Nobody listens once the output is closed.
            if done.send((number, self.scan(&scanner, image).await)).is_err() {
                return Ok(());
            }
        }
    }

    async fn scan(&self, scanner: &Scanner, image: &Path) -> anyhow::Result<Scan> {
        PhotoError::check_length(image.metadata()?.len())?;
        let photo = Photo::open(&std::fs::read(image)?)?;
        match code::scan(&photo, self.exhibition, self.catalogue) {
            Some(scan) => Ok(scan),
            None => Ok(scanner.scan(&photo, self.catalogue, &|_| (), None).await?),
        }
    }
}

fn print(images: &[PathBuf], mut output: Output, scans: mpsc::Receiver<Scanned>) -> anyhow::Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {eta}")?;
    let bar = ProgressBar::new(images.len() as u64).with_style(style);
    let (mut early, mut failed) = (BTreeMap::new(), 0);
    for (number, image) in images.iter().enumerate() {
        let result = loop {
            match early.remove(&number) {
                Some(result) => break result,
                None => early.extend([scans.recv()?]),
            }
        };
        failed += usize::from(result.is_err());
        bar.suspend(|| output.print(&image.to_string_lossy(), &result))?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    ensure!(failed == 0, "{failed} of {} files could not be read", images.len());
    Ok(())
}
