use std::cell::RefCell;
use std::path::Path;

use docent_shared::record::Record;

use super::*;
use crate::exhibition::Exhibition;

const PEOPLE: &str = "id,姓名,性别,简介\n1,林秀芳,女,林秀芳八岁学画蜡。2008年获奖。\n";
const LEARNT: (&str, &str) = ("林秀芳八岁学画蜡。", "Lin Xiufang learnt wax drawing at eight.");
const WON: (&str, &str) = ("2008年获奖。", "She won a prize in 2008.");

fn folder(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    put(folder.path(), "exhibition.toml", "costume = false");
    for (name, text) in files {
        put(folder.path(), name, text);
    }
    folder
}

fn put(dir: &Path, name: &str, text: &str) {
    std::fs::create_dir_all(dir.join(name).parent().unwrap()).unwrap();
    std::fs::write(dir.join(name), text).unwrap();
}

fn lines(pairs: &[(&str, &str)], is_reviewed: bool) -> Vec<Line> {
    pairs
        .iter()
        .map(|&(chinese, english)| Line { chinese: chinese.into(), english: english.into(), is_reviewed })
        .collect()
}

fn record(dir: &Path, name: &str) -> Record {
    Exhibition::read(dir).unwrap().records.into_iter().find(|record| record.name() == name).unwrap()
}

/// Drafts with an LLM that gives each of `replies` once, and fails on anything else. Gives what it was sent too.
fn run(dir: &Path, replies: &[(&str, &str)]) -> (Result<Report, DraftError>, Vec<Messages>) {
    let replies = RefCell::new(replies.to_vec());
    let sent: RefCell<Vec<Messages>> = RefCell::default();
    let llm = |messages: Messages| -> Result<String, String> {
        let place = replies.borrow().iter().position(|(chinese, _)| *chinese == messages[1].1);
        sent.borrow_mut().push(messages);
        let place = place.ok_or_else(|| "HTTP 500".to_owned())?;
        Ok(replies.borrow_mut().remove(place).1.to_owned())
    };
    let report = draft(dir, &Exhibition::read(dir).unwrap().records, &llm, &|_| {});
    (report, sent.take())
}

#[test]
fn lines_come_back_as_they_were_and_none_is_a_formula() {
    let folder = folder(&[]);
    assert!(read(folder.path()).unwrap().is_empty());
    let written = lines(&[("=蜡,染", "=1+1"), ("他说：\"好\"", "-5 °C; cold")], true);
    write(folder.path(), &written).unwrap();
    assert_eq!(read(folder.path()).unwrap(), written);
    assert!(std::fs::read_to_string(folder.path().join(FILE)).unwrap().contains("\"'=蜡,染\",'=1+1,yes"));
}

#[test]
fn a_file_saved_by_a_spreadsheet_is_read_and_keeps_the_curators_columns() {
    let folder = folder(&[]);
    let saved =
        "备注,中文,英文,已审阅\r\n请王老师再看一遍,林秀芳八岁学画蜡。,Lin Xiufang learnt wax drawing at eight.,是\r\n";
    std::fs::write(folder.path().join(FILE), encoding_rs::GBK.encode(saved).0).unwrap();
    assert_eq!(read(folder.path()).unwrap(), lines(&[LEARNT], true));
    write(folder.path(), &lines(&[WON, LEARNT], false)).unwrap();
    let written = std::fs::read_to_string(folder.path().join(FILE)).unwrap();
    assert!(written.ends_with(&format!("请王老师再看一遍,{},{},\n", LEARNT.0, LEARNT.1)), "{written}");
}

#[test]
fn saving_changes_only_the_cells_that_changed() {
    let saved = "\u{feff}中文,英文,已审阅,备注\n蜡染,Batik,待问王老师,甲\n蜡染,Wax,√,乙\n,,,丙\n,,否,丁\n扎染,Tie,,\n";
    let folder = folder(&[(FILE, saved)]);
    let mut lines = read(folder.path()).unwrap();
    lines[4] = Line { chinese: "扎染".into(), english: "Tie-dye".into(), is_reviewed: true };
    write(folder.path(), &lines).unwrap();
    assert_eq!(std::fs::read_to_string(folder.path().join(FILE)).unwrap(), saved.replace("Tie,,", "Tie-dye,yes,"));
}

#[test]
fn a_file_without_its_headers_is_neither_overwritten_nor_taken_for_records() {
    let other = "姓名,性别,项目名称\n王丽,女,蜡染\n";
    let folder = folder(&[("inheritors.csv", PEOPLE), (FILE, other)]);
    assert!(read(folder.path()).is_err() && write(folder.path(), &[]).is_err());
    assert_eq!(std::fs::read_to_string(folder.path().join(FILE)).unwrap(), other);
    let exhibition = Exhibition::read(folder.path()).unwrap();
    assert_eq!(exhibition.about.inheritors, 1);
    assert!(exhibition.warnings.iter().any(|warning| warning.file == FILE));
}

