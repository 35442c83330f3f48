//! The parts of a card around its groups of fields.

use docent_shared::field::Field;

use super::Composer;
use super::groups::Arrangement;
use super::sheet::{Lane, Style, Text};
use crate::page::{Ornament, Tone};
use crate::wording;

/// Prominent lines, each of pieces that have their own size.
pub type Hero = Vec<Vec<(Text, f32)>>;

impl Composer<'_> {
    pub(super) fn phrase(&mut self, phrases: &str) -> Text {
        Text::plain(&self.voice.script(&self.source.phrase(phrases, &self.content, self.dice)))
    }

    pub(super) fn any_alignment(&mut self) -> f32 {
        if self.vertical {
            self.dice.weighted(&[(0.0, 0.7), (0.5, 0.3)])
        } else {
            self.dice.weighted(&[(0.0, 0.42), (0.5, 0.5), (1.0, 0.08)])
        }
    }

    /// Sets a line of display type, smaller if that keeps it from wrapping.
    pub(super) fn display(&mut self, text: &Text, lane: Lane, top: f32, style: Style) -> f32 {
        let fitted = style.size * (lane.width() / self.sheet.width(text, style).max(0.1)).min(1.0);
        self.sheet.set(text, lane, top, Style { size: fitted.max(style.size.min(0.9)), ..style })
    }

    pub(super) fn heading(&mut self, lane: Lane, mut top: f32) -> f32 {
        let align = self.any_alignment();
        let mut lines = Vec::new();
        if self.source.faithful {
            lines.push((Text::plain(&self.voice.script("国家级非物质文化遗产代表性传承人")), 1.3));
        } else if self.dice.chance(0.75) {
            let heading = self.dice.usual_word(wording::HEADINGS);
            lines.push((self.phrase(heading), self.dice.between(0.8, 1.9)));
        }
        if !self.source.faithful && self.dice.chance(0.35) {
            let phrases = if self.dice.chance(0.7) { wording::LOOSE_HEADINGS } else { wording::SLOGANS };
            let line = (self.phrase(phrases), self.dice.between(0.7, 1.4));
            lines.insert(self.dice.count(0, lines.len()), line);
        }
        if !self.vertical && self.dice.chance(if self.voice.is_bilingual() { 0.7 } else { 0.12 }) {
            lines.push((self.phrase(wording::ENGLISH_HEADINGS), self.dice.between(0.6, 1.0)));
        }
        for (text, size) in &lines {
            let tracking = if text.0.len() < 12 && self.dice.chance(0.3) { self.dice.between(0.1, 0.9) } else { 0.0 };
            top = self.display(
                text,
                lane,
                top,
                Style { tracking, ..self.body.sized(*size, Tone::Display).aligned(align) },
            );
        }
        if !lines.is_empty() && self.dice.chance(0.4) {
            self.sheet.rule_across(lane, top);
            top += 0.6;
        }
        top + self.dice.between(0.2, 1.4)
    }

    /// A business card is headed by its owner's work unit, or by nothing.
    pub(super) fn letterhead(&mut self, lane: Lane, top: f32) -> f32 {
        if self.dice.chance(0.45) || !self.content.fields.contains_key(&Field::WorkUnit) {
            return top;
        }
        let (unit, align) = (self.pair(Field::WorkUnit).value, self.any_alignment());
        self.content.fields.remove(&Field::WorkUnit);
        let style = self.body.sized(self.dice.between(0.9, 1.4), Tone::Display).aligned(align);
        self.display(&unit, lane, top, style) + self.dice.between(0.5, 2.0)
    }

    /// One of `phrases`, on this share of pages.
    pub(super) fn remark(&mut self, phrases: &str, share: f32, lane: Lane, top: f32) -> f32 {
        if self.source.faithful || !self.dice.chance(share) {
            return top;
        }
        let (text, style) = (self.phrase(phrases), self.body.sized(self.dice.between(0.85, 1.05), Tone::Body));
        self.sheet.set(&text, lane, top, Style { indent: (*self.dice.pick(&[0.0, 2.0]), 0.0), ..style })
            + self.dice.between(0.0, 0.8)
    }

    pub(super) fn footer(&mut self, lane: Lane, mut top: f32) -> f32 {
        let style = self.body.sized(self.dice.between(0.65, 1.0), Tone::Caption);
        top += self.dice.between(0.0, 1.5);
        if self.source.faithful {
            return self.display(&Text::plain(&self.voice.script("样卡 SAMPLE")), lane, top, style.aligned(1.0));
        }
        for _ in 0..self.dice.weighted(&[(0, 3.0), (1, 4.5), (2, 2.0), (3, 0.5)]) {
            let halves = if lane.width() > 26.0 && self.dice.chance(0.35) { 2 } else { 1 };
            let set_half = |half: usize| {
                let text = match self.dice.count(0, 4) {
                    // Whatever else a museum prints there.
                    4 => self.phrase("{words}|{words} ##|{words}###|{words} No.##|图为{words}|{words}：{words}"),
                    0 => self.phrase(wording::SLOGANS),
                    1 | 2 => self.phrase(wording::SIGNATURES),
                    _ => {
                        let pair = self.other_pair();
                        self.voice.inline(&pair)
                    }
                };
                let align = if halves == 2 { half as f32 } else { *self.dice.pick(&[0.0, 0.5, 1.0]) };
                self.sheet.set(&text, lane.column(half, halves, 1.5), top, style.aligned(align))
            };
            top = (0..halves).map(set_half).fold(top, f32::max);
        }
        top
    }

    pub(super) fn portrait(&mut self, lane: Lane, top: f32) -> f32 {
        let lane = lane.inset((lane.width() - self.dice.between(5.0, 9.0)).max(0.0) / 2.0);
        let bottom = top + lane.width() * 1.25;
        self.sheet.ornaments.push((Ornament::Portrait, lane.rect(top, bottom)));
        if !self.source.faithful && self.dice.chance(0.3) {
            let (stamp, size) = (self.phrase(wording::STAMPS), self.dice.between(0.8, 2.2));
            self.display(&stamp, lane, (top + bottom - size) / 2.0, self.body.sized(size, Tone::Caption).aligned(0.5));
        }
        bottom + 0.8
    }

    /// Takes the name, the project or both out of `fields`, to stand large without captions.
    pub(super) fn hero(&mut self, fields: &mut Vec<Field>, arrangement: Arrangement) -> Hero {
        let share = if arrangement.has_captions() { 0.42 } else { 0.92 };
        let mut lines: Hero = Vec::new();
        if self.dice.chance(share) {
            let size = self.dice.between(1.3, 3.0);
            let name = self.take(fields, Field::Name, arrangement);
            let mut line = vec![(if self.dice.chance(0.2) { name.spread(self.dice.count(3, 5)) } else { name }, size)];
            let latin = (Text::plain(&self.content.latin_name), self.dice.between(0.7, 1.1));
            let mut under = None;
            match self.dice.count(0, if self.voice.is_bilingual() { 11 } else { 19 }) {
                0 | 1 => {
                    line.push((self.phrase(if self.source.faithful { "代表性传承人" } else { wording::TITLES }), 1.0))
                }
                2 => line.push((self.phrase("先生|老师|女士|大师|师傅|同志"), *self.dice.pick(&[1.0, size]))),
                3 => line.insert(
                    0,
                    (self.phrase("传承人|传承人：|代表性传承人|非遗传承人·|守艺人"), *self.dice.pick(&[1.0, size])),
                ),
                4 if !self.vertical => line.push(latin),
                5 | 6 if !self.vertical => under = Some(vec![latin]),
                7..=10 => line
                    .extend(self.asides(fields, &[Field::Gender, Field::Occupation, Field::BirthDate, Field::Region])),
                _ => {}
            }
            lines.push(line);
            lines.extend(under);
        }
        if fields.contains(&Field::ProjectName) && self.dice.chance(if lines.is_empty() { 0.15 } else { share + 0.05 })
        {
            let forms = "_|_|_|_|_|_|_|_代表性传承人|_ 代表性传承人|_传承人|「_」|“_”代表性传承人|【_】|国家级非遗项目 _|国家级非物质文化遗产_代表性传承人|_ · 传承人|— _ —|非遗·_|《_》|_项目国家级代表性传承人";
            let form = self.voice.script(self.dice.word(forms));
            let (before, after) = form.split_once('_').unwrap_or_default();
            let mut line = vec![(
                self.take(fields, Field::ProjectName, arrangement).between(before, after),
                self.dice.between(1.0, 2.0),
            )];
            if self.dice.chance(0.35) {
                for aside in self.asides(fields, &[Field::ProjectNumber]) {
                    line.insert(self.dice.weighted(&[(0, 0.3), (1, 0.7)]), aside);
                }
            }
            match (self.dice.count(0, 9), lines.first_mut()) {
                (0, Some(first)) if first.len() == 1 => first.extend(line),
                (1..=3, _) => lines.insert(0, line),
                _ => lines.push(line),
            }
        }
        if !lines.is_empty() && !self.source.faithful && self.dice.chance(0.15) {
            let title = vec![(self.phrase(wording::TITLES), self.dice.between(0.8, 1.1))];
            lines.insert(self.dice.count(0, lines.len()), title);
        }
        lines
    }

    /// A field's value. Now and then the field also stays in `fields`, and the card gives it twice.
    fn take(&mut self, fields: &mut Vec<Field>, field: Field, arrangement: Arrangement) -> Text {
        if !(arrangement.has_captions() && self.dice.chance(0.12)) {
            fields.retain(|&other| other != field);
        }
        self.pair(field).value
    }

    /// Some of `wanted`, in small type beside a large name.
    fn asides(&mut self, fields: &mut Vec<Field>, wanted: &[Field]) -> Vec<(Text, f32)> {
        let taken: Vec<Field> = fields
            .extract_if(.., |field| {
                wanted.contains(field) && self.dice.chance(if wanted.len() == 1 { 1.0 } else { 0.45 })
            })
            .collect();
        let aside = |field: Field| {
            let pair = self.pair(field);
            (self.voice.bare(&pair, self.dice), 1.0)
        };
        taken.into_iter().map(aside).collect()
    }

    pub(super) fn set_hero(&mut self, hero: &Hero, lane: Lane, mut top: f32) -> f32 {
        let align = self.any_alignment();
        for line in hero {
            let gap = self.dice.between(0.3, 1.8);
            let style = |size: f32| Style {
                leading: 1.4,
                ..self.body.sized(size, if size > 1.1 { Tone::Display } else { Tone::Body })
            };
            let pieces: Vec<(&Text, Style, f32)> =
                line.iter().map(|(text, size)| (text, style(*size), self.sheet.width(text, style(*size)))).collect();
            let total = pieces.iter().map(|piece| piece.2 + gap).sum::<f32>() - gap;
            if total > lane.width() {
                top = pieces
                    .iter()
                    .fold(top, |top, &(text, style, _)| self.display(text, lane, top, style.aligned(align)));
                continue;
            }
            let tallest = line.iter().map(|piece| piece.1).fold(0.0, f32::max);
            let mut left = lane.left + (lane.width() - total) * align;
            for (text, style, width) in pieces {
                self.sheet.set(text, Lane { left, right: left + width }, top + (tallest - style.size) * 0.85, style);
                left += width + gap;
            }
            top += tallest + self.dice.between(0.45, 1.1);
        }
        if hero.is_empty() { top } else { top + self.dice.between(0.0, 1.0) }
    }

    /// The description, as a block of its own.
    pub(super) fn prose(&mut self, lane: Lane, top: f32) -> f32 {
        let pair = self.pair(Field::Description);
        let size = self.dice.between(0.72, 1.0);
        let indent = (if self.dice.chance(0.3) { 2.0 * size } else { 0.0 }, 0.0);
        let style = Style {
            indent,
            ..self.body.sized(size, Tone::Body).aligned(self.dice.weighted(&[(0.0, 0.9), (0.5, 0.1)]))
        };
        let bottom = match self.dice.count(0, 10) {
            10 if lane.width() > 30.0 => self.sheet.set_in_columns(&pair.value, lane, top, style, 2),
            0..=2 => {
                let caption = if self.dice.chance(0.3) {
                    self.voice.marked(&pair)
                } else {
                    pair.caption.clone().between("", " ").then(pair.gloss.clone())
                };
                let heading = self
                    .body
                    .sized(self.dice.between(0.75, 1.2), Tone::Caption)
                    .aligned(self.dice.weighted(&[(0.0, 0.8), (0.5, 0.2)]));
                let below = self.sheet.set(&caption, lane, top, heading);
                self.sheet.set(&pair.value, lane, below, style)
            }
            3 | 4 => self.sheet.set(&self.voice.inline(&pair), lane, top, style),
            _ => self.sheet.set(&pair.value, lane, top, style),
        };
        bottom + self.dice.between(0.2, 1.2)
    }
}
