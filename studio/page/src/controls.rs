//! The fields, switches and buttons that the screens are made of.

use docent_shared::inventory::Item;
use docent_shared::studio::{Command, Status, Work};
use leptos::prelude::*;
use serde_json::Value;

use crate::language::t;
use crate::screens::Screen;
use crate::studio::{Studio, text_or_null};

/// A setting's keys, from the top.
pub type Keys = &'static [&'static str];
/// A value, and the words for it.
pub type Options = Vec<(String, String)>;

pub fn heading(title: &'static str, lead: &'static str) -> AnyView {
    view! { <header class="heading"><h1>{title}</h1><p>{lead}</p></header> }.into_any()
}

pub fn card(title: &'static str, content: Vec<AnyView>) -> AnyView {
    view! { <section class="card"><h2>{title}</h2>{content}</section> }.into_any()
}

/// Fields side by side.
pub fn columns(content: Vec<AnyView>) -> AnyView {
    view! { <div class="fields">{content}</div> }.into_any()
}

pub fn hint(text: impl Into<String>) -> AnyView {
    let text: String = text.into();
    view! { <p class="hint">{text}</p> }.into_any()
}

/// A part that is drawn again whenever what it reads changes.
pub fn live(draw: impl Fn() -> Vec<AnyView> + Send + Sync + 'static) -> AnyView {
    view! { <div class="stack">{draw}</div> }.into_any()
}

pub fn button(label: &'static str, press: impl Fn() + Send + 'static) -> AnyView {
    view! { <button type="button" on:click=move |_| press()>{label}</button> }.into_any()
}

pub fn next(studio: Studio, screen: Screen) -> AnyView {
    let label = format!("{}{}", t("下一步：", "Next: "), screen.name());
    view! { <button type="button" class="primary next" on:click=move |_| screen.open(studio)>{label}</button> }
        .into_any()
}

/// A field of a form that is sent as a whole.
pub fn input(label: &'static str, kind: &'static str, example: &'static str, text: RwSignal<String>) -> AnyView {
    view! {
        <label class="field">
            <span>{label}</span>
            <input type=kind placeholder=example autocomplete="off" spellcheck="false" bind:value=text />
        </label>
    }
    .into_any()
}

/// A field that is saved when the curator leaves it. What she is typing stays until `value` itself changes.
pub fn saved_input(
    label: &'static str,
    kind: &'static str,
    example: &'static str,
    value: Memo<String>,
    save: impl Fn(String) + Send + 'static,
) -> AnyView {
    view! {
        <label class="field">
            <span>{label}</span>
            <input
                type=kind
                placeholder=example
                prop:value=move || value.get()
                on:change=move |event| save(event_target_value(&event))
            />
        </label>
    }
    .into_any()
}

pub fn text_setting(studio: Studio, keys: Keys, label: &'static str, example: &'static str) -> AnyView {
    let value = Memo::new(move |_| studio.text(keys));
    saved_input(label, "text", example, value, move |text| studio.set(keys, text_or_null(&text)))
}

/// A value that is chosen, and is not among the options, is shown as it is written.
pub fn select(
    label: &'static str,
    mut options: Options,
    chosen: &str,
    choose: impl Fn(String) + Send + 'static,
) -> AnyView {
    if !options.iter().any(|(value, _)| value == chosen) {
        options.push((chosen.to_owned(), chosen.to_owned()));
    }
    let mut drawn = Vec::new();
    for (value, words) in options {
        let is_chosen = value == chosen;
        drawn.push(view! { <option value=value prop:selected=is_chosen>{words}</option> }.into_any());
    }
    view! {
        <label class="field">
            <span>{label}</span>
            <select aria-label=label on:change=move |event| choose(event_target_value(&event))>{drawn}</select>
        </label>
    }
    .into_any()
}

pub fn choice_setting(studio: Studio, keys: Keys, label: &'static str, options: fn(Studio) -> Options) -> AnyView {
    live(move || {
        vec![select(label, options(studio), &studio.text(keys), move |value| studio.set(keys, text_or_null(&value)))]
    })
}

