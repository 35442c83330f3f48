//! Where the curator drops her files, and sees what each was taken for.

use docent_shared::inventory::{File, Inventory, Item, Role};
use docent_shared::studio::Command;
use leptos::prelude::*;

use super::Screen;
use super::public::kind_name;
use crate::controls::{badge, button, card, heading, hint, input, line, live, next};
use crate::intake::choose;
use crate::language::t;
use crate::studio::Studio;

const SHOWN: usize = 300;

pub fn screen(studio: Studio) -> Vec<AnyView> {
    let lead = t(
        "台账、展品清单、展陈文字和照片，原样放进来就行，不用整理。在你点“发布”之前，观众什么也看不到。",
        "Add your registers, lists, wall texts and photos as they are. Visitors see nothing until you publish.",
    );
    let invitation = move || {
        studio
            .copying
            .get()
            .unwrap_or_else(|| t("把文件或整个文件夹拖到这里", "Drop files or a whole folder here").into())
    };
    let tray = view! {
        <section class="tray">
            <h2 aria-live="polite">{invitation}</h2>
            <div class="buttons">
                <button type="button" class="primary" on:click=move |_| choose("folder")>{t("选择文件夹", "Choose a folder")}</button>
                {button(t("选择文件", "Choose files"), || choose("files"))}
            </div>
            {hint(t("WPS、Excel 和 Word 文件，照片，录音，视频", "WPS, Excel and Word files, photos, sound and video"))}
        </section>
    };
    vec![
        heading(Screen::Files.name(), lead),
        tray.into_any(),
        live(move || left_out(studio)),
        live(move || studio.overview.with(|overview| taken(studio, &overview.inventory))),
        folder(studio),
    ]
}

fn left_out(studio: Studio) -> Vec<AnyView> {
    let lines: Vec<AnyView> = studio.left_out.get().into_iter().take(SHOWN).map(hint).collect();
    if lines.is_empty() { lines } else { vec![card(t("这些没有放进来", "These were not added"), lines)] }
}

fn taken_for(file: &File, inventory: &Inventory) -> String {
    let role = match file.role {
        Role::Table => t("表格", "table"),
        Role::Article => t("文章", "text"),
        Role::Picture => t("图片", "picture"),
        Role::Sound => t("录音", "sound"),
        Role::Video => t("视频", "video"),
        Role::Other => "",
    };
    let mut words = vec![role];
    for sheet in inventory.sheets.iter().filter(|sheet| sheet.item.label.starts_with(&file.item.label)) {
        let kind = kind_name(&sheet.kind);
        if !words.contains(&kind) {
            words.push(kind);
        }
    }
    words.join(" · ")
}

fn taken(studio: Studio, inventory: &Inventory) -> Vec<AnyView> {
    let mut files: Vec<&File> = inventory.files.iter().filter(|file| file.item.label != "exhibition.toml").collect();
    // The pictures in a row's cells are no file of their own.
    files.retain(|file| file.item.switch.as_ref().is_none_or(|switch| !switch.held_as.ends_with("/pictures")));
    if files.is_empty() {
        return Vec::new();
    }
    files.sort_by_key(|file| file.role as u8);
    let mut lines = Vec::new();
    for file in files.iter().take(SHOWN) {
        let item = Item { spot: taken_for(file, inventory), ..file.item.clone() };
        let mut more = Vec::new();
        if matches!(file.role, Role::Table | Role::Article) {
            let path = item.label.clone();
            more.push(button(t("打开修改", "Open to edit"), move || studio.send(Command::Show(path.clone()))));
        }
        lines.push(line(&item, more, badge(&item)));
    }
    if files.len() > SHOWN {
        let more = files.len() - SHOWN;
        lines.push(hint(t(format!("另有 {more} 个文件。"), format!("And {more} more."))));
    }
    vec![card(t("Docent 是这样理解的", "What each was taken for"), lines), next(studio, Screen::Public)]
}

fn folder(studio: Studio) -> AnyView {
    let typed = RwSignal::new(String::new());
    let path = move || studio.overview.with(|overview| overview.folder.clone());
    let others = live(move || {
        let draw = |name: String| {
            let command = Command::Open(name.clone());
            view! { <button type="button" on:click=move |_| studio.send(command.clone())>{name}</button> }.into_any()
        };
        studio.overview.with(|overview| overview.others.clone()).into_iter().map(draw).collect()
    });
    let explanation = t(
        "放进来的文件都复制到了这个文件夹。以后请用 WPS 修改这里的文件，保存后本页会自动更新；不要的文件也在这里删除。Docent 不会改动你的表格和文章。",
        "What you add is copied into this folder. Edit or delete the files there, and this page follows. Docent never changes your sheets or texts.",
    );
    let label = t("新展览的名称，或已有文件夹的位置", "A new exhibition's name, or a folder's path");
    let content = view! {
        <div class="line">
            <p class="about path">{path}</p>
            {button(t("打开文件夹", "Show the folder"), move || studio.send(Command::Show(String::new())))}
        </div>
        {hint(explanation)}
        <details>
            <summary>{t("换一个展览", "Open another exhibition")}</summary>
            <div class="buttons">{others}</div>
            {input(label, "text", "", typed)}
            {button(t("打开", "Open"), move || studio.send(Command::Open(typed.get_untracked())))}
        </details>
    };
    card(t("展览文件夹", "The exhibition's folder"), vec![content.into_any()])
}
