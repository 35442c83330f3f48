//! `docent-train pipelines`: the paper's ways of answering from a graph, and several hops on NLPCC-MH.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Context;
use docent_answer::costume::lexicon::Lexicon;
use docent_answer::costume::parser::{Parser, RERANKED, best, units};
use docent_answer::costume::{Answerer, Pipeline};
use docent_catalogue::text::fold_words;
use docent_catalogue::tokens::Tokenizer;
use docent_models::backend::cpu_reader;
use docent_models::question::Questioner;
use docent_questions::costume::benchmarks::{MultiHop, node_name};
use docent_questions::score::{Question, Reply, Tally};

use super::training::encode;
use super::{Settings, Training, WHOLE};
use crate::scoring::json_lines;

/// Each with the paper's figures for explicit and implicit questions.
const PIPELINES: [(&str, Option<Pipeline>, &str); 5] = [
    ("lexicon and cue phrases, no model", None, ""),
    ("NER + intents by cue phrases", Some(Pipeline::Intents), "0.80, 0.73"),
    ("NER + question classes", Some(Pipeline::Classes), "0.82, 0.75"),
    ("NER + relation extraction", Some(Pipeline::Relations), "0.85, 0.78"),
    ("NER + classes + recall and rank", Some(Pipeline::Ranked), "0.88, 0.80"),
];

#[derive(clap::Args)]
pub struct Options {
    #[arg(long)]
    site: PathBuf,
    /// JSON Lines with "id", "kind", "question" and "answer", and optional "history"
    #[arg(long, value_name = "FILE")]
    data: PathBuf,
    /// A folder with `benchmarks/nlpcc-mh.tar.gz`, to train and score heads on that too
    #[arg(long, value_name = "DIR")]
    hops: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

pub async fn run(options: &Options) -> anyhow::Result<()> {
    let (site, questions) = (docent_kb::folder::open(&options.site)?, json_lines::<Question>(&options.data)?);
    let (graph, catalogue) = (site.graph().await?.context("the site has no costume graph")?, site.catalogue().await?);
    let reader = site.reader(async |files| cpu_reader(files)).await?.context("the site has no reader")?;
    let embedder = site.embedder().await?;
    graph.index();
    println!("{:<36} explicit  implicit     all  mean ms  paper", format!("{} questions", questions.len()));
    for (name, pipeline, paper) in PIPELINES {
        let (memory, mut tally, mut seconds) = (Default::default(), Tally::default(), 0.0);
        let parser = reader.parser().filter(|_| pipeline.is_some()).map(|parser| Parser { memory: &memory, ..parser });
        let (embedder, pipeline) = (embedder.filter(|_| pipeline.is_some()), pipeline.unwrap_or(Pipeline::Intents));
        let weigher = &docent_kb::classifiers::shipped()?.weigher;
        let answerer = Answerer { graph, weigher, catalogue, parser, embedder, remote: None, pipeline, rejected: &[] };
        for question in &questions {
            let mut topic = None;
            for earlier in &question.history {
                topic = Some(answerer.ask(earlier, topic.as_ref()).await?.1);
            }
            let started = Instant::now();
            let said = answerer.ask(&question.question, topic.as_ref()).await?.0;
            let said = said.said.filter(|_| said.is_sure);
            seconds += started.elapsed().as_secs_f32();
            let silence = Reply { abstained: true, ..Reply::default() };
            tally.add(question, Some(&said.map_or(silence, |said| Reply::saying(&said.text))));
        }
        let [explicit, implicit, all] =
            [tally.of("explicit"), tally.of("implicit"), tally.all].map(|counts| counts.share(counts.right));
        println!(
            "{name:<36}{explicit:>9.3}{implicit:>10.3}{all:>8.3}{:>9.0}  {paper}",
            1000.0 * seconds / questions.len() as f32
        );
    }
    match &options.hops {
        Some(data) => hops(data, &options.settings).await,
        None => Ok(()),
    }
}

async fn hops(data: &Path, settings: &Settings) -> anyhow::Result<()> {
    let ((_, mut reader), set) = (settings.reader()?, MultiHop::read(data)?);
    let table = reader.table();
    let heads =
        settings.run(WHOLE).train::<Training>(&table, &encode(&reader, set.examples(), &Lexicon::default())?)?;
    reader.questioner = Some(Questioner { heads, table });
    let (tokenizer, memory) = (Tokenizer::new(&reader.vocabulary)?, Default::default());
    let parser = Parser { tokenizer: &tokenizer, model: &reader, memory: &memory };
    // For two hops and for three: asked, right, and right by chance.
    let mut counts = [[0.0f32; 3]; 2];
    for question in &set.test {
        let text = fold_words(&question.q);
        let (parse, units) = (parser.parse(&text, &Lexicon::default()).await?, units(&text));
        let names = parse.names();
        let tagged: Vec<&str> =
            names.iter().map(|name| &text[units[name.start].start..units[name.end - 1].end]).collect();
        let marks: Vec<usize> =
            (0..units.len()).map(|at| usize::from(names.iter().any(|name| name.contains(&at)))).collect();
        let leading = |node| set.paths(node).into_iter().map(move |path| (node, path));
        let (nodes, paths): (Vec<&str>, Vec<Vec<String>>) =
            set.linked(&text, &tagged).into_iter().flat_map(leading).unzip();
        let right = question.path.last().map(|[_, _, tail]| node_name(tail));
        let is_right = |&place: &usize| set.end(nodes[place], &paths[place]).as_deref().map(node_name) == right;
        let own = &mut counts[usize::from(question.path.len() > 2)];
        own[0] += 1.0;
        if !paths.is_empty() {
            own[1] +=
                f32::from(best(&parser.rank(&parse, &marks, &paths, RERANKED).await?.paths, 1).iter().any(is_right));
            own[2] += (0..paths.len()).filter(is_right).count() as f32 / paths.len() as f32;
        }
    }
    println!("\nNLPCC-MH, on a graph of its {} triples   asked  accuracy  by chance", set.graph.costume.facts.len());
    let all = std::array::from_fn(|column| counts[0][column] + counts[1][column]);
    for (name, [asked, right, chance]) in [("two hops", counts[0]), ("three hops", counts[1]), ("all", all)] {
        println!("{name:<42}{asked:>6}{:>10.3}{:>11.3}", right / asked, chance / asked);
    }
    Ok(())
}
