use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;
use docent_kb::exhibition::Exhibition;
use docent_kb::ocr::Hub;
use docent_kb::site::{self, Module, Parts};

macro_rules! module {
    ($name:literal) => {
        Module {
            script: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".js")),
            wasm: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, "_bg.wasm")),
        }
    };
}

static PARTS: Parts = Parts {
    app: module!("app"),
    cpu_worker: module!("cpu"),
    webgpu_worker: module!("webgpu"),
    card_model: docent_models::CARD_WEIGHTS,
    embedder_model: docent_models::EMBEDDER_WEIGHTS,
    reader_model: docent_models::READER_WEIGHTS,
    question_model: docent_models::QUESTION_WEIGHTS,
    load_reader: docent_models::backend::cpu_reader,
};

#[derive(clap::Args)]
pub struct Options {
    /// The exhibition folder; without it, the demo
    dir: Option<PathBuf>,
    /// A new or empty folder, or a site to replace
    #[arg(long, value_name = "SITE")]
    out: PathBuf,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let exhibition = options.dir.as_deref().map_or_else(Exhibition::demo, Exhibition::read)?;
    exhibition.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    let bundled = [PARTS.app, PARTS.cpu_worker, PARTS.webgpu_worker].iter().all(|module| !module.wasm.is_empty());
    ensure!(bundled, "this binary was compiled without the web app; run `make build` in Docent's source folder");

    let manifest = site::build(&exhibition, &PARTS, &Hub::default(), &options.out, &|note| eprintln!("{note}"))?;
    let megabytes = manifest.chunks().map(|chunk| chunk.bytes).sum::<u64>() as f64 / 1e6;
    let about = &manifest.exhibition;
    Ok(writeln!(
        std::io::stdout(),
        "built {}: {} inheritors, {} projects, {megabytes:.1} MB",
        options.out.display(),
        about.inheritors,
        about.projects
    )?)
}
