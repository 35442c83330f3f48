//! A question on dress: what it names, its other words, and what it asks for.

use std::ops::Range;

use docent_catalogue::text::{fold_words, is_han};
use docent_shared::costume::Entity;
use docent_shared::model::ModelError;
use docent_shared::ontology::{Class, HERITAGE, IS_A, RELATIONS};
use docent_shared::parsing::{KINDS, UNIT_MARKS};

use super::answer::{Answerer, Pipeline};
use super::graph::Graph;
use super::index::stem;
use super::lexicon::Mention;
use super::parser::{Kind, RERANKED, units};
use super::wording::{self, AND, CLASS_WORDS, SHAPING, WHICH};
use crate::language::Language;
use crate::phrases::{self, has, longest};
use crate::probability::softmax;

/// Beside the relations, a question may ask what a thing is, or for something that no graph of dress holds.
pub const ABOUT: &str = "简介";
pub const NOTHING: &str = "无";
/// The relations that lead on to something that can be asked about in turn.
const VIAS: [&str; 9] = ["纹样", "材料", "工艺", "颜色", "包含", "装饰", "属于", "演变为", "搭配"];
const SORTS: &str = "什么|啥|哪种|哪一种|哪些|哪顶|那顶|哪件|哪套|那套|哪条|哪个|几品|which|what";
const EMPEROR: &str = "皇帝";
const MOST_PATHS: usize = 72;

/// What a name does in a question.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Thing,
    Dynasty,
    Grade,
    Wearer,
    Occasion,
}

pub struct Named<'a> {
    pub bytes: Range<usize>,
    /// Its meanings, or several names that are alternatives.
    pub senses: Vec<&'a Entity>,
    pub role: Role,
    /// It only says what sort of thing is wanted, as 帽子 does in "戴什么帽子".
    pub is_sort: bool,
    /// It is one character, and has many kinds, as 帽 and 袍 have.
    pub is_general: bool,
}

/// A unit that is in no name.
pub struct Word {
    pub stem: String,
    /// It with the unit before it, and with the one after it.
    pub pairs: Vec<String>,
    pub weight: f32,
    /// The question model took it for a part of a name.
    pub is_strange: bool,
}

pub struct Asked<'a> {
    pub language: Language,
    /// Folded.
    pub text: String,
    /// The source that it cites, which is no part of the text.
    pub book: Option<&'a str>,
    pub named: Vec<Named<'a>>,
    pub words: Vec<Word>,
    pub kinds: [f32; KINDS],
    /// The relations that it may ask for, in a row, with their probability.
    pub paths: Vec<(Vec<String>, f32)>,
}

impl Role {
    pub fn of(entity: &Entity) -> Self {
        match entity.class {
            Class::Dynasty => Self::Dynasty,
            Class::Wearer if entity.name.ends_with('品') => Self::Grade,
            Class::Wearer | Class::Person => Self::Wearer,
            Class::Occasion => Self::Occasion,
            _ => Self::Thing,
        }
    }
}

/// The candidates for a question on `subjects`: every relation, and the pairs that lead on from them.
pub fn paths(graph: &Graph, subjects: &[&Entity]) -> Vec<Vec<String>> {
    let names = [ABOUT, NOTHING].into_iter().chain(RELATIONS.iter().map(|relation| relation.name));
    let mut paths: Vec<Vec<String>> = names.map(|name| vec![name.to_owned()]).collect();
    let firsts = subjects.iter().flat_map(|subject| graph.facts(&subject.name, false));
    for first in firsts.filter(|first| !first.text && VIAS.contains(&first.relation.as_str())) {
        for second in graph.facts(&first.tail, false) {
            let path = vec![first.relation.clone(), second.relation.clone()];
            paths.extend((paths.len() < MOST_PATHS && !paths.contains(&path)).then_some(path));
        }
    }
    paths
}

