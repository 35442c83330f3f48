//! A report on an inheritor or a project: its own sentences, sorted into sections, each with its source.

use docent_catalogue::site::Site;
use docent_catalogue::text::sentences;
use docent_shared::answer::Citation;
use docent_shared::record::{Kind, Record, RecordId};
use docent_shared::report::{Report, Section, Statement};

use super::topics::Topics;
use super::{facts, translated};
use crate::language::{CitedText, Language};
use crate::library::AskError;

/// The sections' headings, in the order by which topics name them.
const SECTIONS: [(&str, &str); 5] = [
    ("背景", "Background"),
    ("技艺", "Craft"),
    ("传承", "Lineage"),
    ("作品与荣誉", "Works and honours"),
    ("现状", "Present state"),
];
/// A sentence that tells of no section's topics with this probability stays with the one before it.
const TOLD: f32 = 0.25;
const CRAFT: usize = 1;
const LINEAGE: usize = 2;
const PRESENT: usize = 4;
/// Sentences of a person's project that join their report, in each of its craft and its present state.
const BORROWED: usize = 3;

/// `None` if the site has no such inheritor or project.
pub async fn report(
    site: &Site,
    topics: &Topics,
    id: &RecordId,
    language: Language,
) -> Result<Option<Report>, AskError> {
    let Some(record) = site.record(id).await?.filter(|record| record.is(Kind::Inheritor) || record.is(Kind::Project))
    else {
        return Ok(None);
    };
    let (catalogue, name) = (site.catalogue().await?, language.name(record));
    let mut sections: [Vec<Statement>; 5] = Default::default();

    for (section, key) in [
        (0, "birth_date"),
        (0, "region"),
        (0, "project_name"),
        (0, "applicant"),
        (0, "batch_year"),
        (PRESENT, "protection_unit"),
    ] {
        let fact = facts::of(key).filter(|_| record.get(key).is_some());
        let stated = fact.and_then(|fact| facts::state(catalogue, fact, &[record], &name, language));
        sections[section].extend(
            stated.and_then(|CitedText { text, mut citations }| Some(Statement { text, citation: citations.pop()? })),
        );
    }
    for (section, statement) in sorted(topics, record, language) {
        sections[section].push(statement);
    }
    if let Some(project) = record.project()
        && let Some(project) = site.record(&project).await?
    {
        for wanted in [CRAFT, PRESENT] {
            let borrowed =
                sorted(topics, project, language).into_iter().filter(|(section, _)| *section == wanted).take(BORROWED);
            // Or a sentence about the project would seem to be about the person.
            let labelled = |(_, statement): (usize, Statement)| Statement {
                text: format!("{}{}{}", language.name(project), language.either("：", ": "), statement.text),
                ..statement
            };
            sections[wanted].extend(borrowed.map(labelled));
        }
    }
    for person in catalogue.inheritors_of(id) {
        let own = language.name(person);
        let text = language.either(format!("{own}是代表性传承人。"), format!("{own} is a representative inheritor."));
        sections[LINEAGE].push(Statement { text, citation: Citation::new(person.id.clone(), person.name()) });
    }

    let headed = SECTIONS.iter().zip(sections).filter(|(_, statements)| !statements.is_empty());
    let sections = headed.map(|(&(chinese, english), statements)| Section {
        heading: language.either(chinese, english).into(),
        statements,
    });
    let sections: Vec<Section> = sections.collect();
    let mut sources: Vec<(RecordId, String)> = Vec::new();
    for citation in sections.iter().flat_map(|section| &section.statements).map(|statement| &statement.citation) {
        if sources.iter().all(|(known, _)| *known != citation.record) {
            sources.extend(catalogue.get(&citation.record).map(|source| (source.id.clone(), language.name(source))));
        }
    }
    for (source, name) in &mut sources {
        let statements = sections.iter().flat_map(|section| &section.statements);
        let cited: Vec<Citation> =
            statements.map(|statement| statement.citation.clone()).filter(|cited| cited.record == *source).collect();
        if translated::quote_drafts(site, &cited).await? {
            *name = format!("{} {name}", translated::MARK);
        }
    }
    Ok(Some(Report { title: name, sections, sources_heading: language.either("出处", "Sources").into(), sources }))
}

/// Each sentence with the section of its likeliest topic.
fn sorted(topics: &Topics, record: &Record, language: Language) -> Vec<(usize, Statement)> {
    let (mut section, mut statements) = (0, Vec::new());
    for sentence in sentences(language.field(record, record.prose_key()).unwrap_or_default()) {
        let told =
            topics.all.iter().zip(topics.told(sentence).0).filter_map(|(topic, share)| Some((topic.section?, share)));
        let likeliest =
            told.filter(|&(own, share)| own < SECTIONS.len() && share >= TOLD).max_by(|a, b| a.1.total_cmp(&b.1));
        // The first sentence says who or what it is.
        if let Some((own, _)) = likeliest.filter(|_| !statements.is_empty()) {
            section = own;
        }
        let citation = Citation::new(record.id.clone(), sentence);
        statements.push((section, Statement { text: sentence.to_owned(), citation }));
    }
    statements
}
