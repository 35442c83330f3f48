//! Questions that only prose can answer: where the rounds look, and in what order.

use docent_shared::answer::Citation;
use docent_shared::record::{Kind, Record};

use super::phrases::{has, length, topical, without};
use super::plan::{Ask, Step};
use super::query::Query;
use super::reading::{Asking, Reading};
use super::replies::{Language, Said};
use super::rounds::{Found, Reach, Scope};
use super::turn::Turn;
use super::words::Words;
use super::{AskError, facts, steps, topics};
use crate::search::passages;
use crate::text::{fold_words, sentences};

/// The share of a description that has to be in a record for it to be picked from among others, and by
/// how much it has to lead.
const BORNE_OUT: f32 = 0.55;
const LEAD: f32 = 0.15;
/// The most records that are looked through for that.
const NARROWED: usize = 150;

async fn asking(turn: &Turn<'_>, query: &Query<'_>, words: &str) -> Result<Asking, AskError> {
    let site = turn.rounds.guide.site;
    let mut words = Words::new(words, query.language, site.frequencies().await?, site.manifest.search.passages);
    query.stranger().into_iter().for_each(|name| words.insist_on(name));
    Ok(Asking { question: query.text.clone(), words, language: query.language, rejected: turn.rounds.rejected.clone() })
}

/// From `records`, which were reached from `named`; failing that, from those linked to them, or anywhere.
pub async fn answer<'a>(
    turn: &mut Turn<'a>,
    query: &Query<'a>,
    named: &[&'a Record],
    records: &[&'a Record],
) -> Result<Option<Said>, AskError> {
    if let [first, second] = &query.people[..]
        && records.len() == 2
        && records[0].is(Kind::Inheritor)
    {
        let mut parts = Vec::new();
        for (own, other) in [(first, second), (second, first)] {
            let text = without(&query.text, &format!("{0}和|{0}跟|{0}、|和{0}|跟{0}|与{0}|、{0}|{0}", other.name));
            let alone = Query { text, people: vec![own.clone()], ..query.clone() };
            let said = read(turn, &alone, &own.records, &own.records, Reach::Meant).await?;
            parts.extend(said.map(|said| said.labelled(own.records[0], query.language)));
        }
        return Ok(Said::joined(parts, query.language));
    }
    read(turn, query, named, records, Reach::Meant).await
}

/// The same, for a question that may well be for something else.
pub async fn sure_answer<'a>(
    turn: &mut Turn<'a>,
    query: &Query<'a>,
    named: &[&'a Record],
    records: &[&'a Record],
) -> Result<Option<Said>, AskError> {
    read(turn, query, named, records, Reach::Linked).await
}

async fn read<'a>(
    turn: &mut Turn<'a>,
    query: &Query<'a>,
    named: &[&'a Record],
    records: &[&'a Record],
    reach: Reach,
) -> Result<Option<Said>, AskError> {
    let mut words = query.question();
    let mut question = query.text.clone();
    // How the record was reached is of no use in reading it.
    let is_reached = matches!(query.plan.step, Step::Fellows | Step::Team | Step::Body | Step::Area)
        || query.plan.pick.key().is_some();
    if let Some((_, last)) = query.halves().filter(|_| is_reached) {
        (words, question) = (last.to_owned(), last.to_owned());
    }
    let asking = Asking { question, ..asking(turn, query, &words).await? };
    if asking.words.is_empty()
        && (turn.rounds.guide.reader.is_none() || has(&words, "是谁|是什么|什么是|是啥|who is|what is"))
    {
        return introduce(turn, records[0], query.language).await;
    }
    let is_person = records[0].is(Kind::Inheritor);
    let linked = match (is_person, named.first().is_some_and(|first| first.is(Kind::Inheritor))) {
        // A project's description tells of other people's teachers and prizes.
        (true, _) if topics::is_personal(&words) && query.plan.step != Step::Inheritors => Vec::new(),
        (true, _) => steps::projects_of(turn.catalogue, records),
        (false, true) => named.to_vec(),
        (false, false) => steps::inheritors_of(turn.catalogue, records),
    };
    let via = named.first().copied().filter(|first| first.is(Kind::Inheritor));
    let mut scopes = vec![
        Scope { records: Some(records.to_vec()), reach, via, words: words.clone(), person: 0.5 },
        Scope { records: Some(linked), reach: Reach::Linked, via, words: words.clone(), person: 0.5 },
    ];
    // A word such as 剪纸 may only be a part of describing something else.
    if reach == Reach::Meant
        && query.people.is_empty()
        && query.names_in_words()
        && (query.is_guess() || length(&query.plan.aside) > 3)
    {
        let reach = if query.is_guess() { Reach::Described } else { Reach::Unrelated };
        scopes.push(Scope { records: None, reach, via: None, words: query.text.clone(), person: 0.5 });
    }
    let Some(found) = turn.rounds.run(scopes, &asking).await? else { return Ok(None) };
    let record = found.reading.record;
    if records.len() > 1 && record.is(Kind::Inheritor) {
        turn.subjects = turn.catalogue.get(&record.id).into_iter().collect();
    }
    // Of a project that several places keep, a sentence may be true of one alone.
    let is_plain = records.iter().all(|own| own.name() == record.name())
        && (!is_person || via.is_some_and(|via| via.id == record.id));
    Ok(Some(found.said(!is_plain, query.language)))
}

/// The record that a question describes, or that `description` does, and the sentence that shows it or answers.
pub async fn find<'a>(
    turn: &mut Turn<'a>,
    query: &Query<'a>,
    description: Option<&str>,
) -> Result<Option<Found<'a>>, AskError> {
    let (plan, text) = (&query.plan, description.unwrap_or(&query.text));
    let mut asking = asking(turn, query, text).await?;
    if !plan.wants_prose() || description.is_some() {
        asking.words.expect_nothing();
    }
    let mut person = if plan.step == Step::Search { plan.person } else { 0.5 };
    if let Some(description) = description {
        let is_person = has(description, "那位|这位|有位|一位|艺人|老人|师傅|演员|传承人|的儿子|的女儿|的徒弟")
            || has(&query.rest, ",他|,她");
        person = if is_person { 0.9 } else { 0.1 };
        asking.question = format!("{description},{}?", if is_person { "是谁" } else { "叫什么" });
    }
    // A few characters are found somewhere in any catalogue, and a field hides where they were found.
    let least = if plan.wants(Ask::Names) || description.is_some() { 5 } else { 8 };
    let is_brief =
        length(&topical(if plan.fields().next().is_some() && description.is_none() { &plan.aside } else { text }))
            < least;
    let scope = Scope {
        records: None,
        reach: if is_brief { Reach::Unrelated } else { Reach::Described },
        via: None,
        words: text.to_owned(),
        person,
    };
    turn.rounds.run(vec![scope], &asking).await
}

/// Those of `records` that the rest of the question describes, if it tells them apart; otherwise all.
pub async fn narrow<'a>(
    turn: &mut Turn<'a>,
    query: &Query<'a>,
    records: Vec<&'a Record>,
) -> Result<(Vec<&'a Record>, Option<Citation>), AskError> {
    let aside = &query.plan.aside;
    let by_name = |record: &&Record| {
        let names = fold_words(&format!("{} {}", record.name(), record.get("project_name").unwrap_or_default()));
        aside.split(' ').any(|word| names.contains(word))
    };
    let called: Vec<&Record> = records.iter().copied().filter(by_name).collect();
    if !called.is_empty() || records.len() > NARROWED || query.plan.wants(Ask::Count) {
        return Ok((if called.is_empty() { records } else { called }, None));
    }
    let words = asking(turn, query, aside).await?.words;
    let whole = turn.rounds.guide.site.whole(&records).await?;
    let mut shares: Vec<(f32, usize)> = whole.iter().map(|record| words.coverage(record)).zip(0..).collect();
    shares.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(match shares[..] {
        [(best, place), (next, _), ..] if best >= BORNE_OUT && best - next >= LEAD => {
            turn.rounds.note(aside, &[records[place]]);
            (vec![records[place]], Reading::by_words(&words, whole[place], &[]).map(|reading| reading.citation()))
        }
        _ => (records, None),
    })
}

