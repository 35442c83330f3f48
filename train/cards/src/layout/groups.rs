//! The ways in which a group of captions and values is arranged.

use docent_scan::ocr::geometry::Point;
use docent_shared::field::Field;

use super::sheet::{Lane, Style, Text};
use super::voice::Pair;
use super::{Composer, Family};
use crate::Dice;
use crate::page::{Ornament, Tone};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arrangement {
    /// `姓名：林秀芳`, a pair to a line or several.
    List,
    /// Captions in one lane and values in the next.
    Form,
    /// A form in ruled cells.
    Table,
    /// Each caption above its value or, rarely, under it.
    Stack,
    /// Pairs one after another, wrapping like prose.
    RunOn,
    /// No captions.
    Bare,
    /// A row of captions over a row of values, as in a list of many people.
    Roster,
}

/// What stays the same through one group.
struct Manner {
    arrangement: Arrangement,
    caption: Style,
    value: Style,
    /// Captions keep the mark that follows them, even in a lane of their own.
    marked: bool,
    caption_width: f32,
    gap: f32,
    /// Wrapped lines start under the value, not under the caption.
    hanging: bool,
    /// Or, in a form, after its value.
    caption_under: bool,
    /// A short cell sits in the middle of a tall row.
    middle: bool,
}

impl Arrangement {
    /// One of those in `families`, or else a list.
    pub fn any(families: &[Family], vertical: bool, dice: &mut Dice) -> Self {
        let weighed = |family: &Family| match *family {
            Family::Grouped(grid @ (Self::Table | Self::Stack | Self::Roster)) if vertical => {
                Some((grid, 0.3 * family.weight()))
            }
            Family::Grouped(arrangement) => Some((arrangement, family.weight())),
            _ => None,
        };
        let choices: Vec<(Self, f32)> = families.iter().filter_map(weighed).collect();
        if choices.is_empty() { Self::List } else { dice.weighted(&choices) }
    }

    pub fn has_captions(self) -> bool {
        self != Self::Bare
    }

    /// How often the description is one more pair of the group, rather than a block of its own.
    pub fn holds_prose(self) -> f32 {
        match self {
            Self::Table => 0.7,
            Self::List | Self::Form | Self::Stack => 0.35,
            Self::RunOn | Self::Bare | Self::Roster => 0.0,
        }
    }
}

