//! Answers a question from the records, with a quote, or says that the exhibition doesn't.
//!
//! It finds whom or what the question is about, answers from a field if one is asked for, and
//! otherwise quotes the sentence that best matches the question's keywords.

mod facts;
mod keywords;
mod replies;

use docent_shared::answer::{Answer, Citation, Question, Round};
use docent_shared::record::{Kind, Record, RecordId};
use docent_shared::site::SiteError;

use self::keywords::Keywords;
use self::replies::Language;
use crate::catalogue::Catalogue;
use crate::site::Site;
use crate::text::fold_words;

pub const MAX_QUESTION_CHARACTERS: usize = 300;
/// How many earlier questions are searched for a subject.
const REMEMBERED: usize = 8;
/// A project has a record for each place that keeps it. This many are read.
const MAX_SUBJECTS: usize = 8;

pub async fn ask(site: &Site, question: &Question) -> Result<Answer, SiteError> {
    let text = question.question.trim();
    let language = Language::of(text);
    if !text.chars().any(char::is_alphanumeric) {
        return Ok(abstain(language.empty()));
    }
    if text.chars().count() > MAX_QUESTION_CHARACTERS {
        return Ok(abstain(language.too_long()));
    }
    let catalogue = site.catalogue().await?;
    let named = subjects(catalogue, text);
    let implied = if named.is_empty() { implied_subjects(catalogue, question) } else { Vec::new() };
    let mut summaries = [&named[..], &implied[..]].concat();
    if summaries.len() > 1 && summaries[0].is(Kind::Inheritor) {
        // The person whose page is open is the one who is meant.
        match summaries.iter().find(|person| Some(&person.id) == question.about.as_ref()) {
            Some(&person) => summaries = vec![person],
            None => return Ok(abstain(language.which_one(&summaries))),
        }
    }

    let rest = without_subject(catalogue, text, &named);
    let records = whole(site, summaries.iter().map(|record| record.id.clone())).await?;
    let projects = whole(site, records.iter().filter_map(|record| record.project())).await?;
    let mut trace = Vec::new();
    let mut found = None;
    if !records.is_empty() {
        trace.push(Round {
            query: text.to_owned(),
            records: records.iter().chain(&projects).map(|record| record.id.clone()).collect(),
        });
        found = facts::answer(catalogue, &rest, &records, &projects, language)
            .or_else(|| about_subject(&rest, &records, &projects, language));
    }
    // A question that names or points at someone is not answered with a sentence about someone else.
    let pointed = named.iter().any(|record| record.is(Kind::Inheritor)) || keywords::points_back(&rest);
    if found.is_none() && !pointed {
        // Nor does a sentence answer just by holding a project's name, so its people are searched for the rest.
        let keywords = Keywords::of(&rest);
        let concerned = |record: &&Record| {
            named.is_empty() || named.iter().any(|project| record.project().as_ref() == Some(&project.id))
        };
        let candidates = keywords.likeliest(site.all_records().await?.filter(concerned), language);
        trace.push(Round {
            query: keywords.to_string(),
            records: candidates.records.iter().map(|record| record.id.clone()).collect(),
        });
        found = candidates.best_sentence().map(quoted);
    }
    Ok(match found {
        Some((answer, citations)) => Answer { answer, abstained: false, citations, trace },
        None => Answer { trace, ..abstain(language.unknown()) },
    })
}

/// An answer's words, and what they rest on.
type Found = (String, Vec<Citation>);

fn abstain(answer: String) -> Answer {
    Answer { answer, abstained: true, citations: Vec::new(), trace: Vec::new() }
}

fn quoted((record, sentence): (&Record, &str)) -> Found {
    (sentence.to_owned(), vec![Citation { record: record.id.clone(), quote: sentence.to_owned() }])
}

/// The records of the one name that `text` is about. A person outranks a project.
fn subjects<'a>(catalogue: &'a Catalogue, text: &str) -> Vec<&'a Record> {
    let mentions = catalogue.mentions(text);
    let of_kind = |kind: Kind| {
        mentions
            .iter()
            .map(|mention| mention.records.iter().copied().filter(|record| record.is(kind)).collect::<Vec<_>>())
            .find(|records| !records.is_empty())
    };
    Kind::ALL.into_iter().find_map(of_kind).unwrap_or_default()
}

/// The folded question without its subject's name, and without the place or project that stands
/// before the name to say which one is meant.
fn without_subject(catalogue: &Catalogue, text: &str, named: &[&Record]) -> String {
    let folded = fold_words(text);
    let mentions = catalogue.mentions(text);
    let mention = mentions.iter().find(|mention| named.iter().any(|record| mention.records.contains(record)));
    let Some((before, after)) = mention.and_then(|mention| folded.split_once(mention.name)) else { return folded };

    let details = named.iter().flat_map(|record| ["applicant", "region", "project_name"].map(|key| record.get(key)));
    let details = fold_words(&details.flatten().collect::<Vec<_>>().join("|"));
    let characters: Vec<char> = before.chars().collect();
    let mut kept = characters.clone();
    for (at, pair) in characters.windows(2).enumerate() {
        if details.contains(&String::from_iter(pair)) {
            kept[at..at + 2].fill(' ');
        }
    }
    format!("{} {after}", String::from_iter(kept))
}

/// Whoever was last named, or else the record in front of the visitor.
fn implied_subjects<'a>(catalogue: &'a Catalogue, question: &Question) -> Vec<&'a Record> {
    let open: Vec<&Record> = question.about.iter().filter_map(|id| catalogue.get(id)).collect();
    let earlier =
        question.history.iter().rev().take(REMEMBERED).filter(|text| text.chars().count() <= MAX_QUESTION_CHARACTERS);
    let mut candidates =
        earlier.map(|text| subjects(catalogue, text)).chain([open]).filter(|records| !records.is_empty());
    if keywords::points_at_person(&fold_words(&question.question)) {
        candidates.find(|records| records[0].is(Kind::Inheritor))
    } else {
        candidates.next()
    }
    .unwrap_or_default()
}

async fn whole(site: &Site, ids: impl Iterator<Item = RecordId>) -> Result<Vec<&Record>, SiteError> {
    let mut records = Vec::new();
    for id in ids.take(MAX_SUBJECTS) {
        records.extend(site.record(&id).await?);
    }
    Ok(records)
}

/// `rest` is the question without its subject's name. With no keyword left, it asks for an introduction.
fn about_subject(rest: &str, records: &[&Record], projects: &[&Record], language: Language) -> Option<Found> {
    let keywords = Keywords::of(rest);
    if keywords.is_empty() {
        let record =
            if keywords::points_at_craft(rest) { projects.first().or(records.first()) } else { records.first() }?;
        return keywords::opening(record, language).map(|opening| quoted((record, opening)));
    }
    keywords.within([records, projects].concat(), language).best_sentence().map(quoted)
}

#[cfg(test)]
mod tests;
