//! The sheets of an xlsx workbook, with each cell as its owner sees it.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::Problem;
use super::grid::{Grid, MAX_COLUMNS, MAX_ROWS};

const MAX_UNPACKED_MEGABYTES: u64 = 512;
const MAX_BYTES: u64 = MAX_UNPACKED_MEGABYTES * 1_000_000;
/// Excel's own formats of a year and a month: `mmm-yy`, and the Chinese `yyyy"年"m"月"` under its four numbers.
const MONTH_FORMATS: [u32; 5] = [17, 27, 36, 50, 57];

type Failure = Box<dyn Error>;

fn too_large() -> Failure {
    format!("it unpacks to more than the limit of {MAX_UNPACKED_MEGABYTES} MB").into()
}

pub fn read(file: &str, bytes: &[u8]) -> Result<Vec<Grid>, Problem> {
    let sheets = || -> Result<Vec<Grid>, Failure> {
        check_size(bytes)?;
        let (mut book, mut room) = (Xlsx::new(Cursor::new(bytes))?, MAX_BYTES);
        let sheets = book.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
        let read = |sheet: calamine::Sheet| {
            let (name, is_hidden) = (format!("{file}, sheet {}", sheet.name), sheet.visible != SheetVisible::Visible);
            let rows = if is_hidden { Vec::new() } else { rows(&mut book, &sheet.name, &mut room)? };
            Ok(Grid { name, sheet: Some(sheet.name), rows, is_hidden })
        };
        sheets.map(read).collect()
    };
    sheets().map_err(|cause| Problem::new(file, None, format!("the workbook can't be read: {cause}")))
}

/// By the sizes that it states, and then by unpacking, since those may lie.
fn check_size(bytes: &[u8]) -> Result<(), Failure> {
    let (mut archive, mut room) = (zip::ZipArchive::new(Cursor::new(bytes))?, MAX_BYTES);
    if archive.decompressed_size().is_some_and(|size| size > u128::from(MAX_BYTES)) {
        return Err(too_large());
    }
    for index in 0..archive.len() {
        let size = std::io::copy(&mut archive.by_index(index)?.take(room + 1), &mut std::io::sink())?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

/// `room` is the text that may still come. A shared string or a merged cell counts each time that it is used.
fn rows(book: &mut Xlsx<Cursor<&[u8]>>, sheet: &str, room: &mut u64) -> Result<Vec<(u64, Vec<String>)>, Failure> {
    let format = |style: &calamine::Style| {
        style.number_format.as_ref().map(|format| (format.format_id, format.format_code.to_lowercase()))
    };
    let merged = book.merge_cells_by_sheet_name(sheet)?;
    let mut rows: BTreeMap<u32, Vec<String>> = BTreeMap::new();
    let mut put = |row: &mut Vec<String>, column: u32, text: String| -> Result<(), Failure> {
        *room = room.checked_sub(text.len() as u64 + 8).ok_or_else(too_large)?;
        if column as usize >= MAX_COLUMNS {
            return Err(format!("sheet {sheet} is over the limit of {MAX_COLUMNS} columns").into());
        }
        row.resize(row.len().max(column as usize + 1), String::new());
        row[column as usize] = text;
        Ok(())
    };

    let mut cells = book.worksheet_cells_reader(sheet)?;
    let formats: Vec<_> = cells.styles().iter().map(|style| format(style).unwrap_or_default()).collect();
    while let Some((cell, style)) = cells.next_cell_with_style_id()? {
        let ((row, column), text) =
            (cell.get_position(), shown(cell.get_value(), formats.get(style).unwrap_or(&Default::default())));
        if !text.trim().is_empty() {
            put(rows.entry(row).or_default(), column, text)?;
        }
        if rows.len() > MAX_ROWS + 1 {
            return Err(format!("sheet {sheet} is over the limit of {MAX_ROWS} rows").into());
        }
    }
    // A cell that is merged downwards belongs to each of its rows.
    for region in merged.iter().filter(|region| region.start.0 < region.end.0) {
        let Some(text) = rows.get(&region.start.0).and_then(|row| row.get(region.start.1 as usize)).cloned() else {
            continue;
        };
        rows.range_mut(region.start.0..=region.end.0)
            .try_for_each(|(_, row)| put(row, region.start.1, text.clone()))?;
    }
    Ok(rows.into_iter().map(|(row, cells)| (u64::from(row) + 1, cells)).collect())
}

fn shown(value: &DataRef, (number, code): &(Option<u32>, String)) -> String {
    match value {
        DataRef::String(text) | DataRef::DurationIso(text) => text.replace("\r\n", "\n"),
        DataRef::SharedString(text) => text.replace("\r\n", "\n"),
        DataRef::DateTimeIso(text) => text.split('T').next().unwrap_or_default().to_owned(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(value) if number.is_some_and(|own| MONTH_FORMATS.contains(&own)) => {
            super::cells::serial_date(*value).map_or(value.to_string(), |date| date[.."YYYY-MM".len()].to_owned())
        }
        // 1953.10 is October, and 007 an id.
        DataRef::Float(value) if *number == Some(2) || code.trim_end_matches(['_', ' ']) == "0.00" => {
            format!("{value:.2}")
        }
        DataRef::Float(value) if code.len() > 1 && code.bytes().all(|byte| byte == b'0') => {
            format!("{value:0width$}", width = code.len().min(30))
        }
        DataRef::Float(value) => value.to_string(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::DateTime(time) if !(1.0..80_000.0).contains(&time.as_f64()) => time.as_f64().to_string(),
        DataRef::DateTime(time) => {
            let (year, month, day, ..) = time.to_ymd_hms_milli();
            let is_month =
                number.is_some_and(|own| MONTH_FORMATS.contains(&own)) || (code.contains('y') && !code.contains('d'));
            if is_month { format!("{year}-{month:02}") } else { format!("{year}-{month:02}-{day:02}") }
        }
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}
