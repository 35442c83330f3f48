//! `docent-train tune`: teaches a site's card model a museum's own cards.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use docent_cards::generated::Generated;
use docent_cards::lesson::Lesson;
use docent_cards::review::studio::Task;
use docent_cards::review::{self, Reviewed, Tuning};
use docent_kb::exhibition::{Exhibition, read_text};
use docent_scan::ocr::geometry::Point;
use docent_scan::scan::Scanner;
use docent_shared::field::Field;
use indicatif::ProgressBar;

use super::config::Config;
use super::start::Model;
use super::training::{Run, Trained};
use super::{Common, export, labelling};

/// One card in so many is kept from training, for the scores.
const HELD_OUT: usize = 4;

#[derive(clap::Args)]
pub struct Options {
    /// Its OCR models are used, and its card model is the start
    #[arg(long)]
    site: PathBuf,
    #[arg(long, value_name = "DIR")]
    photos: PathBuf,
    /// Label Studio's JSON export, or JSON Lines with "file" and "fields"
    #[arg(long, value_name = "FILE")]
    labels: PathBuf,
    /// Also learn from tasks that have only a machine's labels
    #[arg(long)]
    unreviewed: bool,
    #[command(flatten)]
    common: Common,
}

enum Labels {
    Regions(Task),
    Values(BTreeMap<Field, String>),
}

#[derive(serde::Deserialize)]
struct Values {
    file: String,
    fields: BTreeMap<Field, String>,
}

/// Each photo with its labels. Whatever is wrong is found here, before any work.
fn labelled(Options { photos, labels, unreviewed, .. }: &Options) -> anyhow::Result<Vec<(PathBuf, Labels)>> {
    let text = read_text(labels)?;
    let at = |mark: &str| {
        format!("{}, line {}", labels.display(), 1 + text.lines().position(|line| line.contains(mark)).unwrap_or(0))
    };
    let photo = |names: &[&str], mark: &str| {
        let mut paths = names.iter().filter_map(|name| Some(photos.join(Path::new(name).file_name()?)));
        let missing = || format!("{}: {} has no {}", at(mark), photos.display(), names.first().unwrap_or(&""));
        paths.find(|path| path.is_file()).with_context(missing)
    };
    if !text.trim_start().starts_with('[') {
        let card = |Values { file, fields }| Ok((photo(&[&file], &file)?, Labels::Values(fields)));
        return crate::scoring::json_lines(labels)?.into_iter().map(card).collect();
    }
    let mut tasks: Vec<Task> = serde_json::from_str(&text).context(labels.display().to_string())?;
    let machines = tasks.iter().filter(|task| !task.is_reviewed()).count();
    if machines > 0 && !unreviewed {
        eprintln!("{machines} tasks are left out, since nobody has reviewed them; --unreviewed takes them too");
        tasks.retain(Task::is_reviewed);
    }
    let card = |task: Task| {
        task.regions(Point::default()).with_context(|| at(task.address()))?;
        Ok((photo(&task.names(), task.address())?, Labels::Regions(task)))
    };
    tasks.into_iter().map(card).collect()
}

async fn read(scanner: &Scanner, model: &Trained, photo: &Path, labels: &Labels) -> anyhow::Result<Reviewed> {
    let (reading, size) = labelling::read(scanner, photo).await?;
    let (marks, fields) = match labels {
        Labels::Values(fields) => (review::by_text(&reading.lines, fields), fields.clone()),
        Labels::Regions(task) => {
            let mut regions = task.regions(size)?;
            regions.iter_mut().for_each(|region| region.quad = region.quad.map(|point| reading.turned(point)));
            review::by_place(&reading.lines, &regions)
        }
    };
    Ok(Reviewed::new(reading.lines, marks, fields, model)?)
}

pub async fn run(options: &Options) -> anyhow::Result<()> {
    let Common { out, config, backend } = &options.common;
    let config = Config::read(config.as_deref(), include_str!("../../settings/tune.toml"))?;
    let cards = labelled(options)?;
    ensure!(
        cards.len() >= HELD_OUT,
        "{} has {} cards to learn from, and tuning needs {HELD_OUT}",
        options.labels.display(),
        cards.len()
    );
    let site = docent_kb::folder::open(&options.site)?;
    let before =
        Trained::from(Model::from_bytes(&site.store.read(&site.manifest.models.card).await?, &Default::default())?);
    let (scanner, mut own, mut held_out) = (labelling::scanner(&site).await?, Vec::new(), Vec::new());
    for (number, (photo, labels)) in (1usize..).zip(ProgressBar::new(cards.len() as u64).wrap_iter(cards.iter())) {
        let card = read(&scanner, &before, photo, labels).await?;
        if number.is_multiple_of(HELD_OUT) { &mut held_out } else { &mut own }.push(card);
    }

    let records = site.whole(&site.catalogue().await?.records().iter().collect::<Vec<_>>()).await?;
    let generated = |records: &[_]| Generated::new(records, &config.left_out, config.validation_cards);
    let generated = match generated(&records.into_iter().cloned().collect::<Vec<_>>()) {
        Ok(generated) => generated,
        // Too few records to make cards of.
        Err(_) => generated(&Exhibition::demo()?.records)?,
    };
    let lesson = Tuning { own, generated };
    let after = Run { config: &config, lesson: &lesson, device: *backend, out: None, quiet: false }.train(&before.0)?;

    let machines =
        cards.iter().filter(|(_, labels)| matches!(labels, Labels::Regions(task) if !task.is_reviewed())).count();
    let mut report = format!(
        "Tuned on {} cards and scored on {} others. {machines} of them have unreviewed machine labels.\n",
        lesson.own.len(),
        held_out.len()
    );
    for (when, model) in [("before", &before), ("after", &after)] {
        let (own, others) = (review::score(model, &held_out)?.macro_f1(), lesson.validate(model)?);
        report += &format!("{when}: macro F1 {own:.3} on those cards, and {others:.3} on generated layouts\n");
    }
    export(&after, &config, &report, out)
}
