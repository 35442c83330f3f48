//! Takes the tags out of sound and video: where, when and by whom they were recorded, titles and cover pictures.
//!
//! The sound and the pictures stay as they are. In MP4 and WebM a tag is blanked in place, since other parts of
//! the file point at fixed offsets.

use std::io::Cursor;
use std::ops::Range;

use lofty::config::{ParseOptions, WriteOptions};
use lofty::file::{FileType, TaggedFileExt};
use lofty::probe::Probe;

/// Deeper nesting than any real file has.
const MAX_DEPTH: usize = 10;

/// `None` if it is damaged, or in no format whose tags can be found. The format is told by the content.
pub fn without_tags(mut file: Vec<u8>) -> Option<Vec<u8>> {
    let whole = 0..file.len();
    match file[..] {
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => return wave(&file),
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => mp4(&mut file, whole, 0)?,
        [0x1a, 0x45, 0xdf, 0xa3, ..] => webm(&mut file)?,
        _ => return mp3_or_ogg(file),
    }
    Some(file)
}

fn mp3_or_ogg(file: Vec<u8>) -> Option<Vec<u8>> {
    let mut file = Cursor::new(file);
    let options = ParseOptions::new().read_properties(false);
    let tagged = Probe::new(&mut file).options(options).guess_file_type().ok()?.read().ok()?;
    if !matches!(tagged.file_type(), FileType::Mpeg | FileType::Aac | FileType::Vorbis | FileType::Opus) {
        return None;
    }
    for tag in tagged.tags() {
        file.set_position(0);
        tag.tag_type().remove_from(&mut file, WriteOptions::new().preferred_padding(0)).ok()?;
    }
    Some(file.into_inner())
}

/// Keeps the chunks that playing needs.
fn wave(file: &[u8]) -> Option<Vec<u8>> {
    let mut kept = b"WAVE".to_vec();
    let mut rest = &file[12..];
    let mut has_sound = false;
    while let Some(size) = rest.get(4..8) {
        let size = u32::from_le_bytes(size.try_into().ok()?) as usize;
        let (chunk, after) = rest.split_at(size.next_multiple_of(2).saturating_add(8).min(rest.len()));
        if matches!(&chunk[..4], b"fmt " | b"fact" | b"data") {
            kept.extend(chunk);
        }
        has_sound |= chunk.starts_with(b"data");
        rest = after;
    }
    has_sound.then(|| [b"RIFF", &(kept.len() as u32).to_le_bytes()[..], &kept].concat())
}