/// Names in one role that stand side by side are alternatives, and two dynasties are a span of time.
fn named<'a>(graph: &'a Graph, text: &str, units: &[Range<usize>], mentions: &[Mention]) -> Vec<Named<'a>> {
    let mut all: Vec<Named> = Vec::new();
    for mention in mentions {
        let mut senses: Vec<&Entity> = mention.senses.iter().map(|&place| &graph.costume.entities[place]).collect();
        let bytes = units[mention.units.start].start..units[mention.units.end - 1].end;
        // 金 beside another dynasty is one too.
        let beside = all.last().filter(|last| last.bytes.end == bytes.start).map(|last| last.role);
        senses.sort_by_key(|sense| (Some(Role::of(sense)) != beside, sense.class));
        let role = Role::of(senses[0]);
        senses.retain(|sense| Role::of(sense) == role);
        // 周王 is of a dynasty too.
        let first = units[mention.units.start].clone();
        let within =
            graph.index().lexicon.senses(&text[first.clone()]).iter().map(|&place| &graph.costume.entities[place]);
        if let Some(dynasty) = within.into_iter().find(|own| own.class == Class::Dynasty && senses[0].name == EMPEROR) {
            all.push(Named {
                bytes: first.start..first.start,
                senses: vec![dynasty],
                role: Role::Dynasty,
                is_sort: false,
                is_general: false,
            });
        }
        let earlier = all.iter_mut().rev().find(|earlier| earlier.role == role && role != Role::Thing);
        match earlier.map(|earlier| (&text[earlier.bytes.end..bytes.start], earlier)) {
            Some((between, earlier)) if role != Role::Wearer || (between.len() < 7 && has(between, AND)) => {
                let ends = [earlier.senses[0], senses[0]].map(|end| graph.place(&end.name).unwrap_or_default());
                if role == Role::Dynasty && has(between, "到|至|to") && ends[0] < ends[1] {
                    senses = graph.costume.entities[ends[0] + 1..=ends[1]].iter().collect();
                }
                earlier.senses.extend(senses);
                earlier.bytes.end = if between.len() < 7 { bytes.end } else { earlier.bytes.end };
            }
            _ => {
                let is_sort = role == Role::Thing
                    && SORTS.split('|').any(|words| text[..bytes.start].trim_end().ends_with(words));
                let kinds = graph.facts(&senses[0].name, true).filter(|fact| fact.relation == IS_A).count();
                let is_general = senses[0].name.chars().count() == 1 && kinds > 4;
                all.push(Named { bytes, senses, role, is_sort, is_general });
            }
        }
    }
    all
}

fn words(
    graph: &Graph,
    text: &str,
    units: &[Range<usize>],
    mentions: &[Mention],
    tagged: &[Range<usize>],
) -> Vec<Word> {
    let shaping = [phrases::SHAPING, SHAPING].map(|list| phrases::found(text, list)).concat();
    let word = |(at, unit): (usize, &Range<usize>)| {
        let (own, is_strange) = (&text[unit.clone()], tagged.iter().any(|name| name.contains(&at)));
        let is_shaping = shaping.iter().any(|bytes| bytes.contains(&unit.start));
        if mentions.iter().any(|mention| mention.units.contains(&at))
            || !own.starts_with(char::is_alphanumeric)
            || (is_shaping && !is_strange)
        {
            return None;
        }
        let pair = |first: usize| Some(text[units.get(first)?.start..units.get(first + 1)?.end].to_owned());
        let pairs = [at.checked_sub(1).and_then(pair), pair(at)].into_iter().flatten();
        let rarity = graph.index().rarity(stem(own)).unwrap_or(if is_strange { 1.0 } else { 0.3 });
        let weight = if own.starts_with(is_han) { 0.15 + rarity } else { 0.3 + 2.0 * rarity };
        Some(Word {
            stem: stem(own).to_owned(),
            pairs: pairs.filter(|pair| pair.chars().all(is_han)).collect(),
            weight,
            is_strange,
        })
    };
    units.iter().enumerate().filter_map(word).collect()
}

