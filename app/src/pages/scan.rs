use std::sync::Arc;

use docent_engine::catalogue::Catalogue;
use docent_shared::record::Record;
use docent_shared::scan::Scan;
use leptos::prelude::*;

use crate::language::{self, t};
use crate::parts::camera::PhotoButtons;
use crate::parts::chat;
use crate::parts::fields::Fields;
use crate::parts::loading::{Trouble, loaded};
use crate::parts::photo::OutlinedPhoto;
use crate::parts::records::{self, WholeRecord};
use crate::parts::stages::Stages;
use crate::route::Route;
use crate::scanning::{Phase, Scanning};
use crate::site::site;

#[component]
pub fn ScanPage() -> impl IntoView {
    let scanning: Scanning = expect_context();
    move || match scanning.phase.get() {
        // A photo is not kept, so a reload has no result to show.
        Phase::Idle => view! { <super::home::HomePage /> }.into_any(),
        Phase::Working => working(scanning).into_any(),
        Phase::Done(scan) => result(scanning, scan).into_any(),
        Phase::Failed(failure) => view! {
            <div class="page narrow" data-scan="failed">
                <h1>{t("没能识别", "That could not be read")}</h1>
                <Trouble failure retry=Callback::new(move |()| scanning.retry()) />
                <PhotoButtons again=true />
            </div>
        }
        .into_any(),
    }
}

fn working(scanning: Scanning) -> impl IntoView {
    view! {
        <div class="page scan" data-scan="working">
            <figure class="reading">{move || scanning.preview.get().map(|address| view! { <img class="photo" src=address alt="" /> })}</figure>
            <section>
                <h1>{t("正在识别", "Reading the card")}</h1>
                <Stages progress=scanning.progress />
            </section>
        </div>
    }
}

fn result(scanning: Scanning, scan: Arc<Scan>) -> impl IntoView {
    let pointer = RwSignal::new(None);
    let (address, linked) = (scanning.preview.get_untracked().unwrap_or_default(), scan.link.clone());
    let sample = || view! { <figcaption>{t("样卡，不是真实的证件。", "A sample, not a real card.")}</figcaption> };
    let read = if scan.fields.is_empty() {
        view! { <div class="text" lang="zh">{scan.lines.iter().map(|line| view! { <p>{line.text.clone()}</p> }).collect_view()}</div> }.into_any()
    } else {
        view! { <Fields scan=scan.clone() pointer /> }.into_any()
    };
    view! {
        <div class="page scan" data-scan="done">
            <figure>
                <OutlinedPhoto scan=scan.clone() address pointer />
                {scanning.is_sample().then(sample)}
            </figure>
            <section>
                {loaded(|| site().catalogue(), move |catalogue| verdict(&scan, catalogue).into_any())}
                {read}
                <PhotoButtons again=true />
            </section>
        </div>
        {linked.map(|link| view! { <div class="page linked"><WholeRecord id=link.record /></div> })}
    }
}

/// Who this is, or why that can't be said, with the projects that the text names.
fn verdict(scan: &Scan, catalogue: &'static Catalogue) -> impl IntoView + use<> {
    let person = scan.link.as_ref().and_then(|link| catalogue.get(&link.record));
    let projects: Vec<&Record> =
        scan.projects.iter().filter_map(|id| catalogue.get(id)).filter(|_| person.is_none()).collect();
    let (heading, note) = match person {
        Some(person) => (language::name(person), t("已在展览名录中找到。", "Found in the exhibition's catalogue.")),
        None if scan.lines.is_empty() => (
            t("没有读到文字", "No text was found"),
            t("请靠近一些，让卡片占满画面。", "Move closer, so that the card fills the picture."),
        ),
        None if scan.fields.is_empty() => (
            t("读到的文字", "The text that was read"),
            t("这看起来不是传承人的卡片。", "This doesn't look like an inheritor's card."),
        ),
        None => (
            t("卡片上的内容", "What the card says"),
            t("展览名录里没有能确认是此人的记录。", "No record in the catalogue is certain to be this person."),
        ),
    };
    let onwards = |person: &Record| {
        view! {
            <div class="chips">
                <a class="chip" href=Route::Record(person.id.clone()).href()>{t("查看主页", "Open their page")}</a>
                <button class="chip" on:click=|_| chat::focus()>{t("问一问", "Ask about them")}</button>
            </div>
        }
    };
    view! {
        <header class="verdict" data-match=person.map(|person| person.id.0.as_str())>
            <h1>{heading}</h1>
            <p>{note}</p>
            {person.map(onwards)}
        </header>
        {(!projects.is_empty()).then(|| view! { <h2>{t("提到的项目", "Projects that it names")}</h2> {records::list(&projects, catalogue)} })}
    }
}
