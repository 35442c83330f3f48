//! The index's files.
//!
//! A term lives in shard `term % shards`. A shard is a list of entries: the term in four little-endian
//! bytes, the length of what follows, and the gaps between its postings. Lengths and gaps are LEB128.

use std::collections::BTreeMap;

use docent_shared::record::Record;
use serde::{Deserialize, Serialize};

use super::terms::{self, Term};
use crate::passages::passages_of;
use crate::text::{fold_words, is_han};

/// The passage that holds a record's names and place.
pub const HEADING: u32 = 0;
/// Passages after this one share its number.
const LAST_PASSAGE: u32 = 31;
pub const PASSAGES: usize = LAST_PASSAGE as usize + 1;
/// A shard holds the terms of up to about this many passages' worth of text.
const SHARD_PASSAGES: usize = 200;
const MOST_SHARDS: usize = 512;

/// A passage, by its record's slot and its own number in the record.
#[derive(Clone, Copy)]
pub struct Posting(u32);

impl Posting {
    pub fn record(&self) -> usize {
        (self.0 / (LAST_PASSAGE + 1)) as usize
    }

    pub fn passage(&self) -> u32 {
        self.0 % (LAST_PASSAGE + 1)
    }
}

/// In how many passages each Chinese character occurs.
#[derive(Default, Serialize, Deserialize)]
pub struct Frequencies(pub BTreeMap<char, u32>);

pub struct Index {
    pub passages: u32,
    pub frequencies: Frequencies,
    pub shards: Vec<Vec<u8>>,
}

impl Index {
    /// `records` are whole.
    pub fn of(records: &[Record]) -> Self {
        let count: usize = records.iter().map(|record| 1 + passages_of(record).len()).sum();
        let mut frequencies = Frequencies::default();
        // Shard by shard, since one table of all terms outgrows the processor's cache and then slows with its size.
        let mut shards: Vec<Vec<(Term, u32)>> =
            vec![Vec::new(); count.div_ceil(SHARD_PASSAGES).next_power_of_two().min(MOST_SHARDS)];
        for (slot, record) in super::slots::numbered(records) {
            let heading = ["name", "name_en", "project_name", "applicant"]
                .map(|key| record.get(key).unwrap_or_default())
                .join("|")
                + "|"
                + &record.summary().more;
            for (passage, text) in (0..).zip([heading.as_str()].into_iter().chain(passages_of(record))) {
                let (text, posting) = (fold_words(text), slot * (LAST_PASSAGE + 1) + LAST_PASSAGE.min(passage));
                for term in terms::of(&text) {
                    let number = shard_of(term, shards.len());
                    shards[number].push((term, posting));
                }
                let mut characters: Vec<char> = text.chars().filter(|&c| is_han(c)).collect();
                characters.sort_unstable();
                characters.dedup();
                characters.into_iter().for_each(|character| *frequencies.0.entry(character).or_default() += 1);
            }
        }
        Self { passages: count as u32, frequencies, shards: shards.into_iter().map(entries).collect() }
    }
}

/// A shard's file.
fn entries(mut postings: Vec<(Term, u32)>) -> Vec<u8> {
    postings.sort_unstable_by_key(|&(term, posting)| u64::from(term) << 32 | u64::from(posting));
    postings.dedup();
    let (mut shard, mut gaps) = (Vec::new(), Vec::new());
    for list in postings.chunk_by(|a, b| a.0 == b.0) {
        let mut before = 0;
        list.iter().for_each(|&(_, posting)| write(&mut gaps, posting - std::mem::replace(&mut before, posting)));
        shard.extend(list[0].0.to_le_bytes());
        write(&mut shard, gaps.len() as u32);
        shard.append(&mut gaps);
    }
    shard
}

pub fn shard_of(term: Term, shards: usize) -> usize {
    term as usize % shards.max(1)
}

/// In rising order.
pub fn postings(mut shard: &[u8], term: Term) -> Option<Vec<Posting>> {
    loop {
        let (own, mut rest) = shard.split_first_chunk()?;
        let length = read(&mut rest)?;
        let (mut gaps, rest) = rest.split_at_checked(length as usize)?;
        if Term::from_le_bytes(*own) == term {
            let add = |sum: &mut u32, gap: u32| {
                *sum = sum.checked_add(gap)?;
                Some(Posting(*sum))
            };
            return Some(std::iter::from_fn(|| read(&mut gaps)).scan(0, add).collect());
        }
        shard = rest;
    }
}

fn write(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn read(bytes: &mut &[u8]) -> Option<u32> {
    let (own, rest) = bytes.split_at(bytes.iter().take(5).position(|byte| byte & 0x80 == 0)? + 1);
    *bytes = rest;
    Some(own.iter().rev().fold(0, |number, byte| number << 7 | u32::from(byte & 0x7f)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shard_of_format_one_is_read_and_a_cut_one_gives_nothing() {
        let shard = [7, 0, 0, 0, 1, 5, 9, 0, 0, 0, 3, 33, 0x80, 0x01];
        let found: Vec<_> =
            postings(&shard, 9).unwrap().iter().map(|posting| (posting.record(), posting.passage())).collect();
        assert_eq!(found, [(1, 1), (5, 1)]);
        assert!((0..shard.len()).all(|end| postings(&shard[..end], 9).is_none()));
    }
}
