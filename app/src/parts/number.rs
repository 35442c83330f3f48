//! Opens a record by the number on its label.

use docent_catalogue::catalogue::{Catalogue, label_number};
use leptos::ev::SubmitEvent;
use leptos::prelude::*;

use super::loading::loaded;
use super::records;
use crate::language::{self, t};
use crate::place::kept;
use crate::route::Route;
use crate::site::site;

#[component]
pub fn NumberForm() -> impl IntoView {
    let (typed, sought, is_fresh) = (kept("number"), kept("number-sought"), StoredValue::new(false));
    let open = move |event: SubmitEvent| {
        event.prevent_default();
        is_fresh.set_value(true);
        sought.set(typed.get_untracked());
    };
    let outcome = move || {
        let text = sought.get();
        // One that was found is opened once, and not again by coming Back.
        let opens = std::mem::take(&mut *is_fresh.write_value());
        let load = || async { futures::join!(language::prepare(), site().catalogue()).1 };
        (!text.is_empty()).then(|| loaded(load, move |catalogue| found(&text, catalogue, opens)))
    };
    view! {
        <form class="number-form" on:submit=open>
            <label for="number">{t("或输入展签上的编号", "Or type a label's number")}</label>
            <input id="number" type="text" name="number" inputmode="numeric" autocomplete="off" maxlength="24" required bind:value=typed />
            <button class="button" type="submit">{t("打开", "Open")}</button>
        </form>
        <div class="numbered" aria-live="polite">{outcome}</div>
    }
}

fn found(typed: &str, catalogue: &'static Catalogue, opens: bool) -> AnyView {
    let note = |text: String| view! { <p>{text}</p> };
    let Some(number) = label_number(typed) else {
        return note(t("编号是二维码下面的数字。", "A label's number is the digits under its code.").into()).into_any();
    };
    match &catalogue.numbered(number)[..] {
        [] => note(t(format!("没有编号为 {number} 的展签。"), format!("No label has the number {number}."))).into_any(),
        [only] => opens.then(|| Route::Record(only.id.clone()).go()).into_any(),
        several => (
            note(t("这几条记录都是这个编号：", "These records share that number:").into()),
            records::list(several, catalogue),
        )
            .into_any(),
    }
}
