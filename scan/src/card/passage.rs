//! A description is one whole passage, or absent.

use docent_shared::card::{Label, LabelScores};
use docent_shared::field::Field;

use super::decode::{Span, chance};
use super::{Card, Node};

/// The least mean probability of a whole passage. Below it the model meant only scraps of that.
const MEANT: f32 = 0.5;

fn ends_sentence(character: char) -> bool {
    "。！？!?…".contains(character)
}

/// Whether `next` goes on where `line` wrapped: it stands just under it in the same type, and `line` is full.
fn wraps(line: &Node, next: &Node) -> bool {
    let (above, below, em) = (&line.rect, &next.rect, line.size());
    line.line == next.line
        || (line.glyphs.len() >= 8
            && (0.75..1.33).contains(&(next.size() / em))
            && (0.5 * em..2.0 * em).contains(&(below.centre().y - above.centre().y))
            && (-2.3 * em..0.7 * em).contains(&(below.left - above.left))
            && below.right < above.right + 0.7 * em)
}

/// Of the model's `spans`, those of the weightiest passage, with its start found, its holes filled and its last sentence finished.
pub fn whole(card: &Card, scores: &[LabelScores], mut spans: Vec<Span>) -> Vec<Span> {
    let length = |node: usize| card.nodes[node].glyphs.len();
    // Prose fills its lines or runs to their ends. A few characters inside some other line are none of it.
    spans.retain(|span| span.range.end == length(span.node) || 2 * span.range.len() >= length(span.node));
    let mut texts: Vec<Vec<Span>> = Vec::new();
    for span in spans {
        let goes_on = |text: &&mut Vec<Span>| {
            text.last().is_some_and(|last| !span.begins || (last.node + 1 == span.node && span.range.start == 0))
        };
        match texts.last_mut().filter(goes_on) {
            Some(text) => text.push(span),
            None => texts.push(vec![span]),
        }
    }
    let mass = |text: &[Span]| text.iter().map(|span| span.mass).sum::<f32>();
    let Some(text) = texts.into_iter().max_by(|a, b| mass(a).total_cmp(&mass(b))) else { return Vec::new() };

    let span = |node: usize, range: std::ops::Range<usize>| {
        let first: usize = (0..node).map(length).sum();
        let own = &scores[first + range.start..first + range.end];
        Span { node, range, begins: false, mass: own.iter().map(|scores| chance(scores, Field::Description)).sum() }
    };
    let mut passage: Vec<Span> = Vec::new();
    for next in text {
        let Some(last) = passage.pop() else {
            let (node, at) = start(card, scores, &next);
            let from = |own: usize| if own == node { at } else { 0 };
            passage.extend((node..next.node).map(|own| span(own, from(own)..length(own))));
            passage.push(span(next.node, from(next.node)..next.range.end));
            continue;
        };
        passage.push(span(last.node, last.range.start..length(last.node)));
        // A line in between is the passage's if it follows from the line above or runs on into the next.
        let is_joined = |node: usize| wraps(&card.nodes[node], &card.nodes[node + 1]);
        let skipped = (last.node + 1..next.node)
            .filter(|&node| (last.node..node).all(is_joined) || (node..next.node).all(is_joined));
        passage.extend(skipped.map(|node| span(node, 0..length(node))));
        passage.push(span(next.node, 0..next.range.end));
    }
    while let Some(last) = passage.last().cloned() {
        let node = &card.nodes[last.node];
        let is_over = node.glyphs[last.range.end.saturating_sub(2)..last.range.end]
            .iter()
            .any(|glyph| ends_sentence(glyph.character));
        let rest = node.glyphs[last.range.end..].iter().position(|glyph| ends_sentence(glyph.character));
        let is_wrapped = card.nodes.get(last.node + 1).is_some_and(|next| wraps(node, next) && is_in_sentence(next));
        match rest {
            _ if is_over => break,
            Some(more) => {
                passage.pop();
                passage.push(span(last.node, last.range.start..last.range.end + more + 1));
            }
            None if is_wrapped => {
                passage.pop();
                passage.extend([span(last.node, last.range.start..length(last.node)), span(last.node + 1, 0..1)]);
            }
            None => break,
        }
    }
    let characters: usize = passage.iter().map(|span| span.range.len()).sum();
    if mass(&passage) >= MEANT * characters as f32 { passage } else { Vec::new() }
}

/// The node and the character at which a passage starts, if the model starts it with `first`: where its paragraph does,
/// or, if a caption or another value stands before it there, where its clause does.
fn start(card: &Card, scores: &[LabelScores], first: &Span) -> (usize, usize) {
    let mut place = card.nodes[..first.node].iter().map(|node| node.glyphs.len()).sum::<usize>() + first.range.start;
    let (mut node, mut at, mut clause) = (first.node, first.range.start, None);
    loop {
        let before = match (at, node.checked_sub(1).map(|above| &card.nodes[above])) {
            (1.., _) => (node, at - 1),
            (0, Some(above))
                if wraps(above, &card.nodes[node])
                    && is_in_sentence(above)
                    && above.glyphs.last().is_some_and(|last| !ends_sentence(last.character)) =>
            {
                (node - 1, above.glyphs.len() - 1)
            }
            _ => return (node, at),
        };
        place -= 1;
        let character = card.nodes[before.0].glyphs[before.1].character;
        if !character.is_alphanumeric() {
            clause.get_or_insert((node, at));
        }
        let is_free = scores[place][Label::Other.index()] + chance(&scores[place], Field::Description) >= MEANT;
        if !is_free || "：:".contains(character) || card.nodes[node].glyphs[at].after_space {
            return clause.unwrap_or((first.node, first.range.start));
        }
        (node, at) = before;
    }
}

/// A line of prose has a comma or a full stop, and the caption or the footer under a text has neither.
fn is_in_sentence(line: &Node) -> bool {
    line.glyphs.iter().any(|glyph| ends_sentence(glyph.character) || "，,、".contains(glyph.character))
}
