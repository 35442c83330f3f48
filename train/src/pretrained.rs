//! A BERT-family checkpoint, from a folder or by its name on Hugging Face.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use docent_models::encoder::EncoderConfig;
use docent_shared::reading::Vocabulary;
use docent_shared::weights::Array;
use safetensors::{Dtype, SafeTensors};
use serde::Deserialize;

const FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];
/// Each part of a layer by its name here and in a checkpoint.
const LAYER: [(&str, &str); 8] = [
    ("attention.query", "attention.self.query"),
    ("attention.key", "attention.self.key"),
    ("attention.value", "attention.self.value"),
    ("attention.output", "attention.output.dense"),
    ("attention_norm", "attention.output.LayerNorm"),
    ("expand", "intermediate.dense"),
    ("contract", "output.dense"),
    ("output_norm", "output.LayerNorm"),
];

#[derive(Deserialize)]
struct Settings {
    model_type: String,
    num_hidden_layers: usize,
    hidden_size: usize,
    num_attention_heads: usize,
    intermediate_size: usize,
}

#[derive(Deserialize)]
struct TokenizerFile {
    model: TokenizerModel,
}

#[derive(Deserialize)]
struct TokenizerModel {
    vocab: Pieces,
    merges: Option<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Pieces {
    Unigram(Vec<(String, f32)>),
    WordPiece(HashMap<String, usize>),
}

pub struct Pretrained {
    pub config: EncoderConfig,
    pub vocabulary: Vocabulary,
    /// RoBERTa keeps its first two positions for padding.
    first_position: usize,
    weights: Vec<u8>,
}

impl Pretrained {
    pub fn open(name: &str) -> anyhow::Result<Self> {
        let folder = if Path::new(name).is_dir() { PathBuf::from(name) } else { download(name)? };
        let read =
            |file: &str| std::fs::read(folder.join(file)).with_context(|| format!("could not read {name}/{file}"));
        let settings: Settings = serde_json::from_slice(&read(FILES[0])?).context(FILES[0])?;
        let first_position = match settings.model_type.as_str() {
            "bert" => 0,
            "roberta" | "xlm-roberta" => 2,
            other => bail!("{name} is a model of type {other}, and not of BERT's family"),
        };
        let TokenizerFile { model } = serde_json::from_slice(&read(FILES[1])?).context(FILES[1])?;
        ensure!(model.merges.is_none(), "{name} has a BPE tokenizer; Docent takes WordPiece and SentencePiece");
        let (pieces, scores): (Vec<String>, Vec<f32>) = match model.vocab {
            Pieces::Unigram(scored) => scored.into_iter().unzip(),
            Pieces::WordPiece(ids) => {
                let mut ids: Vec<(String, usize)> = ids.into_iter().collect();
                ids.sort_by_key(|&(_, id)| id);
                (ids.into_iter().map(|(piece, _)| piece).collect(), Vec::new())
            }
        };
        let special = |names: [&str; 2]| {
            let id = pieces.iter().position(|piece| names.contains(&piece.as_str()));
            id.with_context(|| format!("the tokenizer of {name} has no {}", names[0]))
        };
        let (start, separator, unknown) =
            (special(["[CLS]", "<s>"])?, special(["[SEP]", "</s>"])?, special(["[UNK]", "<unk>"])?);
        Ok(Self {
            config: EncoderConfig {
                layers: settings.num_hidden_layers,
                width: settings.hidden_size,
                heads: settings.num_attention_heads,
                feed_forward: settings.intermediate_size,
            },
            vocabulary: Vocabulary { pieces, scores, start, separator, unknown },
            first_position,
            weights: read(FILES[2])?,
        })
    }

