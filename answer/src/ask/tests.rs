use docent_catalogue::fixtures;
use docent_shared::answer::Citation;
use docent_shared::model::{ModelError, ReaderModel};
use docent_shared::reading::{Marked, Scores, Vocabulary};
use docent_shared::record::RecordId;
use pollster::block_on;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::classifiers::tests::SHIPPED;

/// Also checks that every answer cites something, and that every quote is in its record.
fn reply(question: &str, history: &[&str], about: Option<&str>) -> Answer {
    let site = Library::from(fixtures::site());
    let history = history.iter().map(|&text| text.to_owned()).collect();
    let question = Question {
        question: question.into(),
        history,
        about: about.map(|id| RecordId(id.into())),
        ..Question::default()
    };
    let answer = block_on(Guide::new(&site, &SHIPPED, None).ask(&question)).unwrap();
    assert_eq!(answer.abstained, answer.citations.is_empty());
    assert!(answer.abstained || answer.closest.is_empty());
    for Citation { record, quote, .. } in answer.citations.iter().chain(&answer.closest) {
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
    assert_eq!(said("苏绣的传承人有哪些"), "林秀芳、顾文川。展览里共2位传承人（苏绣）。");
}

#[test]
fn the_best_sentence_is_quoted_whether_or_not_its_subject_is_named() {
    assert_eq!(said("蜡染用什么工具？"), "画蜡的工具是铜刀。");
    assert_eq!(said("苏绣里谁擅长绣猫"), "顾文川擅长绣猫。");
    assert_eq!(said("哪位传承人写过《蜡染与刺绣小史》"), "顾文川（苏绣）：写过《蜡染与刺绣小史》。");
    assert!(reply("哪位传承人演过《苏州鱼灯》", &[], None).abstained);
    assert_eq!(said("双面绣的图案"), "苏绣：双面绣两面的图案相同。");
    assert_eq!(said("How is the wax drawn in batik?"), "The wax is drawn with a copper knife.");
}

#[test]
fn pronouns_point_at_the_open_record_or_the_last_one_named() {
    assert_eq!(reply("她的代表作是什么", &[], Some("inheritor:1")).answer, "代表作是《百鸟图》。");
    assert_eq!(reply("顾文川擅长什么", &[], Some("inheritor:1")).answer, "顾文川擅长绣猫。");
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
        "顾文川的母亲哪年出生",
        "门票多少钱",
        "画蜡的工具能寄存吗",
        "今天的工具贵不贵",
        "苏绣由谁保护",
        "苏绣传承人吴培鸾生于何年",
        "苏绣传承人顾文海哪年出生",
        "贵州的顾文川哪年出生",
        "蜡染的顾文川哪年出生",
        "街舞的保护单位是哪家",
        "街舞的传承人是谁",
        "街舞有几位传承人",
        "顾文川的手机号是多少",
        "有猫吗",
        "Is Gu Wenchuan married?",
        "",
        "？",
        &"绣".repeat(301),
    ] {
        assert!(reply(question, &[], None).abstained, "{question}");
    }
}

#[test]
fn a_hop_leads_from_a_person_to_their_craft_and_back() {
    let answer = reply("顾文川做的那门手艺，针法有什么讲究", &[], None);
    assert_eq!((answer.answer.as_str(), answer.citations[0].record.0.as_str()), ("苏绣以针法细密著称。", "project:2"));
    assert_eq!(said("蜡染的传承人是哪里人"), "林秀芳是贵州丹寨人。");
    assert_eq!(said("编号Ⅲ-50是哪里申报的"), "灯舞（青田鱼灯舞）由浙江省青田县申报。");
}

