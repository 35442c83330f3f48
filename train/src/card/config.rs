//! The settings of a run. `train/settings/card.toml` explains them.

use std::path::Path;

use anyhow::{Context, bail};
use docent_cards::layout::Family;
use docent_cards::lesson::Noise;
use docent_models::card::CardConfig;
use serde::{Deserialize, Serialize};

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
    #[serde(default = "usual_character_masking")]
    pub character_masking: f32,
    pub vocabulary: usize,
    #[serde(default)]
    pub lexicon: usize,
    pub pretrained: Option<String>,
    #[serde(default)]
    pub left_out: Vec<Family>,
    pub checkpoint_every: u64,
    pub validate_every: u64,
    pub validation_cards: u64,
    #[serde(default)]
    pub patience: u32,
    pub model: CardConfig,
}

fn usual_character_masking() -> f32 {
    0.015
}

impl Config {
    /// The file at `path`, or else the text of the `usual` one.
    pub fn read(path: Option<&Path>, usual: &str) -> anyhow::Result<Self> {
        let Some(path) = path else { return Self::parse(usual) };
        Self::parse(&docent_kb::exhibition::read_text(path)?).with_context(|| path.display().to_string())
    }

    fn parse(text: &str) -> anyhow::Result<Self> {
        let config: Self = toml::from_str(text)?;
        let Some((setting, cause)) = config.fault() else { return Ok(config) };
        let names =
            |line: &str| line.trim_start_matches(['[', ' ']).split(['=', ' ', ']', '.']).any(|word| word == setting);
        let line = text.lines().position(|line| names(line.split(['#', '{']).next().unwrap_or_default()));
        bail!("line {}: {setting} {cause}", line.unwrap_or(0) + 1)
    }

    fn fault(&self) -> Option<(&'static str, &'static str)> {
        let (is_share, share) = (|rate: f32| (0.0..=1.0).contains(&rate), "must be from 0 to 1");
        let rules = [
            (self.format <= FORMAT, "format", "needs a newer Docent"),
            ((1..=1 << 32).contains(&self.steps), "steps", "must be from 1 to 2^32"),
            ((1..=4096).contains(&self.batch), "batch", "must be from 1 to 4096"),
            (self.checkpoint_every > 0, "checkpoint_every", "must be above zero"),
            (self.validate_every > 0, "validate_every", "must be above zero"),
            (self.learning_rate > 0.0, "learning_rate", "must be above zero"),
            (is_share(self.node_masking), "node_masking", share),
            (is_share(self.edge_deletion), "edge_deletion", share),
            (is_share(self.character_masking), "character_masking", share),
            (
                Family::all().any(|family| !self.left_out.contains(&family)),
                "left_out",
                "must leave a layout to train on",
            ),
        ];
        rules.into_iter().find(|(holds, ..)| !holds).map(|(_, setting, cause)| (setting, cause)).or(self.model.fault())
    }

    pub fn noise(&self) -> Noise {
        Noise { nodes: self.node_masking, edges: self.edge_deletion, characters: self.character_masking }
    }

    /// It rises through the warm-up, holds, and falls to nothing over the last half.
    pub fn learning_rate_at(&self, step: u64) -> f64 {
        let rising = (step + 1) as f64 / self.warmup_steps.max(1) as f64;
        let falling = 2.0 * (self.steps - step) as f64 / self.steps as f64;
        self.learning_rate * rising.min(falling).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_settings_file_of_the_card_model_is_sound() {
        for name in ["card", "paper", "tune", "experiments", "documents"] {
            Config::read(Some(format!("{}/settings/{name}.toml", env!("CARGO_MANIFEST_DIR")).as_ref()), "").unwrap();
        }
    }
}
