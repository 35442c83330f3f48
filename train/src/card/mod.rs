//! `docent-train card`, and the other commands that train the card model.

pub mod benchmarks;
mod config;
pub mod experiments;
mod frozen;
pub mod labelling;
mod plots;
mod start;
mod training;
pub mod tuning;

use std::path::{Path, PathBuf};

use docent_cards::generated::Generated;

use self::config::Config;
use self::training::{Run, Trained};
use crate::checkpoint;
use crate::device::Device;

const SHIPPED: &str = include_str!("../../settings/card.toml");

/// What every such command takes.
#[derive(clap::Args)]
struct Common {
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A changed copy of this command's file in train/settings/
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t = Device::Cpu)]
    backend: Device,
}

#[derive(clap::Args)]
pub struct Options {
    /// An exhibition folder, or a folder with one under `heritage/`
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// A model folder or a card.bin to go on from. It keeps its own shape and characters
    #[arg(long, value_name = "MODEL")]
    from: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

pub fn run(Options { data, from, common }: &Options) -> anyhow::Result<()> {
    let config = Config::read(common.config.as_deref(), SHIPPED)?;
    let lesson = Generated::new(&crate::catalogue(data)?, &config.left_out, config.validation_cards)?;
    let start = match from {
        Some(path) => start::with_lexicon(start::from_file(path)?, &config, &lesson),
        None => start::fresh(&config, &lesson)?,
    };
    let run = Run { config: &config, lesson: &lesson, device: common.backend, out: Some(&common.out), quiet: false };
    let model = run.train(&start)?;

    let mut report = format!("On simulated cards of other people:\n{}\n", lesson.measure(&model, &[])?.0);
    for &family in &config.left_out {
        let score = lesson.measure(&model, &[family])?.0.macro_f1();
        report += &format!("macro F1 {score:.3} on the layout {}, which was left out\n", family.name());
    }
    export(&model, &config, &report, &common.out)
}

/// The milliseconds of a step with the shipped settings: a longer run less a shorter one, once the device is warm.
pub fn pace(data: &Path, device: Device, steps: u64) -> anyhow::Result<f64> {
    let config = Config::read(None, SHIPPED)?;
    let lesson = Generated::new(&crate::catalogue(data)?, &[], 0)?;
    let start = start::fresh(&Config { steps, ..config.clone() }, &lesson)?;
    let time = |steps: u64| {
        let started = std::time::Instant::now();
        Run { config: &Config { steps, ..config.clone() }, lesson: &lesson, device, out: None, quiet: true }
            .train(&start)?;
        anyhow::Ok(1000.0 * started.elapsed().as_secs_f64())
    };
    time(steps + 1)?;
    Ok((time(steps + 1)? - time(1)?) / steps as f64)
}

/// Writes a model folder, which `docent build --models` takes, and prints the report.
fn export(model: &Trained, config: &Config, report: &str, out: &Path) -> anyhow::Result<()> {
    let config = Config { model: model.0.config.clone(), ..config.clone() };
    checkpoint::replace(out, "card.bin", &model.0.to_bytes()?)?;
    checkpoint::replace(out, "card.toml", toml::to_string(&config)?.as_bytes())?;
    publish(out, "card.txt", report)
}

fn publish(out: &Path, name: &str, text: &str) -> anyhow::Result<()> {
    print!("{text}");
    checkpoint::replace(out, name, text.as_bytes())
}
