//! How far a scan has come.

use docent_shared::progress::{Progress, Stage};
use leptos::prelude::*;

use crate::labels::megabytes;
use crate::language::t;

#[component]
pub fn Stages(progress: RwSignal<Progress>) -> impl IntoView {
    let step = move |stage: Stage, label: &'static str| {
        let counted = move || Some(progress.get()).filter(|now| now.stage == stage && now.total > 1);
        let meter = move |Progress { done, total, .. }: Progress| {
            let count = match stage {
                Stage::Download => format!("{} / {}", megabytes(done), megabytes(total)),
                _ => format!("{done} / {total}"),
            };
            view! {
                <small>{count}</small>
                <progress value=done max=total aria-label=label />
            }
        };
        let current = move || (progress.get().stage == stage).then_some("step");
        view! {
            <li class:done=move || { progress.get().stage > stage } aria-current=current>
                <span>{label}</span>
                {move || counted().map(meter)}
            </li>
        }
    };
    view! {
        <ol class="stages" aria-label=t("识别进度", "Progress")>
            {step(Stage::Download, t("载入模型（只需下载一次）", "Loading the models (downloaded once)"))}
            {step(Stage::Detect, t("寻找文字", "Finding the text"))}
            {step(Stage::Recognise, t("逐行识读", "Reading each line"))}
            {step(Stage::Label, t("分辨各项内容", "Sorting out the fields"))}
            {step(Stage::Link, t("对照名录", "Checking the catalogue"))}
        </ol>
    }
}
