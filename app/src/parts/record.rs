//! A record in full.

use docent_catalogue::catalogue::{Catalogue, Related};
use docent_shared::record::{Kind, Record, RecordId};
use leptos::prelude::*;

use super::chat::Chat;
use super::lineage::lineage;
use super::loading::loaded;
use super::prose::prose;
use super::records::{NoSuchRecord, list};
use super::speech::ReadAloud;
use crate::language::{t, wording};
use crate::route::Route;
use crate::saved::Saved;
use crate::site::site;

/// The record's page, with a place to ask about it.
#[component]
pub fn WholeRecord(
    id: RecordId,
    /// The sentence or the value to mark.
    #[prop(optional)]
    quote: String,
    /// On a tour, what leads on from here.
    #[prop(optional)]
    way: Option<Callback<(), AnyView>>,
) -> impl IntoView {
    let load = move || {
        let id = id.clone();
        async move { futures::future::try_join(site().record(&id), site().catalogue()).await }
    };
    loaded(load, move |(record, catalogue)| match record {
        Some(record) => {
            crate::pages::set_title(Some(wording().name(record)));
            whole(record, catalogue, &quote, way.map(|way| way.run(())))
        }
        None => NoSuchRecord().into_any(),
    })
}

fn whole(record: &'static Record, catalogue: &'static Catalogue, quote: &str, way: Option<AnyView>) -> AnyView {
    let subtitle = |text: String| view! { <p class="other-name">{text}</p> };
    // A value such as 银 stands in many sentences too.
    let is_value = record.particulars().any(|key| is_quoted(record, key, quote));
    let group = |group: Related<'static>| view! { <h2>{t(group.chinese, group.english)}</h2> {list(&group.records, catalogue)} };
    view! {
        <article class="record" data-record=record.id.0.as_str()>
            <header>
                <p class="eyebrow">{wording().eyebrow(record)}</p>
                <h1>{wording().name(record)}</h1>
                {wording().other_name(record).filter(|other| !wording().name(record).contains(other)).map(String::from).map(subtitle)}
                {wording().years(record).map(subtitle)}
            </header>
            <div class="prose">{prose(record, if is_value { "" } else { quote })}{actions(record, way.is_some())}{way}</div>
            <div class="particulars">
                <dl class="facts">{facts(record, catalogue, quote)}</dl>
                {lineage(record, catalogue)}
                {catalogue.related(record).into_iter().filter(|group| !group.is_lineage).map(group).collect_view()}
            </div>
            <section class="questions">
                <h2>{t("想多了解一些？", "Want to know more?")}</h2>
                <Chat about=record />
            </section>
        </article>
    }
    .into_any()
}

fn actions(record: &'static Record, is_on_tour: bool) -> AnyView {
    let (saved, hall): (Saved, _) = (expect_context(), &site().manifest.hall);
    let is_saved = move || saved.0.read().contains(&record.id);
    let chip = |href: String, label: String| view! { <a class="chip" href=href>{label}</a> };
    let is_its_room = |room: &docent_shared::hall::Room| {
        record.get("room") == Some(&room.name) || room.text.as_ref() == Some(&record.id)
    };
    let room = hall.rooms.iter().position(is_its_room);
    let stop = hall.stop_of(&record.id).filter(|_| !is_on_tour);
    let report =
        (record.is(Kind::Inheritor) || record.is(Kind::Project)).then(|| Route::Report(record.id.clone()).href());
    // A curator's cell could hold a `javascript:` address.
    let source = record.get("url").filter(|url| url.starts_with("https://") || url.starts_with("http://"));
    let text = wording().prose(record);
    view! {
        <div class="chips">
            <button class="chip" data-action="save" aria-pressed=move || is_saved().to_string() on:click=move |_| saved.toggle(&record.id)>
                {t("收藏", "Save")}
            </button>
            {(!text.is_empty()).then(|| view! { <ReadAloud text=text.replace(['#', '|'], "") /> })}
            {stop.map(|stop| chip(Route::Stop(stop).href(), t("导览第 # 站", "Stop # of the tour").replace('#', &(stop + 1).to_string())))}
            {room.map(|room| chip(Route::Room(room).href(), wording().text(&hall.rooms[room].name).into()))}
            <a class="chip" data-action="share" href=record.id.page() + t("", "#en")>{t("分享页", "Page to share")}</a>
            {report.map(|href| view! { <a class="chip" href=href data-action="report">{t("整理成报告", "Make a report")}</a> })}
            {source.map(|url| view! { <a class="chip" href=url rel="noreferrer" target="_blank">{t("资料来源 ↗", "Source ↗")}</a> })}
        </div>
    }
    .into_any()
}

fn is_quoted(record: &Record, key: &str, quote: &str) -> bool {
    [record.get(key), record.english(key)].contains(&Some(quote))
}

fn facts(record: &'static Record, catalogue: &'static Catalogue, quote: &str) -> AnyView {
    let fact = |key: &'static str| {
        let value = wording().value(record, key, catalogue)?;
        let value =
            if is_quoted(record, key, quote) { view! { <mark>{value}</mark> }.into_any() } else { value.into_any() };
        Some(view! { <div><dt>{wording().caption(key)}</dt><dd>{value}</dd></div> })
    };
    record.particulars().filter_map(fact).collect_view().into_any()
}
