//! A piece of the catalogue as it is stored: by columns, which pack tighter than rows and are parsed sooner.
//!
//! It is a JSON array of columns, each an array of a name and then a cell for every record. The first column holds the
//! ids, the second [`Record::more`], and the others the thumbnails and the fields. An empty cell is a field that the record lacks.

use std::collections::BTreeSet;

use serde::de::Error;

use crate::record::{Record, RecordId};

const THUMBNAIL: &str = "thumbnail";

pub fn of<'a>(summaries: &'a [Record]) -> Vec<Vec<&'a str>> {
    let column = |name: &'a str, cell: &dyn Fn(&'a Record) -> &'a str| {
        [name].into_iter().chain(summaries.iter().map(cell)).collect::<Vec<_>>()
    };
    let keys: BTreeSet<&str> = summaries.iter().flat_map(|record| record.fields.keys()).map(String::as_str).collect();
    let fields = keys.into_iter().map(|key| column(key, &|record| record.get(key).unwrap_or_default()));
    let first = [column("id", &|record| &record.id.0), column("more", &|record| &record.more)];
    first.into_iter().chain([column(THUMBNAIL, &|record| &record.thumbnail)]).chain(fields).collect()
}

/// Adds the piece's records to `records`.
pub fn read(json: &[u8], records: &mut Vec<Record>) -> serde_json::Result<()> {
    let (columns, first): (Vec<Vec<String>>, _) = (serde_json::from_slice(json)?, records.len());
    if columns.len() < 2 || columns.iter().any(|column| column.is_empty() || column.len() != columns[0].len()) {
        return Err(Error::custom("its columns don't fit"));
    }
    records.resize_with(first + columns[0].len() - 1, Record::default);
    for (number, mut cells) in columns.into_iter().enumerate() {
        let key = cells.remove(0);
        for (record, cell) in records[first..].iter_mut().zip(cells) {
            match number {
                0 => record.id = RecordId(cell),
                1 => record.more = cell,
                _ if cell.is_empty() => {}
                _ if key == THUMBNAIL => record.thumbnail = cell,
                _ => drop(record.fields.insert(key.clone(), cell)),
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn summaries_come_back_as_they_were_and_ragged_columns_are_refused() {
        let summaries = [
            Record::new(RecordId("project:1".into()), [("name", "蜡染"), ("category", "传统技艺"), ("展位", "东厅")]),
            Record::new(RecordId("inheritor:1".into()), [("name", "林\"秀芳"), ("gender", "女")]),
        ]
        .map(|record| record.summary());
        let mut records = Vec::new();
        for piece in [&summaries[..], &[], &summaries[1..]] {
            read(&serde_json::to_vec(&of(piece)).unwrap(), &mut records).unwrap();
        }
        assert_eq!(records, [&summaries[..], &summaries[1..]].concat());
        for json in ["[]", "[[],[]]", r#"[["id","a"],["more"]]"#] {
            assert!(read(json.as_bytes(), &mut records).is_err(), "{json}");
        }
    }
}
