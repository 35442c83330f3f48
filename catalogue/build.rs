//! Packs fast2s's table of Traditional characters, since every visitor downloads it with the page.
//!
//! Neighbours among Traditional characters have neighbouring Simplified forms, so each of a pair is stored as the step
//! from the one before. High and low bytes stand apart for gzip.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let simplified = |c: char| fast2s::convert(c.encode_utf8(&mut [0; 4])).chars().next().unwrap_or(c);
    let (mut planes, mut last) = (<[Vec<u8>; 4]>::default(), [0u16; 2]);
    for c in ('\0'..='\u{ffff}').filter(|&c| simplified(c) != c) {
        let pair = [c as u16, simplified(c) as u16];
        let steps = [0, 1].map(|side| pair[side].wrapping_sub(last[side]).to_be_bytes());
        planes.iter_mut().zip(steps.as_flattened()).for_each(|(plane, &byte)| plane.push(byte));
        last = pair;
    }
    println!("cargo::rerun-if-changed=build.rs");
    fs::write(PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("simplified.bin"), planes.concat())
}
