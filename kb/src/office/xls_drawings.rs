//! The pictures of an xls workbook, and the cells that they stand over, from the records that [MS-ODRAW] describes.

use std::sync::Arc;

use super::Picture;

const FILE: u16 = 0xf007;
const SHAPE: u16 = 0xf004;
const PROPERTIES: u16 = 0xf00b;
const ANCHOR: u16 = 0xf010;
/// The ids of a shape's properties: its crops at the left, top, right and bottom, and its file's number from 1.
const CROPS: [u16; 4] = [0x0102, 0x0100, 0x0103, 0x0101];
const FILE_NUMBER: u16 = 0x0104;

pub fn word(bytes: &[u8], at: usize) -> u16 {
    bytes.get(at..at + 2).map_or(0, |pair| u16::from_le_bytes([pair[0], pair[1]]))
}

pub fn long(bytes: &[u8], at: usize) -> u32 {
    u32::from(word(bytes, at)) | u32::from(word(bytes, at + 2)) << 16
}

/// Each record's type, instance and body. A container's records follow it, and it has no body of its own.
fn records(mut drawing: &[u8]) -> impl Iterator<Item = (u16, usize, &[u8])> {
    std::iter::from_fn(move || {
        let (options, kind) = (word(drawing, 0), word(drawing, 2));
        let length = if options & 0xf == 0xf { 0 } else { long(drawing, 4) as usize };
        let (body, rest) = drawing.get(8..)?.split_at_checked(length)?;
        drawing = rest;
        Some((kind, usize::from(options >> 4), body))
    })
}

/// The workbook's picture files, in order.
pub fn files(group: &[u8]) -> Vec<Arc<[u8]>> {
    let file = |entry: &[u8]| -> Option<Arc<[u8]>> {
        let (_, instance, body) = records(entry.get(36 + usize::from(*entry.get(33)?)..)?).next()?;
        // One hash of 16 bytes, or two, and a tag.
        Some(body.get(17 + 16 * (instance & 1)..)?.into())
    };
    records(group).filter(|&(kind, ..)| kind == FILE).map(|(.., entry)| file(entry).unwrap_or_default()).collect()
}

/// The pictures of a sheet's drawing, each with its row and column.
pub fn placed(drawing: &[u8], files: &[Arc<[u8]>]) -> Vec<(u64, usize, Picture)> {
    let mut placed = Vec::new();
    let mut picture = None;
    for (kind, count, body) in records(drawing) {
        match kind {
            SHAPE => picture = None,
            PROPERTIES => {
                let property = |id: u16| {
                    body.chunks_exact(6).take(count).find(|own| word(own, 0) & 0x3fff == id).map(|own| long(own, 2))
                };
                let crop = CROPS.map(|id| (property(id).unwrap_or(0) as i32 as f32 / 65_536.0).clamp(0.0, 1.0));
                let file = property(FILE_NUMBER).and_then(|number| files.get((number as usize).checked_sub(1)?));
                picture = file.map(|file| Picture { file: file.clone(), crop });
            }
            ANCHOR => {
                // Offsets are in 1,024ths of a column and 256ths of a row. A corner often strays into the cell before.
                let own = |at: usize, whole: u16| {
                    let (first, last) = (word(body, at), word(body, at + 8));
                    usize::from(first) + usize::from(word(body, at + 2) > whole / 2 && last > first)
                };
                placed.extend(picture.take().map(|picture| (own(6, 256) as u64 + 1, own(2, 1024), picture)));
            }
            _ => {}
        }
    }
    placed
}
