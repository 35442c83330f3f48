//! Card graphs as tensors.
//!
//! Characters are kept in one list, card after card and node after node. The encoder sees them packed
//! into rows, and the graph layers see nodes padded to the same number for every card.

use burn::prelude::{Backend, Int, Tensor};
use docent_shared::card::{
    CHARACTER_FEATURES, CardGraph, CardNode, MAX_NODE_CHARACTERS, NODE_FEATURES, PAIR_FEATURES, RELATIONS,
    WALK_FEATURES,
};

use super::Vocabulary;
use crate::encoder::HIDDEN;
use crate::lstm::Schedule;
use crate::operators::Operators;
use crate::tensors::{floats, indices};

pub struct Batch<B: Backend> {
    pub(super) rows: Rows<B>,
    pub(super) schedule: Schedule<B>,
    pub(super) operators: Operators<B>,
    pub(super) characters: Tensor<B, 2>,
    /// The states of word pieces, and for each character its piece.
    pub(super) pieces: Option<(Tensor<B, 2>, Tensor<B, 1, Int>)>,
    /// For each character, its node among the padded nodes.
    pub(super) node_of: Tensor<B, 1, Int>,
    /// For each padded node, its first and its last character.
    pub(super) ends: Tensor<B, 1, Int>,
    pub(super) lengths: Tensor<B, 2>,
    pub(super) geometry: Tensor<B, 2>,
    pub(super) walks: Tensor<B, 2>,
    /// Zero for a masked node, one for the rest.
    pub(super) unmasked: Tensor<B, 2>,
    /// `[cards * nodes * nodes, PAIR_FEATURES]`
    pub(super) pairs: Tensor<B, 2>,
    /// `[cards, 1, 1, nodes]`, hiding the padding from attention.
    pub(super) padding: Tensor<B, 4>,
    /// `[cards, nodes, nodes * RELATIONS]`
    pub(super) adjacency: Tensor<B, 3>,
}

/// The encoder's input: several nodes to a row, each seeing only itself.
pub(super) struct Rows<B: Backend> {
    pub tokens: Tensor<B, 1, Int>,
    pub positions: Tensor<B, 1, Int>,
    /// Each token's two rows of the lexicon's table.
    pub words: [Tensor<B, 1, Int>; 2],
    pub mask: Tensor<B, 4>,
    /// For each character, its place in the rows.
    pub places: Tensor<B, 1, Int>,
}

impl<B: Backend> Batch<B> {
    /// At least one card must have a node. `masked` is asked once for each node, in order, whether to
    /// hide its features from the graph layers.
    pub fn new(
        cards: &[CardGraph],
        vocabulary: &Vocabulary,
        masked: &mut dyn FnMut() -> bool,
        operators: &Operators<B>,
        device: &B::Device,
    ) -> Self {
        let width = cards.iter().map(|card| card.nodes.len()).max().unwrap_or(0);
        let count = cards.len() * width;
        let (mut node_of, mut ends, mut lengths) = (Vec::new(), vec![0; 2 * count], vec![1.0; count]);
        let (mut geometry, mut walks) = (vec![[0.0; NODE_FEATURES]; count], vec![[0.0; WALK_FEATURES]; count]);
        let (mut unmasked, mut padding) = (vec![0.0; count], vec![HIDDEN; count]);
        let (mut pairs, mut adjacency) =
            (vec![[0.0; PAIR_FEATURES]; count * width], vec![[0.0; RELATIONS]; count * width]);
        for (index, card) in cards.iter().enumerate() {
            let size = card.nodes.len();
            for (own, node) in card.nodes.iter().enumerate() {
                let (at, length) = (index * width + own, node.text.len());
                (ends[2 * at], ends[2 * at + 1], lengths[at]) =
                    (node_of.len(), node_of.len() + length - 1, length as f32);
                node_of.extend(std::iter::repeat_n(at, length));
                (geometry[at], walks[at], unmasked[at], padding[at]) =
                    (node.geometry, node.walk, f32::from(!masked()), 0.0);
                pairs[at * width..][..size].copy_from_slice(&card.pairs[own * size..][..size]);
                adjacency[at * width..][..size].copy_from_slice(&card.adjacency[own * size..][..size]);
            }
        }
        let nodes: Vec<&CardNode> = cards.iter().flat_map(|card| &card.nodes).collect();
        let characters = nodes.iter().flat_map(|node| node.characters.as_flattened()).copied().collect();
        let mut schedule = Schedule::new(&nodes.iter().map(|node| node.text.len()).collect::<Vec<_>>(), device);
        schedule.recur = operators.recur;
        Self {
            rows: Rows::new(&nodes, vocabulary, device),
            schedule,
            operators: operators.clone(),
            characters: floats(characters, [node_of.len(), CHARACTER_FEATURES], device),
            pieces: pieces(&nodes, device),
            node_of: indices(&node_of, device),
            ends: indices(&ends, device),
            lengths: floats(lengths, [count, 1], device),
            geometry: floats(geometry.into_flattened(), [count, NODE_FEATURES], device),
            walks: floats(walks.into_flattened(), [count, WALK_FEATURES], device),
            unmasked: floats(unmasked, [count, 1], device),
            pairs: floats(pairs.into_flattened(), [count * width, PAIR_FEATURES], device),
            padding: floats(padding, [cards.len(), 1, 1, width], device),
            adjacency: floats(adjacency.into_flattened(), [cards.len(), width, width * RELATIONS], device),
        }
    }
}

