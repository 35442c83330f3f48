//! The vector index: a file that usearch writes, searched here because usearch doesn't build for wasm.
//!
//! ```text
//! u32 rows   u32 bytes a vector   the vectors   64 bytes of header
//! u64 size, neighbours, neighbours on the ground level, top level, entry   an i16 level for each node
//! each node: u64 key, i16 level, and for each level a u32 count and a fixed number of u32 slots
//! ```
//!
//! All is little-endian. A vector is signed bytes, and the measure is the cosine.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::embedder::cosine;

/// Passages after this many share the last one's key.
const PASSAGES: u64 = 1 << 16;
/// The bytes of a node before its neighbours.
const NODE_HEAD: usize = 10;

/// A passage, by its record's slot and its own number in the record.
pub fn key(record: usize, passage: usize) -> u64 {
    record as u64 * PASSAGES + (passage as u64).min(PASSAGES - 1)
}

pub fn record_of(key: u64) -> usize {
    usize::try_from(key / PASSAGES).unwrap_or(usize::MAX)
}

/// Several indexes, each of a share of the records, so that an edit changes only one.
pub struct Vectors(Vec<Graph>);

impl Vectors {
    /// `None` if a file is no index of vectors so wide.
    pub fn new(width: usize, files: Vec<Vec<u8>>) -> Option<Self> {
        let read = |file: Vec<u8>| Graph::read(file).filter(|graph| graph.width == width || graph.nodes.is_empty());
        files.into_iter().map(read).collect::<Option<_>>().map(Self)
    }

    /// As [`Graph::nearest`].
    pub fn nearest(&self, query: &[i8], count: usize) -> Vec<(u64, f32)> {
        let each = (4 * count / self.0.len().max(4)).max(1);
        let mut all: Vec<(u64, f32)> = self.0.iter().flat_map(|graph| graph.nearest(query, each)).collect();
        all.sort_by(|a, b| b.1.total_cmp(&a.1));
        all.truncate(count);
        all
    }
}

/// A hierarchical navigable small world.
pub struct Graph {
    vectors: Vec<i8>,
    width: usize,
    links: Vec<u8>,
    /// Where each node starts in `links`, and its level.
    nodes: Vec<(usize, usize)>,
    /// The slots for neighbours above the ground level, and on it.
    slots: [usize; 2],
    entry: usize,
}

fn number<const BYTES: usize>(bytes: &[u8], at: usize) -> Option<u64> {
    Some(bytes.get(at..)?.first_chunk::<BYTES>()?.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
}

fn size<const BYTES: usize>(bytes: &[u8], at: usize) -> Option<usize> {
    number::<BYTES>(bytes, at)?.try_into().ok()
}

impl Graph {
    /// `None` if the file is cut short or not of this form.
    pub fn read(file: Vec<u8>) -> Option<Self> {
        let (rows, width) = (size::<4>(&file, 0)?, size::<4>(&file, 4)?);
        let (vectors, rest) = file.get(8..)?.split_at_checked(rows.checked_mul(width)?)?;
        let [count, above, ground, _, entry] = [0, 1, 2, 3, 4].map(|field| size::<8>(rest, 64 + 8 * field));
        let slots = [above?, ground?];
        if count? != rows || (rows > 0 && entry? >= rows) || slots.iter().any(|&slots| slots > 1 << 12) {
            return None;
        }
        let (levels, links) = rest.get(104..)?.split_at_checked(rows.checked_mul(2)?)?;
        let (mut nodes, mut start) = (Vec::with_capacity(rows), 0usize);
        for node in 0..rows {
            let level = size::<2>(levels, 2 * node)?;
            nodes.push((start, level));
            start = start.checked_add(NODE_HEAD + 4 * (1 + slots[1]) + level * 4 * (1 + slots[0]))?;
        }
        let vectors = vectors.iter().map(|&byte| byte as i8).collect();
        (start == links.len()).then(|| Self {
            vectors,
            width,
            links: links.to_vec(),
            nodes,
            slots,
            entry: entry.unwrap_or(0),
        })
    }

    fn neighbours(&self, node: usize, level: usize) -> impl Iterator<Item = usize> {
        let (start, top) = self.nodes[node];
        let below = level.checked_sub(1).map_or(0, |above| 4 * (1 + self.slots[1]) + above * 4 * (1 + self.slots[0]));
        let list = start + NODE_HEAD + below;
        let count =
            size::<4>(&self.links, list).filter(|_| level <= top).unwrap_or(0).min(self.slots[usize::from(level == 0)]);
        (1..=count)
            .filter_map(move |slot| size::<4>(&self.links, list + 4 * slot))
            .filter(|&other| other < self.nodes.len())
    }

    /// The keys of about the `count` nearest vectors, with their cosines, nearest first.
    pub fn nearest(&self, query: &[i8], count: usize) -> Vec<(u64, f32)> {
        let Some(&(_, top)) = self.nodes.get(self.entry) else { return Vec::new() };
        // In millionths, so that it can be ordered.
        let near = |node: usize| ((1e6 * cosine(query, &self.vectors[node * self.width..][..self.width])) as i32, node);
        let mut best = near(self.entry);
        for level in (1..=top).rev() {
            while let Some(better) = self.neighbours(best.1, level).map(near).max().filter(|other| other.0 > best.0) {
                best = better;
            }
        }
        let (mut open, mut kept, mut seen) =
            (BinaryHeap::from([best]), BinaryHeap::from([Reverse(best)]), HashSet::from([best.1]));
        let beats = |kept: &BinaryHeap<Reverse<(i32, usize)>>, own: i32| {
            kept.len() < count || kept.peek().is_some_and(|worst| own >= worst.0.0)
        };
        while let Some((_, node)) = open.pop().filter(|next| beats(&kept, next.0)) {
            for other in self.neighbours(node, 0).filter(|&other| seen.insert(other)).map(near) {
                if beats(&kept, other.0) {
                    open.push(other);
                    kept.push(Reverse(other));
                    if kept.len() > count {
                        kept.pop();
                    }
                }
            }
        }
        let keyed = |Reverse((near, node)): Reverse<(i32, usize)>| {
            Some((number::<8>(&self.links, self.nodes[node].0)?, near as f32 / 1e6))
        };
        kept.into_sorted_vec().into_iter().filter_map(keyed).collect()
    }
}