#[test]
fn a_text_gets_english_once_it_is_whole_and_is_marked_until_all_is_reviewed() {
    let folder = folder(&[("inheritors.csv", PEOPLE)]);
    let with = |lines: Vec<Line>| {
        write(folder.path(), &lines).unwrap();
        let person = record(folder.path(), "林秀芳");
        (person.english("biography").map(str::to_owned), person.is_machine_translated)
    };
    let whole = Some(format!("{} {}", LEARNT.1, WON.1));
    assert_eq!(with(lines(&[LEARNT], false)), (None, false));
    assert_eq!(with([lines(&[LEARNT], true), lines(&[WON], false)].concat()), (whole.clone(), true));
    assert_eq!(with(lines(&[LEARNT, WON], true)), (whole, false));

    put(folder.path(), "inheritors.csv", "id,name,biography,biography_en\n1,林秀芳,2008年获奖。,Her own words.\n");
    assert_eq!(with(lines(&[WON], false)), (Some("Her own words.".to_owned()), false));
}

#[test]
fn an_article_keeps_its_shape_and_english_cells_lose_personal_numbers() {
    let article = "# 染布\n\n## 工序\n\n先画蜡。再浸染。\n\n- 晾干\n\n| 颜色 | 次数 |\n| --- | --- |\n| 深蓝 | 12 |\n";
    let folder = folder(&[("articles/染布.md", article)]);
    let pairs = [
        ("染布", "Dyeing"),
        ("工序", "Steps"),
        ("先画蜡。", "# Wax\nfirst."),
        ("再浸染。", "Then call 138 0013 8000."),
        ("晾干", "Dry"),
        ("颜色", "Colour | shade"),
        ("次数", "Dips"),
        ("深蓝", "Navy"),
        ("她已撤回。", "Withdrawn."),
    ];
    write(folder.path(), &lines(&pairs, false)).unwrap();
    let article = record(folder.path(), "染布");
    let expected = "# Steps\nWax first. Then call [number withheld].\n• Dry\nColour ｜ shade | Dips\nNavy | 12";
    assert_eq!((article.english("name"), article.english("description")), (Some("Dyeing"), Some(expected)));
    let listing = Exhibition::read(folder.path()).unwrap().disclosure.to_string();
    assert!(listing.contains("translations.csv: 8 lines of English") && listing.contains("1 lines: their Chinese"));
}

#[test]
fn a_faulty_draft_is_tried_once_more_and_then_left_out() {
    let folder = folder(&[("inheritors.csv", PEOPLE)]);
    let misnamed = (LEARNT.0, "Lin Xiulan learnt wax drawing at eight.");
    let misdated = (WON.0, "She won a prize in 2009.");
    let (report, sent) = run(folder.path(), &[misnamed, LEARNT, misdated, misdated]);
    let report = report.unwrap().to_string();
    assert!(report.contains("1 drafted, 1 left out") && report.contains("lacks the number 2008"), "{report}");
    assert!(sent[0][0].1.contains("林秀芳 = Lin Xiufang") && sent[1][0].1.contains("lacks the name Lin Xiufang"));
    assert_eq!(read(folder.path()).unwrap(), lines(&[LEARNT, (WON.0, "")], false));

    assert_eq!(run(folder.path(), &[WON]).1.len(), 1);
    assert_eq!(read(folder.path()).unwrap(), lines(&[LEARNT, WON], false));
    assert!(run(folder.path(), &[]).1.is_empty());
}

#[test]
fn a_refused_sentence_is_passed_over_and_a_dead_server_stops_the_run() {
    let folder = folder(&[("inheritors.csv", PEOPLE)]);
    let (report, sent) = run(folder.path(), &[]);
    assert!(matches!(report, Err(DraftError::Server(_))) && sent.len() == 2);

    let hello = ("你好。", "Hello.");
    assert!(run(folder.path(), &[hello, hello, WON]).0.unwrap().to_string().contains("no reply came (HTTP 500)"));
    assert_eq!(read(folder.path()).unwrap(), lines(&[(LEARNT.0, ""), WON], false));
}

#[test]
fn a_womans_draft_is_not_used_for_a_man_with_the_same_sentence() {
    let folder = folder(&[("inheritors.csv", &format!("{PEOPLE}2,顾文川,男,2008年获奖。\n"))]);
    write(folder.path(), &lines(&[LEARNT, WON], false)).unwrap();
    assert_eq!(record(folder.path(), "顾文川").english("biography"), None);
    run(folder.path(), &[WON, (WON.0, "Won a prize in 2008.")]).0.unwrap();
    assert_eq!(record(folder.path(), "顾文川").english("biography"), Some("Won a prize in 2008."));
}

#[test]
fn a_pronoun_needs_the_chinese_or_the_persons_gender() {
    for (gender, chinese, english, is_used) in [
        ("", "擅长蜡染。", "She is good at batik.", false),
        ("", "也做其他蜡染。", "He makes other batik too.", false),
        ("", "她擅长蜡染。", "She is good at batik.", true),
        ("女", "擅长蜡染。", "His craft is batik.", false),
        ("女", "何秀芳擅长蜡染。", "He Xiufang is good at batik.", true),
        ("男", "擅长蜡染。", "She is good at batik.", false),
        ("男", "擅长畲族蜡染。", "He is good at the batik of the She.", true),
    ] {
        let people = format!("id,姓名,性别,简介\n1,何秀芳,{gender},{chinese}\n");
        let folder = folder(&[("inheritors.csv", &people)]);
        write(folder.path(), &lines(&[(chinese, english)], false)).unwrap();
        assert_eq!(record(folder.path(), "何秀芳").english("biography").is_some(), is_used, "{english}");
        let report = run(folder.path(), &[(chinese, english), (chinese, english)]).0.unwrap().to_string();
        assert_eq!(report.contains("says he, she"), !is_used, "{report}");
    }
}
