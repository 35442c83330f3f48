//! Answers without the question model, through the guide.

use docent_shared::answer::{Answer, Question};
use docent_shared::costume::{self, Query, RemoteGraph, Rows};
use pollster::block_on;

use super::fixtures;
use crate::ask::Guide;
use crate::classifiers::tests::SHIPPED;
use crate::library::Library;

fn ask(question: Question, remote: Option<&dyn RemoteGraph>) -> Answer {
    let site = Library::from(docent_catalogue::memory::site_with(
        &docent_catalogue::fixtures::records(),
        Some(&fixtures::costume()),
    ));
    block_on(Guide { remote, ..Guide::new(&site, &SHIPPED, None) }.ask(&question)).unwrap()
}

/// The last of `turns`, after the others.
fn reply(turns: &[&str]) -> Answer {
    let mut history: Vec<String> = turns.iter().map(|&turn| turn.into()).collect();
    ask(Question { question: history.pop().unwrap(), history, ..Question::default() }, None)
}

fn starts(turns: &[&str], start: &str) {
    let answer = reply(turns).answer;
    assert!(answer.starts_with(start), "{turns:?}: {answer}");
}

#[test]
fn qualifiers_choose_the_fact_which_is_cited_with_its_source_and_shown() {
    let Answer { answer, citations, picture, .. } = reply(&["明代一品文官的补字是什么图案"]);
    assert_eq!(answer, "明朝文官一品，补子的纹样是仙鹤纹。");
    assert_eq!((citations[0].record.0.as_str(), citations[0].quote.as_str()), ("costume:补子", "仙鹤纹"));
    assert_eq!(citations[0].source.as_ref().map(|source| source.name.as_str()), Some("《礼记》"));
    assert_eq!(
        picture.map(|picture| (picture.record, picture.parts)),
        Some((costume::id("补服"), vec!["补子".into()]))
    );
}

#[test]
fn follow_ups_change_a_name_or_lean_on_the_last_answer() {
    let first = "明朝一品文官的补子是什么图案";
    starts(&[first, "那二品呢"], "明朝文官二品，补子的纹样是锦鸡纹");
    starts(&[first, "那二品呢", "武官呢"], "明朝武官一品、二品，补子的纹样是狮子纹");
    starts(&[first, "它象征什么"], "仙鹤纹的寓意：长寿与高洁");
    starts(&[first, "顾文川哪年出生"], "顾文川生于");
    starts(&["顾文川是谁", "深衣起源于什么朝代"], "深衣起源于周朝");
}

#[test]
fn descriptions_comparisons_senses_and_changes_are_answered() {
    starts(&["古代插在发髻上、走路会摇动的首饰叫什么"], "是步摇");
    starts(&["深衣和补服有什么区别"], "深衣的不同之处：与补服相比，不标品级。深衣：");
    starts(&["胸背和补子有什么不同"], "胸背和补子是同一种东西");
    starts(&["唐装是什么"], "唐装有2种意思：");
    starts(&["深衣从秦到汉有什么变化"], "秦朝，深衣的变化：衣襟绕身数周；汉朝：直裾渐渐取代曲裾");
}

#[test]
fn english_gets_english() {
    starts(&["What jewellery did Han women wear?"], "The dangling hairpin (步摇)");
    starts(
        &["What pattern was on the rank badge of second rank civil officials?"],
        "The pattern on the rank badge (补子) is golden pheasant",
    );
}

#[test]
fn a_robe_leads_to_its_living_makers() {
    let Answer { answer, citations, .. } = reply(&["蜡花裙的手艺现在有传承人吗"]);
    assert_eq!(answer, "蜡花裙的工艺是蜡染。蜡染的非遗项目是蜡染技艺。它的传承人有林秀芳。");
    assert_eq!(citations[2].record.0, "inheritor:1");
}

#[test]
fn what_the_graph_lacks_or_rules_out_gets_no_answer() {
    for question in ["深衣卖多少钱", "汉朝文官的补子是什么图案", "步摇是谁发明的"] {
        assert!(reply(&[question]).abstained, "{question}: {}", reply(&[question]).answer);
    }
}

#[test]
fn on_its_page_an_entity_is_the_subject_and_a_rejected_fact_is_not_given_again() {
    let mut question =
        Question { question: "它有什么变化".into(), about: Some(costume::id("深衣")), ..Question::default() };
    question.rejected = ask(question.clone(), None).citations[..1].to_vec();
    assert_eq!(ask(question, None).answer, "汉朝，深衣的变化：直裾渐渐取代曲裾。");
}

struct Elsewhere(Option<Rows>);

#[async_trait::async_trait(?Send)]
impl RemoteGraph for Elsewhere {
    async fn run(&self, _: &Query) -> Option<Rows> {
        self.0.clone()
    }
}

#[test]
fn a_remote_graph_answers_and_the_sites_own_stands_in_when_it_fails() {
    let fact =
        costume::Fact {
            head: "深衣".into(), relation: "起源于".into(), tail: "秦朝".into(), ..Default::default()
        };
    let said = |rows| {
        ask(Question { question: "深衣起源于什么朝代".into(), ..Question::default() }, Some(&Elsewhere(rows))).answer
    };
    assert!(said(Some(vec![vec![fact]])).starts_with("深衣起源于秦朝") && said(None).starts_with("深衣起源于周朝"));
}

#[test]
fn any_jumble_of_dress_words_gets_a_reply_after_any_other() {
    use rand::seq::IndexedRandom;
    use rand::{Rng, SeedableRng};

    let words = [
        "明代",
        "汉朝",
        "周",
        "深衣",
        "补子",
        "步摇",
        "一品",
        "文官",
        "女子",
        "它",
        "那",
        "呢",
        "和",
        "19〡0年代出生",
        " robe ",
    ];
    let random = &mut rand_chacha::ChaCha8Rng::seed_from_u64(1);
    for _ in 0..600 {
        let [first, second] = [(); 2]
            .map(|()| (0..random.random_range(1..5)).map(|_| *words.choose(random).unwrap()).collect::<String>());
        assert!(!reply(&[&first, &second]).answer.is_empty(), "{first} {second}");
    }
    assert!(!reply(&["汉朝深衣明代", "周朝步摇呢"]).answer.is_empty());
}
