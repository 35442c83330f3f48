use docent_browser::messages::{Failure, Outcome, Request};
use docent_catalogue::passages::passages_of;
use docent_shared::record::RecordId;
use docent_shared::relay::{self, MAX_PASSAGES, PassageId, Task};
use docent_shared::report::{Report, Section, Statement};
use js_sys::encode_uri_component;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::engine;
use crate::language::t;
use crate::online::{self, Online, Written};
use crate::parts::loading::loaded;
use crate::parts::records::NoSuchRecord;
use crate::parts::written::{OnlineSwitch, WrittenCard};
use crate::route::Route;
use crate::site::site;

#[component]
pub fn ReportPage(id: RecordId) -> impl IntoView {
    let load = move || {
        let request = Request::Report { record: id.clone(), english: t(false, true) };
        async move {
            match engine::plain_request(&request).await? {
                Outcome::Reported(report) => Ok(report),
                _ => Err(Failure::Engine("the worker sent no report".into())),
            }
        }
    };
    let show =
        |report: Option<Report>| report.map_or_else(|| NoSuchRecord().into_any(), |report| whole(&report).into_any());
    view! { <div class="page narrow">{loaded(load, show)}</div> }
}

fn whole(report: &Report) -> impl IntoView + use<> {
    super::set_title(Some(&report.title));
    let statement = |Statement { text, citation }: &Statement| {
        view! { {text.clone()}"\u{2060}"<sup><a href=Route::Quote(citation.record.clone(), citation.quote.clone()).href()>{report.number(citation)}</a></sup>" " }
    };
    let section = |Section { heading, statements }: &Section| {
        view! {
            <h2>{heading.clone()}</h2>
            <p>{statements.iter().map(statement).collect_view()}</p>
        }
    };
    let source = |(id, name): &(RecordId, String)| view! { <li><a href=Route::Record(id.clone()).href()>{name.clone()}</a>" "<small>{id.0.clone()}</small></li> };
    let markdown = format!("data:text/markdown;charset=utf-8,{}", encode_uri_component(&report.markdown()));
    view! {
        <article class="report prose">
            <p class="eyebrow">{t("资料汇编", "Report")}</p>
            <h1>{report.title.clone()}</h1>
            <div class="chips">
                <button class="chip" on:click=|_| drop(window().print())>{t("打印", "Print")}</button>
                <a class="chip" href=markdown download=format!("{}.md", report.title)>{t("保存为 Markdown", "Save as Markdown")}</a>
            </div>
            <Summary report=report.clone() />
            {report.sections.iter().map(section).collect_view()}
            <h2>{report.sources_heading.clone()}</h2>
            <ol>{report.sources.iter().map(source).collect_view()}</ol>
        </article>
    }
}

/// The LLM's telling of the report's sources, for a visitor who has switched online answers on.
#[component]
fn Summary(report: Report) -> impl IntoView {
    let (online, written) = (expect_context::<Online>(), ArcRwSignal::new(Written::Nothing));
    let card = view! { <WrittenCard written=written.clone() /> };
    Effect::new(move || {
        let (report, written) = (report.clone(), written.clone());
        if !online.0.get() {
            return written.set(Written::Nothing);
        }
        spawn_local(async move {
            let mut passages = Vec::new();
            for (id, _) in report.sources.iter().take(2) {
                let count = site().record(id).await.ok().flatten().map_or(0, |record| passages_of(record).len());
                passages.extend((0..=count).map(|passage| PassageId { record: id.clone(), passage }));
            }
            passages.truncate(MAX_PASSAGES);
            let request = relay::Request {
                task: Task::Report,
                question: report.title,
                history: Vec::new(),
                about: None,
                passages,
                english: t(false, true),
            };
            online::write(&request, &written).await;
        });
    });
    view! { <OnlineSwitch /> {card} }
}
