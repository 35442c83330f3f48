//! The inner loop: retrieve, read, and build the next query from the question and what was found.

use std::collections::{HashSet, VecDeque};

use docent_catalogue::passages::passages_of;
use docent_catalogue::search::fused;
use docent_shared::answer::{Citation, Round};
use docent_shared::record::{Kind, Record};
use docent_shared::relay::{MAX_PASSAGES, PassageId};

use super::Guide;
use super::quoting::Found;
use super::reading::{Asking, Reach, Reading, Skimmed, Source};
use crate::library::AskError;
use crate::phrases::{is_mark, topical};
use crate::probability::sigmoid;

/// Records that are retrieved in one round.
const RETRIEVED: usize = 8;
/// A hall has so few texts that all are skimmed, with no search, up to this many.
const SKIMMED_IN_HALL: usize = 40;
/// The Graph-Retrieval paper's stopping rule: similarity under the first, and a gain under the second.
const LOW_SIMILARITY: f32 = 0.05;
const LOW_GAIN: f32 = 0.1;
/// The share of the question's words that a text must hold where nothing else ties it to the question.
const LEAST_WORDS: f32 = 0.45;
/// After a sentence this sure, nothing more is read.
const ENOUGH: f32 = 0.85;

/// Where one round looks, and with which words.
pub struct Scope<'a> {
    /// `None` is wherever the indexes lead.
    pub records: Option<Vec<&'a Record>>,
    pub reach: Reach,
    pub via: Option<&'a Record>,
    pub words: String,
    /// How likely it is that the record is a person.
    pub person: f32,
    /// The most excerpts that the reader is given.
    pub passes: usize,
}

pub struct Rounds<'a> {
    pub guide: &'a Guide<'a>,
    pub trace: Vec<Round>,
    pub rejected: Vec<Citation>,
    /// Every sentence that was weighed.
    pub readings: Vec<Reading<'a>>,
    /// What the last run that found something ended on.
    pub found: Option<Found<'a>>,
}

impl<'a> Rounds<'a> {
    pub fn note(&mut self, query: &str, records: &[&Record]) {
        let words = query.split(|c: char| c.is_whitespace() || is_mark(c)).filter(|word| !word.is_empty());
        self.trace.push(Round {
            passages: Vec::new(),
            query: words.collect::<Vec<_>>().join(" "),
            records: records.iter().take(RETRIEVED).map(|record| record.id.clone()).collect(),
        });
    }

    /// Whole records, best first. `seen` are left out.
    async fn retrieve(
        &mut self,
        scope: &Scope<'a>,
        asking: &Asking,
        seen: &[&Record],
    ) -> Result<Vec<Source<'a>>, AskError> {
        let (site, words) = (self.guide.site, topical(&scope.words));
        let mut hits: Vec<(&Record, f32)> = Vec::new();
        let most =
            if scope.records.is_some() && site.catalogue().await?.is_small() { SKIMMED_IN_HALL } else { RETRIEVED };
        if scope.records.as_ref().is_none_or(|records| records.len() > most) {
            let ids: Option<HashSet<_>> =
                scope.records.as_ref().map(|records| records.iter().map(|record| &record.id).collect());
            let wanted = |record: &Record| {
                ids.as_ref().is_none_or(|ids| ids.contains(&record.id)) && seen.iter().all(|seen| seen.id != record.id)
            };
            let keywords = format!("{words} {}", asking.words.translated());
            let found = fused(site, &keywords, &scope.words, self.guide.vector_share(), 2 * RETRIEVED, &wanted).await?;
            for hit in found {
                let fit = if hit.record.is(Kind::Inheritor) { scope.person - 0.5 } else { 0.5 - scope.person };
                hits.push((hit.record, hit.similarity + self.guide.policy.kind_weight * fit));
            }
            hits.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        // Of a project that many places keep, the first row tells what holds for all.
        for (number, &record) in scope.records.iter().flatten().take(most).enumerate() {
            if hits.iter().take(most).all(|(hit, _)| hit.id != record.id) {
                hits.insert(if number == 0 { 0 } else { hits.len() }, (record, 0.0));
            }
        }
        hits.truncate(most);

        let whole = site.whole(&hits.iter().map(|(record, _)| *record).collect::<Vec<_>>()).await?;
        let source = |(record, (_, found)): (&'a Record, (&Record, f32))| {
            // The index goes by sound, so what it finds has to be borne out by the characters.
            let similarity = (asking.words.coverage(record) + found) / 2.0;
            Source { record, via: scope.via, reach: scope.reach, similarity }
        };
        let mut sources: Vec<Source> = whole.into_iter().zip(hits).map(source).collect();
        // A craft that nothing points to must hold the question's words, or any craft's origin would answer for any other's.
        let is_open = scope.records.is_some() && !asking.has_subject && scope.reach == Reach::Meant && most > RETRIEVED;
        sources.retain(|source| {
            !is_open || !source.record.is(Kind::Project) || asking.words.coverage(source.record) >= LEAST_WORDS
        });
        sources.sort_by(|a, b| b.similarity.total_cmp(&a.similarity));
        let subject = scope.records.iter().flatten().next().map_or("", |record| record.name());
        let subject = if scope.records.iter().flatten().all(|record| record.name() == subject) { subject } else { "" };
        self.note(&format!("{subject} {words}"), &sources.iter().map(|source| source.record).collect::<Vec<_>>());
        Ok(sources)
    }

