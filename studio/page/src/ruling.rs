//! Fixing or forbidding the answer to a question, or keeping it as a known question.

use docent_shared::answer::MAX_QUESTION_CHARACTERS;
use docent_shared::studio::{Change, Command};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;

use crate::controls::{button, card, hint, live};
use crate::language::t;
use crate::studio::Studio;

const FIXED: &str = "fixed_answers";
const KNOWN: &str = "known_answers";
/// The answer that forbids one.
const FORBIDDEN: &str = "不回答";
/// The known answer of a question that the exhibition doesn't answer.
const NONE: &str = "无";

/// `saved` is called with the question, once its answer is saved.
pub fn form(studio: Studio, question: RwSignal<String>, saved: impl Fn(String) + Copy + Send + 'static) -> AnyView {
    let answer = RwSignal::new(String::new());
    let save = move |section: &'static str, text: String| {
        let asked = question.get_untracked().trim().to_owned();
        if asked.is_empty() || text.trim().is_empty() {
            studio.refusal.set(Some(t("请先写上问题和答案。", "Write the question and its answer first.").into()));
            return;
        }
        answer.set(String::new());
        spawn_local(async move {
            let change = Change::new(&[section, asked.as_str()], text.trim());
            if studio.carry_out(Command::Edit(vec![change])).await {
                saved(asked);
            }
        });
    };
    let know = move || {
        let text = answer.get_untracked();
        save(KNOWN, if text.trim().is_empty() { NONE.to_owned() } else { text });
    };
    let warning = t(
        "点“用我的答案”或“不回答这个问题”后，上面的问题会一字不改地随网站公开。请先删去其中的私人信息。",
        "If you answer or forbid a question, its wording becomes public with the site. Take anything private out of it first.",
    );
    let explanation = t(
        "“记为考题”不会改动这个回答，只用来调校 Docent：请只写资料里已有的答案关键词；资料里没有答案就留空。",
        "A known question fixes no answer, and only tunes Docent. Give just the answer's key words as your files have them, or nothing if they don't say.",
    );
    view! {
        <div class="ruling">
            <label class="field">
                <span>{t("观众这样问时", "When a visitor asks")}</span>
                <input type="text" maxlength=MAX_QUESTION_CHARACTERS.to_string() bind:value=question />
            </label>
            <label class="field">
                <span>{t("就这样回答", "Answer with")}</span>
                <textarea rows="3" bind:value=answer></textarea>
            </label>
            <div class="buttons">
                <button type="button" class="primary" on:click=move |_| save(FIXED, answer.get_untracked())>
                    {t("用我的答案", "Use my answer")}
                </button>
                {button(t("不回答这个问题", "Give no answer"), move || save(FIXED, FORBIDDEN.to_owned()))}
                {button(t("记为考题", "Keep as a known question"), know)}
            </div>
            {hint(warning)}
            {hint(explanation)}
        </div>
    }
    .into_any()
}

/// The answers that the Studio has saved, each with a way to take it back.
pub fn list(studio: Studio) -> AnyView {
    live(move || {
        let mut lines = Vec::new();
        for (section, kind) in [(FIXED, t("指定的回答", "fixed")), (KNOWN, t("考题", "known question"))] {
            for (question, answer) in studio.setting(&[section]).as_object().cloned().unwrap_or_default() {
                let answer = answer.as_str().unwrap_or_default().to_owned();
                let key = question.clone();
                let remove = button(t("删除", "Delete"), move || studio.set(&[section, key.as_str()], Value::Null));
                let line = view! {
                    <div class="line">
                        <div class="about"><b>{question}</b><small>{kind}</small><p class="sample">{answer}</p></div>
                        {remove}
                    </div>
                };
                lines.push(line.into_any());
            }
        }
        if lines.is_empty() { lines } else { vec![card(t("你写的回答", "Your own answers"), lines)] }
    })
}
