//! Questions, their answers with sources, and the box to type the next.

use docent_shared::answer::MAX_QUESTION_CHARACTERS;
use docent_shared::costume::{self, Entity};
use docent_shared::record::Record;
use leptos::ev::{KeyboardEvent, SubmitEvent};
use leptos::html::Ol;
use leptos::prelude::*;
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

use super::turn::turn;
use super::written::OnlineSwitch;
use crate::conversation::Conversation;
use crate::language::{t, wording};
use crate::place::kept;
use crate::site::site;

/// Safari gives this code, and not `isComposing`, to the Enter that confirms an IME candidate.
const COMPOSING: u32 = 229;

#[component]
pub fn Chat(
    #[prop(optional)] about: Option<&'static Record>,
    #[prop(optional)] entity: Option<&'static Entity>,
) -> impl IntoView {
    let (conversation, draft, list) = (Conversation::shared(), kept("draft"), NodeRef::<Ol>::new());
    let id = StoredValue::new(about.map(|record| record.id.clone()).or(entity.map(|entity| costume::id(&entity.name))));
    // The page moves once, at the visitor's own tap, to leave room for the answer. It stays still when that comes.
    let show_last = move || {
        request_animation_frame(move || {
            let Some(last) = list.try_get_untracked().flatten().and_then(|list| list.last_element_child()) else {
                return;
            };
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            last.scroll_into_view_with_scroll_into_view_options(&options);
        });
    };
    let ask = move |question: String| {
        conversation.ask(question, id.get_value());
        show_last();
    };
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        if !draft.get_untracked().trim().is_empty() {
            ask(std::mem::take(&mut *draft.write()));
        }
    };

    let hall = &site().manifest.hall;
    let suggested: Vec<String> = match (about, entity) {
        (Some(record), _) => {
            let allowed = wording().questions(record).into_iter().filter(|(key, _)| hall.suggests(&record.id, key));
            allowed.map(|(_, question)| question).collect()
        }
        (None, Some(_)) => Vec::new(),
        (None, None) => hall.questions[t(0, 1)].clone(),
    };
    let chips = move || {
        let turns = conversation.about(id.get_value().as_ref());
        let offered = turns.last().and_then(|turn| turn.reply.get()?.ok()).map(|answer| answer.suggestions);
        let offered = offered.as_ref().filter(|offered| !offered.is_empty()).unwrap_or(&suggested);
        let unasked = offered.iter().filter(|question| turns.iter().all(|turn| turn.question != **question));
        let chip = |question: &String| {
            let asked = question.clone();
            view! { <button class="chip" on:click=move |_| ask(asked.clone())>{question.clone()}</button> }
        };
        unasked.map(chip).collect_view()
    };
    // A thumb down asks again, at the end of the list.
    let after_thumb = move |event: leptos::ev::MouseEvent| {
        if let Ok(Some(_)) = event_target::<web_sys::Element>(&event).closest("[data-thumb=down]") {
            show_last();
        }
    };
    let forget = move || {
        (!conversation.is_empty()).then(|| {
            view! {
                <p class="memory">
                    {t("提问和评价只存在这台设备上。", "Your questions and thumbs are kept on this device only. ")}
                    <button data-action="forget" on:click=move |_| conversation.clear()>{t("全部清除", "Clear them all")}</button>
                </p>
            }
        })
    };
    view! {
        <div class="chat" on:click=after_thumb>
            <ol node_ref=list class="turns" aria-live="polite">
                <For each=move || conversation.about(id.get_value().as_ref()) key=|turn| turn.id children=turn />
            </ol>
            <div class="chips">{chips}</div>
            <form on:submit=submit>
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
            {forget}
        </div>
    }
}

/// Keeps the Enter that confirms an IME candidate from sending a form.
pub fn hold_enter(event: KeyboardEvent) {
    if event.key() == "Enter" && (event.is_composing() || event.key_code() == COMPOSING) {
        event.prevent_default();
    }
}
