use docent_shared::field::Field::{Applicant, BirthDate, Gender, Name, ProjectName, ProjectNumber, Region};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::fixtures::{card, records};

fn linked(fields: &[(Field, &str)]) -> Option<String> {
    link(&Catalogue::new(records()), &card(fields)).map(|record| record.id.0.clone())
}

#[test]
fn namesakes_are_told_apart_by_other_fields() {
    assert_eq!(linked(&[(Name, "林秀芳"), (ProjectName, "蠟染")]).as_deref(), Some("inheritor:1"));
    assert_eq!(linked(&[(Name, "林秀芳"), (ProjectNumber, "VII-18")]).as_deref(), Some("inheritor:2"));
    assert_eq!(linked(&[(Name, "林秀芳"), (Gender, "女")]), None);
}

#[test]
fn namesakes_and_a_card_without_a_name_give_likely_people_and_a_stranger_gives_none() {
    let likely = |fields: &[(Field, &str)]| {
        likely(&Catalogue::new(records()), &card(fields)).iter().map(|id| id.own().to_owned()).collect::<String>()
    };
    assert_eq!(likely(&[(Name, "林秀芳"), (Gender, "女")]), "12");
    assert_eq!(likely(&[(ProjectName, "苏绣"), (BirthDate, "1960.02")]), "3");
    assert_eq!(likely(&[(Name, "王小明"), (ProjectName, "苏绣"), (Applicant, "江苏省苏州市")]), "");
}

#[test]
fn a_doubtful_character_is_forgiven() {
    assert_eq!(
        linked(&[(Name, "顾文?州"), (ProjectName, "苏绣"), (Applicant, "江苏省苏州市")]).as_deref(),
        Some("inheritor:3")
    );
}

#[test]
fn a_brother_or_an_unlisted_namesake_gets_no_link() {
    assert_eq!(
        linked(&[(Name, "顾文海"), (ProjectName, "苏绣"), (Applicant, "江苏省苏州市"), (BirthDate, "1960年")]),
        None
    );
    assert_eq!(linked(&[(Name, "顾文川"), (ProjectName, "京剧"), (Gender, "男")]), None);
    assert_eq!(linked(&[(Name, "顾文川"), (ProjectName, "苏绣"), (BirthDate, "1988.05")]), None);
}

#[test]
fn a_birth_that_only_the_description_gives_tells_a_namesake_apart() {
    let with = |text: &str| linked(&[(Name, "顾文川"), (ProjectName, "苏绣"), (Field::Description, text)]).is_some();
    assert!(!with("顾文川，男，1988年5月生，常熟人。") && !with("生于一九八八年，自幼学绣。"));
    assert!(with("顾文川，1960年生于苏州。") && with("1988年拜师。其子1990年出生。"));
}

#[test]
fn a_craft_s_looser_name_links_and_another_place_s_craft_of_that_kind_does_not() {
    let person = Record::new(RecordId::new(Kind::Inheritor, "1"), [("name", "蓝小荷"), ("project_name", "云岭竹编")]);
    let catalogue = Catalogue::new(vec![person]);
    for (craft, is_linked, is_likely) in [
        ("竹编工艺", true, true),
        ("云岭细篾竹编技艺", true, true),
        ("东阳竹编", false, true),
        ("云岭山歌", false, false),
    ] {
        let card = card(&[(Name, "蓝小荷"), (ProjectName, craft)]);
        assert_eq!((link(&catalogue, &card).is_some(), !likely(&catalogue, &card).is_empty()), (is_linked, is_likely));
    }
}

#[test]
fn crafts_are_not_the_same_for_ending_alike_or_sharing_two_characters() {
    for (read, listed) in [("宣纸制作技艺", "端砚制作技艺"), ("东阳竹编技艺", "云岭竹编技艺"), ("北京曲剧", "京剧")]
    {
        assert!(Kinship::of(read, listed) < Kinship::Looser, "{read}");
    }
    assert!(Kinship::of("宜纸制作技艺", "宣纸制作技艺") == Kinship::Same);
}

#[test]
fn a_listed_name_beside_a_rival_needs_the_month_of_birth() {
    for (birth, is_linked) in [("", false), ("1960.02", true)] {
        let mut card = card(&[(Name, "顾文川"), (ProjectName, "苏绣"), (BirthDate, birth)]);
        card.get_mut(&Name).unwrap().has_rival = true;
        assert_eq!(link(&Catalogue::new(records()), &card).is_some(), is_linked);
    }
}

/// Han, Uyghur, Kazakh, Tibetan and Mongolian.
const NAMES: [&str; 12] = [
    "周兰",
    "陈德福",
    "欧阳文秀",
    "阿依古丽·买买提",
    "阿不都热依木·艾力阿洪",
    "叶尔肯别克·哈孜木",
    "加娜尔·吐尔逊拜",
    "次仁旺堆",
    "洛桑扎西多吉",
    "乌云其木格",
    "巴特尔",
    "宝音德力格尔（宝力道）",
];

#[test]
fn ten_thousand_siblings_pupils_and_namesakes_get_no_link_and_the_listed_people_do() {
    let details =
        [(ProjectName, "毡绣"), (ProjectNumber, "Ⅶ-901"), (Applicant, "云岭县"), (Region, "云岭"), (Gender, "女")];
    let listed = |(id, name): (usize, &str)| {
        let fields = details.map(|(field, text)| (field.key(), text)).into_iter();
        Record::new(
            RecordId::new(Kind::Inheritor, &id.to_string()),
            fields.chain([("name", name), ("birth_date", "1960-02")]),
        )
    };
    let catalogue = Catalogue::new(NAMES.into_iter().enumerate().map(listed).collect());
    let (mut dice, letters) = (ChaCha8Rng::seed_from_u64(14), Vec::from_iter("扎达米海川江汗娜".chars()));
    for number in 0..10_000 {
        let own = NAMES[number % NAMES.len()].split('（').next().unwrap();
        let mut fields: Vec<(Field, &str)> = details.into_iter().filter(|_| dice.random_bool(0.9)).collect();
        let (mut name, is_namesake) = (Vec::from_iter(own.chars()), number % 5 == 0);
        let (at, letter) = (dice.random_range(0..name.len()), *letters.choose(&mut dice).unwrap());
        match dice.random_range(0..4) {
            _ if is_namesake => {}
            0 => name.insert(at, letter),
            1 if name[at] != '·' => drop(name.remove(at)),
            _ if name[at] != letter && name[at] != '·' => name[at] = letter,
            _ => name.push(letter),
        }
        // A sibling may be born in the same year, and a card need not say when.
        let births: &[&str] =
            if is_namesake { &["1988年", "1960.09"] } else { &["1963.02", "1960年", "1960.12", ""] };
        fields.extend(births.choose(&mut dice).filter(|birth| !birth.is_empty()).map(|&birth| (BirthDate, birth)));
        let name = String::from_iter(name);
        fields.push((Name, &name));
        assert_eq!(link(&catalogue, &card(&fields)), None, "{fields:?}");
        assert!(link(&catalogue, &card(&[(Name, own), details[0]])).is_some());
    }
}

#[test]
fn another_spelling_links_if_the_month_of_birth_agrees() {
    let fields = [(Name, "顾文州"), (ProjectName, "苏绣"), (Applicant, "江苏省苏州市"), (BirthDate, "1960.02")];
    assert_eq!(linked(&fields).as_deref(), Some("inheritor:3"));
}
