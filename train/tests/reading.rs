//! `docent-train reader` and `embedder`, from a tiny made-up checkpoint, and the shipped reader.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use docent_answer::reader::Reader;
use docent_catalogue::indexes::embedder::{Embedder, cosine};
use docent_models::backend::cpu_reader;
use docent_shared::model::ReaderFiles;
use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::json;

const WIDTH: usize = 16;
const PROJECTS: &str =
    "id,name,description\n1,蜡染,画蜡的工具是铜刀。染料取自蓝草。\n2,苏绣,苏绣起源于苏州。常用的线是丝线。\n";
const QUESTIONS: &str = "project:1\tnamed\t蜡染的工具是什么\t铜刀\nproject:1\tnamed\t蜡染的染料取自什么\t蓝草
project:2\tnamed\t苏绣用什么线\t丝线\nproject:2\tnamed\t苏绣的门票是什么\t-\n";
const SETTINGS: &str = "format = 1\nseed = 1\npretrained = 'bert'
reader = { layers = 1, epochs = 150, batch = 8, learning_rate = 0.01, checkpoint_every = 1000 }
embedder = { width = 8, steps = 60, batch = 3, learning_rate = 0.05 }";

fn write(folder: &Path, name: &str, content: impl AsRef<[u8]>) {
    std::fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    std::fs::write(folder.join(name), content).unwrap();
}

/// A one-layer BERT in Hugging Face's files.
fn checkpoint(folder: &Path) {
    let characters: BTreeSet<String> = [PROJECTS, QUESTIONS].concat().chars().map(String::from).collect();
    let pieces: Vec<String> = ["[UNK]", "[CLS]", "[SEP]"].map(String::from).into_iter().chain(characters).collect();
    let ids: serde_json::Map<_, _> = pieces.iter().cloned().zip((0..).map(|id: u32| id.into())).collect();
    write(folder, "bert/tokenizer.json", json!({"model": {"vocab": ids}}).to_string());
    let config = json!({"model_type": "bert", "num_hidden_layers": 1, "hidden_size": WIDTH, "num_attention_heads": 2, "intermediate_size": WIDTH});
    write(folder, "bert/config.json", config.to_string());

    let tables = [("word", pieces.len()), ("position", 512), ("token_type", 2)];
    let mut shapes: Vec<(String, Vec<usize>)> =
        tables.map(|(name, rows)| (format!("embeddings.{name}_embeddings.weight"), vec![rows, WIDTH])).into();
    let parts = "attention.self.query attention.self.key attention.self.value attention.output.dense \
        attention.output.LayerNorm intermediate.dense output.dense output.LayerNorm";
    for part in
        parts.split_whitespace().map(|part| format!("encoder.layer.0.{part}")).chain(["embeddings.LayerNorm".into()])
    {
        shapes.push((format!("{part}.weight"), vec![WIDTH; if part.ends_with("Norm") { 1 } else { 2 }]));
        shapes.push((format!("{part}.bias"), vec![WIDTH]));
    }
    let mut count = 0.0f32;
    let mut bytes = |(name, shape): &(String, Vec<usize>)| -> Vec<u8> {
        let value = |_| {
            count += 1.0;
            if name.ends_with("Norm.weight") { 1.0 } else { 0.2 * (count * count).rem_euclid(7919.0).sin() }
        };
        (0..shape.iter().product()).map(value).flat_map(f32::to_le_bytes).collect()
    };
    let data: Vec<Vec<u8>> = shapes.iter().map(&mut bytes).collect();
    let view = |((name, shape), data)| (format!("bert.{name}"), TensorView::new(Dtype::F32, shape, data).unwrap());
    let views = shapes.into_iter().zip(data.iter().map(Vec::as_slice)).map(view);
    write(folder, "bert/model.safetensors", safetensors::serialize(views, None).unwrap());
}

fn trained(model: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    checkpoint(folder.path());
    for (name, content) in [("data/projects.csv", PROJECTS), ("q/reading/1.tsv", QUESTIONS), ("s.toml", SETTINGS)] {
        write(folder.path(), name, content);
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_docent-train"));
    command.args([model, "--data", "data", "--questions", "q", "--config", "s.toml", "--out", "run"]);
    let output = command.current_dir(&folder).env("RAYON_NUM_THREADS", "1").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    std::fs::read(folder.path().join(format!("run/{model}.bin"))).unwrap()
}

/// The likeliest span, and the log-odds that there is one.
fn read<'a>(reader: &Reader, question: &str, heading: &str, excerpt: &'a str) -> (&'a str, f32) {
    let verdict = pollster::block_on(reader.read(question, heading, excerpt)).unwrap();
    (&excerpt[verdict.span_within(&(0..excerpt.len())).0], verdict.answers)
}