    /// The sentences that may answer, best first. The reader takes the most promising excerpts, until one is sure enough.
    async fn read(
        &mut self,
        sources: &[Source<'a>],
        passes: usize,
        asking: &Asking,
    ) -> Result<Vec<Reading<'a>>, AskError> {
        let policy = &self.guide.policy;
        let mut excerpts: Vec<Skimmed> = Vec::new();
        for &source in sources {
            for skimmed in asking.skim(&self.guide.classifiers.topics, source) {
                // The rows of one project often repeat its text.
                if excerpts
                    .iter()
                    .take(RETRIEVED * RETRIEVED)
                    .all(|earlier| earlier.excerpt.text != skimmed.excerpt.text)
                {
                    excerpts.push(skimmed);
                }
            }
        }
        excerpts.sort_by(|a, b| b.odds(policy).total_cmp(&a.odds(policy)));
        if let Some(reader) = self.guide.reader {
            for excerpt in excerpts.iter_mut().take(passes) {
                excerpt.read(reader, &asking.question).await?;
                if sigmoid(excerpt.odds(policy)) >= ENOUGH && excerpt.readings[0].source.reach != Reach::Described {
                    break;
                }
            }
        }
        let mut readings: Vec<Reading> = excerpts.into_iter().flat_map(|excerpt| excerpt.readings).collect();
        self.readings.extend(&readings);
        readings.retain(|reading| reading.verdict.is_some() == self.guide.reader.is_some());
        if self.guide.reader.is_none() {
            // Words alone can't tell that a sentence on a craft has no price in it, and a topic alone fits too many records.
            let (is_beside, has_topics) =
                (asking.is_beside_records(&self.guide.classifiers.topics), !asking.topics.0.is_empty());
            readings.retain(|Reading { source, word_share, .. }| {
                let is_searched = !asking.has_subject || matches!(source.reach, Reach::Described | Reach::Unrelated);
                source.record.is(Kind::Article)
                    || !(is_beside || (is_searched && has_topics && *word_share < LEAST_WORDS))
            });
        }
        readings.sort_by(|a, b| b.odds(policy).total_cmp(&a.odds(policy)));
        Ok(readings)
    }

    /// Goes through `scopes` until a sentence is sure enough, or a round is poor and gains nothing. A search for a
    /// described record that is promising but unsure goes again, with what it missed in its query.
    pub async fn run(&mut self, scopes: Vec<Scope<'a>>, asking: &Asking) -> Result<Option<Found<'a>>, AskError> {
        let policy = &self.guide.policy;
        let has_records = |scope: &Scope| scope.records.as_ref().is_none_or(|records| !records.is_empty());
        let mut scopes: VecDeque<Scope> = scopes.into_iter().filter(has_records).collect();
        let (mut all, mut best): (Vec<Reading>, f32) = (Vec::new(), 0.0);
        for number in 0..policy.rounds {
            let Some(scope) = scopes.pop_front() else { break };
            let seen: Vec<&Record> = all.iter().map(|reading| reading.source.record).collect();
            let sources = self.retrieve(&scope, asking, &seen).await?;
            let readings = self.read(&sources, scope.passes, asking).await?;
            if let Some(round) = self.trace.last_mut() {
                round.passages = passages(&readings);
            }
            all.extend(&readings);
            let Some(first) = readings.first() else { continue };
            let similarity = sigmoid(first.odds(policy));
            let is_poor = similarity < LOW_SIMILARITY && similarity - best < LOW_GAIN;
            best = best.max(similarity);
            if scope.reach == Reach::Described && number == 0 && !is_poor {
                let lacking = asking.words.lacking(first.source.record);
                scopes.push_back(Scope { words: format!("{} {lacking}", scope.words), records: None, ..scope });
            }
            // A poor round ends the looking in its own reach. Linked records are few, and worth a look even so.
            if similarity >= ENOUGH || (is_poor && scopes.front().is_none_or(|next| next.reach == scope.reach)) {
                break;
            }
        }
        let found = Found::best_of(all, policy);
        self.found = found.or(self.found);
        Ok(found)
    }
}

/// For an LLM: the passages of the best few readings, and then as much of the best one's record as a request takes.
fn passages(readings: &[Reading]) -> Vec<PassageId> {
    let id = |record: &Record, passage: usize| PassageId { record: record.id.clone(), passage };
    let own = |Reading { source, sentence, .. }: &Reading| {
        let index = passages_of(source.record).iter().position(|passage| passage.contains(sentence.text));
        id(source.record, index.filter(|_| sentence.caption.is_none()).map_or(0, |index| index + 1))
    };
    let best = readings.first().map(|best| best.source.record);
    let rest = best.into_iter().flat_map(|best| (0..=passages_of(best).len()).map(move |passage| id(best, passage)));
    let mut passages: Vec<PassageId> = Vec::new();
    for passage in readings.iter().take(3).map(own).chain(rest.take(MAX_PASSAGES)) {
        passages.extend((!passages.contains(&passage)).then_some(passage));
    }
    passages
}
