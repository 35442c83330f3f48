//! The rows that need an LLM, through the relay's own prompts and checks.

use std::cell::Cell;
use std::time::Instant;

use docent_answer::ask::Guide;
use docent_answer::ask::report::report;
use docent_answer::language::Language;
use docent_catalogue::passages::passages_of;
use docent_questions::corpus::prose;
use docent_questions::likeness::{bleu, meteor, rouge_l, tokens};
use docent_questions::score::Question;
use docent_relay::{Relay, Settings};
use docent_shared::answer::Answer;
use docent_shared::record::Record;
use docent_shared::relay::{MAX_HISTORY, MAX_PASSAGES, PassageId, Request, Task};

use super::Row;

fn request(task: Task, question: &str, history: &[String], mut passages: Vec<PassageId>) -> Request {
    passages.truncate(MAX_PASSAGES);
    let history = history[history.len().saturating_sub(MAX_HISTORY)..].to_vec();
    let english = Language::of(question) == Language::English;
    Request { task, question: question.into(), history, passages, english, about: None }
}

fn passages(answer: &Answer) -> Vec<PassageId> {
    answer.trace.iter().flat_map(|round| round.passages.clone()).collect()
}

/// `offline` are Docent's own answers, whose time is not counted again.
pub async fn compare(
    guide: &Guide<'_>,
    address: &str,
    model: &str,
    questions: &[Question],
    offline: &[Answer],
    reports: usize,
) -> anyhow::Result<()> {
    let site = guide.site;
    let records = site.whole(&site.catalogue().await?.records().iter().collect::<Vec<_>>()).await?;
    let relay = |examples: usize| {
        Relay::new(Settings { examples, ..Settings::direct(address, model) }, records.iter().copied().cloned())
    };
    let (plain, written) = (relay(0)?, Cell::new(0));
    let alone = Row::of(questions, async |_, asked| {
        let answer = plain.unaided(&request(Task::Answer, &asked.question, &asked.history, Vec::new())).await?;
        Ok(Answer { abstained: answer.is_empty(), answer, ..Answer::default() })
    });
    alone.await?.0.print("LLM alone");

    for examples in 0..=3 {
        let relay = relay(examples)?;
        // As the page does: a field stays, a question that found nothing is rewritten, and a reply that no passage supports is dropped.
        let aided = Row::of(questions, async |number, mut asked| {
            let (mut answer, question) = (offline[number].clone(), asked.question.clone());
            let mut found = passages(&answer);
            if answer.abstained {
                asked.question = relay.written(&request(Task::Rewrite, &question, &asked.history, Vec::new())).await?;
                let second = guide.ask(&asked).await?;
                found.splice(..0, passages(&second));
                answer.trace.extend(second.trace);
            }
            if !found.is_empty() {
                let text = relay.written(&request(Task::Answer, &question, &asked.history, found)).await?;
                if !text.is_empty() {
                    (answer.answer, answer.abstained) = (text, false);
                    written.set(written.get() + 1);
                }
            }
            Ok(answer)
        });
        aided.await?.0.print(&format!("LLM, {examples} examples (wrote {})", written.take()));
    }

    let mut subjects: Vec<&Record> = Vec::new();
    for id in questions.iter().filter_map(|question| question.evidence.first()) {
        subjects
            .extend(site.record(id).await?.filter(|record| !prose(record).is_empty() && !subjects.contains(record)));
    }
    subjects.truncate(reports);
    println!("\n{:<32}   BLEU  METEOR  ROUGE-L  mean ms", format!("{} reports, against their record", subjects.len()));
    for method in ["no LLM", "LLM alone", "LLM with passages"].into_iter().filter(|_| !subjects.is_empty()) {
        let (started, mut sums) = (Instant::now(), [0.0; 3]);
        for record in &subjects {
            let own = (0..=passages_of(record).len()).map(|passage| PassageId { record: record.id.clone(), passage });
            let asked = request(Task::Report, record.name(), &[], own.collect());
            let text: String = match method {
                "no LLM" => {
                    let sections = report(site, &guide.classifiers.topics, &record.id, Language::Chinese)
                        .await?
                        .into_iter()
                        .flat_map(|report| report.sections);
                    sections.flat_map(|section| section.statements).map(|statement| statement.text).collect()
                }
                "LLM alone" => plain.unaided(&asked).await?,
                _ => plain.written(&asked).await?,
            };
            let (given, right) = (tokens(&text), tokens(prose(record)));
            sums.iter_mut().zip([bleu, meteor, rouge_l]).for_each(|(sum, measure)| *sum += measure(&given, &right));
        }
        let [bleu, meteor, rouge] = sums.map(|sum| 100.0 * sum / subjects.len() as f32);
        println!(
            "{method:<32}{bleu:>7.1}{meteor:>8.1}{rouge:>9.1}{:>9}",
            started.elapsed().as_millis() / subjects.len() as u128
        );
    }
    Ok(())
}
