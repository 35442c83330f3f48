//! The exhibition as a place: its poster, rooms and tour. It stands in the manifest, so the first page needs no catalogue.

use serde::{Deserialize, Serialize};

use crate::record::{Medium, RecordId};
use crate::site::Bilingual;

/// The poster and the floor plan belong to no record, and go by these ids.
pub const POSTER: &str = "hall:poster";
pub const PLAN: &str = "hall:plan";

/// A spot on the floor plan, in thousandths from its left and its top.
pub type Pin = [u16; 2];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hall {
    pub poster: Option<Medium>,
    pub plan: Option<Medium>,
    /// The start of the opening text.
    pub introduction: Option<Excerpt>,
    /// Opening hours and the like.
    pub visit: Option<Excerpt>,
    /// The article that describes the way through the rooms.
    pub route: Option<RecordId>,
    pub highlights: Vec<Entry>,
    pub rooms: Vec<Room>,
    pub tour: Vec<Stop>,
    /// Questions that the site was found to answer, in Chinese and in English.
    pub questions: [Vec<String>; 2],
    /// The usual questions on a record that the curator has forbidden: a field's key, alone or after an id and a space.
    pub unsuggested: Vec<String>,
}

/// Some lines of an article.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Excerpt {
    pub record: RecordId,
    pub lines: Bilingual,
}

/// As much of a record as a link to it shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub id: RecordId,
    pub name: Bilingual,
    pub thumbnail: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Room {
    /// As its objects have it in their `room`.
    pub name: String,
    pub title: Bilingual,
    /// The article on its wall.
    pub text: Option<RecordId>,
    /// In the order in which a visitor passes them.
    pub cases: Vec<String>,
    pub objects: usize,
    pub at: Option<Pin>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    pub entry: Entry,
    /// Its room and its case.
    pub place: Bilingual,
    pub at: Option<Pin>,
}

impl Hall {
    /// Counted from 0.
    pub fn stop_of(&self, id: &RecordId) -> Option<usize> {
        self.tour.iter().position(|stop| stop.entry.id == *id)
    }

    pub fn suggests(&self, id: &RecordId, key: &str) -> bool {
        !self.unsuggested.iter().any(|own| own == key || *own == format!("{id} {key}"))
    }
}
