use docent_shared::hall::POSTER;
use docent_shared::record::RecordId;
use docent_shared::site::Sample;
use leptos::prelude::*;

use crate::language::{self, t};
use crate::parts::camera::PhotoButtons;
use crate::parts::hall::{excerpt, highlights, route};
use crate::parts::icon::{self, Icon};
use crate::parts::media::image;
use crate::parts::number::NumberForm;
use crate::parts::storage::StoragePanel;
use crate::route::Route;
use crate::scanning::{Phase, Scanning, Source};
use crate::site::{has_costume, site};

#[component]
pub fn HomePage() -> impl IntoView {
    let scanning: Scanning = expect_context();
    let (exhibition, hall) = (&site().manifest.exhibition, &site().manifest.hall);
    let (people, projects) = (exhibition.inheritors, exhibition.projects);
    let mut counts =
        t(format!("{people} 位传承人 · {projects} 个项目"), format!("Inheritors: {people} · Projects: {projects}"));
    if let objects @ 1.. = exhibition.objects {
        counts += &t(format!(" · {objects} 件展品"), format!(" · Objects: {objects}"));
    }
    let last_scan = move || {
        matches!(scanning.phase.get(), Phase::Working | Phase::Done(_))
            .then(|| view! { <a href=Route::Scan.href()>{t("回到刚才的卡片", "Back to the last card")}</a> })
    };
    view! {
        <section class="hero" class:with-poster=hall.poster.is_some()>
            {hall.poster.as_ref().map(|poster| view! { <a class="poster" href=Route::Picture(RecordId(POSTER.into()), 0).href()>{image(poster)}</a> })}
            <div class="page">
                <p class="eyebrow">{language::of(&exhibition.subtitle)}</p>
                <h1>{language::of(&exhibition.title)}</h1>
                <p class="lead">
                    {t(
                        "拍下传承人的卡片或展签，认识这个人和这门手艺。",
                        "Photograph an inheritor's card or label to meet the person and the craft.",
                    )}
                </p>
                <PhotoButtons />
                <p class="aside">{t("照片只在本机识别，不会上传。", "Your photo is read on this device and never leaves it.")} " " {last_scan}</p>
            </div>
        </section>
        <div class="page">
            <NumberForm />
            <div class="show">
                {hall.visit.as_ref().map(|visit| excerpt(visit, "visit", t("参观信息", "Your visit")))}
                {highlights()}
                {route()}
                {hall.introduction.as_ref().map(|introduction| excerpt(introduction, "introduction", t("关于展览", "About the exhibition")))}
            </div>
            <Samples />
            <StoragePanel />
            <div class="doors">
                <a href=Route::Browse.href()>
                    <Icon path=icon::BOOK />
                    <strong>{t("浏览展览", "Browse the exhibition")}</strong>
                    <small>{counts}</small>
                </a>
                {has_costume().then(|| view! {
                    <a href=Route::Costume.href()>
                        <Icon path=icon::ROBE />
                        <strong>{t("历代服饰", "Dress through the dynasties")}</strong>
                        <small>{t("时间线、示意图与关系图", "A timeline, drawings and a graph")}</small>
                    </a>
                })}
                <a href=Route::Ask.href()>
                    <Icon path=icon::SPEECH />
                    <strong>{t("向展览提问", "Ask a question")}</strong>
                    <small>{t("每个答案都有出处", "Every answer shows its source")}</small>
                </a>
            </div>
            <p class="staff"><a href=Route::Table.href()>{t("把多张卡片整理成表格", "Many cards into a table")}</a></p>
        </div>
    }
}

#[component]
fn Samples() -> impl IntoView {
    let scanning: Scanning = expect_context();
    let samples = &site().manifest.samples;
    let card = move |(number, sample): (u32, &'static Sample)| {
        view! {
            <li>
                <button data-sample=sample.name.as_str() on:click=move |_| scanning.start(Source::Sample(sample))>
                    <img loading="lazy" src=sample.thumbnail.as_str() alt="" />
                    <span>{t("样卡 ", "Sample ")}{number}</span>
                </button>
            </li>
        }
    };
    (!samples.is_empty() && crate::has_simd()).then(|| {
        view! {
            <section class="samples">
                <h2>{t("手边没有卡片？试一张样卡", "No card at hand? Try a sample")}</h2>
                <ul>{(1..).zip(samples).map(card).collect_view()}</ul>
            </section>
        }
    })
}
