//! `docent-train scorer`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use docent_cards::Dice;
use docent_engine::ask::{Features, Guide};
use docent_engine::catalogue::Catalogue;
use docent_engine::memory;
use docent_engine::reader::Reader;
use docent_engine::search::embedder::Embedder;
use docent_kb::exhibition::Exhibition;
use docent_models::backend::cpu_reader;
use docent_models::{EMBEDDER_WEIGHTS, reader_files};
use docent_questions::corpus::files;
use docent_questions::score::Question;
use docent_questions::scorer::{Example, Reliability, curve, train};
use docent_questions::{plain, visitors};
use docent_shared::costume::Costume;
use docent_shared::record::Record;
use rayon::prelude::*;
use serde_json::json;

use crate::checkpoint::replace;
use crate::scoring::json_lines;

/// One in so many questions is held out for the report.
const HELD_OUT: usize = 5;

#[derive(clap::Args)]
pub struct Options {
    /// An exhibition folder, or a folder with one under `heritage/`
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// Holds `visitors/`, `halls/`, `calibration/`, `development/` and `plain.tsv`
    #[arg(long, value_name = "DIR", default_value = "train/questions")]
    questions: PathBuf,
    /// Gets scorer.bin, and candidates.jsonl for looking into errors
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

/// Records, and the questions on them, each with the name of its set.
struct Batch {
    records: Vec<Record>,
    questions: Vec<(&'static str, Question)>,
}

impl Batch {
    /// Each question with the shipped models, and without, as before their download.
    async fn examples(&self, costume: &Costume) -> anyhow::Result<Vec<[Example; 2]>> {
        let vectors = docent_kb::site::vectors::files(&self.records, &Embedder::from_bytes(EMBEDDER_WEIGHTS)?)?;
        let site = memory::site_with_vectors(&self.records, Some(costume), Some(EMBEDDER_WEIGHTS), &vectors);
        let reader = Reader::new(cpu_reader(reader_files())?)?;
        let guide = Guide::new(&site, Some(&reader));
        let mut examples = Vec::new();
        for (set, question) in &self.questions {
            examples.push([
                Example::of(&guide, set, question).await?,
                Example::of(&guide.by_keywords(), set, question).await?,
            ]);
        }
        Ok(examples)
    }
}

/// The national catalogue's questions are dealt into this many batches, to be asked side by side.
const NATIONAL_BATCHES: usize = 4;
/// So many plain questions are drawn on the national catalogue. The graph and the demo get half, and a hall a twentieth.
const PLAIN: usize = 800;

fn batches(options: &Options, demo: &Exhibition) -> anyhow::Result<Vec<Batch>> {
    let (folder, national) = (&options.questions, crate::catalogue(&options.data)?);
    let (templates, mut dice) = (plain::templates(&folder.join("plain.tsv"))?, Dice::new(options.seed, 0));
    let named =
        |set: &'static str, questions: Vec<Question>| questions.into_iter().map(move |question| (set, question));

    let catalogue = Catalogue::new(national.clone());
    let mut questions = Vec::new();
    for file in files(&folder.join("visitors"), "tsv")? {
        questions.extend(named("visitors", visitors::read(&file, &catalogue)?));
    }
    for set in ["calibration", "development"] {
        for file in files(&folder.join(set), "jsonl")? {
            questions.extend(named(set, json_lines(&file)?));
        }
    }
    questions.extend(named("plain", plain::on_records(&templates, &catalogue, PLAIN, &mut dice)));
    questions.extend(named("plain", plain::on_entities(&templates, &demo.costume.graph, PLAIN / 2, &mut dice)));
    let dealt = |first: usize| questions.iter().skip(first).step_by(NATIONAL_BATCHES).cloned().collect();
    let mut batches: Vec<Batch> =
        (0..NATIONAL_BATCHES).map(|first| Batch { records: national.clone(), questions: dealt(first) }).collect();

    // The demo alone has English prose.
    let on_demo = plain::on_records(&templates, &Catalogue::new(demo.records.clone()), PLAIN / 2, &mut dice);
    batches.push(Batch { records: demo.records.clone(), questions: named("plain", on_demo).collect() });
    for file in files(&folder.join("halls"), "jsonl")? {
        let records = visitors::hall(&file)?;
        let hall = Catalogue::new(records.clone());
        let written = named("halls", visitors::read(&file.with_extension("tsv"), &hall)?);
        let made = named("plain", plain::on_records(&templates, &hall, PLAIN / 20, &mut dice));
        batches.push(Batch { records, questions: written.chain(made).collect() });
    }
    Ok(batches)
}

fn json_line(example: &Example) -> String {
    let candidates = example.candidates.iter().map(|candidate| {
        let named = Features::NAMES.iter().map(|name| name.to_string()).zip(candidate.features.values());
        let features: serde_json::Map<_, _> = named.map(|(name, value)| (name, value.into())).collect();
        json!({"text": candidate.said.text, "right": example.is_right(candidate), "features": features})
    });
    let Question { question, answer, .. } = &example.question;
    let candidates: Vec<_> = candidates.collect();
    format!("{}\n", json!({"set": example.set, "question": question, "answer": answer, "candidates": candidates}))
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let demo = Exhibition::demo()?;
    let batches = batches(options, &demo)?;
    let asked = batches.par_iter().with_max_len(1).map(|batch| pollster::block_on(batch.examples(&demo.costume.graph)));
    let pairs: Vec<[Example; 2]> = asked.collect::<anyhow::Result<Vec<_>>>()?.into_iter().flatten().collect();
    replace(&options.out, "candidates.jsonl", pairs.iter().flatten().map(json_line).collect::<String>().as_bytes())?;

    let all: Vec<&Example> = pairs.iter().flatten().collect();
    let kept = pairs.iter().enumerate().filter(|(number, _)| number % HELD_OUT > 0);
    let kept: Vec<&Example> = kept.flat_map(|(_, pair)| pair).collect();
    let (trial, scorer) = rayon::join(|| train(&kept, options.seed), || train(&all, options.seed));
    replace(&options.out, "scorer.bin", &scorer.0.to_bytes()?)?;

    let held_out: Vec<&Example> = pairs.iter().step_by(HELD_OUT).map(|[with_models, _]| with_models).collect();
    println!("{} questions. Of a scorer that didn't learn from these {}:", pairs.len(), held_out.len());
    for set in held_out.iter().map(|example| &example.set).collect::<BTreeSet<_>>() {
        println!("\n{set}\n{}", curve(&trial, held_out.iter().copied().filter(|example| example.set == *set)));
    }
    println!("\n{}", Reliability::of(&trial, &held_out));
    Ok(())
}