#[test]
fn lists_counts_and_comparisons_come_from_the_fields() {
    assert_eq!(said("江苏有几位女传承人"), "展览里有1位传承人（江苏申报、女）：林秀芳。");
    assert_eq!(said("传统舞蹈有哪些项目"), "灯舞（青田鱼灯舞）。展览里共1项（传统舞蹈）。");
    assert!(said("展览里一共有几位传承人").starts_with("展览里有3位"));
    assert!(said("苏绣最年轻的传承人是谁").starts_with("是顾文川。"));
    assert!(said("和顾文川同一个项目的还有谁").starts_with("林秀芳。"));
}

#[test]
fn a_condition_can_be_denied_or_be_a_bound() {
    let counted = |question: &str| said(question).chars().find(char::is_ascii_digit);
    assert_eq!(counted("江苏以外有几位传承人"), Some('1'));
    assert_eq!(counted("除了贵州还有几位传承人"), Some('2'));
    assert_eq!(counted("1960年以前出生的传承人有几位"), Some('2'));
    assert_eq!(counted("1950年代以后出生的传承人有几位"), Some('1'));
    assert_eq!(counted("How many inheritors were born after 1941?"), Some('2'));
    assert_eq!(counted("1953年及以前出生的传承人有几位"), Some('2'));
    assert_eq!(counted("How many inheritors were born since 1953?"), Some('2'));
    assert_eq!(counted("贵州或浙江有几个项目"), Some('2'));
    assert_eq!(counted("江苏和浙江的项目里不是苏州的有几个"), Some('2'));
    assert!(said("省级传承人有几位").contains("无法按“省级”筛选"));
    assert_eq!(counted("不早于1953年出生的传承人有几位"), Some('2'));
    for question in ["省级传承人有几位", "江苏和贵州以外有几位传承人", "贵州以外的蜡染的保护单位是哪家"]
    {
        assert!(reply(question, &[], None).abstained, "{question}");
    }
}

#[test]
fn a_level_is_a_condition_and_a_code_names_its_record() {
    let mut records = fixtures::records();
    for (record, level) in records[4..].iter_mut().zip(["国家级", "省级", "省级"]) {
        record.fields.insert("level".into(), level.into());
        record.fields.insert("证书编号".into(), format!("SZ-{}-7", record.id.number()));
    }
    let site = Library::from(docent_catalogue::memory::site(&records));
    let said = |text: &str| {
        block_on(Guide::new(&site, &SHIPPED, None).ask(&Question { question: text.into(), ..Question::default() }))
            .unwrap()
            .answer
    };
    assert!(said("省级传承人有几位").starts_with("展览里有2位"));
    assert!(said("有几个国家级传承人").starts_with("展览里有1位"));
    assert!(said("省级以上传承人有几位").starts_with("展览里有3位"));
    assert_eq!(said("顾文川是国家级还是省级"), "顾文川的级别：省级");
    assert!(said("证书编号SZ-3-7是谁").starts_with("顾文川"));
}

#[test]
fn a_hall_answers_on_its_objects_its_links_and_its_notices() {
    let mut records = fixtures::records();
    records.retain(|record| record.id.0 != "inheritor:2");
    records.extend(
        [
            "inheritor:4|name=沈月娥|birth_date=1931-06|death_date=2019-03|project_id=2|project_name=苏绣",
            "inheritor:5|name=陆小满|teacher=沈月娥|teacher_ids=4|project_id=2|project_name=苏绣",
            "object:1|name=猫蝶图|period=民国|case=14号柜|room=第二展厅（绣）|maker=沈月娥|maker_ids=4|重量=320克",
            "object:2|name=绷架|room=第一展厅|case=4号柜",
            "article:notice|name=观众须知|description=每日9:00至16:30开放。卫生间在楼梯口左侧。请勿触摸展品。",
        ]
        .map(fixtures::record),
    );
    let site = Library::from(docent_catalogue::memory::site(&records));
    for (text, about, expected) in [
        ("沈月娥多大年纪", None, "已于2019年3月去世"),
        ("沈月娥的徒弟有谁", None, "陆小满"),
        ("陆小满是谁的徒弟", None, "沈月娥"),
        ("沈月娥有哪些作品在展出", None, "猫蝶图"),
        ("第二展厅有什么", None, "共1件展品（第二展厅）：猫蝶图。"),
        ("一共有多少件展品", None, "共2件"),
        ("民国的展品有几件", None, "共1件"),
        ("4号柜里是什么", None, "：绷架。"),
        ("在世的传承人有几位", None, "有3位传承人（未记载去世）"),
        ("已故的传承人有哪些", None, "沈月娥"),
        ("猫蝶图有多重", None, "320克"),
        ("这幅画是什么年代的", Some("object:1"), "民国"),
        ("茅厕在哪", None, "楼梯口左侧"),
        ("Where is the toilet?", None, "楼梯口左侧"),
    ] {
        let question =
            Question { question: text.into(), about: about.map(|id| RecordId(id.into())), ..Question::default() };
        let answer = block_on(Guide::new(&site, &SHIPPED, None).ask(&question)).unwrap().answer;
        assert!(answer.contains(expected), "{text}: {answer}");
    }
}

