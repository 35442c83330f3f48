//! The ids of records. Printed labels point at them, so how one is derived must never change.

use std::collections::HashMap;

use docent_engine::text::fold;
use docent_shared::record::{Kind, Record, RecordId};
use docent_shared::site::content_hash;

use super::Findings;
use super::records::Listed;

/// What a row without an id is known by: the first of these in which it differs from every other row.
const IDENTITIES: [&[&str]; 3] = [
    &["name", "project_name", "applicant"],
    &["name", "project_name", "applicant", "project_number", "region", "birth_date", "protection_unit", "batch", "url"],
    &["name", "project_name", "applicant", "序号"],
];

/// An export may write 716 as `inheritor_716` or `inheritor:716`.
pub fn given(kind: Kind, text: &str) -> RecordId {
    let bare = text.strip_prefix(kind.prefix()).and_then(|rest| rest.strip_prefix([':', '_']));
    RecordId::new(kind, bare.filter(|bare| !bare.is_empty()).unwrap_or(text))
}

fn derived(record: &Record, kind: Kind, keys: &[&str]) -> RecordId {
    let identity: Vec<String> = keys.iter().map(|key| fold(record.get(key).unwrap_or_default())).collect();
    RecordId::new(kind, &content_hash(identity.join("|").as_bytes())[..10])
}

/// Gives each record an id of its own, and reports those that are listed twice.
pub fn assign(all: &mut [Listed], kind: Kind, findings: &mut Findings) {
    let mut open: Vec<usize> = Vec::new();
    for (index, Listed { record, .. }) in all.iter_mut().enumerate() {
        match ["id", "record"].map(|key| record.fields.remove(key)).into_iter().flatten().next() {
            Some(id) => record.id = given(kind, &id),
            None => open.push(index),
        }
    }
    for (level, keys) in IDENTITIES.into_iter().enumerate() {
        let mut counts: HashMap<RecordId, usize> = HashMap::new();
        for &index in &open {
            all[index].record.id = derived(&all[index].record, kind, keys);
            *counts.entry(all[index].record.id.clone()).or_default() += 1;
        }
        open.retain(|&index| counts[&all[index].record.id] > 1);
        let mut firsts: HashMap<&RecordId, &Listed> = HashMap::new();
        for twin in open.iter().map(|&index| &all[index]).filter(|_| level == 0) {
            let first = *firsts.entry(&twin.record.id).or_insert(twin);
            let cause = format!(
                "it may be a duplicate of {}; both are kept, but give each an id before printing labels",
                first.place(twin)
            );
            findings.warnings.extend((!std::ptr::eq(first, twin)).then(|| twin.problem("name", cause)));
        }
    }
    // Rows that are alike in all of those are numbered in the order of their other cells.
    open.sort_by_key(|&index| (all[index].record.id.clone(), all[index].record.fields.clone()));
    let mut counts: HashMap<RecordId, usize> = HashMap::new();
    for index in open {
        let id = &mut all[index].record.id;
        let count = counts.entry(id.clone()).or_default();
        *count += 1;
        id.0 += &format!("-{count}");
    }

    let mut firsts: HashMap<&RecordId, &Listed> = HashMap::new();
    for listed in &*all {
        if let Some(first) = firsts.insert(&listed.record.id, listed) {
            let cause = format!(
                "duplicate id: {} is {} too; give each row an id of its own",
                first.place(listed),
                listed.record.id
            );
            findings.problems.push(listed.problem("id", cause));
        }
    }
}
