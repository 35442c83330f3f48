//! The stated facts as CSV, as Cypher and as JSON-LD.

use std::collections::BTreeSet;
use std::io::{self, Write};

use docent_shared::costume::{Costume, Entity, Fact, QUALIFIERS, id, names, scope_entry};
use serde_json::{Value, json};

use docent_shared::sheet::as_text;

/// Rows in one Cypher statement.
const BATCH: usize = 500;

pub fn csv(graph: &Costume, out: impl Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(["head", "relation", "tail", "dynasty", "rank", "sex", "occasion", "source"])?;
    for Fact { head, relation, tail, dynasty, rank, sex, occasion, source, .. } in &graph.facts {
        writer.write_record([head, relation, tail, dynasty, rank, sex, occasion, source].map(|cell| as_text(cell)))?;
    }
    { out }.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}

/// A map of Cypher's. Its strings are written as JSON's are, but for the escapes that engines read differently.
fn map(row: &Value) -> String {
    let literal = |value: &Value| match value.as_str() {
        Some(text) => format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ")),
        None => value.to_string(),
    };
    let fields = row.as_object().into_iter().flatten().map(|(key, value)| format!("{key}: {}", literal(value)));
    format!("{{{}}}", fields.collect::<Vec<_>>().join(", "))
}

/// `row.key` for each key of a row but those that are `skipped`.
fn properties(row: &Value, skipped: &[&str]) -> String {
    let keys = row.as_object().into_iter().flatten().map(|(key, _)| key).filter(|key| !skipped.contains(&key.as_str()));
    keys.map(|key| format!("{key}: row.{key}")).collect::<Vec<_>>().join(", ")
}

/// One statement a line. It replaces the nodes that an earlier export made, and touches no others.
/// A fact's relation is a property, since a relationship's type can't be a parameter.
pub fn cypher(graph: &Costume, mut out: impl Write) -> io::Result<()> {
    let key = |name: &str, is_phrase: bool| if is_phrase { format!("phrase:{name}") } else { id(name).0 };
    let node = |entity: &Entity, is_phrase: bool| {
        let class = if is_phrase { "" } else { entity.class.chinese() };
        json!({"key": key(&entity.name, is_phrase), "name": entity.name, "class": class, "aliases": entity.aliases.join("|"),
            "pinyin": entity.pinyin, "english": entity.english, "description": entity.description})
    };
    let phrases: BTreeSet<&String> = graph.facts.iter().filter(|fact| fact.text).map(|fact| &fact.tail).collect();
    let phrases = phrases.into_iter().map(|phrase| node(&Entity { name: phrase.clone(), ..Entity::default() }, true));
    let nodes: Vec<Value> = graph.entities.iter().map(|entity| node(entity, false)).chain(phrases).collect();
    let edge = |(number, fact): (usize, &Fact)| {
        let entries = QUALIFIERS
            .into_iter()
            .zip(fact.qualifiers())
            .flat_map(|(key, own)| names(own).map(move |name| scope_entry(key, name)));
        json!({"head": key(&fact.head, false), "tail": key(&fact.tail, fact.text), "number": number, "relation": fact.relation,
            "phrase": fact.text, "english": fact.english, "dynasty": fact.dynasty, "rank": fact.rank, "sex": fact.sex,
            "occasion": fact.occasion, "scope": entries.collect::<String>(), "source": fact.source, "wording": fact.wording, "unchecked": fact.unchecked})
    };
    let edges: Vec<Value> = graph.facts.iter().enumerate().map(edge).collect();

    writeln!(out, "CREATE INDEX docent_costume_key IF NOT EXISTS FOR (n:DocentCostume) ON (n.key);")?;
    writeln!(out, "MATCH (n:DocentCostume) DETACH DELETE n;")?;
    let list = |rows: &[Value]| rows.iter().map(map).collect::<Vec<_>>().join(", ");
    for rows in nodes.chunks(BATCH) {
        writeln!(out, "UNWIND [{}] AS row CREATE (:DocentCostume {{{}}});", list(rows), properties(&rows[0], &[]))?;
    }
    for rows in edges.chunks(BATCH) {
        let ends = "MATCH (h:DocentCostume {key: row.head}) MATCH (t:DocentCostume {key: row.tail})";
        writeln!(
            out,
            "UNWIND [{}] AS row {ends} CREATE (h)-[:FACT {{{}}}]->(t);",
            list(rows),
            properties(&rows[0], &["head", "tail"])
        )?;
    }
    Ok(())
}

/// Each fact is an `rdf:Statement`, which can carry its qualifiers and its source.
pub fn json_ld(graph: &Costume, mut out: impl Write) -> io::Result<()> {
    let escaped =
        |c: char| if c.is_ascii() && !c.is_ascii_alphanumeric() { format!("%{:02X}", c as u8) } else { c.into() };
    let iri = |kind: &str, name: &str| json!({"@id": format!("urn:docent:{kind}:{}", name.chars().map(escaped).collect::<String>())});
    let texts = |zh: &str, en: &str| -> Value {
        [(zh, "zh"), (en, "en")]
            .iter()
            .filter(|(text, _)| !text.is_empty())
            .map(|(text, language)| json!({"@value": text, "@language": language}))
            .collect()
    };
    let entity = |entity: &Entity| {
        json!({"@id": iri("costume", &entity.name)["@id"], "@type": "DefinedTerm", "name": texts(&entity.name, &entity.english),
            "alternateName": entity.aliases, "description": texts(&entity.description, &entity.description_en),
            "docent:class": entity.class.chinese(), "docent:pinyin": entity.pinyin})
    };
    let fact = |fact: &Fact| {
        let object = if fact.text { texts(&fact.tail, &fact.english) } else { iri("costume", &fact.tail) };
        let mut statement = json!({"@type": "rdf:Statement", "rdf:subject": iri("costume", &fact.head),
            "rdf:predicate": iri("relation", &fact.relation), "rdf:object": object, "citation": fact.source, "docent:checked": !fact.unchecked});
        for (key, own) in QUALIFIERS.into_iter().zip(fact.qualifiers()).filter(|(_, own)| !own.is_empty()) {
            statement[format!("docent:{key}")] = own.into();
        }
        statement
    };
    let context = json!({"@vocab": "https://schema.org/", "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#", "docent": "urn:docent:"});
    let nodes: Vec<Value> = graph.entities.iter().map(entity).chain(graph.facts.iter().map(fact)).collect();
    writeln!(out, "{}", json!({"@context": context, "@graph": nodes}))
}
