//! Problems and warnings, each with its cell among its neighbours.

use docent_shared::inventory::{Excerpt, Finding, Inventory};
use docent_shared::studio::Command;
use leptos::prelude::*;

use crate::controls::{button, card, line};
use crate::language::t;
use crate::studio::Studio;

const SHOWN: usize = 50;

pub fn problems(studio: Studio, inventory: &Inventory) -> Vec<AnyView> {
    let mut lines = drawn(studio, inventory, true);
    for item in &inventory.stale {
        let Some(switch) = item.switch.clone() else { continue };
        let asking = t("确定删去这条设置，让这些内容公开吗？", "Delete the line, and let that be public?");
        let question = format!("{}\n{}\n\n{asking}", item.label, item.sample);
        let forget = move || {
            if window().confirm_with_message(&question) == Ok(true) {
                studio.send(Command::Flip { switch: switch.clone(), is_public: true });
            }
        };
        lines.push(line(item, Vec::new(), button(t("已核对，删去这条设置", "Checked; delete the line"), forget)));
    }
    if lines.is_empty() { lines } else { vec![card(t("请先改正这些", "Mend these first"), lines)] }
}

pub fn warnings(studio: Studio, inventory: &Inventory) -> Vec<AnyView> {
    let lines = drawn(studio, inventory, false);
    if lines.is_empty() {
        return lines;
    }
    let count = warning_count(inventory);
    let title = t(format!("{count} 条提醒（不影响发布）"), format!("Worth a look, but no obstacle: {count}"));
    let folded = view! { <section class="card"><details><summary>{title}</summary><div class="stack">{lines}</div></details></section> };
    vec![folded.into_any()]
}

pub fn warning_count(inventory: &Inventory) -> usize {
    inventory.findings.iter().filter(|finding| !finding.stops_build).count()
}

fn drawn(studio: Studio, inventory: &Inventory, stops_build: bool) -> Vec<AnyView> {
    let findings = inventory.findings.iter().filter(|finding| finding.stops_build == stops_build);
    findings.take(SHOWN).map(|own| finding(studio, own.clone())).collect()
}

fn finding(studio: Studio, finding: Finding) -> AnyView {
    let Finding { stops_build, message, file, excerpt } = finding;
    let class = if stops_build { "finding problem" } else { "finding" };
    let open = file
        .filter(|_| excerpt.is_some())
        .map(|path| button(t("打开修改", "Open to edit"), move || studio.send(Command::Show(path.clone()))));
    let table = excerpt.map(cells);
    view! { <div class=class><p>{message}</p>{table}{open}</div> }.into_any()
}

fn cells(excerpt: Excerpt) -> AnyView {
    let letters: Vec<AnyView> =
        excerpt.letters.into_iter().map(|letter| view! { <th>{letter}</th> }.into_any()).collect();
    let mut rows = Vec::new();
    for (number, texts) in excerpt.rows {
        let mut cells = Vec::new();
        for (place, text) in texts.into_iter().enumerate() {
            let is_at_fault = number == excerpt.row && excerpt.column.is_none_or(|column| column == place);
            let class = if is_at_fault { "at-fault" } else { "" };
            cells.push(view! { <td class=class>{text}</td> }.into_any());
        }
        rows.push(view! { <tr><th>{number.to_string()}</th>{cells}</tr> }.into_any());
    }
    view! {
        <table class="excerpt">
            <thead><tr><th>{t("行", "Row")}</th>{letters}</tr></thead>
            <tbody>{rows}</tbody>
        </table>
    }
    .into_any()
}
