//! What a column's header means.
//!
//! A header is known if it is in the vocabulary, or is put together from words that are: 传承人主要作品（限3件）.

use docent_shared::record::Kind;

use super::vocabulary::{COLUMNS, Table, Words, consists_of, plain, split_brackets};

/// A longer header is a sentence.
const MAX_HEADER_CHARACTERS: usize = 40;
/// The fields that may be spread over several columns.
const COMPOSITE: [&str; 5] = ["applicant", "region", "birth_date", "death_date", "size"];

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    /// A field, by its key.
    Field(String),
    /// A field, by a header that is not in the vocabulary word for word. An exact header comes before it.
    Inferred(String),
    /// A part of a field, such as 县 under 申报地区.
    Part(String),
    /// For visitors, under its own header.
    Public,
    /// It only counts the rows.
    Serial,
    Unknown,
}

impl Meaning {
    pub fn key(&self) -> Option<&str> {
        match self {
            Self::Field(key) | Self::Inferred(key) | Self::Part(key) => Some(key),
            Self::Public | Self::Serial | Self::Unknown => None,
        }
    }

    pub fn is_known(&self) -> bool {
        *self != Self::Unknown
    }

    fn inferred(self) -> Self {
        self.key().map_or(self.clone(), |key| Self::Inferred(key.into()))
    }
}

/// The words of this kind alone.
pub fn vocabulary(kind: Kind) -> &'static Table {
    match kind {
        Kind::Inheritor => &COLUMNS.inheritors,
        Kind::Object => &COLUMNS.objects,
        Kind::Project | Kind::Article => &COLUMNS.projects,
    }
}

pub fn vocabularies(kind: Kind) -> impl Iterator<Item = &'static Table> {
    [vocabulary(kind), &COLUMNS.any].into_iter().chain((kind != Kind::Object).then_some(&COLUMNS.listed))
}

/// `path` is a column's header under those of the groups that it is in, from the top.
pub fn meaning(path: &[String], kind: Kind) -> Meaning {
    let Some((header, groups)) = path.split_last() else { return Meaning::Unknown };
    if path.iter().any(|header| header.chars().count() > MAX_HEADER_CHARACTERS) {
        return Meaning::Unknown;
    }
    let header = plain(header);
    // 姓名 under 紧急联系人 is not the person's name.
    let mut groups: Vec<String> = groups.iter().map(|group| plain(group)).collect();
    groups.retain(|group| {
        !is_neutral_group(group) || single(group, kind).key().is_some_and(|key| COMPOSITE.contains(&key))
    });
    if !groups.iter().all(|group| single(group, kind).is_known()) {
        return Meaning::Unknown;
    }
    let own = single(&header, kind);
    let above = path.len().checked_sub(2).map(|place| plain(&path[place]));
    let Some(above) = above else { return own };
    match single(&above, kind).key() {
        Some(key) if COMPOSITE.contains(&key) && COLUMNS.parts.has(&split_brackets(&header).0) => {
            Meaning::Part(key.into())
        }
        _ => match single(&format!("{above}{header}"), kind) {
            Meaning::Unknown if groups.is_empty() || own == single(&above, kind) => own,
            // 级别 under 获奖情况 is not the person's level.
            Meaning::Unknown if own.is_known() && own.key() != Some("name") => Meaning::Public,
            joined => joined,
        },
    }
}

/// Whether a plain header over several columns leaves their meanings as they are.
pub fn is_neutral_group(group: &str) -> bool {
    consists_of(group, &[&COLUMNS.groups])
}

/// Of a plain header.
fn single(header: &str, kind: Kind) -> Meaning {
    if let Some(meaning) = exact(header, kind).or_else(|| english(header, kind)) {
        return meaning;
    }
    let (bare, note) = split_brackets(header);
    let is_harmless = consists_of(&note, &[&COLUMNS.notes]) || compound(&note, kind).is_some();
    compound(&bare, kind).filter(|_| is_harmless).map_or(Meaning::Unknown, Meaning::inferred)
}

fn exact(header: &str, kind: Kind) -> Option<Meaning> {
    let mut fields = vocabularies(kind).flat_map(|table| &table.fields);
    let is_key = |key: &str| key.bytes().filter(|&byte| byte != b'_').eq(header.bytes());
    match fields.find(|(key, headers)| headers.has(header) || is_key(key)) {
        Some((key, _)) => Some(Meaning::Field(key.clone())),
        None if COLUMNS.serials.has(header) => Some(Meaning::Serial),
        None => vocabularies(kind).any(|table| table.public.has(header)).then_some(Meaning::Public),
    }
}

