//! The regions that records are browsed by. A record lies where its page says: in its region, or else where it was nominated.

use docent_catalogue::catalogue::places::{provinces, units};
use docent_catalogue::wording::place_key;
use docent_shared::record::Record;

pub struct Regions {
    provinces: Vec<&'static str>,
    /// The exhibition is of one province, so its cities and counties are the regions.
    is_local: bool,
}

impl Regions {
    pub fn of(records: &'static [Record]) -> Self {
        let regions = Self { provinces: provinces().map(|(chinese, _)| chinese).collect(), is_local: false };
        let first = records.iter().flat_map(|record| regions.holding(record)).next();
        let is_local = records.iter().flat_map(|record| regions.holding(record)).all(|other| Some(other) == first);
        Self { is_local, ..regions }
    }

    /// A project may have been nominated by several.
    pub fn holding(&self, record: &'static Record) -> impl Iterator<Item = &'static str> {
        let key = place_key(record);
        let region = move |place: &'static str| {
            let province = self.provinces.iter().copied().find(|name| place.starts_with(name));
            if !self.is_local {
                return province;
            }
            let units = units(place);
            let unranked = place.strip_prefix(province.unwrap_or_default()).filter(|rest| rest.chars().count() > 1);
            units
                .get(usize::from(province.is_some()))
                .copied()
                .or(unranked.filter(|_| units.is_empty() && key == "region"))
        };
        record.get(key).unwrap_or_default().split(['、', '，']).filter_map(region)
    }

    /// Its place in a menu.
    pub fn order(&self, region: &str) -> usize {
        self.provinces.iter().position(|name| *name == region).unwrap_or(usize::MAX)
    }
}
