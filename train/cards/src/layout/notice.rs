//! Pages that show no person: wall labels, plaques and signs. They teach the model to find nothing.

use docent_scan::ocr::geometry::Point;
use docent_shared::field::Field;

use super::groups::Arrangement;
use super::sheet::{Lane, Text};
use super::{Composer, MARGIN};
use crate::page::{Page, Tone};
use crate::{Dice, Source, wording};

pub fn notice(source: &Source, dice: &mut Dice) -> Page {
    let mut composer = Composer::new(source, dice.chance(0.12), dice);
    let width = composer.dice.between(16.0, 40.0);
    let lane = Lane { left: MARGIN, right: width - MARGIN };
    let mut top = MARGIN;
    for _ in 0..composer.dice.count(1, 8) {
        top = composer.notice_block(lane, top) + composer.dice.between(0.0, 1.5);
    }
    Page {
        fields: Default::default(),
        record: None,
        ..composer.finish(Point::new(width, top + MARGIN), false, "notice")
    }
}

impl Composer<'_> {
    fn notice_block(&mut self, lane: Lane, top: f32) -> f32 {
        let align = *self.dice.pick(&[0.0, 0.5, 0.5, 1.0]);
        let line = match self.dice.count(0, 12) {
            0..=3 => self.phrase(wording::NOTICES),
            4 => self.phrase(wording::SIGNATURES),
            5 => self.phrase(wording::SLOGANS),
            // A project's name is one wherever it stands. Without a person, the engine reports no card.
            6 | 7 => self.pair(Field::ProjectName).value,
            8 => {
                let words: String = self
                    .source
                    .prose(40, self.dice)
                    .chars()
                    .skip(self.dice.count(0, 12))
                    .take(self.dice.count(2, 9))
                    .collect();
                Text::plain(&words)
            }
            9 => {
                let mut pairs = vec![
                    self.other_pair(),
                    self.other_pair(),
                    self.pair(Field::ProjectNumber),
                    self.pair(Field::Applicant),
                ];
                self.dice.shuffle(&mut pairs);
                pairs.truncate(self.dice.count(1, 4));
                return self.group(Arrangement::List, &pairs, lane, top);
            }
            _ => {
                let prose = self.source.prose(self.dice.count(20, 110), self.dice);
                return self.sheet.set(&Text::plain(&self.voice.script(&prose)), lane, top, self.body);
            }
        };
        let style = self.body.sized(self.dice.between(0.8, 2.8), Tone::Display).aligned(align);
        self.display(&line, lane, top, style)
    }
}
