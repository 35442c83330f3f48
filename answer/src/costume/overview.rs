//! Questions that have no words to weigh facts by: what a thing is, and what people of a time wore.

use docent_shared::costume::{Entity, Fact, names};
use docent_shared::ontology::{Class, IN_USE, WEARER};

use super::asked::{Asked, Role};
use super::graph::Graph;
use super::sentences::Renderer;
use super::weigh::{Featuriser, sex};
use super::wording::{CLASS_WORDS, DRESSING};
use crate::language::CitedText;
use crate::phrases::{has, without};

const LISTED: usize = 6;
const DEFINING: &str = "请问|请|为我|给我|帮我|介绍|讲讲|说说|一下|什么|是|啥|叫|东西|意思|指的|指|呀|啊|呢|到底|究竟|\
what|is|was|are|were|a|an|the|tell|me|about|please|s";
const LISTING: &str = "古时候|古代|古人|中国|时期|时候|一般|通常|主要|常见|流行|平时|日常|都|会|有|什么|啥|哪些|样|特点|的|是|人|们|呢|上|身|\
what|which|did|do|does|were|was|ancient|chinese|in|the|people|like|usually|kind|of";

fn is_only(text: &str, phrases: &str) -> bool {
    !without(text, phrases).contains(char::is_alphanumeric)
}

/// For a name alone, or "X是什么". With the subjects' names.
pub fn definition(featuriser: &Featuriser) -> Option<(CitedText, Vec<String>)> {
    let (asked, renderer) = (featuriser.asked, Renderer::of(featuriser));
    let [named] = &asked.named[..] else { return None };
    let said = match named.senses[..] {
        _ if !is_only(&asked.rest(), DEFINING) => return None,
        [only] => renderer.describing(only, true),
        ref senses if named.role == Role::Thing => renderer.senses(senses),
        _ => return None,
    };
    Some((said, named.senses.iter().map(|sense| sense.name.clone()).collect()))
}

/// How typical a thing is of the question's time and sex, and the fact that shows it.
fn typical<'a>(graph: &'a Graph, asked: &Asked, entity: &Entity) -> Option<(f32, &'a Fact)> {
    let senses =
        |role: Role| asked.named.iter().filter(move |named| named.role == role).flat_map(|named| &named.senses);
    let is_then = |dynasty: &str| names(dynasty).any(|name| senses(Role::Dynasty).any(|sense| sense.name == name));
    let (facts, is_dated): (Vec<&Fact>, bool) =
        (graph.facts(&entity.name, false).collect(), senses(Role::Dynasty).next().is_some());
    let dated = facts.iter().find(|fact| fact.relation == IN_USE && is_then(&fact.tail));
    let shown = match senses(Role::Wearer).next() {
        None => dated?,
        Some(wearer) => {
            let is_theirs = |fact: &&&Fact| {
                fact.relation == WEARER && (fact.tail == wearer.name || Some(fact.sex.as_str()) == sex(wearer))
            };
            let is_of_time =
                |fact: &&&Fact| !is_dated || is_then(&fact.dynasty) || (fact.dynasty.is_empty() && dated.is_some());
            facts.iter().filter(is_theirs).filter(is_of_time).min_by_key(|fact| fact.tail != wearer.name)?
        }
    };
    let then = facts.iter().filter(|fact| !is_dated || is_then(&fact.dynasty) || is_then(&fact.tail)).count() as f32;
    let eras = facts.iter().filter(|fact| is_dated && fact.relation == IN_USE).count() as f32;
    let is_everyones = shown.relation == IN_USE || asked.names(&shown.tail);
    Some((
        then.min(20.0).ln_1p() - 0.3 * eras.ln_1p()
            + f32::from(!entity.drawing.is_empty())
            + 1.5 * f32::from(is_everyones),
        shown,
    ))
}

/// For "唐代女子穿什么" and "古代男性戴什么头饰".
pub fn wardrobe(featuriser: &Featuriser) -> Option<(CitedText, Vec<String>)> {
    let (asked, graph, renderer) = (featuriser.asked, featuriser.graph, Renderer::of(featuriser));
    let is_open = |role: Role, sense: &Entity, is_sort: bool| role == Role::Dynasty || sex(sense).is_some() || is_sort;
    let rest = CLASS_WORDS.iter().fold(asked.rest(), |rest, (_, words)| without(&rest, words));
    if !asked.named.iter().all(|named| is_open(named.role, named.senses[0], named.is_sort))
        || !has(&asked.text, DRESSING)
        || !is_only(&without(&rest, "子|饰"), LISTING)
    {
        return None;
    }
    // 头饰 and 戴 are words for two classes, of which headwear comes first. "Wear" goes with any.
    let classes = [Class::Headwear, Class::Footwear, Class::Ornament, Class::Hairstyle];
    let wanted = |least: f32| classes.into_iter().find(|&class| asked.wants(class) >= least);
    let class = wanted(1.0).or(wanted(0.7)).unwrap_or(Class::Garment);
    let is_sort = |entity: &&Entity| {
        entity.class == class
            && !asked.names(&entity.name)
            && asked.things().all(|sort| graph.is_a(&entity.name, &sort.senses[0].name))
    };
    let mut found: Vec<(f32, &Entity, &Fact)> = graph
        .costume
        .entities
        .iter()
        .filter(is_sort)
        .filter_map(|entity| typical(graph, asked, entity).map(|(score, fact)| (score, entity, fact)))
        .collect();
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let listed: Vec<(&Entity, Option<&Fact>)> =
        found.iter().take(LISTED).map(|&(_, entity, fact)| (entity, Some(fact))).collect();
    let first = listed.first()?.0;
    Some((
        CitedText::joined(vec![renderer.naming(&listed), renderer.briefly(first)], asked.language)?,
        vec![first.name.clone()],
    ))
}
