//! Only what is known to be for visitors, or is approved, is published.

use super::*;

const REGISTER: &str =
    "姓名,项目名称,荣誉,备注,联系电话,简介,_底价\n甲,蜡染,金奖,MARKER,13800138000,订货13900139000,9\n";

#[test]
fn what_is_held_back_is_listed_with_the_line_that_publishes_it() {
    let files = [("名单.csv", REGISTER), ("拟申报.csv", "姓名,项目名称\n乙,蜡染\n"), ("articles/草稿.txt", "丙")];
    let closed = texts(&files);
    assert_eq!(closed.named("甲").particulars().collect::<Vec<_>>(), ["project_name", "荣誉"]);
    assert_eq!(closed.named("甲").get("biography"), Some("订货〔号码已隐去〕"));
    assert_eq!((closed.names(Kind::Inheritor), closed.names(Kind::Article)), ("甲".into(), String::new()));

    let open = texts(&[&files[..], &[("exhibition.toml", &closed.approving_all())]].concat());
    assert!(
        ["MARKER", "13800138000", "13900139000", "_底价", "乙", "丙"]
            .iter()
            .all(|text| open.published().contains(text))
    );
    assert!(open.disclosure.held.is_empty() && open.warnings.is_empty(), "{open:#?}");
}

#[test]
fn an_approval_reaches_no_further_than_its_own_subject() {
    let settings = "costume = false\napprove.column.'inheritors/备注' = true\napprove.row.'inheritors/丙' = true";
    let exhibition = texts(&[
        ("exhibition.toml", settings),
        ("inheritors.csv", "姓名,备注,公开\n甲,可约课 13800138000,是\n丙,,否\n"),
        ("objects.csv", "名称,备注\n银冠,MARKER\n"),
    ]);
    assert_eq!(exhibition.named("甲").get("备注"), Some("可约课 〔号码已隐去〕"));
    assert!(exhibition.named("银冠").get("备注").is_none() && exhibition.names(Kind::Inheritor) == "甲");
    assert!(exhibition.warnings[0].to_string().contains("inheritors/丙\" = true: this approves nothing"));
}

#[test]
fn the_two_lists_of_columns_hold_back_and_let_through() {
    let settings = "costume = false\nunpublished_columns = ['荣誉']\nallowed_columns = ['联系电话', '_底价']";
    let exhibition = texts(&[("inheritors.csv", REGISTER), ("exhibition.toml", settings)]);
    assert_eq!(exhibition.named("甲").own_columns().collect::<Vec<_>>(), [("联系电话", "13800138000")]);
    assert!(problem("exhibition.toml", "unpublished_columns = ['备住']").contains("which no sheet has"));
    assert!(problem("exhibition.toml.txt", "unpublished_columns = ['荣誉']").contains("rename it to exhibition.toml"));
}

#[test]
fn a_row_needs_a_clear_yes_from_every_column_that_asks_and_the_build_goes_on() {
    let sheet = "姓名,公开,本人意愿,是否涉密,状态,备注\n甲,,同意,否,,手机号不要公开\n乙,是,,否,,\n丙,待定,可以,否,,\n丁,是,已签,是,,\n\
                 戊,是,同意,否,待审核,\n己,是,同意,否,,家属要求不公开\n庚,是,同意,否,,已退出\n";
    let exhibition = texts(&[("inheritors.csv", sheet)]);
    assert_eq!(exhibition.names(Kind::Inheritor), "甲");
    let listing = exhibition.disclosure.to_string();
    assert!(
        ["row 3 乙", "row 4 丙", "row 5 丁", "row 6 戊", "row 7 己"].iter().all(|row| listing.contains(row)),
        "{listing}"
    );
}

#[test]
fn an_empty_column_counts_toward_no_limit_and_decides_only_if_it_is_of_consent() {
    let wide = |last: &str| {
        format!("姓名{},{last}\n甲{},\n", (0..300).map(|n| format!(",列{n}")).collect::<String>(), ",".repeat(300))
    };
    let names =
        ["是否公开", "涉密", "是否同意"].map(|last| texts(&[("inheritors.csv", &wide(last))]).names(Kind::Inheritor));
    assert_eq!(names, ["甲", "甲", ""]);
}

