//! Questions made from templates over the graph. A fifth of the things and a tenth of the templates are
//! kept for testing, and a test question has nothing else.

use std::ops::Range;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use docent_answer::costume::graph::Graph;
use docent_answer::costume::index::{self, called};
use docent_answer::costume::lexicon::chinese_forms;
use docent_answer::costume::parser::{Kind, units};
use docent_answer::costume::{ABOUT, NOTHING, paths};
use docent_answer::language::Language;
use docent_cards::Dice;
use docent_catalogue::text::{fold_words, is_han};
use docent_shared::costume::{self, Entity, Fact};
use docent_shared::ontology::{Class, Relation};
use docent_shared::parsing::UNIT_MARKS;
use docent_shared::record::RecordId;
use docent_shared::site::shard_of;

use super::{Example, span};
use crate::corpus::each_line;
use crate::typos::Typos;

const SLOTS: [(&str, Class); 7] = [
    ("朝", Class::Dynasty),
    ("人", Class::Wearer),
    ("品", Class::Wearer),
    ("场", Class::Occasion),
    ("材", Class::Material),
    ("色", Class::Colour),
    ("纹", Class::Pattern),
];
/// How many pairs of relations stand beside the single ones as candidates.
const PAIRS: usize = 10;

pub struct Template {
    /// `None` for a statement, which teaches the tagger alone.
    kind: Option<Kind>,
    path: Vec<String>,
    /// None for any.
    classes: Vec<Class>,
    text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Split {
    Training,
    Test,
}

impl Split {
    fn of(name: &str, one_in: usize) -> Self {
        if shard_of(&RecordId(name.into()), one_in) == 0 { Self::Test } else { Self::Training }
    }
}

pub fn read(folder: &Path) -> anyhow::Result<Vec<Template>> {
    let mut templates = Vec::new();
    each_line(folder, |[kind, path, classes, text]| {
        let kind = match kind {
            "one" => Some(Kind::OneEntity),
            "two" => Some(Kind::TwoEntities),
            "reverse" => Some(Kind::Reverse),
            "statement" => None,
            other => bail!("{other} is not one, two, reverse or statement"),
        };
        let path: Vec<String> = path.split('>').map(Into::into).collect();
        for relation in &path {
            ensure!(
                [ABOUT, NOTHING].contains(&relation.as_str()) || Relation::named(relation).is_some(),
                "{relation} is no relation"
            );
        }
        for (slot, _) in text.split('{').skip(1).map(|rest| rest.split_once('}').unwrap_or((rest, ""))) {
            ensure!(
                ["X", "Y", "D"].contains(&slot) || SLOTS.iter().any(|(own, _)| *own == slot),
                "{{{slot}}} is no slot"
            );
        }
        let classes = classes.split(' ').filter(|class| *class != "*");
        let classes = classes.map(|class| Class::named(class).with_context(|| format!("{class} is no class")));
        templates.push(Template { kind, path, classes: classes.collect::<anyhow::Result<_>>()?, text: text.into() });
        Ok(())
    })?;
    Ok(templates)
}

/// The lexicon's names of more than one character, with their marks.
fn known<'a>(graph: &'a Graph, text: &str) -> Vec<(Range<usize>, usize, &'a Entity)> {
    let units = units(text);
    let mentions = graph.index().lexicon.mentions(text, Some(&[])).into_iter();
    let long =
        mentions.filter(|mention| mention.units.len() > 1 || text[units[mention.units.start].clone()].is_ascii());
    long.map(|mention| (mention.units, &graph.costume.entities[mention.senses[0]]))
        .map(|(units, entity)| (units, 1 + entity.class as usize, entity))
        .collect()
}

struct Filler<'a> {
    graph: &'a Graph,
    split: Split,
    /// The things of this split, and all that are no things.
    entities: Vec<&'a Entity>,
    typos: Typos,
    dice: Dice,
}

