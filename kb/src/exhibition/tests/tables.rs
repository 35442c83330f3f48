//! A table is known by its headers, and read as an office lays it out.

use super::*;

#[test]
fn a_table_is_known_by_its_headers_whatever_its_file_is_called() {
    let cases = [
        ("新建表格.csv", "序号,传承人名称,项目名称\n1,甲,蜡染", Kind::Inheritor),
        ("非遗项目.csv", "项目名称,传承人,性别\n蜡染,甲,女", Kind::Inheritor),
        ("名单.csv", "序号,县级传承人,项目名称,类别\n1,甲,蜡染,民俗", Kind::Inheritor),
        ("项目名录.csv", "项目名称,级别,保护单位,传承人,性别\n甲,省级,文化馆,,", Kind::Project),
        ("展品.csv", "名称,年代,作者,性别\n甲,清,乙,女", Kind::Object),
        ("a.csv", "项目名称,类别,保护单位,代表性传承人\n甲,民俗,文化馆,乙", Kind::Project),
        ("b.csv", "名称,时代,质地,作者\n甲,清,银,乙", Kind::Object),
        ("c.csv", "作品名称,传承人,所属项目\n甲,乙,蜡染", Kind::Object),
        // Format 1 had exhibits as projects, and their labels are printed.
        ("projects.csv", "名称,年代,质地,尺寸\n甲,清,银,9厘米", Kind::Project),
    ];
    for (file, sheet, kind) in cases {
        assert_eq!(texts(&[(file, sheet)]).names(kind), "甲", "{sheet}");
    }
    assert_eq!(texts(&[("问答.csv", "问题,答案\n多少钱,不予回答。")]).rulings[0].answer, None);
}

#[test]
fn an_offices_other_lists_are_held_back() {
    let register = ("台账.csv", "姓名,项目名称,级别\n甲,蜡染,省级\n");
    let exhibition = texts(&[
        register,
        ("第二批.csv", "级别,传承人,所属项目\n县级,乙,蜡染\n"),
        ("台账 - 副本.csv", "姓名,项目名称,级别\nMARKER,蜡染,省级\n"),
        ("通讯录.csv", "姓名,性别,职务,民族,籍贯\nMARKER,男,馆长,汉族,苏州\n"),
        ("培训报名表.csv", "姓名,性别,民族,出生年月,项目名称,工作单位\nMARKER,男,汉族,2015,蜡染,小学\n"),
        ("物品.csv", "编号,名称,规格\n1,MARKER,A4\n"),
        ("项目经费.csv", "项目名称,金额\nMARKER,2\n"),
        ("整改.csv", "问题,答复\nMARKER,已约谈\n"),
        ("新表.csv", "2027年拟推荐人员名单,,\n姓名,项目名称,级别\nMARKER,蜡染,省级\n"),
        ("办公用品.csv", "名称,数量\nMARKER,2\n"),
    ]);
    assert_eq!(exhibition.names(Kind::Inheritor), "甲 乙");
    assert!(!exhibition.published().contains("MARKER"));
    // Which of two versions is in force is for the curator to say.
    assert_eq!(texts(&[register, ("台账2.csv", register.1)]).names(Kind::Inheritor), "");
}

#[test]
fn grouped_headers_footers_and_totals_are_read_without_merged_cells_too() {
    let sheet = "名录,,,,,,\n填报单位：文化馆,,,,,日期：2026年,\n序号,项目名称,申报地区,,公布时间,联系人,\n,,省,县,,姓名,类别\n\
                 1,竹编,浙江省,青溪县,2006(第一批),MARKER,MARKER\n2,,,,,,\n合计,1项,,,,,\n填表人：王,,,审核人：李,,,\n";
    let exhibition = texts(&[("a.csv", sheet)]);
    let expected = [("applicant", "浙江省青溪县"), ("batch", "1"), ("batch_year", "2006"), ("name", "竹编")];
    assert_eq!(exhibition.records.len(), 1);
    assert_eq!(exhibition.records[0].fields, Record::new(Default::default(), expected).fields);
    assert_eq!(exhibition.warnings, []);
}

#[test]
fn a_peoples_sheet_whose_names_are_not_found_is_told_and_gives_no_projects() {
    let exhibition = texts(&[("people.csv", "First name,Last name,Craft\nXiufang,Lin,Batik")]);
    assert!(exhibition.records.is_empty() && exhibition.warnings[0].cause.contains("no column is headed"));
}

#[test]
fn examples_signatures_and_sums_are_no_people() {
    let rows = "例,张三,男\n1,甲,女\n2,乙,女\n3,丙,男\n4,丁,女\n5,暂无,\n其中：女,3,\n,主管领导：刘,电话：1\n,某某县文化馆,\n,2024年3月1日,\n";
    assert_eq!(texts(&[("a.csv", &format!("序号,姓名,性别\n{rows}"))]).names(Kind::Inheritor), "甲 乙 丙 丁");
    assert_eq!(texts(&[("a.csv", "备注,姓名,性别\n注：已核,甲,女\n")]).names(Kind::Inheritor), "甲");
}

#[test]
fn a_ditto_repeats_a_published_cell_and_a_count_that_restarts_is_no_id() {
    let exhibition = texts(&[
        ("省级传承人.csv", "编号,姓名,项目名称及级别,公开\n1,甲,剪纸（县级）,\n2,乙,同上,\n3,丙,MARKER,否\n4,丁,〃,\n"),
        ("县级传承人.csv", "编号,姓名,项目名称及级别,公开\n1,戊,皮影,\n"),
    ]);
    let crafts = ["甲", "乙", "丁", "戊"].map(|name| exhibition.named(name).get("project_name"));
    assert_eq!(crafts, [Some("剪纸"), Some("剪纸"), None, Some("皮影")]);
}

#[test]
fn one_cause_is_one_message() {
    let rows: String = (1..=27).map(|number| format!("{number},,男\n")).collect();
    assert_eq!(
        problem("inheritors.csv", &format!("id,姓名,性别\n{rows}")),
        "inheritors.csv, rows 2, 3, 4, 5, 6, 7, 8, 9 and 19 more, column B (姓名): the name is empty; fill it in, or delete the row"
    );
}
