//! The Studio's screens. Each is drawn once when it opens, and its live parts follow the folder.

mod english;
mod files;
mod findings;
mod hall;
mod highlights;
mod labels;
mod lists;
mod plan;
mod preview;
mod public;
mod publish;
mod questions;
mod rooms;
mod tour;

use leptos::prelude::*;

use crate::language::t;
use crate::studio::Studio;

#[derive(Clone, Copy, PartialEq)]
pub enum Screen {
    Files,
    Public,
    Hall,
    Preview,
    Publish,
    Labels,
    English,
    Questions,
}

impl Screen {
    pub fn name(self) -> &'static str {
        match self {
            Self::Files => t("放入资料", "Your files"),
            Self::Public => t("核对公开内容", "What will be public"),
            Self::Hall => t("展览信息", "About the exhibition"),
            Self::Preview => t("预览和试问", "Preview and ask"),
            Self::Publish => t("发布", "Publish"),
            Self::Labels => t("打印展签", "Labels"),
            Self::English => t("英文翻译", "Translation"),
            Self::Questions => t("观众的问题", "Visitors' questions"),
        }
    }

    pub fn open(self, studio: Studio) {
        studio.screen.set(self);
        window().scroll_to_with_x_and_y(0.0, 0.0);
    }

    pub fn draw(self, studio: Studio) -> Vec<AnyView> {
        match self {
            Self::Files => files::screen(studio),
            Self::Public => public::screen(studio),
            Self::Hall => hall::screen(studio),
            Self::Preview => preview::screen(studio),
            Self::Publish => publish::screen(studio),
            Self::Labels => labels::screen(studio),
            Self::English => english::screen(studio),
            Self::Questions => questions::screen(studio),
        }
    }
}