#[test]
fn the_glossary_names_a_project_that_has_no_english() {
    assert_eq!(said("What is the project number of Suzhou embroidery?").split(' ').next_back(), Some("Ⅶ-18."));
}

#[test]
fn an_answer_under_the_threshold_gives_way_to_the_closest_passages() {
    let site = Library::from(fixtures::site());
    let question = Question { question: "蜡染用什么工具".into(), ..Question::default() };
    let usual = Guide::new(&site, &SHIPPED, None);
    let given = block_on(usual.ask(&question)).unwrap();
    assert!(given.confidence >= usual.policy.least_confidence && given.closest.is_empty());

    let wary = Guide { policy: Policy { least_confidence: 1.0, ..usual.policy }, ..usual };
    let held = block_on(wary.ask(&question)).unwrap();
    assert!(held.abstained && held.citations.is_empty() && held.answer.contains("把握"));
    assert!(held.closest[0].quote.contains("画蜡的工具是铜刀。"));
}

#[test]
fn a_short_question_changes_the_last_one_or_answers_a_question_back() {
    assert_eq!(reply("那苏绣呢", &["蜡染是哪里申报的"], None).answer, "苏绣由江苏省苏州市、江苏省无锡市申报。");
    assert_eq!(reply("贵州的", &["林秀芳哪年出生"], None).answer, "林秀芳生于1953年7月。");
    assert_eq!(reply("她哪年出生", &["蜡染的传承人是谁"], None).answer, "林秀芳生于1953年7月。");
}

#[test]
fn the_context_of_an_answer_stands_in_for_the_history_and_a_damaged_one_is_ignored() {
    let site = Library::from(fixtures::site());
    let ask = |context: &str| {
        let question = Question { question: "她哪年出生".into(), context: context.into(), ..Question::default() };
        block_on(Guide::new(&site, &SHIPPED, None).ask(&question)).unwrap()
    };
    assert_eq!(ask(&reply("蜡染的传承人是谁", &[], None).context).answer, "林秀芳生于1953年7月。");
    assert!(ask("[{").abstained);
}

#[test]
fn a_name_is_heard_through_a_wrong_character_and_known_by_a_part() {
    assert_eq!(said("顾闻川哪年出生"), "顾文川生于1960年2月。");
    assert_eq!(said("鱼灯舞的编号"), "灯舞（青田鱼灯舞）的项目编号是Ⅲ-50。");
}

#[test]
fn english_answers_spell_what_the_curator_did_not_translate() {
    assert_eq!(
        said("Who are the inheritors of Suxiu?"),
        "The exhibition has 2 inheritors (Suzhou embroidery (苏绣)): Lin Xiufang; Gu Wenchuan."
    );
    assert_eq!(said("Who nominated Batik?"), "Batik was nominated by Danzhai, Guizhou.");
    assert!(said("How many projects are from Zhejiang?").starts_with("The exhibition has 1 project"));
}

