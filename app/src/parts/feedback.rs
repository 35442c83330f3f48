//! Lets a visitor send the museum one question that got no answer, or a wrong one.

use docent_browser::memory::Thumb;
use docent_shared::relay::{Feedback, Reason};
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::conversation::{Conversation, Turn};
use crate::language::t;
use crate::online::{self, Written};
use crate::site::site;

#[derive(Clone, Copy, PartialEq)]
enum Sending {
    NotYet,
    UnderWay,
    Failed,
}

fn reason(turn: &Turn) -> Option<Reason> {
    let answer = turn.reply.get()?.ok()?;
    // The curator knows of a question that she has forbidden.
    let is_unanswered = answer.abstained && !answer.curated && !matches!(*turn.written.read(), Written::Whole(_));
    let is_wrong = turn.thumb.get() == Some(Thumb::Down);
    is_wrong.then_some(Reason::Wrong).or(is_unanswered.then_some(Reason::Unanswered))
}

/// Nothing unless the curator has turned it on.
pub fn feedback(turn: Turn) -> AnyView {
    if !site().manifest.exhibition.collects_questions {
        return ().into_any();
    }
    let (turn, sending) = (StoredValue::new(turn), RwSignal::new(Sending::NotYet));
    let reason = Memo::new(move |_| reason(&turn.get_value()));
    let send = move |_| {
        let (turn, Some(reason)) = (turn.get_value(), reason.get_untracked()) else { return };
        sending.set(Sending::UnderWay);
        spawn_local(async move {
            let feedback = Feedback { question: turn.question.clone(), about: turn.about.clone(), reason };
            turn.is_sent.set(online::send(&feedback).await.is_some());
            Conversation::shared().save(&turn);
            sending.try_set(if turn.is_sent.get_untracked() { Sending::NotYet } else { Sending::Failed });
        });
    };
    let offer = move || {
        reason.get()?;
        if turn.get_value().is_sent.get() {
            return Some(view! { <p class="memory" data-feedback="sent">{t("已发给馆方，谢谢。", "Sent to the museum. Thank you.")}</p> }.into_any());
        }
        let note = move || match sending.get() {
            Sending::Failed => t("没有发出去，请联网后再试。", "It could not be sent. Try again with a network."),
            _ => t(
                "只发送这个问题和所在的页面，不带您的任何信息。",
                "Only this question and its page are sent, and nothing about you.",
            ),
        };
        let is_busy = move || sending.get() == Sending::UnderWay;
        let button = view! { <button data-action="send-question" disabled=is_busy on:click=send>{t("把这个问题发给馆方", "Send this question to the museum")}</button> };
        Some(view! { <p class="memory">{button}" "{note}</p> }.into_any())
    };
    offer.into_any()
}
