//! Questions, their answers with sources, and the box to type the next.

use docent_browser::memory::Thumb;
use docent_shared::answer::MAX_QUESTION_CHARACTERS;
use docent_shared::costume::{self, Entity};
use docent_shared::record::{Kind, Record};
use leptos::ev::{KeyboardEvent, SubmitEvent};
use leptos::html::Form;
use leptos::prelude::*;
use web_sys::{ScrollIntoViewOptions, ScrollLogicalPosition};

use super::answer::AnswerCard;
use super::icon::{self, Icon};
use super::loading::Trouble;
use super::speech::ReadAloud;
use super::written::{OnlineSwitch, WrittenCard};
use crate::conversation::{Conversation, Turn};
use crate::labels::megabytes;
use crate::language::{self, t};
use crate::site::has_costume;

/// Safari gives this code, and not `isComposing`, to the Enter that confirms an IME candidate.
const COMPOSING: u32 = 229;

#[component]
pub fn Chat(
    #[prop(optional)] about: Option<&'static Record>,
    #[prop(optional)] entity: Option<&'static Entity>,
    /// Records to suggest questions on, when none is in front of the visitor.
    #[prop(optional)]
    examples: Vec<&'static Record>,
) -> impl IntoView {
    let conversation: Conversation = expect_context();
    let (draft, form) = (RwSignal::new(String::new()), NodeRef::<Form>::new());
    let id = StoredValue::new(about.map(|record| record.id.clone()).or(entity.map(|entity| costume::id(&entity.name))));
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        if !draft.get_untracked().trim().is_empty() {
            conversation.ask(std::mem::take(&mut *draft.write()), id.get_value());
        }
    };
    // New turns and answers push the box down, so it is brought back into sight.
    Effect::new(move |before: Option<()>| {
        conversation.about(id.get_value().as_ref()).last().inspect(|turn| {
            turn.reply.track();
            turn.written.track();
        });
        if let Some(form) = form.get_untracked().filter(|_| before.is_some()) {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            request_animation_frame(move || form.scroll_into_view_with_scroll_into_view_options(&options));
        }
    });

    let mut suggested: Vec<String> = about.into_iter().chain(examples).flat_map(suggestions).collect();
    if id.read_value().is_none() && has_costume() {
        suggested.extend(
            t(["唐代女子穿什么？", "深衣到汉代有什么变化？"], ["What did Tang women wear?", "What is the shenyi?"])
                .map(String::from),
        );
    }
    let chips = move || {
        let turns = conversation.about(id.get_value().as_ref());
        let offered = turns.last().and_then(|turn| turn.reply.get()?.ok()).map(|answer| answer.suggestions);
        let offered = offered.as_ref().filter(|offered| !offered.is_empty()).unwrap_or(&suggested);
        let unasked = offered.iter().filter(|question| turns.iter().all(|turn| turn.question != **question));
        let chip = |question: &String| {
            let asked = question.clone();
            view! { <button class="chip" on:click=move |_| conversation.ask(asked.clone(), id.get_value())>{question.clone()}</button> }
        };
        unasked.map(chip).collect_view()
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
        <div class="chat">
            <ol class="turns" aria-live="polite">
                <For each=move || conversation.about(id.get_value().as_ref()) key=|turn| turn.number children=move |own| turn(conversation, own) />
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
        Some(Kind::Object) => &[
            ("period", "{}是什么年代的？", "What period is {} from?"),
            ("material", "{}是什么材质？", "What material is {} made of?"),
        ],
        _ => &[],
    };
    let answerable = questions.iter().filter(|(key, ..)| record.get(key).is_some());
    answerable.map(|&(_, chinese, english)| t(chinese, english).replace("{}", language::name(record))).collect()
}

fn turn(conversation: Conversation, turn: Turn) -> impl IntoView {
    let Turn { question, reply, downloading, written, .. } = turn.clone();
    let reply = move || match reply.get() {
        None => view! { <p class="waiting">{t("正在查找…", "Looking…")}</p> }.into_any(),
        Some(Ok(answer)) => {
            let thumbs = (!answer.abstained).then(|| thumbs(conversation, &turn, answer.answer.clone()));
            view! { <AnswerCard answer>{thumbs}</AnswerCard> }.into_any()
        }
        Some(Err(failure)) => view! { <Trouble failure /> }.into_any(),
    };
    let downloading = move || {
        let note = t(
            "这是按关键词找的。正在下载阅读模型（{}），随后再细读一遍…",
            "Found by keywords. Downloading the reader ({}) for a closer look…",
        );
        let bytes = downloading.get();
        (bytes > 0)
            .then(|| view! { <p class="waiting" data-downloading="">{note.replace("{}", &megabytes(bytes))}</p> })
    };
    view! {
        <li>
            <p class="question">{question}</p>
            <WrittenCard written />
            {reply}
            {downloading}
        </li>
    }
}

fn thumbs(conversation: Conversation, turn: &Turn, text: String) -> impl IntoView + use<> {
    let button = |thumb: Thumb, name: &'static str, label: &'static str| {
        let (turn, own) = (turn.clone(), turn.thumb.clone());
        let pressed = move || if own.get() == Some(thumb) { "true" } else { "false" };
        view! {
            <button data-thumb=name aria-pressed=pressed on:click=move |_| conversation.rate(&turn, thumb)>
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
}
