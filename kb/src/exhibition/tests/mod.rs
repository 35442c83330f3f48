mod articles;
mod bucket;
mod damaged;
mod editing;
mod hall;
mod media;
mod places;
mod privacy;
mod switches;
mod tables;
mod workbooks;

use super::*;

fn folder(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    // The built-in graph would take most of each test's time.
    let plain: (&str, &[u8]) = ("exhibition.toml", b"costume = false");
    for (name, bytes) in [plain].iter().chain(files) {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

fn read(files: &[(&str, &[u8])]) -> Result<Exhibition, Problems> {
    Exhibition::read(folder(files).path())
}

fn texts(files: &[(&str, &str)]) -> Exhibition {
    read(&files.iter().map(|(name, text)| (*name, text.as_bytes())).collect::<Vec<_>>()).unwrap()
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../tests/fixtures/office/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

impl Exhibition {
    fn names(&self, kind: Kind) -> String {
        self.records.iter().filter(|record| record.is(kind)).map(Record::name).collect::<Vec<_>>().join(" ")
    }

    fn named(&self, name: &str) -> &Record {
        self.records
            .iter()
            .find(|record| record.name() == name)
            .unwrap_or_else(|| panic!("{name}: {}", self.disclosure))
    }

    /// All the text that a site is made from, and the warnings, which an export prints.
    fn published(&self) -> String {
        let media: Vec<_> = self.media.iter().map(|medium| (&medium.alt, &medium.credit)).collect();
        format!("{:?}", (&self.about, &self.records, &self.rulings, media, &self.warnings))
    }

    /// Every line that the listing offers, as settings.
    fn approving_all(&self) -> String {
        let lines = self.disclosure.held.iter().flat_map(|held| held.approvals.clone());
        lines.chain(["costume = false".into()]).collect::<Vec<_>>().join("\n")
    }
}

fn people(csv: &[u8]) -> Vec<Record> {
    let mut records = read(&[("inheritors.csv", csv)]).unwrap().records;
    records.retain(|record| record.is(Kind::Inheritor));
    records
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
fn an_encoding_is_guessed_or_else_named_as_the_cause() {
    let big5 = people(&encoding_rs::BIG5.encode("姓名,簡介\n林秀芳,八歲學畫蠟\n").0);
    assert_eq!((big5[0].name(), big5[0].get("biography")), ("林秀芳", Some("八歲學畫蠟")));
    assert_eq!(people(b"name,bio\nRen\xe9e,She\x92s a dyer\n")[0].get("biography"), Some("She’s a dyer"));
    assert!(read(&[("inheritors.csv", b"n\0a\0m\0e\0\n\0")]).unwrap_err().to_string().contains("save it as UTF-8"));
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
    assert_eq!(
        problem("inheritors.csv", "id,name\n1,甲\n2,\n"),
        "inheritors.csv, row 3, column B (name): the name is empty; fill it in, or delete the row"
    );
    assert_eq!(
        problem("inheritors.csv", "id,name\n1,\"甲\n乙\"\n\n2,\n"),
        "inheritors.csv, row 4, column B (name): the name is empty; fill it in, or delete the row"
    );
    assert!(
        problem("projects.csv", "id,name\n1,甲\n1,乙\n")
            .contains("row 3, column A (id): row 2 is project:1 too: duplicate id")
    );
    assert!(problem("projects.csv", "id,name\n1,甲,乙\n").contains("row 2, column C: \"乙\": the cell has no header"));
    assert!(problem("projects.csv", "id,name\n1,\"甲\n2,乙\n").contains("row 2: a quotation mark is never closed"));
    assert!(problem("projects.csv", "a,b\n1,2\n").contains("no column is headed"));
    assert!(problem("projects.jsonl", "{\"name\": \"甲\"}\n[").contains("row 2"));
    assert!(problem("exhibition.toml", "title = \"a\"\ntitel = \"b\"").contains("row 2: unknown field `titel`"));
    assert!(problem("exhibition.toml", "relay = 'https://a.org; script-src *'").contains("is no address"));
    assert!(problem("exhibition.toml", "format = 4\nnew = 1").contains("needs a newer Docent"));
}

#[test]
fn an_empty_file_beside_a_good_one_is_told() {
    let Exhibition { warnings, .. } =
        read(&[("projects.csv", "名称\n蜡染".as_bytes()), ("inheritors.csv", b"")]).unwrap();
    assert_eq!(
        warnings,
        [Problem::new("inheritors.csv", None, "it is empty; if it should have rows, export it again")]
    );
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
    assert!(
        problem("questions.csv", "question,answer\n谁,\n").contains("row 2, column B (answer): it has no \"answer\"")
    );
    assert!(problem("questions.csv", &format!("question,answer\n{}", "谁,他\n".repeat(501))).contains("limit of 500"));
}

#[test]
fn every_problem_is_listed_at_once() {
    let people = "id,姓名,项目名称,出生年月,照片\n1,甲,蜡染,1953.1,a.jpg\n1,乙,京剧,,\n2,,蜡染,,\n";
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("inheritors.csv", people),
        ("projects.tsv", "名称\t类别\n蜡染\t技艺\n"),
        ("名单.xlsx", ""),
        ("answers.csv", "问题\n谁\n"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let (Exhibition { warnings, .. }, problems) = Exhibition::survey(Some(folder.path()), &Cache::default()).unwrap();
    let expected = [
        (
            &problems,
            &[
                "row 4, column B (姓名): the name is empty",
                "row 3, column A (id): row 2 is inheritor:1 too",
                "answers.csv, row 2",
            ][..],
        ),
        (
            &warnings,
            &[
                "名单.xlsx: it is no workbook",
                "row 2, column D (出生年月): \"1953.1\": it may be",
                "row 3, column C (项目名称): 乙 (京剧): the project is missing",
                "row 2, column E (照片): \"a.jpg\": there is no such file in media/",
            ],
        ),
    ];
    for (found, parts) in expected {
        assert!(
            found.len() == parts.len() && found.iter().zip(parts).all(|(one, part)| one.to_string().contains(part)),
            "{found:#?}"
        );
    }
}

#[test]
fn rows_that_look_alike_are_all_kept_with_ids_that_survive_sorting() {
    let rows = ["1,甲,1950", "2,甲,1960", "3,乙,", "4,乙,", ",丙,", ",丙,"];
    let ids = |rows: &[&str]| {
        people(format!("序号,姓名,出生年月\n{}", rows.join("\n")).as_bytes())
            .into_iter()
            .map(|record| record.id)
            .collect::<Vec<_>>()
    };
    let (before, mut after) = (ids(&rows), ids(&rows.into_iter().rev().collect::<Vec<_>>()));
    after.reverse();
    assert_eq!(before[..4], after[..4]);
    assert_eq!(before.iter().collect::<std::collections::BTreeSet<_>>().len(), 6);
}

#[test]
fn an_exports_ids_lose_their_prefix_and_a_renamed_place_still_joins() {
    let projects = "名称,申报地区\n龙舞（骆山大龙）,江苏省溧水区\n苏绣,江苏省苏州市\n";
    let inheritors = "inheritor_id,name,project_name,region_raw\ninheritor_7,甲,龙舞(骆山大龙),江苏省溧水县\n8,乙,苏绣,四川省成都市\n";
    let records =
        read(&[("projects.csv", projects.as_bytes()), ("inheritors.csv", inheritors.as_bytes())]).unwrap().records;
    assert_eq!(
        (&records[2].id.0[..], records[2].project(), records[3].project()),
        ("inheritor:7", Some(records[0].id.clone()), None)
    );
}

#[test]
fn a_picture_cannot_leave_its_folder() {
    let sheet = |path: &str| format!("name,picture,picture_alt,picture_credit\n甲,{path},a,b\n");
    for path in ["../a.jpg", "..\\a.jpg", "/a.jpg", "C:\\a.jpg", "b/../../a.jpg"] {
        let picture = include_bytes!("../../../starter/media/batik.png");
        let exhibition = read(&[("projects.csv", sheet(path).as_bytes()), ("a.jpg", picture)]).unwrap();
        assert!(
            exhibition.media.is_empty() && exhibition.warnings[0].cause.contains("leaves the folder media/"),
            "{path}"
        );
    }
    #[cfg(unix)]
    {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        std::fs::create_dir(path("media")).unwrap();
        std::fs::write(path("projects.csv"), sheet("a.jpg")).unwrap();
        std::os::unix::fs::symlink(path("projects.csv"), path("media/a.jpg")).unwrap();
        assert!(Exhibition::read(folder.path()).unwrap().warnings[0].cause.contains("leaves the folder media/"));
    }
}

#[test]
fn an_export_keeps_formulas_as_text_and_reads_back_whole() {
    let records = people("id,name,biography,荣誉\n7,=1+1,\"@甲,\n乙\",-2\n".as_bytes());
    let (mut csv, mut lines) = (Vec::new(), Vec::new());
    crate::export::csv(&records, &mut csv).unwrap();
    crate::export::json_lines(&records, &mut lines).unwrap();
    let cells =
        csv::ReaderBuilder::new().has_headers(false).from_reader(&csv[..]).into_records().flatten().collect::<Vec<_>>();
    assert!(cells.iter().flatten().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
    for (name, file) in [("inheritors.csv", csv), ("inheritors.jsonl", lines)] {
        let again = read(&[(name, &file)]).unwrap().records;
        assert_eq!((&again[0].id, &again[0].fields), (&records[0].id, &records[0].fields), "{name}");
    }
}

#[test]
fn a_sheet_past_a_limit_is_refused() {
    assert!(
        problem("projects.csv", &format!("name\n{}", "a\n".repeat(grid::MAX_ROWS + 1)))
            .contains("limit of 200000 rows")
    );
    assert!(
        problem("projects.csv", &format!("name{0}\nb{0}", ",a".repeat(sheet::MAX_COLUMNS)))
            .contains("limit of 200 columns")
    );
    let folder = tempfile::tempdir().unwrap();
    std::fs::File::create(folder.path().join("projects.csv")).unwrap().set_len(257_000_000).unwrap();
    assert!(Exhibition::read(folder.path()).unwrap_err().to_string().contains("limit of 256 MB"));
}

#[test]
fn a_pale_colour_is_darkened_and_told() {
    let Exhibition { colours, warnings, .. } =
        read(&[("exhibition.toml", b"costume = false\n[colors]\naccent = '#ffff00'"), ("projects.csv", b"name\na")])
            .unwrap();
    assert_eq!((colours.primary, colours.accent.to_string()), (Colours::default().primary, "#666600".into()));
    assert!(warnings[0].to_string().contains("row 3: accent #ffff00 is too light"));
}
