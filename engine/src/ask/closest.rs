//! The passages that are shown in place of an answer.

use docent_shared::answer::{Citation, MAX_CLOSEST, MAX_CLOSEST_CHARACTERS};
use docent_shared::record::{Record, RecordId};

use super::candidates::{Parsed, Proposals, Route};
use super::decide::Scorer;
use super::words::Words;
use super::{AskError, Guide, steps};
use crate::search::embedder::cosine;
use crate::text::sentences;

/// A passage scores the share of the question's words that it holds, plus its cosine with the question, plus these:
/// for being of the subject or of the subject's project, and times the confidence of a candidate that quotes it.
const OF_SUBJECT: f32 = 0.9;
const OF_PROJECT: f32 = 0.8;
const QUOTED: f32 = 3.0;
/// A passage that scores less is not shown.
const LEAST: f32 = 0.8;
/// A fact's tail of fewer characters, such as 女子, means nothing by itself.
const SHORTEST_FACT: usize = 10;
/// Of a project that many places keep, so many rows are looked at.
const MOST_SUBJECTS: usize = 4;

/// Runs of whole sentences that fit a quote, each a slice of `prose`. A sentence that is too long is cut.
fn windows(prose: &str) -> Vec<&str> {
    let offset = |part: &str| part.as_ptr() as usize - prose.as_ptr() as usize;
    let mut windows: Vec<&str> = Vec::new();
    for mut sentence in sentences(prose) {
        let joined = windows.last().map(|last| &prose[offset(last)..offset(sentence) + sentence.len()]);
        if let Some(joined) = joined.filter(|joined| joined.chars().count() <= MAX_CLOSEST_CHARACTERS) {
            windows.pop();
            sentence = joined;
        }
        while let Some((end, _)) = sentence.char_indices().nth(MAX_CLOSEST_CHARACTERS) {
            windows.push(&sentence[..end]);
            sentence = &sentence[end..];
        }
        windows.push(sentence);
    }
    windows
}

impl<'a> Guide<'a> {
    /// Best first, from the subject, its project, whatever was read, and the costume graph's candidate.
    pub(super) async fn closest(
        &self,
        parsed: &Parsed<'a>,
        proposals: &Proposals,
        scorer: &Scorer,
    ) -> Result<Vec<Citation>, AskError> {
        let (site, query) = (self.site, &parsed.query);
        let catalogue = site.catalogue().await?;
        let mut subjects: Vec<&Record> = query.named().into_iter().take(MOST_SUBJECTS).collect();
        subjects.extend(parsed.open.filter(|_| subjects.is_empty() || query.is_guess()));
        let projects = steps::projects_of(catalogue, &subjects);
        let read = proposals.trace.iter().flat_map(|round| &round.passages);
        let read = read.filter_map(|passage| catalogue.get(&passage.record));
        let mut records: Vec<&Record> = subjects.iter().chain(&projects).copied().chain(read).collect();
        records.sort_by_key(|record| &record.id);
        records.dedup_by_key(|record| &record.id);

        let topic = query.question();
        let words = Words::new(&topic, query.language, site.frequencies().await?, site.manifest.search.passages);
        let embedder = if self.reader.is_some() { site.embedder().await? } else { None };
        let embedded = embedder.map(|embedder| (embedder, embedder.embed(&topic)));
        let is_among = |id: &RecordId, records: &[&Record]| records.iter().any(|record| record.id == *id);
        let mut scored: Vec<(f32, Citation)> = Vec::new();
        for record in site.whole(&records).await? {
            let nearness = match (is_among(&record.id, &subjects), is_among(&record.id, &projects)) {
                (true, _) => OF_SUBJECT,
                (false, true) => OF_PROJECT,
                (false, false) => 0.0,
            };
            for window in windows(query.language.field(record, record.prose_key()).unwrap_or_default()) {
                let quotes = |cited: &Citation| cited.record == record.id && window.contains(&cited.quote);
                let quoting =
                    proposals.candidates.iter().filter(|candidate| candidate.said.citations.iter().any(quotes));
                let confidence = quoting.map(|candidate| scorer.confidence(candidate)).fold(0.0, f32::max);
                let similarity =
                    embedded.as_ref().map_or(0.0, |(embedder, asked)| cosine(asked, &embedder.embed(window)));
                let score = words.match_with(window).0 + similarity + nearness + QUOTED * confidence;
                scored.push((score, Citation::new(record.id.clone(), window)));
            }
        }
        for candidate in proposals.candidates.iter().filter(|candidate| candidate.route == Route::Graph) {
            let fitting =
                |cited: &&Citation| (SHORTEST_FACT..=MAX_CLOSEST_CHARACTERS).contains(&cited.quote.chars().count());
            let score = candidate.features.answer_share + QUOTED * scorer.confidence(candidate);
            scored.extend(candidate.said.citations.iter().find(fitting).map(|cited| (score, cited.clone())));
        }

        let is_rejected = |passage: &Citation| {
            let mut rejected = parsed.question.rejected.iter();
            rejected.any(|cited| cited.record == passage.record && passage.quote.contains(&cited.quote))
        };
        scored.retain(|(score, passage)| *score >= LEAST && !is_rejected(passage));
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut closest = Vec::new();
        for (_, passage) in scored.into_iter().take(MAX_CLOSEST) {
            if !self.may_be_forbidden(&passage).await? {
                closest.push(passage);
            }
        }
        Ok(closest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_hold_whole_sentences_and_lose_nothing_of_a_long_one() {
        let (short, long) = (format!("{}。", "绣".repeat(89)), format!("{}。", "染".repeat(449)));
        let prose = [&short, &short, &short, &long].map(String::as_str).concat();
        let lengths: Vec<usize> = windows(&prose).iter().map(|window| window.chars().count()).collect();
        assert_eq!(lengths, [180, 90, 200, 200, 50]);
    }
}
