//! Folding: the one form in which any two texts are compared.

use std::sync::LazyLock;

const FIRST_HAN: char = '\u{4e00}';
const LAST_HAN: char = '\u{9fff}';

/// By code point. `build.rs` has the layout of the file.
static SIMPLIFIED: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let planes: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/simplified.bin"));
    let (mut table, mut pair, count) = (Vec::from_iter(0..=u16::MAX), [0u16; 2], planes.len() / 4);
    for at in 0..count {
        let step = |plane: usize| u16::from_be_bytes([planes[plane * count + at], planes[(plane + 1) * count + at]]);
        pair = [pair[0].wrapping_add(step(0)), pair[1].wrapping_add(step(2))];
        table[usize::from(pair[0])] = pair[1];
    }
    table
});

pub fn simplified(c: char) -> char {
    SIMPLIFIED.get(c as usize).and_then(|&simple| char::from_u32(simple.into())).unwrap_or(c)
}

pub fn is_han(c: char) -> bool {
    matches!(c, FIRST_HAN..=LAST_HAN | '\u{3400}'..='\u{4dbf}' | '\u{20000}'..='\u{323af}' | '〇')
}

/// One character for one: Simplified, half-width and lower case.
pub fn fold_character(c: char) -> char {
    match c {
        FIRST_HAN..=LAST_HAN => simplified(c),
        '！'..='～' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c).to_ascii_lowercase(),
        '•' | '・' | '‧' | '∙' => '·',
        '‐'..='―' | '−' => '-',
        _ => c.to_ascii_lowercase(),
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn nfkc(c: char) -> String {
    unicode_normalization::UnicodeNormalization::nfkc(c).collect()
}

/// The browser has the tables already, and they would be a sixth of the page.
#[cfg(target_arch = "wasm32")]
fn nfkc(c: char) -> String {
    js_sys::JsString::from(c).normalize("NFKC").into()
}

#[cfg(not(target_arch = "wasm32"))]
fn decomposed(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfkd(text).collect()
}

#[cfg(target_arch = "wasm32")]
fn decomposed(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFKD").into()
}

/// Pinyin or English as it compares: in lower case, without tones, accents, spaces and marks. People type ü as u or v.
pub fn spelt(text: &str) -> String {
    let letters = if text.is_ascii() { text.to_owned() } else { decomposed(text) };
    let kept = letters.chars().filter(|&c| c.is_ascii_alphanumeric() || is_han(c));
    kept.map(|c| c.to_ascii_lowercase()).map(|c| if c == 'v' { 'u' } else { c }).collect()
}

/// NFKC, Simplified and lower case, with white space kept.
pub fn fold_words(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for c in text.chars() {
        // Nearly all of a catalogue is these, which NFKC leaves alone or only narrows.
        if c.is_ascii() || is_han(c) || matches!(c, '！'..='～' | '、' | '。' | '《' | '》' | '“' | '”' | '·')
        {
            folded.push(fold_character(c));
        } else {
            folded.extend(nfkc(c).chars().map(fold_character));
        }
    }
    folded
}

/// [`fold_words`] without white space.
pub fn fold(text: &str) -> String {
    let mut folded = fold_words(text);
    folded.retain(|c| !c.is_whitespace());
    folded
}

/// The sentences of `text`, each a slice of it.
pub fn sentences(text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    let (mut start, mut ended) = (0, false);
    let mut characters = text.char_indices().peekable();
    while let Some((at, c)) = characters.next() {
        let next = characters.peek().map(|&(_, next)| next);
        ended |= matches!(c, '。' | '！' | '？' | '\n') || (matches!(c, '.' | '!' | '?') && next == Some(' '));
        if next.is_none() || (ended && !matches!(next, Some('”' | '’' | '）' | '」'))) {
            let end = at + c.len_utf8();
            found.push(text[start..end].trim());
            (start, ended) = (end, false);
        }
    }
    found.retain(|sentence| !sentence.is_empty());
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scripts_widths_and_numerals_fold_together() {
        assert_eq!(fold("蘇繡（Ⅶ—18） Ａb"), "苏绣(vii-18)ab");
    }

    #[test]
    fn the_packed_table_is_its_source() {
        for c in '\0'..='\u{2ffff}' {
            assert_eq!(simplified(c).to_string(), fast2s::convert(&c.to_string()));
        }
    }

    #[test]
    fn sentences_keep_their_closing_quotes_and_decimals() {
        assert_eq!(
            sentences("他说：“好。”宽1.5米。\n\nIt is old. Yes"),
            ["他说：“好。”", "宽1.5米。", "It is old.", "Yes"]
        );
    }
}
