//! `docent-train scorer`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use docent_answer::ask::{Features, Guide, Scorer};
use docent_answer::classifiers::Classifiers;
use docent_answer::perceptron::Perceptron;
use docent_answer::reader::Reader;
use docent_cards::Dice;
use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::indexes::embedder::Embedder;
use docent_catalogue::memory;
use docent_kb::classifiers;
use docent_kb::exhibition::Exhibition;
use docent_models::EMBEDDER_WEIGHTS;
use docent_models::backend::cpu_reader;
use docent_questions::corpus::files;
use docent_questions::score::Question;
use docent_questions::scorer::{Example, Reliability, choices, curve};
use docent_questions::{plain, visitors};
use docent_shared::costume::Costume;
use docent_shared::model::ClassifierFiles;
use docent_shared::record::Record;
use rayon::prelude::*;
use serde_json::json;

use crate::checkpoint::replace;
use crate::remembering::{Memory, Remembering};
use crate::scoring::json_lines;

/// One in so many questions is held out for the report.
const HELD_OUT: usize = 5;
/// The file of the reader's scores.
const READ: &str = "read.bin";

#[derive(clap::Args)]
pub struct Options {
    /// An exhibition folder, or a folder with one under `heritage/`
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// Holds `calibration/`, `development/` and `plain.tsv`
    #[arg(long, value_name = "DIR", default_value = "train/questions")]
    questions: PathBuf,
    /// Gets scorer.bin, candidates.jsonl for looking into errors, and read.bin, which saves a second run the reading
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Holds a reader.bin, a question.bin and a weigher.bin, to use in place of the shipped ones
    #[arg(long, value_name = "DIR")]
    models: Option<PathBuf>,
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
    async fn examples(
        &self,
        costume: &Costume,
        models: Option<&Path>,
        remembered: &Memory,
    ) -> anyhow::Result<Vec<[Example; 2]>> {
        let vectors = docent_kb::site::vectors::files(&self.records, &Embedder::from_bytes(EMBEDDER_WEIGHTS)?)?;
        let site = memory::site_with_vectors(&self.records, Some(costume), Some(EMBEDDER_WEIGHTS), &vectors).into();
        let reader = Reader::new(Box::new(Remembering(cpu_reader(crate::reader_files(models)?)?, remembered.clone())))?;
        // The shipped scorer may not fit new features. Without one, the first candidate settles a question's history.
        let scorer = Perceptron::from_bytes(classifiers::FILES.scorer).map(Scorer).unwrap_or_default().0.to_bytes()?;
        let weigher = models.map(|folder| std::fs::read(folder.join("weigher.bin"))).transpose()?;
        let weigher = weigher.as_deref().unwrap_or(classifiers::FILES.weigher);
        let classifiers =
            Classifiers::from_files(&ClassifierFiles { scorer: &scorer[..], weigher, ..classifiers::FILES })?;
        let guide = Guide::new(&site, &classifiers, Some(&reader));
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
const NATIONAL_BATCHES: usize = 12;
/// So many plain questions are drawn on the national catalogue. The graph and the demo get half, and a hall an eighth.
const PLAIN: usize = 800;

fn batches(options: &Options, demo: &Exhibition) -> anyhow::Result<Vec<Batch>> {
    let (folder, national) = (&options.questions, crate::catalogue(&options.data)?);
    let (templates, mut dice) = (plain::templates(&folder.join("plain.tsv"))?, Dice::new(options.seed, 0));
    let named =
        |set: &'static str, questions: Vec<Question>| questions.into_iter().map(move |question| (set, question));

    let catalogue = Catalogue::new(national.clone());
    let marked = |lines: &[visitors::Labelled], catalogue: &Catalogue| {
        lines.iter().map(|line| line.marked(catalogue)).collect::<anyhow::Result<Vec<_>>>()
    };
    let written = marked(&visitors::read(&folder.join("calibration/visitors"))?, &catalogue)?;
    let mut questions: Vec<_> = named("visitors", written).collect();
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
    for visitors::Hall { catalogue: hall, questions } in visitors::halls(&folder.join("calibration/halls"))? {
        let (records, written) = (hall.records().to_vec(), named("halls", marked(&questions, &hall)?));
        let made = named("plain", plain::on_records(&templates, &hall, PLAIN / 8, &mut dice));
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

fn train(examples: &[&Example], seed: u64) -> Scorer {
    Scorer(crate::perceptron::train(&choices(examples).iter().collect::<Vec<_>>(), seed))
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let demo = Exhibition::demo()?;
    let batches = batches(options, &demo)?;
    let reader = docent_shared::site::content_hash(&crate::reader_files(options.models.as_deref())?.reader);
    let remembered = Memory::read(&options.out.join(READ), &reader);
    let asked = batches
        .par_iter()
        .with_max_len(1)
        .map(|batch| pollster::block_on(batch.examples(&demo.costume.graph, options.models.as_deref(), &remembered)));
    let pairs: Vec<[Example; 2]> = asked.collect::<anyhow::Result<Vec<_>>>()?.into_iter().flatten().collect();
    replace(&options.out, READ, &remembered.to_bytes(&reader)?)?;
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
