//! A card's photo beside its cells. A doubtful cell shows the piece of the photo that it was read from.

use docent_shared::field::Field;
use docent_shared::scan::Advice;
use leptos::ev::Event;
use leptos::prelude::*;

use super::batch::{Batch, Row};
use crate::labels;
use crate::language::{t, wording};
use crate::parts::fields::marked_text;
use crate::parts::photo::piece;

#[component]
pub fn CardRow(row: Row, batch: Batch) -> impl IntoView {
    let (number, is_open) = (row.number, RwSignal::new(false));
    let has_fields = !row.person.read_untracked().fields.is_empty();
    let note = match &row.scan {
        Err(failure) => Some(labels::failure(failure).0),
        Ok(_) if !has_fields => Some(
            t("没有读到传承人的卡片，这张不会存入表格。", "No inheritor's card was found, so this one is not saved.")
                .into(),
        ),
        Ok(scan) => {
            scan.advice.iter().find(|advice| **advice != Advice::SeveralCards).map(|&own| labels::advice(own).1.into())
        }
    };
    let photo = row.scan.as_ref().ok().zip(row.preview.clone()).map(|(scan, address)| {
        view! {
            <button aria-label=t("放大照片", "Enlarge the photo") aria-pressed=move || is_open.get().to_string() on:click=move |_| is_open.update(|open| *open = !*open)>
                {piece(scan, &address, &[])}
            </button>
        }
    });
    view! {
        <li data-row=row.file.clone() class:open=is_open>
            <figure>
                {photo}
                <figcaption>
                    <span>{row.file.clone()}</span>
                    <button class="chip" data-action="remove-row" on:click=move |_| batch.remove(number)>{t("移除", "Remove")}</button>
                </figcaption>
            </figure>
            <div class="cells">
                {note.map(|note| view! { <p class="trouble">{note}</p> })}
                {has_fields.then(|| Field::SHOWN.into_iter().map(|field| cell(&row, field, batch)).collect_view())}
            </div>
        </li>
    }
}

fn cell(row: &Row, field: Field, batch: Batch) -> AnyView {
    let person = RwSignal::from(row.person.clone());
    let value = person.read_untracked().fields.get(&field).cloned().unwrap_or_default();
    let is_doubtful = Memo::new(move |_| person.read().to_check().contains(&field));
    let typed = move |event: Event| {
        person.write().correct(field, &event_target_value(&event));
        batch.is_unsaved.set(true);
    };
    let (scan, preview, read) = (row.scan.clone().ok(), row.preview.clone(), value.clone());
    let check = move || {
        let text = read.text.clone();
        (is_doubtful.get() && !text.is_empty()).then(|| {
            view! {
                {scan.as_ref().zip(preview.as_ref()).map(|(scan, address)| piece(scan, address, &read.boxes))}
                {(!read.doubtful.is_empty()).then(|| view! { <p lang="zh">{marked_text(&read)}</p> })}
                <button class="chip" data-action="confirm" on:click=move |_| person.write().correct(field, &text)>
                    {t("请核对：没错就点这里", "Please check: tap if right")}
                </button>
            }
        })
    };
    let control = if field == Field::Description {
        view! { <textarea name=field.key() lang="zh" rows="3" prop:value=value.text on:input=typed></textarea> }
            .into_any()
    } else {
        view! { <input type="text" name=field.key() lang="zh" autocomplete="off" prop:value=value.text on:input=typed /> }.into_any()
    };
    view! {
        <div data-cell=field.key() class:doubtful=is_doubtful>
            <label><small>{wording().caption(field.key())}</small>{control}</label>
            {check}
        </div>
    }
    .into_any()
}
