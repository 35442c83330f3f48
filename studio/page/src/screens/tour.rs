//! The form for the tour's stops.

use docent_shared::inventory::Role;
use leptos::prelude::*;

use super::hall::media;
use super::lists::List;
use crate::controls::{card, live};
use crate::language::t;
use crate::studio::Studio;

pub fn stops(studio: Studio) -> AnyView {
    let lines = live(move || {
        let mut lines = Vec::new();
        for stop in List::Tour.entries(studio) {
            let sound = stop.choice(studio, "sound", t("讲解录音", "Recording"), media(studio, Role::Sound));
            lines.push(stop.line(studio, vec![sound]));
        }
        let worked_out = t(
            "不改动时，由 Docent 按你写的参观路线安排。",
            "Until you change it, Docent takes the tour from your text on the route.",
        );
        lines.push(List::Tour.origin(studio, worked_out));
        lines
    });
    card(t("参观路线", "The tour"), vec![lines, List::Tour.adding(studio, t("添加一站", "Add a stop"))])
}
