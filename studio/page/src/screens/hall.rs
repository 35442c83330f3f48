//! The forms for the exhibition's title, colours, poster and visiting information.

use docent_shared::inventory::Role;
use docent_shared::record::Kind;
use docent_shared::studio::{Command, Overview};
use leptos::prelude::*;
use serde_json::{Value, json};

use super::{Screen, highlights, plan, rooms, tour};
use crate::controls::{
    Keys, Options, button, card, choice_setting, columns, heading, hint, live, next, saved_input, select_or_none,
    text_setting, toggle,
};
use crate::language::t;
use crate::studio::Studio;

pub fn screen(studio: Studio) -> Vec<AnyView> {
    let text = |keys: Keys, label: &'static str, example: &'static str| text_setting(studio, keys, label, example);
    let names = columns(vec![
        text(&["title"], t("展览名称", "Title"), "非遗导览"),
        text(&["title_en"], t("英文名称（可不填）", "English title"), ""),
        text(&["subtitle"], t("副标题", "Subtitle"), ""),
        text(&["subtitle_en"], t("英文副标题（可不填）", "English subtitle"), ""),
        text(&["footer"], t("页面底部的落款", "Footer"), t("如：某某县非遗保护中心", "")),
        text(&["footer_en"], t("英文落款（可不填）", "English footer"), ""),
    ]);
    let looks = columns(vec![
        colour(studio, &["colours", "primary"], t("页眉的颜色", "The masthead's colour"), "#1d2f4f"),
        colour(studio, &["colours", "accent"], t("按钮的颜色", "The buttons' colour"), "#a5331f"),
        picture_setting(studio, "poster", t("首页海报", "Poster"), |overview| overview.poster.clone()),
    ]);
    let visit = columns(vec![
        text(&["visit", "hours"], t("开放时间", "Hours"), t("如：周二至周日 9:00–17:00", "")),
        text(&["visit", "hours_en"], t("英文开放时间（可不填）", "Hours in English"), ""),
        text(&["visit", "admission"], t("门票", "Admission"), t("如：免费", "")),
        text(&["visit", "admission_en"], t("英文门票说明（可不填）", "Admission in English"), ""),
        text(&["visit", "location"], t("地址", "Location"), ""),
        text(&["visit", "location_en"], t("英文地址（可不填）", "Location in English"), ""),
        text(&["visit", "phone"], t("咨询电话", "Phone"), ""),
        choice_setting(studio, &["visit", "text"], t("参观须知", "Notes for visitors"), articles),
    ]);
    let lead = t(
        "只填展览名称也可以。其余没填的，Docent 会从你的资料里找。",
        "A title is enough. Docent works the rest out of your files, unless you fill it in.",
    );
    vec![
        heading(Screen::Hall.name(), lead),
        card(t("名称", "Names"), vec![names]),
        card(t("外观", "Looks"), vec![looks, live(move || extras(studio))]),
        card(t("参观信息", "Visiting"), vec![visit, live(move || first_page(studio)), live(move || numbers(studio))]),
        rooms::form(studio),
        tour::stops(studio),
        highlights::form(studio),
        plan::form(studio),
        next(studio, Screen::Preview),
    ]
}

fn colour(studio: Studio, keys: Keys, label: &'static str, usual: &'static str) -> AnyView {
    let value = Memo::new(move |_| studio.setting(keys).as_str().unwrap_or(usual).to_owned());
    saved_input(label, "color", "", value, move |colour| studio.set(keys, Value::from(colour)))
}

