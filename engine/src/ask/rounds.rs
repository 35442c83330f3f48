//! The inner loop: retrieve, read, and build the next query from the question and what was found.

use std::collections::{HashSet, VecDeque};

use docent_shared::answer::{Citation, Round};
use docent_shared::policy::Policy;
use docent_shared::record::{Kind, Record};
use docent_shared::relay::PassageId;

use super::phrases::topical;
use super::reading::{Asking, Reading, Unread};
use super::replies::{Language, Said};
use super::{AskError, Guide};
use crate::perceptron::sigmoid;
use crate::search::embedder::cosine;
use crate::search::{fused, passages_of};

/// Records that are retrieved in one round.
const RETRIEVED: usize = 8;
/// The paper's stopping rule: similarity under the first, and a gain under the second.
const LOW_SIMILARITY: f32 = 0.2;
const LOW_GAIN: f32 = 0.1;
/// A reading this sure needs no further round.
const ENOUGH: f32 = 0.85;

/// How far from what was asked about a round looks. The further, the surer an answer has to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Meant,
    Linked,
    /// Anywhere, for a record that the question describes.
    Described,
    /// Anywhere, for a question that may be about nothing here.
    Unrelated,
}

/// Where one round looks, and with which words.
pub struct Scope<'a> {
    /// `None` is wherever the indexes lead.
    pub records: Option<Vec<&'a Record>>,
    pub reach: Reach,
    /// The person who led there.
    pub via: Option<&'a Record>,
    pub words: String,
    /// How likely it is that the record is a person.
    pub person: f32,
}

pub struct Found<'a> {
    pub reading: Reading<'a>,
    /// The log-odds that it is right, less what its reach needs.
    margin: f32,
    /// How well its record matched before it was read.
    similarity: f32,
}

/// What speaks for the reading that the rounds ended on.
pub struct Support {
    pub reach: Reach,
    pub reader_odds: Option<f32>,
    pub word_share: f32,
    pub similarity: f32,
    /// In log-odds, over the best reading of another sentence; 0 if there was none.
    pub lead: f32,
}

/// A record that was retrieved, and how well it matches before it is read.
struct Retrieved<'a> {
    record: &'a Record,
    similarity: f32,
}

pub struct Rounds<'a> {
    pub guide: &'a Guide<'a>,
    pub trace: Vec<Round>,
    pub rejected: Vec<Citation>,
    /// A reading that is less sure than its reach needs is still given, for the scorer to judge.
    pub keeps_unsure: bool,
    /// Of the last run that found something.
    pub support: Option<Support>,
}

impl<'a> Found<'a> {
    pub fn of(reading: Reading<'a>) -> Self {
        Self { reading, margin: 0.0, similarity: 0.0 }
    }

    pub fn citation(&self) -> Citation {
        self.reading.citation()
    }

    pub fn said(&self, with_name: bool, language: Language) -> Said {
        let said = Said { text: self.reading.onwards().to_owned(), citations: vec![self.citation()] };
        if with_name { said.labelled(self.reading.record, language) } else { said }
    }

    /// For a question on which record it is.
    pub fn naming(&self, language: Language) -> Said {
        let (record, Said { text, citations }) = (self.reading.record, self.said(false, language));
        let beside = match record.get("project_name").filter(|_| record.is(Kind::Inheritor)) {
            Some(project) => super::facts::worded("project_name", project, language),
            None => record.get("applicant").map(|place| language.place(place)).unwrap_or_default(),
        };
        let (name, colon) = (language.name(record) + &language.bracketed(&beside), language.either("：", ": "));
        Said { text: format!("{name}{colon}{text}"), citations }
    }
}

/// The log-odds that a reading is right, less what its reach needs.
fn margin(policy: &Policy, reach: Reach, candidate: &Retrieved, reading: &Reading) -> f32 {
    let is_open = matches!(reach, Reach::Described | Reach::Unrelated);
    let Some(odds) = reading.odds else {
        let needed = [0.25, 0.42, 0.38, 0.58][reach as usize];
        return 8.0 * (if is_open { candidate.similarity } else { reading.words } - needed);
    };
    let needed = [policy.sure_meant, policy.sure_linked, policy.sure_described, policy.sure_unrelated][reach as usize];
    let retrieved = if is_open { policy.retrieval_weight * (candidate.similarity - 0.4) } else { 0.0 };
    odds + policy.word_weight * (reading.words - 0.4) + retrieved - needed
}

