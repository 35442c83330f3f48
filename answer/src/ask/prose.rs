//! Questions that only prose can answer: where the rounds look, and in what order.

use docent_catalogue::passages::passages;
use docent_catalogue::text::fold_words;
use docent_shared::answer::Citation;
use docent_shared::record::{Kind, Record};

use super::plan::{Ask, Step};
use super::query::Query;
use super::quoting::Found;
use super::reading::{Asking, Reach, Source};
use super::rounds::Scope;
use super::turn::Turn;
use super::{english, facts, steps};
use crate::language::{CitedText, Language};
use crate::library::AskError;
use crate::phrases::{has, length, topical, without};

/// The share of a description that has to be in a record for it to be picked from among others, and by
/// how much it has to lead.
const BORNE_OUT: f32 = 0.55;
const LEAD: f32 = 0.15;
/// The most records that are looked through for that.
const NARROWED: usize = 150;

/// A question is taken to be on a person alone if their topics have this share of it.
const PERSONAL: f32 = 0.9;

/// `words` are the part of the question that says what to look for.
async fn asking(turn: &Turn<'_>, query: &Query<'_>, words: &str) -> Result<Asking, AskError> {
    Ok(Asking {
        question: query.text.clone(),
        words: turn.rounds.guide.words(words).await?,
        topics: turn.rounds.guide.classifiers.topics.asked(if words == query.question() {
            &query.topic
        } else {
            words
        }),
        language: query.language,
        has_subject: query.names_something(),
        stranger: query.stranger().unwrap_or_default().to_owned(),
        rejected: turn.rounds.rejected.clone(),
    })
}

