//! The settings of a run. `train/settings/reading.toml` explains them.

use std::path::Path;

use anyhow::{Context, ensure};
use docent_questions::examples::Shares;
use serde::{Deserialize, Serialize};

const SHIPPED: &str = include_str!("../../settings/reading.toml");
const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    pub format: u32,
    pub seed: u64,
    pub pretrained: String,
    /// The most tokens that are kept of the pretrained model's.
    #[serde(default = "usual_vocabulary")]
    pub vocabulary: usize,
    pub reader: Reader,
    pub embedder: Embedder,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reader {
    pub layers: usize,
    pub epochs: usize,
    #[serde(default)]
    pub shares: Shares,
    pub batch: usize,
    pub learning_rate: f64,
    pub checkpoint_every: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Embedder {
    /// In place of the reader's.
    pub pretrained: Option<String>,
    pub width: usize,
    pub steps: usize,
    pub batch: usize,
    pub learning_rate: f64,
}

fn usual_vocabulary() -> usize {
    11_000
}

impl Config {
    pub fn read(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path else { return Self::parse(SHIPPED) };
        let read = || Self::parse(&std::fs::read_to_string(path)?);
        read().with_context(|| path.display().to_string())
    }

    fn parse(text: &str) -> anyhow::Result<Self> {
        let config: Self = toml::from_str(text)?;
        let Self { format, reader, embedder, .. } = &config;
        ensure!(*format <= FORMAT, "format {format} needs a newer Docent");
        ensure!(
            ![reader.epochs, reader.batch, reader.checkpoint_every, embedder.width, embedder.batch].contains(&0),
            "epochs, batch, checkpoint_every and width must be above zero"
        );
        ensure!(reader.learning_rate.min(embedder.learning_rate) > 0.0, "learning_rate must be above zero");
        Ok(config)
    }
}

/// The share of the learning rate at a step: it rises through the first twentieth, and then falls to nothing.
pub fn schedule(step: usize, steps: usize) -> f64 {
    let done = (step + 1) as f64 / (steps + 1) as f64;
    (20.0 * done).min((1.0 - done) / 0.95)
}
