//! Pages whose fields stand inside sentences: biographies, articles, certificates, timelines and interviews.

use docent_shared::field::Field;

use super::Composer;
use super::groups::Arrangement;
use super::sheet::{Lane, Style, Text};
use crate::clauses::{self, LETTERS};
use crate::page::Tone;

fn fields_of(template: &str) -> Vec<Field> {
    let field = |piece: &str| LETTERS.iter().find(|(letter, _)| piece.starts_with(*letter)).map(|&(_, field)| field);
    template.split('<').skip(1).filter_map(field).collect()
}

impl Composer<'_> {
    /// One of `choices` that has only `pending` fields, and `wanted` among them. Its fields are then done.
    fn choose<'t>(&mut self, choices: &'t str, wanted: Option<Field>, pending: &mut Vec<Field>) -> Option<&'t str> {
        let fits = |template: &&str| {
            let fields = fields_of(template);
            fields.iter().all(|field| pending.contains(field)) && wanted.is_none_or(|field| fields.contains(&field))
        };
        let fitting: Vec<&str> = choices.split('|').filter(fits).collect();
        let template = (!fitting.is_empty()).then(|| *self.dice.pick(&fitting))?;
        pending.retain(|field| !fields_of(template).contains(field));
        Some(template)
    }

    pub(super) fn fill(&mut self, template: &str) -> Text {
        let mut pieces = template.split('<');
        let mut text = self.phrase(pieces.next().unwrap_or_default());
        for (piece, field) in pieces.zip(fields_of(template)) {
            let mut value = self.pair(field).value;
            // A name is not spread out inside a sentence.
            value.0.retain(|&(character, _)| field != Field::Name || character != ' ');
            text = text.then(value).then(self.phrase(&piece[2..]));
        }
        text
    }

    /// `text`, and then a clause for each pending field but the description.
    fn tell(&mut self, mut text: Text, pending: &mut Vec<Field>) -> Text {
        let (all, pronoun) = (clauses::CLAUSES.join("|"), self.dice.word("|他|她|其"));
        while let Some(&field) = pending.iter().find(|&&field| field != Field::Description) {
            let Some(clause) = self.choose(&all, Some(field), pending) else { break };
            if !text.is_empty() {
                if self.dice.chance(0.1) {
                    text = text.between("", "，").then(self.phrase(clauses::ASIDES));
                }
                let ends = field != Field::Gender && self.dice.chance(0.25);
                let subject = ends && clause.starts_with(['是', '在', '现', '于', '来', '生', '就', '供']);
                let mark = if ends { "。" } else { self.dice.word("，|，|，|，|，|，|，|，|；") };
                text = text.between("", mark).between("", if subject { pronoun } else { "" });
            }
            text = text.then(self.fill(clause));
        }
        if text.is_empty() { text } else { text.between("", "。") }
    }

    /// The fields in the order that prose gives them: mostly the person first.
    fn fields_to_tell(&mut self) -> Vec<Field> {
        let mut fields = self.choose_fields();
        let first = [Field::Name, Field::Gender, Field::BirthDate, Field::Region];
        let last = [Field::ProjectNumber, Field::Applicant];
        if self.dice.chance(0.75) {
            fields.sort_by_key(|field| first.iter().position(|own| own == field).unwrap_or(first.len()));
        }
        fields.sort_by_key(|field| last.contains(field));
        self.drop_particulars();
        fields
    }

    fn paragraphs(&mut self, pending: &mut Vec<Field>, lane: Lane, mut top: f32, columns: usize) -> f32 {
        let opening = self.choose(clauses::OPENINGS, None, pending).unwrap_or_default();
        let opening = self.fill(opening);
        let mut text = self.tell(opening, pending);
        let style = Style { indent: (*self.dice.pick(&[0.0, 2.0]), 0.0), ..self.body };
        let described = pending.contains(&Field::Description);
        let runs_on = described && self.dice.chance(0.35);
        if runs_on {
            text = text.then(self.pair(Field::Description).value);
        }
        if described && !runs_on && columns > 1 {
            let description = self.pair(Field::Description).value;
            let left = self.sheet.set(&text, lane.column(0, 2, 2.2), top, style);
            return left.max(self.sheet.set(&description, lane.column(1, 2, 2.2), top, style));
        }
        top = self.sheet.set_in_columns(&text, lane, top, style, columns) + self.dice.between(-0.3, 0.9).max(0.0);
        match described && !runs_on {
            true if self.dice.chance(0.3) => self.prose(lane, top),
            true => {
                let description = self.pair(Field::Description).value;
                self.sheet.set(&description, lane, top, style)
            }
            false => top,
        }
    }

    /// Takes some fields out of `pending`, to stand with their captions.
    fn set_apart(&mut self, pending: &mut Vec<Field>, share: f32) -> Vec<Field> {
        let inside = [Field::Name, Field::ProjectName, Field::Description];
        pending.extract_if(.., |field| !inside.contains(field) && self.dice.chance(share)).collect()
    }

    fn captioned(&mut self, fields: &[Field], lane: Lane, top: f32) -> f32 {
        if fields.is_empty() {
            return top;
        }
        let arrangement = self.any_arrangement();
        let pairs = self.pairs(fields, arrangement);
        self.group(arrangement, &pairs, lane, top + 0.5)
    }

    /// The name and the project in large type. Either may be given again below.
    fn title(&mut self, pending: &mut Vec<Field>, lane: Lane, top: f32) -> f32 {
        let mut rest = pending.clone();
        let hero = self.hero(&mut rest, Arrangement::Bare);
        let again = self.dice.chance(0.6);
        pending.retain(|field| rest.contains(field) || (again && matches!(field, Field::Name | Field::ProjectName)));
        self.set_hero(&hero, lane, top)
    }

    pub(super) fn biography(&mut self, mut lane: Lane, mut top: f32) -> f32 {
        let mut pending = self.fields_to_tell();
        let share = self.dice.weighted(&[(0.0, 0.75), (0.35, 0.25)]);
        let (apart, mut beside) = (self.set_apart(&mut pending, share), top);
        if lane.width() > 28.0 && !self.vertical && self.dice.chance(0.3) {
            let (narrow, wide) = lane.split(lane.width() * 0.28, 1.5);
            (beside, lane) = (self.portrait(narrow, top), wide);
        }
        if self.dice.chance(0.5) {
            top = self.title(&mut pending, lane, top);
        }
        let top = self.paragraphs(&mut pending, lane, top, 1);
        self.captioned(&apart, lane, top).max(beside)
    }

    pub(super) fn article(&mut self, lane: Lane, top: f32) -> f32 {
        let mut pending = self.fields_to_tell();
        let mut left = pending.clone();
        let headline = self.choose(clauses::HEADLINES, None, &mut left).unwrap_or_default();
        if self.dice.chance(0.2) {
            pending = left;
        }
        let (headline, byline) = (self.fill(headline), self.phrase(clauses::BYLINES));
        let (align, size) = (*self.dice.pick(&[0.0, 0.5]), self.dice.between(1.4, 2.6));
        let mut top = self.display(&headline, lane, top, self.body.sized(size, Tone::Display).aligned(align));
        if self.dice.chance(0.7) {
            top = self.sheet.set(&byline, lane, top, self.body.sized(0.85, Tone::Caption).aligned(align)) + 0.5;
        }
        let (share, columns) = (*self.dice.pick(&[0.0, 0.0, 0.6]), *self.dice.pick(&[1, 2, 2, 3]));
        let apart = self.set_apart(&mut pending, share);
        let top = self.paragraphs(&mut pending, lane, top, columns);
        self.captioned(&apart, lane, top)
    }

    pub(super) fn certificate(&mut self, lane: Lane, top: f32) -> f32 {
        let (mut pending, align) = (self.fields_to_tell(), *self.dice.pick(&[0.0, 0.0, 0.5]));
        let title = self.phrase("证书|证 书|荣誉证书|认定证书|代表性传承人证书|聘书|证明|命名书");
        let mut top = self.display(&title, lane, top, self.body.sized(2.2, Tone::Display).aligned(0.5));
        let template = self.choose(clauses::CERTIFICATES, None, &mut pending).unwrap_or_default();
        let share = *self.dice.pick(&[0.0, 0.6, 1.0, 1.0]);
        let (apart, lines) = (self.set_apart(&mut pending, share), template.split('/').collect::<Vec<_>>());
        for (index, line) in lines.iter().enumerate() {
            let mut text = self.fill(line);
            if index + 1 == lines.len() {
                text = self.tell(text, &mut pending).then(self.phrase(&format!("|||{}", clauses::CERTIFIED)));
            }
            let size = if line.len() == "<N>".len() { self.dice.between(1.3, 2.4) } else { 1.1 };
            let align = if lines.len() > 2 { 0.5 } else { align };
            top = self.sheet.set(&text, lane, top, self.body.sized(size, Tone::Body).aligned(align));
        }
        let top = self.captioned(&apart, lane, top);
        let mut top = if pending.contains(&Field::Description) { self.prose(lane, top + 0.5) } else { top };
        for phrases in ["{body}", "{year}年#月|二〇一八年五月|{year}年#月##日|二〇〇九年六月"] {
            let text = self.phrase(phrases);
            top = self.sheet.set(&text, lane, top + 0.3, self.body.aligned(1.0));
        }
        top
    }

    /// Each row that the pending fields allow, in its two parts.
    fn rows(&mut self, rows: &[&str], pending: &mut Vec<Field>) -> Vec<(Text, Text)> {
        let row = |choices: &&str| {
            let (first, second) = self.choose(choices, None, pending)?.split_once(';')?;
            Some((self.fill(first), self.fill(second)))
        };
        rows.iter().filter_map(row).collect()
    }

    /// Whatever the rows of a timeline or an interview have left out.
    fn remainder(&mut self, mut pending: Vec<Field>, lane: Lane, top: f32) -> f32 {
        let described = pending.pop_if(|field| *field == Field::Description).is_some();
        let top = self.captioned(&pending, lane, top);
        if described { self.prose(lane, top + 0.5) } else { top }
    }

    pub(super) fn timeline(&mut self, lane: Lane, top: f32) -> f32 {
        let mut pending = self.choose_fields();
        let hero = self.hero(&mut pending, Arrangement::Bare);
        let mut top = self.set_hero(&hero, lane, top);
        let (stacked, spacing) = (lane.width() < 22.0 || self.dice.chance(0.3), self.dice.between(0.1, 1.2));
        let (left, right) = if stacked { (lane, lane) } else { lane.split(self.dice.between(6.0, 9.0), 1.5) };
        for (time, event) in self.rows(&clauses::EVENTS, &mut pending) {
            let below = self.sheet.set(&time, left, top, self.body.sized(1.0, Tone::Caption));
            top = below.max(self.sheet.set(&event, right, if stacked { below } else { top }, self.body)) + spacing;
        }
        self.remainder(pending, lane, top)
    }

    pub(super) fn interview(&mut self, lane: Lane, mut top: f32) -> f32 {
        let mut pending = self.choose_fields();
        let (asks, answers) = *self.dice.pick(&[("问：", "答："), ("Q ", "A "), ("", ""), ("记者：", "传承人：")]);
        let side = *self.dice.pick(&[0.0, 0.0, 1.0]);
        for (question, answer) in self.rows(&clauses::QUESTIONS, &mut pending) {
            top = self.sheet.set(&question.between(asks, ""), lane, top, self.body.sized(1.0, Tone::Caption));
            top = self.sheet.set(&answer.between(answers, ""), lane, top, self.body.aligned(side)) + 0.4;
        }
        self.remainder(pending, lane, top)
    }
}
