//! The inner loop: retrieve, read, and build the next query from the question and what was found.

use docent_shared::answer::Round;
use docent_shared::record::{Kind, Record};
use docent_shared::relay::PassageId;
use docent_shared::site::SiteError;

use super::phrases::topical;
use super::reader::{Reader, Reading};
use crate::search::{passages_of, search};
use crate::site::Site;

/// Records that are read in one round.
const READ: usize = 6;
/// The paper's stopping rule: similarity under the first, and a gain under the second.
const LOW_SIMILARITY: f32 = 0.2;
const LOW_GAIN: f32 = 0.1;
/// A reading this good needs no further round.
const ENOUGH: f32 = 0.7;

/// Where one round looks.
pub enum Scope<'a> {
    /// Records that are known to be meant. `needed` is the score that an answer from them needs.
    Known { records: Vec<&'a Record>, needed: f32 },
    /// Wherever the index leads, among records of a kind.
    Open { kind: Option<Kind>, needed: f32 },
}

pub struct Found<'a> {
    pub reading: Reading<'a>,
    pub similarity: f32,
    /// It is not from the records that were asked about, so its record has to be named.
    pub elsewhere: bool,
}

pub struct Rounds<'a> {
    pub site: &'a Site,
    pub trace: Vec<Round>,
}

impl<'a> Rounds<'a> {
    pub fn note(&mut self, query: &str, records: &[&Record]) {
        let query = query.split_whitespace().collect::<Vec<_>>().join(" ");
        self.trace.push(Round {
            passages: Vec::new(),
            query,
            records: records.iter().take(READ).map(|record| record.id.clone()).collect(),
        });
    }

    /// The best readings of a scope, each with its similarity to the question, best first.
    async fn round(
        &mut self,
        scope: &Scope<'a>,
        question: &str,
        reader: &Reader,
    ) -> Result<Vec<(f32, Reading<'a>)>, SiteError> {
        let words = topical(question);
        let (query, hits): (String, Vec<(&Record, Option<f32>)>) = match scope {
            Scope::Known { records, .. } if records.len() <= READ => (
                format!("{} {words}", records.first().map_or("", |record| record.name())),
                records.iter().map(|&record| (record, None)).collect(),
            ),
            Scope::Known { records, .. } => {
                let ids: std::collections::HashSet<_> = records.iter().map(|record| &record.id).collect();
                let hits = search(self.site, &words, READ, &|record| ids.contains(&record.id)).await?;
                let found = hits
                    .iter()
                    .map(|hit| hit.record)
                    .chain(records.iter().copied().filter(|record| hits.iter().all(|hit| hit.record.id != record.id)));
                (words, found.take(READ).map(|record| (record, None)).collect())
            }
            Scope::Open { kind, .. } => {
                let hits = search(self.site, &words, READ, &|record| kind.is_none_or(|kind| record.is(kind))).await?;
                (words, hits.iter().map(|hit| (hit.record, Some(hit.similarity))).collect())
            }
        };
        let summaries: Vec<&Record> = hits.iter().map(|(record, _)| *record).collect();
        self.note(&query, &summaries);
        let whole = self.site.whole(&summaries).await?;
        let read = whole.into_iter().zip(hits).filter_map(|(record, (_, similarity))| {
            // The index goes by sound, so what it finds has to be borne out by the characters.
            let reading =
                reader.read(record).filter(|reading| similarity.is_none() || reading.score >= LOW_SIMILARITY)?;
            // A description of something may be spread over all of its record.
            Some((
                similarity.map_or(reading.score, |similarity| {
                    (reading.score + reader.coverage(record) + 2.0 * similarity) / 4.0
                }),
                reading,
            ))
        });
        let mut read: Vec<(f32, Reading)> = read.collect();
        read.sort_by(|a, b| b.0.total_cmp(&a.0));
        if let Some(round) = self.trace.last_mut() {
            round.passages = passages(&read);
        }
        Ok(read)
    }

    /// Goes through `scopes` until a reading is good enough, or a round is poor and gains nothing.
    pub async fn run(
        &mut self,
        scopes: &[Scope<'a>],
        question: &str,
        reader: &Reader,
    ) -> Result<Option<Found<'a>>, SiteError> {
        let (mut found, mut margin, mut best) = (None, 0.0, 0.0f32);
        for (number, scope) in scopes.iter().enumerate() {
            let readings = self.round(scope, question, reader).await?;
            let Some((similarity, reading)) = readings.into_iter().next() else { continue };
            let (Scope::Known { needed, .. } | Scope::Open { needed, .. }) = scope;
            if similarity - needed > margin {
                (margin, found) = (
                    similarity - needed,
                    Some(Found { reading, similarity, elsewhere: number > 0 || matches!(scope, Scope::Open { .. }) }),
                );
            }
            let stalled = number > 0 && similarity < LOW_SIMILARITY && similarity - best < LOW_GAIN;
            best = best.max(similarity);
            if best >= ENOUGH || stalled {
                break;
            }
        }
        Ok(found)
    }
}

/// The passage of each reading, and then the rest of the best one's record.
fn passages(read: &[(f32, Reading)]) -> Vec<PassageId> {
    let id = |record: &Record, passage: usize| PassageId { record: record.id.clone(), passage };
    let own = |(_, reading): &(f32, Reading)| {
        let index = passages_of(reading.record).iter().position(|passage| passage.contains(reading.sentence))?;
        Some(id(reading.record, index + 1))
    };
    let mut passages: Vec<PassageId> = read.iter().filter_map(own).collect();
    if let Some((_, best)) = read.first() {
        let rest = (0..=passages_of(best.record).len()).map(|passage| id(best.record, passage));
        passages.extend(rest.filter(|other| !passages.contains(other)).collect::<Vec<_>>());
    }
    passages
}
