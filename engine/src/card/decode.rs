//! Gathers the model's labels, one for each character, into one value for each field.

use std::collections::BTreeMap;
use std::ops::Range;

use docent_shared::card::{Label, LabelScores};
use docent_shared::field::Field;

use super::{Card, normal};
use crate::ocr::geometry::Quad;
use crate::ocr::{Glyph, spell};

/// A field as it was read.
#[derive(Clone, Debug, Default)]
pub struct Value {
    pub glyphs: Vec<Glyph>,
    pub quads: Vec<Quad>,
    /// How sure the model is of the label.
    pub certainty: f32,
    pub repaired: bool,
}

impl Value {
    pub fn text(&self) -> String {
        spell(&self.glyphs)
    }

    /// The certainty of the label, lowered by doubt about the characters. One wrong character spoils
    /// a short value, so there the worst counts.
    pub fn confidence(&self) -> f32 {
        let each = self.glyphs.iter().map(|glyph| glyph.confidence);
        let legible = if self.glyphs.len() > 24 {
            each.sum::<f32>() / self.glyphs.len() as f32
        } else {
            each.fold(1.0, f32::min)
        };
        self.certainty * legible
    }
}

pub type Values = BTreeMap<Field, Value>;

/// Characters in a row, in one node, that belong to one field.
struct Span {
    node: usize,
    range: Range<usize>,
    /// The model takes it for the start of a value, not the rest of one.
    begins: bool,
    /// The field's probability, summed over the characters.
    mass: f32,
}

fn chance(scores: &LabelScores, field: Field) -> f32 {
    scores[Label::Begin(field).index()] + scores[Label::Inside(field).index()]
}

/// `scores` holds every character of every node, in order.
pub fn values(card: &Card, scores: &[LabelScores]) -> Values {
    let mut values = Values::new();
    for (field, spans) in spans(card, scores) {
        let mentions = if field == Field::Description { vec![prose(card, spans)] } else { mentions(card, spans) };
        let candidates =
            mentions.iter().map(|mention| gather(card, field, mention)).filter(|value| !value.glyphs.is_empty());
        // Between two sure mentions, a whole one beats one that lost a character.
        let merit =
            |value: &Value| value.confidence().sqrt() * value.certainty + 0.02 * value.glyphs.len().min(8) as f32;
        values.extend(candidates.max_by(|a, b| merit(a).total_cmp(&merit(b))).map(|value| (field, value)));
    }
    values
}

fn spans(card: &Card, mut scores: &[LabelScores]) -> BTreeMap<Field, Vec<Span>> {
    let mut spans: BTreeMap<Field, Vec<Span>> = BTreeMap::new();
    for (node, length) in card.nodes.iter().map(|node| node.glyphs.len()).enumerate() {
        let Some((own, rest)) = scores.split_at_checked(length) else { break };
        scores = rest;
        for (at, character) in own.iter().enumerate() {
            let Some(field) = likeliest(character) else { continue };
            let begins = character[Label::Begin(field).index()] > character[Label::Inside(field).index()];
            let mass = chance(character, field);
            let spans = spans.entry(field).or_default();
            match spans.last_mut() {
                // Prose has no holes, whatever dates and places it holds.
                Some(span)
                    if span.node == node && (field == Field::Description || (span.range.end == at && !begins)) =>
                {
                    span.range.end = at + 1;
                    span.mass += mass;
                }
                _ => spans.push(Span { node, range: at..at + 1, begins, mass }),
            }
        }
    }
    spans
}

fn likeliest(scores: &LabelScores) -> Option<Field> {
    let none = 1.0 - Field::ALL.iter().map(|&field| chance(scores, field)).sum::<f32>();
    let best = Field::ALL.into_iter().max_by(|&a, &b| chance(scores, a).total_cmp(&chance(scores, b)))?;
    (chance(scores, best) > none).then_some(best)
}

