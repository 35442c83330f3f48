//! A report on an inheritor or a project: its own sentences, sorted into sections, each with its source.

use docent_shared::answer::Citation;
use docent_shared::record::{Kind, Record, RecordId};
use docent_shared::report::{Report, Section, Statement};
use docent_shared::site::SiteError;

use super::facts;
use super::replies::{Language, Said};
use super::topics::{AWARDS, MATERIALS, ORIGIN, PLIGHT, PUPILS, STEPS, TEACHER, TOOLS, TRAITS, WORKS};
use crate::site::Site;
use crate::text::{fold_words, sentences};

/// The sections' headings, and the phrases that draw a sentence into each.
const SECTIONS: [(&str, &str, &[&str]); 5] = [
    ("背景", "Background", &[ORIGIN.told, "出生|生于|年生|位于|流传|流行|代表性传承人|born"]),
    ("技艺", "Craft", &[MATERIALS.told, STEPS.told, TRAITS.told, TOOLS.told, "技法|手法|唱腔|动作|分为|technique"]),
    ("传承", "Lineage", &[TEACHER.told, PUPILS.told, "传人|世家|祖传|家传|generation"]),
    ("作品与荣誉", "Works and honours", &[WORKS.told, AWARDS.told, "《|出版|收藏|藏于"]),
    ("现状", "Present state", &[PLIGHT.told, "现任|现为|近年|保护|去世|已故|died"]),
];
const CRAFT: usize = 1;
const LINEAGE: usize = 2;
const PRESENT: usize = 4;
/// Sentences of a person's project that join their report, in each of its craft and its present state.
const BORROWED: usize = 3;

/// `None` if the site has no such inheritor or project.
pub async fn report(site: &Site, id: &RecordId, language: Language) -> Result<Option<Report>, SiteError> {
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
            stated.and_then(|Said { text, mut citations }| Some(Statement { text, citation: citations.pop()? })),
        );
    }
    for (section, statement) in sorted(record, language) {
        sections[section].push(statement);
    }
    if let Some(project) = record.project()
        && let Some(project) = site.record(&project).await?
    {
        for wanted in [CRAFT, PRESENT] {
            let borrowed =
                sorted(project, language).into_iter().filter(|(section, _)| *section == wanted).take(BORROWED);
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
    let sections = headed.map(|(&(chinese, english, _), statements)| Section {
        heading: language.either(chinese, english).into(),
        statements,
    });
    let sections: Vec<Section> = sections.collect();
    let mut sources = Vec::new();
    for citation in sections.iter().flat_map(|section| &section.statements).map(|statement| &statement.citation) {
        if sources.iter().all(|(known, _)| *known != citation.record) {
            sources.extend(catalogue.get(&citation.record).map(|source| (source.id.clone(), language.name(source))));
        }
    }
    Ok(Some(Report { title: name, sections, sources_heading: language.either("出处", "Sources").into(), sources }))
}

/// Each sentence goes where most of its phrases point or, with none, stays with the one before it.
fn sorted(record: &Record, language: Language) -> Vec<(usize, Statement)> {
    let mut section = 0;
    let place = |(number, sentence): (usize, &str)| {
        let folded = fold_words(sentence);
        let pull = |section: &usize| {
            SECTIONS[*section]
                .2
                .iter()
                .flat_map(|phrases| phrases.split('|'))
                .filter(|phrase| folded.contains(phrase))
                .count()
        };
        // The first sentence says who or what it is.
        section =
            (0..SECTIONS.len()).filter(|section| number > 0 && pull(section) > 0).max_by_key(pull).unwrap_or(section);
        (section, Statement { text: sentence.to_owned(), citation: Citation::new(record.id.clone(), sentence) })
    };
    sentences(language.field(record, record.prose_key()).unwrap_or_default())
        .into_iter()
        .enumerate()
        .map(place)
        .collect()
}
