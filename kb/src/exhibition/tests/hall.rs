//! Levels, deaths, teachers, makers and crafts.

use docent_catalogue::catalogue::Catalogue;

use super::*;

const PEOPLE: &str = "姓名,级别,师承,项目名称,健在情况\n王秀,国家,家传,蜡染,2021年11月因病去世\n王秀英,省级传承人,母亲王秀,蜡染,在世\n\
                      李平,县级,王秀英、王秀兰,蜡染,已故\n李平,市级,师从王秀和王秀英老师,银饰,长期卧床\n周安,县级,李平,银饰,\n";

#[test]
fn people_have_a_level_and_a_death_and_nothing_else_of_their_health() {
    let exhibition = texts(&[("a.csv", PEOPLE)]);
    let people = exhibition.records.iter().filter(|record| record.is(Kind::Inheritor));
    let states =
        people.map(|record| ["level", "living", "death_date"].map(|key| record.get(key).unwrap_or("-")).join(" "));
    assert_eq!(states.collect::<Vec<_>>(), ["国家级 - 2021-11", "省级 在世 -", "县级 已故 -", "市级 - -", "县级 - -"]);
    assert_eq!(
        exhibition.named("王秀英").particulars().collect::<Vec<_>>(),
        ["level", "teacher", "project_name", "living"]
    );
}

#[test]
fn teachers_pupils_makers_and_crafts_lead_to_each_other() {
    let objects = "藏品编号,名称,制作者,尺寸（厘米）\nA-1,被面,王秀英,20×15\nA-2,银冠,李平,\n";
    let exhibition = texts(&[("a.csv", PEOPLE), ("b.csv", objects)]);
    assert_eq!(exhibition.names(Kind::Project), "蜡染 银饰");
    let quilt = exhibition.named("被面");
    assert_eq!((quilt.id.0.as_str(), quilt.get("size")), ("object:A-1", Some("20×15（厘米）")));

    let catalogue = Catalogue::new(exhibition.records.iter().map(Record::summary).collect());
    let related = |name: &str| {
        let person = |record: &&Record| format!("{}{}", record.name(), record.get("level").unwrap_or_default());
        let groups =
            catalogue.related(exhibition.named(name)).into_iter().filter(|group| !group.english.contains("other"));
        groups
            .map(|group| format!("{}: {}", group.english, Vec::from_iter(group.records.iter().map(person)).join(" ")))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        related("王秀英"),
        ["The craft: 蜡染", "Works on show: 被面", "Teachers: 王秀国家级", "Pupils: 李平县级 李平市级"]
    );
    // 王秀兰 is not 王秀. Of namesakes, only the one in the same craft is meant, and an object's maker is left open.
    assert_eq!(related("李平"), ["The craft: 蜡染", "Teachers: 王秀英省级"]);
    assert_eq!(related("周安"), ["The craft: 银饰", "Teachers: 李平市级"]);
    assert_eq!(related("银冠"), [""; 0]);
}

#[test]
fn a_short_name_finds_its_project_or_the_warning_suggests_it() {
    let projects =
        "id,项目名称,地区\n1,苗族蜡染技艺,排岭乡\n2,芦笙舞（锦鸡舞）,\n3,京剧脸谱,\n4,苗族剪纸,\n5,侗族剪纸,\n";
    let people = "姓名,项目名称,地区\n甲,蜡染,乌寨镇\n乙,锦鸡舞,\n丙,京剧,\n丁,剪纸,\n";
    let exhibition = texts(&[("projects.csv", projects), ("inheritors.csv", people)]);
    let joined = ["甲", "乙", "丙", "丁"].map(|name| exhibition.named(name).get("project_id"));
    assert_eq!(joined, [Some("1"), Some("2"), None, None]);
    assert!(exhibition.warnings[0].to_string().contains("丙 (京剧; is it 京剧脸谱?)"));
}
