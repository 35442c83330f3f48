//! What OCR would make of a page, without drawing it: boxes that merge and split, with misread
//! characters, and a label for each.

use docent_catalogue::text::is_han;
use docent_scan::ocr::geometry::{Perspective, Point, Rect};
use docent_scan::ocr::{Glyph, TextLine, columns};
use docent_shared::card::Label;
use unicode_normalization::UnicodeNormalization;

use crate::lesson::Boxes;
use crate::page::{Cell, Condition, Page};
use crate::{Dice, Source};

const PIXELS_PER_EM: f32 = 28.0;

/// How well this one page is read.
struct Reader<'a> {
    source: &'a Source,
    dice: &'a mut Dice,
    /// The gap, in ems, at which the detector is as likely to split a line as not.
    split_gap: f32,
    padding: f32,
    misread: f32,
    place: Box<dyn Fn(Point) -> Point>,
}

pub fn simulate(page: &Page, source: &Source, dice: &mut Dice) -> Boxes<Label> {
    let (pose, size) = (Perspective::onto(&page.pose(dice)), page.size);
    let mut reader = Reader {
        source,
        split_gap: dice.between(0.6, 1.7),
        padding: dice.between(0.08, 0.28),
        misread: if page.condition == Condition::Worn { dice.between(0.005, 0.06) } else { dice.between(0.0, 0.012) },
        place: Box::new(move |point| pose.apply(Point::new(point.x / size.x, point.y / size.y)) * PIXELS_PER_EM),
        dice,
    };
    let mut boxes = Boxes { lines: Vec::new(), labels: Vec::new() };
    for vertical in [false, true] {
        for band in bands(page, vertical) {
            for cells in band.chunk_by(|a, b| !reader.splits(a, b)).collect::<Vec<_>>() {
                reader.read(cells, vertical, &mut boxes);
            }
        }
    }
    // Ornaments, stains and things behind the card are sometimes read as a character or two.
    while reader.dice.chance(0.15) {
        let size = reader.dice.between(0.6, 2.5);
        let (x, y) = (reader.dice.between(-1.0, page.size.x), reader.dice.between(-1.0, page.size.y));
        let stray = |index: usize| {
            let character = if reader.dice.chance(0.5) {
                source.character(reader.dice)
            } else {
                *reader.dice.pick(&['0', '1', 'O', 'c', '.', '一', '口', '-', '8'])
            };
            Cell {
                character,
                label: Label::Other,
                rect: Rect::new(x + size * index as f32, y, size, size),
                sideways: false,
            }
        };
        let cells: Vec<Cell> = (0..1 + usize::from(size < 1.0)).map(stray).collect();
        reader.read(&cells, false, &mut boxes);
    }
    let columns = columns::of(&boxes.lines);
    Boxes {
        lines: columns.iter().map(|column| columns::joined(&boxes.lines, column)).collect(),
        labels: columns
            .iter()
            .map(|column| column.iter().flat_map(|&line| boxes.labels[line].clone()).collect())
            .collect(),
    }
}

/// The cells that lie level with each other, in order. Columns are turned to lie as rows.
fn bands(page: &Page, vertical: bool) -> Vec<Vec<Cell>> {
    let lay = |cell: &Cell| {
        let Rect { left, top, right, bottom } = cell.rect;
        Cell {
            rect: if vertical { Rect { left: top, right: bottom, top: -right, bottom: -left } } else { cell.rect },
            ..*cell
        }
    };
    let mut bands: Vec<Vec<Cell>> = Vec::new();
    for run in page.runs.iter().filter(|run| run.vertical == vertical) {
        let cells: Vec<Cell> = run.cells.iter().map(lay).collect();
        let own = cells[0].rect;
        let level =
            |band: &&mut Vec<Cell>| band[0].rect.overlap_y(&own) > 0.8 * own.height().min(band[0].rect.height());
        match bands.iter_mut().find(level) {
            Some(band) => band.extend(cells),
            None => bands.push(cells),
        }
    }
    bands.iter_mut().for_each(|band| band.sort_by(|a, b| a.rect.left.total_cmp(&b.rect.left)));
    bands
}

/// The white between two cells' ink, in ems of the smaller.
fn gap(a: &Cell, b: &Cell) -> f32 {
    let hollow = if "：，。、；）】".contains(a.character) { 0.45 * a.rect.width() } else { 0.0 };
    (b.rect.left - a.rect.right + hollow) / a.rect.height().min(b.rect.height())
}

