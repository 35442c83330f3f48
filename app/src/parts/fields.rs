//! The ten fields of a scanned card, which the visitor can correct.

use std::sync::Arc;

use docent_shared::field::Field;
use docent_shared::scan::{FieldValue, Scan};
use leptos::ev::SubmitEvent;
use leptos::prelude::*;

use super::chat::hold_enter;
use super::icon::{self, Icon};
use crate::language::{t, wording};
use crate::scanning::Scanning;

/// The field that the visitor points at, in the list or in the photo.
pub type Pointer = RwSignal<Option<Field>>;

#[component]
pub fn Fields(scan: Arc<Scan>, pointer: Pointer) -> impl IntoView {
    let scanning: Scanning = expect_context();
    let row = |(number, field): (u32, Field)| {
        let value = scan.person.fields.get(&field).cloned();
        let (is_absent, is_doubtful) = (value.is_none(), value.as_ref().is_some_and(|value| !value.sure));
        let content = move || {
            if scanning.editing.get() == Some(field) {
                form(field, scanning)
            } else {
                read(field, value.as_ref(), scanning)
            }
        };
        view! {
            <div class:absent=is_absent class:doubtful=is_doubtful class:pointed=move || pointer.get() == Some(field) on:pointerenter=move |_| pointer.set(Some(field))>
                <dt><span class="number" aria-hidden="true">{number}</span>{wording().caption(field.key())}</dt>
                <dd>{content}</dd>
            </div>
        }
    };
    view! { <dl class="fields">{(1..).zip(Field::SHOWN).map(row).collect_view()}</dl> }
}

/// A value's text, with a mark on each character that may be misread.
pub fn marked_text(value: &FieldValue) -> Vec<AnyView> {
    let (mut pieces, mut plain) = (Vec::new(), String::new());
    for (place, character) in value.text.chars().enumerate() {
        if value.doubtful.contains(&place) {
            pieces.push(std::mem::take(&mut plain).into_any());
            pieces.push(view! { <mark>{character.to_string()}</mark> }.into_any());
        } else {
            plain.push(character);
        }
    }
    pieces.push(plain.into_any());
    pieces
}

fn read(field: Field, value: Option<&FieldValue>, scanning: Scanning) -> AnyView {
    let shown = |value: &FieldValue| {
        view! {
            <span data-field=field.key() lang="zh">{marked_text(value)}</span>
            {value.repaired.then(|| view! { <small class="tag">{t("已按名录校正", "corrected from the catalogue")}</small> })}
            {value.needs_checking().then(|| view! { <small class="tag doubt">{t("请核对", "please check")}</small> })}
        }
        .into_any()
    };
    let text = value.map(|value| value.text.clone()).unwrap_or_default();
    let edit = move |_| scanning.edit(field, &text);
    view! {
        <span>{value.map_or_else(|| t("未读到", "Not found").into_any(), shown)}</span>
        <button data-correct=field.key() aria-label=[t("修改", "Correct: "), wording().caption(field.key())].concat() on:click=edit>
            <Icon path=icon::PEN />
        </button>
    }
    .into_any()
}

fn form(field: Field, scanning: Scanning) -> AnyView {
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        scanning.correct(field);
    };
    let (caption, typed) = (wording().caption(field.key()), scanning.typed);
    let control = if field == Field::Description {
        view! { <textarea name="correction" rows="8" aria-label=caption bind:value=typed></textarea> }.into_any()
    } else {
        view! { <input type="text" name="correction" maxlength="500" autocomplete="off" aria-label=caption bind:value=typed on:keydown=hold_enter /> }.into_any()
    };
    view! {
        <form on:submit=submit>
            {control}
            <button class="chip" type="submit">{t("确定", "Done")}</button>
            <button class="chip" type="button" on:click=move |_| scanning.stop_editing(field)>{t("取消", "Cancel")}</button>
        </form>
    }
    .into_any()
}
