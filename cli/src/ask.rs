use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use docent_answer::ask::Guide;
use docent_answer::reader::Reader;
use docent_shared::answer::{Answer, Question};
use docent_shared::record::RecordId;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(clap::Args)]
pub struct Options {
    #[arg(long)]
    site: PathBuf,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    /// First print what the question was taken to name and want, and every candidate answer with its score
    #[arg(long, conflicts_with_all = ["json", "batch"])]
    explain: bool,
    /// The record that "他" or "it" refers to, such as inheritor:765
    #[arg(long, value_name = "RECORD")]
    about: Option<String>,
    /// JSON Lines with "id", "question" and optional "about", and "context" or "history"; prints JSON
    #[arg(long, value_name = "FILE", conflicts_with = "question")]
    batch: Option<PathBuf>,
    #[arg(required_unless_present = "batch")]
    question: Option<String>,
}

#[derive(Deserialize)]
struct Item {
    question: String,
    history: Option<Vec<String>>,
    context: Option<String>,
    about: Option<RecordId>,
}

#[derive(Serialize)]
struct Line {
    id: Value,
    #[serde(flatten)]
    answer: Option<Answer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub async fn run(options: &Options) -> anyhow::Result<()> {
    let site = docent_kb::folder::open(&options.site)?;
    let about = options.about.clone().map(RecordId);
    let reader = reader()?;
    let guide = Guide::new(&site, docent_kb::classifiers::shipped()?, Some(&reader));
    if let Some(file) = &options.batch {
        return batch(&guide, file, about).await;
    }
    let question = Question { question: options.question.clone().unwrap_or_default(), about, ..Question::default() };
    let answer = reply(&guide, &question).await?;
    if options.explain {
        writeln!(std::io::stdout(), "{}\n", guide.explain(&question).await?.join("\n"))?;
    }
    if options.json {
        return print(&Line { id: Value::Null, answer: Some(answer), error: None });
    }
    let text = answer.citations.iter().chain(&answer.closest).fold(answer.answer.clone(), |text, citation| {
        let source = citation
            .source
            .as_ref()
            .map(|source| format!(" ({}{})", source.name, if source.checked { "" } else { ", unchecked" }));
        format!("{text}\n  [{}] {}{}", citation.record, citation.quote, source.unwrap_or_default())
    });
    Ok(writeln!(std::io::stdout(), "{text}")?)
}

/// One question to a site, with no conversation before it.
pub async fn answer(site: &Path, question: &str) -> anyhow::Result<Answer> {
    let site = docent_kb::folder::open(site)?;
    let reader = reader()?;
    let guide = Guide::new(&site, docent_kb::classifiers::shipped()?, Some(&reader));
    reply(&guide, &Question { question: question.into(), ..Question::default() }).await
}

/// This program's scorer knows this program's reader, and not that of a site which an earlier one built.
fn reader() -> anyhow::Result<Reader> {
    Ok(Reader::new(docent_models::backend::cpu_reader(docent_models::reader_files()?)?)?)
}

async fn reply(guide: &Guide<'_>, question: &Question) -> anyhow::Result<Answer> {
    if let Some(id) = &question.about {
        ensure!(guide.site.catalogue().await?.get(id).is_some(), "the site has no record {id}");
    }
    Ok(guide.ask(question).await?)
}

async fn batch(guide: &Guide<'_>, file: &Path, about: Option<RecordId>) -> anyhow::Result<()> {
    let bytes = std::fs::read(file).with_context(|| format!("could not read {}", file.display()))?;
    let lines = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).split(|&byte| byte == b'\n');
    let mut failed = 0;
    for (number, line) in (1..).zip(lines).filter(|(_, line)| !line.trim_ascii().is_empty()) {
        let value = serde_json::from_slice::<Value>(line);
        let id = value.as_ref().ok().and_then(|value| value.get("id")).cloned().unwrap_or_default();
        let item = value.and_then(serde_json::from_value::<Item>);
        let reply = match item.with_context(|| format!("line {number} is not a question in UTF-8 JSON")) {
            Ok(Item { question, history, context, about: own }) => {
                let (history, about) = (history.unwrap_or_default(), own.or(about.clone()));
                reply(
                    guide,
                    &Question { question, context: context.unwrap_or_default(), history, about, rejected: Vec::new() },
                )
                .await
            }
            Err(error) => Err(error),
        };
        failed += usize::from(reply.is_err());
        let error = reply.as_ref().err().map(|error| format!("{error:#}"));
        print(&Line { id, answer: reply.ok(), error })?;
    }
    ensure!(failed == 0, "{failed} lines of {} could not be answered", file.display());
    Ok(())
}

fn print(line: &Line) -> anyhow::Result<()> {
    Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string(line)?)?)
}
