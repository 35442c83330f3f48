//! Dress through the dynasties, and a search of the costume graph.

use docent_answer::costume::graph::Graph;
use docent_catalogue::text::{fold, spelt};
use docent_shared::costume::{Entity, names};
use docent_shared::ontology::{Class, IN_USE, ORIGIN};
use leptos::html::Li;
use leptos::prelude::*;

use crate::language::{self, t};
use crate::parts::entity::{self, with_graph};
use crate::place::kept;

/// Of a dynasty's things, so many are shown before the visitor asks for all.
const SHOWN: usize = 12;
const DRAWN: usize = 4;
const FOUND: usize = 60;

#[component]
pub fn CostumePage() -> impl IntoView {
    let typed = kept("query");
    let body = move |graph: &'static Graph| {
        (move || if typed.read().trim().is_empty() { timeline(graph) } else { found(graph, &typed.read()) }).into_any()
    };
    view! {
        <div class="page costume">
            <h1>{t("历代服饰", "Dress through the dynasties")}</h1>
            <p class="lead">{t("由模型据典籍整理，每一条都注明出处。", "Compiled by a language model from the classics. Every fact names its source.")}</p>
            <input type="search" aria-label=t("查找服饰", "Find a garment") placeholder=t("查找：深衣、幞头、云锦…", "Find: robe, crown, brocade…") bind:value=typed />
            {with_graph(body)}
        </div>
    }
}

fn found(graph: &'static Graph, typed: &str) -> AnyView {
    let typed = spelt(&fold(typed));
    let mut ranks: [Vec<&Entity>; 2] = Default::default();
    for entity in graph.costume.entities.iter().filter(|_| !typed.is_empty()) {
        let names = [&entity.name, &entity.english, &entity.pinyin].into_iter().chain(&entity.aliases);
        let names: Vec<String> = names.map(|name| spelt(name)).collect();
        if names.iter().any(|name| name.contains(&typed)) {
            ranks[usize::from(!names.contains(&typed))].push(entity);
        }
    }
    let found: Vec<&Entity> = ranks.into_iter().flatten().take(FOUND).collect();
    if found.is_empty() {
        view! { <p class="empty">{t("没有找到。", "Nothing was found.")}</p> }.into_any()
    } else {
        entity::chips(&found)
    }
}

/// What was worn in a dynasty, first what has most facts of that time.
fn worn_in(graph: &'static Graph, dynasty: &str) -> Vec<&'static Entity> {
    let dated = graph.facts(dynasty, true).filter(|fact| [IN_USE, ORIGIN].contains(&fact.relation.as_str()));
    let mut worn: Vec<(usize, &Entity)> = Vec::new();
    for entity in dated.filter_map(|fact| graph.entity(&fact.head)).filter(|entity| entity.class.is_worn()) {
        if worn.iter().all(|(_, other)| other.name != entity.name) {
            let weight =
                |own: &str| if own.is_empty() { 1 } else { 2 * usize::from(names(own).any(|name| name == dynasty)) };
            let weight: usize = graph.facts(&entity.name, false).map(|fact| weight(&fact.dynasty)).sum();
            worn.insert(worn.partition_point(|(other, _)| *other >= weight), (weight, entity));
        }
    }
    worn.into_iter().map(|(_, entity)| entity).collect()
}

/// A dynasty's dress: drawings, and then the names of all that was worn. `None` if nothing is known of it.
pub fn dress(graph: &'static Graph, dynasty: &'static Entity, most_drawn: usize) -> Option<AnyView> {
    let worn = worn_in(graph, &dynasty.name);
    // A drawing shows one form of a thing, and stands under the dynasty that has most facts on it.
    let is_its_time = |entity: &&&Entity| !entity.drawing.is_empty() && heyday(graph, entity) == Some(&dynasty.name);
    let plates = worn.iter().filter(is_its_time).take(most_drawn).copied().map(entity::plate).collect_view();
    let (first, rest) = worn.split_at(worn.len().min(SHOWN));
    let more = (!rest.is_empty()).then(
        || view! { <details><summary>{t("更多 ", "More: ")}{rest.len()}</summary>{entity::chips(rest)}</details> },
    );
    (!worn.is_empty()).then(|| view! { <div class="plates">{plates}</div> {entity::chips(first)} {more} }.into_any())
}

fn timeline(graph: &'static Graph) -> AnyView {
    let (mut jumps, mut eras) = (Vec::new(), Vec::new());
    for dynasty in graph.costume.entities.iter().filter(|entity| entity.class == Class::Dynasty) {
        let Some(dress) = dress(graph, dynasty, DRAWN) else { continue };
        let era = NodeRef::<Li>::new();
        let jump = move |_| {
            let Some(era) = era.get_untracked() else { return };
            let _ = era.focus();
            era.scroll_into_view();
        };
        let short = language::called(dynasty).replace(" dynasty", "");
        jumps.push(view! { <button class="chip" data-jump=dynasty.name.as_str() on:click=jump>{short}</button> });
        eras.push(view! {
            <li node_ref=era tabindex="-1" data-dynasty=dynasty.name.as_str()>
                <h2>{entity::link(dynasty)}</h2>
                <p class="note">{language::description(dynasty)}</p>
                {dress}
            </li>
        });
    }
    view! {
        <div class="jumps" role="group" aria-label=t("跳到朝代", "Jump to a dynasty")>{jumps}</div>
        <ol class="timeline">{eras}</ol>
    }
    .into_any()
}

fn heyday(graph: &'static Graph, entity: &Entity) -> Option<&'static str> {
    let dated = graph.facts(&entity.name, false).filter(|fact| [IN_USE, ORIGIN].contains(&fact.relation.as_str()));
    let facts = |dynasty: &&str| {
        graph
            .facts(&entity.name, false)
            .filter(|fact| fact.tail == *dynasty || names(&fact.dynasty).any(|name| name == *dynasty))
            .count()
    };
    dated.map(|fact| fact.tail.as_str()).max_by_key(facts)
}
