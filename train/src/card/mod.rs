//! `docent-train card`.

mod checkpoint;
mod config;
mod data;
mod training;

use std::path::PathBuf;

use burn::backend::{Autodiff, Flex};

use self::config::Config;
use self::training::train;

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

#[derive(Clone, Copy, clap::ValueEnum)]
enum Device {
    Cpu,
    /// Needs a build with `--features wgpu`
    Wgpu,
    /// Needs a build with `--features cuda`
    Cuda,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let config = Config::read(options.config.as_deref())?;
    let records = crate::catalogue(&options.data)?;
    match options.backend {
        // Operations this small don't spread over cores, so each core takes a part of the batch.
        Device::Cpu => train::<Autodiff<Flex>>(&config, &records, &options.out, rayon::current_num_threads()),
        #[cfg(feature = "wgpu")]
        Device::Wgpu => train::<Autodiff<burn::backend::Wgpu>>(&config, &records, &options.out, 1),
        #[cfg(not(feature = "wgpu"))]
        Device::Wgpu => anyhow::bail!(
            "this build has no wgpu backend; build it with `cargo build --release --features docent-train/wgpu`"
        ),
        #[cfg(feature = "cuda")]
        Device::Cuda => train::<Autodiff<burn::backend::Cuda>>(&config, &records, &options.out, 1),
        #[cfg(not(feature = "cuda"))]
        Device::Cuda => anyhow::bail!(
            "this build has no CUDA backend; build it with `cargo build --release --features docent-train/cuda`"
        ),
    }
}