fn big_endian(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

/// An MP4 file is a tree of boxes.
struct Mp4Box {
    kind: [u8; 4],
    start: usize,
    body: Range<usize>,
}

fn boxes(file: &[u8], within: Range<usize>) -> Option<Vec<Mp4Box>> {
    let mut found = Vec::new();
    let mut start = within.start;
    while start + 8 <= within.end {
        let (header, size) = match big_endian(&file[start..start + 4]) {
            0 => (8, within.end - start),
            1 => (16, big_endian(file.get(start + 8..start + 16)?)),
            size => (8, size),
        };
        let end = start.checked_add(size).filter(|&end| size >= header && end <= within.end)?;
        found.push(Mp4Box { kind: file[start + 4..start + 8].try_into().ok()?, start, body: start + header..end });
        start = end;
    }
    Some(found)
}

/// The body of the box at the end of `path`.
fn descend(file: &[u8], within: Range<usize>, path: &[&[u8; 4]]) -> Option<Range<usize>> {
    path.iter()
        .try_fold(within, |within, kind| Some(boxes(file, within)?.into_iter().find(|own| own.kind == **kind)?.body))
}

fn mp4(file: &mut [u8], within: Range<usize>, depth: usize) -> Option<()> {
    for Mp4Box { kind, start, body } in boxes(file, within).filter(|_| depth < MAX_DEPTH)? {
        let is_kept = match &kind {
            b"trak" => {
                let handler = descend(file, body.clone(), &[b"mdia", b"hdlr"])?;
                let is_played = matches!(file[handler].get(8..12)?, b"vide" | b"soun");
                // Cameras and drones log their position in a track of its own.
                if !is_played {
                    blank_samples(file, body.clone())?;
                }
                is_played
            }
            b"udta" | b"meta" | b"uuid" | b"free" | b"skip" | b"tref" => false,
            b"ftyp" | b"moov" | b"mdat" | b"moof" | b"mfra" | b"sidx" => true,
            _ => depth > 0,
        };
        if !is_kept {
            file[start + 4..start + 8].copy_from_slice(b"free");
            file[body].fill(0);
        } else if matches!(&kind, b"moov" | b"trak" | b"mdia" | b"minf") {
            mp4(file, body, depth + 1)?;
        } else if matches!(&kind, b"mvhd" | b"tkhd" | b"mdhd") {
            // The times of creation and of the last change, whose width depends on the version.
            let header = &mut file[body];
            let width = if *header.first()? == 1 { 16 } else { 8 };
            header.get_mut(4..4 + width)?.fill(0);
        }
    }
    Some(())
}

fn blank_samples(file: &mut [u8], track: Range<usize>) -> Option<()> {
    let tables = descend(file, track, &[b"mdia", b"minf", b"stbl"])?;
    let numbers = |kind: &[u8; 4], skip: usize, width: usize| -> Option<Vec<usize>> {
        Some(file[descend(file, tables.clone(), &[kind])?].get(skip..)?.chunks_exact(width).map(big_endian).collect())
    };
    let offsets = numbers(b"stco", 8, 4).or_else(|| numbers(b"co64", 8, 8))?;
    // Triples of a first chunk, and the samples in each chunk from there on.
    let runs = numbers(b"stsc", 8, 4)?;
    // The size of every sample or else 0, their count, and then each one's size.
    let sizes = numbers(b"stsz", 4, 4)?;
    let (&common, mut own) = (sizes.first()?, sizes.iter().skip(2));
    let mut runs = runs.chunks_exact(3).peekable();
    let mut count = 0;
    for (chunk, offset) in (1..).zip(offsets) {
        count = runs.next_if(|run| run[0] <= chunk).map_or(count, |run| run[1]);
        let length = if common > 0 { common.checked_mul(count)? } else { own.by_ref().take(count).sum() };
        file.get_mut(offset..offset.checked_add(length)?)?.fill(0);
    }
    // A fragmented file keeps its samples where these tables don't tell.
    (count > 0).then_some(())
}

/// A WebM file is a run of elements, each an id, a size and a body. The first byte of a number says how long it is.
fn webm(file: &mut [u8]) -> Option<()> {
    const SEGMENT: usize = 0x1853_8067;
    const INFO: usize = 0x1549_a966;
    const TRACKS: usize = 0x1654_ae6b;
    const TRACK: usize = 0xae;
    const CLUSTER: usize = 0x1f43_b675;
    const VOID: u8 = 0xec;
    /// Tags, attachments, chapters, the title, the date, a track's name, and checksums, which would no longer hold.
    const BLANKED: [usize; 7] = [0x1254_c367, 0x1941_a469, 0x1043_a770, 0x7ba9, 0x4461, 0x536e, 0xbf];

    let mut start = 0;
    while start < file.len() {
        let width = |at: usize| Some(file.get(at)?.leading_zeros() as usize + 1).filter(|&width| width <= 8);
        let size_at = start + width(start)?;
        let body = size_at + width(size_at)?;
        let id = big_endian(file.get(start..size_at)?);
        let size = big_endian(file.get(size_at..body)?) & ((1 << (7 * (body - size_at))) - 1);
        if [SEGMENT, INFO, TRACKS, TRACK, CLUSTER].contains(&id) {
            start = body;
            continue;
        }
        let element = file.get_mut(start..body.checked_add(size)?)?;
        if BLANKED.contains(&id) {
            let width = (element.len() - 1).min(8);
            let size = (1 << (7 * width) | (element.len() - 1 - width) as u64).to_be_bytes();
            element.fill(0);
            element[0] = VOID;
            element[1..=width].copy_from_slice(&size[8 - width..]);
        }
        start = body + size;
    }
    Some(())
}