#[test]
fn a_report_cites_every_sentence_and_leaves_out_empty_sections() {
    let site = Library::from(fixtures::site());
    let report = block_on(report::report(&site, &SHIPPED.topics, &RecordId("inheritor:1".into()), Language::Chinese))
        .unwrap()
        .unwrap();
    let markdown = report.markdown();
    assert!(markdown.contains("## 技艺\n\n- 蜡染技艺：画蜡的工具是铜刀。 [2]"), "{markdown}");
    assert!(markdown.contains("- 代表作是《百鸟图》。 [1]") && !markdown.contains("现状"), "{markdown}");
    assert!(markdown.ends_with("1. 林秀芳 (inheritor:1)\n2. 蜡染技艺 (project:1)\n"));
}

#[test]
fn any_jumble_of_words_gets_a_reply_with_true_quotes() {
    let words: Vec<&str> = "林秀芳|顾文川|苏绣|蜡染|鱼灯|她|它|的|那|呢|和|谁|传承人|几位|最年轻|最早|列入|江苏|第一批|女|哪年|出生|其中|，|Ⅷ-25|1953| batik | who |𠮷|İ|\0".split('|').collect();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..600 {
        let [first, second] = [(); 2]
            .map(|()| (0..random.random_range(1..7)).map(|_| *words.choose(&mut random).unwrap()).collect::<String>());
        assert!(!reply(&second, &[&first], None).answer.is_empty(), "{first} {second}");
    }
}

#[test]
fn a_hop_leads_to_a_teacher_a_safeguarding_body_and_other_places() {
    let taught = reply("顾文川的师父是哪年生的", &[], None);
    assert_eq!(
        (taught.answer.as_str(), taught.citations[1].quote.as_str()),
        ("林秀芳生于1941年。", "早年师从林秀芳。")
    );
    assert_eq!(said("丹寨县文化馆保护的项目，传承人是哪里人"), "林秀芳是贵州丹寨人。");
    assert!(said("顾文川的项目还有哪些地区入选").contains("无锡"));
    assert!(said("苏绣两位传承人相差几岁").starts_with("按出生年份相差19岁"));
}

#[test]
fn a_project_in_the_wrong_place_or_with_a_longer_name_is_another() {
    for question in ["浙江的蜡染是哪里申报的", "浔阳螺壳灯舞的编号", "顾文川擅长的绣猫多少钱"]
    {
        assert!(reply(question, &[], None).abstained, "{question}");
    }
}

#[test]
fn a_description_leads_to_a_record_and_its_last_clause_leads_on() {
    assert_eq!(said("八岁随外婆学画蜡的那位，她的项目由哪个单位保护？"), "蜡染技艺的保护单位是丹寨县文化馆。");
    assert_eq!(said("用铜刀画蜡、染料取自蓝草的那门手艺，传承人是哪里人？"), "林秀芳是贵州丹寨人。");
}

#[test]
fn a_rejected_answer_is_not_given_again() {
    let site = Library::from(fixtures::site());
    for text in ["蜡染用什么工具？", "顾文川哪年出生"] {
        let mut question = Question { question: text.into(), ..Question::default() };
        let first = block_on(Guide::new(&site, &SHIPPED, None).ask(&question)).unwrap();
        question.rejected = first.citations.clone();
        let second = block_on(Guide::new(&site, &SHIPPED, None).ask(&question)).unwrap();
        assert!(
            !first.abstained && second.citations.iter().all(|citation| !first.citations.contains(citation)),
            "{text}"
        );
    }
}

/// Sure that the answer is 蓝 wherever an excerpt has it, with the given log-odds.
struct Indigo(Vocabulary, f32);

#[async_trait::async_trait(?Send)]
impl ReaderModel for Indigo {
    fn vocabulary(&self) -> &Vocabulary {
        &self.0
    }

