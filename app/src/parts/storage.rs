//! The button that stores the site, and what it says.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::icon::{self, Icon};
use super::loading::Trouble;
use crate::labels::megabytes;
use crate::language::t;
use crate::offline::{self, Offline, Status};

#[component]
pub fn StoragePanel() -> impl IntoView {
    let offline: Offline = expect_context();
    let status = offline.0;
    spawn_local(offline.refresh());
    let store = move |_| {
        offline::ask_to_persist();
        spawn_local(offline.store());
    };
    let label = move || match status.get() {
        Status::Ready => t("已可离线使用", "Ready offline").into(),
        Status::Storing { done, total } => format!("{} / {}", megabytes(done.min(total)), megabytes(total)),
        Status::Partial(bytes @ 1..) => format!("{} · {}", t("保存到本机", "Save"), megabytes(bytes)),
        _ => t("保存到本机", "Save").to_owned(),
    };
    let note = |text: &'static str| view! { <p>{text}</p> }.into_any();
    let detail = move || match status.get() {
        Status::Unavailable => note(t(
            "这个浏览器或网址不能离线保存（如微信内、非 HTTPS 网址）。联网时一切照常。",
            "This browser or address can't store the guide, as in WeChat or without HTTPS. Everything works while you are online.",
        )),
        Status::Full => note(t(
            "存储空间不足，没能存全。请腾出空间再试。",
            "The browser did not keep all of it. Free some space and try again.",
        )),
        Status::Partial(_) => note(t(
            "先存下导览，断网也能识卡、浏览和提问。",
            "Save the whole guide, then scan, browse and ask with no network.",
        )),
        Status::Ready => note(t(
            "整个导览已在本机，可以关掉网络。",
            "The whole guide is on this device. You can switch the network off.",
        )),
        Status::Storing { done, total } => {
            view! { <progress value=done max=total.max(1) aria-label=t("下载进度", "Download") /> }.into_any()
        }
        Status::Failed(failure) => {
            view! { <Trouble failure retry=Callback::new(move |()| spawn_local(offline.store())) /> }.into_any()
        }
    };
    let is_storing = Memo::new(move |_| matches!(status.get(), Status::Storing { .. }));
    let cancel = move || {
        is_storing.get().then(|| view! { <button class="button" data-action="cancel" on:click=move |_| offline.cancel()>{t("取消", "Cancel")}</button> })
    };
    view! {
        <section class="storage">
            <div>
                <h2>{t("展厅里信号不好？", "Poor signal in the hall?")}</h2>
                {detail}
            </div>
            <button
                class="button"
                class:settled=move || status.get() == Status::Ready
                data-action="store-offline"
                disabled=move || status.get() == Status::Unavailable
                on:click=store
            >
                {move || view! { <Icon path=if status.get() == Status::Ready { icon::TICK } else { icon::DOWNLOAD } /> }}
                {label}
            </button>
            {cancel}
        </section>
    }
}
