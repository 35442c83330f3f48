//! The poster, the rooms and the tour.

use docent_shared::hall::{PLAN, POSTER};

use super::*;

const OBJECTS: &str = "藏品编号,名称,展厅,展柜,是否公开\nA-1,鱼纹围腰,第二展厅,10号柜,是\nA-2,大鱼纹围腰,第一展厅,2号柜,是\n\
                       A-3,木梳妆台,第二展厅,9号柜,是\nA-4,秘藏经卷,第二展厅,,否\n";

fn hall(more: &[(&str, &[u8])]) -> Exhibition {
    read(&[&[("objects.csv", OBJECTS.as_bytes())], more].concat()).unwrap()
}

fn stops(exhibition: &Exhibition) -> Vec<(&str, Option<[u16; 2]>)> {
    exhibition.hall.tour.iter().map(|stop| (stop.entry.id.own(), stop.at)).collect()
}

fn owners(exhibition: &Exhibition) -> Vec<&str> {
    exhibition.media.iter().map(|medium| medium.record.0.as_str()).collect()
}

const PICTURE: &[u8] = include_bytes!("../../../starter/media/batik.png");
const SOUND: &[u8] = include_bytes!("../../../../tests/fixtures/office/tagged.mp3");

#[test]
fn an_offices_own_files_make_rooms_a_tour_and_a_poster() {
    let exhibition = hall(&[
        ("articles/推荐路线.md", "先看木梳妆台，再看大鱼纹围腰和秘藏经卷。".as_bytes()),
        ("articles/第一单元 绣.md", "绣。".as_bytes()),
        ("articles/第二单元 木.md", "木。".as_bytes()),
        ("media/海报.png", PICTURE),
        ("media/导览图.png", PICTURE),
        ("media/语音讲解1 梳妆台.mp3", SOUND),
        ("media/讲解2 经卷.mp3", SOUND),
    ]);
    assert_eq!(stops(&exhibition), [("A-3", None), ("A-2", None)]);
    assert_eq!(owners(&exhibition), ["object:A-3", POSTER, PLAN]);
    let room = &exhibition.hall.rooms[1];
    assert_eq!((room.text.as_ref().unwrap().own(), room.objects), ("第二单元 木", 2));
    assert_eq!(room.cases, ["9号柜", "10号柜"]);
}

#[test]
fn nothing_is_guessed_where_the_names_leave_a_doubt() {
    let exhibition = hall(&[
        ("articles/第一单元.md", "一。".as_bytes()),
        ("articles/第二单元.md", "二。".as_bytes()),
        ("articles/第三单元.md", "三。".as_bytes()),
        ("media/安防平面图.png", PICTURE),
        ("media/内部资料/海报.png", PICTURE),
    ]);
    assert!(exhibition.hall.rooms.iter().all(|room| room.text.is_none()));
    assert!(exhibition.media.is_empty() && exhibition.hall.tour.is_empty());
}

#[test]
fn settings_come_first_and_what_is_held_back_stays_out_of_them() {
    let settings = "poster = ''\n[visit]\nhours = '9:00–17:00'\nphone = '13912345678'\n[[rooms]]\nname = '第二展厅'\nat = [10, 20.5]\n\
                    [[tour]]\nrecord = 'a-1'\n[[tour]]\nrecord = '秘藏经卷'\nsound = 'x.mp3'\n[[tour]]\nrecord = '大鱼纹围腰'\nat = [100, 0]";
    let exhibition =
        hall(&[("exhibition.toml", settings.as_bytes()), ("media/x.mp3", SOUND), ("media/海报.png", PICTURE)]);
    assert_eq!(stops(&exhibition), [("A-1", Some([100, 205])), ("A-2", Some([1000, 0]))]);
    assert_eq!(exhibition.hall.rooms[0].name, "第二展厅");
    assert!(exhibition.media.is_empty() && exhibition.warnings[0].cause.contains("no published record"));
    let lines = &exhibition.hall.visit.as_ref().unwrap().lines;
    assert!(
        lines.en.starts_with("Opening hours: 9:00–17:00")
            && !format!("{lines:?}{:?}", exhibition.records).contains("1391")
    );
    assert!(read(&[("exhibition.toml", b"[[tour]]\nrecord = 'a'\nat = [120, 5]")]).is_err());
}

#[test]
fn a_file_of_a_withheld_record_is_not_the_halls_and_the_plain_notice_is_taken() {
    let exhibition = hall(&[
        ("objects.csv", "名称,质地,是否公开\n大银角,银,是\n银角,银,否\n".as_bytes()),
        ("exhibition.toml", "poster = '银角.png'\nvisit.admission = '免费'\n[[tour]]\nrecord = '大银角'".as_bytes()),
        ("articles/2025年春节开放时间调整.md", "初一闭馆。".as_bytes()),
        ("articles/参观须知.md", "九点开门。".as_bytes()),
        ("media/银角.png", PICTURE),
        ("media/讲解3 银角.mp3", SOUND),
    ]);
    assert_eq!((owners(&exhibition).len(), exhibition.hall.tour.len()), (0, 1));
    assert_eq!(exhibition.hall.visit.unwrap().lines.zh, "九点开门。\n门票：免费");
}
