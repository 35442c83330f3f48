//! What speaks for a fact, a pair of facts or a description as the answer to a question. The shipped
//! weigher depends on every feature here, and on their order.

use std::cell::RefCell;
use std::collections::HashMap;

use docent_catalogue::indexes::embedder::{Embedder, cosine};
use docent_catalogue::text::{fold_words, is_han};
use docent_shared::costume::{Entity, Fact, names, word};
use docent_shared::ontology::{ALIAS, Class, End, HAS, IN_USE, IS_A, Relation, WEARER};

use super::asked::{ABOUT, Asked, NOTHING, Named, Role, Word};
use super::books::is_from;
use super::graph::Graph;
use super::index::{self, description};
use super::lexicon::chinese_forms;
use super::parser::Kind;
use super::wording;
use crate::phrases::has;

/// How a candidate meets a name in the question.
#[derive(Clone, Copy, PartialEq)]
enum Met {
    Head,
    /// As its tail, or as a qualifier.
    Stated,
    InText,
    /// By something wider or narrower.
    Kin,
    /// Among the other facts of its head.
    Elsewhere,
    Not,
    /// Its qualifiers rule the name out.
    Conflict,
}

/// For each way of meeting a name, its credit in the first, rough ordering.
const CREDITS: [f32; 7] = [1.0, 1.0, 0.9, 0.75, 0.5, 0.1, -0.4];
/// And the weight of a garment, a lesser thing, a dynasty, a grade, a wearer, a sex and an occasion.
const WEIGHTS: [f32; 7] = [3.0, 1.6, 1.3, 1.8, 1.4, 0.7, 1.1];
const OTHER_FEATURES: usize = 55;
pub const FEATURES: usize = CREDITS.len() * WEIGHTS.len() + OTHER_FEATURES;

/// The network that gives a candidate's log-odds against there being no answer.
pub type Weigher = crate::perceptron::Perceptron<{ FEATURES + 1 }>;
pub type Features = [f32; FEATURES];

/// Something that could be said in answer.
#[derive(Clone)]
pub struct FactCandidate<'a> {
    pub entity: &'a Entity,
    /// The facts that lead from it. With none, the candidate is its description.
    pub path: Vec<Fact>,
    /// Folded.
    pub text: String,
    /// The entity itself is the answer.
    pub is_reverse: bool,
    /// Rough at first, and then the weigher's log-odds against no answer.
    pub score: f32,
    /// The probability that it is of the relation that was asked for, or of one near that.
    pub relation: f32,
    met: Vec<Met>,
}

/// What all candidates of an entity share.
pub struct Standing<'a> {
    entity: &'a Entity,
    is_named: bool,
    /// For each name, how the entity meets it apart from any one fact.
    met: Vec<Met>,
    /// For each word, its credit in all that is said of the entity.
    words: Vec<f32>,
    /// How much of the question that holds.
    pub recall: f32,
}

pub struct Featuriser<'a, 'b> {
    pub graph: &'a Graph,
    pub asked: &'b Asked<'a>,
    /// For each name, the ways of writing it.
    forms: Vec<Vec<&'b str>>,
    wants: Vec<f32>,
    embedder: Option<&'a Embedder>,
    vectors: RefCell<HashMap<String, Vec<i8>>>,
}

impl Word {
    /// A character alone may well be of another word.
    pub fn credit(&self, text: &str) -> f32 {
        match text.contains(&self.stem) {
            true if self.stem.is_ascii() || self.pairs.iter().any(|pair| text.contains(pair)) => 1.0,
            true => 0.55,
            false => 0.0,
        }
    }
}

impl FactCandidate<'_> {
    pub fn relations(&self) -> Vec<&str> {
        self.path.iter().map(|fact| fact.relation.as_str()).collect()
    }

    /// Whether it rests on the entity's description, though that is not what is asked for.
    pub fn is_roundabout(&self) -> bool {
        self.path.is_empty() && !self.is_reverse && self.relation < 0.4
    }

    pub fn conflicts(&self) -> bool {
        self.met.contains(&Met::Conflict)
    }
}

/// The value of the qualifier `sex` that a wearer stands for.
pub fn sex(wearer: &Entity) -> Option<&'static str> {
    [("男子", "男"), ("女子", "女")].into_iter().find(|(name, _)| *name == wearer.name).map(|(_, sex)| sex)
}

/// Its place in [`WEIGHTS`].
fn sort(named: &Named) -> usize {
    match named.role {
        Role::Thing => usize::from(named.senses[0].class > Class::Part || named.is_sort || named.is_general),
        Role::Dynasty => 2,
        Role::Grade => 3,
        Role::Wearer => 4 + usize::from(sex(named.senses[0]).is_some()),
        Role::Occasion => 6,
    }
}

