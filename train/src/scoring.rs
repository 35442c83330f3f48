//! `docent-train score` and `score-text`.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::Context;
use docent_cards::causes::Cause;
use docent_cards::score::{Reading, Score};
use docent_cards::transcript::{Region, TextScore};
use docent_kb::exhibition::read_text;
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
    /// List every wrong field with its cause, and the score of each layout, on standard error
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
    #[serde(default)]
    layout: String,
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

pub fn json_lines<T: DeserializeOwned>(path: &Path) -> anyhow::Result<Vec<T>> {
    let parse = |(number, line): (usize, &str)| {
        serde_json::from_str(line).with_context(|| format!("{}, line {number}", path.display()))
    };
    (1..).zip(read_text(path)?.lines()).filter(|(_, line)| !line.trim().is_empty()).map(parse).collect()
}

pub fn cards(options: &CardOptions) -> anyhow::Result<()> {
    let by_name = |scan: Scanned| (scan.file.file_name().unwrap_or_default().to_string_lossy().into_owned(), scan);
    let mut scans: HashMap<String, Scanned> = json_lines(&options.scans)?.into_iter().map(by_name).collect();
    let (mut all, [mut by_condition, mut by_layout]) =
        (Score::default(), [(); 2].map(|()| BTreeMap::<String, Score>::new()));
    let (mut causes, mut given, mut sure, mut sure_and_wrong) = (BTreeMap::<Cause, usize>::new(), 0, 0, 0);
    for card in json_lines::<Truth>(&crate::data_folder(&options.data, "cards").join("truth.jsonl"))? {
        let record = card.inheritor_id.map(|id| RecordId::new(Kind::Inheritor, &id.to_string()));
        let (truth, scan) = (Reading { fields: card.fields, record }, scans.remove(&card.file).unwrap_or_default());
        let fields = scan.fields.iter().map(|(&field, value)| (field, value.text.clone())).collect();
        let read = Reading { fields, record: scan.link.map(|link| link.record) };
        by_condition.entry(card.condition).or_default().add(&truth, &read);
        by_layout.entry(card.layout.clone()).or_default().add(&truth, &read);
        given += scan.fields.len();
        sure += scan.fields.values().filter(|value| value.sure).count();

        let lines: Vec<String> = scan.lines.into_iter().map(|line| line.text).collect();
        for field in all.add(&truth, &read) {
            let [shown, text] = [&truth, &read].map(|reading| reading.fields.get(&field).map_or("", String::as_str));
            let (cause, is_sure) =
                (Cause::of(shown, text, &lines), scan.fields.get(&field).is_some_and(|value| value.sure));
            *causes.entry(cause).or_default() += 1;
            sure_and_wrong += usize::from(is_sure);
            if options.errors {
                let mark = if is_sure { ", as sure" } else { "" };
                eprintln!(
                    "{} {} {} {cause:?}: shows {shown:?}, read {text:?}{mark}",
                    card.file,
                    card.layout,
                    field.key()
                );
            }
        }
        if options.errors && truth.record != read.record {
            eprintln!("{} link: shows {:?}, read {:?}", card.file, truth.record, read.record);
        }
    }
    for (layout, score) in by_layout.iter().filter(|_| options.errors) {
        eprintln!("macro F1 {:.3} on the layout {layout}", score.macro_f1());
    }
    println!("{all}");
    for (condition, score) in by_condition.iter().filter(|(condition, _)| !condition.is_empty()) {
        println!("macro F1 {:.3} on {condition} cards", score.macro_f1());
    }
    let percent = |part: usize, whole: usize| 100.0 * part as f64 / whole.max(1) as f64;
    println!(
        "sure of {sure} of {given} fields ({:.1}%), and right on {} of those ({:.1}%)",
        percent(sure, given),
        sure - sure_and_wrong,
        percent(sure - sure_and_wrong, sure)
    );
    println!("errors by cause: {causes:?}");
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
            .zip(read_text(&path)?.lines())
            .filter(|(_, line)| !line.trim().is_empty())
            .map(parse)
            .collect::<anyhow::Result<_>>()?;
        score.add(&regions, &scan.lines);
    }
    println!("{score}");
    Ok(())
}
