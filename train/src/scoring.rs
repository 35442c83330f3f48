//! `docent-train score` and `score-text`.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::Context;
use docent_cards::score::{Reading, Score};
use docent_cards::transcript::{Region, TextScore};
use docent_shared::field::Field;
use docent_shared::record::{Kind, RecordId};
use docent_shared::scan::{FieldValue, Line, Link};
use serde::Deserialize;
use serde::de::DeserializeOwned;

#[derive(clap::Args)]
pub struct CardOptions {
    /// A folder with truth.jsonl, or with one under `cards/`
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// List every wrong field on standard error
    #[arg(long)]
    errors: bool,
    /// What `docent scan --json` printed
    scans: PathBuf,
}

#[derive(clap::Args)]
pub struct TextOptions {
    /// A folder with NAME.txt for each picture NAME.jpg, a line being `x1,y1,…,x4,y4,text`
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// What `docent scan --json` printed
    scans: PathBuf,
}

#[derive(Deserialize)]
struct Truth {
    file: String,
    #[serde(default)]
    condition: String,
    inheritor_id: Option<u64>,
    fields: BTreeMap<Field, String>,
}

/// A line with `error` has only its `file`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Scanned {
    file: PathBuf,
    fields: BTreeMap<Field, FieldValue>,
    #[serde(rename = "match")]
    link: Option<Link>,
    lines: Vec<Line>,
}

fn read(path: &Path) -> anyhow::Result<String> {
    std::fs::read_to_string(path).with_context(|| format!("could not read {}", path.display()))
}

pub fn json_lines<T: DeserializeOwned>(path: &Path) -> anyhow::Result<Vec<T>> {
    let parse = |(number, line): (usize, &str)| {
        serde_json::from_str(line).with_context(|| format!("{}, line {number}", path.display()))
    };
    (1..).zip(read(path)?.lines()).filter(|(_, line)| !line.trim().is_empty()).map(parse).collect()
}

pub fn cards(options: &CardOptions) -> anyhow::Result<()> {
    let by_name = |scan: Scanned| {
        let fields = scan.fields.into_iter().map(|(field, value)| (field, value.text)).collect();
        (
            scan.file.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            Reading { fields, record: scan.link.map(|link| link.record) },
        )
    };
    let mut scans: HashMap<String, Reading> = json_lines(&options.scans)?.into_iter().map(by_name).collect();
    let (mut all, mut by_condition) = (Score::default(), BTreeMap::<String, Score>::new());
    for card in json_lines::<Truth>(&crate::data_folder(&options.data, "cards").join("truth.jsonl"))? {
        let truth = Reading {
            fields: card.fields,
            record: card.inheritor_id.map(|id| RecordId::new(Kind::Inheritor, &id.to_string())),
        };
        let scan = scans.remove(&card.file).unwrap_or_default();
        by_condition.entry(card.condition).or_default().add(&truth, &scan);
        for field in all.add(&truth, &scan).into_iter().filter(|_| options.errors) {
            eprintln!(
                "{} {}: shows {:?}, read {:?}",
                card.file,
                field.key(),
                truth.fields.get(&field),
                scan.fields.get(&field)
            );
        }
        if options.errors && truth.record != scan.record {
            eprintln!("{} link: shows {:?}, read {:?}", card.file, truth.record, scan.record);
        }
    }
    println!("{all}");
    by_condition
        .iter()
        .filter(|(condition, _)| !condition.is_empty())
        .for_each(|(condition, score)| println!("macro F1 {:.3} on {condition} cards", score.macro_f1()));
    Ok(())
}

pub fn text(options: &TextOptions) -> anyhow::Result<()> {
    let mut score = TextScore::default();
    for scan in json_lines::<Scanned>(&options.scans)? {
        let path = options.data.join(Path::new(scan.file.file_name().unwrap_or_default()).with_extension("txt"));
        let parse = |(number, line): (usize, &str)| {
            Region::parse(line)
                .with_context(|| format!("{}, line {number}: expected x1,y1,…,x4,y4,text", path.display()))
        };
        let regions: Vec<Region> = (1..)
            .zip(read(&path)?.lines())
            .filter(|(_, line)| !line.trim().is_empty())
            .map(parse)
            .collect::<anyhow::Result<_>>()?;
        score.add(&regions, &scan.lines);
    }
    println!("{score}");
    Ok(())
}