/// For each unit, what the ranker is told of it.
fn marks(graph: &Graph, count: usize, mentions: &[Mention], tagged: &[Range<usize>]) -> Vec<usize> {
    let mut marks = vec![0; count];
    tagged.iter().for_each(|name| marks[name.clone()].fill(UNIT_MARKS - 1));
    for mention in mentions {
        let class = mention.senses.iter().map(|&place| graph.costume.entities[place].class).min().unwrap_or_default();
        marks[mention.units.clone()].fill(1 + class as usize);
    }
    marks
}

impl<'a> Asked<'a> {
    /// By the lexicon alone.
    pub fn plain(graph: &'a Graph, question: &str) -> Self {
        let (text, book) = graph.index().books.take(&fold_words(question));
        let mentions = graph.index().lexicon.mentions(&text, None);
        Self { book, ..Self::of(graph, Language::of(question), text, &mentions, &[]) }
    }

    fn of(graph: &'a Graph, language: Language, text: String, mentions: &[Mention], tagged: &[Range<usize>]) -> Self {
        let units = units(&text);
        let (named, words) = (named(graph, &text, &units, mentions), words(graph, &text, &units, mentions, tagged));
        let mut asked = Self { language, text, book: None, named, words, kinds: [0.0; KINDS], paths: Vec::new() };
        asked.paths = asked.cued_paths();
        asked.kinds = asked.cued_kinds();
        asked
    }

    pub async fn new(answerer: &Answerer<'a>, question: &str, language: Language) -> Result<Self, ModelError> {
        let (graph, (text, book)) = (answerer.graph, answerer.graph.index().books.take(&fold_words(question)));
        let Some(parser) = answerer.parser.filter(|_| !text.trim().is_empty()) else {
            return Ok(Self { language, ..Self::plain(graph, question) });
        };
        let parse = parser.parse(&text, &graph.index().lexicon).await?;
        let tagged = parse.names();
        let mentions = graph.index().lexicon.mentions(&text, Some(&tagged));
        let marks = marks(graph, units(&text).len(), &mentions, &tagged);
        let mut asked = Self { book, ..Self::of(graph, language, text, &mentions, &tagged) };
        let paths = paths(graph, &asked.things().flat_map(|named| named.senses.clone()).collect::<Vec<_>>());
        let ranked = parser
            .rank(&parse, &marks, &paths, if answerer.pipeline == Pipeline::Ranked { RERANKED } else { 0 })
            .await?;
        if matches!(answerer.pipeline, Pipeline::Classes | Pipeline::Ranked) {
            asked.kinds = std::array::from_fn(|kind| ranked.kinds[kind]);
            if asked.things().any(|named| named.is_sort) && asked.things().all(|named| named.is_sort) {
                let moved = 0.8 * asked.is(Kind::OneEntity);
                asked.kinds[Kind::OneEntity as usize] -= moved;
                asked.kinds[Kind::Reverse as usize] += moved;
            }
        }
        let probabilities = match answerer.pipeline {
            Pipeline::Intents => return Ok(asked),
            Pipeline::Classes => {
                paths.iter().map(|path| if path == &[NOTHING] { 0.0 } else { 0.2 / path.len() as f32 }).collect()
            }
            Pipeline::Relations | Pipeline::Ranked => ranked.paths,
        };
        // The cues are few but sure, and keep a wording that the model never met from being lost.
        let cued = if answerer.pipeline == Pipeline::Ranked { 0.15 } else { 0.0 };
        let mixed = |(path, own): (Vec<String>, f32)| {
            let probability = (1.0 - cued) * own + cued * asked.probability(&path);
            (path, probability)
        };
        asked.paths = paths.into_iter().zip(probabilities).map(mixed).collect();
        Ok(asked)
    }