    /// The parameters of an encoder with the first `layers` and `positions`, and the embeddings of `tokens`.
    pub fn arrays(&self, layers: usize, positions: usize, tokens: &[usize]) -> anyhow::Result<Vec<Array>> {
        ensure!(layers <= self.config.layers, "the pretrained model has only {} layers", self.config.layers);
        let file = SafeTensors::deserialize(&self.weights).context(FILES[2])?;
        let (width, get) = (self.config.width, |name: &str| tensor(&file, name));
        let table = |name: &str, source: &str, rows: &[usize]| {
            let all = get(&format!("embeddings.{source}_embeddings.weight"))?.values;
            let rows = rows.iter().map(|row| all.get(row * width..(row + 1) * width).context("too few embeddings"));
            let values = rows.collect::<anyhow::Result<Vec<_>>>()?.concat();
            anyhow::Ok(Array {
                name: name.into(),
                shape: vec![values.len() / width, width],
                values,
                ..Array::default()
            })
        };
        let places: Vec<usize> = (self.first_position..).take(positions).collect();
        let mut places = table("positions.weight", "position", &places)?;
        // Every token is of the first type, whose embedding so becomes a part of each position's.
        let kind = table("", "token_type", &[0])?.values;
        places.values.iter_mut().zip(kind.iter().cycle()).for_each(|(value, kind)| *value += kind);

        let mut arrays = vec![table("tokens.weight", "word", tokens)?, places];
        let parts = (0..layers).flat_map(|layer| {
            LAYER.map(|(own, source)| (format!("layers.{layer}.{own}"), format!("encoder.layer.{layer}.{source}")))
        });
        for (own, source) in parts.chain([("norm".into(), "embeddings.LayerNorm".into())]) {
            for (usual, of_norm) in [("weight", "gamma"), ("bias", "beta")] {
                let array = get(&format!("{source}.{of_norm}")).or_else(|_| get(&format!("{source}.{usual}")))?;
                let name = format!("{own}.{}", if own.ends_with("norm") { of_norm } else { usual });
                arrays.push(Array { name, ..transposed(array) });
            }
        }
        Ok(arrays)
    }
}

impl Pretrained {
    /// The weights and biases of a ranker's two last layers, as Burn keeps them. Other checkpoints have none.
    pub fn classifier(&self) -> Option<[Array; 4]> {
        let file = SafeTensors::deserialize(&self.weights).ok()?;
        let [a, b, c, d] = ["dense.weight", "dense.bias", "out_proj.weight", "out_proj.bias"]
            .map(|name| tensor(&file, &format!("classifier.{name}")).ok().map(transposed));
        Some([a?, b?, c?, d?]).filter(|[.., bias]| bias.values.len() == 1)
    }
}

/// Checkpoints with a head put a prefix before the encoder's names.
fn tensor(file: &SafeTensors, name: &str) -> anyhow::Result<Array> {
    let found = ["", "bert.", "roberta."].iter().find_map(|prefix| file.tensor(&format!("{prefix}{name}")).ok());
    let view = found.with_context(|| format!("the checkpoint has no {name}"))?;
    let halves = view.data().as_chunks().0.iter().copied();
    let values = match view.dtype() {
        Dtype::F32 => view.data().as_chunks().0.iter().copied().map(f32::from_le_bytes).collect(),
        Dtype::F16 => halves.map(|bytes| half::f16::from_le_bytes(bytes).to_f32()).collect(),
        Dtype::BF16 => halves.map(|bytes| half::bf16::from_le_bytes(bytes).to_f32()).collect(),
        other => bail!("{name} holds {other:?}, and not floating-point numbers"),
    };
    Ok(Array { shape: view.shape().to_vec(), values, ..Array::default() })
}

/// PyTorch keeps a linear layer by its outputs, and Burn by its inputs.
fn transposed(array: Array) -> Array {
    let [rows, columns] = array.shape[..] else { return array };
    let values = (0..rows * columns).map(|at| array.values[at % rows * columns + at / rows]).collect();
    Array { shape: vec![columns, rows], values, ..array }
}

/// Into the models' folder, unless it is there. `HF_ENDPOINT` names a mirror.
fn download(name: &str) -> anyhow::Result<PathBuf> {
    let plain =
        |part: &str| !part.starts_with('.') && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    let is_name = name.split_once('/').is_some_and(|(owner, model)| !owner.is_empty() && plain(owner) && plain(model));
    ensure!(is_name, "{name} is neither a folder nor a hub name such as google-bert/bert-base-chinese");
    let folder = docent_kb::ocr::Hub::default().folder.join(name);
    let hub = std::env::var("HF_ENDPOINT").unwrap_or("https://huggingface.co".into());
    for file in FILES.into_iter().filter(|file| !folder.join(file).exists()) {
        let address = format!("{hub}/{name}/resolve/main/{file}");
        eprintln!("downloading {address}");
        let tls = ureq::tls::TlsConfig::builder().root_certs(ureq::tls::RootCerts::PlatformVerifier).build();
        let agent = ureq::Agent::config_builder().tls_config(tls).build().new_agent();
        let bytes = agent.get(&address).call().and_then(|reply| reply.into_body().into_with_config().read_to_vec());
        crate::checkpoint::replace(&folder, file, &bytes.with_context(|| format!("could not download {address}"))?)?;
    }
    Ok(folder)
}
