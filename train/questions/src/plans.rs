//! The planner's examples: templates filled with a catalogue's names, and the reader's questions.

use std::path::Path;

use anyhow::Context;
use docent_answer::ask::plan::{self, Ask, PICKS, Pick, STEPS, Shape, Step};
use docent_answer::ask::shape;
use docent_answer::language::Language;
use docent_cards::Dice;
use docent_catalogue::catalogue::{places, project_aliases};
use docent_catalogue::sound;
use docent_catalogue::text::is_han;
use docent_shared::record::{Kind, Record};

use crate::corpus::{Corpus, Expected, Reference, each_line, prose};
use crate::typos::Typos;

/// How often each template is filled.
const FILLINGS: usize = 3;

#[derive(Clone)]
pub struct Labels {
    pub step: Step,
    pub pick: Pick,
    pub asks: Vec<Ask>,
    /// Known only of a record that is described.
    pub person: Option<bool>,
}

pub struct Example {
    pub shape: Shape,
    pub labels: Labels,
    /// The number of its template or question, so that validation can leave out all its fillings.
    pub source: usize,
    /// All its words are the template's own.
    pub is_plain: bool,
}

fn label<T>(labels: impl IntoIterator<Item = (T, &'static str)>, name: &str) -> anyhow::Result<T> {
    labels
        .into_iter()
        .find(|(_, own)| *own == name)
        .map(|(label, _)| label)
        .with_context(|| format!("{name} is no label"))
}

pub fn examples(corpus: &Corpus, questions: &Path, seed: u64) -> anyhow::Result<Vec<Example>> {
    let catalogue = &corpus.catalogue;
    let pairs =
        catalogue.of_kind(Kind::Inheritor).filter_map(|person| Some((person, catalogue.get(&person.project()?)?)));
    let pairs: Vec<(&Record, &Record)> = pairs.collect();
    anyhow::ensure!(!pairs.is_empty(), "the catalogue has no inheritor with a project");
    let typos = Typos::of(corpus);
    let (mut examples, mut source) = (Vec::new(), 0);
    each_line(&questions.join("plans"), |[step, pick, asks, template]| {
        let asks = asks.split('+').map(|ask| label(plan::asks(), ask)).collect::<anyhow::Result<_>>()?;
        let labels = Labels { step: label(STEPS, step)?, pick: label(PICKS, pick)?, asks, person: None };
        let mut dice = Dice::new(seed, source as u64);
        for filling in 0..FILLINGS {
            let is_plain = filling == 0 || dice.chance(0.6);
            let text = filled(template, &pairs, is_plain, &mut dice);
            let shape = shape(catalogue, &typos.in_some(&text, if is_plain { 0.0 } else { 0.6 }, &mut dice), None);
            examples.push(Example { shape, labels: labels.clone(), source, is_plain });
        }
        source += 1;
        Ok(())
    })?;

    for (source, (labelled, record)) in (source..).zip(corpus.labelled()) {
        let is_person = record.is(Kind::Inheritor);
        let step = match labelled.reference {
            Reference::Named | Reference::Pronoun => Step::Own,
            Reference::Via if is_person => Step::Inheritors,
            Reference::Via => Step::Project,
            Reference::Described => Step::Search,
        };
        let ask = match &labelled.expected {
            Expected::Field(key) if key == "name" => Ask::Names,
            Expected::Field(key) => label(plan::asks(), key)?,
            _ => Ask::Prose,
        };
        let labels =
            Labels { step, pick: Pick::All, asks: vec![ask], person: (step == Step::Search).then_some(is_person) };
        let about = Some(record).filter(|_| labelled.reference == Reference::Pronoun);
        examples.push(Example { shape: shape(catalogue, &labelled.question, about), labels, source, is_plain: false });
    }

    // A visitor's question on a person may be answered by their project, and reading goes on to that by itself.
    let first = examples.last().map_or(0, |last| last.source + 1);
    for (source, labelled) in (first..).zip(&corpus.visitors) {
        let Some(subject) = labelled.subject.as_ref().and_then(|id| catalogue.get(id)) else { continue };
        let field = labelled.label.strip_prefix('=').map(|key| label(plan::asks(), key));
        // A question that nothing answers may be for a field that its record lacks.
        let (Ok(ask), true) = (field.unwrap_or(Ok(Ask::Prose)), labelled.answering.is_some()) else { continue };
        let labels = Labels { step: Step::Own, pick: Pick::All, asks: vec![ask], person: None };
        let shape = shape(catalogue, &labelled.question, Some(subject).filter(|_| labelled.is_open));
        examples.extend((shape.people + shape.works > 0).then_some(Example { shape, labels, source, is_plain: false }));
    }
    Ok(examples)
}

/// Unless `is_plain`, a subject may be described, or go by a part of its name or by one that isn't listed.
fn filled(template: &str, pairs: &[(&Record, &Record)], is_plain: bool, dice: &mut Dice) -> String {
    let english = Language::of(&template.replace(['{', '}'], " ")) == Language::English;
    let drawn = [*dice.pick(pairs), *dice.pick(pairs)];
    let mut parts = template.split('{');
    let mut text = parts.next().unwrap_or_default().to_owned();
    let mut seen = String::new();
    for (slot, after) in parts.filter_map(|part| part.split_once('}')) {
        let (person, project) = drawn[usize::from(seen.contains(slot))];
        seen.push_str(slot);
        let field = |record: &Record, key: &str| record.get(key).unwrap_or_default().to_owned();
        let odd = !is_plain && !english && template.matches(&format!("{{{slot}}}")).count() == 1;
        text += &match slot {
            "人" if odd && dice.chance(0.5) => {
                format!("那位{}的{}", snatch(person, dice), dice.word("传承人|师傅|老人|艺人"))
            }
            "人" if odd => drawn[1].0.name().chars().take(1).chain(person.name().chars().skip(1)).collect(),
            "人" => person.name().to_owned(),
            "项" if odd && dice.chance(0.35) => {
                format!("{}的{}", snatch(project, dice), dice.word("那个项目|那项非遗|项目|那门手艺"))
            }
            "项" => {
                let alias: Vec<char> = dice.pick(&project_aliases(project.name())).chars().collect();
                String::from_iter(&alias[if odd { dice.count(0, alias.len().saturating_sub(2)) } else { 0 }..])
            }
            "单位" => field(project, "protection_unit"),
            "地" => {
                let applicant = field(project, "applicant");
                let units = places::units(&applicant);
                let unit = if units.is_empty() { "北京" } else { *dice.pick(&units) };
                match dice.count(0, 3) {
                    _ if english => sound::place(unit),
                    0 if !units.is_empty() => applicant.clone(),
                    _ => unit.to_owned(),
                }
            }
            "类" if english => "traditional dance".into(),
            "类" => field(project, "category"),
            "族" => dice.word("苗族|藏族|汉族").into(),
            "批" => if english { "batch 2" } else { "第二批" }.into(),
            "年" => dice.word("2008|1953").into(),
            _ => field(project, "project_number"),
        };
        text += after;
    }
    text
}

/// A few characters of a record's prose.
fn snatch(record: &Record, dice: &mut Dice) -> String {
    let clauses: Vec<&str> = prose(record)
        .split(|c: char| !is_han(c))
        .filter(|clause| clause.chars().count() > 6 && !clause.contains("传承人"))
        .collect();
    clauses
        .get(dice.count(0, clauses.len().saturating_sub(1)))
        .map_or("从小随父学艺".into(), |clause| clause.chars().take(14).collect())
}
