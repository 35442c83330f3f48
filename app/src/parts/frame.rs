//! What surrounds every page, and the state that pages share.

use leptos::ev::hashchange;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::camera::{PhotoInput, Picker};
use super::icon::{self, Icon};
use super::speech::Voices;
use crate::language::{self, t};
use crate::offline::Offline;
use crate::online::Online;
use crate::pages;
use crate::route::Route;
use crate::saved::Saved;
use crate::scanning::Scanning;
use crate::site::{has_costume, site};

#[component]
pub fn App() -> impl IntoView {
    let offline = Offline::start();
    provide_context(offline);
    let scanning = Scanning::new(offline);
    provide_context(scanning);
    provide_context(Online::remembered());
    provide_context(Picker::default());
    provide_context(Saved::remembered());
    provide_context(Voices::watched());

    let route = RwSignal::new(Route::current());
    window_event_listener(hashchange, move |_| route.set(Route::current()));
    scanning.take_up();
    let frame = move || {
        language::watch();
        crate::mark_page("lang", Some(t("zh-Hans", "en")));
        view! {
            <Header route />
            <main tabindex="-1">{move || { let route = route.get(); untrack(|| pages::page(route)) }}</main>
            <Footer />
        }
    };
    view! {
        {frame}
        <PhotoInput />
    }
}

/// Takes the keyboard, and a screen reader, to the first element that fits.
pub fn focus(selector: &str) {
    if let Ok(Some(element)) = document().query_selector(selector) {
        let _ = element.unchecked_into::<web_sys::HtmlElement>().focus();
    }
}

#[component]
fn Header(route: RwSignal<Route>) -> impl IntoView {
    let tab = move |target: Route, path: &'static str, label: &'static str| {
        let href = target.href();
        let current = move || match route.get() {
            route if route.is_costume() => target == Route::Costume,
            Route::Home | Route::Scan | Route::Table | Route::Room(_) | Route::Tour | Route::Stop(_) => {
                target == Route::Home
            }
            Route::Ask => target == Route::Ask,
            _ => target == Route::Browse,
        };
        view! {
            <a href=href aria-current=move || current().then_some("page")>
                <Icon path />
                {label}
            </a>
        }
    };
    let switch = |_| {
        language::switch();
        request_animation_frame(|| focus(".language"));
    };
    view! {
        <header class="masthead">
            <a class="brand" href=Route::Home.href()>
                <span class="seal" aria-hidden="true">"遗"</span>
                <span>{language::of(&site().manifest.exhibition.title)}</span>
            </a>
            <nav>
                {tab(Route::Home, icon::HALL, t("首页", "Home"))}
                {tab(Route::Browse, icon::BOOK, t("浏览", "Browse"))}
                {has_costume().then(|| tab(Route::Costume, icon::ROBE, t("服饰", "Dress")))}
                {tab(Route::Ask, icon::SPEECH, t("提问", "Ask"))}
            </nav>
            {site().manifest.exhibition.language.is_none().then(|| view! {
                <button class="language" data-action="language" lang=t("en", "zh-Hans") on:click=switch>{t("English", "中文")}</button>
            })}
        </header>
    }
}

#[component]
fn Footer() -> impl IntoView {
    view! {
        <footer>
            <p>{language::of(&site().manifest.exhibition.footer)}</p>
            {site().manifest.exhibition.icp.as_deref().map(|number| view! { <p><a href="https://beian.miit.gov.cn/" rel="noreferrer">{number}</a></p> })}
            <a href="NOTICE.txt">{t("由 Docent 制作 · 致谢与许可", "Made with Docent · Credits and licences")}</a>
        </footer>
    }
}
