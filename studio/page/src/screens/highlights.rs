//! The form for the records on the first page.

use leptos::prelude::*;

use super::lists::List;
use crate::controls::{card, live};
use crate::language::t;
use crate::studio::Studio;

pub fn form(studio: Studio) -> AnyView {
    let lines = live(move || {
        let entries = List::Highlights.entries(studio);
        let mut lines: Vec<AnyView> = entries.into_iter().map(|entry| entry.line(studio, Vec::new())).collect();
        let worked_out = t(
            "不改动时，首页展示路线的前几站。",
            "Until you change them, the first page shows the tour's first stops.",
        );
        lines.push(List::Highlights.origin(studio, worked_out));
        lines
    });
    card(
        t("重点展品", "Highlights"),
        vec![lines, List::Highlights.adding(studio, t("添加重点展品", "Add a highlight"))],
    )
}
