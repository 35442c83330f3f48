//! Many photos into a table, on the device. Nothing is stored or sent: the table lasts until the tab is closed.

mod batch;
mod row;

use leptos::ev::beforeunload;
use leptos::html::Input;
use leptos::prelude::*;

use self::batch::{Batch, MOST_PHOTOS};
use self::row::CardRow;
use crate::language::t;
use crate::parts::icon::{self, Icon};
use crate::parts::loading::Trouble;

thread_local! {
    /// It outlives a visit to another page.
    static BATCH: Batch = crate::outliving_pages(|| {
        let batch = Batch::new();
        Effect::new(move || crate::mark_page("data-unsaved", batch.is_unsaved.get().then_some("")));
        window_event_listener(beforeunload, move |event| {
            if batch.is_unsaved.get_untracked() {
                event.prevent_default();
            }
        });
        batch
    });
}

pub fn page() -> AnyView {
    let batch = BATCH.with(|batch| *batch);
    view! {
            <section class="page batch">
                <h1>{t("把多张卡片整理成表格", "Many cards into a table")}</h1>
                <p class="lead">
                    {t(
                        "照片只在本机识别，不会上传。核对标出的格子后保存，表格可用 WPS 或 Excel 打开，也可以直接放进展览文件夹。",
                        "The photos are read on this device and never leave it. Check the marked cells and save. The sheet opens in Excel, and can go straight into an exhibition folder.",
                    )}
                </p>
                <Controls batch />
                <p role="status">{move || status(batch)}</p>
                {move || batch.failure.get().map(|failure| view! { <Trouble failure retry=Callback::new(move |()| batch.resume()) /> })}
                <ol class="sheet">
                    <For each=move || batch.rows.get() key=|row| row.number let:row>
                        <CardRow row batch />
                    </For>
                </ol>
            </section>
        }.into_any()
}

#[component]
fn Controls(batch: Batch) -> impl IntoView {
    let input = NodeRef::<Input>::new();
    let chosen = move |_| {
        let Some(input) = input.get_untracked() else { return };
        if let Some(files) = input.files() {
            batch.add((0..files.length()).filter_map(|number| files.get(number)).collect());
        }
        input.set_value("");
    };
    let pause_or_resume = move || {
        (batch.waiting.get() > 0).then(|| {
            if batch.is_reading.get() {
                view! { <button class="button" data-action="stop" on:click=move |_| batch.stop()>{t("暂停", "Pause")}</button> }.into_any()
            } else {
                view! { <button class="button" data-action="resume" on:click=move |_| batch.resume()>{t("继续识别", "Go on")}</button> }.into_any()
            }
        })
    };
    view! {
        <input type="file" name="photos" accept="image/*,.heic,.heif" multiple hidden node_ref=input on:change=chosen />
        <div class="buttons">
            <button class="button primary" data-action="add-photos" on:click=move |_| input.get_untracked().into_iter().for_each(|input| input.click())>
                <Icon path=icon::ALBUM />
                {t("选择照片", "Choose photos")}
            </button>
            {pause_or_resume}
            <button class="button" data-action="save-sheet" disabled=move || batch.cards() == 0 on:click=move |_| batch.save()>
                <Icon path=icon::DOWNLOAD />
                {t("保存表格", "Save the sheet")}
            </button>
        </div>
    }
}

fn status(batch: Batch) -> String {
    let (cards, doubts, waiting, refused) = (batch.cards(), batch.doubts(), batch.waiting.get(), batch.refused.get());
    let parts = [
        (waiting, t(format!("还有 {waiting} 张照片待识别。"), format!("Photos still to read: {waiting}."))),
        (cards, t(format!("已读出 {cards} 张卡片。"), format!("Cards read: {cards}."))),
        (doubts, t(format!("{doubts} 格需要核对。"), format!("Cells to check: {doubts}."))),
        (
            refused,
            t(
                format!("一张表最多 {MOST_PHOTOS} 张照片，最后 {refused} 张没有加入。"),
                format!("A table takes {MOST_PHOTOS} photos, so the last {refused} were left out."),
            ),
        ),
    ];
    parts.into_iter().filter(|(count, _)| *count > 0).map(|(_, text)| text + " ").collect()
}