impl<'a> Rounds<'a> {
    pub fn note(&mut self, query: &str, records: &[&Record]) {
        let query =
            query.split(|c: char| c.is_whitespace() || super::phrases::is_mark(c)).filter(|word| !word.is_empty());
        self.trace.push(Round {
            passages: Vec::new(),
            query: query.collect::<Vec<_>>().join(" "),
            records: records.iter().take(RETRIEVED).map(|record| record.id.clone()).collect(),
        });
    }

    /// Best first. `seen` are left out.
    async fn retrieve(
        &mut self,
        scope: &Scope<'a>,
        asking: &Asking,
        seen: &[&Record],
    ) -> Result<Vec<Retrieved<'a>>, AskError> {
        let (site, words) = (self.guide.site, topical(&scope.words));
        let mut hits: Vec<(&Record, f32)> = Vec::new();
        if scope.records.as_ref().is_none_or(|records| records.len() > RETRIEVED) {
            let ids: Option<HashSet<_>> =
                scope.records.as_ref().map(|records| records.iter().map(|record| &record.id).collect());
            let wanted = |record: &Record| {
                ids.as_ref().is_none_or(|ids| ids.contains(&record.id)) && seen.iter().all(|seen| seen.id != record.id)
            };
            let found = fused(site, &words, &scope.words, self.guide.vector_share(), 2 * RETRIEVED, &wanted).await?;
            let kind =
                |record: &Record| if record.is(Kind::Inheritor) { scope.person - 0.5 } else { 0.5 - scope.person };
            hits = found
                .iter()
                .map(|hit| (hit.record, hit.similarity + self.guide.policy.kind_weight * kind(hit.record)))
                .collect();
            hits.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        let known = scope.records.iter().flatten().filter(|record| hits.iter().all(|(hit, _)| hit.id != record.id));
        hits.extend(known.map(|&record| (record, 0.0)).take(RETRIEVED).collect::<Vec<_>>());
        hits.truncate(RETRIEVED);

        let whole = site.whole(&hits.iter().map(|(record, _)| *record).collect::<Vec<_>>()).await?;
        let candidate = |(record, (_, similarity)): (&'a Record, (&Record, f32))| {
            // The index goes by sound, so what it finds has to be borne out by the characters.
            let borne_out =
                Reading::by_words(&asking.words, record, &asking.rejected)?.words + asking.words.coverage(record);
            Some(Retrieved { record, similarity: (borne_out + 2.0 * similarity) / 4.0 })
        };
        let mut candidates: Vec<Retrieved> = whole.into_iter().zip(hits).filter_map(candidate).collect();
        candidates.sort_by(|a, b| b.similarity.total_cmp(&a.similarity));
        let subject = scope.records.iter().flatten().next().map_or("", |record| record.name());
        let subject = if scope.records.iter().flatten().all(|record| record.name() == subject) { subject } else { "" };
        self.note(
            &format!("{subject} {words}"),
            &candidates.iter().map(|candidate| candidate.record).collect::<Vec<_>>(),
        );
        Ok(candidates)
    }

