//! The families of layouts. Training can leave some out, to be measured on them.

use super::groups::Arrangement;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Family {
    Grouped(Arrangement),
    /// Groups, set in columns.
    Vertical,
    /// Groups, within the bars and buttons of an app or a web page.
    Screen,
    /// The fields stand only inside sentences.
    Prose,
    Newspaper,
    Certificate,
    Timeline,
    Interview,
    Panel,
    Banner,
    Plaque,
    ObjectLabel,
    Video,
}

/// Each with its name and how often it occurs.
const FAMILIES: [(Family, &str, f32); 19] = [
    (Family::Grouped(Arrangement::List), "list", 1.5),
    (Family::Grouped(Arrangement::Form), "form", 1.2),
    (Family::Grouped(Arrangement::Table), "table", 1.2),
    (Family::Grouped(Arrangement::Stack), "stack", 1.4),
    (Family::Grouped(Arrangement::RunOn), "run_on", 0.7),
    (Family::Grouped(Arrangement::Bare), "bare", 2.4),
    (Family::Grouped(Arrangement::Roster), "roster", 0.5),
    (Family::Vertical, "vertical", 1.6),
    (Family::Screen, "screen", 1.2),
    (Family::Prose, "prose", 2.2),
    (Family::Newspaper, "newspaper", 0.8),
    (Family::Certificate, "certificate", 0.9),
    (Family::Timeline, "timeline", 0.4),
    (Family::Interview, "interview", 0.25),
    (Family::Panel, "panel", 4.0),
    (Family::Banner, "banner", 3.0),
    (Family::Plaque, "plaque", 1.6),
    (Family::ObjectLabel, "object_label", 0.9),
    (Family::Video, "video", 0.9),
];

impl Family {
    pub fn all() -> impl Iterator<Item = Family> {
        FAMILIES.into_iter().map(|(family, ..)| family)
    }

    pub fn name(self) -> &'static str {
        FAMILIES.iter().find(|row| row.0 == self).map_or("", |row| row.1)
    }

    pub(super) fn is_on_wall(self) -> bool {
        matches!(self, Self::Panel | Self::Banner | Self::Plaque | Self::ObjectLabel | Self::Video)
    }

    pub(super) fn weight(self) -> f32 {
        FAMILIES.iter().find(|row| row.0 == self).map_or(0.0, |row| row.2)
    }
}

impl std::str::FromStr for Family {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let unknown = || format!("no layout is called {name}; there are {}", FAMILIES.map(|row| row.1).join(", "));
        Self::all().find(|family| family.name() == name).ok_or_else(unknown)
    }
}

impl TryFrom<String> for Family {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

impl From<Family> for String {
    fn from(family: Family) -> String {
        family.name().into()
    }
}
