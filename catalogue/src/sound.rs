//! Pinyin: to hear through a wrong character of the right sound, and to spell names for English readers.

use pinyin::ToPinyin;

const COMMON_SURNAMES: &str = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严欧莫孔向常汤康易乔赖文施洪柳梅齐司诸";
/// Surnames that are not read as the character usually is.
const SURNAMES: [(char, &str); 12] = [
    ('曾', "zeng"),
    ('单', "shan"),
    ('解', "xie"),
    ('仇', "qiu"),
    ('区', "ou"),
    ('朴', "piao"),
    ('查', "zha"),
    ('翟', "zhai"),
    ('乐', "yue"),
    ('盖', "gai"),
    ('缪', "miao"),
    ('覃', "qin"),
];
const DOUBLE_SURNAMES: [&str; 8] = ["欧阳", "司马", "上官", "诸葛", "皇甫", "司徒", "夏侯", "令狐"];
/// Places that plain pinyin gets wrong, or that English has its own word for.
const PLACES: [(&str, &str); 10] = [
    ("西藏", "Tibet"),
    ("内蒙古", "Inner Mongolia"),
    ("陕西", "Shaanxi"),
    ("重庆", "Chongqing"),
    ("香港", "Hong Kong"),
    ("澳门", "Macao"),
    ("厦门", "Xiamen"),
    ("成都", "Chengdu"),
    ("西安", "Xi'an"),
    ("哈尔滨", "Harbin"),
];

/// Without its tone.
pub fn syllable(character: char) -> Option<&'static str> {
    character.to_pinyin().map(|pinyin| pinyin.plain())
}

/// Equal for folded texts that sound alike.
pub fn sound(characters: &[char]) -> String {
    let mut sound = String::new();
    for &character in characters {
        match syllable(character) {
            Some(syllable) => sound.push_str(syllable),
            None => sound.push(character),
        }
        sound.push(' ');
    }
    sound
}

pub fn is_surname(character: char) -> bool {
    COMMON_SURNAMES.contains(character)
}

pub fn capitalised(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

/// `Suxiu` for 苏绣.
pub fn word(text: &str) -> String {
    capitalised(&text.chars().map(|c| syllable(c).map_or_else(|| c.to_string(), str::to_owned)).collect::<String>())
}

pub fn place(name: &str) -> String {
    PLACES.iter().find(|(chinese, _)| *chinese == name).map_or_else(|| word(name), |(_, english)| (*english).to_owned())
}

/// `Gu Wenxia` for 顾文霞. A name of four characters or more is taken to have no surname.
pub fn person(name: &str) -> String {
    let Some(first) = name.chars().next() else { return String::new() };
    if let Some((surname, given)) =
        DOUBLE_SURNAMES.iter().find_map(|surname| Some((surname, name.strip_prefix(surname)?)))
    {
        return format!("{} {}", word(surname), word(given));
    }
    if name.chars().count() > 3 || syllable(first).is_none() {
        return name.split('·').map(word).collect::<Vec<_>>().join(" ");
    }
    let (surname, given) = name.split_at(first.len_utf8());
    let special = SURNAMES.iter().find(|(character, _)| *character == first);
    format!("{} {}", special.map_or_else(|| word(surname), |(_, reading)| capitalised(reading)), word(given))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_spelt_as_their_bearers_would() {
        let spelt = ["顾文川", "曾小明", "欧阳兰", "玉山·托乎提", "Ann Lee"].map(person);
        assert_eq!(spelt, ["Gu Wenchuan", "Zeng Xiaoming", "Ouyang Lan", "Yushan Tuohuti", "Ann Lee"]);
    }
}
