//! Gathers the model's labels, one for each character, into one value for each field.

use std::collections::BTreeMap;
use std::ops::Range;

use docent_catalogue::text::fold;
use docent_shared::card::{Label, LabelScores};
use docent_shared::field::Field;

use super::{Card, Node, normal, passage};
use crate::ocr::geometry::Quad;
use crate::ocr::{Glyph, spell};

/// A field as it was read.
#[derive(Clone, Debug, Default)]
pub struct Value {
    pub glyphs: Vec<Glyph>,
    pub quads: Vec<Quad>,
    /// The model's mean probability for the field over these characters.
    pub likelihood: f32,
    /// How sure the model is of the label, and of where the value starts and ends.
    pub certainty: f32,
    /// The card gives another text for the same field.
    pub has_rival: bool,
    pub repaired: bool,
}

impl Value {
    pub fn text(&self) -> String {
        spell(&self.glyphs)
    }

    /// Whether the two are more than misreadings of one text.
    pub fn rivals(&self, other: &Value) -> bool {
        let (own, other) = (fold(&self.text()), fold(&other.text()));
        !own.contains(&other) && !other.contains(&own) && strsim::normalized_levenshtein(&own, &other) < 0.6
    }

    /// The certainty of the label, lowered by doubt about the characters. One wrong character spoils
    /// a short value, so there the worst counts.
    pub fn confidence(&self) -> f32 {
        let each = self.glyphs.iter().map(|glyph| glyph.confidence);
        let legible = if self.glyphs.len() > 24 {
            // Prose may have a wrong character in twenty.
            (-(each.map(|confidence| 1.0 - confidence).sum::<f32>() / (0.05 * self.glyphs.len() as f32)).powi(2)).exp()
        } else {
            each.fold(1.0, f32::min)
        };
        self.certainty * legible
    }
}

pub type Values = BTreeMap<Field, Value>;

/// Characters in a row, in one node, that belong to one field.
#[derive(Clone)]
pub(super) struct Span {
    pub node: usize,
    pub range: Range<usize>,
    /// The model takes it for the start of a value, not the rest of one.
    pub begins: bool,
    /// The field's probability, summed over the characters.
    pub mass: f32,
}

pub(super) fn chance(scores: &LabelScores, field: Field) -> f32 {
    scores[Label::Begin(field).index()] + scores[Label::Inside(field).index()]
}

/// `scores` holds every character of every node, in order.
pub fn values(card: &Card, scores: &[LabelScores]) -> Values {
    let (mut values, mut spans) = (Values::new(), spans(card, scores));
    let passage = passage::whole(card, scores, spans.remove(&Field::Description).unwrap_or_default());
    // A life story is full of other people's trades. The person's own stands among their other particulars.
    let is_told = |span: &Span| passage::holds(&passage, span);
    if !spans.iter().any(|(field, own)| *field != Field::Occupation && own.iter().any(is_told)) {
        spans.entry(Field::Occupation).or_default().retain(|span| !is_told(span));
    }
    let mentioned = spans.into_iter().map(|(field, spans)| (field, mentions(card, spans)));
    for (field, mentions) in mentioned.chain([(Field::Description, vec![passage])]) {
        let mut candidates: Vec<(&Vec<Span>, Value)> =
            mentions.iter().map(|mention| (mention, gather(card, field, mention))).collect();
        candidates.retain(|(_, value)| !normal::is_scrap(field, &value.glyphs));
        // What stands under the field's own caption has no rival in the rest of the text.
        let captioned = candidates.iter().filter(|(mention, _)| is_captioned(card, scores, field, mention));
        let captioned: Vec<Value> = captioned.map(|(_, value)| value.clone()).collect();
        candidates.retain(|(_, value)| captioned.is_empty() || captioned.iter().any(|own| !own.rivals(value)));
        // Between two sure mentions, a whole one beats one that lost a character, and a repeated one a lone one.
        let texts: Vec<String> = candidates.iter().map(|(_, value)| value.text()).collect();
        let merit = |value: &Value| {
            let repeats = texts.iter().filter(|text| **text == value.text()).count().min(3);
            value.confidence().sqrt() * value.certainty + 0.02 * (value.glyphs.len().min(8) + 3 * repeats) as f32
        };
        candidates.sort_by(|a, b| merit(&a.1).total_cmp(&merit(&b.1)));
        let Some((mention, mut best)) = candidates.pop() else { continue };
        let others =
            || candidates.iter().map(|other| &other.1).filter(|other| fold(&other.text()) != fold(&best.text()));
        let has_rival = others().any(|other| other.certainty > 0.7 && other.rivals(&best));
        let disagreement = others().map(Value::confidence).fold(0.0, f32::max);
        (best.certainty, best.has_rival) =
            (certainty(card, scores, field, mention, &mentions) * (1.0 - 0.5 * disagreement), has_rival);
        values.insert(field, best);
    }
    values
}

