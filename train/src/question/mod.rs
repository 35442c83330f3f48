//! `docent-train question` and `docent-train entities`: the question model, and its tagger beside the paper's.

pub mod pipelines;
mod training;
pub mod weigher;

use std::path::PathBuf;

use anyhow::Context;
use burn::backend::{Autodiff, Flex};
use burn::prelude::Tensor;
use docent_answer::costume::crf;
use docent_answer::costume::graph::Graph;
use docent_answer::costume::lexicon::Lexicon;
use docent_answer::costume::parser::{Parser, RERANKED, best};
use docent_catalogue::tokens::Tokenizer;
use docent_models::question::{Heads, Questioner, Variant};
use docent_models::reader::TrainedReader;
use docent_questions::costume::templates::{self, Split};
use docent_questions::costume::{Spans, benchmarks};
use docent_shared::model::ReaderFiles;

use self::training::{Encoded, Run, encode, host, states, transitions};

const WHOLE: Variant = Variant { lstm: true, attention: true, ranker: true };
/// Each with the paper's F1 for it on RoBERTa: on its own questions, and on KgCLUE.
const VARIANTS: [(&str, Variant, [f32; 2]); 3] = [
    ("CRF", Variant { lstm: false, attention: false, ranker: false }, [0.9007, 0.8026]),
    ("BiLSTM-CRF", Variant { lstm: true, attention: false, ranker: false }, [0.9038, 0.7765]),
    ("BiLSTM-SDPA-CRF", Variant { ranker: false, ..WHOLE }, [0.9168, 0.8141]),
];

/// The heads are too small to gain from a GPU.
type Training = Autodiff<Flex>;

#[derive(clap::Args)]
pub struct Settings {
    /// Holds the templates under `costume/`, and questions on other things under `reading/`
    #[arg(long, value_name = "DIR", default_value = "train/questions")]
    questions: PathBuf,
    /// The reader whose encoder is used; without it, the shipped one
    #[arg(long, value_name = "FILE")]
    reader: Option<PathBuf>,
    /// How often each template is filled
    #[arg(long, value_name = "N", default_value_t = 4)]
    times: usize,
    #[arg(long, value_name = "N", default_value_t = 4)]
    epochs: usize,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

#[derive(clap::Args)]
pub struct Options {
    /// Gets question.bin
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    settings: Settings,
}

#[derive(clap::Args)]
pub struct EntityOptions {
    /// A folder with `benchmarks/kgclue.tar.gz`; without it, KgCLUE is left out
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

fn graph() -> anyhow::Result<Graph> {
    Ok(Graph::new(docent_kb::exhibition::Exhibition::demo()?.costume.graph))
}

impl Settings {
    fn reader(&self) -> anyhow::Result<(Vec<u8>, TrainedReader<Flex>)> {
        let read = |path: &PathBuf| std::fs::read(path).with_context(|| format!("could not read {}", path.display()));
        let file = self.reader.as_ref().map_or_else(|| Ok(docent_models::reader_weights()?), read)?;
        Ok((
            file.clone(),
            TrainedReader::from_files(ReaderFiles { reader: file, question: Vec::new() }, &Default::default())?,
        ))
    }

    fn run(&self, variant: Variant) -> Run {
        Run { variant, epochs: self.epochs, seed: self.seed, threads: rayon::current_num_threads() }
    }

