//! Search over passages, by keywords and by vectors.

use std::collections::HashMap;

use docent_shared::record::{Record, RecordId};
use docent_shared::site::SiteError;

use crate::indexes::index::{self, HEADING, Posting};
use crate::indexes::{terms, vectors};
use crate::site::Site;

/// How much a term counts when it is in the record, but not in its best passage.
const ELSEWHERE: f32 = 0.6;

/// How much a term that no passage has counts against a match. It is often a pair across two words.
const UNKNOWN: f32 = 0.3;

/// How many of each index's best are fused.
const FUSED: usize = 100;

pub struct Hit<'a> {
    /// Its summary.
    pub record: &'a Record,
    /// The share of the query's weight that it holds, from 0 to 1.
    pub similarity: f32,
}

/// The `count` best records for a folded query, of those that are `wanted`.
pub async fn search<'a>(
    site: &'a Site,
    query: &str,
    count: usize,
    wanted: &dyn Fn(&Record) -> bool,
) -> Result<Vec<Hit<'a>>, SiteError> {
    let catalogue = site.catalogue().await?;
    let passages = site.manifest.search.passages as f32;
    let mut total = 0.0;
    // For each slot, the weight of the terms that its record holds, and of those in each passage.
    let mut found: HashMap<usize, (f32, [f32; index::PASSAGES])> = HashMap::new();
    for postings in site.postings(&terms::of(query)).await? {
        let weight = (1.0 + passages / postings.len().max(1) as f32).ln();
        total += if postings.is_empty() { UNKNOWN * weight } else { weight };
        for group in postings.chunk_by(|a, b| a.record() == b.record()) {
            let (whole, by_passage) = found.entry(group[0].record()).or_default();
            *whole += weight;
            // A term of the heading is in every passage, and counts once.
            let places = if group[0].passage() == HEADING { &group[..1] } else { group };
            places.iter().map(Posting::passage).for_each(|passage| by_passage[passage as usize] += weight);
        }
    }
    let hit = |(slot, (whole, [heading, others @ ..])): (usize, (f32, [f32; index::PASSAGES]))| {
        let record = catalogue.in_slot(slot).filter(|record| wanted(record))?;
        let best = heading + others.into_iter().fold(0.0, f32::max);
        Some(Hit { record, similarity: (best + ELSEWHERE * (whole - best)) / total })
    };
    let mut hits: Vec<Hit> = found.into_iter().filter_map(hit).collect();
    let order = |a: &Hit, b: &Hit| b.similarity.total_cmp(&a.similarity).then_with(|| a.record.id.cmp(&b.record.id));
    if hits.len() > count {
        hits.select_nth_unstable_by(count, order);
    }
    hits.truncate(count);
    hits.sort_by(order);
    Ok(hits)
}

/// The best records by `keywords` and by the meaning of `text`, which has the given share in each score.
pub async fn fused<'a>(
    site: &'a Site,
    keywords: &str,
    text: &str,
    vector_share: f32,
    count: usize,
    wanted: &dyn Fn(&Record) -> bool,
) -> Result<Vec<Hit<'a>>, SiteError> {
    let vectors = if vector_share > 0.0 { site.vectors().await? } else { None };
    let Some((embedder, vectors)) = vectors else { return search(site, keywords, count, wanted).await };
    let mut by_keywords = search(site, keywords, FUSED, wanted).await?;
    let catalogue = site.catalogue().await?;
    let nearest = vectors.nearest(&embedder.embed(text), FUSED);
    // A record that one list lacks would have stood somewhere below its end.
    let least = |last: Option<f32>, length: usize| if length < FUSED { 0.0 } else { 0.8 * last.unwrap_or(0.0) };
    let least_keywords = least(by_keywords.last().map(|hit| hit.similarity), by_keywords.len());
    let least_cosine = least(nearest.last().map(|near| near.1), nearest.len());
    let mut cosines: HashMap<&RecordId, f32> = HashMap::new();
    for (key, cosine) in nearest {
        let Some(record) = catalogue.in_slot(vectors::record_of(key)).filter(|record| wanted(record)) else { continue };
        if !cosines.contains_key(&record.id) && by_keywords.iter().all(|hit| hit.record.id != record.id) {
            by_keywords.push(Hit { record, similarity: least_keywords });
        }
        cosines.entry(&record.id).or_insert(cosine);
    }
    for hit in &mut by_keywords {
        hit.similarity += vector_share * (cosines.get(&hit.record.id).unwrap_or(&least_cosine) - hit.similarity);
    }
    by_keywords.sort_by(|a, b| b.similarity.total_cmp(&a.similarity));
    by_keywords.truncate(count);
    Ok(by_keywords)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::fold_words;

    fn best(query: &str) -> Option<String> {
        let site = crate::fixtures::site();
        pollster::block_on(search(&site, &fold_words(query), 1, &|_| true))
            .unwrap()
            .first()
            .map(|hit| hit.record.id.0.clone())
    }

    #[test]
    fn traditional_characters_same_sound_typos_and_english_find_their_passage() {
        for query in ["雙面繡", "霜面秀", "针法细密"] {
            assert_eq!(best(query).as_deref(), Some("project:2"), "{query}");
        }
        assert_eq!(best("copper knives, drawn").as_deref(), Some("project:1"));
        assert_eq!(best("门票"), None);
    }
}
