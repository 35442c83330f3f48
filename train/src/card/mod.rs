//! `docent-train card`.

mod config;
mod data;
mod training;

use std::path::PathBuf;

use self::config::Config;
use self::training::train;
use crate::device::{Device, on_device};

#[derive(clap::Args)]
pub struct Options {
    /// An exhibition folder, or a folder with one under `heritage/`
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// Gets card.bin, the settings and a checkpoint
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A copy of train/card.toml; without it, the shipped model's settings
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t = Device::Cpu)]
    backend: Device,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let config = Config::read(options.config.as_deref())?;
    let records = crate::catalogue(&options.data)?;
    on_device!(options.backend, train(&config, &records, &options.out))
}