    /// For training; for testing with the whole lexicon; and for testing with one that lacks the test's things.
    fn examples(&self, reader: &TrainedReader<Flex>, graph: &Graph) -> anyhow::Result<[Vec<Encoded>; 3]> {
        let seen = Lexicon::new(&templates::entities(graph, Split::Training).cloned().collect::<Vec<_>>());
        let templates = templates::read(&self.questions.join("costume"))?;
        let [training, test] = [Split::Training, Split::Test]
            .map(|split| templates::examples(graph, &templates, split, self.times, self.seed));
        eprintln!(
            "{} templates give {} examples for training and {} for testing",
            templates.len(),
            training.len(),
            test.len()
        );
        Ok([
            encode(reader, training, &seen)?,
            encode(reader, test.clone(), &graph.index().lexicon)?,
            encode(reader, test, &seen)?,
        ])
    }
}

fn tagged(heads: &Heads<Flex>, table: &Tensor<Flex, 2>, test: &[Encoded]) -> [f32; 3] {
    let (mut spans, transitions) = (Spans::default(), transitions(heads));
    for own in test {
        let given = crf::spans(host(heads.emissions(states(heads, table, &[own]))).as_chunks().0, &transitions);
        spans.add(&given, &own.example.names.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>());
    }
    spans.scores()
}

/// The shares of right kinds, of right relations by recall alone, and of right relations.
async fn ranked(reader: &TrainedReader<Flex>, test: &[Encoded], lexicon: &Lexicon) -> anyhow::Result<[f32; 3]> {
    let (tokenizer, memory, mut right) = (Tokenizer::new(&reader.vocabulary)?, Default::default(), [0.0; 3]);
    let parser = Parser { tokenizer: &tokenizer, model: reader, memory: &memory };
    for own in test {
        let parse = parser.parse(&own.example.text, lexicon).await?;
        let (recalled, ranked) = (
            parser.rank(&parse, &own.marks, &own.example.paths, 0).await?,
            parser.rank(&parse, &own.marks, &own.example.paths, RERANKED).await?,
        );
        right[0] += f32::from(own.example.kind.is_some_and(|kind| best(&ranked.kinds, 1) == [kind as usize]));
        right[1] += f32::from(best(&recalled.paths, 1) == [0]);
        right[2] += f32::from(best(&ranked.paths, 1) == [0]);
    }
    Ok(right.map(|right| right / test.len().max(1) as f32))
}

pub fn train(Options { out, settings }: &Options) -> anyhow::Result<()> {
    let ((file, mut reader), graph) = (settings.reader()?, graph()?);
    let ([mut training, test, unlisted], table) = (settings.examples(&reader, &graph)?, reader.table());
    let others = templates::others(&graph, &settings.questions.join("reading"))?;
    training.extend(encode(&reader, others.into_iter().step_by(2).collect(), &graph.index().lexicon)?);
    let heads = settings.run(WHOLE).train::<Training>(&table, &training)?;
    crate::checkpoint::replace(out, "question.bin", &heads.to_bytes(&file)?)?;

    let [listed, unlisted] = [&test, &unlisted].map(|test| tagged(&heads, &table, test)[2]);
    reader.questioner = Some(Questioner { heads, table });
    let [kinds, recalled, reranked] = pollster::block_on(ranked(&reader, &test, &graph.index().lexicon))?;
    println!(
        "On unseen things in unseen templates: entity F1 {listed:.3}, or {unlisted:.3} if the lexicon lacks them too;"
    );
    println!("kinds {kinds:.3}; relations {recalled:.3} by recall and {reranked:.3} with the cross-encoder.");
    Ok(())
}

pub fn entities(EntityOptions { data, settings }: &EntityOptions) -> anyhow::Result<()> {
    let (_, reader) = settings.reader()?;
    let table = reader.table();
    let compare = |title: &str, column: usize, [training, test, unlisted]: [&[Encoded]; 3]| {
        println!(
            "{:<42} precision  recall      F1  F1, unlisted  paper's F1",
            format!("{title}, {} questions", test.len())
        );
        for (name, variant, paper) in VARIANTS {
            let heads = settings.run(variant).train::<Training>(&table, training)?;
            let ([[precision, recall, f1], [.., unlisted]], paper) =
                ([test, unlisted].map(|test| tagged(&heads, &table, test)), paper[column]);
            println!("{name:<42}{precision:>10.3}{recall:>8.3}{f1:>8.3}{unlisted:>14.3}{paper:>12.3}");
        }
        anyhow::Ok(())
    };
    let own = settings.examples(&reader, &graph()?)?;
    compare("Unseen things and templates", 0, own.each_ref().map(Vec::as_slice))?;
    drop(own);
    if let Some([training, test]) = data.as_deref().map(benchmarks::kgclue).transpose()? {
        let [training, test] = [training, test].map(|set| encode(&reader, set, &Lexicon::default()));
        let test = test?;
        compare("KgCLUE, with no lexicon", 1, [&training?, &test, &test])?;
    }
    Ok(())
}
