//! `docent-train benchmarks`: the card network, trained anew on each public set. The weights are not kept.

use std::path::PathBuf;

use docent_cards::documents::{Benchmark, NAMES};

use super::config::Config;
use super::frozen::Frozen;
use super::training::Run;
use super::{Common, plots, publish, start};

#[derive(clap::Args)]
pub struct Options {
    /// A folder with NAME.tar.gz, or with those under `benchmarks/`
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// Without any, all four
    #[arg(value_parser = NAMES, default_values = NAMES)]
    names: Vec<String>,
    /// A pretrained encoder, by folder or hub name, whose states the network gets beside its characters
    #[arg(long, value_name = "NAME")]
    frozen: Option<String>,
    /// Takes the states after so many of its layers
    #[arg(long, value_name = "N", requires = "frozen")]
    layers: Option<usize>,
    #[command(flatten)]
    common: Common,
}

pub fn run(Options { data, names, frozen, layers, common }: &Options) -> anyhow::Result<()> {
    let mut config = Config::read(common.config.as_deref(), include_str!("../../settings/documents.toml"))?;
    let open = |name: &String| Benchmark::open(&crate::data_folder(data, "benchmarks"), name);
    let benchmarks: Vec<Benchmark> = names.iter().map(open).collect::<anyhow::Result<_>>()?;
    let frozen = frozen.as_deref().map(|name| Frozen::open(name, *layers)).transpose()?;
    config.model.pieces = frozen.as_ref().map(|frozen| frozen.width);
    let mut table = String::from(
        "| Set | Training, validation and test pages | Metric | Validation | Test | Test, if every label were right |\n| --- | --- | --- | --- | --- | --- |\n",
    );
    let mut points = Vec::new();
    for (name, mut lesson) in names.iter().zip(benchmarks) {
        eprintln!("{name}");
        lesson.pieces = frozen.as_ref().map(|frozen| frozen.read(&lesson)).unwrap_or_default();
        let lesson = &lesson;
        let run = Run { config: &config, lesson, device: common.backend, out: None, quiet: false };
        let model = run.train(&start::fresh(&config, lesson)?)?;
        let pages = [&lesson.training, &lesson.validation, &lesson.test].map(|part| part.len().to_string()).join(", ");
        let (validation, test) = (lesson.score(&model, &lesson.validation)?, lesson.score(&model, &lesson.test)?);
        let rows = validation.into_iter().zip(test).zip(lesson.ceiling(&lesson.test)?);
        for (((_, validation), (metric, test)), (_, ceiling)) in rows {
            table += &format!("| {name} | {pages} | {metric} | {validation:.3} | {test:.3} | {ceiling:.3} |\n");
            points.push((format!("{name}, {metric}"), vec![vec![validation], vec![test]]));
        }
    }
    publish(&common.out, "benchmarks.md", &table)?;
    plots::dots(&common.out, "benchmarks.svg", "F1", &["validation", "test"], &points)
}