    /// The text with a space for each name.
    pub fn rest(&self) -> String {
        let is_named = |at: usize| self.named.iter().any(|named| named.bytes.contains(&at));
        self.text.char_indices().map(|(at, c)| if is_named(at) { ' ' } else { c }).collect()
    }

    fn cued_paths(&self) -> Vec<(Vec<String>, f32)> {
        let rest = self.rest();
        let cued = |cues: &str| longest(&rest, cues).map_or(0.0, |cue| 3.0 + 0.7 * phrases::length(cue) as f32);
        let is_qualified = self.named.iter().any(|named| named.role == Role::Grade || named.role == Role::Wearer);
        let about = if self.words.is_empty() && !is_qualified { 3.0 } else { 1.0 };
        let relations = wording::all().iter().map(|wording| (wording.relation, cued(wording.cues)));
        let (names, logits): (Vec<&str>, Vec<f32>) = relations.chain([(ABOUT, about)]).unzip();
        names.into_iter().map(|name| vec![name.to_owned()]).zip(softmax(&logits)).collect()
    }

    fn cued_kinds(&self) -> [f32; KINDS] {
        let things: Vec<&Named> = self.things().collect();
        let has_subject =
            things.iter().any(|named| named.senses[0].class <= Class::Part && named.bytes.len() > 3 && !named.is_sort);
        let kind = match things[..] {
            [first, .., last] if has(&self.text[first.bytes.end..last.bytes.start], AND) => Kind::TwoEntities,
            _ if has(&self.text, WHICH) && (!has_subject || self.words.len() > 4) => Kind::Reverse,
            [] if self.words.len() > 6 => Kind::Reverse,
            _ => Kind::OneEntity,
        };
        let mut kinds = [0.0, 0.1, 0.0, 0.1];
        kinds[kind as usize] += 0.8;
        kinds
    }

    pub fn things(&self) -> impl Iterator<Item = &Named<'a>> {
        self.named.iter().filter(|named| named.role == Role::Thing)
    }

    /// It names a grade that there never was.
    pub fn is_unanswerable(&self) -> bool {
        let is_false = |before: &str| before.trim_end_matches(|c| "一二三四五六七八九".contains(c)).ends_with('十');
        let rest = self.rest();
        rest.split_inclusive('品').any(|part| part.strip_suffix('品').is_some_and(is_false))
    }

    pub fn wants_heritage(&self) -> bool {
        wording::of(HERITAGE).is_some_and(|wording| has(&self.text, wording.cues))
            || self.probability(&[HERITAGE]) > 0.5
    }

    pub fn is(&self, kind: Kind) -> f32 {
        self.kinds[kind as usize]
    }

    pub fn probability(&self, path: &[impl AsRef<str>]) -> f32 {
        let found =
            self.paths.iter().find(|(own, _)| own.iter().map(String::as_str).eq(path.iter().map(AsRef::as_ref)));
        found.map_or(0.0, |(_, probability)| *probability)
    }

    pub fn names(&self, entity: &str) -> bool {
        self.named.iter().flat_map(|named| &named.senses).any(|sense| sense.name == entity)
    }

    /// From 0 to 1, how well a thing of this class would answer "which one". The last word for a class counts most.
    pub fn wants(&self, class: Class) -> f32 {
        let end = |words: &str| phrases::found(&self.text, words).into_iter().map(|bytes| bytes.end).max();
        let own = CLASS_WORDS.iter().find(|(own, _)| *own == class).and_then(|(_, words)| end(words));
        match (own, CLASS_WORDS.iter().filter_map(|(_, words)| end(words)).max()) {
            (Some(_), last) => {
                if own == last {
                    1.0
                } else {
                    0.7
                }
            }
            (None, Some(_)) => 0.3 * f32::from(class.is_worn()),
            (None, None) => {
                if class <= Class::Part {
                    0.7
                } else {
                    0.5
                }
            }
        }
    }
}
