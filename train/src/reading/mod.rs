//! `docent-train reader` and `docent-train embedder`.

mod config;
mod embedder;
mod reader;

use std::path::PathBuf;

use docent_questions::corpus::Corpus;
use docent_questions::vocabulary::{self, Kept};

use self::config::Config;
pub use self::config::schedule;
use self::embedder::train as train_embedder;
pub use self::reader::gradients;
use self::reader::train as train_reader;
use crate::device::{Device, on_device};
use crate::pretrained::Pretrained;

#[derive(clap::Args)]
pub struct Options {
    /// A folder with an exhibition under `heritage/` and, if they are to be used, `benchmarks/cmrc2018.tar.gz` and `reading/`
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// Holds the labelled questions: `reading/` and, if wanted, `visitors/`, `halls/` and `topics/`
    #[arg(long, value_name = "DIR", default_value = "train/questions")]
    questions: PathBuf,
    /// Gets the weights, the settings and a checkpoint
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A copy of train/settings/reading.toml; without it, the shipped models' settings
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// A reader.bin to train further, in place of the pretrained model
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Trains nothing, and writes start.bin: the pretrained model cut down, for `--from` on a machine without it
    #[arg(long, conflicts_with = "from")]
    prepare: bool,
    #[arg(long, value_enum, default_value_t = Device::Cpu)]
    backend: Device,
}

/// What both models start from.
struct Run {
    config: Config,
    corpus: Corpus,
}

impl Run {
    fn new(options: &Options) -> anyhow::Result<Self> {
        let config = Config::read(options.config.as_deref())?;
        let corpus = Corpus::read(crate::catalogue(&options.data)?, &options.questions, &options.data)?;
        eprintln!("{corpus}");
        crate::checkpoint::replace(&options.out, "reading.toml", toml::to_string(&config)?.as_bytes())?;
        Ok(Self { config, corpus })
    }

    /// A pretrained model, and the part of its vocabulary that the corpus needs.
    fn pretrained(&self, name: &str) -> anyhow::Result<(Pretrained, Kept)> {
        let pretrained = Pretrained::open(name)?;
        let kept = vocabulary::cut_down(&pretrained.vocabulary, self.corpus.texts(), self.config.vocabulary)?;
        eprintln!("{} tokens in the vocabulary", kept.sources.len());
        Ok((pretrained, kept))
    }
}

pub fn reader(options: &Options) -> anyhow::Result<()> {
    let run = Run::new(options)?;
    if options.prepare {
        return reader::prepare(&run, &options.out);
    }
    on_device!(options.backend, train_reader(&run, options.from.as_deref(), &options.out))
}

pub fn embedder(options: &Options) -> anyhow::Result<()> {
    anyhow::ensure!(options.from.is_none() && !options.prepare, "--from and --prepare are for the reader alone");
    on_device!(options.backend, train_embedder(&Run::new(options)?, &options.out))
}
