//! Composes a page at random: a heading, a prominent name and project, groups of fields in any of
//! several arrangements, prose and a footer, in one or two lanes, in rows or in columns.

mod family;
mod groups;
mod notice;
mod parts;
mod screen;
mod sentences;
mod sheet;
mod voice;
mod walls;

use std::collections::BTreeMap;

use docent_scan::ocr::geometry::Point;
use docent_shared::field::Field;

pub use self::family::Family;
use self::groups::Arrangement;
use self::sheet::{Lane, Sheet, Style, Text};
use self::voice::{Pair, Voice};
use crate::page::{Condition, Page, Tone};
use crate::{Content, Dice, Source, wording};

const MARGIN: f32 = 1.8;
const WORN_SHARE: f32 = 0.2;

struct Composer<'a> {
    source: &'a Source,
    content: Content,
    dice: &'a mut Dice,
    voice: Voice,
    sheet: Sheet,
    body: Style,
    vertical: bool,
    /// The values that have been set so far, as printed.
    shown: BTreeMap<Field, String>,
}

/// An inheritor's card.
pub fn card(source: &Source, dice: &mut Dice) -> Page {
    // What hangs on walls tells invented things of a person, which a published sample must not.
    let weight =
        |&family: &Family| (family, if source.faithful && family.is_on_wall() { 0.0 } else { family.weight() });
    let family = dice.weighted(&source.families.iter().map(weight).collect::<Vec<_>>());
    let told_in_columns = family == Family::Prose && source.families.contains(&Family::Vertical) && dice.chance(0.1);
    let mut composer = Composer::new(source, family == Family::Vertical || told_in_columns, dice);
    let width = match family {
        _ if composer.vertical => composer.dice.between(15.0, 28.0),
        Family::Screen => composer.dice.between(17.0, 44.0),
        Family::Newspaper | Family::Grouped(Arrangement::Roster) => composer.dice.between(30.0, 52.0),
        Family::Panel => composer.dice.between(22.0, 56.0),
        _ => composer.dice.between(17.0, 44.0),
    };
    let mut lane = Lane { left: MARGIN, right: width - MARGIN };
    let is_business_card =
        family == Family::Grouped(Arrangement::Bare) && !source.faithful && composer.dice.chance(0.25);
    let banner = composer.vertical && composer.dice.chance(0.4);

    let top = match family {
        Family::Screen => composer.screen_head(lane, MARGIN),
        _ if banner || (family.is_on_wall() && composer.dice.chance(0.85)) => MARGIN,
        _ if is_business_card => composer.letterhead(lane, MARGIN),
        _ => composer.heading(lane, MARGIN),
    };
    let mut beside = top;
    if !source.faithful && width > 28.0 && composer.dice.chance(if family == Family::Screen { 0.6 } else { 0.03 }) {
        (lane, beside) = composer.sidebar(lane, top);
    }
    let top = composer.remark(wording::PREAMBLES, 0.07, lane, top);
    let top = match family {
        Family::Grouped(arrangement) => composer.main(arrangement, lane, top),
        Family::Vertical | Family::Screen => {
            let arrangement = composer.any_arrangement();
            composer.main(arrangement, lane, top)
        }
        Family::Prose => composer.biography(lane, top),
        Family::Newspaper => composer.article(lane, top),
        Family::Certificate => composer.certificate(lane, top),
        Family::Timeline => composer.timeline(lane, top),
        Family::Interview => composer.interview(lane, top),
        Family::Panel => composer.panel(lane, top),
        Family::Banner => composer.banner(lane, top),
        Family::Plaque => composer.plaque(lane, top),
        Family::ObjectLabel => composer.object_label(lane, top),
        Family::Video => composer.video(lane, top),
    };
    let top = composer
        .remark(wording::POSTSCRIPTS, if family == Family::Newspaper { 0.3 } else { 0.07 }, lane, top)
        .max(beside);
    let bottom = match family {
        _ if is_business_card => composer.remark(wording::CONTACTS, 1.0, lane, top),
        Family::Screen => composer.screen_foot(lane, top),
        _ if banner || (family.is_on_wall() && composer.dice.chance(0.7)) => top,
        _ => composer.footer(lane, top),
    };
    composer.finish(Point::new(width, bottom + MARGIN * 0.6), banner, family.name())
}

pub use notice::notice;

