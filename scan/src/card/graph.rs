//! The card graph: the paper's directional k-nearest edges, and random walks over them.

use docent_catalogue::text::fold_character;
use docent_shared::card::{CardGraph, CardNode, RELATIONS, WALK_FEATURES};

use super::{Card, features};

/// The chance that a walk takes an edge rather than staying where it is.
const ALPHA: f32 = 0.85;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    /// One over the distance, in ems.
    pub weight: f32,
}

impl Card<'_> {
    /// The paper's Algorithm 1: of each node's `k` nearest to the right or below, those that lie
    /// wholly to the right or below. The detector's boxes are padded, so a little overlap is allowed.
    pub fn edges(&self, k: usize) -> Vec<Edge> {
        let em = self.em();
        let mut edges = Vec::new();
        for (from, source) in self.nodes.iter().enumerate() {
            let offset = |to: usize| self.nodes[to].rect.centre() - source.rect.centre();
            let mut near: Vec<usize> = (0..self.nodes.len())
                .filter(|&to| to != from && (offset(to).x >= 0.0 || offset(to).y >= 0.0))
                .collect();
            near.sort_by(|&a, &b| offset(a).length().total_cmp(&offset(b).length()));
            for to in near.into_iter().take(k) {
                let target = &self.nodes[to].rect;
                if target.left > source.rect.right - 0.4 * em || target.top > source.rect.bottom - 0.4 * em {
                    edges.push(Edge { from, to, weight: em / offset(to).length().max(0.5 * em) });
                }
            }
        }
        edges
    }

    /// The model's input. Training passes fewer `edges` than [`Card::edges`] gave.
    pub fn graph(&self, edges: &[Edge]) -> CardGraph {
        let count = self.nodes.len();
        let mut weights = vec![0.0; count * count];
        for edge in edges {
            weights[edge.from * count + edge.to] = edge.weight;
            weights[edge.to * count + edge.from] = edge.weight;
        }
        let degrees: Vec<f32> = weights.chunks(count.max(1)).map(|row| row.iter().sum()).collect();
        let page = features::Page::of(self);

        let (mut pairs, mut adjacency) = (Vec::new(), Vec::new());
        for from in 0..count {
            let neighbours = page.neighbours(from);
            for to in 0..count {
                let beside = neighbours.map(|neighbour| f32::from(neighbour == Some(to)));
                // The GCN's symmetric normalisation, with a loop of weight one on every node.
                let weight = if from == to { 1.0 } else { weights[from * count + to] };
                let mut relations = [weight / ((degrees[from] + 1.0) * (degrees[to] + 1.0)).sqrt(); RELATIONS];
                relations[1..].copy_from_slice(&beside);
                adjacency.push(relations);
                pairs.push(page.pair(from, to, beside));
            }
        }
        let nodes =
            self.nodes.iter().enumerate().zip(walks(&weights, &degrees)).map(|((index, node), walk)| CardNode {
                text: node.glyphs.iter().map(|glyph| fold_character(glyph.character)).collect(),
                characters: features::characters(node),
                geometry: page.geometry(index),
                walk,
                pieces: None,
            });
        CardGraph { nodes: nodes.collect(), pairs, adjacency }
    }
}

/// The paper's position encoding, the steady state of `αP + (1 − α)I`, and beside it the chance that
/// a walk is back at its start after each of its first steps.
fn walks(weights: &[f32], degrees: &[f32]) -> Vec<[f32; WALK_FEATURES]> {
    let count = degrees.len();
    let step = |state: &[f32]| {
        let mut next = vec![0.0; count];
        for (from, &chance) in state.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
            if degrees[from] == 0.0 {
                next[from] += chance;
                continue;
            }
            next[from] += chance * (1.0 - ALPHA);
            for (to, weight) in next.iter_mut().zip(&weights[from * count..]) {
                *to += chance * ALPHA * weight / degrees[from];
            }
        }
        next
    };
    // On an undirected graph the steady state is known: it is proportional to the degree.
    let mean_degree = (degrees.iter().sum::<f32>() / count as f32).max(1e-6);
    let encode = |start: usize| {
        let mut encoding = [degrees[start] / mean_degree - 1.0; WALK_FEATURES];
        let mut state = vec![0.0; count];
        state[start] = 1.0;
        for returned in &mut encoding[1..] {
            state = step(&state);
            *returned = state[start];
        }
        encoding
    };
    (0..count).map(encode).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::row;

    #[test]
    fn edges_lead_to_the_nearest_nodes_to_the_right_or_below() {
        let lines = [row("姓名", 0.0, 0.0), row("林秀", 72.0, 0.0), row("性别", 0.0, 48.0), row("远处", 0.0, 480.0)];
        let edges = Card::new(&lines).edges(2);
        let from = |from: usize| {
            edges.iter().filter(|edge| edge.from == from).map(|edge| (edge.to, edge.weight)).collect::<Vec<_>>()
        };
        assert_eq!(from(0), [(2, 0.5), (1, 1.0 / 3.0)]);
        assert!(from(2).iter().all(|&(to, _)| to != 0), "an edge leads straight up");
    }

    #[test]
    fn the_middle_of_a_chain_holds_most_of_the_steady_state() {
        let encodings = walks(&[0.0, 1.0, 0.0, 1.0, 0.0, 1.0, 0.0, 1.0, 0.0], &[1.0, 2.0, 1.0]);
        assert_eq!(encodings.iter().map(|walk| walk[0]).collect::<Vec<_>>(), [-0.25, 0.5, -0.25]);
        assert!((encodings[1][2] - (0.15 * 0.15 + 0.85 * 0.85)).abs() < 1e-6);
    }

    #[test]
    fn a_very_long_line_becomes_several_nodes_and_no_text_is_no_graph() {
        let lines = [row(&"字".repeat(130), 0.0, 0.0)];
        let graph = Card::new(&lines).graph(&[]);
        assert_eq!(graph.nodes.iter().map(|node| node.text.len()).collect::<Vec<_>>(), [64, 64, 2]);
        assert_eq!(Card::new(&[]).graph(&[]), CardGraph::default());
    }
}
