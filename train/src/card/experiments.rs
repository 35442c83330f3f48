//! `docent-train experiment`: the paper's ablation, sweeps and scores by field, on simulated cards.

use std::path::PathBuf;

use docent_cards::generated::Generated;
use docent_cards::layout::Family;
use docent_shared::field::Field;
use docent_shared::site::content_hash;
use rayon::prelude::*;

use super::config::Config;
use super::start::{self, Model};
use super::training::{Run, Trained};
use super::{Common, plots, publish};
use crate::checkpoint;

const SEEDS: u64 = 3;
const SERIES: [&str; 2] = ["layouts of training", "layouts left out"];

#[derive(Clone, Copy, clap::ValueEnum)]
enum Experiment {
    /// The whole model, the model without each of its parts, and text alone
    Ablation,
    /// k, the two rates and the depth
    Sweeps,
    /// Precision, recall and F1 by field, the confusion matrix and ROC curves
    Fields,
}

#[derive(clap::Args)]
pub struct Options {
    experiment: Experiment,
    /// An exhibition folder, or a folder with one under `heritage/`
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// For `fields`, a model folder in the place of the shipped model
    #[arg(long, value_name = "MODEL")]
    from: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

type Change<'a> = &'a dyn Fn(&mut Config);

struct Laboratory<'a> {
    config: Config,
    lesson: Generated,
    common: &'a Common,
}

pub fn run(Options { experiment, data, from, common }: &Options) -> anyhow::Result<()> {
    let config = Config::read(common.config.as_deref(), include_str!("../../settings/experiments.toml"))?;
    let lesson = Generated::new(&crate::catalogue(data)?, &config.left_out, config.validation_cards)?;
    let laboratory = Laboratory { config, lesson, common };
    match experiment {
        Experiment::Ablation => laboratory.ablation(),
        Experiment::Sweeps => laboratory.sweeps(),
        Experiment::Fields => {
            let shipped = || Ok(Model::from_bytes(docent_models::CARD_WEIGHTS, &Default::default())?);
            laboratory.fields(&from.as_deref().map_or_else(shipped, start::from_file)?.into())
        }
    }
}

fn summary(scores: &[f64]) -> String {
    let mean = scores.iter().sum::<f64>() / scores.len() as f64;
    let deviation = (scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (scores.len() - 1) as f64).sqrt();
    if scores.len() > 1 { format!("{mean:.3} ± {deviation:.3}") } else { format!("{mean:.3}") }
}

