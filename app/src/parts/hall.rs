//! The exhibition on the first page: its opening words, visiting information, highlights and route.

use docent_catalogue::wording::is_chinese;
use docent_shared::hall::{Entry, Excerpt, Room};
use docent_shared::record::{Kind, RecordId};
use leptos::prelude::*;

use crate::language::{self, t};
use crate::route::Route;
use crate::saved;
use crate::site::site;

/// A record's picture, or else the first character of its Chinese name.
pub fn thumbnail(id: &RecordId, name: &str, path: &'static str) -> AnyView {
    let kind = id.kind().map(Kind::prefix);
    if path.is_empty() {
        let initial = name.trim_start_matches(['《', '“', '「']).chars().next();
        return view! { <span class="initial" data-kind=kind aria-hidden="true" lang="zh">{initial}</span> }.into_any();
    }
    view! { <img class="initial" data-kind=kind loading="lazy" src=path alt="" /> }.into_any()
}

/// Starts the tour, or takes it up again.
pub fn tour_button() -> AnyView {
    let (stop, label) = match saved::last_stop() {
        Some(stop) => (stop, t("从第 # 站继续", "Go on from stop #").replace('#', &(stop + 1).to_string())),
        None => (0, t("开始导览", "Start the tour").into()),
    };
    view! { <a class="button primary" data-action="tour" href=Route::Stop(stop).href()>{label}</a> }.into_any()
}

pub fn excerpt(Excerpt { record, lines }: &'static Excerpt, class: &'static str, heading: &'static str) -> AnyView {
    let text = language::of(lines);
    let line = |line: &'static str| view! { <p lang=if is_chinese(line) { "zh-Hans" } else { "en" }>{line}</p> };
    let more = if is_chinese(text) {
        t("阅读全文", "Read it all (only in Chinese)")
    } else {
        t("阅读全文", "Read it all")
    };
    // What the settings give is shown whole.
    let link =
        (record.own() != "exhibition.toml").then(|| view! { <a href=Route::Record(record.clone()).href()>{more}</a> });
    view! { <section class=class><h2>{heading}</h2>{text.lines().map(line).collect_view()}{link}</section> }.into_any()
}

pub fn highlights() -> AnyView {
    let entries = &site().manifest.hall.highlights;
    let card = |Entry { id, name, thumbnail: path }: &'static Entry| {
        view! { <li><a href=Route::Record(id.clone()).href()>{thumbnail(id, &name.zh, path)}<strong>{language::of(name)}</strong></a></li> }
    };
    (!entries.is_empty())
        .then(|| view! { <section class="highlights"><h2>{t("不可错过", "Highlights")}</h2><ul>{entries.iter().map(card).collect_view()}</ul></section> })
        .into_any()
}

pub fn route() -> AnyView {
    let hall = &site().manifest.hall;
    let room = |(number, room): (usize, &'static Room)| {
        let count =
            (room.objects > 0).then(|| t(format!("{} 件展品", room.objects), format!("Objects: {}", room.objects)));
        view! { <li><a href=Route::Room(number).href()><strong>{language::of(&room.title)}</strong><small>{count}</small></a></li> }
    };
    let button = |route: Route, label: String| view! { <a class="button" href=route.href()>{label}</a> }.into_any();
    let buttons = match hall.tour.len() {
        0 => {
            let plan = hall.plan.as_ref().map(|_| Route::Picture(RecordId(docent_shared::hall::PLAN.into()), 0));
            let text = hall.route.clone().map(|id| button(Route::Record(id), t("路线说明", "About the route").into()));
            Vec::from_iter(plan.map(|plan| button(plan, t("平面图", "Floor plan").into())).into_iter().chain(text))
        }
        stops => vec![tour_button(), button(Route::Tour, t(format!("全部 {stops} 站"), format!("All {stops} stops")))],
    };
    (!hall.rooms.is_empty() || !buttons.is_empty())
        .then(|| {
            view! {
                <section class="route">
                    <h2>{t("参观路线", "The route")}</h2>
                    <ol>{hall.rooms.iter().enumerate().map(room).collect_view()}</ol>
                    <div class="buttons">{buttons}</div>
                </section>
            }
        })
        .into_any()
}
