//! The graph on petgraph, and the typed query over it.

use std::collections::HashMap;
use std::sync::OnceLock;

use docent_shared::costume::{Costume, Entity, Fact, MAX_ROWS, Query, Rows, names};
use docent_shared::ontology::{Class, IS_A};
use petgraph::Direction;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;

use super::index::Index;

pub struct Graph {
    pub costume: Costume,
    /// The entities' nodes come first, in their order. A phrase has a node too. An edge holds its fact's number.
    edges: DiGraph<(), usize>,
    places: HashMap<String, usize>,
    index: OnceLock<Index>,
}

impl Graph {
    /// A fact that names an unknown entity can't be reached.
    pub fn new(costume: Costume) -> Self {
        let mut edges = DiGraph::new();
        let places: HashMap<String, usize> =
            costume.entities.iter().map(|entity| (entity.name.clone(), edges.add_node(()).index())).collect();
        let mut phrases: HashMap<&str, NodeIndex> = HashMap::new();
        for (number, fact) in costume.facts.iter().enumerate() {
            let node = |name: &str| places.get(name).copied().map(NodeIndex::new);
            let tail = match fact.tail_entity() {
                Some(name) => node(name),
                None => Some(*phrases.entry(&fact.tail).or_insert_with(|| edges.add_node(()))),
            };
            if let Some((head, tail)) = node(&fact.head).zip(tail) {
                edges.add_edge(head, tail, number);
            }
        }
        Self { costume, edges, places, index: OnceLock::new() }
    }

    /// It is made when it is first needed, which for browsing is never.
    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(self))
    }

    /// Among the entities, and so for a dynasty its place in time.
    pub fn place(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
    }

    pub fn entity(&self, name: &str) -> Option<&Entity> {
        self.costume.entities.get(self.place(name)?)
    }

    pub fn class(&self, name: &str) -> Option<Class> {
        self.entity(name).map(|entity| entity.class)
    }

    /// Each fact's number and the node at its other end, in the order of the facts.
    fn edges(&self, node: NodeIndex, backwards: bool) -> Vec<(usize, NodeIndex)> {
        let edges = self.edges.edges_directed(node, if backwards { Direction::Incoming } else { Direction::Outgoing });
        let mut edges: Vec<_> =
            edges.map(|edge| (*edge.weight(), if backwards { edge.source() } else { edge.target() })).collect();
        // petgraph lists the latest first.
        edges.reverse();
        edges
    }

    /// The facts that an entity is the head of or, `backwards`, the tail of.
    pub fn facts(&self, name: &str, backwards: bool) -> impl Iterator<Item = &Fact> + use<'_> {
        let edges = self.place(name).map(|place| self.edges(NodeIndex::new(place), backwards));
        edges.into_iter().flatten().map(|(number, _)| &self.costume.facts[number])
    }

    /// Whether one entity is a kind of another, or a kind of a kind of it.
    pub fn is_a(&self, name: &str, other: &str) -> bool {
        let parents = |name: &str| self.facts(name, false).filter(|fact| fact.relation == IS_A).map(|fact| &fact.tail);
        parents(name).any(|parent| parent == other || parents(parent).any(|grandparent| grandparent == other))
    }

    pub fn run(&self, query: &Query) -> Rows {
        let mut rows = Vec::new();
        if let Some(place) = self.place(&query.from).filter(|_| query.is_within_limits()) {
            self.walk(query, NodeIndex::new(place), &mut Vec::new(), &mut rows);
        }
        rows
    }

    fn walk(&self, query: &Query, node: NodeIndex, path: &mut Vec<usize>, rows: &mut Rows) {
        let Some(step) = query.steps.get(path.len()) else {
            return rows.push(path.iter().map(|&number| self.costume.facts[number].clone()).collect());
        };
        for (number, next) in self.edges(node, step.backwards) {
            let fact = &self.costume.facts[number];
            let holds = |(own, wanted): (&str, Option<&str>)| {
                own.is_empty() || wanted.is_none_or(|wanted| names(own).any(|name| name == wanted))
            };
            if rows.len() < MAX_ROWS
                && !path.contains(&number)
                && step.relation.as_ref().is_none_or(|relation| *relation == fact.relation)
                && fact.qualifiers().into_iter().zip(query.qualifiers()).all(holds)
            {
                path.push(number);
                self.walk(query, next, path, rows);
                path.pop();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use docent_shared::costume::Step;

    use super::*;
    use crate::costume::fixtures;

    fn tails(query: &Query) -> Vec<String> {
        let rows = Graph::new(fixtures::costume()).run(query);
        rows.iter().map(|row| row.iter().map(|fact| fact.tail.as_str()).collect::<Vec<_>>().join(">")).collect()
    }

    #[test]
    fn a_qualifier_keeps_its_own_facts_and_the_general_ones() {
        let query = Query { rank: Some("二品".into()), ..Query::around("补子", 1, false) };
        assert_eq!(tails(&query), ["锦鸡纹", "狮子纹", "缀在前胸和后背", "明朝"]);
    }

    #[test]
    fn a_path_goes_either_way_and_takes_no_fact_twice() {
        let step = |relation: &str, backwards| Step { relation: Some(relation.into()), backwards };
        let query = |steps| Query { from: "补子".into(), steps, ..Query::default() };
        assert_eq!(tails(&query(vec![step("纹样", false), step("象征", false)])), ["仙鹤纹>长寿与高洁"]);
        assert!(tails(&query(vec![step("纹样", false), step("纹样", true)])).is_empty());
        assert!(tails(&query(Vec::new())).is_empty());
    }
}