impl Composer<'_> {
    pub(super) fn group(&mut self, arrangement: Arrangement, pairs: &[Pair], lane: Lane, top: f32) -> f32 {
        if pairs.is_empty() {
            return top;
        }
        let bottom = match arrangement {
            Arrangement::RunOn | Arrangement::Bare => self.flow(arrangement, pairs, lane, top),
            Arrangement::Roster => self.roster(pairs, lane, top),
            _ => self.grid(arrangement, pairs, lane, top),
        };
        bottom + self.dice.between(0.2, 1.4)
    }

    fn flow(&mut self, arrangement: Arrangement, mut pairs: &[Pair], lane: Lane, mut top: f32) -> f32 {
        let separator = Text::plain(self.dice.word("　|　|　　|　　　| · | · |·|，|；| / |  ｜  |｜| |、"));
        let align = self.dice.weighted(&[(0.0, 0.6), (0.5, 0.35), (1.0, 0.05)]);
        let most = if arrangement == Arrangement::Bare {
            self.dice.weighted(&[(1, 2.0), (2, 2.0), (3, 3.0), (5, 2.0)])
        } else {
            self.dice.count(2, 9)
        };
        let (wraps, some_captions) = (self.dice.chance(0.3), self.dice.chance(0.3));
        let bullet = if self.dice.chance(0.1) { self.dice.word("• |◆ |■ |- |○ ") } else { "" };
        while !pairs.is_empty() {
            let style = self
                .body
                .sized(self.dice.weighted(&[(1.0, 0.7), (0.85, 0.15), (1.15, 0.15)]), Tone::Body)
                .aligned(align);
            let mut line = Text::plain(bullet);
            for taken in 0..self.dice.count(most.div_ceil(2), most) {
                let Some((pair, rest)) = pairs.split_first() else { break };
                // Even a card without captions tends to give one where a value would be unclear.
                let unclear = matches!(pair.field, Some(Field::Applicant | Field::WorkUnit | Field::ProjectNumber));
                let captioned =
                    arrangement.has_captions() || (some_captions && self.dice.chance(if unclear { 0.7 } else { 0.15 }));
                let text = if captioned { self.voice.inline(pair) } else { self.voice.bare(pair, self.dice) };
                let longer = if taken == 0 { line.clone() } else { line.clone().then(separator.clone()) }.then(text);
                if taken > 0 && !wraps && self.sheet.width(&longer, style) > lane.width() {
                    break;
                }
                (line, pairs) = (longer, rest);
            }
            top = self.sheet.set(&line, lane, top, style) + self.dice.between(0.0, 0.4);
        }
        top
    }

    fn roster(&mut self, mut pairs: &[Pair], lane: Lane, mut top: f32) -> f32 {
        let (align, widest) = (*self.dice.pick(&[0.0, 0.5, 0.5]), self.dice.between(3.0, 11.0));
        let (value, caption) = (self.body.aligned(align), self.body.sized(1.0, Tone::Caption).aligned(align));
        let squeeze = *self.dice.pick(&[1.0, 1.0, 0.7]);
        while !pairs.is_empty() {
            let need = |pair: &Pair| {
                let own = self.sheet.width(&pair.value, value);
                (own * squeeze).clamp(own.min(2.0), widest).max(self.sheet.width(&pair.caption, caption) * squeeze)
                    + 1.1
            };
            let needs: Vec<f32> = pairs.iter().map(need).collect();
            let fitting = (2..=pairs.len()).take_while(|&count| needs[..count].iter().sum::<f32>() <= lane.width());
            let (row, rest) = pairs.split_at(fitting.last().unwrap_or(1));
            let (stretch, mut right) = (lane.width() / needs[..row.len()].iter().sum::<f32>(), lane.left);
            let (middle, mut bottom) = (top + if squeeze < 1.0 { 4.0 } else { 2.2 }, top);
            let mut edges = vec![lane.left];
            for (pair, need) in row.iter().zip(needs) {
                let cell = Lane { left: right, right: right + need * stretch };
                self.sheet.set(&pair.caption, cell.inset(0.5), top + 0.6, caption);
                bottom = bottom.max(self.sheet.set(&pair.value, cell.inset(0.5), middle + 0.6, value) + 0.2);
                right = cell.right;
                edges.push(right);
            }
            edges.into_iter().for_each(|x| self.sheet.rule(Point::new(x, top), Point::new(x, bottom)));
            [top, middle, bottom].into_iter().for_each(|y| self.sheet.rule_across(lane, y));
            (pairs, top) = (rest, bottom);
        }
        top + 0.5
    }

    fn grid(&mut self, arrangement: Arrangement, pairs: &[Pair], lane: Lane, mut top: f32) -> f32 {
        let manner = self.manner(arrangement, pairs, lane);
        let narrowest = if arrangement == Arrangement::Stack { 6.5 } else { manner.caption_width + manner.gap + 5.5 };
        let columns = self
            .dice
            .weighted(&[(1, 4.0), (2, 4.0), (3, 1.2), (4, 0.6)])
            .min((lane.width() / narrowest) as usize)
            .max(1);
        let ruled = arrangement == Arrangement::Table || (arrangement == Arrangement::Stack && self.dice.chance(0.2));
        let (underlined, long_alone) = (!ruled && self.dice.chance(0.2), self.dice.chance(0.65));
        let (spacing, gutter) = if ruled {
            (self.dice.between(0.5, 1.4), 0.0)
        } else {
            (self.dice.between(0.0, 1.0), self.dice.between(0.8, 2.5))
        };
        let padding = if ruled { 0.5 } else { 0.0 };

        let room = lane.column(0, columns, gutter).width() - 2.0 * padding;
        let mut rows: Vec<(Vec<&Pair>, bool)> = Vec::new();
        for pair in pairs {
            let alone = pair.field == Some(Field::Description) || (long_alone && self.cell_width(&manner, pair) > room);
            match rows.last_mut() {
                Some((row, false)) if !alone && row.len() < columns => row.push(pair),
                _ => rows.push((vec![pair], alone)),
            }
        }
        for (row, alone) in rows {
            let count = if alone || (ruled && row.len() == 1) { 1 } else { columns };
            let lanes: Vec<Lane> = (0..row.len()).map(|index| lane.column(index, count, gutter)).collect();
            let cells = row
                .iter()
                .zip(&lanes)
                .map(|(pair, cell)| self.cell(&manner, pair, cell.inset(padding), top + spacing / 2.0 + 0.2));
            let bottom = cells.fold(top, f32::max) + spacing / 2.0;
            if ruled {
                self.rule_row(&manner, lane, &lanes, top, bottom);
            } else if underlined {
                self.sheet.rule_across(lane, bottom - 0.1);
            }
            top = bottom;
        }
        top + padding
    }

    fn manner(&mut self, arrangement: Arrangement, pairs: &[Pair], lane: Lane) -> Manner {
        let stacked = arrangement == Arrangement::Stack;
        let centred =
            self.dice.chance(if matches!(arrangement, Arrangement::Stack | Arrangement::Table) { 0.3 } else { 0.06 });
        let value = self.body.aligned(if centred {
            0.5
        } else if arrangement == Arrangement::Form && self.dice.chance(0.12) {
            1.0
        } else {
            0.0
        });
        let size = if self.dice.chance(if stacked { 0.8 } else { 0.3 }) { self.dice.between(0.65, 0.95) } else { 1.0 };
        let align = if stacked { value.align } else { self.dice.weighted(&[(0.0, 0.6), (0.5, 0.2), (1.0, 0.2)]) };
        let mut manner = Manner {
            arrangement,
            caption: self.body.sized(size, Tone::Caption).aligned(align),
            value,
            marked: self.dice.chance(if arrangement == Arrangement::Form { 0.45 } else { 0.12 }),
            caption_width: 0.0,
            gap: if arrangement == Arrangement::Table { 1.0 } else { self.dice.between(0.3, 3.0) },
            hanging: self.dice.chance(0.6),
            caption_under: self.dice.chance(0.15),
            middle: self.dice.chance(0.5),
        };
        let widths = pairs.iter().map(|pair| {
            self.sheet
                .width(&self.caption(&manner, pair), manner.caption)
                .max(self.sheet.width(&pair.gloss, gloss(manner.caption)))
        });
        let widest = widths.fold(2.0, f32::max);
        manner.caption_width = (if self.dice.chance(0.1) { widest.min(4.1) } else { widest }).min(lane.width() * 0.5);
        manner.gap = manner.gap.min(lane.width() * 0.1);
        manner
    }

    fn caption(&self, manner: &Manner, pair: &Pair) -> Text {
        if manner.marked { self.voice.marked(pair) } else { pair.caption.clone() }
    }

    fn cell_width(&self, manner: &Manner, pair: &Pair) -> f32 {
        match manner.arrangement {
            Arrangement::List => self.sheet.width(&self.voice.inline(pair), manner.value),
            Arrangement::Stack => self.sheet.width(&pair.value, manner.value),
            _ => manner.caption_width + manner.gap + self.sheet.width(&pair.value, manner.value),
        }
    }

    /// Sets one pair, and returns its bottom.
    fn cell(&mut self, manner: &Manner, pair: &Pair, lane: Lane, top: f32) -> f32 {
        let prose = pair.field == Some(Field::Description);
        let value =
            if prose { manner.value.sized(self.dice.between(0.8, 1.0), Tone::Body).aligned(0.0) } else { manner.value };
        let set_caption = |composer: &mut Self, lane: Lane, top: f32| {
            let caption = composer.caption(manner, pair);
            let below = composer.sheet.set(&caption, lane, top, Style { leading: 1.35, ..manner.caption });
            composer.sheet.set(&pair.gloss, lane, below, gloss(manner.caption))
        };
        match manner.arrangement {
            Arrangement::List => {
                let text = self.voice.inline(pair);
                let hang = self.sheet.width(&text, value) - self.sheet.width(&pair.value, value);
                let indent = (0.0, if manner.hanging && hang < lane.width() * 0.6 { hang } else { 0.0 });
                self.sheet.set(&text, lane, top, Style { indent, ..value })
            }
            Arrangement::Stack if manner.caption_under && !prose => {
                let below = self.sheet.set(&pair.value, lane, top, Style { leading: 1.35, ..value });
                set_caption(self, lane, below) + 0.7
            }
            Arrangement::Stack => {
                let below = set_caption(self, lane, top);
                self.sheet.set(&pair.value, lane, below + 0.1, value) + 0.2
            }
            _ => {
                let (mut left, mut right) = lane.split(manner.caption_width, manner.gap);
                if manner.caption_under && manner.arrangement == Arrangement::Form && !manner.marked && !prose {
                    (right, left) = lane.split(right.width(), manner.gap);
                }
                let first = self.sheet.runs.len();
                let caption_end = set_caption(self, left, top + (1.0 - manner.caption.size) / 2.0);
                let second = self.sheet.runs.len();
                let value_end = self.sheet.set(&pair.value, right, top, value);
                if manner.middle {
                    let shorter = if caption_end < value_end { first..second } else { second..self.sheet.runs.len() };
                    self.sheet.lower(shorter, ((value_end - caption_end).abs() / 2.0 - 0.2).max(0.0));
                }
                caption_end.max(value_end)
            }
        }
    }

    fn rule_row(&mut self, manner: &Manner, lane: Lane, cells: &[Lane], top: f32, bottom: f32) {
        let mut edges = vec![lane.right];
        for cell in cells {
            edges.push(cell.left);
            if manner.arrangement == Arrangement::Table {
                let (caption, _) = cell.split(manner.caption_width + 1.0, 0.0);
                edges.push(caption.right);
                self.sheet.ornaments.insert(0, (Ornament::Panel, caption.rect(top, bottom)));
            }
        }
        edges.into_iter().for_each(|x| self.sheet.rule(Point::new(x, top), Point::new(x, bottom)));
        self.sheet.rule_across(lane, top);
        self.sheet.rule_across(lane, bottom);
    }
}

fn gloss(caption: Style) -> Style {
    Style { size: (caption.size * 0.7).max(0.58), leading: 1.5, tracking: 0.0, ..caption }
}
