//! The visitor's questions and their answers, kept until the page is closed.

use std::rc::Rc;

use docent_browser::messages::{Failure, Outcome, Request};
use docent_shared::answer::{Answer, Question};
use docent_shared::record::RecordId;
use js_sys::Uint8Array;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::engine;

#[derive(Clone)]
pub struct Turn {
    pub number: usize,
    /// The record on whose page it was asked.
    about: Option<RecordId>,
    pub question: String,
    pub reply: ArcRwSignal<Option<Result<Answer, Failure>>>,
}

#[derive(Clone, Copy, Default)]
pub struct Conversation(RwSignal<Vec<Turn>>);

impl Conversation {
    pub fn about(self, record: Option<&RecordId>) -> Vec<Turn> {
        self.0.read().iter().filter(|turn| turn.about.as_ref() == record).cloned().collect()
    }

    pub fn ask(self, question: String, about: Option<RecordId>) {
        let history = untrack(|| self.about(about.as_ref())).into_iter().map(|turn| turn.question).collect();
        let request = Request::Ask(Question { question: question.clone(), history, about: about.clone() });
        let reply = ArcRwSignal::new(None);
        self.0.update(|turns| turns.push(Turn { number: turns.len(), about, question, reply: reply.clone() }));
        spawn_local(async move {
            reply.set(match engine::request(&request, &Uint8Array::new_with_length(0), Rc::new(|_, _| ())).await {
                Ok(Outcome::Answered(answer)) => Some(Ok(answer)),
                Ok(_) => Some(Err(Failure::Engine("the worker sent no answer".into()))),
                Err(failure) => Some(Err(failure)),
            });
        });
    }
}
