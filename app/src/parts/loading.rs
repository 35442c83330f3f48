//! Waiting for a part of the site, and saying why it did not come.

use docent_browser::messages::Failure;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsValue;

use crate::language::t;
use crate::{labels, renewal};

/// Shows what `load` gives, or its failure with a button to try again.
pub fn loaded<T, E, Loading>(
    load: impl Fn() -> Loading + Send + Sync + 'static,
    show: impl Fn(T) -> AnyView + Send + Sync + 'static,
) -> AnyView
where
    T: Clone + Send + Sync + 'static,
    E: Into<Failure>,
    Loading: Future<Output = Result<T, E>> + 'static,
{
    let state = RwSignal::new(None);
    let start = Callback::new(move |()| {
        let loading = load();
        state.set(None);
        spawn_local(async move {
            let outcome = loading.await.map_err(Into::<Failure>::into);
            if let Err(failure) = &outcome {
                renewal::after(failure, &JsValue::NULL).await;
            }
            state.try_set(Some(outcome));
        });
    });
    start.run(());
    let view = move || match state.get() {
        None => view! { <p class="waiting" role="status">{t("正在载入…", "Loading…")}</p> }.into_any(),
        Some(Ok(value)) => untrack(|| show(value)),
        Some(Err(failure)) => view! { <Trouble failure retry=start /> }.into_any(),
    };
    view.into_any()
}

pub fn is_waiting() -> bool {
    matches!(document().query_selector(".waiting"), Ok(Some(_)))
}

/// A download is tried again by itself when the device finds a network.
#[component]
pub fn Trouble(failure: Failure, #[prop(optional)] retry: Option<Callback<()>>) -> impl IntoView {
    let (advice, cause) = labels::failure(&failure);
    let retry = retry.filter(|_| !matches!(failure, Failure::Photo(_) | Failure::NoSimd));
    if let (Some(retry), Failure::Download(_) | Failure::Silent) = (retry, &failure) {
        let listener = window_event_listener_untyped("online", move |_| retry.run(()));
        on_cleanup(|| listener.remove());
    }
    let button = |retry: Callback<()>| {
        view! { <button class="button" data-action="retry" on:click=move |_| retry.run(())>{t("再试一次", "Try again")}</button> }
    };
    view! {
        <div class="trouble" role="alert">
            <p>{advice}</p>
            {cause.map(|cause| view! { <small lang="en">{cause}</small> })}
            {retry.map(button)}
        </div>
    }
}
