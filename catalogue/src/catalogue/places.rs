//! The places and the bodies that a catalogue knows.

use std::collections::{HashMap, HashSet};

use docent_shared::record::{Kind, Record};

use super::Catalogue;
use crate::sound;
use crate::text::fold;

/// What ends the name of an administrative unit, longest first.
pub const RANKS: [&str; 12] =
    ["特别行政区", "自治区", "自治州", "自治县", "自治旗", "地区", "省", "市", "县", "区", "旗", "盟"];
/// What ends the name of a place below a county.
pub const VILLAGE_RANKS: [char; 4] = ['乡', '镇', '村', '寨'];
/// The peoples that autonomous units are named for, where their names are longer than one character.
const PEOPLES: &str = "维吾尔|柯尔克孜|哈萨克|塔吉克|达斡尔|鄂温克|鄂伦春|蒙古|土家|布依|朝鲜|哈尼|傈僳|景颇|纳西|拉祜|仡佬|仫佬|毛南|裕固|撒拉|东乡|保安|锡伯|普米|独龙|布朗";

const PROVINCES: &str = "北京Beijing|天津Tianjin|河北Hebei|山西Shanxi|内蒙古Inner Mongolia|辽宁Liaoning|吉林Jilin|黑龙江Heilongjiang|上海Shanghai|\
江苏Jiangsu|浙江Zhejiang|安徽Anhui|福建Fujian|江西Jiangxi|山东Shandong|河南Henan|湖北Hubei|湖南Hunan|广东Guangdong|广西Guangxi|海南Hainan|\
重庆Chongqing|四川Sichuan|贵州Guizhou|云南Yunnan|西藏Tibet|陕西Shaanxi|甘肃Gansu|青海Qinghai|宁夏Ningxia|新疆Xinjiang|台湾Taiwan|香港Hong Kong|澳门Macao";

/// Each in Chinese and in English.
pub fn provinces() -> impl Iterator<Item = (&'static str, &'static str)> {
    PROVINCES.split('|').filter_map(|both| Some(both.split_at(both.find(|c: char| c.is_ascii())?)))
}

/// Whether one of the addresses in `text` lies in a folded `place`. A province's name means the province, so
/// 青海省海南州 is not in 海南.
pub fn is_in(text: &str, place: &str) -> bool {
    let is_elsewhere = |address: &str| {
        provinces().any(|(name, _)| name == place)
            && provinces().any(|(name, _)| name != place && address.starts_with(name))
    };
    fold(text).split(['、', ',']).any(|address| address.contains(place) && !is_elsewhere(address))
}

/// `["贵州", "三都"]` for `贵州省三都水族自治县`.
pub fn units(place: &str) -> Vec<&str> {
    let (mut units, mut rest) = (Vec::new(), place);
    loop {
        // A name has at least one character, so 市中区 is one unit.
        let ends = RANKS.iter().filter_map(|rank| Some((rest.match_indices(rank).find(|(at, _)| *at > 0)?.0, rank)));
        let Some((at, rank)) = ends.min_by_key(|(at, _)| *at) else { return units };
        let (name, whole) =
            (rest[..at].trim_start_matches(['、', '，']), rest[..at + rank.len()].trim_start_matches(['、', '，']));
        units.push(match name.chars().count() {
            ..2 => whole,
            _ if rank.starts_with("自治") => without_peoples(name),
            _ => name,
        });
        rest = &rest[at + rank.len()..];
    }
}

/// `["扬武镇", "排莫村"]` for `丹寨县扬武镇排莫村`.
pub fn villages(place: &str) -> impl Iterator<Item = &str> {
    let below_county = place.rsplit(['省', '市', '县', '区', '旗', '州']).next().unwrap_or_default();
    let is_named = |part: &&str| {
        part.ends_with(VILLAGE_RANKS) && (2..=5).contains(&part.trim_end_matches(VILLAGE_RANKS).chars().count())
    };
    below_county.split_inclusive(VILLAGE_RANKS).filter(is_named)
}

fn without_peoples(name: &str) -> &str {
    let stem = name.strip_suffix('族');
    let long = PEOPLES.split('|').find_map(|people| stem.unwrap_or(name).strip_suffix(people));
    let short = || stem?.strip_suffix(|_: char| true);
    long.or_else(short).filter(|shorter| shorter.chars().count() >= 2).map_or(name, without_peoples)
}

/// Each way of naming a place, in Chinese and in lower-case English, and its folded Chinese name.
pub struct Places(HashMap<String, String>);

