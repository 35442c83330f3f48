//! The settings of a run. `train/card.toml` explains them.

use std::path::Path;

use anyhow::{Context, ensure};
use docent_models::card::CardConfig;
use serde::{Deserialize, Serialize};

const SHIPPED: &str = include_str!("../../card.toml");
const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    pub format: u32,
    pub seed: u64,
    pub steps: u64,
    pub batch: usize,
    pub learning_rate: f64,
    pub warmup_steps: u64,
    pub node_masking: f32,
    pub edge_deletion: f32,
    pub vocabulary: usize,
    pub checkpoint_every: u64,
    pub validate_every: u64,
    pub validation_cards: u64,
    pub model: CardConfig,
}

impl Config {
    pub fn read(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path else { return Self::parse(SHIPPED) };
        std::fs::read_to_string(path)
            .map_err(anyhow::Error::from)
            .and_then(|text| Self::parse(&text))
            .with_context(|| path.display().to_string())
    }

    fn parse(text: &str) -> anyhow::Result<Self> {
        let config: Self = toml::from_str(text)?;
        ensure!(config.format <= FORMAT, "format {} needs a newer Docent", config.format);
        ensure!(
            ![config.steps, config.batch as u64, config.checkpoint_every, config.validate_every].contains(&0),
            "steps, batch, checkpoint_every and validate_every must be above zero"
        );
        ensure!(
            [config.node_masking, config.edge_deletion].iter().all(|rate| (0.0..=1.0).contains(rate)),
            "node_masking and edge_deletion must be between 0 and 1"
        );
        ensure!(config.learning_rate > 0.0, "learning_rate must be above zero");
        config.model.fault().map_or(Ok(config), |fault| Err(anyhow::anyhow!(fault)))
    }

    /// It rises through the warm-up, holds, and falls to nothing over the last half.
    pub fn learning_rate_at(&self, step: u64) -> f64 {
        let rising = (step + 1) as f64 / self.warmup_steps.max(1) as f64;
        let falling = 2.0 * (self.steps - step) as f64 / self.steps as f64;
        self.learning_rate * rising.min(falling).min(1.0)
    }
}
