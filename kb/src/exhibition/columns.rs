//! The usual names of columns.

use docent_engine::text::fold;
use docent_shared::record::Kind;

/// Each key, and what else its column may be called.
const EITHER: [(&str, &str); 25] = [
    ("record", ""),
    ("id", "记录id|唯一编号|档案编号"),
    ("gender", "性别|sex"),
    ("ethnicity", "民族|族别|ethnicgroup"),
    (
        "birth_date",
        "出生日期|出生年月|出生年月日|出生时间|出生年份|出生|生日|生年|dateofbirth|born|birthday|birth|dob|birthyear|yearofbirth",
    ),
    ("region", "地区|籍贯|所在地区|所在地|所属地区|区域|hometown|location|place"),
    ("occupation", "职业|职务|profession|job"),
    ("work_unit", "工作单位|所在单位|单位|employer|workplace"),
    ("category", "类别|项目类别|所属类别|门类|类型|项目类型|type"),
    ("project_number", "项目编号|项目编码|项目代码|名录编号|projectcode|projectno|projectno."),
    ("applicant", "申报地区或单位|申报地区|申报单位|申报地|申报地区/单位|申报地区(单位)|regionraw|nominatedby"),
    ("protection_unit", "保护单位|项目保护单位|safeguardedby"),
    ("batch", "批次|公布批次|认定批次|入选批次|batchno|inheritorbatchno"),
    ("batch_year", "公布年份|公布时间|认定年份|入选年份|publishyear|listedin"),
    ("url", "链接|详情链接|网址|来源链接|link|sourceurl"),
    ("picture", "图片|照片|image|photo"),
    ("picture_alt", "图片说明|照片说明|alt|alttext|imagealt|photoalt"),
    ("picture_credit", "图片署名|照片署名|图片来源|摄影|署名|credit|imagecredit|photocredit"),
    ("sound", "音频|录音|audio"),
    ("sound_alt", "音频说明|录音说明|audioalt"),
    ("sound_credit", "音频署名|录音署名|audiocredit"),
    ("video", "视频|录像"),
    ("video_alt", "视频说明|录像说明"),
    ("video_credit", "视频署名|录像署名"),
    ("name_en", "英文名|英文名称"),
];
const INHERITORS: [(&str, &str); 5] = [
    ("id", "inheritorid|传承人id|传承人编号"),
    ("name", "姓名|传承人|传承人姓名|代表性传承人|名字|inheritor|inheritorname|fullname"),
    ("project_name", "项目名称|项目|所属项目|传承项目|非遗项目|project|craft"),
    ("project_id", "项目id"),
    ("biography", "简介|个人简介|传承人简介|人物简介|介绍|生平|简历|description|bio|profile"),
];
const PROJECTS: [(&str, &str); 3] = [
    ("id", "projectid|项目id"),
    ("name", "名称|项目名称|项目|非遗项目|非遗名称|projectname|project|title"),
    ("description", "简介|项目简介|描述|项目描述|项目介绍|介绍|官网描述|summary"),
];

/// Whether a folded header is one of `names`, which `|` separates.
pub fn is_one_of(header: &str, names: &str) -> bool {
    names.split('|').any(|name| name == header)
}

/// Folded, and without the marks that offices add.
pub fn plain(header: &str) -> String {
    let folded = fold(header).replace(['_', '-', '*', '\u{feff}', '\u{200b}'], "");
    ["(必填)", "(选填)", ":"].iter().fold(folded, |header, note| header.trim_end_matches(note).to_owned())
}

/// The field that a header names.
pub fn key(header: &str, kind: Kind) -> Option<String> {
    let (own, wanted): (&[(&str, &str)], String) =
        (if kind == Kind::Inheritor { &INHERITORS } else { &PROJECTS }, plain(header));
    let known = |wanted: &str| {
        let called = |(key, others): &&(&str, &str)| key.replace('_', "") == wanted || is_one_of(wanted, others);
        own.iter().chain(&EITHER).find(called).map(|&(key, _)| key.to_owned())
    };
    let after = ["en", "(en)", "english", "(english)", "英文", "(英文)"].map(|mark| wanted.strip_suffix(mark));
    let before = ["english", "英文", "en"].map(|mark| wanted.strip_prefix(mark));
    known(&wanted).or_else(|| Some(after.into_iter().chain(before).flatten().find_map(known)? + "_en"))
}