impl Reader<'_> {
    fn splits(&mut self, a: &Cell, b: &Cell) -> bool {
        let unlike = (a.rect.height() / b.rect.height()).ln().abs();
        let gap = gap(a, b);
        (gap > 0.5 && gap + unlike + self.dice.jitter(0.5) > self.split_gap) || self.dice.chance(self.misread * 0.15)
    }

    fn read(&mut self, cells: &[Cell], vertical: bool, boxes: &mut Boxes<Label>) {
        if self.dice.chance(self.misread * 0.4 + if cells.len() == 1 { 0.02 } else { 0.0 }) {
            return;
        }
        let ink = Rect::around(cells.iter().flat_map(|cell| cell.rect.quad().0));
        let mut pad = |extra: f32| (self.padding + extra + self.dice.jitter(0.1)) * ink.height().powf(0.8);
        let rect = Rect {
            left: ink.left - pad(0.04),
            top: ink.top - pad(0.0),
            right: ink.right + pad(0.04),
            bottom: ink.bottom + pad(0.0),
        };

        let (mut glyphs, mut labels) = (Vec::new(), Vec::<Label>::new());
        // When the first character of a value is lost, the next one begins it.
        let mut unbegun = None;
        for (index, cell) in cells.iter().enumerate() {
            if let Label::Begin(field) = cell.label {
                unbegun = Some(field);
            }
            let mut after_space = index > 0
                && gap(&cells[index - 1], cell) > 0.25
                && self.dice.chance(if cell.character.is_ascii() { 0.75 } else { 0.3 });
            let read = self.characters(cell.character);
            for (part, &character) in read.iter().enumerate() {
                let x = cell.rect.left
                    + cell.rect.width() * (part as f32 + 0.5) / read.len() as f32
                    + self.dice.jitter(0.2) * ink.height();
                let confidence = if character == cell.character { 0.99 } else { self.dice.between(0.4, 1.0) };
                glyphs.push(Glyph {
                    character,
                    at: (x - rect.left) / rect.width(),
                    confidence,
                    after_space: std::mem::take(&mut after_space),
                });
                labels.push(match cell.label.value_of() {
                    Some(field) if unbegun.take() == Some(field) => Label::Begin(field),
                    Some(field) => Label::Inside(field),
                    None => cell.label,
                });
            }
        }
        if glyphs.is_empty() {
            return;
        }
        let stand = |point: Point| if vertical { point.across() } else { point };
        let tilt = self.dice.jitter(0.12) * ink.height() / rect.width().max(4.0);
        let quad =
            rect.quad().map(|point| (self.place)(stand(point + Point::new(0.0, (point.x - rect.centre().x) * tilt))));
        // Nothing tells the detector that a lone character belongs to a column.
        let lone = vertical && quad.aspect() < 1.25;
        boxes.lines.push(TextLine { quad: if lone { quad.turned(3) } else { quad }, glyphs });
        boxes.labels.push(labels);
    }

    /// What one printed character is read as: mostly itself, sometimes another, several or none.
    fn characters(&mut self, printed: char) -> Vec<char> {
        let dice = &mut *self.dice;
        let read: String = match printed {
            'Ⅰ'..='Ⅹ' => match dice.count(0, 9) {
                0..=2 => printed.into(),
                3..=7 => printed.nfkc().collect(),
                8 => printed.nfkc().map(|c| if c == 'I' { *dice.pick(&['l', '1', 'I', '|']) } else { c }).collect(),
                _ => dice.word("Ⅶ|Ⅷ|VI|VⅢ|ⅦI|W|M|Ⅲ|II|N|皿|V|").into(),
            },
            '…' | '>' | '●' if dice.chance(0.5) => dice.word("||.|·").into(),
            '〇' if dice.chance(0.5) => dice.word("O|0|○|o").into(),
            '—' | '－' | '-' if dice.chance(0.15) => dice.word("-|一|—").into(),
            '｜' | '|' if dice.chance(0.6) => dice.word("||丨|1|I|l").into(),
            '•' | '◆' | '■' | '○' | '·' if dice.chance(0.3) => dice.word("||·|.").into(),
            '：' | ':' | '，' | '。' | '、' | '「' | '」' | '“' | '”' | '/' if dice.chance(0.04 + self.misread) => {
                dice.word("||,|.|;").into()
            }
            _ if !dice.chance(self.misread) => printed.into(),
            _ if dice.chance(0.3) => String::new(),
            _ if is_han(printed) => self.source.character(dice).into(),
            _ => dice.word("0|1|3|8|l|o|c|e|S").into(),
        };
        read.chars().collect()
    }
}
