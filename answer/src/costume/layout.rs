//! The part of the graph that a visitor has opened, and where each entity of it stands.

use super::graph::Graph;

/// The most neighbours that one tap adds.
const AT_ONCE: usize = 8;
/// The room that a node's label needs, across and down.
const ROOM: [f32; 2] = [96.0, 52.0];
const MOST_NODES: usize = 200;

/// Of an angle in whole turns, to within 0.002, by Bhaskara's formula. The exact one adds 3 kB to the first screen.
fn sine(turns: f32) -> f32 {
    let half = (2.0 * turns).fract();
    let product = half * (1.0 - half);
    (16.0 * product / (5.0 - 4.0 * product)).copysign(0.5 - turns.fract())
}

#[derive(Clone, PartialEq)]
pub struct Node<'a> {
    pub name: &'a str,
    pub at: [f32; 2],
}

#[derive(Clone, PartialEq)]
pub struct Link<'a> {
    /// The places of the head's node and the tail's.
    pub ends: [usize; 2],
    pub relation: &'a str,
}

#[derive(Clone, PartialEq)]
pub struct Layout<'a> {
    pub nodes: Vec<Node<'a>>,
    pub links: Vec<Link<'a>>,
}

impl<'a> Layout<'a> {
    pub fn around(graph: &'a Graph, name: &'a str) -> Self {
        let mut layout = Self { nodes: vec![Node { name, at: [0.0; 2] }], links: Vec::new() };
        layout.expand(graph, 0);
        layout
    }

    /// Each neighbour that is not linked to the node yet, with the relation and whether that runs backwards.
    /// Relations take turns, so that a long table doesn't crowd out the rest.
    pub fn hidden(&self, graph: &'a Graph, node: usize) -> Vec<(&'a str, &'a str, bool)> {
        let is_linked = |name: &str| {
            self.links
                .iter()
                .any(|link| link.ends.contains(&node) && link.ends.iter().any(|&end| self.nodes[end].name == name))
        };
        let mut hidden: Vec<(usize, (&str, &str, bool))> = Vec::new();
        for backwards in [false, true] {
            for fact in graph.facts(self.nodes[node].name, backwards).filter(|fact| !fact.text) {
                let name = if backwards { &fact.head } else { &fact.tail };
                if !is_linked(name) && hidden.iter().all(|(_, (other, ..))| other != name) {
                    let turn = hidden
                        .iter()
                        .filter(|(_, (_, relation, own))| *relation == fact.relation && *own == backwards)
                        .count();
                    hidden.push((turn, (name, &fact.relation, backwards)));
                }
            }
        }
        let of_turn = |turn: usize| hidden.iter().filter(move |(own, _)| *own == turn).map(|(_, neighbour)| *neighbour);
        (0..hidden.len()).flat_map(of_turn).collect()
    }

    /// The free spot that is nearest to `centre`, on rings around it. Nodes never move, so the visitor keeps their bearings.
    fn spot(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        let ring = |ring: usize| {
            let (radius, count) = (60.0 + 70.0 * ring as f32, 4 + 4 * ring);
            (0..count)
                .map(move |step| (step as f32 + 0.5) / count as f32)
                .map(move |turns| [x + radius * sine(turns), y - radius * sine(turns + 0.25)])
        };
        let is_free = |spot: &[f32; 2]| {
            self.nodes.iter().all(|node| (0..2).any(|axis| (node.at[axis] - spot[axis]).abs() >= ROOM[axis]))
        };
        (1..MOST_NODES).flat_map(ring).find(is_free).unwrap_or([x, y])
    }

    pub fn expand(&mut self, graph: &'a Graph, node: usize) {
        for (name, relation, backwards) in self.hidden(graph, node).into_iter().take(AT_ONCE) {
            let other = self.nodes.iter().position(|other| other.name == name).unwrap_or(self.nodes.len());
            if other == MOST_NODES {
                continue;
            }
            if other == self.nodes.len() {
                self.nodes.push(Node { name, at: self.spot(self.nodes[node].at) });
            }
            self.links.push(Link { ends: if backwards { [other, node] } else { [node, other] }, relation });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::costume::fixtures;

    #[test]
    fn the_sine_is_close_all_around() {
        for turns in (0..125).map(|hundredths| hundredths as f32 / 100.0) {
            assert!((sine(turns) - (std::f32::consts::TAU * turns).sin()).abs() < 0.002, "{turns}");
        }
    }

    #[test]
    fn expanding_adds_each_neighbour_once_and_none_overlaps() {
        let graph = Graph::new(fixtures::costume());
        let mut layout = Layout::around(&graph, "仙鹤纹");
        (0..2).for_each(|_| layout.expand(&graph, 1));
        assert_eq!(
            layout.nodes.iter().map(|node| node.name).collect::<Vec<_>>(),
            ["仙鹤纹", "补子", "锦鸡纹", "明朝", "狮子纹"]
        );
        assert_eq!((layout.links.len(), layout.links[0].ends), (4, [1, 0]));
        for (place, node) in layout.nodes.iter().enumerate() {
            assert!(
                layout.nodes[..place]
                    .iter()
                    .all(|other| (0..2).any(|axis| (other.at[axis] - node.at[axis]).abs() >= ROOM[axis]))
            );
        }
    }
}
