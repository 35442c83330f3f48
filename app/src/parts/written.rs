//! The switch for online answers, and what the LLM wrote.

use docent_shared::relay::Sentence;
use leptos::prelude::*;

use super::answer::source;
use super::loading::loaded;
use crate::language::t;
use crate::online::{self, Online, Written};
use crate::site::site;

#[component]
pub fn OnlineSwitch() -> impl IntoView {
    let online: Online = expect_context();
    online::is_offered().then(|| {
        view! {
            <label class="switch">
                <input type="checkbox" name="online" prop:checked=online.0 on:change=move |event| online.set(event_target_checked(&event)) />
                {t("联网回答：问题会发给展览方的语言模型，照片不会。", "Online answers: your questions go to the exhibition's language model. Photos never do.")}
            </label>
        }
    })
}

#[component]
pub fn WrittenCard(
    written: ArcRwSignal<Written>,
    /// There is no other answer beside it.
    #[prop(optional, into)]
    is_alone: Signal<bool>,
) -> impl IntoView {
    move || {
        match written.get() {
        Written::Nothing => ().into_any(),
        Written::Failed => view! { <p class="note" data-online="failed">{t("联网回答没有成功，下面是本机的结果。", "The online answer failed, so this one is from your device.")}</p> }.into_any(),
        Written::Writing => view! { <p class="note" data-online="writing">{t("语言模型正在写…", "A language model is writing…")}</p> }.into_any(),
        Written::Whole(sentences) => card(sentences, is_alone).into_any(),
    }
    }
}

fn card(sentences: Vec<Sentence>, is_alone: Signal<bool>) -> impl IntoView {
    let text = sentences.iter().map(|sentence| sentence.text.as_str()).collect::<Vec<_>>().join(t("", " "));
    let note = match sentences.iter().all(|sentence| sentence.checked) {
        true => t("由语言模型依据下列出处写成。", "Written by a language model from these sources."),
        false => t(
            "由语言模型翻译，只核对了数字、名称和关键词。",
            "Translated by a language model; only its numbers, names and key words were checked.",
        ),
    };
    let mut citations = Vec::new();
    for citation in sentences.into_iter().flat_map(|sentence| sentence.citations) {
        if !citations.contains(&citation) {
            citations.push(citation);
        }
    }
    let sources = loaded(
        || site().catalogue(),
        move |catalogue| citations.iter().map(|citation| source(citation.clone(), catalogue)).collect_view().into_any(),
    );
    view! {
        <div class="answer written" data-online="whole">
            <p data-answer=move || is_alone.get().then_some("")>{text}</p>
            <small>{note}</small>
            <div class="sources">{sources}</div>
        </div>
    }
}
