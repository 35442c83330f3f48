//! The published records as JSON Lines, CSV and JSON-LD.

use std::collections::BTreeSet;
use std::io::{self, Write};

use docent_shared::record::{Kind, Link, Record, RecordId};
use docent_shared::sheet::Sheet;
use docent_shared::site::Exhibition;
use serde_json::{Map, Value, json};

const PROJECTS: [&str; 11] = [
    "id",
    "project_number",
    "name",
    "category",
    "batch",
    "batch_year",
    "applicant",
    "protection_unit",
    "description",
    "url",
    "level",
];
const INHERITORS: [&str; 18] = [
    "id",
    "name",
    "gender",
    "ethnicity",
    "birth_date",
    "region",
    "category",
    "project_number",
    "project_name",
    "project_id",
    "applicant",
    "batch",
    "batch_year",
    "biography",
    "url",
    "level",
    "teacher",
    "death_date",
];
const OBJECTS: [&str; 10] =
    ["id", "name", "accession_number", "period", "material", "size", "maker", "room", "case", "description"];

fn cell<'a>(record: &'a Record, key: &str) -> Option<&'a str> {
    match key {
        "record" => Some(&record.id.0),
        "id" => Some(record.id.own()),
        _ => record.get(key),
    }
}

/// In the curator's order, and then those that Docent has added.
fn keys(record: &Record) -> impl Iterator<Item = &str> {
    let ordered = record.order.iter().map(String::as_str).filter(|key| record.get(key).is_some());
    ordered.chain(record.fields.keys().map(String::as_str))
}

/// The usual keys of its kind are always there. Ids, batches and years are numbers where they can be; a derived id never is.
pub fn json_lines(records: &[Record], mut out: impl Write) -> io::Result<()> {
    for record in records {
        let usual: &[&str] = match record.id.kind() {
            Some(Kind::Inheritor) => &INHERITORS,
            Some(Kind::Project) => &PROJECTS,
            Some(Kind::Object) => &OBJECTS,
            _ => &["id"],
        };
        let entry = |key: &str| {
            let text = cell(record, key);
            let is_number = |number: &u64| {
                ["id", "project_id", "batch", "batch_year"].contains(&key)
                    && text == Some(&number.to_string())
                    && *number < 1_000_000_000
            };
            (key.to_owned(), text.and_then(|text| text.parse().ok()).filter(is_number).map_or(text.into(), Value::from))
        };
        let keys = ["record", "id"].into_iter().chain(keys(record)).chain(usual.iter().copied());
        writeln!(out, "{}", Value::Object(keys.map(entry).collect()))?;
    }
    Ok(())
}

/// One table for all kinds.
pub fn csv(records: &[Record], out: impl Write) -> io::Result<()> {
    let mut seen = BTreeSet::new();
    let all = ["record", "id"].into_iter().chain(records.iter().flat_map(keys)).chain(INHERITORS).chain(PROJECTS);
    let keys: Vec<&str> = all.filter(|key| seen.insert(*key)).collect();
    let mut sheet = Sheet::new(out)?;
    sheet.row(&keys)?;
    records.iter().try_for_each(|record| sheet.row(keys.iter().map(|key| cell(record, key).unwrap_or_default())))
}

/// In schema.org's terms.
pub(crate) fn linked_data(record: &Record, exhibition: &Exhibition) -> Map<String, Value> {
    let address =
        |id: &RecordId| exhibition.address.as_ref().map_or(id.0.clone(), |address| format!("{address}{}", id.page()));
    let named = |kind: &str, key: &str| record.get(key).map(|name| json!({"@type": kind, "name": name}));
    let mut node = json!({
        "@id": address(&record.id), "identifier": record.id, "name": record.name(), "alternateName": record.english("name"),
        "description": record.get(record.prose_key()), "sameAs": record.get("url").filter(|url| url.starts_with("http")),
    });
    let own = match record.id.kind() {
        Some(Kind::Inheritor) => json!({
            "@type": "Person", "gender": record.get("gender"), "birthDate": record.get("birth_date"), "deathDate": record.get("death_date"),
            "jobTitle": record.get("occupation"),
            "worksFor": named("Organization", "work_unit"), "homeLocation": named("Place", "region"),
            "knowsAbout": record.project().map(|project| json!({"@id": address(&project), "name": record.get("project_name")})).or(named("CreativeWork", "project_name")),
        }),
        Some(Kind::Project) => json!({
            "@type": "CreativeWork", "genre": record.get("category"), "spatialCoverage": named("Place", "applicant"),
            "maintainer": named("Organization", "protection_unit"),
        }),
        Some(Kind::Object) => json!({
            "@type": "VisualArtwork", "artform": record.get("category"), "temporal": record.get("period"),
            "material": record.get("material"), "size": record.get("size"), "contentLocation": named("Place", "room"),
            "creator": match record.linked(Link::Maker).map(|maker| json!({"@id": address(&maker)})).collect::<Vec<_>>() {
                listed if listed.is_empty() => named("Person", "maker"),
                listed => Some(listed.into()),
            },
        }),
        _ => json!({"@type": "Article", "headline": record.name()}),
    };
    let entries = [&mut node, &mut { own }].map(|part| part.as_object_mut().map(std::mem::take).unwrap_or_default());
    entries.into_iter().flatten().filter(|(_, value)| !value.is_null()).collect()
}

pub fn json_ld(records: &[Record], exhibition: &Exhibition, mut out: impl Write) -> io::Result<()> {
    let nodes: Vec<_> = records.iter().map(|record| linked_data(record, exhibition)).collect();
    writeln!(out, "{}", json!({"@context": {"@vocab": "https://schema.org/"}, "@graph": nodes}))
}
