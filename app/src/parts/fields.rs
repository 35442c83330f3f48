//! The ten fields of a scanned card, which the visitor can correct.

use std::sync::Arc;

use docent_shared::field::Field;
use docent_shared::scan::{FieldValue, Scan};
use leptos::ev::SubmitEvent;
use leptos::prelude::*;

use super::chat::hold_enter;
use super::frame::focus;
use super::icon::{self, Icon};
use crate::labels;
use crate::language::t;
use crate::scanning::Scanning;

/// The field that the visitor points at, in the list or in the photo.
pub type Pointer = RwSignal<Option<Field>>;

/// As a visitor looks for them.
pub const ORDER: [Field; 10] = [
    Field::Name,
    Field::Gender,
    Field::BirthDate,
    Field::Region,
    Field::ProjectName,
    Field::ProjectNumber,
    Field::Applicant,
    Field::Occupation,
    Field::WorkUnit,
    Field::Description,
];

#[component]
pub fn Fields(scan: Arc<Scan>, pointer: Pointer) -> impl IntoView {
    let editing = RwSignal::new(None);
    let row = |(number, field): (u32, Field)| {
        let value = scan.person.fields.get(&field).cloned();
        let (is_absent, is_doubtful) = (value.is_none(), value.as_ref().is_some_and(|value| !value.sure));
        let content = move || {
            if editing.get() == Some(field) {
                form(field, value.as_ref(), editing)
            } else {
                read(field, value.as_ref(), editing)
            }
        };
        view! {
            <div class:absent=is_absent class:doubtful=is_doubtful class:pointed=move || pointer.get() == Some(field) on:pointerenter=move |_| pointer.set(Some(field))>
                <dt><span class="number" aria-hidden="true">{number}</span>{labels::caption(field.key())}</dt>
                <dd>{content}</dd>
            </div>
        }
    };
    view! { <dl class="fields">{(1..).zip(ORDER).map(row).collect_view()}</dl> }
}

fn read(field: Field, value: Option<&FieldValue>, editing: Pointer) -> AnyView {
    let shown = |value: &FieldValue| {
        view! {
            <span data-field=field.key() lang="zh">{value.text.clone()}</span>
            {value.repaired.then(|| view! { <small class="tag">{t("已按名录校正", "corrected from the catalogue")}</small> })}
            {(!value.sure).then(|| view! { <small class="tag doubt">{t("请核对", "please check")}</small> })}
        }
        .into_any()
    };
    let edit = move |_| {
        editing.set(Some(field));
        request_animation_frame(|| focus(".fields input"));
    };
    view! {
        <span>{value.map_or_else(|| t("未读到", "Not found").into_any(), shown)}</span>
        <button data-correct=field.key() aria-label=[t("修改", "Correct: "), labels::caption(field.key())].concat() on:click=edit>
            <Icon path=icon::PEN />
        </button>
    }
    .into_any()
}

fn form(field: Field, value: Option<&FieldValue>, editing: Pointer) -> AnyView {
    let (scanning, typed): (Scanning, _) =
        (expect_context(), RwSignal::new(value.map(|value| value.text.clone()).unwrap_or_default()));
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        scanning.correct(field, typed.get_untracked());
    };
    let cancel = move |_| {
        editing.set(None);
        request_animation_frame(move || focus(&format!("[data-correct={}]", field.key())));
    };
    view! {
        <form on:submit=submit>
            <input type="text" name="correction" maxlength="500" autocomplete="off" aria-label=labels::caption(field.key()) bind:value=typed on:keydown=hold_enter />
            <button class="chip" type="submit">{t("确定", "Done")}</button>
            <button class="chip" type="button" on:click=cancel>{t("取消", "Cancel")}</button>
        </form>
    }
    .into_any()
}
