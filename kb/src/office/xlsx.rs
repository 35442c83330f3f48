//! The sheets of an xlsx workbook. Calamine gives the values, and a second pass over the XML what is hidden.

use std::collections::{BTreeSet, HashMap};
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Style, Xlsx};
use quick_xml::events::{BytesStart, Event};

use super::drawings::{self, Extents};
use super::grid::{Cell, Grid, Merge, Room, SHEET_WIDTH};
use super::package::{Package, attribute, named, parse};
use super::shown::Format;
use super::{Failure, Picture};

const WORKBOOK: &str = "xl/workbook.xml";
/// A row under this many points, or a column under this many characters, shows nothing.
const LEAST_HEIGHT: f64 = 2.0;
const LEAST_WIDTH: f64 = 0.5;

/// What a sheet's XML says beside its values.
#[derive(Default)]
struct Layout {
    extents: Extents,
    /// The formulas that have no stored result, by row and column.
    uncomputed: BTreeSet<(u64, usize)>,
    /// The cells that show one of WPS's pictures, and that picture's name.
    shown_pictures: HashMap<(u64, usize), String>,
    drawing: Option<String>,
}

pub fn read(file: &str, bytes: &[u8], package: &mut Package, room: &mut Room) -> Result<Vec<Grid>, Failure> {
    let mut book = Xlsx::new(Cursor::new(bytes))?;
    let parts = sheet_parts(package)?;
    let wps_pictures = drawings::by_name(package, "xl/cellimages.xml")?;
    // Excel's own pictures in cells are the ones without a name.
    let mut excel_pictures = book.pictures_with_metadata();
    excel_pictures.retain(|picture| picture.name.is_empty());

    let mut grids = Vec::new();
    for sheet in book.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let mut grid = Grid::new(file, Some(&sheet.name));
        grid.is_hidden = sheet.visible != SheetVisible::Visible;
        if !grid.is_hidden {
            let part = parts.get(&sheet.name).ok_or("a sheet is missing")?;
            let layout = layout(&package.bytes(part)?.ok_or("a sheet is missing")?, &mut grid)?;
            values(&mut book, &sheet.name, &mut grid, room)?;
            for &(row, column) in &layout.uncomputed {
                grid.put(row, column, Cell { is_uncomputed: true, ..Cell::default() }, room)?;
            }
            for (&(row, column), name) in &layout.shown_pictures {
                let pictures = vec![wps_pictures.get(name).cloned().unwrap_or_default()];
                grid.put(row, column, Cell { pictures, ..Cell::default() }, room)?;
            }
            let links = package.links(part)?;
            let mut floating = match layout.drawing.and_then(|id| links.get(&id)) {
                Some(drawing) => drawings::floating(package, drawing, &layout.extents)?,
                None => Vec::new(),
            };
            for picture in excel_pictures.extract_if(.., |picture| picture.sheet_name == sheet.name) {
                let (row, column) = (u64::from(picture.row) + 1, picture.col as usize);
                // Such a cell's value is an error, for programs that can't show the picture.
                let cells = grid.lines.get_mut(&row).map(|line| &mut line.cells);
                if let Some(cell) = cells.and_then(|cells| cells.get_mut(&column)).filter(|cell| cell.text == "#VALUE!")
                {
                    cell.text.clear();
                    floating.push((row, column, Picture { file: picture.data.into(), ..Picture::default() }));
                }
            }
            for (row, column, picture) in floating {
                grid.put_picture(row, column, picture);
            }
        }
        grids.push(grid);
    }
    Ok(grids)
}

/// Each sheet's part, by the sheet's name.
fn sheet_parts(package: &mut Package) -> Result<HashMap<String, String>, Failure> {
    let links = package.links(WORKBOOK)?;
    let text = package.text(WORKBOOK)?.unwrap_or_default();
    let workbook = parse(&text)?;
    let sheets = named(workbook.root(), "sheet");
    Ok(sheets
        .filter_map(|sheet| Some((attribute(sheet, "name")?.into(), links.get(attribute(sheet, "id")?)?.clone())))
        .collect())
}