/// A field that a record lacks, from the first sentence of its prose that has one of the phrases `told`.
pub async fn field<'a>(
    turn: &mut Turn<'a>,
    query: &Query<'a>,
    records: &[&'a Record],
    told: &str,
) -> Result<Option<Said>, AskError> {
    if records[0].is(Kind::Project) || told.is_empty() {
        return answer(turn, query, records, records).await;
    }
    let Some(record) = turn.rounds.guide.site.whole(records).await?.pop() else { return Ok(None) };
    let prose = query.language.field(record, record.prose_key()).unwrap_or_default();
    // Further on, it would be someone else's.
    let opening = sentences(prose).into_iter().take(2).find(|sentence| has(sentence, told));
    Ok(opening.map(|sentence| Found::of(Reading::whole(record, sentence)).said(true, query.language)))
}

pub async fn introduce<'a>(
    turn: &mut Turn<'a>,
    summary: &'a Record,
    language: Language,
) -> Result<Option<Said>, AskError> {
    turn.rounds.note(summary.name(), &[summary]);
    turn.is_introduction = true;
    let record = turn.rounds.guide.site.whole(&[summary]).await?.pop().unwrap_or(summary);
    let opening = language.field(record, record.prose_key()).and_then(|prose| passages(prose).first().copied());
    let craft = || {
        let fact = facts::of(if record.is(Kind::Inheritor) { "project_name" } else { "applicant" })?;
        facts::state(turn.catalogue, fact, &[record], &language.name(record), language)
    };
    Ok(opening.map(|opening| Found::of(Reading::whole(record, opening)).said(true, language)).or_else(craft))
}
