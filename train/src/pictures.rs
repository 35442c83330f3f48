//! `docent-train generate`.

use std::path::PathBuf;

use anyhow::Context;
use docent_cards::render::{Fonts, render};
use docent_cards::{Dice, Source, layout};
use docent_scan::photo::to_jpeg;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::json;

#[derive(clap::Args)]
pub struct Options {
    /// An exhibition folder, or a folder with one under `heritage/`
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[arg(long, default_value_t = 20)]
    count: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A font, or a folder to search for fonts with Chinese characters
    #[arg(long, value_name = "PATH", default_value = "/usr/share/fonts")]
    fonts: PathBuf,
    /// Only these families of layouts
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    layouts: Vec<layout::Family>,
    /// Mark the cards as samples, and invent nothing about listed people
    #[arg(long)]
    samples: bool,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let mut source = Source::new(&crate::catalogue(&options.data)?)?;
    source.faithful = options.samples;
    source.families.retain(|family| options.layouts.is_empty() || options.layouts.contains(family));
    let fonts = Fonts::load(&options.fonts)?;
    let write = |name: &str, bytes: &[u8]| {
        std::fs::write(options.out.join(name), bytes)
            .with_context(|| format!("could not write {name} in {}", options.out.display()))
    };
    std::fs::create_dir_all(&options.out).with_context(|| format!("could not create {}", options.out.display()))?;

    let bar = ProgressBar::new(options.count);
    let draw = |card: u64| {
        let dice = &mut Dice::new(options.seed, card);
        let (page, file) = (layout::card(&source, dice), format!("card_{card:03}.jpg"));
        write(&file, &to_jpeg(&render(&page, &fonts, dice), dice.count(65, 88) as u8)?)?;
        bar.inc(1);
        let id = page.record.as_ref().and_then(|record| record.0.split_once(':')?.1.parse::<u64>().ok());
        Ok(json!({"file": file, "layout": page.family, "condition": page.condition, "inheritor_id": id, "fields": page.fields}).to_string() + "\n")
    };
    let truth: String = (0..options.count).into_par_iter().map(draw).collect::<anyhow::Result<_>>()?;
    write("truth.jsonl", truth.as_bytes())
}
