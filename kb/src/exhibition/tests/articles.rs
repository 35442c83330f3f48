use docent_scan::photo::Photo;

use super::*;

#[test]
fn word_gives_its_lists_tables_and_cropped_pictures_and_nothing_that_is_out_of_sight() {
    let expected = "九点开馆。\n• 不用闪光灯\n• 不触摸展品\n活动 | 时间\n体验 | 周六\n体验 | 周日";
    for name in ["notice.doc", "notice.docx"] {
        let exhibition = read(&[(&format!("articles/{name}"), &fixture(name))]).unwrap();
        // The library numbers the bullets of the old format.
        let text = exhibition.named("参观须知").get("description").unwrap();
        assert_eq!(
            if name.ends_with('x') { text.into() } else { text.replace("1)", "•").replace("2)", "•") },
            expected
        );
        assert!(!exhibition.published().contains("SECRET"), "{name}");
    }
    let picture = &read(&[("articles/a.docx", &fixture("notice.docx"))]).unwrap().media[0];
    let photo = Photo::open(&picture.files.usual).unwrap();
    assert_eq!((picture.line, photo.width, photo.height), (3, 20, 20));
}

#[test]
fn markdown_keeps_its_structure_and_loses_its_comments_and_drafts() {
    let text = "---\nauthor: MARKER\n---\n#蜡染\n**蓝**底3~5天，6~8次<!-- MARKER -->~~MARKER~~<b>粗</b><span hidden>MARKER</span>\n第二行\n\n\
                [//]: # (MARKER)\n\n1. 点蜡\n2. 浸染\n\n| 甲 | 乙 |\n|-|-|\n| 1 | 2 |\n\n![纹样](图%20一.png)\n\n## 草稿\nMARKER\n\n<!-- MARKER";
    let picture = include_bytes!("../../../starter/media/batik.png");
    let exhibition = read(&[("articles/一厅/a.md", text.as_bytes()), ("articles/一厅/图 一.png", picture)]).unwrap();
    let expected = "蓝底3~5天，6~8次<b>粗</b>\n第二行\n1) 点蜡\n2) 浸染\n甲 | 乙\n1 | 2";
    assert_eq!(exhibition.named("蜡染").get("description"), Some(expected));
    assert_eq!((exhibition.records[0].id.0.as_str(), exhibition.media[0].alt.zh.as_str()), ("article:一厅/a", "纹样"));
}

#[test]
fn articles_stand_in_natural_order_and_drafts_stay_out() {
    let exhibition = texts(&[
        ("articles/第三单元.txt", "丙"),
        ("articles/第二单元.markdown", "乙"),
        ("articles/前言.txt", "前言\n甲"),
        ("articles/前言.md", "# 序\n甲"),
        ("articles/_旧/a.md", "MARKER"),
        ("articles/讲解词（初稿）.txt", "MARKER"),
        ("articles/b.md", "---\ndraft: true\n---\nMARKER"),
        ("articles/2026年工作总结.txt", "MARKER"),
        ("articles/王秀英小传.txt", "MARKER"),
        ("a.csv", "姓名,肖像授权\n王秀英,无\n"),
        ("articles/c.txt", "工作安排\n（内部资料）\nMARKER"),
    ]);
    assert_eq!(exhibition.names(Kind::Article), "序 前言 第二单元 第三单元");
    assert_eq!([0, 1].map(|place| exhibition.records[place].id.own()), ["前言", "前言.txt"]);
}
