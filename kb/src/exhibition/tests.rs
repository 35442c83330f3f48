use super::*;

fn read(files: &[(&str, &[u8])]) -> Result<Exhibition, Problem> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
    Exhibition::read(folder.path())
}

fn people(csv: &[u8]) -> Vec<Record> {
    read(&[("inheritors.csv", csv)]).unwrap().records
}

fn problem(file: &str, text: &str) -> String {
    read(&[(file, text.as_bytes())]).unwrap_err().to_string()
}

#[test]
fn a_sheet_gives_the_same_records_however_it_was_saved() {
    let clean = people("name,birth_date,project_number,展位\n林秀芳,1953-07,Ⅷ-25,A1\n".as_bytes());
    assert_eq!(clean[0].get("展位"), Some("A1"));

    let office = "传承人名单\r\n姓 名;出生年月;项目编号;展位\r\n;;;\r\n 林秀芳 ;1953年7月;VIII—25;A1\r\n";
    let utf16: Vec<u8> =
        format!("\u{feff}{}", office.replace(';', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [office.as_bytes(), format!("\u{feff}{office}").as_bytes(), &encoding_rs::GBK.encode(office).0, &utf16]
    {
        assert_eq!(people(saved), clean);
    }
    let line = r#"{"name": "林秀芳", "birth_date": "1953-07", "project_number": "Ⅷ-25", "展位": "A1", "region": null}"#;
    assert_eq!(read(&[("inheritors.jsonl", line.as_bytes())]).unwrap().records, clean);
}

#[test]
fn english_columns_whole_numbers_and_empty_titles_are_understood() {
    let saved = people(b"ID,Name,Region En,DESCRIPTION_EN\n12.0,Lin,Guizhou,Dyer\n");
    assert_eq!(saved, people(b"id,name,region_en,biography_en\n12,Lin,Guizhou,Dyer\n"));
    assert_eq!(read(&[("exhibition.toml", b"title = 'A'\ntitle_en = ''")]).unwrap().about.title.en, "A");
}

#[test]
fn a_derived_id_is_frozen_and_survives_sorting_and_editing() {
    let before = people("name,project_name,biography\n林秀芳,蜡染,旧\n顾文川,苏绣,\n".as_bytes());
    let after = people("name,project_name,biography\n顾文川,苏绣,\n林秀芳,蜡染,新\n".as_bytes());
    assert_eq!([before[0].id.0.as_str(), after[1].id.0.as_str()], ["inheritor:8287ba5419"; 2]);
}

#[test]
fn an_inheritor_joins_the_project_of_that_name_and_place() {
    let projects = "id,名称,申报地区\n1,蜡染,贵州\n2,蜡染,四川\n";
    let inheritors = "姓名,项目名称,申报地区\n林秀芳,蜡染,四川\n顾文川,蜡染,\n";
    let records =
        read(&[("projects.csv", projects.as_bytes()), ("inheritors.csv", inheritors.as_bytes())]).unwrap().records;
    assert_eq!([records[2].get("project_id"), records[3].get("project_id")], [Some("2"), None]);
}

#[test]
fn a_problem_names_its_file_row_and_cause() {
    assert_eq!(problem("inheritors.csv", "id,name\n1,甲\n2,\n"), "inheritors.csv, row 3: the name is empty");
    assert_eq!(problem("inheritors.csv", "id,name\n1,\"甲\n乙\"\n\n2,\n"), "inheritors.csv, row 4: the name is empty");
    assert!(problem("projects.csv", "id,name\n1,甲\n1,乙\n").contains("row 3: it would be project:1, as row 2 is"));
    assert!(problem("projects.csv", "id,name\n1,甲,乙\n").contains("row 2: the cell \"乙\" has no header"));
    assert!(problem("projects.csv", "id,name\n1,\"甲\n2,乙\n").contains("row 2: a quotation mark is never closed"));
    assert!(problem("projects.csv", "a,b\n1,2\n").contains("no column is headed"));
    assert!(problem("projects.jsonl", "{\"name\": \"甲\"}\n[").contains("row 2"));
    assert!(problem("exhibition.toml", "title = \"a\"\ntitel = \"b\"").contains("row 2: unknown field `titel`"));
    assert!(problem("exhibition.toml", "relay = 'https://a.org; script-src *'").contains("is no address"));
    assert!(problem("exhibition.toml", "format = 2\nnew = 1").contains("needs a newer Docent"));
}

#[test]
fn the_demo_is_whole() {
    let demo = Exhibition::demo().unwrap();
    assert_eq!(demo.warnings, []);
    assert!(demo.about.projects >= 30 && demo.about.inheritors >= 50 && demo.samples.len() == 6);
    for record in demo.records.iter().filter(|record| !record.is(Kind::Article)) {
        assert!(record.english("name").is_some() && record.english(record.prose_key()).is_some(), "{}", record.id);
    }
}

#[test]
fn known_answers_have_spellings_or_say_that_there_is_none() {
    let sheet = "问题,答案,备注\n蜡染用什么工具,铜刀｜蜡刀,\n,,\n门票多少钱,无,要弃答\n";
    let known = read(&[("questions.csv", &encoding_rs::GBK.encode(sheet).0)]).unwrap().known;
    assert_eq!(known.iter().map(|known| known.spellings.join("/")).collect::<Vec<_>>(), ["铜刀/蜡刀", ""]);
    assert!(problem("questions.csv", "question,answer\n谁,\n").contains("row 2: it has no \"answer\""));
    assert!(problem("questions.csv", &format!("question,answer\n{}", "谁,他\n".repeat(501))).contains("limit of 500"));
}