/// From `records`, which were reached from `named`; failing that, from those linked to them, or anywhere.
pub async fn answer<'a>(
    turn: &mut Turn<'a>,
    query: &Query<'a>,
    named: &[&'a Record],
    records: &[&'a Record],
) -> Result<Option<CitedText>, AskError> {
    if let [first, second] = &query.people[..]
        && records.len() == 2
        && records[0].is(Kind::Inheritor)
    {
        let (mut parts, mut each) = (Vec::new(), Vec::new());
        for (own, other) in [(first, second), (second, first)] {
            let text = without(&query.text, &format!("{0}和|{0}跟|{0}、|和{0}|跟{0}|与{0}|、{0}|{0}", other.name));
            let alone = Query { text, people: vec![own.clone()], ..query.clone() };
            let said = read(turn, &alone, &own.records, &own.records).await?;
            parts.extend(said.map(|said| said.labelled(own.records[0], query.language)));
            each.extend(turn.rounds.found.take());
        }
        // The answer is as sure as its weaker half.
        turn.rounds.found = each.into_iter().min_by(|a, b| a.odds.total_cmp(&b.odds));
        return Ok(CitedText::joined(parts, query.language));
    }
    read(turn, query, named, records).await
}

/// The same, for a question that may well be for something else.
pub async fn sure_answer<'a>(
    turn: &mut Turn<'a>,
    query: &Query<'a>,
    named: &[&'a Record],
    records: &[&'a Record],
) -> Result<Option<CitedText>, AskError> {
    let said = read(turn, query, named, records).await?;
    let is_sure = turn.rounds.found.is_some_and(|found| found.odds > 0.0);
    turn.rounds.found.take_if(|_| !is_sure);
    turn.is_introduction = false;
    Ok(said.filter(|_| is_sure))
}

async fn read<'a>(
    turn: &mut Turn<'a>,
    query: &Query<'a>,
    named: &[&'a Record],
    records: &[&'a Record],
) -> Result<Option<CitedText>, AskError> {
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
    let is_project = records[0].is(Kind::Project);
    let via = named.first().copied().filter(|first| !first.is(Kind::Project));
    let is_personal = turn.rounds.guide.classifiers.topics.of_kind(&asking.topics, Kind::Inheritor) >= PERSONAL;
    let passes = turn.rounds.guide.policy.passes;
    let (linked, linked_passes) = match (is_project, via) {
        // A project's description mostly tells of other people's teachers and prizes.
        (false, _) if is_personal && query.plan.step != Step::Inheritors => {
            (steps::projects_of(turn.catalogue, records), 1)
        }
        (false, _) => (steps::projects_of(turn.catalogue, records), passes),
        (true, Some(_)) => (named.to_vec(), passes / 2),
        (true, None) => (steps::inheritors_of(turn.catalogue, records), 1),
    };
    let scope = |records: Option<Vec<&'a Record>>, reach: Reach, words: &str, passes: usize| Scope {
        records,
        reach,
        via,
        words: words.into(),
        person: 0.5,
        passes,
    };
    let mut scopes = vec![
        scope(Some(records.to_vec()), Reach::Meant, &words, passes),
        scope(Some(linked), Reach::Linked, &words, linked_passes),
    ];
    // A word such as 剪纸 may only be a part of describing something else.
    if query.people.is_empty() && query.names_in_words() && (query.is_guess() || length(&query.plan.unexplained) > 3) {
        let (reach, passes) = if query.is_guess() { (Reach::Described, passes) } else { (Reach::Unrelated, 1) };
        scopes.push(scope(None, reach, &query.text, passes));
    }
    let Some(found) = turn.rounds.run(scopes, &asking).await? else { return Ok(None) };
    let record = found.record();
    if records.len() > 1 && record.is(Kind::Inheritor) {
        turn.subjects = turn.catalogue.get(&record.id).into_iter().collect();
    }
    // Of a project that several places keep, a sentence may be true of one alone.
    let is_plain = records.iter().all(|own| own.name() == record.name())
        && (!record.is(Kind::Inheritor) || via.is_some_and(|via| via.id == record.id));
    let label = if is_plain { String::new() } else { query.language.name(record) };
    Ok(Some(found.said(turn.catalogue, query, &label)))
}

/// From the curator's own texts. A question that has a subject is less likely to be for them.
pub async fn in_articles<'a>(
    turn: &mut Turn<'a>,
    query: &Query<'a>,
    articles: Vec<&'a Record>,
) -> Result<Option<CitedText>, AskError> {
    let (mut asking, passes) = (asking(turn, query, &query.text).await?, turn.rounds.guide.policy.passes);
    // The museum's telephone is not that of the person who is named.
    if let Some(person) = query.people.first().filter(|_| query.names_in_words()) {
        asking.stranger = person.records[0].name().to_owned();
    }
    let passes = if query.names_something() { passes.div_ceil(2) } else { passes };
    let is_alone = articles.len() == 1;
    let scope = Scope {
        records: Some(articles),
        reach: Reach::Meant,
        via: None,
        words: query.text.clone(),
        person: 0.5,
        passes,
    };
    let found = turn.rounds.run(vec![scope], &asking).await?;
    let label = |found: &Found| if is_alone { String::new() } else { query.language.name(found.record()) };
    Ok(found.map(|found| found.said(turn.catalogue, query, &label(&found))))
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
        // What is asked of the record says nothing of the sentence that describes it.
        asking.topics.0.clear();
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
    let is_brief = length(&topical(if plan.fields().next().is_some() && description.is_none() {
        &plan.unexplained
    } else {
        text
    })) < least;
    let scope = Scope {
        records: None,
        reach: if is_brief { Reach::Unrelated } else { Reach::Described },
        via: None,
        words: text.to_owned(),
        person,
        passes: if is_brief { turn.rounds.guide.policy.passes.div_ceil(2) } else { turn.rounds.guide.policy.passes },
    };
    turn.rounds.run(vec![scope], &asking).await
}

/// Those of `records` that the rest of the question describes, if it tells them apart; otherwise all.
pub async fn narrow<'a>(
    turn: &mut Turn<'a>,
    query: &Query<'a>,
    records: Vec<&'a Record>,
) -> Result<(Vec<&'a Record>, Option<Citation>), AskError> {
    let unexplained = &query.plan.unexplained;
    let by_name = |record: &&Record| {
        let names = fold_words(&format!("{} {}", record.name(), record.get("project_name").unwrap_or_default()));
        unexplained.split_terminator(' ').any(|word| names.contains(word))
            || (unexplained.is_empty() && names.contains(&query.lone_characters()[..]))
    };
    let called: Vec<&Record> = records.iter().copied().filter(by_name).collect();
    if !called.is_empty() || unexplained.is_empty() || records.len() > NARROWED || query.plan.wants(Ask::Count) {
        return Ok((if called.is_empty() { records } else { called }, None));
    }
    let asking = asking(turn, query, unexplained).await?;
    let whole = turn.rounds.guide.site.whole(&records).await?;
    let mut shares: Vec<(f32, usize)> = whole.iter().map(|record| asking.words.coverage(record)).zip(0..).collect();
    shares.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(match shares[..] {
        [(best, place), (next, _), ..] if best >= BORNE_OUT && best - next >= LEAD => {
            turn.rounds.note(unexplained, &[records[place]]);
            let source = Source { record: whole[place], via: None, reach: Reach::Meant, similarity: best };
            let readings = asking
                .skim(&turn.rounds.guide.classifiers.topics, source)
                .into_iter()
                .flat_map(|skimmed| skimmed.readings)
                .collect();
            let found = Found::best_of(readings, &turn.rounds.guide.policy);
            (vec![records[place]], found.map(|found| found.reading.citation()))
        }
        _ => (records, None),
    })
}

pub async fn introduce<'a>(
    turn: &mut Turn<'a>,
    summary: &'a Record,
    language: Language,
) -> Result<Option<CitedText>, AskError> {
    turn.rounds.note(summary.name(), &[summary]);
    turn.is_introduction = true;
    let record = turn.rounds.guide.site.whole(&[summary]).await?.pop().unwrap_or(summary);
    let opening = language.field(record, record.prose_key()).and_then(|prose| passages(prose).first().copied());
    let opening = turn.rounds.guide.allowed_start(&record.id, opening.unwrap_or_default()).await?;
    let craft = || {
        let fact = facts::of(if record.is(Kind::Inheritor) { "project_name" } else { "applicant" })?;
        facts::state(turn.catalogue, fact, &[record], &language.name(record), language)
    };
    let quoted = |opening: &str| {
        let text = opening.lines().map(docent_shared::prose::spoken).collect::<Vec<_>>().join(" ");
        let quote = CitedText { text, citations: vec![Citation::new(record.id.clone(), opening)] };
        let is_foreign = language == Language::English && Language::of(opening) == Language::Chinese;
        if is_foreign {
            english::quoting(quote, None, &language.name(record))
        } else {
            quote.labelled(record, language)
        }
    };
    Ok(if opening.is_empty() { craft() } else { Some(quoted(opening)) })
}