/// Whether the field's caption stands just before `mention`, with at most a colon between.
fn is_captioned(card: &Card, scores: &[LabelScores], field: Field, mention: &[Span]) -> bool {
    mention.first().is_some_and(|first| {
        let place = card.place(first.node) + first.range.start;
        scores[place.saturating_sub(2)..place].iter().any(|own| own[Label::Caption(field).index()] > 0.9)
    })
}

/// The model's worst doubt about a character of `mention`, or about one that is in no mention. Prose bears a few.
fn certainty(card: &Card, scores: &[LabelScores], field: Field, mention: &[Span], all: &[Vec<Span>]) -> f32 {
    let places = card.nodes.iter().enumerate().flat_map(|(node, own)| (0..own.glyphs.len()).map(move |at| (node, at)));
    let doubt = |((node, at), scores): ((usize, usize), &LabelScores)| {
        let holds = |span: &Span| span.node == node && span.range.contains(&at);
        match (mention.iter().any(holds), all.iter().flatten().any(holds)) {
            (true, _) => 1.0 - chance(scores, field),
            (false, true) => 0.0,
            (false, false) => chance(scores, field),
        }
    };
    let (doubts, length) = (places.zip(scores).map(doubt), mention.iter().map(|span| span.range.len()).sum::<usize>());
    match field {
        Field::Description => (-(doubts.sum::<f32>() / (0.1 * length as f32)).powi(2)).exp(),
        _ => 1.0 - doubts.fold(0.0, f32::max),
    }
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

/// A card may give a field twice. A span that begins none joins the mention that it follows: after at most one
/// character in the same line, or from the end of one line to the start of the next.
fn mentions(card: &Card, spans: Vec<Span>) -> Vec<Vec<Span>> {
    let mut mentions: Vec<Vec<Span>> = Vec::new();
    for span in spans {
        let own = &card.nodes[span.node];
        let follows = |last: &Span| {
            let before = &card.nodes[last.node];
            if last.node == span.node {
                return span.range.start <= last.range.end + 1;
            }
            let is_near = last.node + 1 == span.node
                || before.row == own.row
                || -before.rect.overlap_y(&own.rect) < 1.5 * own.size();
            // Two cells that wrap side by side may share a box.
            is_near
                && (last.range.end + 1 >= before.glyphs.len() || span.range.start <= 1)
                && !ends_clause(before, last)
        };
        match mentions.iter_mut().rfind(|mention| !span.begins && mention.last().is_some_and(follows)) {
            Some(mention) => mention.push(span),
            None => mentions.push(vec![span]),
        }
    }
    mentions
}

fn ends_clause(node: &Node, span: &Span) -> bool {
    node.glyphs.get(span.range.end).is_some_and(|next| "，。；,;".contains(next.character))
}

/// The characters at `place`, counted through all nodes, as a value of `field`. It is as certain as the least of them.
pub fn value_at(card: &Card, scores: &[LabelScores], field: Field, place: Range<usize>) -> Value {
    let (mut mention, mut first) = (Vec::new(), 0);
    for (node, length) in card.nodes.iter().map(|node| node.glyphs.len()).enumerate() {
        let (start, end) = (place.start.max(first), place.end.min(first + length));
        if start < end {
            let mass = scores[start..end].iter().map(|scores| chance(scores, field)).sum();
            mention.push(Span { node, range: start - first..end - first, begins: false, mass });
        }
        first += length;
    }
    let certainty = scores[place].iter().map(|scores| chance(scores, field)).fold(1.0, f32::min);
    Value { certainty, ..gather(card, field, &mention) }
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
    value.likelihood = mention.iter().map(|span| span.mass).sum::<f32>() / value.glyphs.len() as f32;
    value.certainty = value.likelihood;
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
                'o' => Field::Occupation,
                'w' => Field::WorkUnit,
                'd' => Field::Description,
                'c' => return Label::Caption(Field::Name),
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
    fn a_value_takes_nothing_from_beyond_its_clause_and_a_description_nothing_from_another_text() {
        let found = decode(&[("在文化馆，她说", ".Www...", 0.0, 0.0), ("一直教下去", "..w..", 0.0, 30.0)]);
        assert_eq!(found, [(Field::WorkUnit, "文化馆".into())]);
        let found =
            decode(&[("公示如下", "Dddd", 0.0, 0.0), ("女", "G", 0.0, 30.0), ("她八岁学画蜡", "Dddddd", 0.0, 60.0)]);
        assert_eq!(found[1], (Field::Description, "她八岁学画蜡".into()));
    }

    #[test]
    fn a_description_has_no_holes_and_ends_with_its_sentence_or_is_absent() {
        let texts = ["她八岁起跟着母亲", "学画蜡，十五岁时", "已能独自染布，后", "来收了徒。谢谢"];
        let described =
            |marks: [&str; 4]| decode(&Vec::from_iter((0..4).map(|at| (texts[at], marks[at], 0.0, 30.0 * at as f32))));
        let whole = texts.concat().replace("谢谢", "");
        assert_eq!(described(["Dddddddd", "........", "dddddddd", "......."]), [(Field::Description, whole)]);
        assert_eq!(described(["Ddddddd.", "........", "........", "......."]), []);
    }

    #[test]
    fn a_description_starts_with_its_paragraph_or_after_the_sentence_that_gives_other_values() {
        let described = |first: &str, marks: &str| {
            let lines = [
                (first, marks, 0.0, 0.0),
                ("学画蜡，十五岁时已", "Ddddddddd", 0.0, 30.0),
                ("能染布。", "dddd", 0.0, 60.0),
            ];
            decode(&lines).pop().unwrap().1
        };
        assert_eq!(described("幼年家贫，跟着母亲", "........."), "幼年家贫，跟着母亲学画蜡，十五岁时已能染布。");
        assert_eq!(described("林秀芳，苗族。从小", "Nnn......"), "从小学画蜡，十五岁时已能染布。");
        assert_eq!(described("林秀芳，苗族，从小", "Nnn......"), "林秀芳，苗族，从小学画蜡，十五岁时已能染布。");
    }

    #[test]
    fn a_field_given_twice_is_read_once_from_its_better_mention() {
        let found = decode(&[("林?季芳", "Nnn", 0.0, 0.0), ("林秀芳女", "NnnG", 0.0, 30.0)]);
        assert_eq!(found[0], (Field::Name, "林秀芳".into()));
    }

    #[test]
    fn a_trade_in_a_life_story_is_an_occupation_only_among_other_particulars() {
        let fields = |text: &str, marks: &str| {
            Vec::from_iter(decode(&[(text, marks, 0.0, 0.0)]).into_iter().map(|(field, _)| field))
        };
        assert_eq!(fields("她跟着一位银匠学了三年。", "DdddddOodddd"), [Field::Description]);
        assert!(fields("林秀芳，银匠，八岁起跟着父亲学艺。", "Nnn.Oo.Dddddddddd").contains(&Field::Occupation));
    }

    #[test]
    fn a_captioned_value_beats_one_that_the_text_repeats() {
        let mut lines = vec![("姓名：林秀芳", "cc.Nnn", 0.0, 0.0)];
        lines.extend([60.0, 120.0, 180.0].map(|top| ("高山下的寨子", "Nn....", 0.0, top)));
        assert_eq!(decode(&lines), [(Field::Name, "林秀芳".into())]);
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