impl Laboratory<'_> {
    /// Macro F1 for each of [`SERIES`]. A finished run is kept under `runs/`, and not made again.
    fn scores(&self, config: &Config) -> anyhow::Result<[f64; 2]> {
        let (folder, name) =
            (self.common.out.join("runs"), content_hash(toml::to_string(config)?.as_bytes()) + ".json");
        if let Some(scores) = std::fs::read(folder.join(&name)).ok().and_then(|json| serde_json::from_slice(&json).ok())
        {
            return Ok(scores);
        }
        let run = Run { config, lesson: &self.lesson, device: self.common.backend, out: None, quiet: true };
        let model = run.train(&start::fresh(config, &self.lesson)?)?;
        let score = |families: &[Family]| self.lesson.measure(&model, families).map(|scores| scores.0.macro_f1());
        let scores = [score(&[])?, score(&config.left_out)?];
        checkpoint::replace(&folder, &name, &serde_json::to_vec(&scores)?)?;
        Ok(scores)
    }

    /// Trains each variant with so many seeds, and writes `name.md` and `name.svg`.
    fn compare(&self, name: &str, variants: &[(String, Config)], seeds: u64) -> anyhow::Result<()> {
        let mut table = format!("| Macro F1 | {} |\n| --- | --- | --- |\n", SERIES.join(" | "));
        let seeded = |(_, config): &(String, Config)| {
            (0..seeds).map(|more| Config { seed: config.seed.wrapping_add(more), ..config.clone() }).collect::<Vec<_>>()
        };
        let runs: Vec<Config> = variants.iter().flat_map(seeded).collect();
        let bar = indicatif::ProgressBar::new(runs.len() as u64);
        let scores = runs.par_iter().map(|config| self.scores(config).inspect(|_| bar.inc(1)));
        let (scores, mut points) = (scores.collect::<anyhow::Result<Vec<_>>>()?, Vec::new());
        bar.finish_and_clear();
        for ((label, _), own) in variants.iter().zip(scores.chunks(seeds as usize)) {
            let series = [0, 1].map(|series| own.iter().map(|scores| scores[series]).collect::<Vec<f64>>());
            table += &format!("| {label} | {} | {} |\n", summary(&series[0]), summary(&series[1]));
            points.push((label.clone(), series.into()));
        }
        publish(&self.common.out, &format!("{name}.md"), &table)?;
        plots::dots(&self.common.out, &format!("{name}.svg"), "macro F1", &SERIES, &points)
    }

    fn variant(&self, label: impl ToString, change: Change) -> (String, Config) {
        let mut config = self.config.clone();
        change(&mut config);
        (label.to_string(), config)
    }

    fn ablation(&self) -> anyhow::Result<()> {
        let variants = [
            self.variant("Whole model", &|_| ()),
            self.variant("No node masking", &|config| config.node_masking = 0.0),
            self.variant("No edge deletion", &|config| config.edge_deletion = 0.0),
            self.variant("No positional attention", &|config| config.model.positional_attention = false),
            self.variant("No BiLSTM", &|config| config.model.bilstm = false),
            self.variant("No lexicon", &|config| config.lexicon = 0),
            self.variant("Text only", &|config| config.model.graph_layers = 0),
        ];
        self.compare("ablation", &variants, SEEDS)
    }

    fn sweeps(&self) -> anyhow::Result<()> {
        let rates = [0.0, 0.05, 0.15, 0.3];
        let variants = [
            [2, 4, 6, 10].map(|k| self.variant(format!("k = {k}"), &|config| config.model.neighbours = k)),
            rates.map(|rate| self.variant(format!("node masking {rate}"), &|config| config.node_masking = rate)),
            rates.map(|rate| self.variant(format!("edge deletion {rate}"), &|config| config.edge_deletion = rate)),
            [1, 2, 3, 4]
                .map(|depth| self.variant(format!("depth {depth}"), &|config| config.model.graph_layers = depth)),
        ];
        self.compare("sweeps", variants.as_flattened(), 1)
    }

    fn fields(&self, model: &Trained) -> anyhow::Result<()> {
        let (score, curves) = self.lesson.measure(model, &Family::all().collect::<Vec<_>>())?;
        let mut table =
            String::from("| Field | Precision | Recall | F1 | Area under ROC |\n| --- | --- | --- | --- | --- |\n");
        let mut lines = Vec::new();
        for (field, [precision, recall, f1]) in score.by_field() {
            let (points, area) = curves.roc(field);
            table += &format!("| `{}` | {precision:.3} | {recall:.3} | {f1:.3} | {area:.4} |\n", field.key());
            lines.push((field.key(), points));
        }
        let names: Vec<&str> = Field::ALL.into_iter().map(Field::key).chain(["none"]).collect();
        table +=
            &format!("\n| Characters, true by row | {} |\n|{}\n", names.join(" | "), " --- |".repeat(names.len() + 1));
        for (name, row) in names.iter().zip(curves.confusion) {
            table += &format!("| {name} | {} |\n", row.map(|count| count.to_string()).join(" | "));
        }
        publish(&self.common.out, "fields.md", &table)?;
        plots::matrix(&self.common.out, "confusion.svg", &names, &curves.confusion.map(Vec::from))?;
        plots::roc(&self.common.out, "roc.svg", &lines)
    }
}
