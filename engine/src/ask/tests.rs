use pollster::block_on;

use super::*;
use crate::fixtures;

/// Also checks that every answer cites something, and that every quote is in its record.
fn reply(question: &str, history: &[&str], about: Option<&str>) -> Answer {
    let site = fixtures::site();
    let history = history.iter().map(|&text| text.to_owned()).collect();
    let question = Question { question: question.into(), history, about: about.map(|id| RecordId(id.into())) };
    let answer = block_on(ask(&site, &question)).unwrap();
    assert_eq!(answer.abstained, answer.citations.is_empty());
    for Citation { record, quote } in &answer.citations {
        assert!(block_on(site.record(record)).unwrap().unwrap().fields.values().any(|text| text.contains(quote)));
    }
    answer
}

fn said(question: &str) -> String {
    reply(question, &[], None).answer
}

#[test]
fn a_field_is_answered_from_the_record_in_the_language_of_the_question() {
    assert_eq!(said("顧文川哪年出生？"), "顾文川生于1960年2月。");
    assert_eq!(said("When was Gu Wenchuan born?"), "Gu Wenchuan was born in 1960-02.");
    assert_eq!(said("蜡染的项目编号是多少"), "蜡染技艺的项目编号是Ⅷ-25。");
    assert_eq!(said("苏绣的传承人有哪些"), "展览里苏绣的传承人有林秀芳、顾文川。");
}

#[test]
fn the_best_sentence_is_quoted_whether_or_not_its_subject_is_named() {
    assert_eq!(said("蜡染用什么工具？"), "画蜡的工具是铜刀。");
    assert_eq!(said("苏绣里谁擅长绣猫"), "顾文川擅长绣猫。");
    assert_eq!(said("双面绣的图案"), "双面绣两面的图案相同。");
    assert_eq!(said("How is the wax drawn in batik?"), "The wax is drawn with a copper knife.");
}

#[test]
fn pronouns_point_at_the_open_record_or_the_last_one_named() {
    assert_eq!(reply("她的代表作是什么", &[], Some("inheritor:1")).answer, "代表作是《百鸟图》。");
    assert_eq!(reply("他擅长什么", &["顾文川是谁"], None).answer, "顾文川擅长绣猫。");
}

#[test]
fn namesakes_get_a_question_back_unless_something_tells_them_apart() {
    let asked_back = reply("林秀芳哪年出生", &[], None);
    assert!(asked_back.abstained && asked_back.answer.contains("苏绣") && asked_back.answer.contains("蜡染"));
    assert_eq!(said("苏绣的林秀芳哪年出生"), "林秀芳生于1941年。");
    assert_eq!(said("贵州丹寨的林秀芳哪年出生"), "林秀芳生于1953年7月。");
    assert_eq!(reply("林秀芳哪年出生", &[], Some("inheritor:1")).answer, "林秀芳生于1953年7月。");
}

#[test]
fn what_the_records_do_not_say_is_not_answered() {
    for question in [
        "顾文川的代表作是什么",
        "顾文川的师父哪年出生",
        "门票多少钱",
        "苏绣由谁保护",
        "有猫吗",
        "",
        "？",
        &"绣".repeat(301),
    ] {
        assert!(reply(question, &[], None).abstained, "{question}");
    }
}
