//! One question with its answer, and what the visitor can do about that.

use docent_browser::memory::Thumb;
use docent_shared::answer::Answer;
use leptos::prelude::*;

use super::answer::AnswerCard;
use super::feedback::feedback;
use super::icon::{self, Icon};
use super::loading::Trouble;
use super::speech::ReadAloud;
use super::written::WrittenCard;
use crate::conversation::{Closer, Conversation, Turn};
use crate::labels::megabytes;
use crate::language::t;
use crate::online::Written;

pub fn turn(turn: Turn) -> AnyView {
    let Turn { question, reply, closer, written, .. } = turn.clone();
    let (conversation, turn) = (Conversation::shared(), StoredValue::new(turn));
    let retry = Callback::new(move |()| conversation.retry(turn.get_value()));
    let cancel = move || view! { <button data-action="cancel" on:click=move |_| conversation.cancel(&turn.get_value())>{t("取消", "Cancel")}</button> };
    let own = written.clone();
    // What the LLM has found takes the place of "no answer found".
    let written_text = Memo::new(move |_| match &*own.read() {
        Written::Whole(sentences) => sentences.iter().map(|sentence| sentence.text.as_str()).collect(),
        _ => String::new(),
    });
    let has_written = Memo::new(move |_| !written_text.read().is_empty());
    let offline = reply.clone();
    let is_alone = Signal::derive(move || matches!(&*offline.read(), Some(Ok(answer)) if answer.abstained));
    let reply = move || match reply.get() {
        None => view! { <p class="waiting memory">{t("正在查找…", "Looking…")}" "{cancel()}</p> }.into_any(),
        Some(Ok(Answer { abstained: true, .. })) if has_written.get() => thumbs(turn.get_value(), written_text.get()),
        Some(Ok(answer)) => {
            let thumbs = (!answer.abstained).then(|| thumbs(turn.get_value(), answer.answer.clone()));
            view! { <AnswerCard answer>{thumbs}</AnswerCard> }.into_any()
        }
        Some(Err(failure)) => view! { <Trouble failure retry /> }.into_any(),
    };
    let closer = move || match closer.get() {
        Closer::NotNeeded => ().into_any(),
        Closer::Downloading(bytes) => {
            let note = t(
                "这是按关键词找的。正在下载阅读模型（{}），随后再细读一遍…",
                "Found by keywords. Downloading the reader ({}) for a closer look…",
            );
            view! { <p class="waiting memory" data-downloading="">{note.replace("{}", &megabytes(bytes))}" "{cancel()}</p> }.into_any()
        }
        Closer::Failed(_) => view! {
            <p class="memory" data-closer="failed">
                {t("这是按关键词找的。阅读模型没有下载完。", "Found by keywords. The reader's download stopped. ")}
                <button data-action="retry" on:click=move |_| retry.run(())>{t("继续下载", "Go on with it")}</button>
            </p>
        }
        .into_any(),
    };
    view! {
        <li>
            <p class="question">{question}</p>
            <WrittenCard written is_alone />
            {reply}
            {closer}
            {feedback(turn.get_value())}
        </li>
    }
    .into_any()
}

/// They stand for the written answer too, which rests on the same passages.
fn thumbs(turn: Turn, text: String) -> AnyView {
    let button = |thumb: Thumb, name: &'static str, label: &'static str| {
        let (turn, own) = (turn.clone(), turn.thumb.clone());
        let pressed = move || if own.get() == Some(thumb) { "true" } else { "false" };
        view! {
            <button data-thumb=name aria-pressed=pressed on:click=move |_| Conversation::shared().rate(&turn, thumb)>
                <Icon path=icon::THUMB />
                {label}
            </button>
        }
    };
    view! {
        <div class="thumbs">
            {button(Thumb::Up, "up", t("有用", "Helpful"))}
            {button(Thumb::Down, "down", t("不对，再找", "No, try again"))}
            <ReadAloud text />
        </div>
    }
    .into_any()
}
