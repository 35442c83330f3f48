//! Questions, their answers with sources, and the box to type the next.

use docent_engine::ask::MAX_QUESTION_CHARACTERS;
use docent_shared::record::{Kind, Record};
use leptos::ev::{KeyboardEvent, SubmitEvent};
use leptos::html::Form;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

use super::answer::AnswerCard;
use super::loading::Trouble;
use super::written::{OnlineSwitch, WrittenCard};
use crate::conversation::{Conversation, Turn};
use crate::language::{self, t};

/// Safari gives this code, and not `isComposing`, to the Enter that confirms an IME candidate.
const COMPOSING: u32 = 229;

#[component]
pub fn Chat(
    #[prop(optional)] about: Option<&'static Record>,
    /// Records to suggest questions on, when none is in front of the visitor.
    #[prop(optional)]
    examples: Vec<&'static Record>,
) -> impl IntoView {
    let conversation: Conversation = expect_context();
    let (draft, form) = (RwSignal::new(String::new()), NodeRef::<Form>::new());
    let id = about.map(|record| &record.id);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        if !draft.get_untracked().trim().is_empty() {
            conversation.ask(std::mem::take(&mut *draft.write()), id.cloned());
        }
    };
    let hold_enter = |event: KeyboardEvent| {
        if event.key() == "Enter" && (event.is_composing() || event.key_code() == COMPOSING) {
            event.prevent_default();
        }
    };
    // New turns and answers push the box down, so it is brought back into sight.
    Effect::new(move |before: Option<()>| {
        conversation.about(id).last().inspect(|turn| {
            turn.reply.track();
            turn.written.track();
        });
        if let Some(form) = form.get_untracked().filter(|_| before.is_some()) {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            request_animation_frame(move || form.scroll_into_view_with_scroll_into_view_options(&options));
        }
    });

    let suggested: Vec<String> = about.into_iter().chain(examples).flat_map(suggestions).collect();
    let chips = move || {
        let turns = conversation.about(id);
        let unasked = suggested.iter().filter(|question| turns.iter().all(|turn| turn.question != **question));
        let chip = |question: &String| {
            let asked = question.clone();
            view! { <button class="chip" on:click=move |_| conversation.ask(asked.clone(), id.cloned())>{question.clone()}</button> }
        };
        unasked.map(chip).collect_view()
    };
    view! {
        <div class="chat">
            <ol class="turns" aria-live="polite">
                <For each=move || conversation.about(id) key=|turn| turn.number children=turn />
            </ol>
            <div class="chips">{chips}</div>
            <form node_ref=form on:submit=submit>
                <input
                    type="text"
                    name="question"
                    autocomplete="off"
                    enterkeyhint="send"
                    maxlength=MAX_QUESTION_CHARACTERS
                    aria-label=t("问题", "Question")
                    placeholder=t("输入问题…", "Type a question…")
                    bind:value=draft
                    on:keydown=hold_enter
                />
                <button class="button primary" type="submit">{t("提问", "Ask")}</button>
            </form>
            <OnlineSwitch />
        </div>
    }
}

/// Takes the visitor to the page's question box.
pub fn focus() {
    if let Ok(Some(input)) = document().query_selector("input[name=question]") {
        let _ = input.unchecked_into::<HtmlElement>().focus();
    }
}

/// Only what the record can answer.
fn suggestions(record: &Record) -> Vec<String> {
    let questions: &[(&str, &str, &str)] = match record.id.kind() {
        Some(Kind::Inheritor) => &[
            ("project_name", "{}传承什么项目？", "Which craft does {} carry on?"),
            ("batch_year", "{}哪年列入名录？", "When was {} listed?"),
        ],
        Some(Kind::Project) => &[
            ("description", "介绍一下{}", "Tell me about {}"),
            ("protection_unit", "{}由谁保护？", "Who safeguards {}?"),
        ],
        _ => &[],
    };
    let answerable = questions.iter().filter(|(key, ..)| record.get(key).is_some());
    answerable.map(|&(_, chinese, english)| t(chinese, english).replace("{}", language::name(record))).collect()
}

fn turn(Turn { question, reply, written, .. }: Turn) -> impl IntoView {
    let reply = move || match reply.get() {
        None => view! { <p class="waiting">{t("正在查找…", "Looking…")}</p> }.into_any(),
        Some(Ok(answer)) => view! { <AnswerCard answer /> }.into_any(),
        Some(Err(failure)) => view! { <Trouble failure /> }.into_any(),
    };
    view! {
        <li>
            <p class="question">{question}</p>
            <WrittenCard written />
            {reply}
        </li>
    }
}
