//! The regions that records are browsed by.

use docent_engine::catalogue::places::units;
use docent_shared::record::Record;

use crate::language::t;

const PROVINCES: &str = "北京Beijing|天津Tianjin|河北Hebei|山西Shanxi|内蒙古Inner Mongolia|辽宁Liaoning|吉林Jilin|黑龙江Heilongjiang|上海Shanghai|\
江苏Jiangsu|浙江Zhejiang|安徽Anhui|福建Fujian|江西Jiangxi|山东Shandong|河南Henan|湖北Hubei|湖南Hunan|广东Guangdong|广西Guangxi|海南Hainan|\
重庆Chongqing|四川Sichuan|贵州Guizhou|云南Yunnan|西藏Tibet|陕西Shaanxi|甘肃Gansu|青海Qinghai|宁夏Ningxia|新疆Xinjiang|台湾Taiwan|香港Hong Kong|澳门Macao";

pub struct Regions {
    /// In Chinese and in English.
    provinces: Vec<(&'static str, &'static str)>,
    /// The exhibition is of one province, so its cities and counties are the regions.
    is_local: bool,
}

fn places(record: &Record) -> impl DoubleEndedIterator<Item = &str> {
    ["applicant", "region"].into_iter().filter_map(|key| record.get(key))
}

impl Regions {
    pub fn of(records: &'static [Record]) -> Self {
        let provinces = PROVINCES.split('|').filter_map(|both| Some(both.split_at(both.find(|c: char| c.is_ascii())?)));
        let regions = Self { provinces: provinces.collect(), is_local: false };
        let mut found = records.iter().filter_map(|record| regions.holding(record));
        let first = found.next();
        Self { is_local: found.all(|other| Some(other) == first), ..regions }
    }

    pub fn holding(&self, record: &'static Record) -> Option<&'static str> {
        let province = |place: &str| self.provinces.iter().map(|names| names.0).find(|name| place.starts_with(name));
        let smaller = |place: &'static str| match province(place) {
            Some(province) => units(place)
                .get(1)
                .copied()
                .or(place.strip_prefix(province).filter(|rest| rest.chars().count() > 1 && units(place).is_empty())),
            None => units(place).first().copied().or(record.get("region")),
        };
        if self.is_local { places(record).find_map(smaller) } else { places(record).find_map(province) }
    }

    /// With its place in the list.
    pub fn name(&self, region: &'static str) -> (usize, &'static str) {
        let place = self.provinces.iter().position(|names| names.0 == region);
        place.map_or((usize::MAX, region), |place| (place, t(region, self.provinces[place].1)))
    }
}