fn logarithm(probability: f32) -> f32 {
    (probability + 0.01).ln() / 3.0
}

impl<'a, 'b> Featuriser<'a, 'b> {
    pub fn new(graph: &'a Graph, asked: &'b Asked<'a>, embedder: Option<&'a Embedder>) -> Self {
        let forms = |named: &'b Named<'a>| {
            let long = named
                .senses
                .iter()
                .flat_map(|sense| chinese_forms(sense))
                .filter(|form| form.len() > 3 && !form.is_ascii());
            let bare = named.senses.iter().filter_map(|sense| word(&sense.name).strip_suffix(['朝', '色', '纹']));
            long.chain(bare).chain([&asked.text[named.bytes.clone()]]).filter(|form| !form.is_empty()).collect()
        };
        let wants = docent_shared::ontology::CLASSES.iter().map(|(class, ..)| asked.wants(*class)).collect();
        Self {
            graph,
            asked,
            forms: asked.named.iter().map(forms).collect(),
            wants,
            embedder,
            vectors: RefCell::default(),
        }
    }

    fn is_in(&self, name: usize, text: &str) -> bool {
        self.forms[name].iter().any(|form| text.contains(form))
    }

    fn is_kin(&self, head: &Entity, sense: &Entity) -> bool {
        let has = |whole: &Entity, part: &Entity| {
            self.graph.facts(&whole.name, false).any(|fact| fact.relation == HAS && fact.tail == part.name)
        };
        self.graph.is_a(&head.name, &sense.name) || has(sense, head) || has(head, sense)
    }

    /// How many dynasties lie between the one that is asked about and the nearest that an entity is known from.
    fn dynasties_off(&self, entity: &Entity) -> usize {
        let own = self.graph.facts(&entity.name, false).flat_map(|fact| names(&fact.dynasty).chain(fact.tail_entity()));
        let own: Vec<usize> = own
            .filter(|name| self.graph.class(name) == Some(Class::Dynasty))
            .filter_map(|name| self.graph.place(name))
            .collect();
        let asked = self.asked.named.iter().filter(|named| named.role == Role::Dynasty).flat_map(|named| &named.senses);
        let asked = asked.filter_map(|sense| self.graph.place(&sense.name));
        asked.flat_map(|asked| own.iter().map(move |own| own.abs_diff(asked))).min().unwrap_or(0)
    }