    /// Reads the best candidates until one is sure enough. A record that is meant is read on to its end.
    async fn read(
        &self,
        scope: &Scope<'a>,
        candidates: &[Retrieved<'a>],
        asking: &Asking,
    ) -> Result<Vec<Found<'a>>, AskError> {
        let policy = &self.guide.policy;
        let found = |candidate: &Retrieved, reading: Reading<'a>| Found {
            margin: margin(policy, scope.reach, candidate, &reading),
            similarity: candidate.similarity,
            reading,
        };
        // The reader has learnt from Chinese alone.
        let Some(reader) = self.guide.reader.filter(|_| asking.language == Language::Chinese) else {
            let by_words = |candidate: &Retrieved<'a>| {
                Some(found(candidate, Reading::by_words(&asking.words, candidate.record, &asking.rejected)?))
            };
            return Ok(candidates.iter().filter_map(by_words).collect());
        };
        let embedder = if self.guide.vector_share() > 0.0 { self.guide.site.embedder().await? } else { None };
        let asked = embedder.map(|embedder| embedder.embed(&scope.words));
        let near = |text: &str| {
            embedder.zip(asked.as_ref()).map_or(0.0, |(embedder, asked)| cosine(asked, &embedder.embed(text)))
        };
        let unread = |candidate: &Retrieved<'a>| {
            let is_plain = scope.reach == Reach::Meant && candidates.len() == 1 && candidate.record.is(Kind::Project);
            let label = if is_plain { 0 } else { candidate.record.name().chars().count() + 1 };
            Unread::new(candidate.record, scope.via, label, asking, &near)
        };
        let passes = if scope.reach == Reach::Meant || scope.reach == Reach::Described {
            policy.passes
        } else {
            policy.passes.div_ceil(2)
        };
        let mut queue: VecDeque<(&Retrieved, Unread)> =
            candidates.iter().take(passes).map(|candidate| (candidate, unread(candidate))).collect();
        let mut readings: Vec<Found> = Vec::new();
        while let Some((candidate, mut record)) = queue.pop_front().filter(|_| readings.len() < passes) {
            let locating = !asking.words.wants_answer();
            readings.extend(
                record.read_on(reader, &asking.question, locating).await?.map(|reading| found(candidate, reading)),
            );
            if readings.last().is_some_and(|last| sigmoid(last.margin) >= ENOUGH && scope.records.is_some()) {
                break;
            }
            if !record.is_finished() {
                queue.push_back((candidate, record));
            }
        }
        Ok(readings)
    }

    /// Goes through `scopes` until a reading is sure enough, or a round is poor and gains nothing. An open
    /// search that is promising but unsure goes again, with what it found in its query.
    pub async fn run(&mut self, scopes: Vec<Scope<'a>>, asking: &Asking) -> Result<Option<Found<'a>>, AskError> {
        let mut scopes: VecDeque<Scope> = scopes
            .into_iter()
            .filter(|scope| scope.records.as_ref().is_none_or(|records| !records.is_empty()))
            .collect();
        let (mut best, mut seen): (Option<Found>, Vec<&Record>) = (None, Vec::new());
        let mut best_reach = Reach::Meant;
        let mut margins: Vec<(&str, f32)> = Vec::new();
        for number in 0..self.guide.policy.rounds {
            let Some(scope) = scopes.pop_front() else { break };
            let candidates = self.retrieve(&scope, asking, &seen).await?;
            let mut readings = self.read(&scope, &candidates, asking).await?;
            readings.sort_by(|a, b| b.margin.total_cmp(&a.margin));
            margins.extend(readings.iter().map(|found| (found.reading.sentence, found.margin)));
            seen.extend(readings.iter().map(|found| found.reading.record));
            if let Some(round) = self.trace.last_mut() {
                round.passages = passages(&readings);
            }
            let Some(found) = readings.into_iter().next() else { continue };
            let (similarity, before) = (sigmoid(found.margin), best.as_ref().map_or(0.0, |best| sigmoid(best.margin)));
            let is_poor = similarity < LOW_SIMILARITY && similarity - before < LOW_GAIN;
            if scope.reach == Reach::Described && number == 0 && !is_poor {
                let lacking = asking.words.lacking(found.reading.record);
                scopes.push_back(Scope { words: format!("{} {lacking}", scope.words), records: None, ..scope });
            }
            if similarity > before {
                best = Some(found);
                best_reach = scope.reach;
            }
            // A poor round ends the looking in its own reach. Linked records are few, and worth a look even so.
            if similarity >= ENOUGH || (is_poor && scopes.front().is_none_or(|next| next.reach == scope.reach)) {
                break;
            }
        }
        let Some(best) = best.filter(|best| best.margin > 0.0 || self.keeps_unsure) else { return Ok(None) };
        let others = margins.into_iter().filter(|(sentence, _)| *sentence != best.reading.sentence);
        self.support = Some(Support {
            reach: best_reach,
            reader_odds: best.reading.odds,
            word_share: best.reading.words,
            similarity: best.similarity,
            lead: others.map(|(_, margin)| best.margin - margin).reduce(f32::min).unwrap_or_default(),
        });
        Ok(Some(best))
    }
}

/// The passage of each reading, and then the rest of the best one's record.
fn passages(read: &[Found]) -> Vec<PassageId> {
    let id = |record: &Record, passage: usize| PassageId { record: record.id.clone(), passage };
    let own = |Found { reading, .. }: &Found| {
        let index = passages_of(reading.record).iter().position(|passage| passage.contains(reading.sentence))?;
        Some(id(reading.record, index + 1))
    };
    let best = read.first().map(|best| best.reading.record);
    let rest = best.into_iter().flat_map(|best| (0..=passages_of(best).len()).map(move |passage| id(best, passage)));
    let mut passages: Vec<PassageId> = Vec::new();
    for passage in read.iter().filter_map(own).chain(rest) {
        passages.extend((!passages.contains(&passage)).then_some(passage));
    }
    passages
}
