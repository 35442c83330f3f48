use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use docent_kb::cache::Cache;
use docent_kb::exhibition::Exhibition;
use docent_kb::ocr::Hub;
use docent_kb::site::{self, Parts};
use docent_kb::t;
use docent_models::backend;

use crate::check;

/// A file that `docent-bundle` made, or nothing if this binary was compiled without it.
pub fn web(name: &str) -> &'static [u8] {
    static WEB: include_dir::Dir = include_dir::include_dir!("$OUT_DIR/web");
    WEB.get_file(name).map_or(&[], |file| file.contents())
}

static PARTS: Parts = Parts {
    web,
    card_model: docent_models::CARD_WEIGHTS,
    embedder_model: docent_models::EMBEDDER_WEIGHTS,
    // It is unpacked when a site is built.
    reader_model: &[],
    question_model: docent_models::QUESTION_WEIGHTS,
    load_card: backend::cpu_card,
    load_reader: backend::cpu_reader,
};

#[derive(clap::Args)]
pub struct Options {
    /// The exhibition folder; without it, the demo
    dir: Option<PathBuf>,
    /// A new or empty folder, or a site to replace
    #[arg(long, value_name = "SITE")]
    out: PathBuf,
    /// A model folder from docent-train, whose card model takes the place of Docent's own
    #[arg(long, value_name = "DIR")]
    models: Option<PathBuf>,
}

pub fn run(Options { dir, out, models }: &Options) -> anyhow::Result<()> {
    Ok(writeln!(std::io::stdout(), "{}", build(dir.as_deref(), out, models.as_deref())?)?)
}

fn card_model(folder: &Path) -> anyhow::Result<Vec<u8>> {
    let path = folder.join("card.bin");
    let read = || {
        let file = std::fs::read(&path)?;
        backend::cpu_card(&file)?;
        anyhow::Ok(file)
    };
    read().with_context(|| t!("无法使用 {}", "could not use {}", path.display()))
}

/// Says what was built, and what it makes public.
pub fn build(dir: Option<&Path>, out: &Path, models: Option<&Path>) -> anyhow::Result<String> {
    let cache = Cache::of_user();
    let (exhibition, card) = (Exhibition::open(dir, &cache)?, models.map(card_model).transpose()?);
    check::warn(&exhibition);
    let bundled = ["app.gz", "words.js", "cpu.js", "webgpu.js", "heic.js", "notices.txt"]
        .iter()
        .all(|name| !web(name).is_empty());
    ensure!(bundled, "this binary was compiled without the web app; run `make build` in Docent's source folder");
    let is_inside = |dir: &Path| {
        dir.canonicalize().ok().zip(out.canonicalize().ok()).is_some_and(|(dir, out)| dir.starts_with(out))
    };
    ensure!(
        !dir.is_some_and(is_inside),
        t!(
            "{} 里放着展览本身，不是 Docent 生成的网站；请换一个文件夹",
            "{} holds the exhibition itself, and is not a Docent site; choose another folder",
            out.display()
        )
    );

    let reader = docent_models::reader_weights()?;
    let parts = Parts { card_model: card.as_deref().unwrap_or(PARTS.card_model), reader_model: &reader, ..PARTS };
    let manifest = site::build(&exhibition, &parts, &Hub::default(), &cache, out, &|note| eprintln!("{note}"))?;
    let megabytes = manifest.chunks().map(|chunk| chunk.bytes).sum::<u64>() as f64 / 1e6;
    let built = t!(
        "已生成 {}：{}，{megabytes:.1} MB",
        "built {}: {}, {megabytes:.1} MB",
        out.display(),
        check::counts(&exhibition)
    );
    Ok(format!("{built}\n\n{}", exhibition.disclosure))
}
