//! Opens a record by the number on its label.

use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::language::t;
use crate::pages::browse::Filter;
use crate::route::Route;
use crate::site::site;

#[component]
pub fn NumberForm() -> impl IntoView {
    let (filter, typed): (Filter, _) = (expect_context(), RwSignal::new(String::new()));
    let open = move |event: SubmitEvent| {
        event.prevent_default();
        let text = typed.get_untracked();
        spawn_local(async move {
            let catalogue = site().catalogue().await.ok();
            // The list shows several records with one number, or says why there is none.
            match catalogue
                .zip(text.trim().parse().ok())
                .map(|(catalogue, number)| catalogue.numbered(number))
                .as_deref()
            {
                Some([only]) => Route::Record(only.id.clone()).go(),
                _ => filter.show(text),
            }
        });
    };
    view! {
        <form class="number-form" on:submit=open>
            <label for="number">{t("或输入展签上的编号", "Or type a label's number")}</label>
            <input id="number" type="text" name="number" inputmode="numeric" autocomplete="off" maxlength="12" required bind:value=typed />
            <button class="button" type="submit">{t("打开", "Open")}</button>
        </form>
    }
}