fn values(book: &mut Xlsx<Cursor<&[u8]>>, sheet: &str, grid: &mut Grid, room: &mut Room) -> Result<(), Failure> {
    for region in book.merge_cells_by_sheet_name(sheet)? {
        grid.merges.push(Merge {
            rows: u64::from(region.start.0) + 1..=u64::from(region.end.0) + 1,
            columns: region.start.1 as usize..=region.end.1 as usize,
        });
    }
    let counts_from_1904 = book.has_1904_epoch();
    let mut cells = book.worksheet_cells_reader(sheet)?;
    let style = |style: &Style| {
        let number = style.number_format.as_ref();
        let code = number.map(|number| number.format_code.as_str());
        let format = Format::new(number.and_then(|number| number.format_id), code, counts_from_1904);
        (format, style.font.as_ref().is_some_and(|font| font.strikethrough))
    };
    let styles: Vec<(Format, bool)> = cells.styles().iter().map(style).collect();
    let plain = (Format::default(), false);
    while let Some((stored, style)) = cells.next_cell_with_style_id()? {
        let (format, is_struck_out) = styles.get(style).unwrap_or(&plain);
        let cell = match stored.get_value() {
            DataRef::String(text) | DataRef::DurationIso(text) => format.text(text),
            DataRef::SharedString(text) => format.text(text),
            DataRef::DateTimeIso(text) => format.text(text.split('T').next().unwrap_or_default()),
            DataRef::Int(number) => format.number(*number as f64),
            DataRef::Float(number) => format.number(*number),
            DataRef::DateTime(time) => format.number(time.as_f64()),
            DataRef::Bool(flag) => format.text(&flag.to_string()),
            DataRef::Error(error) => format.text(&error.to_string()),
            DataRef::Empty => continue,
        };
        let (row, column) = stored.get_position();
        grid.put(u64::from(row) + 1, column as usize, Cell { is_struck_out: *is_struck_out, ..cell }, room)?;
    }
    Ok(())
}

fn value(element: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = element.attributes().flatten();
    attributes.find(|attribute| attribute.key.local_name().as_ref() == name).map(|attribute| attribute.value.into())
}

fn number(element: &BytesStart, name: &str) -> Option<f64> {
    value(element, name)?.trim().parse().ok()
}

fn is_hidden(element: &BytesStart) -> bool {
    value(element, "hidden").is_some_and(|flag| !matches!(flag.trim(), "0" | "false"))
}

/// The row and the column of a reference such as `C12`.
fn position(reference: &str) -> Option<(u64, usize)> {
    let (letters, digits) = reference.split_at(reference.find(|c: char| !c.is_ascii_alphabetic())?);
    let place = |letter: u8| usize::from(letter.to_ascii_uppercase() - b'A') + 1;
    let column = letters.bytes().take(4).fold(0, |column, letter| 26 * column + place(letter));
    Some((digits.parse().ok()?, column.checked_sub(1)?))
}

/// Marks the grid's hidden rows and columns too.
fn layout(xml: &[u8], grid: &mut Grid) -> Result<Layout, Failure> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut layout = Layout::default();
    // Rows and cells need not say where they are, if each follows the one before.
    let mut row = 0;
    let mut next_column = 0;
    let mut cell = (0, 0);
    let mut is_text = false;
    loop {
        let element = match reader.read_event()? {
            Event::Start(element) => element,
            Event::Eof => return Ok(layout),
            _ => continue,
        };
        match element.local_name().as_ref() {
            "sheetFormatPr" => layout.extents.usual_height = number(&element, "defaultRowHeight"),
            "col" => {
                let [first, last] = ["min", "max"].map(|end| number(&element, end).unwrap_or(1.0) as usize);
                let width = if is_hidden(&element) { Some(0.0) } else { number(&element, "width") };
                let columns = first.saturating_sub(1)..last.min(SHEET_WIDTH);
                if let Some(width) = width {
                    layout.extents.widths.extend(columns.clone().map(|column| (column as u64, width)));
                    grid.hidden_columns.extend(columns.filter(|_| width < LEAST_WIDTH));
                }
            }
            "row" => {
                row = number(&element, "r").map_or(row + 1, |number| number as u32 as u64);
                next_column = 0;
                if let Some(height) = if is_hidden(&element) { Some(0.0) } else { number(&element, "ht") } {
                    layout.extents.heights.insert(row.saturating_sub(1), height);
                    grid.hidden_rows.extend((height < LEAST_HEIGHT).then_some(row));
                }
            }
            "c" => {
                cell = value(&element, "r").and_then(|reference| position(&reference)).unwrap_or((row, next_column));
                next_column = cell.1 + 1;
                is_text = value(&element, "t").is_some_and(|kind| kind == "str");
            }
            "f" if element.name().prefix().is_none_or(|prefix| prefix.as_ref() != "xm") => {
                let formula = reader.read_text(element.name())?.replace("&quot;", "\"");
                match formula.split_once("DISPIMG(\"").and_then(|(_, rest)| rest.split('"').next()) {
                    Some(name) => drop(layout.shown_pictures.insert(cell, name.to_owned())),
                    None => drop(layout.uncomputed.insert(cell)),
                }
            }
            // Only a formula for text can have an empty result.
            "v" if is_text || !reader.read_text(element.name())?.is_empty() => drop(layout.uncomputed.remove(&cell)),
            "is" => drop(layout.uncomputed.remove(&cell)),
            "drawing" => layout.drawing = value(&element, "id"),
            _ => {}
        }
    }
}
