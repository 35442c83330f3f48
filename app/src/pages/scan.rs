use std::sync::Arc;

use docent_catalogue::catalogue::Catalogue;
use docent_shared::record::Record;
use docent_shared::scan::{Advice, Link, Person, Scan};
use leptos::prelude::*;

use crate::labels;
use crate::language::{self, t};
use crate::on_need::{self, Group};
use crate::parts::camera::PhotoButtons;
use crate::parts::fields::Fields;
use crate::parts::frame::focus;
use crate::parts::loading::{Trouble, loaded};
use crate::parts::photo::OutlinedPhoto;
use crate::parts::records;
use crate::parts::stages::Stages;
use crate::route::Route;
use crate::scanning::{Phase, Scanning};

#[component]
pub fn ScanPage() -> impl IntoView {
    let scanning: Scanning = expect_context();
    let card = move || match scanning.phase.get() {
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
    };
    // The record stays as it is while the card above it changes, and so does a question that is being typed there.
    let record = move || {
        scanning
            .linked
            .get()
            .map(|id| view! { <div class="linked">{on_need::page(Group::Records, Route::Record(id))}</div> })
    };
    (card, record)
}

fn working(scanning: Scanning) -> impl IntoView {
    let heading = move || match scanning.linked.get() {
        Some(record) => {
            let person = Person { link: Some(Link { record }), ..Person::default() };
            verdict(scanning, Arc::new(Scan { person, ..Scan::default() }))
        }
        None => view! { <h1>{t("正在识别", "Reading the card")}</h1> }.into_any(),
    };
    view! {
        <div class="page scan" data-scan="working">
            <figure class="reading">{move || scanning.preview.get().map(|address| view! { <img class="photo" src=address alt="" /> })}</figure>
            <section>
                {heading}
                <Stages progress=scanning.progress />
                <div class="buttons">
                    <button class="button" data-action="cancel-scan" on:click=move |_| scanning.cancel()>{t("取消", "Cancel")}</button>
                </div>
            </section>
        </div>
    }
}

fn result(scanning: Scanning, scan: Arc<Scan>) -> impl IntoView {
    let pointer = RwSignal::new(None);
    let address = scanning.preview.get_untracked().unwrap_or_default();
    let sample = || view! { <figcaption>{t("样卡，不是真实的证件。", "A sample, not a real card.")}</figcaption> };
    let read = if scan.person.fields.is_empty() {
        view! { <div class="text" lang="zh">{scan.lines.iter().map(|line| view! { <p>{line.text.clone()}</p> }).collect_view()}</div> }.into_any()
    } else {
        view! { <Fields scan=scan.clone() pointer /> }.into_any()
    };
    let advice = advice(scanning, &scan);
    view! {
        <div class="page scan" data-scan="done">
            <figure>
                <OutlinedPhoto scan=scan.clone() address pointer />
                {scanning.is_sample().then(sample)}
            </figure>
            <section>
                {verdict(scanning, scan.clone())}
                {advice}
                {read}
                <PhotoButtons again=true />
            </section>
        </div>
    }
}

/// How to take a better photo, and the way to the other cards in this one.
fn advice(scanning: Scanning, scan: &Scan) -> impl IntoView + use<> {
    let note = |advice: &Advice| {
        let (name, text) = labels::advice(*advice);
        view! { <p data-advice=name>{text}</p> }
    };
    let other = |(index, person): (usize, &Person)| {
        let name = person.fields.get(&docent_shared::field::Field::Name).map(|name| format!(" · {}", name.text));
        view! { <button class="chip" data-action="other-card" on:click=move |_| scanning.turn_to(index)>{t("看另一张", "Other card")}{name}</button> }
    };
    // A photo without text has been told so already.
    (!scan.advice.is_empty() && !scan.lines.is_empty()).then(|| {
        view! { <div class="trouble" role="status">{scan.advice.iter().map(note).collect_view()}{scan.others.iter().enumerate().map(other).collect_view()}</div> }
    })
}

fn verdict(scanning: Scanning, scan: Arc<Scan>) -> AnyView {
    loaded(language::catalogue, move |catalogue| who(scanning, &scan, catalogue).into_any())
}

/// Who this is, or why that can't be said, with the projects that the text names.
fn who(scanning: Scanning, scan: &Scan, catalogue: &'static Catalogue) -> impl IntoView + use<> {
    let person = scan.person.link.as_ref().and_then(|link| catalogue.get(&link.record));
    let projects: Vec<&Record> =
        scan.projects.iter().filter_map(|id| catalogue.get(id)).filter(|_| person.is_none()).collect();
    let (heading, note) = match person {
        Some(person) if !scan.person.candidates.is_empty() => {
            (language::wording().name(person), t("这是您选择的记录。", "This is the record that you chose."))
        }
        Some(person) if scanning.phase.get_untracked() == Phase::Working => (
            language::wording().name(person),
            t("与名录相符，正在核对其余内容。", "This matches the catalogue so far."),
        ),
        Some(person) => {
            (language::wording().name(person), t("已在展览名录中找到。", "Found in the exhibition's catalogue."))
        }
        None if scan.lines.is_empty() => (
            t("没有读到文字", "No text was found"),
            t(
                "请拿稳手机，靠近一些，让卡片占满画面，再拍一张。",
                "Hold steady, move closer so that the card fills the picture, and take it again.",
            ),
        ),
        None if scan.person.fields.is_empty() => (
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
                <a class="chip" href=Route::Record(person.id.clone()).href()>{t("查看主页", "Open the page")}</a>
                <button class="chip" on:click=|_| focus("input[name=question]")>{t("问一问", "Ask a question")}</button>
            </div>
        }
    };
    let candidate = move |record: &'static Record| {
        let details = ["project_name", "applicant", "birth_date", "period", "accession_number"]
            .into_iter()
            .filter_map(|key| language::wording().value(record, key, catalogue));
        let is_chosen = person.is_some_and(|person| person.id == record.id);
        view! {
            <button class="chip" data-candidate=record.id.0.as_str() aria-pressed=is_chosen.to_string() on:click=move |_| scanning.choose(record.id.clone())>
                <span><strong>{language::wording().name(record)}</strong>" · "{details.collect::<Vec<_>>().join(" · ")}</span>
            </button>
        }
    };
    let candidates: Vec<_> = scan.person.candidates.iter().filter_map(|id| catalogue.get(id)).map(candidate).collect();
    let has_lists = !candidates.is_empty() || !projects.is_empty();
    view! {
        <header class="verdict" data-match=person.map(|person| person.id.0.as_str())>
            <h1>{heading}</h1>
            <p>{note}</p>
            {person.map(onwards)}
        </header>
        {(!candidates.is_empty()).then(|| view! { <h2>{t("是其中之一吗？", "Is it one of these?")}</h2><div class="chips">{candidates}</div> })}
        {(!projects.is_empty()).then(|| view! { <h2>{t("提到的项目", "Projects that it names")}</h2> {records::list(&projects, catalogue)} })}
        {has_lists.then(|| view! { <h2>{t("识别结果", "What was read")}</h2> })}
    }
}
