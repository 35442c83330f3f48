use docent_shared::inventory::{Inventory, Item};

use super::*;
use crate::exhibition::{editing, embedded, inventory};

const PEOPLE: &str = "姓名,项目名称,籍贯,拜谁学艺,备注\n王丽,蜡染,丹寨,张花,\n王丽,苗绣,台江,,\n张花,蜡染,榕江,,\n李四,银饰,雷山,,家属要求不公开\n";

fn listing(folder: &Path) -> Inventory {
    let (exhibition, problems) = Exhibition::survey(Some(folder), &Cache::default()).unwrap();
    inventory::take(folder, &exhibition, &problems).unwrap()
}

fn flip(folder: &Path, pick: impl Fn(&Inventory) -> Item) -> Exhibition {
    let item = pick(&listing(folder));
    editing::flip(folder, item.switch.as_ref().unwrap(), !item.is_public()).unwrap();
    assert_ne!(pick(&listing(folder)).is_public(), item.is_public());
    Exhibition::read(folder).unwrap()
}

fn with(settings: &str) -> Exhibition {
    texts(&[("exhibition.toml", format!("costume = false\n{settings}").as_str()), ("inheritors.csv", PEOPLE)])
}

#[test]
fn every_switch_goes_both_ways() {
    let hall = folder(&[("inheritors.csv", PEOPLE.as_bytes()), ("articles/前言.md", "欢迎光临。".as_bytes())]);
    let picks: [fn(&Inventory) -> Item; 6] = [
        |all| all.sheets[0].item.clone(),
        |all| all.sheets[0].columns[2].item.clone(),
        |all| all.sheets[0].columns[3].item.clone(),
        |all| all.sheets[0].rows[2].clone(),
        |all| all.sheets[0].rows[3].clone(),
        |all| all.files[0].item.clone(),
    ];
    let before = Exhibition::read(hall.path()).unwrap().published();
    for pick in picks {
        assert_ne!(flip(hall.path(), pick).published(), before);
        assert_eq!(flip(hall.path(), pick).published(), before);
    }
}

#[test]
fn a_namesake_stays_held_back_when_the_sheet_is_sorted() {
    let hall = folder(&[("inheritors.csv", PEOPLE.as_bytes())]);
    flip(hall.path(), |all| all.sheets[0].rows[1].clone());
    std::fs::write(hall.path().join("inheritors.csv"), "姓名,项目名称,籍贯\n王丽,苗绣,台江\n王丽,蜡染,丹寨\n").unwrap();
    let published = Exhibition::read(hall.path()).unwrap().published();
    assert!(published.contains("丹寨") && !published.contains("台江"));
}

#[test]
fn a_row_that_is_held_back_takes_its_picture_and_its_links_with_it() {
    let portrait = include_bytes!("../../../starter/media/batik.png");
    let people = "姓名,项目名称,师承\n王丽,蜡染,张花\n张花,蜡染,\n";
    let hall = folder(&[("inheritors.csv", people.as_bytes()), ("media/张花.png", portrait)]);
    assert_eq!(Exhibition::read(hall.path()).unwrap().media.len(), 1);
    let exhibition = flip(hall.path(), |all| all.sheets[0].rows[1].clone());
    assert!(exhibition.media.is_empty());
    assert_eq!(exhibition.named("王丽").get("teacher_ids"), None);
    assert!(listing(hall.path()).sheets[0].rows[1].cause.as_ref().unwrap().contains("王丽"));
}

#[test]
fn a_denial_overrules_an_approval_and_one_that_fits_nothing_stops_the_build() {
    assert!(with("allowed_columns = ['拜谁学艺']").published().contains("拜谁学艺"));
    let denied = with("allowed_columns = ['拜谁学艺']\napprove.column.'inheritors/拜谁学艺' = false");
    assert!(!denied.published().contains("拜谁学艺"));
    assert_eq!(with("approve.row.'inheritors/王丽' = false").names(Kind::Inheritor), "张花");

    let settings = "costume = false\napprove.row.'inheritors/王莉' = false";
    let renamed = read(&[("exhibition.toml", settings.as_bytes()), ("inheritors.csv", PEOPLE.as_bytes())]);
    assert!(renamed.unwrap_err().to_string().contains("no longer there"));
}