fn extras(studio: Studio) -> Vec<AnyView> {
    let has_english = studio.setting(&["languages"]) != json!(["zh"]);
    let set_english = move |is_on: bool| studio.set(&["languages"], if is_on { Value::Null } else { json!(["zh"]) });
    let has_costume = studio.setting(&["costume"]).as_bool() != Some(false);
    vec![
        toggle(t("观众可以切换到英文", "Offer English to visitors"), has_english, set_english),
        toggle(t("附带历代服饰知识", "Include historical Chinese dress"), has_costume, move |is_on| {
            studio.set(&["costume"], Value::from(is_on));
        }),
        hint(t(
            "服饰知识由语言模型整理，未经专家审定。",
            "The costume facts were compiled by a language model, and no expert has reviewed them.",
        )),
    ]
}

/// What the first page says of visiting now, and the office's notice, which must agree with the form.
fn first_page(studio: Studio) -> Vec<AnyView> {
    let Some(visit) = studio.overview.with(|overview| overview.hall.visit.clone()) else { return Vec::new() };
    let mut lines = Vec::new();
    if !visit.lines.zh.is_empty() {
        lines.push(hint(t("首页现在写的是：", "The first page now says:")));
        lines.extend(visit.lines.zh.lines().map(hint));
    }
    let notice = studio.overview.with(|overview| {
        overview.records.iter().find(|record| record.id == visit.record).map(|record| record.name.clone())
    });
    // Without a notice, the record is the one that is made of this form.
    if let Some(name) = notice.filter(|_| visit.record.own() != "exhibition.toml") {
        lines.push(hint(t(
            format!("《{name}》的全文也会公开，并用来回答观众的提问。请确认它和这里填的一致。"),
            format!("The text of \"{name}\" is published and answers questions too, so it must agree with this form."),
        )));
    }
    lines
}

/// The numbers that are taken out of what she has typed, each with a button that publishes it.
fn numbers(studio: Studio) -> Vec<AnyView> {
    let mut items = studio.overview.with(|overview| overview.inventory.numbers.clone());
    items.retain(|item| item.spot == "exhibition.toml" && !item.is_public());
    items.sort_by(|a, b| a.label.cmp(&b.label));
    items.dedup();
    let mut lines = Vec::new();
    for item in items {
        let (number, Some(switch)) = (item.label, item.switch) else { continue };
        lines.push(hint(t(
            format!("你填的 {number} 像是私人号码，已从网站上隐去。"),
            format!("{number} looks like a personal number, so it is taken out of the site."),
        )));
        let command = Command::Flip { switch, is_public: true };
        lines.push(button(t("公开这个号码", "Publish this number"), move || studio.send(command.clone())));
    }
    lines
}

/// The poster or the plan. `used` gives the one that the site has.
pub fn picture_setting(
    studio: Studio,
    key: &'static str,
    label: &'static str,
    used: fn(&Overview) -> Option<String>,
) -> AnyView {
    live(move || {
        let setting = studio.setting(&[key]);
        let choice =
            select_or_none(label, media(studio, Role::Picture), &setting, move |value| studio.set(&[key], value));
        let mut parts = vec![choice];
        if let Some(name) = studio.overview.with(used).filter(|_| setting.is_null()) {
            parts.push(hint(t(format!("Docent 找到了 {name}。"), format!("Docent has found {name}."))));
        }
        parts
    })
}

fn automatic() -> Options {
    vec![(String::new(), t("由 Docent 决定", "Leave it to Docent").to_owned())]
}

/// The files of one kind in `media/` that are not marked as private, by their paths there.
pub fn media(studio: Studio, role: Role) -> Options {
    let mut options = automatic();
    studio.overview.with(|overview| {
        let files = overview.inventory.files.iter().filter(|file| file.role == role && !file.is_private);
        let names = files.filter_map(|file| file.item.label.strip_prefix("media/"));
        options.extend(names.map(|name| (name.to_owned(), name.to_owned())));
    });
    options
}

pub fn articles(studio: Studio) -> Options {
    let mut options = automatic();
    studio.overview.with(|overview| {
        let articles = overview.records.iter().filter(|record| record.id.kind() == Some(Kind::Article));
        options.extend(articles.map(|article| (article.id.0.clone(), article.name.clone())));
    });
    options
}
