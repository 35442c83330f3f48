//! Answers a question from the records, with a quote, or says that the exhibition doesn't.
//!
//! Fields, lists and counts come exactly from the records. Anything else goes through rounds of
//! retrieving and reading. Earlier questions are answered again, to learn what "他" now refers to.

mod facts;
mod filter;
mod hops;
mod phrases;
mod query;
mod reader;
mod replies;
pub mod report;
mod rounds;
mod sets;
mod topics;
mod turn;

use docent_shared::answer::{Answer, Question};
use docent_shared::record::{Kind, Record};
use docent_shared::site::SiteError;

use self::phrases::{has, length, topical};
use self::query::{Named, Query};
pub use self::replies::Language;
use self::rounds::Rounds;
use self::turn::{Reply, Turn};
use crate::catalogue::Catalogue;
use crate::site::Site;

pub const MAX_QUESTION_CHARACTERS: usize = 300;
/// How many earlier questions count.
const REMEMBERED: usize = 8;
/// Words that go on from a list.
const AMONG: &str = "其中|他们|她们|它们|这些|那些|这几|这两|里面|里头|当中|among them|of them|of these|they";

/// What a conversation has been about.
#[derive(Default)]
struct Focus<'a> {
    person: Option<Named<'a>>,
    work: Option<Named<'a>>,
    /// The person is the later of the two.
    on_person: bool,
    /// What the last turn listed, or asked the visitor to choose from.
    pool: Vec<&'a Record>,
    last: Option<Query<'a>>,
}

pub async fn ask(site: &Site, question: &Question) -> Result<Answer, SiteError> {
    let text = question.question.trim();
    let language = Language::of(text);
    let abstain = |answer: String| Answer { answer, abstained: true, citations: Vec::new(), trace: Vec::new() };
    if !text.chars().any(char::is_alphanumeric) {
        return Ok(abstain(language.empty()));
    }
    if text.chars().count() > MAX_QUESTION_CHARACTERS {
        return Ok(abstain(language.too_long()));
    }

    let catalogue = site.catalogue().await?;
    let mut focus = Focus::default();
    focus.turn_to(catalogue, question.about.iter().filter_map(|id| catalogue.get(id)).collect());
    let earlier = &question.history[question.history.len().saturating_sub(REMEMBERED)..];
    for text in earlier.iter().filter(|text| text.chars().count() <= MAX_QUESTION_CHARACTERS) {
        focus.take_turn(site, catalogue, text).await?;
    }
    let (reply, Rounds { trace, .. }) = focus.take_turn(site, catalogue, text).await?;
    Ok(match reply {
        Reply::Answer(answer, citations) => Answer { answer, abstained: false, citations, trace },
        Reply::Unclear(question) => Answer { trace, ..abstain(question) },
        Reply::Unknown => Answer { trace, ..abstain(language.unknown()) },
    })
}

/// The records' own name if they share one, and otherwise what the visitor called them.
fn called(named: &Named, language: Language) -> String {
    let first = named.records[0];
    if named.records.iter().all(|record| record.name() == first.name()) {
        language.name(first)
    } else {
        named.name.clone()
    }
}

impl<'a> Focus<'a> {
    async fn take_turn(
        &mut self,
        site: &'a Site,
        catalogue: &'a Catalogue,
        text: &str,
    ) -> Result<(Reply, Rounds<'a>), SiteError> {
        let mut query = Query::parse(catalogue, text);
        let pool = self.resolve(catalogue, &mut query);
        let mut turn = Turn::new(Rounds { site, trace: Vec::new() }, catalogue);
        let reply = turn.reply(&query, &pool).await?;

        if let Some(work) = query.works.first() {
            (self.work, self.on_person) = (Some(work.clone()), false);
        }
        if turn.subjects.len() == 1 {
            self.turn_to(catalogue, turn.subjects.clone());
            self.on_person &= !query.points_at_craft();
        }
        (self.pool, self.last) = (turn.subjects, Some(query));
        Ok((reply, turn.rounds))
    }

