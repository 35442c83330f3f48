//! Questions for the outer loop, made from an exhibition's own records.

use docent_answer::ask::outer::Known;
use docent_catalogue::text::is_han;
use docent_shared::record::{Kind, Record};
use docent_shared::site::shard_of;

const MOST: usize = 120;
/// The Chinese characters that a clause needs to say something of its own.
const CLAUSE: std::ops::Range<usize> = 10..30;

/// Each describes a record by one of its clauses, as someone would who half remembers it, and asks which it is.
pub fn questions(records: &[Record]) -> Vec<Known> {
    // The same records from build to build, in whatever order the sheet is.
    let mut sampled: Vec<(usize, &Record)> =
        records.iter().map(|record| (shard_of(&record.id, usize::MAX), record)).collect();
    sampled.sort_by_key(|&(lot, record)| (lot, &record.id));
    sampled.into_iter().filter_map(|(lot, record)| question(record, lot)).take(MOST).collect()
}

fn question(record: &Record, lot: usize) -> Option<Known> {
    let which = match record.id.kind()? {
        Kind::Inheritor => "是哪位传承人？",
        Kind::Project => "是哪个项目？",
        Kind::Object | Kind::Article => return None,
    };
    let is_telling = |clause: &&str| {
        CLAUSE.contains(&clause.chars().filter(|&c| is_han(c)).count())
            && !clause.contains(record.name())
            && !clause.contains("传承人")
    };
    let clauses: Vec<&str> =
        record.get(record.prose_key())?.split(['，', '。', '；', '\n']).filter(is_telling).collect();
    let clause = clauses.get(lot % clauses.len().max(1))?;
    let remembered: String =
        clause.chars().enumerate().filter(|(at, _)| !(at + lot).is_multiple_of(5)).map(|(_, c)| c).collect();
    Some(Known { question: format!("{remembered}的{which}"), spellings: vec![record.name().to_owned()] })
}
