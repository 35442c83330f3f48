//! What will be public: every sheet, column, row, text and picture, each with its switch.

use docent_shared::inventory::{Column, Inventory, Item, Role, Sheet};
use docent_shared::record::Kind;
use leptos::prelude::*;

use super::{Screen, findings};
use crate::controls::{card, heading, hint, input, item_switch, line, live, next, select, warning_switch};
use crate::language::t;
use crate::server;
use crate::studio::{Studio, text_or_null};

/// So many lines of one list are drawn. The search finds the others.
const SHOWN: usize = 100;

pub fn screen(studio: Studio) -> Vec<AnyView> {
    let search = RwSignal::new(String::new());
    let lead = t(
        "绿色的会公开，灰色的不会出现在网站的任何地方。Docent 拿不准的，一律先不公开；点开关就能更改。",
        "What is green will be public. What is grey reaches no part of the site. Docent holds back whatever it is unsure of, and a switch changes that.",
    );
    let with_inventory = move |draw: fn(Studio, &Inventory) -> Vec<AnyView>| {
        live(move || studio.overview.with(|overview| draw(studio, &overview.inventory)))
    };
    vec![
        heading(Screen::Public.name(), lead),
        with_inventory(findings::problems),
        with_inventory(findings::warnings),
        totals(studio),
        input(t("查找姓名、名称或文件", "Find a name or a file"), "search", "", search),
        live(move || studio.overview.with(|overview| lists(studio, &overview.inventory, search.get().trim()))),
        next(studio, Screen::Hall),
    ]
}

pub fn kind_name(kind: &str) -> &'static str {
    match kind {
        "inheritors" => t("传承人", "inheritors"),
        "projects" => t("项目", "projects"),
        "objects" => t("展品", "objects"),
        "answers" => t("问答", "answers"),
        "costume" => t("服饰知识", "costume"),
        _ => t("文章", "articles"),
    }
}

/// How many records of each kind will be public.
pub fn totals(studio: Studio) -> AnyView {
    let total = |kind: Kind| {
        let count = move || {
            studio.overview.with(|overview| {
                overview.records.iter().filter(|record| record.id.kind() == Some(kind)).count().to_string()
            })
        };
        let name = kind_name(&format!("{}s", kind.prefix()));
        view! { <p data-total=kind.prefix()><b>{count}</b>{name}</p> }.into_any()
    };
    let totals: Vec<AnyView> = Kind::ALL.into_iter().map(total).collect();
    view! { <div class="totals">{totals}</div> }.into_any()
}

fn fits(item: &Item, search: &str) -> bool {
    item.label.contains(search) || item.sample.contains(search)
}

/// The first lines of a list, and how many more there are.
fn first_of(items: Vec<&Item>, draw: impl Fn(&Item) -> AnyView) -> Vec<AnyView> {
    let more = items.len().saturating_sub(SHOWN);
    let mut lines: Vec<AnyView> = items.into_iter().take(SHOWN).map(draw).collect();
    if more > 0 {
        lines.push(hint(t(
            format!("另有 {more} 项，可用上面的查找。"),
            format!("And {more} more, which the search finds."),
        )));
    }
    lines
}

fn switched(studio: Studio, item: &Item) -> AnyView {
    line(item, Vec::new(), item_switch(studio, item))
}

fn lists(studio: Studio, inventory: &Inventory, search: &str) -> Vec<AnyView> {
    let mut cards: Vec<AnyView> = inventory.sheets.iter().map(|own| sheet(studio, own, search)).collect();
    let files = |roles: &[Role]| {
        let files = inventory.files.iter().filter(|file| roles.contains(&file.role) && fits(&file.item, search));
        files.map(|file| &file.item).collect::<Vec<&Item>>()
    };
    let numbers: Vec<&Item> = inventory.numbers.iter().filter(|item| fits(item, search)).collect();
    let omissions = inventory.omissions.iter().filter(|text| text.contains(search)).take(SHOWN);
    let sections = [
        (t("文章", "Texts"), first_of(files(&[Role::Article]), |item| text(studio, item))),
        (t("图片", "Pictures"), first_of(files(&[Role::Picture]), |item| picture(studio, item))),
        (
            t("录音和视频", "Sound and video"),
            first_of(files(&[Role::Sound, Role::Video]), |item| switched(studio, item)),
        ),
        (t("文字里的号码", "Numbers in the texts"), first_of(numbers, |item| switched(studio, item))),
        (t("其他不公开的内容", "Also left out"), omissions.cloned().map(hint).collect()),
    ];
    for (title, lines) in sections {
        if !lines.is_empty() {
            cards.push(card(title, lines));
        }
    }
    cards
}

