//! Has an LLM draft the English, and lets the curator read the drafts.

use docent_shared::studio::{Command, Draft, Work};
use leptos::prelude::*;

use super::Screen;
use super::publish::with_scheme;
use crate::controls::{card, columns, heading, hint, input, job, live};
use crate::language::t;
use crate::studio::Studio;

pub fn screen(studio: Studio) -> Vec<AnyView> {
    let llm = studio.llm;
    let model = studio.model;
    let key = RwSignal::new(String::new());
    let translate = move || {
        let llm = with_scheme(&llm.get_untracked());
        studio.send(Command::Translate { llm, model: model.get_untracked(), key: key.get_untracked() });
    };
    let is_disabled = move || studio.is_working() || llm.get().trim().is_empty() || model.get().trim().is_empty();
    let start = view! {
        <button type="button" class="primary" disabled=is_disabled on:click=move |_| translate()>{t("开始翻译", "Translate")}</button>
    };
    let drafting = vec![
        hint(t(
            "需要一个大模型的账号，这三项在它的网站上能查到。只有公开的文字会发给它，译过的不会重译。密钥不会保存。",
            "You need an account with an OpenAI-compatible service. It is sent only published text, and only what is not yet translated. The key is not saved.",
        )),
        columns(vec![
            input(t("接口地址", "The service's address"), "text", "https://llm.example.org/v1", llm),
            input(t("模型名称", "Model"), "text", "", model),
            input(t("密钥（API Key）", "API key"), "password", "", key),
        ]),
        start.into_any(),
        job(studio, Work::Translation),
    ];
    let drafts = view! {
        <For
            each=move || studio.overview.with(|overview| overview.drafts.clone())
            key=|own: &Draft| (own.chinese.clone(), own.english.clone(), own.is_reviewed)
            children=move |own: Draft| draft(studio, own)
        />
    };
    let unread = live(move || {
        let count = studio.overview.with(|overview| overview.unread_drafts);
        vec![hint(t(
            format!("还有 {count} 句译文没有审阅。也可以把展览文件夹里的 translations.csv 交给懂英文的同事看。"),
            format!("Sentences not yet read: {count}. They are all in the folder's translations.csv too."),
        ))]
    });
    let lead = t(
        "这一步可以不做。译文在有人审阅之前，会向观众标明是机器翻译。",
        "This is optional. Visitors are told that a draft is a machine's until someone has read it.",
    );
    vec![
        heading(Screen::English.name(), lead),
        card(t("起草英文", "Draft the English"), drafting),
        card(t("审阅译文", "Read the drafts"), vec![unread, drafts.into_any()]),
    ]
}

fn draft(studio: Studio, draft: Draft) -> AnyView {
    let english = RwSignal::new(draft.english);
    let chinese = draft.chinese.clone();
    let label = if draft.is_reviewed { t("保存修改", "Save") } else { t("已审阅", "Mark as read") };
    let key = draft.chinese;
    let save = move || {
        studio.send(Command::Review(Draft {
            chinese: key.clone(),
            english: english.get_untracked(),
            is_reviewed: true,
        }))
    };
    view! {
        <div class="line draft">
            <p class="about">{chinese}</p>
            <textarea rows="3" lang="en" aria-label=t("英文", "English") bind:value=english></textarea>
            <button type="button" on:click=move |_| save()>{label}</button>
        </div>
    }
    .into_any()
}
