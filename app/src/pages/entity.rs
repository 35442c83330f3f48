//! One entity of the costume graph: its pictures, its facts with their sources, and its neighbours.

use docent_answer::costume::graph::Graph;
use docent_answer::costume::{index, picture, scope};
use docent_answer::language::Language;
use docent_catalogue::sound::capitalised;
use docent_shared::costume::{Entity, Fact};
use docent_shared::ontology::{Class, HERITAGE, RELATIONS, Relation};
use docent_shared::record::Kind;
use leptos::prelude::*;

use crate::language::{self, t};
use crate::parts::chat::Chat;
use crate::parts::entity::{self, with_graph};
use crate::parts::explorer::Explorer;
use crate::parts::loading::loaded;
use crate::parts::records::{self, NoSuchRecord};
use crate::site::site;

/// A relation with more facts than this opens with the first few.
const SHOWN: usize = 8;

#[component]
pub fn EntityPage(name: String) -> impl IntoView {
    let page = move |graph: &'static Graph| {
        graph.entity(&name).map_or_else(|| NoSuchRecord().into_any(), |entity| whole(graph, entity))
    };
    view! { <div class="page">{with_graph(page)}</div> }
}

fn whole(graph: &'static Graph, entity: &'static Entity) -> AnyView {
    super::set_title(Some(&language::called(entity)));
    let others = [t(&entity.english, &entity.name), &entity.pinyin].into_iter().filter(|name| !name.is_empty());
    let aliases: Vec<&str> = entity.aliases.iter().map(String::as_str).filter(|alias| !alias.is_ascii()).collect();
    let shown = picture::showing(graph, &entity.name).map(|shown| {
        entity::pictures(shown, &[&entity.name].map(Clone::clone)[..usize::from(shown.name != entity.name)])
    });
    let is_named_in = |fact: &Fact| fact.relation == HERITAGE;
    let projects = graph.facts(&entity.name, false).any(is_named_in).then(|| {
        let list = move |catalogue: &'static docent_catalogue::catalogue::Catalogue| {
            let is_linked = |name: &str| graph.facts(&entity.name, false).any(|fact| is_named_in(fact) && fact.tail == name);
            let linked: Vec<_> = catalogue.of_kind(Kind::Project).filter(|project| is_linked(project.name())).collect();
            (!linked.is_empty()).then(|| view! { <h2>{t("展览里的非遗项目", "In this exhibition")}</h2> {records::list(&linked, catalogue)} }).into_any()
        };
        loaded(|| site().catalogue(), list)
    });
    let dress = (entity.class == Class::Dynasty).then(|| super::costume::dress(graph, entity, usize::MAX)).flatten();
    view! {
        <article class="entity" data-record=docent_shared::costume::id(&entity.name).0>
            <header>
                <p class="eyebrow">{capitalised(t(entity.class.chinese(), entity.class.english()))}</p>
                <h1>{language::called(entity)}</h1>
                <p class="other-name">{others.cloned().collect::<Vec<_>>().join(" · ")}</p>
                <p class="lead">{language::description(entity)}</p>
                {(!aliases.is_empty()).then(|| view! { <p class="note">{t("又称：", "Also called: ")}{aliases.join("、")}</p> })}
            </header>
            {shown}
            {dress.map(|dress| view! { <section data-dress=""><h2>{t("当时穿什么", "What was worn")}</h2>{dress}</section> })}
            <Explorer graph entity />
            <dl class="statements">{RELATIONS.iter().filter_map(|relation| statements(graph, entity, relation)).collect_view()}</dl>
            <section>{projects}</section>
            <section class="questions">
                <h2>{t("想多了解一些？", "Want to know more?")}</h2>
                <Chat entity />
            </section>
        </article>
    }
    .into_any()
}

fn statements(graph: &'static Graph, entity: &Entity, relation: &'static Relation) -> Option<AnyView> {
    let language = t(Language::Chinese, Language::English);
    let statement = |fact: &&'static Fact| {
        let linked = fact.tail_entity().and_then(|name| graph.entity(name));
        let scope = scope(graph, fact, language);
        view! {
            <li>
                {(!scope.is_empty()).then(|| view! { <span class="scope">{scope}</span> })}
                {linked.map_or_else(|| index::tail(graph, fact, language).into_any(), entity::link)}
                <cite>{entity::source(&fact.source, !fact.unchecked)}</cite>
            </li>
        }
    };
    let facts: Vec<&Fact> = graph.facts(&entity.name, false).filter(|fact| fact.relation == relation.name).collect();
    let (first, rest) = facts.split_at(facts.len().min(SHOWN));
    let more = (!rest.is_empty()).then(|| view! { <details><summary>{t("更多 ", "More: ")}{rest.len()}</summary><ul>{rest.iter().map(statement).collect_view()}</ul></details> });
    let list = view! { <div><dt>{t(relation.name, relation.english)}</dt><dd><ul>{first.iter().map(statement).collect_view()}</ul>{more}</dd></div> };
    (!facts.is_empty()).then(|| list.into_any())
}
