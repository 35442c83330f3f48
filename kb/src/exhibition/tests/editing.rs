use docent_shared::studio::Change;
use serde_json::{Value, json};

use super::folder;
use crate::exhibition::editing::{apply, current};
use crate::exhibition::intake::{IntakeError, places, store};

#[test]
fn a_change_keeps_every_comment_and_a_bad_one_changes_nothing() {
    let old = "# 标题\ntitle = '旧' # 待定\n# 页脚\nfooter = '# 不是注释'\n\n[colors]\naccent = '#aa3311'\n";
    let hall = folder(&[("exhibition.toml", old.as_bytes())]);
    let text = || std::fs::read_to_string(hall.path().join("exhibition.toml")).unwrap();
    assert!(apply(hall.path(), &[Change::new(&["title"], "新"), Change::new(&["colours", "accent"], "红")]).is_err());
    assert!(apply(hall.path(), &[Change::new(&["title", "inner"], 1)]).is_err());
    assert_eq!(text(), old);

    let changes = [
        Change::new(&["title"], "新\"\n"),
        Change::new(&["footer"], Value::Null),
        Change::new(&["colours", "accent"], "#112233"),
        Change::new(&["approve", "row", "inheritors/王丽"], false),
    ];
    apply(hall.path(), &changes).unwrap();
    let approve = json!({"row": {"inheritors/王丽": false}});
    assert_eq!(current(hall.path()), json!({"title": "新\"\n", "colours": {"accent": "#112233"}, "approve": approve}));
    assert!(text().starts_with("# 标题\ntitle") && text().contains("# 待定") && text().contains("# 页脚"));
    assert!(!text().contains("不是注释"));
}

#[test]
fn dropped_files_are_sorted_and_keep_the_folders_that_mark_them() {
    let cases = [
        ("办公室/名单/台账.xlsx", Some("台账.xlsx")),
        ("办公室/内部/名单.xlsx", Some("内部/名单.xlsx")),
        ("办公室/合同/借展.xlsx", Some("合同/借展.xlsx")),
        ("办公室/申报材料/人员.xlsx", Some("申报材料/人员.xlsx")),
        ("办公室/总结/人员.csv", Some("总结/人员.csv")),
        ("办公室/第一批/名单.xlsx", Some("第一批-名单.xlsx")),
        ("第二批/名单.xlsx", Some("第二批-名单.xlsx")),
        ("办公室/甲/新/项目.csv", Some("甲-新-项目.csv")),
        ("办公室/乙/新/项目.csv", Some("乙-新-项目.csv")),
        ("办公室/前言.docx", Some("articles/前言.docx")),
        ("办公室/合同/借展.docx", Some("articles/_合同/借展.docx")),
        ("办公室/media/王丽.jpg", Some("media/王丽.jpg")),
        ("身份证/王丽.jpg", Some("media/身份证/王丽.jpg")),
        ("不公开/名单.csv", Some("不公开/名单.csv")),
        ("不公开/王丽.jpg", Some("media/不公开/王丽.jpg")),
        ("../王丽.jpg", None),
        ("/王丽.jpg", None),
        ("C:\\王丽.jpg", None),
        ("nul.txt", None),
        ("~$台账.xlsx", None),
        ("setup.exe", None),
    ];
    let found = places(&cases.map(|(path, _)| path.to_owned()));
    for ((path, expected), place) in cases.into_iter().zip(found) {
        assert_eq!(place.ok().as_deref(), expected, "{path}");
    }
}

#[test]
fn a_different_file_is_replaced_only_when_asked_and_is_then_kept() {
    let hall = folder(&[("名单.csv", b"old")]);
    store(hall.path(), "名单.csv", b"old", false).unwrap();
    assert!(matches!(store(hall.path(), "名单.csv", b"new", false), Err(IntakeError::Differs)));
    store(hall.path(), "名单.csv", b"new", true).unwrap();
    let kept = hall.path().join(".replaced").read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(std::fs::read(kept.join("名单.csv")).unwrap(), b"old");
    assert_eq!(std::fs::read(hall.path().join("名单.csv")).unwrap(), b"new");
}

#[test]
fn a_tour_can_be_emptied_and_filled_again() {
    let hall = folder(&[]);
    for tour in [json!([{"record": "甲"}]), json!([]), json!([{"record": "乙", "sound": ""}])] {
        apply(hall.path(), &[Change::new(&["tour"], tour.clone())]).unwrap();
        assert_eq!(current(hall.path()), json!({"costume": false, "tour": tour}));
    }
}
