//! A composed card: labelled characters and ornaments, placed in ems.

use std::collections::BTreeMap;

use docent_scan::ocr::geometry::{Point, Quad, Rect};
use docent_shared::card::Label;
use docent_shared::field::Field;
use docent_shared::record::RecordId;

use crate::Dice;

#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub character: char,
    pub label: Label,
    pub rect: Rect,
    /// A Latin letter or a bracket in a column, lying on its side.
    pub sideways: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Body,
    Caption,
    Display,
}

/// Characters that were set together, on one line or in one column.
#[derive(Clone, Debug)]
pub struct Run {
    pub cells: Vec<Cell>,
    pub size: f32,
    pub tone: Tone,
    pub vertical: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Ornament {
    Rule,
    Panel,
    Portrait,
}

#[derive(Clone, Debug)]
pub struct Page {
    pub size: Point,
    pub runs: Vec<Run>,
    pub ornaments: Vec<(Ornament, Rect)>,
    /// The values that it shows, as printed. A page that is no card has none.
    pub fields: BTreeMap<Field, String>,
    pub record: Option<RecordId>,
    /// The name of its main arrangement, for sorting errors.
    pub family: &'static str,
    pub condition: Condition,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    Clean,
    Photo,
    /// Photographed too.
    Worn,
}

impl Page {
    /// With `other` to its right or under it, as when a photo takes in two cards.
    pub fn beside(mut self, mut other: Page, dice: &mut Dice) -> Page {
        let (gap, slip) = (dice.between(0.0, 5.0), dice.between(0.0, 2.0));
        let shift =
            if dice.chance(0.6) { Point::new(self.size.x + gap, slip) } else { Point::new(slip, self.size.y + gap) };
        let cells = other.runs.iter_mut().flat_map(|run| &mut run.cells).map(|cell| &mut cell.rect);
        for rect in cells.chain(other.ornaments.iter_mut().map(|(_, rect)| rect)) {
            *rect = Rect::new(rect.left + shift.x, rect.top + shift.y, rect.width(), rect.height());
        }
        self.size = Point::new(self.size.x.max(shift.x + other.size.x), self.size.y.max(shift.y + other.size.y));
        self.runs.extend(other.runs);
        self.ornaments.extend(other.ornaments);
        self
    }

    /// Where the page's corners lie in a picture of it, in ems.
    pub fn pose(&self, dice: &mut Dice) -> Quad {
        let flat = Rect::new(0.0, 0.0, self.size.x, self.size.y).quad();
        if self.condition == Condition::Clean {
            return flat;
        }
        let (angle, reach) = (dice.jitter(0.22), 0.1 * self.size.x.min(self.size.y));
        flat.map(|corner| {
            (corner + Point::new(dice.jitter(reach), dice.jitter(reach))).along(Point::new(angle.cos(), angle.sin()))
        })
    }
}
