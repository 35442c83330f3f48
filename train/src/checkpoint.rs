//! A run's state, in one file that is replaced whole, so a kill at any moment leaves a good one.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, ensure};
use burn::prelude::Backend;
use burn::record::{BinBytesRecorder, FullPrecisionSettings, Record, Recorder};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const FILE: &str = "checkpoint.bin";
const FORMAT: u32 = 1;

/// The file's first line. Burn's record of the model and the optimiser follows it.
#[derive(Serialize, Deserialize)]
pub struct Progress<C, V> {
    format: u32,
    pub step: u64,
    config: C,
    /// Whatever else the run must know.
    pub state: V,
}

pub fn save<B: Backend>(
    folder: &Path,
    step: u64,
    config: &impl Serialize,
    state: &impl Serialize,
    record: impl Record<B>,
) -> anyhow::Result<()> {
    let mut bytes = serde_json::to_vec(&Progress { format: FORMAT, step, config, state })?;
    bytes.push(b'\n');
    bytes.extend(BinBytesRecorder::<FullPrecisionSettings>::default().record(record, ())?);
    replace(folder, FILE, &bytes)
}

/// `None` if the run has not started.
pub fn load<B: Backend, R: Record<B>, C: DeserializeOwned + PartialEq, V: DeserializeOwned>(
    folder: &Path,
    config: &C,
    device: &B::Device,
) -> anyhow::Result<Option<(Progress<C, V>, R)>> {
    let path = folder.join(FILE);
    let read = || {
        let bytes = std::fs::read(&path)?;
        let end = bytes.iter().position(|&byte| byte == b'\n').context("it is cut short")?;
        let progress: Progress<C, V> = serde_json::from_slice(&bytes[..end])?;
        ensure!(progress.format <= FORMAT, "format {} needs a newer Docent", progress.format);
        ensure!(progress.config == *config, "it was made with other settings; use those, or another --out folder");
        Ok((progress, BinBytesRecorder::<FullPrecisionSettings>::default().load(bytes[end + 1..].to_vec(), device)?))
    };
    path.exists().then(read).transpose().with_context(|| format!("could not resume from {}", path.display()))
}

/// Writes a file beside its place, and then moves it there.
pub fn replace(folder: &Path, name: &str, bytes: &[u8]) -> anyhow::Result<()> {
    let write = || {
        std::fs::create_dir_all(folder)?;
        let partial = folder.join(format!("{name}.partial"));
        let mut file = std::fs::File::create(&partial)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        std::fs::rename(partial, folder.join(name))
    };
    write().with_context(|| format!("could not write {name} in {}", folder.display()))
}
