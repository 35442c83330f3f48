use docent_scan::photo::{Photo, to_jpeg};
use rust_xlsxwriter::{Image, Workbook};

use super::workbooks::{parts, zipped};
use super::*;

/// A plain picture that its width tells from others.
fn picture(width: u32) -> Vec<u8> {
    to_jpeg(&image::RgbImage::from_pixel(width, 18, image::Rgb([(width * 41) as u8, 0, 0])), 90).unwrap()
}

/// Each picture's record and width.
fn pictures(exhibition: &Exhibition) -> Vec<String> {
    let name =
        |medium: &Attachment| exhibition.records.iter().find(|record| record.id == medium.record).unwrap().name();
    exhibition
        .media
        .iter()
        .map(|medium| format!("{}{}", name(medium), Photo::open(&medium.files.usual).unwrap().width))
        .collect()
}

#[test]
fn a_file_goes_to_the_record_that_it_is_named_after_unless_its_name_says_more() {
    let names = [
        "王丽.jpg",
        "人物/01 王丽 工作照.JPG",
        "李平 苏绣.jpg",
        "QL-1 局部特写.jpg",
        "王丽身份证.jpg",
        "身份证/王丽.jpg",
        "王丽 住院.jpg",
        "王丽/1.jpg",
        "王丽华.jpg",
        "李平.jpg",
        "周安.jpg",
        "QL-12.jpg",
        "QL-1 发票.jpg",
        "QL-1捐赠人住址.jpg",
        "困难户/王丽.jpg",
        "王丽蜡染收入.jpg",
    ];
    let files: Vec<_> = (1..).zip(names).map(|(width, name)| (format!("media/{name}"), picture(width))).collect();
    let mut files: Vec<(&str, &[u8])> = files.iter().map(|(name, file)| (&name[..], &file[..])).collect();
    files.push((
        "a.csv",
        "姓名,项目名称,公开\n王丽,蜡染,\n李平,蜡染,\n李平,苏绣,\n周安,蜡染,\n周安,苏绣,否\n".as_bytes(),
    ));
    files.push(("b.csv", "藏品编号,名称\nQL-1,银冠\n".as_bytes()));
    let exhibition = read(&files).unwrap();
    assert_eq!(pictures(&exhibition), ["王丽2", "王丽1", "李平3", "银冠4"]);
    assert_eq!((exhibition.media[0].alt.zh.as_str(), exhibition.media[0].credit.as_str()), ("王丽的图片", "馆方提供"));
}

#[test]
fn a_cell_finds_its_file_in_a_subfolder() {
    let exhibition =
        read(&[("projects.csv", b"name,picture\na,D:\\photos\\x.JPG"), ("media/old/x.jpg", &picture(3))]).unwrap();
    assert_eq!(pictures(&exhibition), ["a3"]);
}

#[test]
fn a_picture_in_a_sheet_goes_to_the_row_that_it_covers_if_its_row_and_column_are_published() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["姓名", "照片", "证件扫描"]).unwrap().write_column(1, 0, ["甲", "乙", "丙", "丁"]).unwrap();
    sheet.set_row_hidden(3).unwrap();
    let image = |width| Image::new_from_buffer(&picture(width)).unwrap();
    sheet.embed_image(1, 1, &image(11)).unwrap();
    // It starts in the last pixels of the row above.
    sheet.insert_image_with_offset(1, 1, &image(12), 2, 18).unwrap();
    sheet.embed_image(3, 1, &image(13)).unwrap().insert_image(4, 2, &image(14)).unwrap();
    let book = book.save_to_buffer().unwrap();
    assert_eq!(pictures(&read(&[("a.xlsx", &book)]).unwrap()), ["甲11", "乙12"]);
    // The same picture as a file is shown once.
    let exhibition =
        read(&[("a.xlsx", &book), ("media/甲.jpg", &picture(11)), ("media/乙.jpg", &picture(15))]).unwrap();
    assert_eq!(pictures(&exhibition), ["甲11", "乙12", "乙15"]);
}

