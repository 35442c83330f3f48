//! A record in passages, as the indexes and the relay number them.

use docent_shared::record::{CAPTIONS, Kind, Record};

use crate::text::sentences;

/// A passage ends with the sentence that takes it past this many bytes: about 70 Chinese characters.
const PASSAGE_BYTES: usize = 210;

/// Whose text it is. `via` is the person or the object that led to its project.
pub fn heading(record: &Record, via: Option<&Record>) -> String {
    let beside = if record.is(Kind::Inheritor) { record.get("project_name") } else { via.map(Record::name) };
    [Some(record.name()), beside].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// Runs of whole sentences, each a slice of `prose`.
pub fn passages(prose: &str) -> Vec<&str> {
    let offset = |sentence: &str| sentence.as_ptr() as usize - prose.as_ptr() as usize;
    let mut passages: Vec<&str> = Vec::new();
    for sentence in sentences(prose) {
        match passages.last_mut() {
            Some(last) if last.len() < PASSAGE_BYTES => *last = &prose[offset(last)..offset(sentence) + sentence.len()],
            _ => passages.push(sentence),
        }
    }
    passages
}

/// The passages of a whole record's prose, Chinese and then English. They are numbered from 1.
pub fn passages_of(record: &Record) -> Vec<&str> {
    [record.get(record.prose_key()), record.english(record.prose_key())]
        .into_iter()
        .flatten()
        .flat_map(passages)
        .collect()
}

/// A passage as the embedder takes it. Its own words seldom say whose it is.
pub fn embedded_text(record: &Record, passage: &str) -> String {
    format!("{} {passage}", heading(record, None))
}

/// Passage 0 is the record's fields, each a line of caption, tab and value.
pub fn passage(record: &Record, number: usize) -> Option<String> {
    let fields = || {
        CAPTIONS
            .iter()
            .skip(1)
            .filter(|(key, ..)| *key != "description")
            .filter_map(|(key, caption, _)| Some(format!("{caption}\t{}\n", record.get(key)?)))
            .collect()
    };
    number
        .checked_sub(1)
        .map_or_else(|| Some(fields()), |index| passages_of(record).get(index).map(|&text| text.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passages_keep_every_sentence_whole() {
        let prose = "染料取自蓝草，要发酵七天。".repeat(13);
        assert_eq!(passages(&prose).iter().map(|passage| passage.chars().count()).collect::<Vec<_>>(), [78, 78, 13]);
    }
}