/// A known header that is marked as its English.
fn english(header: &str, kind: Kind) -> Option<Meaning> {
    let after = ["en", "(en)", "english", "(english)", "英文", "(英文)"].map(|mark| header.strip_suffix(mark));
    let before = ["english", "英文", "en"].map(|mark| header.strip_prefix(mark));
    let meaning = after.into_iter().chain(before).flatten().find_map(|stem| exact(stem, kind))?;
    Some(meaning.key().map_or(meaning.clone(), |key| Meaning::Field(format!("{key}_en"))))
}

/// A known word with prefixes and suffixes, or several of those: 主要荣誉及获奖情况.
fn compound(header: &str, kind: Kind) -> Option<Meaning> {
    if let Some(meaning) = affixed(header, kind) {
        return Some(meaning);
    }
    let parts = header.split(['/', '、', ',', '及', '和', '与', '或']).map(|part| affixed(part, kind));
    let meanings: Vec<Meaning> = parts.collect::<Option<_>>()?;
    // 项目名称及级别 heads cells such as 剪纸（县级）.
    if meanings[0].key() == Some("project_name") && meanings[1..].iter().all(|meaning| meaning.key() == Some("level")) {
        return Some(meanings[0].clone());
    }
    let mut keys = meanings.iter().filter_map(Meaning::key);
    let first = keys.next().filter(|&first| meanings[0].key() == Some(first) && keys.all(|key| key == first));
    Some(first.map_or(Meaning::Public, |key| Meaning::Field(key.into())))
}

fn affixed(header: &str, kind: Kind) -> Option<Meaning> {
    let starts = header.char_indices().map(|(at, _)| at);
    let prefixes: Vec<&Words> = vocabularies(kind).map(|table| &table.prefixes).collect();
    let is_prefix = |text: &str| text.chars().all(char::is_alphabetic) && consists_of(text, &prefixes);
    // The longest stem first.
    starts.filter(|&at| is_prefix(&header[..at])).find_map(|at| {
        let stem = &header[at..];
        let without = |suffixes: &Words| suffixes.iter().find_map(|suffix| exact(stem.strip_suffix(suffix)?, kind));
        // 传承人情况 may hold anything, and an id is only ever what its header says exactly.
        let is_safe = |meaning: &Meaning| meaning.key() != Some("name") || stem.ends_with("名称");
        let meaning = exact(stem, kind).or_else(|| without(&COLUMNS.suffixes).filter(is_safe));
        let meaning = meaning.filter(|meaning| at == 0 || meaning.key() != Some("id"));
        meaning.or_else(|| without(&COLUMNS.about).filter(|meaning| *meaning == Meaning::Public))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(path: &str, kind: Kind) -> String {
        let meaning = meaning(&path.split('>').map(String::from).collect::<Vec<_>>(), kind);
        meaning.key().map_or(format!("{meaning:?}"), String::from)
    }

    #[test]
    fn a_header_is_known_by_its_words_and_by_its_group() {
        let people = [
            ("代表性传承人姓名", "name"),
            ("传承人级别（国家/省/市/县）", "level"),
            ("所在乡镇（街道）", "region"),
            ("非遗项目名称", "project_name"),
            ("个人简介（200字以内）", "biography"),
            ("主要荣誉及获奖情况", "Public"),
            ("项目级别", "Public"),
            ("基本信息>性别", "gender"),
            ("项目>名称", "project_name"),
            ("项目>级别", "Public"),
            ("获奖情况>级别", "Public"),
            ("申报地区>县", "applicant"),
            ("姓名>Name", "name"),
            ("Biography (English)", "biography_en"),
        ];
        for (path, expected) in people {
            assert_eq!(of(path, Kind::Inheritor), expected, "{path}");
        }
        assert_eq!(of("文物年代/时期", Kind::Object), "period");
    }

    #[test]
    fn a_known_word_does_not_make_a_private_header_known() {
        let headers = "备注 家庭情况 紧急联系人>姓名 配偶>职业 姓名（配偶） 简介（内部） 照片（身份证） 单位（元） 传承人情况 所在乡镇及住址 身份证照片";
        for path in headers.split(' ') {
            assert_eq!(of(path, Kind::Inheritor), "Unknown", "{path}");
        }
    }
}