#[test]
fn a_picture_of_wps_is_taken_and_its_formula_is_never_shown() {
    let mut book = parts(&[("a", "姓名,照片\n甲,=DISPIMG(&quot;ID_1&quot;)=x\n乙,=DISPIMG(\"ID_2\")=x", "")]);
    let pictures_part = r#"<c xmlns:r="r"><pic><cNvPr name="ID_1"/><blip r:embed="a"/></pic></c>"#;
    book.push(("xl/cellimages.xml".into(), pictures_part.into()));
    book.push(("xl/_rels/cellimages.xml.rels".into(), r#"<R><Relationship Id="a" Target="media/a.jpg"/></R>"#.into()));
    let mut archive = zip::ZipWriter::new_append(std::io::Cursor::new(zipped(&book))).unwrap();
    archive.start_file("xl/media/a.jpg", zip::write::SimpleFileOptions::default()).unwrap();
    std::io::Write::write_all(&mut archive, &picture(7)).unwrap();
    let exhibition = read(&[("a.xlsx", archive.finish().unwrap().get_ref())]).unwrap();
    assert_eq!(pictures(&exhibition), ["甲7"]);
    assert!(exhibition.warnings[0].to_string().contains("row 3, column B (照片): the picture is not in the file"));
    assert_eq!(exhibition.named("乙").fields.len(), 1);
}

#[test]
fn sound_and_video_lose_their_tags_and_keep_their_sound() {
    let has = |file: &[u8], part: &[u8]| file.windows(part.len()).any(|bytes| bytes == part);
    // Each with a place in the fixture where sound is.
    for (extension, sound) in [("mp3", 500), ("ogg", 2850), ("wav", 900), ("m4a", 200), ("mp4", 900), ("webm", 1600)] {
        let tagged = fixture(&format!("tagged.{extension}"));
        let exhibition = read(&[("projects.csv", b"name\na"), (&format!("media/a.{extension}"), &tagged)]).unwrap();
        let clean = &exhibition.media[0].files.usual;
        assert!(has(&tagged, b"SECRET") && !has(clean, b"SECRET") && !has(clean, b"26.1234"), "{extension}");
        assert!(has(clean, &tagged[sound..sound + 40]), "{extension}");
    }
    let refusal = read(&[("projects.csv", b"name,sound\na,a.mp3"), ("media/a.mp3", b"SECRET")]).unwrap_err();
    assert!(refusal.to_string().contains("its tags can't be taken out"));
}

#[test]
fn a_cached_picture_follows_its_file() {
    let exhibition = folder(&[("projects.csv", b"name\na"), ("media/a.jpg", &picture(3))]);
    let kept = tempfile::tempdir().unwrap();
    let read = || pictures(&Exhibition::open(Some(exhibition.path()), &Cache::at(kept.path())).unwrap());
    assert_eq!([read(), read()], [["a3"]; 2]);
    assert_eq!(kept.path().read_dir().unwrap().count(), 4, "its size, and three files");
    std::fs::write(exhibition.path().join("media/a.jpg"), picture(40)).unwrap();
    assert_eq!(read(), ["a40"]);
}

#[test]
fn a_picture_in_a_sheet_is_held_back_with_its_file_or_by_a_switch_of_its_own() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["姓名", "照片"]).unwrap().write_column(1, 0, ["甲", "乙"]).unwrap();
    let image = |width| Image::new_from_buffer(&picture(width)).unwrap();
    sheet.embed_image(1, 1, &image(11)).unwrap().insert_image(2, 0, &image(14)).unwrap();
    let book = book.save_to_buffer().unwrap();
    let with = |file: &str, line: &str| {
        let settings = format!("costume = false\n{line}");
        pictures(&read(&[("exhibition.toml", settings.as_bytes()), ("a.xlsx", &book), (file, &picture(11))]).unwrap())
    };
    assert_eq!(with("media/甲.jpg", ""), ["甲11", "乙14"]);
    for file in ["media/甲.jpg", "media/甲 住院.jpg"] {
        assert_eq!(with(file, &format!("approve.file.'{file}' = false")), ["乙14"], "{file}");
    }
    assert_eq!(with("media/甲.jpg", "approve.column.'inheritors/姓名/pictures' = false"), ["甲11"]);
}
