//! Pages that show no person: wall labels, plaques and signs. They teach the model to find nothing.

use docent_scan::ocr::geometry::Point;
use docent_shared::field::Field;

use super::groups::Arrangement;
use super::sheet::{Lane, Text};
use super::walls::NOBODY;
use super::{Composer, MARGIN};
use crate::page::{Page, Tone};
use crate::{Dice, Source, wording};

pub fn notice(source: &Source, dice: &mut Dice) -> Page {
    let mut composer = Composer::new(source, dice.chance(0.12), dice);
    let width = composer.dice.between(16.0, 40.0);
    let lane = Lane { left: MARGIN, right: width - MARGIN };
    let mut top = MARGIN;
    let mut blocks = composer.dice.count(1, 8);
    if composer.dice.chance(0.6) {
        (top, blocks) = (composer.near_miss(lane, top), blocks / 4);
    }
    for _ in 0..blocks {
        top = composer.notice_block(lane, top) + composer.dice.between(0.0, 1.5);
    }
    Page {
        fields: Default::default(),
        record: None,
        ..composer.finish(Point::new(width, top + MARGIN), false, "notice")
    }
}

impl Composer<'_> {
    /// A sign or a panel that has names, dates and crafts, and yet is about no inheritor.
    fn near_miss(&mut self, lane: Lane, mut top: f32) -> f32 {
        if self.dice.chance(0.3) {
            top = self.headline(lane, top, 3.4);
        }
        if self.dice.chance(0.25) {
            let name = self.fill("<P>");
            top = self.display(&name, lane, top, self.body.sized(2.2, Tone::Display).aligned(0.5));
            return self.craft_section("{words}\n{craft}作品\n摄影：{person}\n《{work}》", lane, top);
        }
        let (lines, align) = (self.lines_of(NOBODY), *self.dice.pick(&[0.0, 0.5]));
        for line in &lines {
            let is_prose = line.0.len() > 20;
            let size = if is_prose { 1.0 } else { self.dice.between(0.0, 2.8).max(1.0) };
            top = self.sheet.set(
                line,
                lane,
                top,
                self.body.sized(size, Tone::Body).aligned(if is_prose { 0.0 } else { align }),
            );
        }
        top
    }

    fn notice_block(&mut self, lane: Lane, top: f32) -> f32 {
        let align = *self.dice.pick(&[0.0, 0.5, 0.5, 1.0]);
        let line = match self.dice.count(0, 15) {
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
            // A brand or a shop's name, which looks much like a person's.
            13 => {
                Text::plain(&(0..self.dice.count(2, 5)).map(|_| self.source.character(self.dice)).collect::<String>())
            }
            14 => self.phrase("{person}|{person} 题|{person}店|店长 {person}|{person}著|{person}同款"),
            15 => self.phrase(wording::CONTACTS),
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
