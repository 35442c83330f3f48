//! What a conversation has been about, and so what a question leaves to be understood.

use docent_catalogue::catalogue::Catalogue;
use docent_shared::record::{Kind, Record};

use super::facts::Of;
use super::filter::Filter;
use super::plan::{Ask, Planner, Step};
use super::query::{Named, Query};
use crate::phrases::{self, has, length, topical};

/// Words that go on from a list.
const AMONG: &str =
    "其中|他们|她们|它们|这些|那些|这几|这两|那两|两人|两位|俩|里面|里头|当中|among them|of them|of these|they";

#[derive(Default)]
pub struct Focus<'a> {
    person: Option<Named<'a>>,
    work: Option<Named<'a>>,
    /// The person is the later of the two.
    on_person: bool,
    /// What the last turn listed, or asked the visitor to choose from.
    pool: Vec<&'a Record>,
    last: Option<Query<'a>>,
}

impl<'a> Focus<'a> {
    pub fn turn_to(&mut self, catalogue: &'a Catalogue, record: &'a Record) {
        self.on_person = record.is(Kind::Inheritor);
        if self.on_person {
            self.person = Some(Named::of(record));
            self.work = record.project().and_then(|project| catalogue.get(&project)).map(Named::of);
        } else {
            self.work = Some(Named::of(record));
        }
    }

    pub fn is_on(&self, record: &Record) -> bool {
        let subject = if self.on_person { &self.person } else { &self.work };
        subject.iter().flat_map(|named| &named.records).any(|own| own.id == record.id)
    }

    /// Takes in a turn whose reply was about `subjects`.
    pub fn follow(&mut self, catalogue: &'a Catalogue, query: Query<'a>, subjects: Vec<&'a Record>) {
        if let Some(work) = query.works.first() {
            (self.work, self.on_person) = (Some(work.clone()), false);
        }
        if let [person] = query.people.first().map_or(&[][..], |named| &named.records) {
            self.turn_to(catalogue, person);
        }
        if let [subject] = subjects[..] {
            self.turn_to(catalogue, subject);
        }
        if subjects.len() > 1 || !query.is_from_pool {
            self.pool = subjects;
        }
        self.last = Some(query);
    }

    /// The question with its subject and its plan, and the list that it picks from, if any.
    pub fn resolve(&self, catalogue: &'a Catalogue, planner: &Planner, text: &str) -> (Query<'a>, Vec<&'a Record>) {
        let mut query = Query::parse(catalogue, text);
        for named in &mut query.people {
            // Of namesakes, the one whose page is open or who was just talked of.
            let known =
                self.person.iter().flat_map(|person| &person.records).find(|person| named.records.contains(person));
            if let Some(&person) = known {
                named.records = vec![person];
            }
        }
        let has_subject = self.person.is_some() || self.work.is_some();
        let pointing = query.points_at_person() || query.points_at_craft();
        // With "他" for its subject, whatever else a question names is its topic.
        if query.people.is_empty() && query.points_at_person() && self.person.is_some() && !query.is_elliptical() {
            query.forget_works(catalogue);
        } else if !(query.names_something() || has_subject && pointing) {
            // Two characters are a name only where little else could be one.
            query.guess_project(catalogue, if has_subject && length(&topical(&query.rest)) > 2 { 4 } else { 2 });
        }
        if let Some(last) = self.last.as_ref().filter(|_| query.is_elliptical()) {
            let pool = if last.is_from_pool { self.pool.clone() } else { Vec::new() };
            return (last.changed(catalogue, &query), pool);
        }
        query.make_plan(planner);
        if let Some((typed, name)) = query.stranger().and_then(|typed| Some((typed, catalogue.name_like(typed)?))) {
            query = Query::parse(catalogue, &query.text.replace(typed, name));
        }
        let pool = self.supply(&mut query, pointing);
        query.make_plan(planner);
        (query, pool)
    }

    fn supply(&self, query: &mut Query<'a>, pointing: bool) -> Vec<&'a Record> {
        if query.names_something() {
            // "他和王芳谁大".
            let other =
                self.person.as_ref().filter(|person| query.people.iter().all(|named| named.records != person.records));
            if let Some(person) = other.filter(|_| {
                query.people.len() == 1 && query.points_at_person() && has(&query.rest, "和|跟|比|与|and|than")
            }) {
                query.adopt(person.clone());
            }
            return Vec::new();
        }
        let chooses = query.plan.pick.key().is_some() && !pointing && query.filters.is_empty();
        if self.pool.len() > 1 && (has(&query.rest, AMONG) || chooses) {
            query.rest = phrases::without(&query.rest, AMONG);
            query.pick_from(self.pool[0]);
            return self.pool.clone();
        }
        // A question that stands by itself, such as one that describes something else, inherits no subject.
        let is_general = matches!(query.plan.step, Step::Inheritors | Step::Projects | Step::Search)
            && (query.filters.iter().any(|filter| matches!(filter, Filter::Place(_) | Filter::Is("category", _)))
                || has(&query.rest, "展览|全国|exhibition"));
        let describes = query.plan.step == Step::Search
            && length(&query.plan.unexplained) > if query.plan.wants(Ask::Names) { 5 } else { 12 };
        if (!pointing && (is_general || describes || query.stranger().is_some()))
            || (describes && !has(&query.rest, "他|她|它"))
        {
            return Vec::new();
        }
        // After "他唱的是什么戏", "哪个民族的" is still about him.
        let is_personal = query.plan.fields().any(|fact| fact.of != Of::Any)
            && self.last.as_ref().is_some_and(|last| !last.people.is_empty());
        let subject = match (&self.person, &self.work) {
            (Some(person), _)
                if query.points_at_person() || ((self.on_person || is_personal) && !query.points_at_craft()) =>
            {
                Some(person)
            }
            (person, work) => work.as_ref().or(person.as_ref()),
        };
        subject.cloned().into_iter().for_each(|subject| query.adopt(subject));
        Vec::new()
    }
}
