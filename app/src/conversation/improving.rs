//! The online answer that stands beside the offline one.

use docent_catalogue::text::is_han;
use docent_shared::answer::{Answer, Question};
use docent_shared::relay::{self, Event, MAX_HISTORY, MAX_PASSAGES, PassageId, Task};
use leptos::prelude::*;

use crate::answering;
use crate::online::{self, Written};

fn passages(answer: &Answer) -> impl Iterator<Item = PassageId> {
    answer.trace.iter().flat_map(|round| round.passages.clone())
}

/// Has the LLM answer from what was read. Where that gave nothing, it first puts the question in other words.
pub async fn improve(question: Question, offline: Answer, written: &ArcRwSignal<Written>) {
    let mut found: Vec<PassageId> = passages(&offline).collect();
    // A field, a list, a count or a fact of the graph is exact already, and the curator has the last word.
    if offline.curated || (found.is_empty() && !offline.abstained) {
        return;
    }
    let history = question.history[question.history.len().saturating_sub(MAX_HISTORY)..].to_vec();
    let mut request = relay::Request {
        task: Task::Rewrite,
        question: question.question.clone(),
        history,
        about: question.about.clone(),
        passages: Vec::new(),
        english: !question.question.contains(is_han),
    };
    if offline.abstained {
        written.set(Written::Writing);
        let mut rewritten = String::new();
        let hear = |event: Event| {
            if let Event::Query { text } = event {
                rewritten = text;
            }
        };
        if online::stream(&request, hear).await.is_none() {
            return written.set(Written::Failed);
        }
        if let Ok((second, _)) = answering::now(&Question { question: rewritten, ..question }, true).await {
            if second.curated && second.abstained {
                return written.set(Written::Nothing);
            }
            let fields = second
                .citations
                .iter()
                .filter(|citation| citation.record.kind().is_some())
                .map(|citation| PassageId { record: citation.record.clone(), passage: 0 });
            found.splice(..0, passages(&second).chain(fields));
        }
    }
    for passage in found {
        if request.passages.len() < MAX_PASSAGES && !request.passages.contains(&passage) {
            request.passages.push(passage);
        }
    }
    request.task = Task::Answer;
    if request.passages.is_empty() { written.set(Written::Nothing) } else { online::write(&request, written).await }
}