fn text(studio: Studio, item: &Item) -> AnyView {
    let whole = item.sample.clone();
    let reading = (!whole.is_empty()).then(|| {
        view! { <details class="reading"><summary>{t("阅读", "Read")}</summary><p>{whole}</p></details> }.into_any()
    });
    view! { <div class="text">{switched(studio, item)}{reading}</div> }.into_any()
}

fn picture(studio: Studio, item: &Item) -> AnyView {
    let thumbnail = item.label.strip_prefix("media/").map(|name| {
        let source = server::address("picture", name);
        view! { <img class="thumbnail" loading="lazy" alt="" src=source /> }.into_any()
    });
    line(item, Vec::from_iter(thumbnail), item_switch(studio, item))
}

fn column(studio: Studio, column: &Column) -> AnyView {
    let mut more = Vec::new();
    if !column.meanings.is_empty() {
        let mut options = vec![(String::new(), t("未指定", "Not said").to_owned())];
        options.extend(column.meanings.iter().cloned());
        let name = column.name.clone();
        let chosen = studio.text(&["meaning", name.as_str()]);
        let choose = move |key: String| studio.set(&["meaning", name.as_str()], text_or_null(&key));
        more.push(select(t("当作……公开", "Publish it as"), options, &chosen, choose));
    }
    let warning = t(
        "记录的编号和网址是由这一列得出的。不公开这一列，它们就会改变：印好的展签会失效，参观路线和重点展品也要重新选。",
        "Records' ids are made from this column, and change without it. Printed labels will stop working, and the tour and the highlights must be chosen again.",
    );
    line(&column.item, more, warning_switch(studio, &column.item, column.makes_ids.then_some(warning)))
}

fn tally<'a>(name: &str, items: impl Iterator<Item = &'a Item>) -> String {
    let standings: Vec<bool> = items.map(Item::is_public).collect();
    let public = standings.iter().filter(|is_public| **is_public).count();
    let held = standings.len() - public;
    t(format!("{name}：{public} 公开，{held} 不公开"), format!("{name}: {public} public, {held} held back"))
}

fn sheet(studio: Studio, sheet: &Sheet, search: &str) -> AnyView {
    let is_read = sheet.item.is_public();
    let sample = if is_read { String::new() } else { sheet.item.sample.clone() };
    let head = switched(studio, &Item { spot: kind_name(&sheet.kind).into(), sample, ..sheet.item.clone() });
    let columns: Vec<AnyView> =
        sheet.columns.iter().filter(|own| fits(&own.item, search)).map(|own| column(studio, own)).collect();
    let mut rows: Vec<&Item> = sheet.rows.iter().filter(|row| fits(row, search)).collect();
    // Of a list too long to draw, those that are held back matter most.
    if rows.len() > SHOWN {
        rows.sort_by_key(|row| row.is_public());
    }
    let rows = first_of(rows, |row| switched(studio, row));
    let column_tally = tally(t("各列", "Columns"), sheet.columns.iter().map(|own| &own.item));
    let row_tally = tally(t("各行", "Rows"), sheet.rows.iter());
    let parts = is_read.then(|| {
        view! {
            <div class="parts">
                <div><h3>{column_tally}</h3><div class="scroll">{columns}</div></div>
                <div><h3>{row_tally}</h3><div class="scroll">{rows}</div></div>
            </div>
        }
        .into_any()
    });
    view! { <section class="card sheet">{head}{parts}</section> }.into_any()
}