#[test]
fn a_meaning_makes_a_column_a_field_and_frees_no_row() {
    let exhibition = with("meaning.'inheritors/拜谁学艺' = 'teacher'\nmeaning.'inheritors/备注' = 'biography'");
    assert_eq!(exhibition.named("王丽").get("teacher"), Some("张花"));
    assert_eq!(exhibition.names(Kind::Inheritor), "王丽 王丽 张花");
}

#[test]
fn a_problem_shows_its_cell_among_its_neighbours() {
    let hall = folder(&[("inheritors.csv", "id,姓名,性别\n1,王丽,女\n1,张花,女\n".as_bytes())]);
    let excerpt = listing(hall.path()).findings.into_iter().find_map(|finding| finding.excerpt).unwrap();
    assert_eq!(excerpt.letters, ["A", "B", "C"]);
    assert_eq!((excerpt.column, excerpt.rows.len()), (Some(0), 3));
}

#[test]
fn an_answer_in_the_settings_takes_the_place_of_a_sheets() {
    let settings = "costume = false\n[fixed_answers]\n'可以拍照吗？' = '不可以，请拨13800138000。'\n[known_answers]\n'门票' = '无'";
    let exhibition = texts(&[("exhibition.toml", settings), ("answers.csv", "问题,答案\n可以拍照吗,可以。\n")]);
    assert_eq!((exhibition.rulings.len(), exhibition.known.len()), (1, 1));
    assert!(exhibition.published().contains("不可以") && !exhibition.published().contains("13800138000"));
}

#[test]
fn a_hidden_costume_entity_takes_its_facts_with_it() {
    let whole = texts(&[("exhibition.toml", "")]).costume.graph;
    let fact = whole.facts.iter().find(|fact| fact.head != "马面裙" && fact.tail != "马面裙").unwrap();
    let line = approvals::Subject::Costume.setting(&format!("{}/{}", fact.head, fact.tail), false);
    let settings = format!("approve.costume.'马面裙' = false\n{line}");
    let rest = texts(&[("exhibition.toml", settings.as_str())]).costume;
    assert_eq!(rest.graph.entities.len() + 1, whole.entities.len());
    assert_eq!(rest.graph.facts.len(), rest.stated.len());
    assert!(
        rest.graph.facts.iter().all(|own| own != fact && own.head != "马面裙" && own.tail_entity() != Some("马面裙"))
    );
}

#[test]
fn an_answer_that_names_a_withheld_person_is_held_back_unless_that_frees_another() {
    let answers = "'李四得了什么病' = '不回答'\n'谁打银' = '李四。'\n'张花几岁|李四几岁' = '不回答'";
    let exhibition = with(&format!("[fixed_answers]\n{answers}"));
    assert!(!exhibition.published().contains("李四") && exhibition.published().contains("张花几岁"));
    assert!(exhibition.disclosure.to_string().contains("李四得了什么病"));

    let settings = "costume = false\n[fixed_answers]\n'张花和李四为什么吵架' = '不回答'";
    let both = read(&[("exhibition.toml", settings.as_bytes()), ("inheritors.csv", PEOPLE.as_bytes())]);
    assert!(both.unwrap_err().to_string().contains("word it without that name"));
}

#[test]
fn a_withheld_row_or_sheet_takes_the_texts_in_its_peoples_folders_with_it() {
    let hall = folder(&[
        ("inheritors.csv", PEOPLE.as_bytes()),
        ("articles/李四/自述.md", "我打银。".as_bytes()),
        ("articles/张花/回忆.md", "我画蜡。".as_bytes()),
    ]);
    assert_eq!(Exhibition::read(hall.path()).unwrap().names(Kind::Article), "回忆");
    let held = listing(hall.path()).files.into_iter().find(|file| file.item.label.contains("李四")).unwrap();
    assert!(held.item.cause.unwrap().contains("also publishes any draft parts"));
    assert_eq!(flip(hall.path(), |all| all.sheets[0].item.clone()).names(Kind::Article), "");
}

