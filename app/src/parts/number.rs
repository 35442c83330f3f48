//! Opens a record by the number on its label.

use docent_catalogue::catalogue::{Catalogue, label_number};
use docent_catalogue::text::spelt;
use docent_shared::record::Kind;
use leptos::ev::SubmitEvent;
use leptos::prelude::*;

use super::loading::loaded;
use super::records;
use crate::language::{self, t};
use crate::place::kept;
use crate::route::Route;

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
        (!text.is_empty()).then(|| loaded(language::catalogue, move |catalogue| found(&text, catalogue, opens)))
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
    let number = label_number(typed);
    // An object's id is its accession number, unless the curator gave it another.
    let by_id = || catalogue.of_kind(Kind::Object).filter(|object| spelt(object.id.own()) == spelt(typed)).collect();
    let number_shown = number.map_or(typed.trim().to_owned(), |number| number.to_string());
    match &number.map_or_else(by_id, |number| catalogue.numbered(number))[..] {
        [] => {
            note(t(format!("没有编号为 {number_shown} 的展签。"), format!("No label has the number {number_shown}.")))
                .into_any()
        }
        [only] => opens.then(|| Route::Record(only.id.clone()).go()).into_any(),
        several => (
            note(t("这几条记录都是这个编号：", "These records share that number:").into()),
            records::list(several, catalogue),
        )
            .into_any(),
    }
}
