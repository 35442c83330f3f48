//! What surrounds every page, and the state that pages share.

use leptos::ev::hashchange;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::camera::{PhotoInput, Picker};
use super::icon::{self, Icon};
use super::speech::Voices;
use crate::conversation::Conversation;
use crate::language::{self, t};
use crate::offline::Offline;
use crate::online::Online;
use crate::pages::{self, browse::Filter};
use crate::route::Route;
use crate::saved::Saved;
use crate::scanning::Scanning;
use crate::site::{has_costume, site};

#[component]
pub fn App() -> impl IntoView {
    let offline = Offline::start();
    provide_context(offline);
    provide_context(Scanning::new(offline));
    let online = Online::remembered();
    provide_context(online);
    provide_context(Conversation::new(online));
    provide_context(Filter::default());
    provide_context(Picker::default());
    provide_context(Saved::remembered());
    provide_context(Voices::watched());

    let route = RwSignal::new(Route::current());
    window_event_listener(hashchange, move |_| {
        route.set(Route::current());
        focus("main");
        window().scroll_to_with_x_and_y(0.0, 0.0);
    });
    let frame = move || {
        language::watch();
        crate::mark_page("lang", Some(t("zh-Hans", "en")));
        view! {
            <Header route />
            <main tabindex="-1">{move || pages::page(route.get())}</main>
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
            Route::Scan | Route::Table => target == Route::Home,
            Route::Record(id) if docent_shared::costume::name_of(&id).is_some() => target == Route::Costume,
            Route::Record(_) | Route::Report(_) | Route::Saved => target == Route::Browse,
            other => target == other,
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
                {tab(Route::Home, icon::SCAN, t("识卡", "Scan"))}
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
