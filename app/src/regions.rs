//! The regions that records are browsed by.

use docent_catalogue::catalogue::places::{provinces, units};
use docent_shared::record::Record;

use crate::language::t;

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
        let regions = Self { provinces: provinces().collect(), is_local: false };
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
