//! SROIE (ICDAR 2019): receipts, with four fields given as strings that must be matched exactly.

use std::collections::HashMap;

use anyhow::Context;
use docent_scan::card::Card;
use docent_scan::ocr::TextLine;

use super::{Benchmark, Counts, Document, Labelled, Metrics, Value, classes, every, line, unlabelled};
use crate::align::Strand;
use crate::archive::Archive;

/// The first two stand once; a date or a total is labelled wherever it stands.
const KINDS: [&str; 4] = ["address", "company", "date", "total"];

fn parse(row: &str) -> Option<TextLine> {
    let cells: Vec<&str> = row.splitn(9, ',').collect();
    let number = |at: usize| cells.get(at)?.trim().parse().ok();
    Some(line(cells.get(8)?, [number(0)?, number(1)?, number(4)?, number(5)?]))
}

pub fn read(archive: &Archive) -> anyhow::Result<Benchmark> {
    let document = |name: &str| {
        let mut boxes = unlabelled(archive.text(name)?.lines().filter_map(parse).collect());
        let file = name.replace("/box/", "/entities/");
        let mut fields: HashMap<String, String> = serde_json::from_str(&archive.text(&file)?).context(file)?;
        let value = |(kind, key): (usize, &&str)| Some((kind, fields.remove(*key).filter(|text| !text.is_empty())?));
        let truth: Vec<Value> = KINDS.iter().enumerate().filter_map(value).collect();
        let mut strand = Strand::of(&Card::new(&boxes.lines));
        for &(kind, ref text) in &truth {
            let found = if kind < 2 {
                vec![strand.find(text)]
            } else {
                strand.occurrences(text).into_iter().map(Vec::from_iter).collect()
            };
            found.into_iter().for_each(|found| strand.mark(found, &mut boxes.labels, classes(kind)));
        }
        Ok(Document { boxes, truth: vec![truth] })
    };
    let split = |folder: &str| archive.names(folder, ".txt").into_iter().map(document).collect::<anyhow::Result<_>>();
    let (mut training, test) = (split("train/box/")?, split("test/box/")?);
    let validation = every(10, &mut training);
    Ok(Benchmark::new(KINDS.len(), [training, validation, test], measure))
}

fn measure(document: &Document, page: &Labelled) -> Metrics {
    let entities = page.entities();
    let given: Vec<Value> = (0..KINDS.len()).filter_map(|kind| page.best(&entities, kind)).collect();
    let [close, true_close] = [&given, &document.truth[0]]
        .map(|all| all.iter().map(|(kind, text)| (*kind, text.replace(' ', ""))).collect::<Vec<Value>>());
    vec![("field F1", Counts::of(&given, &document.truth[0])), ("without spaces", Counts::of(&close, &true_close))]
}
