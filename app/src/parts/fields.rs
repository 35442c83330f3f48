//! The ten fields of a scanned card.

use std::sync::Arc;

use docent_shared::field::Field;
use docent_shared::scan::{FieldValue, Scan};
use leptos::prelude::*;

use crate::labels;
use crate::language::t;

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
    let row = |(number, field): (u32, Field)| {
        let value = scan.fields.get(&field);
        view! {
            <div class:absent=value.is_none() class:pointed=move || pointer.get() == Some(field) on:pointerenter=move |_| pointer.set(Some(field))>
                <dt><span class="number" aria-hidden="true">{number}</span>{labels::caption(field.key())}</dt>
                <dd>{value.map_or_else(|| t("未读到", "Not found").into_any(), |value| read(field, value))}</dd>
            </div>
        }
    };
    view! { <dl class="fields">{(1..).zip(ORDER).map(row).collect_view()}</dl> }
}

fn read(field: Field, value: &FieldValue) -> AnyView {
    view! {
        <span data-field=field.key() lang="zh">{value.text.clone()}</span>
        {value.repaired.then(|| view! { <small class="tag">{t("已按名录校正", "corrected from the catalogue")}</small> })}
    }
    .into_any()
}