impl<'a> Composer<'a> {
    fn new(source: &'a Source, vertical: bool, dice: &'a mut Dice) -> Self {
        let content = source.content(dice);
        let voice = Voice::any(vertical, dice);
        let tracking = if dice.chance(0.15) { dice.between(0.03, 0.2) } else { 0.0 };
        let body = Style {
            size: 1.0,
            tone: Tone::Body,
            align: 0.0,
            tracking,
            leading: dice.between(1.3, 1.8),
            indent: (0.0, 0.0),
        };
        let sheet = Sheet { square_latin: vertical && dice.chance(0.6), ..Sheet::default() };
        Self { source, content, dice, voice, sheet, body, vertical, shown: BTreeMap::new() }
    }

    fn any_arrangement(&mut self) -> Arrangement {
        Arrangement::any(&self.source.families, self.vertical, self.dice)
    }

    /// Everything between the heading and the footer.
    fn main(&mut self, arrangement: Arrangement, lane: Lane, top: f32) -> f32 {
        let mut fields = self.choose_fields();
        let prose = fields.contains(&Field::Description) && !self.dice.chance(arrangement.holds_prose());
        fields.retain(|&field| !(prose && field == Field::Description));
        let hero = self.hero(&mut fields, arrangement);
        let mut pairs = self.pairs(&fields, arrangement);

        // A few fields may stand apart, at the top or the foot, in another arrangement.
        let apart = if pairs.len() > 3 && self.dice.chance(0.3) { self.dice.count(1, pairs.len() / 2) } else { 0 };
        let (early, late) = if self.dice.chance(0.3) {
            (pairs.drain(..apart).collect(), Vec::new())
        } else {
            (Vec::new(), pairs.split_off(pairs.len() - apart))
        };
        let other = self.any_arrangement();
        let top = self.group(other, &early, lane, top);

        let roomy = lane.width() > 26.0 && !self.vertical;
        let (mut narrow, mut wide) =
            lane.split(lane.width() * self.dice.between(0.24, 0.42), self.dice.between(1.2, 3.0));
        if self.dice.chance(0.35) {
            (wide, narrow) = lane.split(wide.width(), wide.left - narrow.right);
        }
        let mut prose_left = prose;
        let top = match if roomy { self.dice.count(0, 9) } else { 9 } {
            0..=2 => {
                let beside = self.portrait(narrow, top);
                let below = self.set_hero(&hero, wide, top);
                self.group(arrangement, &pairs, wide, below).max(beside)
            }
            3 | 4 => {
                let below =
                    if self.dice.chance(0.6) { self.portrait(narrow, top) } else { top + self.dice.between(0.0, 3.0) };
                self.set_hero(&hero, narrow, below).max(self.group(arrangement, &pairs, wide, top))
            }
            5 if prose => {
                prose_left = false;
                let top = self.set_hero(&hero, lane, top);
                let side = self.dice.weighted(&[(0, 0.8), (1, 0.2)]);
                self.group(arrangement, &pairs, lane.column(side, 2, 2.0), top)
                    .max(self.prose(lane.column(1 - side, 2, 2.0), top))
            }
            _ => {
                let top = if !self.vertical && self.dice.chance(0.2) {
                    self.portrait(lane.column(1, 3, 0.0), top)
                } else {
                    top
                };
                let mut top = self.set_hero(&hero, lane, top);
                if prose && self.dice.chance(0.15) {
                    (prose_left, top) = (false, self.prose(lane, top));
                }
                self.group(arrangement, &pairs, lane, top)
            }
        };
        let lane = if roomy && self.dice.chance(0.15) { wide } else { lane };
        let late_first = self.dice.chance(0.5);
        let top = if late_first { self.group(other, &late, lane, top) } else { top };
        let top = if prose_left { self.prose(lane, top) } else { top };
        if late_first { top } else { self.group(other, &late, lane, top) }
    }

    /// The fields that this card shows, in its order.
    fn choose_fields(&mut self) -> Vec<Field> {
        use Field::{
            Applicant, BirthDate, Description, Gender, Name, Occupation, ProjectName, ProjectNumber, Region, WorkUnit,
        };
        let fullness = self.dice.weighted(&[(1.0, 0.2), (0.85, 0.4), (0.7, 0.3), (0.4, 0.1)]);
        let employed = self.dice.weighted(&[(0.95, 0.35), (0.55, 0.4), (0.0, 0.25)]);
        let mut person = vec![Name, Gender, BirthDate, Region, Occupation, WorkUnit];
        let mut project = vec![ProjectName, ProjectNumber, Applicant];
        if self.dice.chance(0.4) {
            self.dice.shuffle(&mut person[1..]);
        }
        if self.dice.chance(0.5) {
            self.dice.shuffle(&mut project);
        }
        let mut order = match self.dice.count(0, 9) {
            0..=4 => [person, project].concat(),
            5 | 6 => [project, person].concat(),
            7 => [&person[..3], &project, &person[3..]].concat(),
            _ => {
                let mut all = [person, project].concat();
                self.dice.shuffle(&mut all);
                all
            }
        };
        order.push(Description);
        order.retain(|field| {
            let share = match field {
                Name => 1.0,
                ProjectName => 0.97,
                Occupation | WorkUnit => employed,
                _ => fullness,
            };
            self.content.fields.contains_key(field) && self.dice.chance(share)
        });
        if !order.contains(&Gender) && !order.contains(&BirthDate) {
            self.drop_particulars();
        }
        order
    }

