//! The steps at the side, the messages at the top, and the open screen.

use docent_shared::studio::Command;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::controls::{button, live};
use crate::language::t;
use crate::screens::Screen;
use crate::server;
use crate::studio::Studio;

const STEPS: [Screen; 5] = [Screen::Files, Screen::Public, Screen::Hall, Screen::Preview, Screen::Publish];
const OTHERS: [Screen; 3] = [Screen::Labels, Screen::English, Screen::Questions];

pub fn frame(studio: Studio) -> AnyView {
    let content = move || studio.is_ready.get().then(|| layout(studio));
    view! { <div class="studio">{content}</div> }.into_any()
}

fn layout(studio: Studio) -> AnyView {
    // Each screen has a place of its own, so that none is patched into another.
    let place = |screen: Screen| {
        let is_open = Memo::new(move |_| studio.screen.get() == screen);
        let content = move || is_open.get().then(|| untrack(|| screen.draw(studio)));
        view! { <div class="screen">{content}</div> }.into_any()
    };
    let screens: Vec<AnyView> = STEPS.into_iter().chain(OTHERS).map(place).collect();
    let steps: Vec<AnyView> = STEPS.into_iter().map(|screen| link(studio, screen)).collect();
    let others: Vec<AnyView> = OTHERS.into_iter().map(|screen| link(studio, screen)).collect();
    let is_saving = move || studio.pending.get() > 0;
    let saved = move || {
        if is_saving() {
            t("正在保存……", "Saving…")
        } else {
            t("修改会自动保存", "Changes are saved for you")
        }
    };
    let quit = move || studio.send(Command::Quit);
    view! {
        <nav>
            <p class="brand">"Docent"<small>{t("工作台", "Studio")}</small></p>
            <div class="steps">{steps}</div>
            <div class="others">{others}</div>
            <footer>
                <p>{saved}</p>
                {button(t("English", "中文"), change_language)}
                {button(t("退出", "Quit"), quit)}
            </footer>
        </nav>
        <main aria-busy=move || is_saving().to_string()>
            <div class="alerts">{live(move || alerts(studio))}</div>
            {screens}
        </main>
    }
    .into_any()
}

fn link(studio: Studio, screen: Screen) -> AnyView {
    let current = move || if studio.screen.get() == screen { "page" } else { "false" };
    view! { <button type="button" aria-current=current on:click=move |_| screen.open(studio)>{screen.name()}</button> }
        .into_any()
}

fn change_language() {
    spawn_local(async {
        if server::send(&Command::Language { is_chinese: t(false, true) }).await.is_ok() {
            let _ = window().location().reload();
        }
    });
}

fn alert(text: String, action: Option<AnyView>) -> AnyView {
    view! { <div class="alert" role="alert"><p>{text}</p>{action}</div> }.into_any()
}

fn alerts(studio: Studio) -> Vec<AnyView> {
    let mut alerts = Vec::new();
    if let Some(outage) = studio.outage.get() {
        return vec![alert(outage, None)];
    }
    if let Some(refusal) = studio.refusal.get() {
        alerts.push(alert(refusal, Some(button(t("知道了", "OK"), move || studio.refusal.set(None)))));
    }
    let count = studio.problems();
    if count > 0 && studio.screen.get() != Screen::Public {
        let text = t(
            format!("有 {count} 处需要改正，改好后才能预览和发布。"),
            format!("Problems to mend before the preview and publishing: {count}."),
        );
        alerts.push(alert(text, Some(button(t("去看看", "Show me"), move || Screen::Public.open(studio)))));
    }
    alerts
}