#[test]
fn the_inventory_tells_the_columns_that_ids_are_made_from() {
    let making = |file: &str, text: &str| {
        let columns = listing(folder(&[(file, text.as_bytes())]).path()).sheets.remove(0).columns;
        columns.into_iter().filter(|column| column.makes_ids).map(|column| column.item.label).collect::<Vec<_>>()
    };
    assert_eq!(making("inheritors.csv", PEOPLE), ["姓名", "项目名称"]);
    assert_eq!(making("inheritors.csv", "id,姓名,项目名称\n1,王丽,蜡染\n"), ["id"]);
    assert_eq!(making("objects.csv", "藏品编号,名称,年代\nA-1,银冠,清代\n"), ["藏品编号"]);
}

#[test]
fn the_inventory_tells_the_files_that_no_form_may_offer() {
    let paths =
        ["media/海报.jpg", "media/证件照/王丽.jpg", "media/身份证/1.jpg", "media/内部/a.mp3", "media/王丽存折.jpg"];
    let hall = folder(&paths.map(|path| (path, "".as_bytes())));
    let files = listing(hall.path()).files;
    let is_private = |path: &str| files.iter().any(|file| file.item.label == path && file.is_private);
    assert_eq!(paths.map(is_private), [false, false, true, true, true]);
}

fn in_cells(all: &Inventory) -> Item {
    all.files.iter().find(|file| file.item.label == "Pictures of 林秀芳 in the sheet").unwrap().item.clone()
}

#[test]
fn the_pictures_in_a_row_have_a_switch_that_outlasts_the_workbooks_name() {
    let hall = folder(&[("register.xlsx", &fixture("register.xlsx"))]);
    assert!(flip(hall.path(), in_cells).media.is_empty());
    std::fs::rename(hall.path().join("register.xlsx"), hall.path().join("台账.xlsx")).unwrap();
    assert!(Exhibition::read(hall.path()).unwrap().media.is_empty());

    // Holding the row back too leaves no stale line.
    let row = |all: &Inventory| {
        all.sheets.iter().flat_map(|sheet| &sheet.rows).find(|row| row.label == "林秀芳").unwrap().clone()
    };
    assert_eq!(flip(hall.path(), row).names(Kind::Inheritor), "顾文川");
    assert!(flip(hall.path(), row).media.is_empty());
    assert_eq!(flip(hall.path(), in_cells).media.len(), 1);
}

#[test]
fn a_stale_denial_of_a_file_names_what_would_be_public() {
    let hall = folder(&[
        ("exhibition.toml", "costume = false\napprove.file.'media/照片/林秀芳.jpg' = false".as_bytes()),
        ("register.xlsx", &fixture("register.xlsx")),
        ("media/林秀芳.png", include_bytes!("../../../starter/media/batik.png")),
    ]);
    let named = "these will be public: Pictures of 林秀芳 in the sheet, media/林秀芳.png;";
    let refusal = Exhibition::read(hall.path()).unwrap_err().to_string();
    assert!(refusal.contains(named), "{refusal}");
    assert!(listing(hall.path()).stale[0].sample.contains(named));
}

#[test]
fn the_twin_of_a_file_stays_held_back_when_the_file_is_deleted() {
    let book = fixture("register.xlsx");
    let portrait = read(&[("register.xlsx", &book)]).unwrap().media.remove(0).files.usual;
    let hall = folder(&[("register.xlsx", &book), ("media/林秀芳.jpg", &portrait)]);
    let switch = approvals::Subject::File.switch("media/林秀芳.jpg", false);
    embedded::flip_with_twins(hall.path(), &switch, false, &Cache::default()).unwrap();
    std::fs::remove_file(hall.path().join("media/林秀芳.jpg")).unwrap();
    editing::flip(hall.path(), &switch, true).unwrap();
    assert!(Exhibition::read(hall.path()).unwrap().media.is_empty());
}
