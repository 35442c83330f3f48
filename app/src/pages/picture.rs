//! One picture over the whole screen, to zoom into. It is a page, so that Back closes it.

use docent_shared::hall::{PLAN, POSTER};
use docent_shared::record::{Medium, MediumKind, RecordId};
use docent_shared::site::SiteError;
use leptos::ev::{KeyboardEvent, MouseEvent, PointerEvent};
use leptos::html::Div;
use leptos::prelude::*;

use crate::language::{self, t};
use crate::parts::gesture::Gesture;
use crate::parts::loading::loaded;
use crate::parts::records::NoSuchRecord;
use crate::route::Route;
use crate::site::site;

/// Times the size that fits the screen.
const MOST_ZOOM: f32 = 16.0;
const STEP: f32 = 2.0;

pub fn page(id: RecordId, number: usize) -> AnyView {
    let owner = if id.kind().is_some() { Route::Record(id.clone()) } else { Route::Home };
    let load = move || {
        let id = id.clone();
        async move {
            let medium = match id.0.as_str() {
                POSTER => site().manifest.hall.poster.as_ref(),
                PLAN => site().manifest.hall.plan.as_ref(),
                _ => site().record(&id).await?.and_then(|record| record.media.get(number)),
            };
            Ok::<_, SiteError>(medium.filter(|medium| medium.kind == MediumKind::Picture))
        }
    };
    loaded(load, move |medium| medium.map_or_else(|| NoSuchRecord().into_any(), |medium| viewer(medium, owner.clone())))
}

fn viewer(medium: &'static Medium, owner: Route) -> AnyView {
    let (frame, zoom, gesture) =
        (NodeRef::<Div>::new(), StoredValue::new(1.0f32), StoredValue::new(Gesture::default()));
    // The point `around`, in the window's pixels, stays where it is.
    let change = move |shift: [f32; 2], factor: f32, around: Option<[f32; 2]>| {
        let Some(frame) = frame.get_untracked() else { return };
        let (before, size) = (zoom.get_value(), [frame.client_width(), frame.client_height()]);
        let now = (before * factor).clamp(1.0, MOST_ZOOM);
        let around = around.unwrap_or(size.map(|length| length as f32 / 2.0));
        let scrolled = [frame.scroll_left(), frame.scroll_top()];
        let [x, y] =
            [0, 1].map(|axis| (scrolled[axis] as f32 + around[axis]) * now / before - around[axis] - shift[axis]);
        zoom.set_value(now);
        let _ = web_sys::HtmlElement::style(&frame).set_property("--size", &format!("{}%", (100.0 * now) as u32));
        frame.scroll_to_with_x_and_y(x.into(), y.into());
    };
    let follow = move |event: PointerEvent| {
        let step = gesture.write_value().follow(&event);
        step.inspect(|step| change(step.shift, step.factor, Some(step.centre)));
    };
    let lift = move |event: PointerEvent| gesture.write_value().lift(&event);
    let closer = move |event: MouseEvent| {
        let factor = if zoom.get_value() < MOST_ZOOM { STEP } else { 0.0 };
        change([0.0; 2], factor, Some([event.client_x() as f32, event.client_y() as f32]));
    };
    let close = Callback::new(move |()| crate::place::back_or(&owner.href()));
    let key = move |event: KeyboardEvent| match event.key().as_str() {
        "Escape" => close.run(()),
        "+" | "=" => change([0.0; 2], STEP, None),
        "-" => change([0.0; 2], 1.0 / STEP, None),
        _ => {}
    };
    Effect::new(move || frame.get().into_iter().for_each(|frame| drop(frame.focus())));
    // The stored picture shows until the large one has come, and stays if that can't be had.
    let has_large = RwSignal::new(!medium.large.is_empty());
    let large = move || {
        has_large.get().then(|| view! { <img src=medium.large.as_str() alt="" draggable="false" on:error=move |_| has_large.set(false) /> })
    };
    view! {
        <div class="viewer" on:keydown=key>
            <div
                node_ref=frame
                tabindex="0"
                role="group"
                aria-label=t("可放大的图片", "A picture to zoom into")
                on:pointerdown=move |event| gesture.write_value().press(&event)
                on:pointermove=follow
                on:pointerup=lift
                on:pointercancel=lift
                on:pointerleave=lift
                on:dblclick=closer
            >
                <div><img src=medium.path.as_str() alt=language::of(&medium.alt) draggable="false" />{large}</div>
            </div>
            <div class="tools">
                <h1>{language::of(&medium.alt)}</h1>
                <button class="button" data-action="zoom-in" aria-label=t("放大", "Zoom in") on:click=move |_| change([0.0; 2], STEP, None)>"+"</button>
                <button class="button" aria-label=t("缩小", "Zoom out") on:click=move |_| change([0.0; 2], 1.0 / STEP, None)>"−"</button>
                <button class="button" data-action="close" on:click=move |_| close.run(())>{t("关闭", "Close")}</button>
            </div>
        </div>
    }
    .into_any()
}