    fn turn_to(&mut self, catalogue: &'a Catalogue, records: Vec<&'a Record>) {
        let named = |record: &'a Record| Named { name: record.name().to_owned(), records: vec![record] };
        let Some(&record) = records.first() else { return };
        self.on_person = record.is(Kind::Inheritor);
        if self.on_person {
            self.person = Some(named(record));
            self.work = record.project().and_then(|project| catalogue.get(&project)).map(named);
        } else {
            self.work = Some(named(record));
        }
    }

    /// Fills in what the question leaves to be understood, and gives the list that it picks from, if any.
    fn resolve(&self, catalogue: &'a Catalogue, query: &mut Query<'a>) -> Vec<&'a Record> {
        if let Some(last) = self.last.as_ref().filter(|_| query.is_elliptical()) {
            *query = self.changed(catalogue, last, query);
        }
        for named in &mut query.people {
            // Of namesakes, the one whose page is open or who was just talked of.
            let known =
                self.person.iter().flat_map(|person| &person.records).find(|person| named.records.contains(person));
            if let Some(&person) = known {
                named.records = vec![person];
            }
        }
        // With "他" for its subject, whatever else a question names is its topic.
        if query.people.is_empty() && query.points_at_person() && self.person.is_some() && !query.is_elliptical() {
            query.forget_works(catalogue);
        } else if !query.names_something() {
            // Two characters are a name only where little else could be one.
            let aside = facts::asked(&query.rest).map_or_else(|| sets::aside(&query.rest), |(_, aside)| aside);
            query.guess_project(catalogue, if length(&aside) <= 4 { 2 } else { 3 });
        }
        if query.names_something() {
            // "他和王芳谁大".
            if query.people.len() == 1
                && query.points_at_person()
                && has(&query.rest, "和|跟|比|and|than")
                && has(&query.rest, "谁|比|who|than")
            {
                query.people.extend(self.person.clone().filter(|person| person.records != query.people[0].records));
            }
            return Vec::new();
        }
        if has(&query.rest, AMONG) && self.pool.len() > 1 {
            query.rest = phrases::without(&query.rest, AMONG);
            return self.pool.clone();
        }
        // A question that stands by itself, such as one that describes something else, inherits no subject.
        let pointing = query.points_at_person() || query.points_at_craft();
        let general = query
            .filters
            .iter()
            .any(|filter| matches!(filter, filter::Filter::Place(_) | filter::Filter::Is("category", _)))
            || has(&query.rest, "展览|全国|exhibition");
        if !pointing && (general || length(&topical(&query.topic)) > 12) {
            return Vec::new();
        }
        match (&self.person, &self.work) {
            (Some(person), _) if query.points_at_person() || (self.on_person && !query.points_at_craft()) => {
                query.people.push(person.clone())
            }
            (_, Some(work)) => query.works.push(work.clone()),
            (Some(person), None) => query.people.push(person.clone()),
            (None, None) => {}
        }
        Vec::new()
    }

    /// The last question, with the subject or the conditions of this one.
    fn changed(&self, catalogue: &'a Catalogue, last: &Query<'a>, change: &Query<'a>) -> Query<'a> {
        let mut query = Query { language: change.language, ..last.clone() };
        query
            .filters
            .retain(|filter| !change.names_something() && change.filters.iter().all(|new| !filter.is_like(new)));
        query.filters.extend(change.filters.clone());
        let choosing = last.people.iter().any(|named| named.records.len() > 1) && change.people.is_empty();
        if choosing {
            (query.works, query.topic) = (change.works.clone(), format!("{} {}", last.topic, change.topic));
        } else if change.names_something() {
            (query.people, query.works) = (change.people.clone(), change.works.clone());
        } else {
            // Another place may keep the same project.
            for work in &mut query.works {
                if let Some(mention) =
                    catalogue.mentions(&work.name).first().filter(|mention| mention.name == work.name)
                {
                    work.records = mention.all.clone();
                }
            }
        }
        query.narrow();
        if choosing {
            query.topic = last.topic.clone();
        }
        query
    }
}

#[cfg(test)]
mod tests;
