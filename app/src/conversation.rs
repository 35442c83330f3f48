//! The visitor's questions and their answers, kept until the page is closed.

use std::rc::Rc;

use docent_browser::messages::{Failure, Outcome, Request};
use docent_shared::answer::{Answer, Question};
use docent_shared::record::RecordId;
use docent_shared::relay::{self, Event, MAX_HISTORY, MAX_PASSAGES, PassageId, Task};
use js_sys::Uint8Array;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::engine;
use crate::language::t;
use crate::online::{self, Online, Written};

#[derive(Clone)]
pub struct Turn {
    pub number: usize,
    /// The record on whose page it was asked.
    about: Option<RecordId>,
    pub question: String,
    pub reply: ArcRwSignal<Option<Result<Answer, Failure>>>,
    pub written: ArcRwSignal<Written>,
}

#[derive(Clone, Copy)]
pub struct Conversation {
    turns: RwSignal<Vec<Turn>>,
    online: Online,
}

impl Conversation {
    pub fn new(online: Online) -> Self {
        Self { turns: RwSignal::default(), online }
    }

    pub fn about(self, record: Option<&RecordId>) -> Vec<Turn> {
        self.turns.read().iter().filter(|turn| turn.about.as_ref() == record).cloned().collect()
    }

    /// The offline answer comes first, and stays whatever the relay does.
    pub fn ask(self, question: String, about: Option<RecordId>) {
        let history = untrack(|| self.about(about.as_ref())).into_iter().map(|turn| turn.question).collect();
        let number = self.turns.read_untracked().len();
        let turn = Turn {
            number,
            about: about.clone(),
            question: question.clone(),
            reply: ArcRwSignal::default(),
            written: ArcRwSignal::default(),
        };
        self.turns.write().push(turn.clone());
        spawn_local(async move {
            let question = Question { question, history, about };
            let reply = answer(question.clone()).await;
            turn.reply.set(Some(reply.clone()));
            if let Some(offline) = reply.ok().filter(|_| self.online.0.get_untracked()) {
                improve(question, offline, &turn.written).await;
            }
        });
    }
}

async fn answer(question: Question) -> Result<Answer, Failure> {
    match engine::request(&Request::Ask(question), &Uint8Array::new_with_length(0), Rc::new(|_, _| ())).await? {
        Outcome::Answered(answer) => Ok(answer),
        _ => Err(Failure::Engine("the worker sent no answer".into())),
    }
}

fn passages(answer: &Answer) -> impl Iterator<Item = PassageId> {
    answer.trace.iter().flat_map(|round| round.passages.clone())
}

/// Has the LLM answer from what was read. Where that gave nothing, it first puts the question in other words.
async fn improve(question: Question, offline: Answer, written: &ArcRwSignal<Written>) {
    let mut found: Vec<PassageId> = passages(&offline).collect();
    // A field, a list or a count is exact already.
    if found.is_empty() && !offline.abstained {
        return;
    }
    let history = question.history[question.history.len().saturating_sub(MAX_HISTORY)..].to_vec();
    let mut request = relay::Request {
        task: Task::Rewrite,
        question: question.question.clone(),
        history,
        passages: Vec::new(),
        english: t(false, true),
    };
    if offline.abstained {
        written.set(Written::Writing(Vec::new()));
        let mut rewritten = String::new();
        let hear = |event: Event| {
            if let Event::Query { text } = event {
                rewritten = text;
            }
        };
        if online::stream(&request, hear).await.is_none() {
            return written.set(Written::Failed);
        }
        if let Ok(second) = answer(Question { question: rewritten, ..question }).await {
            let fields =
                second.citations.iter().map(|citation| PassageId { record: citation.record.clone(), passage: 0 });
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