    /// Cheap enough for every entity. `closely` also follows the links between it and the things that are named.
    pub fn standing(&self, place: usize, closely: bool) -> Standing<'a> {
        let (entity, profile) =
            (&self.graph.costume.entities[place], self.graph.index().profile(place, self.asked.language));
        let met = |(name, named): (usize, &Named)| {
            let (own, typed) = (word(&entity.name), &self.asked.text[named.bytes.clone()]);
            match named.role {
                _ if named.senses.iter().any(|sense| sense.name == entity.name) => Met::Head,
                Role::Thing if own.contains(typed) || typed.contains(own) => Met::Kin,
                Role::Thing
                    if (named.is_sort || named.is_general)
                        && named.senses[0].class == entity.class
                        && entity.class != Class::Garment =>
                {
                    Met::Kin
                }
                Role::Dynasty if closely && self.dynasties_off(entity) > 0 => Met::Not,
                Role::Thing if closely && named.senses.iter().any(|sense| self.is_kin(entity, sense)) => Met::Kin,
                _ if self.is_in(name, profile) => Met::Elsewhere,
                _ => Met::Not,
            }
        };
        let met: Vec<Met> = self.asked.named.iter().enumerate().map(met).collect();
        let words: Vec<f32> = self.asked.words.iter().map(|word| word.credit(profile)).collect();
        let names: f32 = self
            .asked
            .named
            .iter()
            .zip(&met)
            .map(|(named, met)| WEIGHTS[sort(named)] * f32::from(*met != Met::Not))
            .sum();
        let own = description(entity, self.asked.language);
        let held: f32 = self
            .asked
            .words
            .iter()
            .zip(&words)
            .map(|(word, credit)| word.weight * if *credit > 0.0 { 0.6 * credit + 0.4 * word.credit(own) } else { 0.0 })
            .sum();
        let recall = names + held + self.wants[entity.class as usize] + 1e-4 * profile.len().min(2000) as f32;
        Standing { entity, is_named: met.contains(&Met::Head), met, words, recall }
    }

    /// Whether a fact's qualifiers in the role of `sense` are its kin, if it has any.
    fn admits(&self, fact: &Fact, sense: &Entity) -> Option<bool> {
        let role = Role::of(sense);
        let own = fact.qualifiers().into_iter().flat_map(names).filter_map(|name| self.graph.entity(name));
        let is_kin = |own: &Entity| self.graph.is_a(&own.name, &sense.name) || self.graph.is_a(&sense.name, &own.name);
        let kin = own.filter(|own| Role::of(own) == role).map(is_kin).reduce(|a, b| a || b);
        match sex(sense) {
            Some(sex) if !fact.sex.is_empty() => Some(fact.sex == sex),
            _ => kin.filter(|&kin| kin || sense.class != Class::Person),
        }
    }

    fn met(&self, name: usize, apart: Met, path: &[Fact], text: &str) -> Met {
        let named = &self.asked.named[name];
        let pairs = || named.senses.iter().flat_map(|sense| path.iter().map(move |fact| (fact, *sense)));
        let is_stated = |(fact, sense): (&Fact, &Entity)| {
            fact.tail == sense.name
                || fact
                    .qualifiers()
                    .into_iter()
                    .flat_map(names)
                    .any(|name| name == sense.name || Some(name) == sex(sense))
        };
        let is_kin_of_tail = |(fact, sense): (&Fact, &Entity)| {
            !fact.text && (self.graph.is_a(&fact.tail, &sense.name) || self.graph.is_a(&sense.name, &fact.tail))
        };
        match apart {
            Met::Head => Met::Head,
            _ if pairs().any(is_stated) => Met::Stated,
            _ if self.is_in(name, text) => Met::InText,
            _ if named.role == Role::Thing => apart,
            _ => match pairs().filter_map(|(fact, sense)| self.admits(fact, sense)).reduce(|a, b| a || b) {
                Some(true) => Met::Kin,
                Some(false) => Met::Conflict,
                None if named.role != Role::Dynasty && pairs().any(is_kin_of_tail) => Met::Kin,
                None => apart,
            },
        }
    }

    /// The probabilities of the relations themselves; of others that end as they do; and of those that are near.
    fn asked_for(&self, relations: &[&str]) -> [f32; 3] {
        let (relations, mut shares) = (if relations.is_empty() { &[ABOUT] } else { relations }, [0.0; 3]);
        let last = relations[relations.len() - 1];
        for (path, probability) in self.asked.paths.iter().filter(|(_, probability)| *probability > 0.002) {
            let asked = path[path.len() - 1].as_str();
            if asked == last {
                shares[usize::from(path != relations)] += probability;
            } else if wording::of(asked).is_some_and(|wording| wording.near.split('|').any(|near| near == last)) {
                shares[2] += probability;
            }
        }
        shares
    }

    /// With the entity as the answer, unless it is named, and with the path's end as the answer.
    pub fn candidates(&self, standing: &Standing<'a>, path: Vec<Fact>) -> Vec<FactCandidate<'a>> {
        let (asked, entity) = (self.asked, standing.entity);
        let texts: Vec<String> = path.iter().map(|fact| index::text(self.graph, fact, asked.language)).collect();
        let text =
            fold_words(&if path.is_empty() { description(entity, asked.language).to_owned() } else { texts.join("/") });
        let met: Vec<Met> =
            standing.met.iter().enumerate().map(|(name, &apart)| self.met(name, apart, &path, &text)).collect();
        let names: f32 =
            asked.named.iter().zip(&met).map(|(named, met)| WEIGHTS[sort(named)] * CREDITS[*met as usize]).sum();
        let words: f32 = asked
            .words
            .iter()
            .zip(&standing.words)
            .map(|(word, apart)| word.weight * word.credit(&text).max(0.4 * apart))
            .sum();
        let mut candidate =
            FactCandidate { entity, path, text, is_reverse: false, score: names + words, relation: 0.0, met };
        let [own, hopped, near] = self.asked_for(&candidate.relations());
        candidate.relation = own + 0.3 * (hopped + near);

        let mut candidates = Vec::new();
        if !standing.is_named && entity.class.is_thing() {
            let prior = 0.4 * (asked.is(Kind::Reverse) + 0.05).ln() + self.wants[entity.class as usize] - 1.0
                + 0.3 * f32::from(candidate.path.is_empty());
            candidates.push(FactCandidate { is_reverse: true, score: candidate.score + prior, ..candidate.clone() });
        }
        // Where a garment is named, a fact that has nothing to do with it is no answer.
        let is_beside = asked.named.iter().zip(&candidate.met).any(|(named, met)| sort(named) == 0 && *met == Met::Not)
            && !asked.named.iter().zip(&candidate.met).any(|(named, met)| sort(named) == 0 && *met != Met::Not);
        if (standing.is_named || entity.class.is_thing()) && !is_beside {
            let prior = 0.4 * (1.05 - asked.is(Kind::Reverse)).ln()
                + 0.4 * (candidate.relation + if candidate.path.is_empty() { 0.4 } else { 0.05 }).ln();
            candidates
                .push(FactCandidate { score: candidate.score + prior + f32::from(standing.is_named), ..candidate });
        }
        candidates
    }

    /// Whether a fact is of quite another relation than the one that is plainly asked for, and shares no word with the question.
    pub fn is_baseless(&self, candidate: &FactCandidate) -> bool {
        let is_plain = self.asked.paths.iter().any(|(path, probability)| *probability > 0.6 && path[0] != ABOUT);
        let is_prose = candidate.path.last().is_some_and(|fact| fact.text);
        let holds = || {
            self.asked.paths.iter().any(|(path, probability)| {
                *probability > 0.3 && is_prose && self.holds_tail(&path[path.len() - 1], &candidate.text)
            })
        };
        is_plain
            && !candidate.is_reverse
            && !candidate.path.is_empty()
            && candidate.relation < 0.03
            && self.asked.words.iter().all(|word| word.credit(&candidate.text) == 0.0)
            && !holds()
    }

    /// Whether a text has something of the sort that a relation's tails are.
    fn holds_tail(&self, relation: &str, text: &str) -> bool {
        match Relation::named(relation).map(|relation| relation.tails) {
            _ if ["数量", "尺寸", "时长"].contains(&relation) => {
                text.contains(|c: char| c.is_ascii_digit() || "二两三四五六七八九十百".contains(c))
            }
            _ if relation == "颜色" => text.contains(|c| "色黑白红黄青绿蓝紫玄朱".contains(c)),
            Some(End::Only(classes @ [_, ..])) => {
                let is_new = |&place: &usize| {
                    let entity = &self.graph.costume.entities[place];
                    classes.contains(&entity.class) && !self.asked.names(&entity.name)
                };
                self.graph.index().lexicon.exact(text).iter().any(is_new)
            }
            _ => false,
        }
    }

    fn likeness(&self, one: &str, other: &str) -> f32 {
        let (Some(embedder), mut vectors) = (self.embedder, self.vectors.borrow_mut()) else { return 0.0 };
        for text in [one, other].into_iter().filter(|text| !vectors.contains_key(*text)).collect::<Vec<_>>() {
            vectors.insert(text.to_owned(), embedder.embed(text));
        }
        cosine(&vectors[one], &vectors[other])
    }

    pub fn features(&self, candidate: &FactCandidate) -> Features {
        let (asked, entity, last, mut features) =
            (self.asked, candidate.entity, candidate.path.last(), [0.0; FEATURES]);
        for (named, met) in asked.named.iter().zip(&candidate.met) {
            features[OTHER_FEATURES + sort(named) * CREDITS.len() + *met as usize] += 1.0;
        }
        let profile =
            self.graph.place(&entity.name).map_or("", |place| self.graph.index().profile(place, asked.language));
        let (own, called) =
            (fold_words(description(entity, asked.language)), fold_words(&chinese_forms(entity).join("/")));
        let (relation, rest) = (last.map_or(ABOUT, |fact| &fact.relation), asked.rest());
        let cues = wording::of(relation).map_or("", |wording| wording.cues);
        let weighed =
            |credit: &dyn Fn(&Word) -> f32| asked.words.iter().map(|word| word.weight * credit(word)).sum::<f32>();
        let (all, in_text, in_own) =
            (weighed(&|_| 1.0), weighed(&|word| word.credit(&candidate.text)), weighed(&|word| word.credit(&own)));
        let in_profile = weighed(&|word| word.credit(profile));
        let unmet = weighed(&|word| {
            f32::from(word.credit(&candidate.text) == 0.0 && !word.pairs.iter().any(|pair| cues.contains(pair)))
        });
        let alike = |word: &Word| {
            let characters = candidate
                .text
                .split_inclusive(|_| true)
                .filter(|own| own.starts_with(is_han) && word.credit(&candidate.text) == 0.0);
            (characters.map(|own| self.likeness(&word.stem, own)).fold(0.0, f32::max) - 0.3).max(0.0)
        };
        let ([exact, hopped, near], is_named) =
            (self.asked_for(&candidate.relations()), candidate.met.contains(&Met::Head));
        let tail = last.map_or(own.as_str(), |fact| &fact.tail);
        let likely = asked.paths.iter().filter(|(_, probability)| *probability > 0.04);
        let held: f32 = likely
            .filter(|(path, _)| self.holds_tail(&path[path.len() - 1], tail))
            .map(|(_, probability)| probability)
            .sum();
        let is_unasked = |qualifier: &&str| !qualifier.is_empty() && !names(qualifier).any(|name| asked.names(name));
        let is_head = |named: Option<&Named>| {
            named.is_some_and(|named| named.senses.iter().any(|sense| sense.name == entity.name))
        };
        let (reverse, forward) = (f32::from(candidate.is_reverse), f32::from(!candidate.is_reverse));
        let classes = wording::CLASS_WORDS
            .iter()
            .filter(|(_, words)| has(&rest, words))
            .map(|(class, _)| *class)
            .collect::<Vec<_>>();
        let others: [f32; OTHER_FEATURES] = [
            1.0,
            reverse,
            f32::from(last.is_none()),
            f32::from(last.is_some_and(|fact| fact.text)),
            f32::from(candidate.path.len() > 1),
            forward * f32::from(!is_named),
            f32::from(is_head(asked.things().next())),
            f32::from(is_head(asked.things().last())),
            f32::from(is_named && !entity.class.is_thing()),
            f32::from(is_named && asked.text.contains(word(&entity.name))),
            (all / 4.0).min(2.0),
            in_text / 2.0,
            in_text / (all + 0.5),
            weighed(&|word| f32::from(word.credit(&candidate.text) == 1.0)) / 2.0,
            reverse * in_own / 2.0,
            reverse * in_own / (all + 0.5),
            in_profile / (all + 0.5),
            reverse * in_profile / (all + 0.5),
            weighed(&|word| word.credit(&called)) * f32::from(!is_named),
            (unmet / 3.0).min(2.0),
            weighed(&|word| f32::from(word.is_strange && word.credit(profile) < 1.0)).min(3.0) / 2.0,
            weighed(&|word| f32::from(word.is_strange) * word.credit(&candidate.text)) / 2.0,
            weighed(&alike),
            self.likeness(&rest, &candidate.text),
            reverse * self.likeness(&rest, &own),
            forward * logarithm(exact),
            reverse * logarithm(exact),
            forward * exact,
            hopped,
            forward * near,
            forward * held,
            f32::from(!cues.is_empty() && has(&rest, cues)),
            asked.probability(&[ABOUT]) * forward,
            asked.probability(&[NOTHING]),
            logarithm(asked.probability(&[NOTHING])),
            logarithm(if candidate.is_reverse { asked.is(Kind::Reverse) } else { 1.0 - asked.is(Kind::Reverse) }),
            asked.is(Kind::Other),
            reverse * self.wants[entity.class as usize],
            f32::from(!is_named && classes.contains(&entity.class)),
            f32::from(!is_named) * (self.graph.facts(&entity.name, false).count().min(40) as f32 + 1.0).ln() / 3.0,
            candidate.path.iter().flat_map(Fact::qualifiers).filter(is_unasked).count() as f32 / 2.0,
            tail.chars().count().min(60) as f32 / 30.0,
            forward * f32::from(last.and_then(Fact::tail_entity).is_some_and(|tail| asked.names(tail))),
            forward
                * f32::from(
                    last.and_then(Fact::tail_entity)
                        .and_then(|tail| self.graph.class(tail))
                        .is_some_and(|class| classes.contains(&class)),
                ),
            f32::from([IS_A, ALIAS].contains(&relation)),
            f32::from(relation == IN_USE),
            reverse * f32::from([WEARER, "场合", "用途"].contains(&relation)),
            f32::from(["规定", "典故", "变化", "区别"].contains(&relation)),
            f32::from(self.embedder.is_some()),
            f32::from(asked.book.zip(last).is_some_and(|(book, fact)| is_from(fact, book))),
            f32::from(
                asked.book.is_some_and(|book| self.graph.facts(&entity.name, false).all(|fact| !is_from(fact, book))),
            ),
            self.dynasties_off(entity).min(6) as f32 / 3.0,
            f32::from(is_head(asked.things().find(|named| named.is_sort))),
            f32::from(is_head(asked.things().find(|named| named.is_general))),
            f32::from(last.is_none()) * asked.is(Kind::Reverse) * f32::from(is_named),
        ];
        features[..OTHER_FEATURES].copy_from_slice(&others);
        features
    }
}
