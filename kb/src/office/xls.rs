//! The sheets of an Excel 97–2003 workbook, which WPS's .et files are too.
//!
//! The library gives the values. Formats, and what is hidden, come from the records that [MS-XLS] describes.

use std::collections::HashMap;
use std::io::Cursor;

use office_oxide::cfb::CfbReader;
use office_oxide::xls::{CellValue, XlsDocument};

use super::Failure;
use super::grid::{Cell, Grid, Merge, Room};
use super::shown::Format;
use super::xls_drawings::{self, long, word};

const END: u16 = 0x000a;
const DATE_MODE: u16 = 0x0022;
const PASSWORD: u16 = 0x002f;
const FONT: u16 = 0x0031;
const CONTINUE: u16 = 0x003c;
const OBJECT: u16 = 0x005d;
const COLUMN: u16 = 0x007d;
const SHEET: u16 = 0x0085;
const STYLE: u16 = 0x00e0;
const DRAWING_GROUP: u16 = 0x00eb;
const DRAWING: u16 = 0x00ec;
const ROW: u16 = 0x0208;
const FORMAT: u16 = 0x041e;
const BEGINNING: u16 = 0x0809;
/// In twentieths of a point, and in 256ths of a character: less shows nothing.
const LEAST_HEIGHT: u16 = 40;
const LEAST_WIDTH: u16 = 128;

/// The type and the body of each record of the substream that starts `stream`, and of the charts inside it.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    let mut depth = 0;
    std::iter::from_fn(move || {
        let kind = word(stream, 0);
        let (body, rest) = stream.get(4..)?.split_at_checked(usize::from(word(stream, 2)))?;
        depth += i32::from(kind == BEGINNING) - i32::from(kind == END);
        stream = rest;
        (depth > 0).then_some((kind, body))
    })
}

/// The drawing data of a substream, which is spread over records of this type and the ones that continue them.
fn drawing(stream: &[u8], wanted: u16) -> Vec<u8> {
    let mut data = Vec::new();
    let mut last = 0;
    for (kind, body) in records(stream) {
        last = if kind == CONTINUE { last } else { kind };
        // In a large sheet, an object's record is continued by the drawing.
        if last == wanted || (kind == CONTINUE && last == OBJECT) {
            data.extend(body);
        }
    }
    data
}

/// A flag that says whether each character has two bytes, and then the characters.
fn string(bytes: &[u8]) -> String {
    match bytes.split_first() {
        Some((flags, units)) if flags & 1 == 1 => encoding_rs::UTF_16LE.decode_without_bom_handling(units).0.into(),
        Some((_, units)) => encoding_rs::mem::decode_latin1(units).into(),
        None => String::new(),
    }
}

/// Each style's format, and whether its text is struck out.
fn styles(stream: &[u8]) -> Vec<(Format, bool)> {
    let bodies = |wanted: u16| records(stream).filter(move |&(kind, _)| kind == wanted).map(|(_, body)| body);
    let counts_from_1904 = bodies(DATE_MODE).any(|body| word(body, 0) == 1);
    let codes: HashMap<u16, String> =
        bodies(FORMAT).map(|body| (word(body, 0), string(body.get(4..).unwrap_or_default()))).collect();
    let struck_out: Vec<bool> = bodies(FONT).map(|body| word(body, 2) & 0x08 != 0).collect();
    let style = |body: &[u8]| {
        let (font, id) = (usize::from(word(body, 0)), word(body, 2));
        // There is no font 4.
        let is_struck_out = struck_out.get(font - usize::from(font > 4)) == Some(&true);
        (Format::new(Some(id.into()), codes.get(&id).map(String::as_str), counts_from_1904), is_struck_out)
    };
    bodies(STYLE).map(style).collect()
}

fn mark_hidden(sheet: &[u8], grid: &mut Grid) {
    for (kind, body) in records(sheet) {
        let height = word(body, 6);
        let is_flat = height < LEAST_HEIGHT && word(body, 12) & 0x40 != 0;
        if kind == ROW && (word(body, 12) & 0x20 != 0 || is_flat) {
            grid.hidden_rows.insert(u64::from(word(body, 0)) + 1);
        }
        if kind == COLUMN && (word(body, 8) & 1 != 0 || word(body, 4) < LEAST_WIDTH) {
            grid.hidden_columns.extend(usize::from(word(body, 0))..=usize::from(word(body, 2).min(255)));
        }
    }
}

pub fn read(file: &str, bytes: &[u8], room: &mut Room) -> Result<Vec<Grid>, Failure> {
    let stream = CfbReader::new(Cursor::new(bytes))?.open_stream("Workbook")?;
    if records(&stream).any(|(kind, _)| kind == PASSWORD) {
        return Err(crate::t!("设有密码", "it has a password").into());
    }
    let book = XlsDocument::from_reader(Cursor::new(bytes))?;
    if book.truncated() {
        return Err(crate::t!("文件不完整", "it is cut short").into());
    }
    let start = |body: &[u8]| long(body, 0) as usize;
    let sheets = records(&stream).filter(|&(kind, _)| kind == SHEET);
    let starts: HashMap<String, usize> =
        sheets.map(|(_, body)| (string(body.get(7..).unwrap_or_default()), start(body))).collect();
    let styles = styles(&stream);
    let files = xls_drawings::files(&drawing(&stream, DRAWING_GROUP));
    let plain = (Format::default(), false);

    let mut grids = Vec::new();
    for sheet in &book.sheets {
        let mut grid = Grid::new(file, Some(&sheet.name));
        grid.is_hidden = sheet.hidden;
        let own = starts.get(&sheet.name).and_then(|&start| stream.get(start..)).ok_or("a sheet is missing")?;
        mark_hidden(own, &mut grid);
        for (row, values) in sheet.rows.iter().enumerate().filter(|_| !sheet.hidden) {
            for (column, value) in values.iter().enumerate() {
                let style = sheet.xf.get(row).and_then(|styles| styles.get(column));
                let (format, is_struck_out) = style.and_then(|&style| styles.get(usize::from(style))).unwrap_or(&plain);
                let cell = match value {
                    CellValue::Number(number) => format.number(*number),
                    other => format.text(&other.as_text()),
                };
                grid.put(row as u64 + 1, column, Cell { is_struck_out: *is_struck_out, ..cell }, room)?;
            }
        }
        for (row, column, picture) in
            xls_drawings::placed(&drawing(own, DRAWING), &files).into_iter().filter(|_| !sheet.hidden)
        {
            grid.put_picture(row, column, picture);
        }
        for &(top, bottom, left, right) in &sheet.merged_cells {
            let rows = u64::from(top) + 1..=u64::from(bottom) + 1;
            grid.merges.push(Merge { rows, columns: left.into()..=right.into() });
        }
        grids.push(grid);
    }
    Ok(grids)
}