impl<'a> Filler<'a> {
    fn any(&mut self, fits: impl Fn(&Entity) -> bool) -> Option<&'a Entity> {
        let fitting: Vec<&Entity> = self.entities.iter().copied().filter(|entity| fits(entity)).collect();
        (!fitting.is_empty()).then(|| *self.dice.pick(&fitting))
    }

    /// The fact's own where it has one, so that most questions make sense.
    fn slot(&mut self, slot: &str, fact: Option<&Fact>, taken: &[&Entity]) -> Option<&'a Entity> {
        let class = SLOTS.iter().find(|(own, _)| *own == slot)?.1;
        let fits = |entity: &Entity| {
            entity.class == class && entity.name.ends_with('品') == (slot == "品") && !taken.contains(&entity)
        };
        let is_own = |entity: &Entity| {
            fact.is_some_and(|fact| {
                fact.qualifiers()
                    .into_iter()
                    .chain([fact.tail.as_str()])
                    .flat_map(costume::names)
                    .any(|name| name == entity.name)
            })
        };
        self.any(|entity| fits(entity) && is_own(entity)).or_else(|| self.any(fits))
    }

    /// How a visitor might type it, and whether the lexicon would know that.
    fn typed(&mut self, entity: &Entity, language: Language) -> (String, bool) {
        if language == Language::English {
            let english = called(self.graph, &entity.name, language).split(" (").next().unwrap_or_default();
            return (english.trim_end_matches(if self.dice.chance(0.5) { " dynasty" } else { " " }).into(), true);
        }
        let mut forms = chinese_forms(entity);
        forms.retain(|form| form.chars().all(|c| is_han(c) || c.is_ascii_digit()));
        let usual = costume::word(&entity.name);
        let form = if forms.is_empty() || self.dice.chance(if entity.class.is_thing() { 0.75 } else { 0.4 }) {
            usual
        } else {
            self.dice.pick(&forms)
        };
        // Made-up names teach the tagger where a name stands rather than what it is.
        if self.split == Split::Training && entity.class.is_thing() && self.dice.chance(0.3) {
            let other = self.any(|other| other.class.is_thing()).map_or("", |other| costume::word(&other.name));
            let start: String = other.chars().take(self.dice.count(1, 3)).collect();
            let kept = form.chars().count().saturating_sub(self.dice.count(1, 2));
            return (start.chars().chain(form.chars().skip(kept)).collect(), self.dice.chance(0.7));
        }
        (self.typos.in_some(form, if form.len() > 3 { 0.04 } else { 0.0 }, &mut self.dice), true)
    }

    /// A phrase that describes the subject.
    fn phrase(&mut self, subject: &Entity, language: Language) -> String {
        let facts = self.graph.facts(&subject.name, false).filter(|fact| fact.text);
        let texts =
            facts.map(|fact| index::tail(self.graph, fact, language)).chain([index::description(subject, language)]);
        let clauses: Vec<&str> = texts
            .flat_map(|text| text.split(['，', '；', '。', ',', ';', '.']))
            .filter(|clause| clause.len() > 9)
            .collect();
        if clauses.is_empty() { String::new() } else { self.dice.pick(&clauses).trim().into() }
    }

    fn fill(&mut self, template: &Template) -> Option<Example> {
        let (graph, mut language) = (self.graph, Language::of(&template.text.replace(['{', '}', 'X', 'Y', 'D'], "")));
        if !template.text.split('{').flat_map(|piece| piece.rsplit('}').next()).any(|piece| piece.contains(is_han)) {
            language = Language::English;
        }
        let fits = |entity: &Entity| {
            entity.class.is_thing()
                && (template.classes.contains(&entity.class)
                    || (template.classes.is_empty() && entity.class != Class::Colour))
        };
        let facts = |entity: &Entity| graph.facts(&entity.name, false).filter(|fact| fact.relation == template.path[0]);
        let subject = self.any(|entity| fits(entity) && facts(entity).next().is_some()).or_else(|| self.any(fits))?;
        let own: Vec<&Fact> = facts(subject).collect();
        let fact = (!own.is_empty()).then(|| *self.dice.pick(&own));

        let mut pieces = template.text.split('{');
        let (mut text, mut taken) = (fold_words(pieces.next()?), vec![subject]);
        let mut slots: Vec<(Range<usize>, usize)> = Vec::new();
        for (slot, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
            let entity = match slot {
                "X" => Some(subject),
                "Y" if template.kind == Some(Kind::TwoEntities) => {
                    self.any(|other| other.class == subject.class && other != subject)
                }
                "Y" => self.any(|other| matches!(other.class, Class::Part | Class::Ornament)),
                _ => self.slot(slot, fact, &taken),
            };
            let start = text.len();
            match entity {
                Some(entity) => {
                    let (typed, is_known) = self.typed(entity, language);
                    text += &fold_words(&typed);
                    slots.push((start..text.len(), if is_known { 1 + entity.class as usize } else { UNIT_MARKS - 1 }));
                    taken.push(entity);
                }
                None if slot == "D" => text += &fold_words(&self.phrase(subject, language)),
                None => return None,
            }
            text += &fold_words(rest);
        }
        let mut names: Vec<(Range<usize>, usize)> =
            slots.iter().map(|(bytes, mark)| (span(&text, bytes), *mark)).collect();
        // A name in the template's own words, or in a describing phrase, has only the lexicon's word for it.
        // That will do for training, but not for a test.
        for (units, mark, entity) in known(graph, &text) {
            if names.iter().all(|(name, _)| name.end <= units.start || units.end <= name.start) {
                if self.split == Split::Test || (entity.class.is_thing() && Split::of(&entity.name, 5) == Split::Test) {
                    return None;
                }
                names.push((units, mark));
            }
        }

        let (mut candidates, mut pairs): (Vec<_>, Vec<_>) = paths(graph, &[subject])
            .into_iter()
            .filter(|path| *path != template.path)
            .partition(|path| path.len() == 1);
        self.dice.shuffle(&mut pairs);
        pairs.sort_by_key(|pair| pair.last() != template.path.last());
        candidates.extend(pairs.into_iter().take(PAIRS));
        candidates.insert(0, template.path.clone());
        Some(Example {
            text,
            names,
            kind: template.kind,
            paths: if template.kind.is_some() { candidates } else { Vec::new() },
        })
    }
}