#[test]
fn rows_that_run_together_or_stop_short_are_problems() {
    let cases = [
        ("姓名,简介,公开\n甲,\"外号,是\n乙,MARKER,否\n丙,人称\"剪纸王\",是\n", "row 2: a quotation mark"),
        ("姓名,简介,公开\n甲,\"外号,是\n乙,MARKER,否\n丙,剪纸王\",是\n", "row 2: a quotation mark"),
        ("姓名,简介\n甲,\"写到一半", "row 2: a quotation mark"),
        ("姓名,简介,公开\n甲,好,是\n乙,MARKER", "row 3: the row is shorter"),
    ];
    for (sheet, cause) in cases {
        assert!(problem("inheritors.csv", sheet).contains(cause), "{sheet}");
    }
    let sound = people("姓名,简介,公开\n甲,\"他说：\"\"好\"\"\n然后,走了\",是\n共1人\n".as_bytes());
    assert_eq!(sound[0].get("biography"), Some("他说：\"好\"\n然后,走了"));
}

#[test]
fn what_stands_under_a_closed_heading_or_another_header_is_held_back() {
    let sheet = "姓名,性别,项目名称\n一、省级,,\n甲,男,蜡染\n二、拟申报,,\n技艺类（1人）,,\nMARKER,男,蜡染\n三、县级,,\n乙,女,蜡染\n丁（已取消资格）,女,蜡染\n\
                 姓名,开户行,金额\n丙,MARKER,9\n";
    let exhibition = texts(&[("inheritors.csv", sheet)]);
    assert_eq!(exhibition.names(Kind::Inheritor), "甲 乙");
}

#[test]
fn numbers_leave_answers_titles_file_names_and_the_curators_facts() {
    let exhibition = texts(&[
        ("exhibition.toml", "footer = '联系 138 0013 8000'"),
        ("answers.csv", "问题,答案\n怎么订货,请打13800138000\n他的电话,13800138000\n"),
        ("articles/王13800138000.txt", "卡号6222 0212 3456 7890"),
        ("costume/a.csv", "name,type,description\n鹭羽褂,服装,藏家13800138000\n"),
    ]);
    let published = format!("{} {:?}", exhibition.published(), exhibition.costume.graph.entities.last());
    assert!(!published.contains("8000") && !published.contains("7890") && published.contains("藏家〔"), "{published}");
    assert_eq!(exhibition.rulings[1].answer, None);
}

#[test]
fn no_file_is_passed_over_in_silence() {
    let strays = [
        "说明.pdf",
        "前言.docx",
        "旧/名单.csv",
        "_名单.csv",
        "answers.csv.txt",
        "media/海报.jpg",
        "media/a.avif",
        ".git/x",
    ];
    let exhibition = texts(&strays.map(|name| (name, "x")));
    let listing = exhibition.disclosure.to_string();
    for name in strays.map(|name| name.trim_end_matches("/x").rsplit('/').next().unwrap()) {
        assert!(listing.contains(name), "{name}: {listing}");
    }
    assert!(exhibition.emptiness().is_some());
}

#[test]
fn holding_a_twin_back_or_knowing_more_headers_changes_no_id() {
    let id = |sheet: &str| people(sheet.as_bytes())[0].id.clone();
    let twins = "姓名,出生年月,本人同意\n甲,1950,是\n甲,1960,";
    assert_eq!(id(&format!("{twins}否")), id(&format!("{twins}是")));
    assert_eq!(id("姓名,申报项目,推荐单位\n甲,蜡染,丹寨县"), id("姓名\n甲"));
    assert_eq!(id("姓名,出生年月,公开\n甲,1950,是\n甲,1960,否"), id("姓名\n甲"));
}