/// Prose fills its lines or runs to their ends. A few characters inside some other line are none of it.
fn prose(card: &Card, mut spans: Vec<Span>) -> Vec<Span> {
    spans.retain(|span| {
        let length = card.nodes[span.node].glyphs.len();
        span.range.end == length || 2 * span.range.len() >= length
    });
    spans
}

/// A card may give a field twice. Each span that begins none joins the mention that it follows.
fn mentions(card: &Card, spans: Vec<Span>) -> Vec<Vec<Span>> {
    let mut mentions: Vec<Vec<Span>> = Vec::new();
    for span in spans {
        let own = &card.nodes[span.node];
        let follows = |mention: &&mut Vec<Span>| {
            let last = mention.last().map(|last| &card.nodes[last.node]);
            !span.begins
                && last.is_some_and(|last| last.row == own.row || -last.rect.overlap_y(&own.rect) < 1.5 * own.size())
        };
        match mentions.iter_mut().rfind(follows) {
            Some(mention) => mention.push(span),
            None => mentions.push(vec![span]),
        }
    }
    mentions
}

fn gather(card: &Card, field: Field, mention: &[Span]) -> Value {
    let mut value = Value::default();
    for span in mention {
        let node = &card.nodes[span.node];
        value.glyphs.extend(&node.glyphs[span.range.clone()]);
        value
            .quads
            .push(card.lines[node.line].part(node.range.start + span.range.start..node.range.start + span.range.end));
    }
    value.certainty = mention.iter().map(|span| span.mass).sum::<f32>() / value.glyphs.len() as f32;
    value.glyphs = normal::tidy(field, value.glyphs);
    value
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::row;

    /// Lines with a mark for each character: a capital begins a value and its small letter goes on.
    fn decode(lines: &[(&str, &str, f32, f32)]) -> Vec<(Field, String)> {
        let label = |mark: char| {
            let field = match mark.to_ascii_lowercase() {
                'n' => Field::Name,
                'g' => Field::Gender,
                'w' => Field::WorkUnit,
                'd' => Field::Description,
                _ => return Label::Other,
            };
            if mark.is_uppercase() { Label::Begin(field) } else { Label::Inside(field) }
        };
        let text: Vec<_> = lines.iter().map(|&(text, _, x, y)| row(text, x, y)).collect();
        let card = Card::new(&text);
        let marks = card.nodes.iter().flat_map(|node| lines[node.line].1.chars());
        let scores: Vec<LabelScores> = marks.map(|mark| label(mark).certain()).collect();
        values(&card, &scores).into_iter().map(|(field, value)| (field, value.text())).collect()
    }

    #[test]
    fn captions_are_left_out_shared_lines_are_split_and_wrapped_values_are_joined() {
        let found = decode(&[
            ("姓名林秀芳性别女", "..Nnn..G", 0.0, 0.0),
            ("单位丹寨县", "..Www", 0.0, 30.0),
            ("文化馆", "www", 48.0, 60.0),
        ]);
        assert_eq!(
            found,
            [(Field::Name, "林秀芳".into()), (Field::Gender, "女".into()), (Field::WorkUnit, "丹寨县文化馆".into())]
        );
    }

    #[test]
    fn a_field_given_twice_is_read_once_from_its_better_mention() {
        let found = decode(&[("林?季芳", "Nnn", 0.0, 0.0), ("林秀芳女", "NnnG", 0.0, 30.0)]);
        assert_eq!(found[0], (Field::Name, "林秀芳".into()));
    }

    #[test]
    fn a_description_may_start_late_in_a_line_but_takes_no_scraps_of_others() {
        let found = decode(&[
            ("林秀芳女简介她", "NnnG..D", 0.0, 0.0),
            ("八岁学艺", "d.dd", 0.0, 30.0),
            ("请勿触摸", ".d..", 0.0, 90.0),
        ]);
        assert_eq!(found[2], (Field::Description, "她八岁学艺".into()));
    }
}
