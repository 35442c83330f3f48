//! CORD-r (Zhang et al., 2023, after Park et al.): receipts. An entity is right if its kind and all its characters are.

use std::collections::HashMap;

use anyhow::Context;
use serde::Deserialize;

use super::{Benchmark, Counts, Document, Labelled, Metrics, Value, classes, line, unlabelled};
use crate::archive::Archive;

#[derive(Deserialize)]
struct Receipt {
    document: Vec<Segment>,
    label_entities: Vec<Entity>,
}

#[derive(Deserialize)]
struct Segment {
    #[serde(rename = "box")]
    bounds: [f32; 4],
    /// Single characters.
    words: Vec<Word>,
}

#[derive(Deserialize)]
struct Word {
    id: usize,
    text: String,
}

#[derive(Deserialize)]
struct Entity {
    label: String,
    word_idx: Vec<usize>,
}

fn identity(kind: usize, mut places: Vec<(usize, usize)>) -> Value {
    places.sort_unstable();
    (kind, format!("{places:?}"))
}

pub fn read(archive: &Archive) -> anyhow::Result<Benchmark> {
    let labels = archive.text("labels.txt")?;
    let kinds: Vec<&str> = labels.split_whitespace().collect();
    let document = |name: &str| {
        let receipt: Receipt = serde_json::from_str(&archive.text(name)?).context(name.to_owned())?;
        let (mut places, mut lines) = (HashMap::new(), Vec::new());
        for (number, Segment { bounds, words }) in receipt.document.iter().enumerate() {
            let printed = words.iter().filter(|word| word.text.starts_with(|c: char| !c.is_whitespace()));
            places.extend(printed.enumerate().map(|(at, word)| (word.id, (number, at))));
            lines.push(line(&words.iter().filter_map(|word| word.text.chars().next()).collect::<String>(), *bounds));
        }
        let (mut boxes, mut truth) = (unlabelled(lines), Vec::new());
        for Entity { label, word_idx } in receipt.label_entities {
            let kind = kinds
                .iter()
                .position(|kind| *kind == label)
                .with_context(|| format!("{name}: unknown label {label}"))?;
            let own: Vec<(usize, usize)> = word_idx.iter().filter_map(|id| places.get(id).copied()).collect();
            own.iter()
                .enumerate()
                .for_each(|(index, &(line, at))| boxes.labels[line][at] = classes(kind)[index.min(1)]);
            truth.push(identity(kind, own));
        }
        Ok(Document { boxes, truth: vec![truth] })
    };
    let split = |part: &str| -> anyhow::Result<Vec<Document>> {
        archive
            .text(&format!("data.{part}.txt"))?
            .split_whitespace()
            .filter(|name| name.ends_with(".json"))
            .map(document)
            .collect()
    };
    Ok(Benchmark::new(kinds.len(), [split("train")?, split("val")?, split("test")?], measure))
}

fn measure(document: &Document, page: &Labelled) -> Metrics {
    let given: Vec<Value> = page.entities().into_iter().map(|entity| identity(entity.kind, entity.places)).collect();
    vec![("entity F1", Counts::of(&given, &document.truth[0]))]
}
