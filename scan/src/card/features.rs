//! The numbers that tell the card model where things lie. Trained weights depend on every one of
//! them: a change here is a new card model format.

use docent_catalogue::text::is_han;
use docent_shared::card::{CHARACTER_FEATURES, NODE_FEATURES, PAIR_FEATURES, RELATIONS};

use super::{Card, Node, median};
use crate::ocr::geometry::Rect;

/// Keeps small distances apart and large ones bounded.
fn squash(ems: f32) -> f32 {
    ems.signum() * ems.abs().ln_1p() / 2.0
}

pub fn characters(node: &Node) -> Vec<[f32; CHARACTER_FEATURES]> {
    let glyphs = node.glyphs;
    // The white before each glyph but the first, in line heights, taking Latin as half as wide.
    let half_width = |c: char| if c.is_ascii() { 0.2 } else { 0.38 };
    let gaps: Vec<f32> = glyphs
        .windows(2)
        .map(|pair| {
            (pair[1].at - pair[0].at) * node.aspect - half_width(pair[0].character) - half_width(pair[1].character)
        })
        .collect();
    let usual = median(gaps.clone()).unwrap_or(0.0);
    let describe = |index: usize| {
        let before = index.checked_sub(1).map(|index| gaps[index]);
        let character = glyphs[index].character;
        [
            f32::from(index == 0),
            f32::from(index + 1 == glyphs.len()),
            f32::from(glyphs[index].after_space),
            before.map_or(0.0, |gap| gap.clamp(-0.5, 2.0)),
            before.map_or(0.0, |gap| (gap - usual).clamp(-1.0, 2.0)),
            gaps.get(index).map_or(0.0, |gap| (gap - usual).clamp(-1.0, 2.0)),
            f32::from(is_han(character)),
            f32::from(character.is_numeric()),
        ]
    };
    (0..glyphs.len()).map(describe).collect()
}

/// What is measured once for a whole card.
pub struct Page<'a> {
    card: &'a Card<'a>,
    em: f32,
    largest: f32,
    bounds: Rect,
}

impl<'a> Page<'a> {
    pub fn of(card: &'a Card<'a>) -> Self {
        let bounds = Rect::around(card.nodes.iter().flat_map(|node| node.rect.quad().0));
        Self { card, em: card.em(), largest: card.nodes.iter().map(Node::size).fold(1e-3, f32::max), bounds }
    }

    pub fn geometry(&self, index: usize) -> [f32; NODE_FEATURES] {
        let (node, bounds) = (&self.card.nodes[index], &self.bounds);
        let across = |x: f32| 2.0 * (x - bounds.left) / bounds.width().max(1e-3) - 1.0;
        let count = self.card.nodes.len() as f32;
        [
            across(node.rect.left),
            across(node.rect.right),
            across(node.rect.centre().x).abs(),
            2.0 * (node.rect.centre().y - bounds.top) / bounds.height().max(1e-3) - 1.0,
            squash((node.rect.left - bounds.left) / self.em),
            squash((bounds.right - node.rect.right) / self.em),
            2.0 * (node.size() / self.em).ln().clamp(-1.5, 1.5),
            node.size() / self.largest,
            (node.glyphs.len() as f32).ln() - 1.5,
            (node.aspect / node.glyphs.len() as f32).min(3.0),
            index as f32 / count,
            count.ln() - 2.5,
            f32::from(node.crosswise),
            f32::from(self.card.vertical),
        ]
    }

    /// The nearest node to the left, right, above and below, and those before and after in reading order.
    pub fn neighbours(&self, index: usize) -> [Option<usize>; RELATIONS - 1] {
        let nodes = &self.card.nodes;
        let own = &nodes[index].rect;
        let nearest = |distance: &dyn Fn(&Rect) -> Option<f32>| {
            let others = (0..nodes.len()).filter(|&other| other != index);
            let measured = others.filter_map(|other| Some((other, distance(&nodes[other].rect)?)));
            measured.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(other, _)| other)
        };
        let level = |other: &Rect| own.overlap_y(other) > 0.5 * own.height().min(other.height());
        let sideways = |sign: f32| {
            nearest(&|other| {
                (level(other) && (other.centre().x - own.centre().x) * sign > 0.0).then(|| -own.overlap_x(other))
            })
        };
        // Of several boxes in the next row, the one that starts nearest.
        let stacked = |sign: f32| {
            nearest(&|other| {
                let ahead =
                    !level(other) && own.overlap_x(other) > 0.0 && (other.centre().y - own.centre().y) * sign > 0.0;
                ahead.then(|| 0.03 * (other.left - own.left).abs() - own.overlap_y(other))
            })
        };
        [
            sideways(-1.0),
            sideways(1.0),
            stacked(-1.0),
            stacked(1.0),
            index.checked_sub(1),
            (index + 1 < nodes.len()).then_some(index + 1),
        ]
    }

    /// `beside` says which of `from`'s neighbours `to` is.
    pub fn pair(&self, from: usize, to: usize, beside: [f32; RELATIONS - 1]) -> [f32; PAIR_FEATURES] {
        let (own, other) = (&self.card.nodes[from], &self.card.nodes[to]);
        let (a, b) = (&own.rect, &other.rect);
        let ems = |pixels: f32| squash(pixels / self.em);
        let offset = b.centre() - a.centre();
        let aligned = [b.left - a.left, offset.x, b.right - a.right].map(|shift| (-shift.abs() / self.em).exp());
        let measures = [
            ems(offset.x),
            ems(offset.y),
            ems(b.left - a.left),
            ems((-a.overlap_x(b)).max(0.0)),
            ems((-a.overlap_y(b)).max(0.0)),
            (a.overlap_x(b) / a.width().min(b.width()).max(1e-3)).clamp(0.0, 1.0),
            (a.overlap_y(b) / a.height().min(b.height()).max(1e-3)).clamp(0.0, 1.0),
            aligned[0],
            aligned[1],
            aligned[2],
            (other.size() / own.size()).ln().clamp(-1.5, 1.5),
            f32::from(from == to),
        ];
        std::array::from_fn(|index| measures.get(index).copied().unwrap_or_else(|| beside[index - measures.len()]))
    }
}