impl Places {
    fn of(records: &[Record]) -> Self {
        let texts: std::collections::BTreeSet<&str> =
            records.iter().flat_map(|record| [record.get("applicant"), record.get("region")]).flatten().collect();
        let mut places = HashMap::new();
        for village in texts.iter().flat_map(|text| villages(text)) {
            let bare = village.trim_end_matches(VILLAGE_RANKS);
            places.extend([village, bare].map(|name| (fold(name), fold(village))));
        }
        // Provinces first, since several places may share a spelling.
        let mut ranked: Vec<(usize, &str)> =
            texts.into_iter().flat_map(|text| units(text).into_iter().enumerate()).collect();
        ranked.sort();
        ranked.dedup();
        for (_, unit) in ranked.into_iter().filter(|(_, unit)| unit.chars().count() <= 6) {
            places.insert(fold(unit), fold(unit));
            places.entry(sound::place(unit).to_lowercase()).or_insert(fold(unit));
        }
        Self(places)
    }
}

impl Catalogue {
    /// The longest name in a folded text of a body that nominated or safeguards projects, and those projects.
    pub fn body_in(&self, text: &str) -> Option<(&str, Vec<&Record>)> {
        let bodies = self.bodies.get_or_init(|| {
            let mut bodies: HashMap<String, Vec<usize>> = HashMap::new();
            for (index, project) in self.records.iter().enumerate().filter(|(_, record)| record.is(Kind::Project)) {
                let both =
                    fold(&["protection_unit", "applicant"].map(|key| project.get(key).unwrap_or_default()).join(","));
                let is_body = |name: &&str| {
                    name.chars().count() >= 5 && !RANKS.iter().chain(&["州"]).any(|rank| name.ends_with(rank))
                };
                for name in both.split([',', '、', '(', ')']).filter(is_body).collect::<HashSet<_>>() {
                    // People leave out the province.
                    let short = ["省", "自治区", "市"]
                        .iter()
                        .find_map(|rank| Some(name.split_once(rank)?.1))
                        .filter(|short| (!units(short).is_empty() || short.starts_with("中国")) && is_body(short));
                    short
                        .into_iter()
                        .chain([name])
                        .for_each(|name| bodies.entry(name.to_owned()).or_default().push(index));
                }
            }
            bodies
        });
        let (name, projects) =
            bodies.iter().filter(|(name, _)| text.contains(*name)).max_by_key(|(name, _)| (name.len(), *name))?;
        Some((name, projects.iter().map(|&index| &self.records[index]).collect()))
    }

    /// The place, without its rank, that a whole folded `name` such as 丹寨县 names.
    pub fn place_named<'n>(&self, name: &'n str) -> Option<&'n str> {
        let places = self.places.get_or_init(|| Places::of(&self.records));
        let bare = RANKS.iter().find_map(|rank| name.strip_suffix(rank).filter(|bare| bare.chars().count() > 1));
        let is_known = |name: &&str| places.0.contains_key(*name) || provinces().any(|(province, _)| province == *name);
        bare.filter(is_known).or(Some(name).filter(is_known))
    }

    /// Every name of a place that may be in a folded text, longest first, with the place that it names.
    pub fn places_in(&self, text: &str) -> Vec<(&str, &str)> {
        let places = self.places.get_or_init(|| Places::of(&self.records));
        let mut found: Vec<(&str, &str)> = places
            .0
            .iter()
            .filter(|(name, _)| text.contains(*name))
            .map(|(name, place)| (name.as_str(), place.as_str()))
            .collect();
        found.sort_by_key(|&(name, _)| (std::cmp::Reverse(name.len()), text.find(name)));
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_province_is_not_its_namesake_in_another() {
        assert!(!is_in("青海省海南藏族自治州", "海南") && !is_in("天津市河北区", "河北"));
        assert!(
            is_in("青海省贵德县、海南省琼海市", "海南")
                && is_in("青海省贵德县", "贵德")
                && is_in("中国北京同仁堂", "北京")
        );
    }

    #[test]
    fn units_lose_their_ranks_and_peoples() {
        assert_eq!(units("湖南省湘西土家族苗族自治州"), ["湖南", "湘西"]);
        assert_eq!(units("内蒙古自治区乌审旗"), ["内蒙古", "乌审"]);
        assert_eq!(units("新疆维吾尔自治区沙雅县、安徽省泾县"), ["新疆", "沙雅", "安徽", "泾县"]);
        assert!(units("中国艺术研究院").is_empty());
    }
}
