//! Proposals as a sheet for a curator. It is a costume table, of which only accepted rows count.

use std::io;

use docent_answer::costume::grow::{Item, Proposal};

use docent_shared::sheet::Sheet;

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

pub fn sheet(proposals: &[Proposal], source: &str) -> io::Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut sheet = Sheet::new(&mut file)?;
    sheet.row(HEADERS)?;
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
        sheet.row([""].into_iter().chain(cells).chain([sentence.as_str(), note]))?;
    }
    drop(sheet);
    Ok(file)
}
