//! The usual names of columns.

use docent_engine::text::fold;
use docent_shared::record::Kind;

/// Each key, and what else its column may be called.
const EITHER: [(&str, &str); 15] = [
    ("id", ""),
    ("name_en", "英文名|英文名称|englishname"),
    ("gender", "性别|sex"),
    ("ethnicity", "民族"),
    ("birth_date", "出生日期|出生年月|dateofbirth|born"),
    ("region", "地区|籍贯|所在地区"),
    ("occupation", "职业"),
    ("work_unit", "工作单位"),
    ("category", "类别|项目类别"),
    ("project_number", "项目编号|projectcode"),
    ("applicant", "申报地区或单位|申报地区|申报单位"),
    ("protection_unit", "保护单位"),
    ("batch", "批次"),
    ("batch_year", "公布年份"),
    ("url", "链接|详情链接|网址"),
];
const INHERITORS: [(&str, &str); 5] = [
    ("name", "姓名|传承人|传承人姓名"),
    ("project_name", "项目名称|项目"),
    ("project_id", ""),
    ("biography", "简介|个人简介|传承人简介|description"),
    ("biography_en", "英文简介"),
];
const PROJECTS: [(&str, &str); 3] =
    [("name", "名称|项目名称|projectname"), ("description", "简介|项目简介|描述"), ("description_en", "英文简介")];

/// The field that a header names. An unknown header is its own key.
pub fn key(header: &str, kind: Kind) -> String {
    let plain = |text: &str| fold(text).replace(['_', '-'], "");
    let own: &[(&str, &str)] = if kind == Kind::Inheritor { &INHERITORS } else { &PROJECTS };
    let wanted = plain(header);
    let known = |wanted: &str| {
        let called = |(key, others): &&(&str, &str)| {
            plain(key) == wanted || others.split_terminator('|').any(|other| other == wanted)
        };
        EITHER.iter().chain(own).find(called).map(|&(key, _)| key.to_owned())
    };
    let translated = || Some(known(wanted.strip_suffix("en")?)? + "_en");
    known(&wanted).or_else(translated).unwrap_or_else(|| header.trim().to_owned())
}
