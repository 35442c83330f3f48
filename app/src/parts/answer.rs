//! An answer, the passages that it rests on, and how it was found.

use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::passages::passages;
use docent_shared::answer::{Answer, Citation, Picture, Round};
use docent_shared::costume;
use docent_shared::record::{Record, RecordId};
use leptos::prelude::*;

use super::entity::{self, with_graph};
use super::loading::loaded;
use crate::language::{self, t};
use crate::route::Route;
use crate::site::site;

#[component]
pub fn AnswerCard(answer: Answer, children: Children) -> impl IntoView {
    let Answer { answer, marked, abstained, mut citations, closest, trace, picture, .. } = answer;
    // Facts of one entity from one source open together.
    citations.dedup_by(|next, kept| {
        let is_same = next.source.is_some() && (&next.record, &next.source) == (&kept.record, &kept.source);
        kept.quote.extend(is_same.then(|| format!("；{}", next.quote)));
        is_same
    });
    let shown = |Picture { record, parts }: Picture| {
        with_graph(move |graph| {
            costume::name_of(&record)
                .and_then(|name| graph.entity(name))
                .map(|shown| entity::pictures(shown, &parts))
                .into_any()
        })
    };
    let grounds = move |catalogue: &'static Catalogue| {
        view! {
            <div class="sources">{citations.iter().map(|citation| source(citation.clone(), catalogue)).collect_view()}</div>
            {(!closest.is_empty()).then(|| nearest(&closest, catalogue))}
            {(!trace.is_empty()).then(|| rounds(&trace, catalogue))}
        }
        .into_any()
    };
    // A short answer that is said before its quote is marked in the quote.
    let parted = answer.rsplit_once(marked.as_str()).filter(|_| !marked.is_empty());
    let (before, after) = parted.unwrap_or((&answer, ""));
    let [before, after] = [before, after].map(str::to_owned);
    let marked = parted.is_some().then(|| view! { <mark>{marked}</mark> });
    view! {
        <div class="answer" class:abstained=abstained>
            <p data-answer="">{before}{marked}{after}</p>
            {picture.map(shown)}
            {loaded(|| site().catalogue(), grounds)}
            {children()}
        </div>
    }
}

fn name(id: &RecordId, catalogue: &Catalogue) -> String {
    catalogue
        .get(id)
        .map_or(costume::name_of(id).unwrap_or(&id.0), |record| language::wording().name(record))
        .to_owned()
}

/// What stands in place of an answer. Nothing in it is marked, since nothing is claimed.
fn nearest(closest: &[Citation], catalogue: &Catalogue) -> impl IntoView + use<> {
    let passage = |Citation { record, quote, .. }: &Citation| {
        view! {
            <blockquote data-closest=record.0.clone()>
                <a href=Route::Quote(record.clone(), quote.clone()).href()>{name(record, catalogue)}</a>" "{quote.clone()}
            </blockquote>
        }
    };
    view! {
        <div class="closest">
            <p>{t("下面的内容最接近，但未必是答案。也可以换个问法，或问问工作人员。", "This comes closest, but may not answer it. You could also ask in other words, or ask the staff.")}</p>
            {closest.iter().map(passage).collect_view()}
        </div>
    }
}

/// The record is fetched only when the visitor opens its passage.
pub fn source(Citation { record, quote, source }: Citation, catalogue: &Catalogue) -> impl IntoView + use<> {
    let (opened, id, name) = (RwSignal::new(false), record.0.clone(), name(&record, catalogue));
    let label =
        source.map_or(name.clone(), |source| format!("{name} · {}", entity::source(&source.name, source.checked)));
    let passage = move || {
        if costume::name_of(&record).is_some() {
            let whole = Route::Record(record.clone()).href();
            return Some(
                view! { <blockquote><mark>{quote.clone()}</mark>" "<a href=whole>{name.clone()}" →"</a></blockquote> }
                    .into_any(),
            );
        }
        let (record, quote) = (record.clone(), quote.clone());
        let load = move || {
            let id = record.clone();
            async move { site().record(&id).await }
        };
        opened.get().then(|| loaded(load, move |record| record.map(|record| marked(record, &quote)).into_any()))
    };
    view! {
        <details data-citation=id on:toggle=move |_| _ = (!opened.get_untracked()).then(|| opened.set(true))>
            <summary>{t("出处：", "Source: ")}{label}</summary>
            {passage}
        </details>
    }
}

/// The field that is the quote, or else the passage that holds it.
fn marked(record: &'static Record, quote: &str) -> impl IntoView + use<> {
    let field = record.fields.iter().find(|(key, value)| *value == quote && !key.starts_with(record.prose_key()));
    let captioned = field
        .map(|(key, _)| (format!("{}{}", language::wording().caption(key.trim_end_matches("_en")), t("：", ": ")), ""));
    let in_prose = || {
        let (before, after) =
            record.fields.values().flat_map(|text| passages(text)).find_map(|passage| passage.split_once(quote))?;
        Some((before.to_owned(), after))
    };
    let (before, after) = captioned.or_else(in_prose).unwrap_or_default();
    view! {
        <blockquote>
            {before}<mark>{quote.to_owned()}</mark>{after}" "
            <a href=Route::Quote(record.id.clone(), quote.to_owned()).href()>{t("查看全文", "Whole record")}</a>
        </blockquote>
    }
}

fn rounds(trace: &[Round], catalogue: &Catalogue) -> impl IntoView + use<> {
    let link = |id: &RecordId| view! { <a href=Route::Record(id.clone()).href()>{name(id, catalogue)}</a> " " };
    let round = |Round { query, records, .. }: &Round| {
        view! {
            <li>
                {t("查找", "Looked for ")}<q>{query.clone()}</q>
                {if records.is_empty() { t("，没有结果。", " and found nothing.") } else { t("，看了：", " and read: ") }}
                {records.iter().map(link).collect_view()}
            </li>
        }
    };
    view! {
        <details class="trace">
            <summary>{t("是怎么找到的", "How I found this")}</summary>
            <ol>{trace.iter().map(round).collect_view()}</ol>
        </details>
    }
}
