//! From lines of text to a card's fields. The model decides what each character is; the code here
//! builds its graph, gathers its labels into values and gives them a normal form.

pub mod decode;
mod features;
pub mod graph;
pub mod normal;
mod passage;
pub mod person;

use std::ops::Range;

use docent_shared::card::MAX_NODE_CHARACTERS;

use crate::ocr::geometry::Rect;
use crate::ocr::layout::{Layout, arrange};
use crate::ocr::{Glyph, TextLine};

/// A node of the card graph: a line, or a piece of a very long one.
pub struct Node<'a> {
    pub line: usize,
    /// Which of the line's glyphs it holds.
    pub range: Range<usize>,
    pub glyphs: &'a [Glyph],
    /// The length of the whole line, in its own thickness.
    aspect: f32,
    rect: Rect,
    row: usize,
    crosswise: bool,
}

impl Node<'_> {
    /// The size of its characters.
    fn size(&self) -> f32 {
        if self.crosswise { self.rect.width() } else { self.rect.height() }.max(1e-3)
    }
}

/// The text of a photo as nodes, in reading order.
pub struct Card<'a> {
    pub lines: &'a [TextLine],
    pub nodes: Vec<Node<'a>>,
    vertical: bool,
}

impl<'a> Card<'a> {
    pub fn new(lines: &'a [TextLine]) -> Self {
        let Layout { placed, vertical } = arrange(lines);
        let mut nodes = Vec::new();
        for placed in placed {
            let line = &lines[placed.line];
            let share = placed.rect.width() / line.glyphs.len() as f32;
            for (piece, glyphs) in line.glyphs.chunks(MAX_NODE_CHARACTERS).enumerate() {
                let start = piece * MAX_NODE_CHARACTERS;
                let rect = Rect::new(
                    placed.rect.left + share * start as f32,
                    placed.rect.top,
                    share * glyphs.len() as f32,
                    placed.rect.height(),
                );
                let (range, aspect) = (start..start + glyphs.len(), line.quad.aspect());
                nodes.push(Node {
                    line: placed.line,
                    range,
                    glyphs,
                    aspect,
                    rect,
                    row: placed.row,
                    crosswise: placed.crosswise,
                });
            }
        }
        Self { lines, nodes, vertical }
    }

    /// How many characters stand before `node`, and so where its scores start.
    fn place(&self, node: usize) -> usize {
        self.nodes[..node].iter().map(|node| node.glyphs.len()).sum()
    }

    /// The size of a typical character, which is the unit of all distances.
    fn em(&self) -> f32 {
        median(self.nodes.iter().map(Node::size).collect()).unwrap_or(1.0)
    }
}

fn median(mut values: Vec<f32>) -> Option<f32> {
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}