/// A choice of a file or a text that Docent finds by itself if it is not set. An empty text sets it to none.
pub fn select_or_none(
    label: &'static str,
    mut options: Options,
    setting: &Value,
    set: impl Fn(Value) + Send + 'static,
) -> AnyView {
    // No file and no record is called so.
    const NONE: &str = "/";
    options.insert(options.len().min(1), (NONE.to_owned(), t("不用", "None").to_owned()));
    let chosen = setting.as_str().map_or("", |text| if text.is_empty() { NONE } else { text });
    select(label, options, chosen, move |value| set(if value == NONE { Value::from("") } else { text_or_null(&value) }))
}

/// `name` is for a screen reader, and `words` stand beside the switch.
fn switch(name: String, words: &'static str, is_on: bool, flip: impl Fn() + Send + 'static) -> AnyView {
    let checked = if is_on { "true" } else { "false" };
    view! {
        <button type="button" class="switch" role="switch" aria-label=name aria-checked=checked on:click=move |_| flip()>
            {words}
        </button>
    }
    .into_any()
}

pub fn toggle(label: &'static str, is_on: bool, set: impl Fn(bool) + Send + 'static) -> AnyView {
    switch(label.to_owned(), label, is_on, move || set(!is_on))
}

pub fn standing(item: &Item) -> &'static str {
    if item.is_public() { t("公开", "Public") } else { t("不公开", "Held back") }
}

pub fn badge(item: &Item) -> AnyView {
    let class = if item.is_public() { "badge public" } else { "badge" };
    let words = standing(item);
    view! { <span class=class>{words}</span> }.into_any()
}

/// An item's switch, or only its standing if it has none.
pub fn item_switch(studio: Studio, item: &Item) -> AnyView {
    warning_switch(studio, item, None)
}

/// The same. With a `warning`, she is also asked before the item is held back.
pub fn warning_switch(studio: Studio, item: &Item, warning: Option<&str>) -> AnyView {
    let Some(own) = item.switch.clone() else { return badge(item) };
    let is_public = item.is_public();
    let (doubt, asking) = if is_public {
        (warning, t("确定不公开吗？", "Hold it back all the same?"))
    } else {
        // One slip of the mouse must not publish a column of bank cards.
        (item.cause.as_deref().filter(|_| own.approved_as.is_some()), t("确定要公开吗？", "Publish it all the same?"))
    };
    let question = doubt.map(|doubt| format!("{}\n{doubt}\n\n{asking}", item.label));
    let flip = move || {
        if question.as_ref().is_none_or(|question| window().confirm_with_message(question) == Ok(true)) {
            studio.send(Command::Flip { switch: own.clone(), is_public: !is_public });
        }
    };
    switch(item.label.clone(), standing(item), is_public, flip)
}

/// One line of a list: an item's name, its sample and why it is held back, with more between those and `end`.
pub fn line(item: &Item, more: Vec<AnyView>, end: AnyView) -> AnyView {
    let class = if item.is_public() { "line" } else { "line held" };
    let Item { label, spot, sample, cause, .. } = item.clone();
    let cause = cause.unwrap_or_default();
    view! {
        <div class=class>
            <div class="about">
                <b>{label}</b>
                <small>{spot}</small>
                <p class="sample">{sample}</p>
                <p class="cause">{cause}</p>
            </div>
            {more}
            {end}
        </div>
    }
    .into_any()
}

pub fn outdated() -> AnyView {
    let text =
        t("上次发布后内容有改动，请再发布一次。", "The exhibition has changed since you published. Publish again.");
    view! { <p class="job" role="status" data-job="outdated">{text}</p> }.into_any()
}

/// How the last job of one kind is going, or how it ended.
pub fn job(studio: Studio, work: Work) -> AnyView {
    live(move || {
        let Some(job) = studio.status.with(|status| status.job.clone()).filter(|job| job.work == work) else {
            return Vec::new();
        };
        let (state, text) = match job.outcome {
            None => (
                "running",
                format!("{}\n{}", t("正在进行，请不要关闭 Docent。", "Working. Keep Docent open."), job.progress),
            ),
            Some(Ok(_)) if studio.status.with(Status::is_job_outdated) => return vec![outdated()],
            Some(Ok(report)) => ("done", format!("{}\n{report}", t("完成了。", "Done."))),
            Some(Err(cause)) => (
                "failed",
                format!("{}\n{cause}", t("没有完成，可以再试一次。", "It did not finish. You can try again.")),
            ),
        };
        vec![view! { <p class="job" role="status" data-job=state>{text}</p> }.into_any()]
    })
}