    async fn read(&self, inputs: &[Marked]) -> Result<Vec<Scores>, ModelError> {
        let scores = |input: &Marked| {
            let starts: Vec<f32> = input.tokens.iter().map(|&token| 20.0 * token as f32).collect();
            Scores { answers: if input.tokens.contains(&1) { self.1 } else { -9.0 }, ends: starts.clone(), starts }
        };
        Ok(inputs.iter().map(scores).collect())
    }
}

fn indigo(odds: f32) -> Reader {
    Reader::new(Box::new(Indigo(Vocabulary { pieces: vec!["?".into(), "蓝".into()], ..Vocabulary::default() }, odds)))
        .unwrap()
}

#[test]
fn the_reader_picks_the_sentence_and_a_second_round_reads_the_linked_record() {
    let (site, reader) = (Library::from(fixtures::site()), indigo(9.0));
    let ask = |text: &str, about: &str| {
        let question = Question { question: text.into(), about: Some(RecordId(about.into())), ..Question::default() };
        let usual = Guide::new(&site, &SHIPPED, Some(&reader));
        // The scorer knows the shipped reader, and not this one.
        block_on(Guide { policy: Policy { least_confidence: 0.2, ..usual.policy }, ..usual }.ask(&question)).unwrap()
    };
    assert_eq!(ask("蜡染的颜色是打哪儿弄来的", "project:1").answer, "染料取自蓝草。");
    let hopped = ask("她拿什么植物上色", "inheritor:1");
    assert_eq!((hopped.answer.as_str(), hopped.trace.len()), ("蜡染技艺：染料取自蓝草。", 2));
    assert!(ask("苏绣的针法有什么特点", "project:2").abstained);
}

/// Asks about a craft with this description.
fn read(description: &str, text: &str) -> Answer {
    let id = RecordId("project:1".into());
    let records = [Record::new(id.clone(), [("name", "蜡染"), ("description", description)])];
    let (site, reader) = (Library::from(docent_catalogue::memory::site(&records)), indigo(9.0));
    let usual = Guide::new(&site, &SHIPPED, Some(&reader));
    let question = Question { question: text.into(), about: Some(id), ..Question::default() };
    block_on(Guide { policy: Policy { least_confidence: 0.0, ..usual.policy }, ..usual }.ask(&question)).unwrap()
}

#[test]
fn a_short_answer_is_not_marked_apart_from_its_denial() {
    assert_eq!(read("染料多用蓝草。", "染料用什么").marked, "蓝");
    let denied = read("染料不用蓝草。", "染料用什么");
    assert_eq!((denied.answer.as_str(), denied.marked.as_str()), ("染料不用蓝草。", ""));
}

#[test]
fn a_round_on_a_long_text_names_only_so_many_passages_and_the_answer_s_first() {
    let answer = read(&("先用铜刀蘸蜡画花。".repeat(800) + "染料取自蓝草。"), "染料取自什么");
    let passages = &answer.trace[0].passages;
    assert_eq!((passages[0].passage, passages.len() < 30), (101, true));
}

#[test]
fn the_outer_loop_tunes_the_policy_and_stops_when_it_gains_nothing() {
    let (site, reader) = (Library::from(fixtures::site()), indigo(9.0));
    let guide = Guide {
        site: &site,
        classifiers: &SHIPPED,
        remote: None,
        reader: Some(&reader),
        policy: Policy { least_confidence: 0.0, ..Policy::default() },
    };
    let known =
        |question: &str, spelling: &str| outer::Known { question: question.into(), spellings: vec![spelling.into()] };
    let known = [known("蜡染的染料取自什么植物", "蓝草"), known("苏绣起源于哪个朝代", "宋")];
    let practice = block_on(outer::practise(&guide, &known)).unwrap();
    assert_eq!((&practice.scores[..], practice.loops), (&[-1.0, 0.5][..], 2));
    assert!(practice.policy != guide.policy && practice.memory[0].answer.contains("蓝草"));
}