    /// Takes "林秀芳，女，1953年生。" off the description. On a card that gives them nowhere else, those would be fields.
    fn drop_particulars(&mut self) {
        if let Some(text) = self.content.fields.get_mut(&Field::Description) {
            let (first, rest) = text.split_once('。').unwrap_or((text, ""));
            if ["，男", "，女"].iter().any(|gender| first.contains(gender)) {
                *text = if rest.chars().count() > 8 { rest.to_owned() } else { self.source.prose(50, self.dice) };
            }
        }
    }

    /// The fields with their captions, and other captioned things among them.
    fn pairs(&mut self, fields: &[Field], arrangement: Arrangement) -> Vec<Pair> {
        let mut pairs: Vec<Pair> = fields.iter().map(|&field| self.pair(field)).collect();
        let last = pairs.len() - usize::from(fields.last() == Some(&Field::Description));
        for (key, chinese, english) in wording::LISTED_PAIRS {
            if let Some(value) =
                self.content.details.get(key).filter(|_| self.dice.chance(if key == "batch" { 0.15 } else { 0.3 }))
            {
                let pair = self.voice.other_pair((chinese, english), value, self.dice);
                pairs.insert(self.dice.count(1, last).min(last), pair);
            }
        }
        while !self.source.faithful && arrangement.has_captions() && self.dice.chance(0.25) {
            let pair = self.other_pair();
            pairs.insert(self.dice.count(last / 2, last), pair);
        }
        while !self.source.faithful && !arrangement.has_captions() && self.dice.chance(0.25) {
            let tag = Pair {
                field: None,
                caption: Text::default(),
                gloss: Text::default(),
                value: self.phrase(wording::TAGS),
            };
            pairs.insert(self.dice.count(0, last), tag);
        }
        if matches!(arrangement, Arrangement::List | Arrangement::Form | Arrangement::Stack) && self.dice.chance(0.08) {
            let style = self.dice.count(0, 3);
            for (number, pair) in (1..).zip(&mut pairs) {
                let chinese = crate::content::chinese_number(number);
                let forms =
                    [format!("{number}. "), format!("{number:02} "), format!("{chinese}、"), format!("（{number}）")];
                pair.caption = pair.caption.clone().between(&forms[style], "");
            }
        }
        pairs
    }

    fn pair(&mut self, field: Field) -> Pair {
        let printed = self.voice.script(self.content.fields.get(&field).map_or("", String::as_str));
        let pair = self.voice.pair(field, &printed, self.dice);
        self.shown.insert(field, printed);
        pair
    }

    fn other_pair(&mut self) -> Pair {
        let &(chinese, english, values) = self.dice.pick(&wording::OTHER_PAIRS);
        let value = self.source.phrase(values, &self.content, self.dice);
        self.voice.other_pair((chinese, english), &value, self.dice)
    }

    /// A `banner` is a heading and a footer in rows, above and below a card's columns.
    fn finish(mut self, mut size: Point, banner: bool, family: &'static str) -> Page {
        if self.vertical {
            let head = if banner { 4.0 } else { 0.0 };
            size = Point::new(size.y, size.x + head);
            self.sheet.turn_into_columns(size.x, head);
            if banner {
                let lane = Lane { left: 1.0, right: size.x - 1.0 };
                let heading = self.phrase(wording::HEADINGS);
                let fitted = (lane.width() / heading.0.len() as f32 / (1.0 + self.body.tracking)).min(1.4);
                self.sheet.set(&heading, lane, MARGIN, self.body.sized(fitted, Tone::Display).aligned(0.5));
                size.y = self.footer(lane, size.y - 1.0) + 1.0;
            }
        }
        let condition = self.dice.weighted(&[
            (Condition::Worn, WORN_SHARE),
            (Condition::Photo, 0.5),
            (Condition::Clean, 0.5 - WORN_SHARE),
        ]);
        let Sheet { runs, ornaments, .. } = self.sheet;
        Page { size, runs, ornaments, fields: self.shown, record: self.content.record, family, condition }
    }
}
