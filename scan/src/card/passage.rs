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
        let first = card.place(node);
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

/// Whether `span` is a part of `passage`.
pub fn holds(passage: &[Span], span: &Span) -> bool {
    passage.iter().any(|own| own.node == span.node && own.range.contains(&span.range.start))
}

/// The node and the character at which a passage starts, if the model starts it with `first`: after the last sentence
/// that gives another value, or else where its paragraph does.
fn start(card: &Card, scores: &[LabelScores], first: &Span) -> (usize, usize) {
    let glyph = |(node, at): (usize, usize)| card.nodes[node].glyphs[at];
    let before = |&(node, at): &(usize, usize)| {
        let place = if at > 0 { (node, at - 1) } else { wrapped_from(card, node)? };
        (!glyph((node, at)).after_space && !"：:".contains(glyph(place).character)).then_some(place)
    };
    // From `first` backwards, to the start of the paragraph or the colon of a caption.
    let places: Vec<(usize, usize)> = std::iter::successors(Some((first.node, first.range.start)), before).collect();
    let offset = card.place(first.node) + first.range.start;
    let is_free = |own: &LabelScores| own[Label::Other.index()] + chance(own, Field::Description) >= MEANT;
    let free = (1..places.len()).take_while(|back| is_free(&scores[offset - back])).count();
    let sentence = (0..free).rfind(|back| ends_sentence(glyph(places[back + 1]).character));
    let follows_value = free + 1 < places.len();
    // Values with no punctuation between them are a form's, not a sentence's.
    let is_prose = places.iter().any(|&place| !glyph(place).character.is_alphanumeric());
    match sentence {
        _ if follows_value && (free == 0 || !is_prose) => places[0],
        Some(back) if follows_value => places[back],
        _ => places[places.len() - 1],
    }
}

/// The last character of the line above, if a sentence goes on from there.
fn wrapped_from(card: &Card, node: usize) -> Option<(usize, usize)> {
    let above = &card.nodes[node.checked_sub(1)?];
    let goes_on = wraps(above, &card.nodes[node]) && !ends_sentence(above.glyphs.last()?.character);
    goes_on.then(|| (node - 1, above.glyphs.len() - 1))
}

/// A line of prose has a comma or a full stop, and the caption or the footer under a text has neither.
fn is_in_sentence(line: &Node) -> bool {
    line.glyphs.iter().any(|glyph| ends_sentence(glyph.character) || "，,、".contains(glyph.character))
}
