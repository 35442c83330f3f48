//! Typesetting. Everything is set in rows; a vertical card is turned into columns at the end.

use docent_scan::ocr::geometry::{Point, Rect};
use docent_shared::card::Label;

use crate::page::{Cell, Ornament, Run, Tone};

/// Labelled characters.
#[derive(Clone, Debug, Default)]
pub struct Text(pub Vec<(char, Label)>);

impl Text {
    pub fn new(text: &str, label: Label) -> Self {
        let later = label.value_of().map_or(label, Label::Inside);
        Self(text.chars().enumerate().map(|(index, c)| (c, if index == 0 { label } else { later })).collect())
    }

    pub fn plain(text: &str) -> Self {
        Self::new(text, Label::Other)
    }

    pub fn then(mut self, other: Text) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn between(self, before: &str, after: &str) -> Self {
        Text::plain(before).then(self).then(Text::plain(after))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// With wide spaces between its characters, to about `width` of them: `姓　　名`.
    pub fn spread(self, width: usize) -> Self {
        let spaces = width.saturating_sub(self.0.len()) * 3 / self.0.len().saturating_sub(1).max(1);
        let pieces: Vec<Vec<(char, Label)>> = self.0.into_iter().map(|piece| vec![piece]).collect();
        Self(pieces.join(&vec![(' ', Label::Other); spaces][..]))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub size: f32,
    pub tone: Tone,
    /// 0 is flush left, 0.5 centred and 1 flush right.
    pub align: f32,
    /// Between characters, in ems.
    pub tracking: f32,
    pub leading: f32,
    /// Of the first line, and of the lines after it.
    pub indent: (f32, f32),
}

impl Style {
    pub fn sized(self, size: f32, tone: Tone) -> Self {
        Self { size, tone, ..self }
    }

    pub fn aligned(self, align: f32) -> Self {
        Self { align, ..self }
    }
}

/// A stretch of the page's width.
#[derive(Clone, Copy, Debug)]
pub struct Lane {
    pub left: f32,
    pub right: f32,
}

impl Lane {
    pub fn width(self) -> f32 {
        self.right - self.left
    }

    /// The part before `width`, and the part after it and a gap.
    pub fn split(self, width: f32, gap: f32) -> (Lane, Lane) {
        (Lane { right: self.left + width, ..self }, Lane { left: self.left + width + gap, ..self })
    }

    pub fn column(self, index: usize, count: usize, gap: f32) -> Lane {
        let step = (self.width() + gap) / count as f32;
        Lane { left: self.left + step * index as f32, right: self.left + step * (index + 1) as f32 - gap }
    }

    pub fn inset(self, margin: f32) -> Lane {
        Lane { left: self.left + margin, right: self.right - margin }
    }

    pub fn rect(self, top: f32, bottom: f32) -> Rect {
        Rect { left: self.left, top, right: self.right, bottom }
    }
}

#[derive(Default)]
pub struct Sheet {
    pub runs: Vec<Run>,
    pub ornaments: Vec<(Ornament, Rect)>,
    /// Latin letters and digits stand upright in their columns, each in a square.
    pub square_latin: bool,
}

impl Sheet {
    fn advance(&self, character: char) -> f32 {
        match character {
            ' ' => 0.33,
            _ if !character.is_ascii() || self.square_latin => 1.0,
            'i' | 'l' | 'j' | 'I' | '.' | ',' | ':' | '|' | '\'' => 0.3,
            'f' | 't' | 'r' | '-' | '(' | ')' | '/' => 0.39,
            'm' | 'w' | 'M' | 'W' | '@' => 0.87,
            'A'..='Z' => 0.67,
            _ => 0.56,
        }
    }

    pub fn width(&self, text: &Text, style: Style) -> f32 {
        text.0.iter().map(|&(c, _)| (self.advance(c) + style.tracking) * style.size).sum()
    }

    /// Sets `text` from `top`, wrapping it, and returns where the next line would start.
    pub fn set(&mut self, text: &Text, lane: Lane, mut top: f32, style: Style) -> f32 {
        let (mut rest, mut indent) = (&text.0[..], style.indent.0);
        while !rest.is_empty() {
            let room = lane.width() - indent;
            let (mut cells, mut used, mut count) = (Vec::new(), 0.0, 0);
            for &(character, label) in rest {
                let advance = self.advance(character) * style.size;
                // Punctuation hangs in the margin rather than start a line.
                if used + advance > room + 0.01 && count > 0 && !("，。、；：）".contains(character) && used <= room)
                {
                    break;
                }
                if !character.is_whitespace() {
                    cells.push(Cell {
                        character,
                        label,
                        rect: Rect::new(used, top, advance, style.size),
                        sideways: false,
                    });
                }
                (used, count) = (used + advance + style.tracking * style.size, count + 1);
            }
            let shift = lane.left + indent + (room - used).max(0.0) * style.align;
            for cell in &mut cells {
                (cell.rect.left, cell.rect.right) = (cell.rect.left + shift, cell.rect.right + shift);
            }
            if !cells.is_empty() {
                self.runs.push(Run { cells, size: style.size, tone: style.tone, vertical: false });
            }
            (rest, indent, top) = (&rest[count..], style.indent.1, top + style.size * style.leading);
        }
        top
    }

    /// As [`Sheet::set`], in `count` columns of about one height.
    pub fn set_in_columns(&mut self, text: &Text, lane: Lane, top: f32, style: Style, count: usize) -> f32 {
        let (first, gutter) = (self.runs.len(), 2.2);
        self.set(text, lane.column(0, count, gutter), top, style);
        let rows = (self.runs.len() - first).div_ceil(count).max(2);
        let height = rows as f32 * style.size * style.leading;
        for (column, runs) in self.runs[first..].chunks_mut(rows).enumerate() {
            let (across, up) = (lane.column(column, count, gutter).left - lane.left, column as f32 * height);
            for rect in runs.iter_mut().flat_map(|run| &mut run.cells).map(|cell| &mut cell.rect) {
                *rect = Rect::new(rect.left + across, rect.top - up, rect.width(), rect.height());
            }
        }
        top + height
    }

    /// Sets `text` downwards from `corner` on a page of rows, a character every `step`.
    pub fn set_column(&mut self, text: &Text, corner: Point, size: f32, step: f32) {
        let cell = |(number, &(character, label)): (usize, &(char, Label))| Cell {
            character,
            label,
            rect: Rect::new(corner.x, corner.y + step * number as f32, size, size),
            sideways: false,
        };
        let cells: Vec<Cell> = text.0.iter().enumerate().map(cell).filter(|cell| cell.character != ' ').collect();
        if !cells.is_empty() {
            self.runs.push(Run { cells, size, tone: Tone::Display, vertical: true });
        }
    }

    /// Moves some of the runs down.
    pub fn lower(&mut self, runs: std::ops::Range<usize>, distance: f32) {
        for cell in self.runs[runs].iter_mut().flat_map(|run| &mut run.cells) {
            (cell.rect.top, cell.rect.bottom) = (cell.rect.top + distance, cell.rect.bottom + distance);
        }
    }

    pub fn rule(&mut self, from: Point, to: Point) {
        self.ornaments
            .push((Ornament::Rule, Rect { left: from.x, top: from.y, right: to.x + 0.05, bottom: to.y + 0.05 }));
    }

    pub fn rule_across(&mut self, lane: Lane, y: f32) {
        self.rule(Point::new(lane.left, y), Point::new(lane.right, y));
    }

    /// Turns rows into columns that run from the right of a page `width` wide, starting at `top`.
    pub fn turn_into_columns(&mut self, width: f32, top: f32) {
        let turn = |rect: Rect| Rect {
            left: width - rect.bottom,
            right: width - rect.top,
            top: top + rect.left,
            bottom: top + rect.right,
        };
        for run in &mut self.runs {
            run.vertical = true;
            for cell in &mut run.cells {
                cell.rect = turn(cell.rect);
                cell.sideways = "（）()《》「」【】—－-…".contains(cell.character)
                    || (cell.character.is_ascii() && !self.square_latin);
            }
        }
        self.ornaments.iter_mut().for_each(|(_, rect)| *rect = turn(*rect));
        self.square_latin = false;
    }
}
