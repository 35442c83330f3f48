//! Seeded damage gives a problem or a record, and never a panic.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::workbooks::{parts, zipped};
use super::*;

const SCRAPS: [&str; 16] =
    [",", "\"", "\n", ";", "\t", "|", "'", "年", "-", "9999999999", "0", "\0", "<", "id", "十", "\u{feff}"];

fn damaged(text: &str, random: &mut ChaCha8Rng) -> String {
    let mut pieces: Vec<String> = text.chars().map(String::from).collect();
    for _ in 0..random.random_range(1..5) {
        let at = random.random_range(0..pieces.len());
        pieces[at] = if random.random() { String::new() } else { SCRAPS.choose(random).unwrap().to_string() };
    }
    pieces.concat()
}

#[test]
fn in_sheets_and_settings() {
    let files = [
        (
            "inheritors.csv",
            "名单\nid,姓名,出生年月,项目编号,公开,图片,电话\n1,甲,1953年7月,Ⅷ-25,是,a.jpg|b.png,138\n2,\"乙\n丙\",19555,V-1,,,\n",
        ),
        ("projects.jsonl", "{\"id\":1,\"name\":\"甲\",\"batch\":\"第三批\"}\n{\"name\":[1,{}]}\n"),
        ("answers.csv", "问题,答案\n谁|哪位,他\n"),
        ("exhibition.toml", "costume = false\naddress = 'https://a.org/'\n[colours]\naccent = '#aa3311'"),
    ];
    let (random, mut refused) = (&mut ChaCha8Rng::seed_from_u64(1), 0);
    // Broken settings switch the graph on, which is slow to read.
    for (name, text) in files[..3].iter().cycle().take(300).chain([&files[3]; 20]) {
        refused += usize::from(read(&[(name, damaged(text, random).as_bytes())]).is_err());
    }
    assert!((50..300).contains(&refused), "{refused}");
}

#[test]
fn in_workbooks() {
    let (random, whole) =
        (&mut ChaCha8Rng::seed_from_u64(2), parts(&[("a", "姓名,出生年月\n甲,1#19541\n乙,=A1=2", "B2:B3")]));
    let mut refused = 0;
    for round in 0..600 {
        let mut parts = whole.clone();
        let part = &mut parts[round % 2].1;
        *part = damaged(part, random);
        let mut book = zipped(&parts);
        let at = random.random_range(0..book.len());
        book[at] ^= if round % 3 == 0 { 0x55 } else { 0 };
        refused += usize::from(read(&[("inheritors.xlsx", &book)]).is_err());
    }
    assert!((100..590).contains(&refused), "{refused}");
}

#[test]
fn in_old_workbooks_documents_and_recordings() {
    let random = &mut ChaCha8Rng::seed_from_u64(4);
    let recordings = ["mp3", "ogg", "wav", "mp4", "webm"].map(|extension| format!("media/tagged.{extension}"));
    for name in ["register.xls", "articles/notice.doc"].into_iter().chain(recordings.iter().map(String::as_str)) {
        let whole = fixture(name.rsplit('/').next().unwrap());
        let mut refused = 0;
        for round in 0..40 {
            let mut file = whole.clone();
            for _ in 0..8 {
                file[random.random_range(0..whole.len())] = random.random();
            }
            file.truncate(if round % 4 == 0 { random.random_range(0..whole.len() / 20) } else { whole.len() });
            let read = read(&[(name, &file), ("projects.csv", b"name\ntagged")]);
            refused += usize::from(!read.is_ok_and(|exhibition| exhibition.records.len() + exhibition.media.len() > 1));
        }
        assert!((1..40).contains(&refused), "{name}: {refused}");
    }
}

#[test]
fn in_graph_tables() {
    let table = "name,type,description,aliases,head,relation,tail,dynasty,sex,source\n海青,服装,僧袍,大袍|宽袍,,,,,,\n,,,,海青,材料,麻,明朝|清朝,男,《志》\n";
    let (random, folder) = (&mut ChaCha8Rng::seed_from_u64(3), tempfile::tempdir().unwrap());
    std::fs::create_dir(folder.path().join("costume")).unwrap();
    for number in 0..300 {
        std::fs::write(folder.path().join(format!("costume/{number}.csv")), damaged(table, random)).unwrap();
    }
    let problems = Exhibition::survey(Some(folder.path()), &Cache::default()).unwrap().1;
    assert!(problems.len() > 50 && problems.iter().all(|problem| problem.file.starts_with("costume/")));
}
