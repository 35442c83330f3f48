//! `docent-train pace`: the time of a training step, for `make bench`.

use std::path::PathBuf;
use std::time::Instant;

use burn::module::Module;
use burn::optim::{AdamWConfig, Optimizer};
use docent_models::reader::TrainedReader;
use docent_questions::examples::Example;
use docent_shared::reading::Marked;
use serde_json::{Value, json};

use crate::device::{Device, on_device};
use crate::host::Trainer;
use crate::reading::gradients;

const TOKENS: usize = 128;

#[derive(clap::Args)]
pub struct Options {
    /// An exhibition folder, or a folder with one under `heritage/`
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    #[arg(long, value_enum, default_value_t = Device::Cpu)]
    backend: Device,
    /// The reader's excerpts in a step
    #[arg(long, default_value_t = 64, value_parser = clap::value_parser!(u16).range(1..))]
    batch: u16,
    /// So many steps are timed, after as many to warm up
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    steps: u16,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let mut report = on_device!(options.backend, reader(options))?;
    report["card_ms"] = crate::card::pace(&options.data, options.backend, options.steps.into())?.into();
    println!("{report}");
    Ok(())
}

/// The shipped reader, with all its parameters free.
fn reader<B: Trainer>(options: &Options, threads: usize) -> anyhow::Result<Value> {
    let (device, steps) = (B::Device::default(), usize::from(options.steps));
    let TrainedReader { network, config, vocabulary, .. } =
        TrainedReader::<B>::from_bytes(docent_models::reader_weights()?, &device)?;
    let (mut network, mut optimiser) = (network.fork(&device), AdamWConfig::new().init());
    let example = || Example {
        marked: Marked { tokens: (0..TOKENS).collect(), marks: Vec::new() },
        sentences: vec![20..40, 60..70],
        spans: vec![[25, 30]],
    };
    let batch: Vec<Example> = std::iter::repeat_with(example).take(options.batch.into()).collect();
    let mut times = Vec::new();
    for _ in 0..2 * steps {
        let started = Instant::now();
        let (_, gradients) = gradients(&network, &batch, batch.len(), threads);
        network = optimiser.step(1e-5, network, gradients);
        B::sync(&device)?;
        times.push(1000.0 * started.elapsed().as_secs_f64());
    }
    times[steps..].sort_by(f64::total_cmp);
    Ok(json!({
        "layers": config.layers, "width": config.width, "heads": config.heads, "feed_forward": config.feed_forward,
        "vocabulary": vocabulary.pieces.len(), "batch": options.batch, "tokens": TOKENS, "steps": steps,
        "reader_ms": times[steps + steps / 2],
    }))
}
