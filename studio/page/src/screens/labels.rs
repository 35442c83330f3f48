//! Labels to print.

use docent_shared::record::Kind;
use leptos::prelude::*;

use super::Screen;
use super::lists::exhibits;
use super::public::kind_name;
use super::publish::with_scheme;
use crate::controls::{Options, card, choice_setting, columns, heading, hint, live, saved_input, select};
use crate::language::t;
use crate::server;
use crate::studio::{Studio, text_or_null};

pub fn screen(studio: Studio) -> Vec<AnyView> {
    let only = RwSignal::new(String::new());
    let address = Memo::new(move |_| studio.text(&["address"]));
    let save_address = move |text: String| studio.set(&["address"], text_or_null(&with_scheme(&text)));
    let fields = columns(vec![
        saved_input(
            t("观众访问的网址", "The visitors' address"),
            "text",
            "https://guide.example.org/",
            address,
            save_address,
        ),
        choice_setting(studio, &["labels", "size"], t("大小", "Size"), sizes),
        live(move || {
            vec![select(t("打印哪些", "Which labels"), choices(studio), &only.get(), move |value| only.set(value))]
        }),
    ]);
    let printing = live(move || {
        if address.get().is_empty() {
            return vec![hint(t(
                "二维码里是网站的网址，请先填上。",
                "A label's code holds the site's address, so fill that in first.",
            ))];
        }
        let target = server::address("labels", &only.get());
        let link =
            view! { <a class="button primary" href=target target="_blank">{t("打开展签", "Open the labels")}</a> };
        let advice = t(
            "在打开的页面里按 Ctrl+P，用 A4 纸按 100% 打印。请先印一张，用手机扫过再批量打印；网址一变，印好的展签就会失效。",
            "Press Ctrl+P there, and print on A4 at 100%. Scan one with a phone before you print the rest. Labels stop working if the address changes.",
        );
        vec![link.into_any(), hint(advice)]
    });
    let lead = t(
        "每张展签有一个二维码，观众扫一下就能看到介绍。",
        "Each label has a code that opens its record on a visitor's phone.",
    );
    vec![heading(Screen::Labels.name(), lead), card(t("展签", "The sheet"), vec![fields, printing])]
}

fn sizes(_: Studio) -> Options {
    let sizes = [
        ("", t("默认", "Usual")),
        ("small", t("小", "Small")),
        ("medium", t("中", "Medium")),
        ("large", t("大", "Large")),
    ];
    sizes.into_iter().map(|(value, words)| (value.to_owned(), words.to_owned())).collect()
}

fn choices(studio: Studio) -> Options {
    let mut options = vec![(String::new(), t("全部", "All").to_owned())];
    for kind in [Kind::Object, Kind::Inheritor, Kind::Project] {
        let name = kind_name(&format!("{}s", kind.prefix()));
        options.push((kind.prefix().to_owned(), format!("{}{name}", t("全部", "All "))));
    }
    options.extend(exhibits(studio));
    options
}
