use std::io::{Cursor, Write};

use super::*;

const STYLES: &str = r#"<styleSheet><numFmts><numFmt numFmtId="176" formatCode="yyyy&quot;年&quot;m&quot;月&quot;"/></numFmts>
<cellXfs><xf numFmtId="0"/><xf numFmtId="176"/><xf numFmtId="14"/><xf numFmtId="2"/><xf numFmtId="57"/></cellXfs></styleSheet>"#;

/// A sheet is its name, its rows and a merged range. `1#19541` is a number in style 1, and `=…=` a formula and its result.
pub fn parts(sheets: &[(&str, &str, &str)]) -> Vec<(String, String)> {
    let cell = |row: usize, (column, text): (char, &str)| match (text.split_once('#'), text.rsplit_once('=')) {
        (Some((style, number)), _) => format!(r#"<c r="{column}{row}" s="{style}"><v>{number}</v></c>"#),
        (_, Some((formula, result))) => format!(r#"<c r="{column}{row}" t="str"><f>{formula}</f><v>{result}</v></c>"#),
        _ => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let row = |(row, line): (usize, &str)| {
        format!(
            r#"<row r="{row}">{}</row>"#,
            ('A'..).zip(line.split(',')).map(|own| cell(row, own)).collect::<String>()
        )
    };
    let (mut parts, mut listed, mut links) =
        (vec![("xl/styles.xml".to_owned(), STYLES.to_owned())], String::new(), String::new());
    for (number, (name, rows, merged)) in (1..).zip(sheets) {
        let state = if name.starts_with("hidden") { "hidden" } else { "visible" };
        listed += &format!(r#"<sheet name="{name}" sheetId="{number}" state="{state}" r:id="r{number}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{number}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/{number}.xml"/>"#
        );
        let rows: String = (1..).zip(rows.lines()).map(row).collect();
        let merged = if merged.is_empty() {
            String::new()
        } else {
            format!(r#"<mergeCells><mergeCell ref="{merged}"/></mergeCells>"#)
        };
        parts.push((
            format!("xl/worksheets/{number}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData>{merged}</worksheet>"),
        ));
    }
    let root = r#"<Relationship Id="r" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/>"#;
    parts.push(("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")));
    parts.push(("xl/workbook.xml".into(), format!("<workbook xmlns:r='r'><sheets>{listed}</sheets></workbook>")));
    parts.push(("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")));
    parts
}

pub fn zipped(parts: &[(String, String)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_workbook_gives_the_records_of_clean_files() {
    let book = zipped(&parts(&[
        ("说明", "请勿改动表头", ""),
        (
            "第一批",
            "传承人名单\n\n姓 名,出生年月,项目名称\n甲,1#19541,蜡染\n乙,2#19555,\n\n丙,3#1953.1,=A9=苏绣",
            "C4:C5",
        ),
        ("第二批", "项目名称,姓名,出生日期\n苏绣,丁,4#19541\n苏绣,戊,0#19555", ""),
        ("名录", "项目名称,编号\n蜡染,VIII－25\n苏绣,Ⅶ-18", ""),
        ("hidden", "姓名\n己", ""),
    ]));
    let people = "name,birth_date,project_name\n甲,1953-07,蜡染\n乙,1953-07-15,蜡染\n丙,1953-10,苏绣\n丁,1953-07,苏绣\n戊,1953-07-15,苏绣\n";
    let clean = read(&[
        ("inheritors.csv", people.as_bytes()),
        ("projects.csv", "name,project_number\n蜡染,Ⅷ-25\n苏绣,Ⅶ-18\n".as_bytes()),
    ]);
    let saved = read(&[("Inheritors.XLSX", &book), ("~$inheritors.xlsx", b"")]).unwrap();
    let contents =
        |records: Vec<Record>| records.into_iter().map(|record| (record.id, record.fields)).collect::<Vec<_>>();
    let held: Vec<&str> = saved.disclosure.held.iter().map(|held| &held.place[..]).collect();
    assert_eq!(held, ["Inheritors.XLSX, sheet hidden", "Inheritors.XLSX, sheet 说明", "~$inheritors.xlsx"]);
    assert_eq!(contents(saved.records), contents(clean.unwrap().records));
}

#[test]
fn xlsx_xls_and_ods_give_what_their_owner_sees() {
    for name in ["register.xlsx", "register.xls", "register.ods"] {
        let exhibition = read(&[(name, &fixture(name))]).unwrap();
        let cells = |name: &str| {
            ["gender", "birth_date", "project_name", "从艺时间"]
                .map(|key| exhibition.named(name).get(key).unwrap_or_default())
        };
        assert_eq!(exhibition.names(Kind::Inheritor), "林秀芳 顾文川", "{name}");
        assert_eq!(cells("林秀芳"), ["女", "1953-07", "蜡染", "50%"], "{name}");
        assert_eq!(cells("顾文川"), ["男", "1960-10", "蜡染", "9:30"], "{name}");
        assert!(!exhibition.published().contains("SECRET"), "{name}");
        let pictures: Vec<_> = exhibition.media.iter().map(|picture| &picture.record).collect();
        assert_eq!((pictures, &exhibition.warnings), (vec![&exhibition.named("林秀芳").id], &vec![]), "{name}");
    }
}

#[test]
fn a_formula_needs_its_result_which_may_be_empty_text() {
    let mut book = parts(&[("a", "姓名,公开,简介\n甲,=IF(A1)=是,=T(A9)=", "")]);
    assert_eq!(read(&[("inheritors.xlsx", &zipped(&book))]).unwrap().names(Kind::Inheritor), "甲");
    book[1].1 = book[1].1.replace(r#" t="str"><f>=IF(A1)</f><v>是</v>"#, "><f>IF(A1)</f><v/>");
    let refusal = read(&[("inheritors.xlsx", &zipped(&book))]).unwrap_err().to_string();
    assert!(refusal.contains("row 2, column B (公开): the formula has no stored result"), "{refusal}");
}

#[test]
fn a_workbook_that_is_damaged_or_would_unpack_past_the_limit_is_refused() {
    let refusal = |bytes: &[u8]| read(&[("projects.xlsx", bytes)]).unwrap_err().to_string();
    assert!(refusal(b"\xd0\xcf\x11\xe0\xa1\xb1").contains("save it as .xlsx"));
    let mut book = zipped(&parts(&[("a", "name\nb", "")]));
    // The unpacked size, in the first entry of the archive's directory.
    let at = book.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap() + 24;
    book[at..at + 4].copy_from_slice(&600_000_000u32.to_le_bytes());
    assert!(refusal(&book).contains("limit of 512 MB"));
}