/// The split's things, and all that are no things.
pub fn entities(graph: &Graph, split: Split) -> impl Iterator<Item = &Entity> {
    graph.costume.entities.iter().filter(move |entity| !entity.class.is_thing() || Split::of(&entity.name, 5) == split)
}

/// Each template of the split is filled `times` over.
pub fn examples(graph: &Graph, templates: &[Template], split: Split, times: usize, seed: u64) -> Vec<Example> {
    let entities = entities(graph, split).collect();
    let typos = Typos::among(templates.iter().map(|template| template.text.as_str()));
    let mut filler = Filler { graph, split, entities, typos, dice: Dice::new(seed, split as u64) };
    let own = templates.iter().filter(|template| {
        Split::of(&template.text, 10) == split && (split == Split::Training || template.kind.is_some())
    });
    let repeated =
        own.flat_map(|template| std::iter::repeat_n(template, if template.kind.is_some() { times } else { 4 * times }));
    repeated.filter_map(|template| filler.fill(template)).filter(|example| !example.text.trim().is_empty()).collect()
}

/// The questions of the reader's training, which are not on dress.
pub fn others(graph: &Graph, folder: &Path) -> anyhow::Result<Vec<Example>> {
    let mut examples = Vec::new();
    each_line(folder, |[_, _, question, _]| {
        let text = fold_words(question);
        let names = known(graph, &text).into_iter().map(|(units, mark, _)| (units, mark)).collect();
        examples.push(Example { text, names, kind: Some(Kind::Other), paths: Vec::new() });
        Ok(())
    })?;
    Ok(examples)
}