#[test]
fn a_reader_learns_its_questions() {
    let (reader, excerpt) = (
        Reader::new(cpu_reader(ReaderFiles { reader: trained("reader"), question: Vec::new() }).unwrap()).unwrap(),
        "画蜡的工具是铜刀。染料取自蓝草。",
    );
    assert_eq!(read(&reader, "蜡染的工具是什么", "蜡染", excerpt).0, "铜刀");
    assert_eq!(read(&reader, "蜡染的染料取自什么", "蜡染", excerpt).0, "蓝草");
}

#[test]
fn an_embedder_learns_which_passage_a_question_is_near() {
    let embedder = Embedder::from_bytes(&trained("embedder")).unwrap();
    let near = |passage: &str| cosine(&embedder.embed("苏绣用什么线"), &embedder.embed(passage));
    assert!(near("苏绣 常用的线是丝线。") > near("蜡染 染料取自蓝草。") + 0.2);
}

#[test]
fn the_shipped_reader_finds_an_answer_in_other_words_and_misses_one_that_is_not_there() {
    let reader = Reader::new(cpu_reader(docent_models::reader_files().unwrap()).unwrap()).unwrap();
    let excerpt = "林秀芳1953年生于贵州，八岁起随外婆王兰学习画蜡，后在县文化馆任教。";
    let (span, odds) = read(&reader, "她的手艺是谁教的", "林秀芳 蜡染", excerpt);
    assert!(span.contains("王兰") && odds > 0.0, "{span} {odds}");
    assert!(read(&reader, "她得过什么奖", "林秀芳 蜡染", excerpt).1 < 0.0);
}

#[test]
fn the_papers_settings_train_a_card_model_from_a_checkpoint_of_their_shape() {
    let folder = tempfile::tempdir().unwrap();
    checkpoint(folder.path());
    let run = |encoder: &str| {
        let small = [
            ("google-bert/bert-base-chinese", "bert"),
            ("steps = 5000", "steps = 2"),
            ("batch = 64", "batch = 4"),
            ("cards = 400", "cards = 2"),
            ("hidden = 256", "hidden = 8"),
        ];
        let settings = small
            .iter()
            .fold(include_str!("../settings/paper.toml").to_owned(), |text, (from, to)| text.replace(from, to));
        write(
            folder.path(),
            "s.toml",
            settings.replace("layers = 12, width = 768, heads = 12, feed_forward = 3072", encoder),
        );
        let mut command = Command::new(env!("CARGO_BIN_EXE_docent-train"));
        command.args([
            "card",
            "--config",
            "s.toml",
            "--out",
            "run",
            "--data",
            concat!(env!("CARGO_MANIFEST_DIR"), "/../kb/demo"),
        ]);
        String::from_utf8(command.current_dir(&folder).output().unwrap().stderr).unwrap()
    };
    assert!(run("layers = 1, width = 32, heads = 2, feed_forward = 16").contains("needs an encoder with width = 16"));
    assert!(run("layers = 1, width = 16, heads = 2, feed_forward = 16").contains("step 2 of 2"));
    docent_models::backend::cpu_card(&std::fs::read(folder.path().join("run/card.bin")).unwrap()).unwrap();
}

/// The network knows no character here, and the two kinds change places from form to form.
#[test]
fn a_benchmark_learns_from_the_states_of_a_frozen_encoder() {
    let folder = tempfile::tempdir().unwrap();
    checkpoint(folder.path());
    for (part, number) in (0..20).map(|number| ("training", number)).chain((0..4).map(|number| ("testing", number))) {
        let segment = |(text, label): (&str, &str), row: u32| json!({"text": text, "label": label, "box": [0, 30 * row, 40, 30 * row + 20]});
        let form = [segment(("蜡染", "question"), number % 2), segment(("苏绣", "answer"), 1 - number % 2)];
        write(folder.path(), &format!("{part}_data/{number}.json"), json!({"form": form}).to_string());
    }
    let mut tar = Command::new("tar");
    assert!(
        tar.args(["czf", "funsd.tar.gz", "training_data", "testing_data"])
            .current_dir(&folder)
            .status()
            .unwrap()
            .success()
    );
    let small = [
        ("steps = 3000", "steps = 100"),
        ("vocabulary = 120", "vocabulary = 0"),
        ("lexicon = 1500", "lexicon = 0"),
        ("hidden = 64", "hidden = 8"),
    ];
    let usual = include_str!("../settings/documents.toml").to_owned();
    write(folder.path(), "s.toml", small.iter().fold(usual, |text, (from, to)| text.replace(from, to)));
    let f1 = |more: &[&str]| -> f32 {
        let mut command = Command::new(env!("CARGO_BIN_EXE_docent-train"));
        command.args(["benchmarks", "funsd", "--data", ".", "--config", "s.toml", "--out", "run"]).args(more);
        let output = command.current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout)
            .unwrap()
            .lines()
            .nth(2)
            .unwrap()
            .split_whitespace()
            .nth_back(3)
            .unwrap()
            .parse()
            .unwrap()
    };
    assert_eq!(f1(&["--frozen", "bert"]), 1.0);
    assert!(f1(&[]) <= 0.5);
}