/// The first row is zero, for the characters of a node that has no pieces.
fn pieces<B: Backend>(nodes: &[&CardNode], device: &B::Device) -> Option<(Tensor<B, 2>, Tensor<B, 1, Int>)> {
    let width = nodes.iter().find_map(|node| node.pieces.as_ref())?.width;
    let (mut states, mut rows) = (vec![0.0; width], Vec::new());
    for node in nodes {
        let (first, end) = (states.len() / width, rows.len() + node.text.len());
        if let Some(pieces) = &node.pieces {
            rows.extend(pieces.of_characters.iter().map(|piece| first + piece));
            states.extend(&pieces.states);
        }
        rows.resize(end, 0);
    }
    let shape = [states.len() / width, width];
    Some((floats(states, shape, device), indices(&rows, device)))
}

impl<B: Backend> Rows<B> {
    fn new(nodes: &[&CardNode], vocabulary: &Vocabulary, device: &B::Device) -> Self {
        let length =
            nodes.iter().map(|node| node.text.len()).max().unwrap_or(1).next_multiple_of(16).min(MAX_NODE_CHARACTERS);
        let (mut used, mut places) = (Vec::<usize>::new(), Vec::new());
        let (mut tokens, mut positions, mut mask) = (Vec::new(), Vec::new(), Vec::new());
        let mut words = Vec::new();
        for node in nodes {
            let size = node.text.len();
            let row = used.iter().position(|used| used + size <= length).unwrap_or(used.len());
            if row == used.len() {
                used.push(0);
                tokens.resize(used.len() * length, 0);
                words.resize(used.len() * length, [0; 2]);
                positions.resize(used.len() * length, 0);
                mask.resize(used.len() * length * length, HIDDEN);
            }
            for (position, &character) in node.text.iter().enumerate() {
                let place = row * length + used[row] + position;
                (tokens[place], positions[place]) = (vocabulary.token(character), position);
                mask[place * length + used[row]..][..size].fill(0.0);
                places.push(place);
            }
            words[row * length + used[row]..][..size].copy_from_slice(&vocabulary.words(&node.text));
            used[row] += size;
        }
        Self {
            tokens: indices(&tokens, device),
            positions: indices(&positions, device),
            words: [0, 1].map(|part| indices(&words.iter().map(|rows| rows[part]).collect::<Vec<_>>(), device)),
            mask: floats(mask, [used.len(), 1, length, length], device),
            places: indices(&places, device),
        }
    }
}
