//! Proposals as a sheet for a curator. It is a costume table, of which only accepted rows count.

use std::io;

use docent_answer::costume::grow::{Item, Proposal};

use crate::export::as_text;

const HEADERS: [&str; 14] = [
    "accept",
    "name",
    "type",
    "aliases",
    "description",
    "head",
    "relation",
    "tail",
    "dynasty",
    "rank",
    "occasion",
    "source",
    "sentence",
    "note",
];

/// With a byte-order mark, without which Excel misreads UTF-8.
pub fn sheet(proposals: &[Proposal], source: &str) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    writer.write_record(HEADERS)?;
    for Proposal { item, sentence, note } in proposals {
        let cells: [&str; 11] = match item {
            Item::Entity { name, class } => [name, class.chinese(), "", sentence, "", "", "", "", "", "", ""],
            Item::Alias { name, alias } => [name, "", alias, "", "", "", "", "", "", "", ""],
            Item::Fact(fact) => [
                "",
                "",
                "",
                "",
                &fact.head,
                &fact.relation,
                &fact.tail,
                &fact.dynasty,
                &fact.rank,
                &fact.occasion,
                source,
            ],
        };
        writer.write_record([""].into_iter().chain(cells).chain([sentence.as_str(), note]).map(as_text))?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}
