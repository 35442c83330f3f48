//! A record in full, and records in a list.

use docent_catalogue::catalogue::{Catalogue, Related};
use docent_shared::prose;
use docent_shared::record::{Kind, Record, RecordId};
use leptos::prelude::*;

use super::chat::Chat;
use super::loading::loaded;
use super::media::medium;
use super::speech::ReadAloud;
use crate::labels;
use crate::language::{self, t};
use crate::route::Route;
use crate::saved::Saved;
use crate::site::site;

/// So many kindred projects are shown.
const RELATED: usize = 8;

/// The name of the project that an inheritor carries on.
fn craft<'a>(record: &'a Record, catalogue: &'a Catalogue) -> Option<&'a str> {
    let translated = record.project().and_then(|project| catalogue.get(&project)?.english("name"));
    t(None, translated).or(language::field(record, "project_name"))
}

pub fn list(records: &[&'static Record], catalogue: &'static Catalogue) -> impl IntoView + use<> {
    let entry = |&record: &&'static Record| {
        let details = [
            craft(record, catalogue).or(record.get("category").map(labels::value)),
            language::field(record, "applicant").or(record.get("level").map(labels::value)),
            record.get("period"),
            record.get("room"),
            record.get("case"),
        ];
        view! {
            <li>
                <a href=Route::Record(record.id.clone()).href()>
                    <span class="initial" data-kind=record.id.kind().map(Kind::prefix) aria-hidden="true" lang="zh">
                        {record.name().trim_start_matches(['《', '“', '「']).chars().next()}
                    </span>
                    <span>
                        <strong>{language::name(record)}</strong>
                        <small>{details.into_iter().flatten().collect::<Vec<_>>().join(" · ")}</small>
                    </span>
                </a>
            </li>
        }
    };
    view! { <ul class="records">{records.iter().map(entry).collect_view()}</ul> }
}

/// The record's page, with a place to ask about it. `titled` makes it name the browser's tab.
#[component]
pub fn WholeRecord(id: RecordId, #[prop(optional)] titled: bool) -> impl IntoView {
    let load = move || {
        let id = id.clone();
        async move { futures::future::try_join(site().record(&id), site().catalogue()).await }
    };
    loaded(load, move |(record, catalogue)| match record {
        Some(record) => {
            if titled {
                crate::pages::set_title(Some(language::name(record)));
            }
            whole(record, catalogue).into_any()
        }
        None => NoSuchRecord().into_any(),
    })
}

#[component]
pub fn NoSuchRecord() -> impl IntoView {
    view! {
        <section class="empty">
            <h1>{t("展览里没有这条记录", "The exhibition has no such record")}</h1>
            <a class="button" href=Route::Browse.href()>{t("浏览展览", "Browse the exhibition")}</a>
        </section>
    }
}

fn whole(record: &'static Record, catalogue: &'static Catalogue) -> impl IntoView {
    let eyebrow = [record.id.kind().map(labels::kind), record.get("category").map(labels::value)];
    let other_name = t(record.english("name"), record.english("name").and(record.get("name")));
    let prose = language::field(record, record.prose_key()).unwrap_or_default();
    let saved: Saved = expect_context();
    let is_saved = move || saved.0.read().contains(&record.id);
    let report =
        (record.is(Kind::Inheritor) || record.is(Kind::Project)).then(|| Route::Report(record.id.clone()).href());
    // A curator's cell could hold a `javascript:` address.
    let source = record.get("url").filter(|url| url.starts_with("https://") || url.starts_with("http://"));
    view! {
        <article class="record" data-record=record.id.0.as_str()>
            <header>
                <p class="eyebrow">{eyebrow.into_iter().flatten().collect::<Vec<_>>().join(" · ")}</p>
                <h1>{language::name(record)}</h1>
                {other_name.map(|name| view! { <p class="other-name">{name}</p> })}
            </header>
            <div class="prose">
                {prose::html(prose, &record.media).into_iter().map(|(html, after)| view! { <div inner_html=html></div> {after.map(medium)} }).collect_view()}
                <div class="chips">
                    <button class="chip" data-action="save" aria-pressed=move || is_saved().to_string() on:click=move |_| saved.toggle(&record.id)>
                        {t("收藏", "Save")}
                    </button>
                    {(!prose.is_empty()).then(|| view! { <ReadAloud text=prose.replace(['#', '|'], "") /> })}
                    <a class="chip" data-action="share" href=record.id.page()>{t("分享页", "Page to share")}</a>
                    {report.map(|href| view! { <a class="chip" href=href data-action="report">{t("整理成报告", "Make a report")}</a> })}
                    {source.map(|url| view! { <a class="chip" href=url rel="noreferrer" target="_blank">{t("资料来源 ↗", "Source ↗")}</a> })}
                </div>
            </div>
            <div class="particulars">
                <dl class="facts">{facts(record, catalogue)}</dl>
                {related(record, catalogue)}
            </div>
            <section class="questions">
                <h2>{t("想多了解一些？", "Want to know more?")}</h2>
                <Chat about=record />
            </section>
        </article>
    }
}

fn related(record: &'static Record, catalogue: &'static Catalogue) -> impl IntoView {
    let mut groups = catalogue.related(record);
    let mut kindred = if record.is(Kind::Project) { catalogue.kindred(record) } else { Vec::new() };
    kindred.truncate(RELATED);
    if !kindred.is_empty() {
        groups.push(Related { chinese: "相关项目", english: "Related projects", records: kindred });
    }
    let group = |group: Related<'static>| view! { <h2>{t(group.chinese, group.english)}</h2> {list(&group.records, catalogue)} };
    groups.into_iter().map(group).collect_view()
}

fn facts(record: &'static Record, catalogue: &'static Catalogue) -> impl IntoView {
    let fact = |key: &'static str| {
        let value =
            labels::value(if key == "project_name" { craft(record, catalogue) } else { language::field(record, key) }?);
        Some(view! { <div><dt>{labels::caption(key)}</dt><dd>{value}</dd></div> })
    };
    record.particulars().filter_map(fact).collect_view()
}
